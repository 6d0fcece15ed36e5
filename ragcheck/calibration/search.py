"""Searches weights and thresholds. Scores are counted once into a table, from which every fold is fitted."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import combinations_with_replacement
from math import comb

import numpy as np
from numpy.typing import NDArray

from ragcheck.calibration.labels import VERDICTS
from ragcheck.core.model import Result, Verdict
from ragcheck.core.settings import Settings, Thresholds
from ragcheck.grading.verdict import DIGITS, Rulings, Unsupported, decide

Floats = NDArray[np.float64]

_WEIGHT_STEPS = 20  # weights are multiples of 0.05
_MOST_WEIGHTINGS = 2000
_THRESHOLDS = np.arange(5, 101) / 100
# Of settings that do about as well, the one nearest the present ones wins.
_COST_OF_CHANGE = 0.01
_COST_OF_PARTIAL_CHANGE = 0.2  # higher, since PARTIAL labels are few and noisy


@dataclass(frozen=True)
class Tuning:
    """The settings that calibration fits."""

    weights: Mapping[str, float]
    thresholds: Thresholds
    unsupported: Unsupported = Settings.unsupported  # not fitted

    def verdict(self, result: Result) -> Verdict:
        """What the grader would say with these settings."""
        return decide(result.scores, self.weights, self.thresholds, Rulings.of(result, self.unsupported))[1]


def search(
    results: Sequence[Result], labels: Sequence[Verdict], folds: Sequence[int], present: Tuning
) -> tuple[Tuning, list[Verdict]]:
    """The best settings for all rows, and each row's verdict by settings fitted without its fold."""
    table = _Table(results, labels, folds, present)
    everything = table.reached.sum(axis=0)
    held_out = [table.best(everything - fold) for fold in table.reached]
    verdicts = [held_out[fold].verdict(result) for result, fold in zip(results, folds, strict=True)]
    return table.best(everything), verdicts


def deal_folds(groups: Sequence[int], labels: Sequence[Verdict], most: int) -> list[int]:
    """A fold for each row. A question stays whole, and each fold gets its share of right replies."""
    questions, group = np.unique(groups, return_inverse=True)
    passing = np.bincount(group, [label is Verdict.PASS for label in labels]) / np.bincount(group)
    order = np.lexsort((np.random.default_rng(0).random(len(questions)), passing))
    return [int(fold) for fold in (np.argsort(order) % most)[group]]


class _Table:
    """`reached[fold, weighting, capped, label, t]` counts the rows that reach threshold t; the first is -inf.

    A capped row has an unsupported claim that keeps it from passing, though it can be PARTIAL.
    """

    def __init__(
        self, results: Sequence[Result], labels: Sequence[Verdict], folds: Sequence[int], present: Tuning
    ) -> None:
        self._present = present
        self._names = list(present.weights)
        self._weightings = _weightings(results, present.weights)
        own = np.round([present.thresholds.passing, present.thresholds.partial], DIGITS)
        self._thresholds = np.unique([*_THRESHOLDS, *own])
        values = np.array([[_values(r).get(name) for name in self._names] for r in results], dtype=float)
        applies, values = ~np.isnan(values), np.nan_to_num(values)
        ruled = np.array([_ruled(result, present) for result in results])
        capped = [int(Rulings.of(r, present.unsupported).unsupported == "partial") for r in results]
        shape = max(folds) + 1, 2, len(VERDICTS), len(self._thresholds) + 1
        places = np.array([folds, capped, [VERDICTS.index(label) for label in labels], [0] * len(labels)])
        cell = np.ravel_multi_index(tuple(places), shape)
        self.reached = np.empty((shape[0], len(self._weightings), *shape[1:]), np.int32)
        for index, weights in enumerate(self._weightings):
            means = values @ weights / np.maximum(applies @ weights, np.finfo(float).tiny)
            scores = np.where(np.isnan(ruled), means.round(DIGITS), ruled)
            steps = np.searchsorted(self._thresholds, scores, side="right")
            counts = np.bincount(cell + steps, minlength=np.prod(shape)).reshape(shape)
            self.reached[:, index] = counts[..., ::-1].cumsum(axis=-1)[..., ::-1]

    def best(self, reached: NDArray[np.int32]) -> Tuning:
        free, capped = reached.swapaxes(0, 1)
        can_pass = free.copy()
        can_pass[..., 0] += capped[..., 0]
        right, partly, wrong = can_pass.swapaxes(0, 1)
        if not right[0, 0] or not (partly + wrong)[0, 0]:
            return self._present
        before = self._present.thresholds
        change = np.abs(self._weightings - self._weightings[0]).sum(axis=1, keepdims=True)
        change = change + np.abs(self._thresholds - before.passing)
        merit = _balanced(right, partly + wrong) - _COST_OF_CHANGE * change
        weighting, step = np.unravel_index(merit.argmax(), merit.shape)
        passing = float(self._thresholds[step])
        partial = min(before.partial, passing)
        if partly[0, 0] and wrong[0, 0]:
            _, partly, wrong = (free + capped)[weighting]
            merit = _balanced(partly, wrong)
            merit -= _COST_OF_PARTIAL_CHANGE * np.abs(self._thresholds - before.partial)
            partial = float(self._thresholds[merit[: step + 1].argmax()])
        weights = dict(zip(self._names, self._weightings[weighting].tolist(), strict=True))
        tuning = replace(self._present, thresholds=Thresholds(passing, partial))
        return replace(tuning, weights=weights) if weighting else tuning


