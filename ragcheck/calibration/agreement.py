"""How far two lists of verdicts agree."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from ragcheck.calibration.labels import VERDICTS
from ragcheck.core.model import Verdict

_RESAMPLES = 1000
_FEWEST_QUESTIONS = 5  # with fewer, a resampled interval is far too narrow


@dataclass(frozen=True)
class Agreement:
    """A figure is None where the labels leave it undefined, such as when all are PASS."""

    confusion: dict[Verdict, dict[Verdict, int]]  # by the team's verdict, then by the grader's
    accuracy: float
    balanced_accuracy: float | None  # of PASS against the rest
    kappa: float | None
    wrong_passed: float | None
    right_rejected: float | None


def comparable(labels: Sequence[Verdict], verdicts: Sequence[Verdict]) -> list[Verdict]:
    """For a team that never says PARTIAL, the grader's PARTIAL is one more way of not passing."""
    if Verdict.PARTIAL in labels:
        return list(verdicts)
    return [Verdict.FAIL if verdict is Verdict.PARTIAL else verdict for verdict in verdicts]


def measure(labels: Sequence[Verdict], verdicts: Sequence[Verdict]) -> Agreement:
    pairs = Counter(zip(labels, verdicts, strict=True))
    confusion = {label: {verdict: pairs[label, verdict] for verdict in VERDICTS} for label in VERDICTS}
    alike = comparable(labels, verdicts)
    total, theirs, ours = len(labels), Counter(labels), Counter(alike)
    accuracy = sum(label is verdict for label, verdict in zip(labels, alike, strict=True)) / total
    chance = sum(theirs[verdict] * ours[verdict] for verdict in VERDICTS) / total**2
    right, both = theirs[Verdict.PASS], pairs[Verdict.PASS, Verdict.PASS]
    rejected = (right - both) / right if right else None
    passed = (ours[Verdict.PASS] - both) / (total - right) if right < total else None
    return Agreement(
        confusion,
        accuracy,
        balanced_accuracy=None if rejected is None or passed is None else 1 - (rejected + passed) / 2,
        kappa=(accuracy - chance) / (1 - chance) if chance < 1 else None,
        wrong_passed=passed,
        right_rejected=rejected,
    )


def balanced_interval(
    labels: Sequence[Verdict],
    verdicts: Sequence[Verdict],
    groups: Sequence[int],
    against: Sequence[Verdict] | None = None,
) -> tuple[float, float] | None:
    """The 95% interval of balanced accuracy, or of its gain `against` other verdicts.

    Whole questions are resampled, since the replies to one question err together.
    """
    questions, group = np.unique(groups, return_inverse=True)
    right = _passes(labels)
    if len(questions) < _FEWEST_QUESTIONS or right.all() or not right.any():
        return None
    hits = (_passes(verdicts) == right).astype(float)
    if against is not None:
        hits -= _passes(against) == right
    columns = (hits * right, hits * ~right, right, ~right)
    by_question = np.stack([np.bincount(group, column) for column in columns], axis=1)
    random = np.random.default_rng(0)
    draws = (random.integers(len(questions), size=len(questions)) for _ in range(_RESAMPLES))
    sums = np.array([np.bincount(draw, minlength=len(questions)) @ by_question for draw in draws])
    sums = sums[(sums[:, 2:] > 0).all(axis=1)]
    low, high = np.quantile((sums[:, :2] / sums[:, 2:]).mean(axis=1), [0.025, 0.975])
    return float(low), float(high)


def _passes(verdicts: Sequence[Verdict]) -> NDArray[np.bool_]:
    return np.array([verdict is Verdict.PASS for verdict in verdicts])
