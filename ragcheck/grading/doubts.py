"""The doubts that grading itself raises, and the check of those that a plugin gives."""

from dataclasses import replace
from numbers import Real

from ragcheck.core.assessment import Doubt
from ragcheck.core.messages import message
from ragcheck.core.model import Result

# Estimates, which only order the list of doubtful verdicts.
_RISK_OF_TRUE_CLAIM = 0.3
_RISK_OF_DISAGREEMENT = 0.5


def checked_doubt(doubt: object) -> Doubt | None:
    """With a reason in words, and a risk that can be stored."""
    if doubt is None:
        return None
    if not isinstance(doubt, Doubt):
        raise TypeError("a doubt must be a ragcheck.Doubt or None")
    risk: object = doubt.risk
    if not isinstance(risk, Real) or not 0 <= float(risk) <= 1:
        raise ValueError(f"a doubt's risk runs from 0 to 1, and cannot be {risk!r}")
    reason = doubt.reason if isinstance(doubt.reason, str) else str(doubt.reason or "")
    return Doubt(reason or message("unsure.unexplained"), round(float(risk), 4))


def may_be_true(other: Doubt | None) -> Doubt:
    """Only a person knows whether a claim that no text supports is false. `other` is the grader's doubt."""
    return Doubt(message("unsure.may_be_true"), other.risk if other else _RISK_OF_TRUE_CLAIM)


def disagreement(scorer: str, *, passes: bool) -> Doubt:
    key = "unsure.second_passes" if passes else "unsure.second_rejects"
    return Doubt(message(key, scorer=scorer), _RISK_OF_DISAGREEMENT)


def with_doubt(result: Result, doubt: Doubt | None) -> Result:
    """For a doubt that comes from outside the grading, and so outlasts a second look."""
    if doubt is None or result.score is None or not result.sure:
        return result
    return replace(result, sure=False, doubt=doubt.reason, risk=doubt.risk)