def _values(result: Result) -> dict[str, float | None]:
    return {name: score.value for name, score in result.scores.items()}


def _ruled(result: Result, present: Tuning) -> float:
    """Infinite for a verdict that no setting moves, such as a contradiction's; else NaN."""
    scores, rulings = result.scores, Rulings.of(result, present.unsupported)
    if rulings.unsupported == "partial":
        rulings = replace(rulings, unsupported="show")
        if decide(scores, present.weights, present.thresholds, rulings)[0] is None:
            return np.inf  # with nothing else to judge by, it is PARTIAL at any threshold
    if decide(scores, present.weights, Thresholds(0, 0), rulings)[1] is Verdict.FAIL:
        return -np.inf
    return np.inf if decide(scores, {}, Thresholds(1, 1), rulings)[1] is Verdict.PASS else np.nan


def _balanced(above: NDArray[np.int32], below: NDArray[np.int32]) -> Floats:
    """Balanced accuracy at each threshold, given the counts of the rows that belong above and below it."""
    return np.asarray((above[..., 1:] / above[..., :1] + 1 - below[..., 1:] / below[..., :1]) / 2)


def _weightings(results: Sequence[Result], present: Mapping[str, float]) -> Floats:
    """The present shares, then the others to try.

    A scorer that counts now keeps some weight, and one that failed or never applied gains none, so no reply
    loses its verdict.
    """
    weights = np.array(list(present.values())) / max(present.values())
    shares = weights / weights.sum()
    applied = {name for result in results for name, value in _values(result).items() if value is not None}
    failed = {name for result in results for name, score in result.scores.items() if score.failed}
    is_free = np.array([name in applied - failed for name in present])
    least = (shares[is_free] > 0).astype(int)
    spare = _WEIGHT_STEPS - int(least.sum())
    if len(least) < 2 or spare < 0:
        return np.array([shares])
    if comb(spare + len(least) - 1, spare) <= _MOST_WEIGHTINGS:
        picks = combinations_with_replacement(range(len(least)), spare)
        steps = np.array([np.bincount(pick, minlength=len(least)) for pick in picks])
    else:
        random = np.random.default_rng(0)
        steps = random.multinomial(spare, random.dirichlet(np.ones(len(least)), _MOST_WEIGHTINGS))
    tried = np.tile(shares, (len(steps), 1))
    tried[:, is_free] = (steps + least) / _WEIGHT_STEPS * shares[is_free].sum()
    return np.vstack([shares, tried.round(4)])
