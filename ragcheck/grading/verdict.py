"""The arithmetic from scorers' values to a score and a verdict. Pure, so that a grid can be searched."""

import math
from collections.abc import Mapping
from dataclasses import dataclass

from ragcheck.core.model import Cause, Result, Verdict
from ragcheck.core.settings import Thresholds

FOLLOWUP = "followup"
_DIGITS = 9  # scores and thresholds are compared at this precision, so rounding error moves no verdict


@dataclass(frozen=True, slots=True)
class Rulings:
    """What decides a verdict apart from the weighted mean."""

    should_ask: bool = False
    contradicted: bool = False  # also a forbidden claim
    expectation_met: bool | None = None  # None for a question without `expect`

    @classmethod
    def of(cls, result: Result) -> "Rulings":
        """The rulings behind a result, to decide it again under other weights or thresholds."""
        case = result.case
        return cls(
            should_ask=case.should_ask and not case.turns,
            contradicted=bool({Cause.CONTRADICTION, Cause.FORBIDDEN_CLAIM} & set(result.causes)),
            expectation_met=Cause.EXPECTATION_UNMET not in result.causes if case.expect else None,
        )


def decide(
    values: Mapping[str, float | None],
    weights: Mapping[str, float],
    thresholds: Thresholds,
    rulings: Rulings = Rulings(),
) -> tuple[float | None, Verdict]:
    """The score and the verdict. `values` holds None for a scorer that does not apply."""
    if rulings.expectation_met is not None:
        passed = rulings.expectation_met and not rulings.contradicted
        return (1.0, Verdict.PASS) if passed else (0.0, Verdict.FAIL)
    asked = rulings.should_ask and values.get(FOLLOWUP) == 1
    score = 1.0 if asked else _weighted_mean(values, weights, rulings.should_ask)
    if rulings.contradicted:
        return _below(thresholds.partial, score or 0.0), Verdict.FAIL
    if score is None:
        return None, Verdict.UNKNOWN
    return score, verdict_for(score, thresholds)


def verdict_for(score: float, thresholds: Thresholds) -> Verdict:
    score = round(score, _DIGITS)
    if score >= round(thresholds.passing, _DIGITS):
        return Verdict.PASS
    return Verdict.PARTIAL if score >= round(thresholds.partial, _DIGITS) else Verdict.FAIL


def _weighted_mean(
    values: Mapping[str, float | None], weights: Mapping[str, float], should_ask: bool
) -> float | None:
    counted = {
        name: value for name, value in values.items() if value is not None and weights.get(name, 0) > 0
    }
    if not counted or (counted.keys() == {FOLLOWUP} and not should_ask):
        return None
    heaviest = max(weights[name] for name in counted)  # dividing by it keeps huge weights finite
    total = math.fsum(weights[name] / heaviest for name in counted)
    return round(math.fsum(weights[name] / heaviest * value for name, value in counted.items()) / total, 12)


def _below(limit: float, score: float) -> float:
    """Scaled under `limit` and not zeroed: a reply with one wrong fact still ranks by its others."""
    return round(min(score, limit * (0.5 + 0.4 * score)), 12)
