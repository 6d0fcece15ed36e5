"""The arithmetic from scores to a verdict. Pure, so that a grid can be searched."""

import math
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal

from ragcheck.core.model import Case, Cause, Result, Score, Verdict
from ragcheck.core.settings import Settings, Thresholds

DIGITS = 9  # scores and thresholds are compared at this precision, so rounding error moves no verdict
_TOP_OF_PARTIAL = 0.8  # how far up the PARTIAL band a reply with an unsupported claim can get

Unsupported = Literal["partial", "fail", "show"]


@dataclass(frozen=True, slots=True)
class Rulings:
    """What the assessment and the question decide, whatever the scorers say."""

    contradicted: bool = False  # also a forbidden claim
    expectation_met: bool | None = None  # None for a question without `expect`
    unsupported: Unsupported = "show"  # what its unsupported claims do; "show" also where it has none

    @classmethod
    def of(cls, result: Result, unsupported: Unsupported = Settings.unsupported) -> "Rulings":
        """The rulings behind a result, to decide it again under other weights or thresholds.

        `unsupported` is the setting that it was graded with.
        """
        met = Cause.EXPECTATION_UNMET not in result.causes if result.case.expect else None
        return cls(
            bool(result.evidence), met, unsupported if Cause.UNSUPPORTED_CLAIM in result.causes else "show"
        )


def weights_for(case: Case, settings: Settings) -> Mapping[str, float]:
    """A question's own weights win over those of the config files, and typed ones win over both."""
    if not case.weights or "weights" in settings.typed:
        return settings.weights
    own = {name: weight for name, weight in case.weights.items() if f"weights.{name}" not in settings.typed}
    return {**settings.weights, **own}


def decide(
    scores: Mapping[str, Score],
    weights: Mapping[str, float],
    thresholds: Thresholds,
    rulings: Rulings = Rulings(),
) -> tuple[float | None, Verdict]:
    """The score and the verdict."""
    ruled = {score.ruling for score in scores.values()}
    fails = rulings.contradicted or rulings.unsupported == "fail" or "fail" in ruled
    if rulings.expectation_met is not None:
        return (1.0, Verdict.PASS) if rulings.expectation_met and not fails else (0.0, Verdict.FAIL)
    score = 1.0 if "pass" in ruled else _weighted_mean(scores, weights)
    if fails:
        return _below(thresholds.partial, score or 0.0), Verdict.FAIL
    if rulings.unsupported == "partial":
        return _short_of_passing(thresholds.partial if score is None else score, thresholds)
    if score is None:
        return None, Verdict.UNKNOWN
    return score, verdict_for(score, thresholds)


def verdict_for(score: float, thresholds: Thresholds) -> Verdict:
    score = round(score, DIGITS)
    if score >= round(thresholds.passing, DIGITS):
        return Verdict.PASS
    return Verdict.PARTIAL if score >= round(thresholds.partial, DIGITS) else Verdict.FAIL


def _weighted_mean(scores: Mapping[str, Score], weights: Mapping[str, float]) -> float | None:
    values = {name: s.value for name, s in scores.items() if s.value is not None and weights.get(name, 0) > 0}
    if all(scores[name].supporting for name in values):
        return None
    heaviest = max(weights[name] for name in values)  # dividing by it keeps huge weights finite
    total = math.fsum(weights[name] / heaviest for name in values)
    return round(math.fsum(weights[name] / heaviest * value for name, value in values.items()) / total, 12)


def _short_of_passing(score: float, thresholds: Thresholds) -> tuple[float, Verdict]:
    """All that reaches PARTIAL is squeezed into that band, in order. What fails already stays as it is."""
    low, high = thresholds.partial, thresholds.passing
    if verdict_for(score, thresholds) is Verdict.FAIL:
        return score, Verdict.FAIL
    if round(low, DIGITS) >= round(high, DIGITS):
        return _below(low, score), Verdict.FAIL
    height = max(0.0, score - low) / (1 - low)
    return round(low + (high - low) * _TOP_OF_PARTIAL * height, 12), Verdict.PARTIAL


def _below(limit: float, score: float) -> float:
    """Scaled under `limit` and not zeroed: a reply with one wrong fact still ranks by its others."""
    return round(min(score, limit * (0.5 + 0.4 * score)), 12)
