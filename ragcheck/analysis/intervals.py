"""95% intervals for scores, and how many questions a margin of error needs.

A good bot's few failures are often missing from 25 questions, and then a t or bootstrap interval is far too
narrow. So each limit imagines one more FAQ entry, at the worst or the best value possible, and takes a
quantile of the Bayesian bootstrap (Gaffke's bound). For scores of 0 and 1 it is Clopper and Pearson's.
"""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from math import ceil, fsum
from statistics import NormalDist, fmean

from ragcheck.analysis.beta import beta_quantile
from ragcheck.core.errors import InputError
from ragcheck.core.model import Result

_TAIL = 0.025


def score_interval(results: Iterable[Result]) -> tuple[float, float] | None:
    """Repeats and paraphrases of one entry count as one draw. None with fewer than two scored entries."""
    return mean_interval((r.case.cluster, r.score) for r in results if r.score is not None)


def mean_interval(
    values: Iterable[tuple[str, float]], lowest: float = 0.0, highest: float = 1.0
) -> tuple[float, float] | None:
    """The interval of the mean of `values`, each given with its cluster, that lie between the two limits."""
    clusters = defaultdict(list)
    for cluster, value in values:
        clusters[cluster].append(value)
    if len(clusters) < 2:
        return None
    means = [fmean(members) for members in clusters.values()]
    sizes = [float(len(members)) for members in clusters.values()]
    # The imagined entry is as large as the cluster that a typical result belongs to.
    sizes.append(fmean(sizes, weights=sizes))
    return _quantile([*means, lowest], sizes, _TAIL), _quantile([*means, highest], sizes, 1 - _TAIL)


def _quantile(means: Sequence[float], sizes: Sequence[float], probability: float) -> float:
    """A quantile of the bootstrapped mean, from the beta distribution with its mean, variance and range."""
    least, span = min(means), max(means) - min(means)
    if span < 1e-9:
        return means[-1]
    scaled = [(mean - least) / span for mean in means]
    centre = fmean(scaled, weights=sizes)
    spread = fsum((size * (x - centre)) ** 2 for x, size in zip(scaled, sizes, strict=True))
    variance = spread / (fsum(sizes) ** 2 + fsum(size**2 for size in sizes))
    strength = centre * (1 - centre) / variance - 1
    return least + span * beta_quantile(probability, centre * strength, (1 - centre) * strength)


def sample_size(margin: float, population: int) -> int:
    """Questions to draw so that their score is within `margin` of the whole file's, 95 times in 100.

    It assumes the widest spread that scores can have, half of them 0 and half 1.
    """
    if not 0 < margin < 1:
        raise InputError(f"A margin of error lies between 0 and 1, such as 0.05 for ±5 points, not {margin}.")
    if population <= 1:
        return max(population, 0)
    widest = (NormalDist().inv_cdf(1 - _TAIL) / 2) ** 2
    return min(population, ceil(population * widest / (widest + (population - 1) * margin**2)))
