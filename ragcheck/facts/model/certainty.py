"""How far a verdict of the model grader can be trusted, and why not further."""

from ragcheck.core.assessment import Assessment, Doubt
from ragcheck.core.messages import message
from ragcheck.core.wording import shortened
from ragcheck.facts.logistic import Signals, log_odds
from ragcheck.facts.model.weighing import MODELS

MOST_RISK = 0.13  # of a sure verdict; most have far less
_RISK_OF_ARITHMETIC = 0.3


def doubt_on(assessment: Assessment, is_passed: bool) -> Doubt | None:
    right = MODELS.probability("right", rightness_signals(assessment))
    risk = 1 - right if is_passed else right
    if assessment.signals["model_reckons"] and not is_passed:
        return Doubt(message("model_doubt.may_follow"), max(risk, _RISK_OF_ARITHMETIC))
    return Doubt(_reason(assessment, is_passed), risk) if risk > MOST_RISK else None


def rightness_signals(assessment: Assessment) -> Signals:
    fault, omission = assessment.signals["model_fault"], assessment.signals["model_omission"]
    return {"flaw": log_odds(1 - (1 - fault) * (1 - omission)), "worst": log_odds(max(fault, omission))}


def _reason(assessment: Assessment, is_passed: bool) -> str:
    likeliest = max(assessment.conflicts, key=lambda conflict: conflict.probability, default=None)
    if likeliest and assessment.contradictions:
        return message(
            "model_doubt.may_agree", said=shortened(likeliest.reply_words or likeliest.reply_quote)
        )
    if not is_passed:
        return message("model_doubt.may_be_enough")
    if likeliest and assessment.signals["model_fault"] >= assessment.signals["model_omission"]:
        return message("model_doubt.may_be_wrong", said=shortened(likeliest.reply_quote))
    if assessment.likeliest_gap:
        return message("model_doubt.may_need", fact=shortened(assessment.likeliest_gap))
    return message("model_doubt.may_lack")
