"""How far a verdict can be trusted, and why not further."""

from ragcheck.core.assessment import Assessment, Doubt
from ragcheck.core.messages import message
from ragcheck.core.model import Case, Verdict
from ragcheck.core.settings import Thresholds
from ragcheck.facts.logistic import Signals
from ragcheck.facts.rules.learned import probability

# The estimated chance that a verdict is right. Real bots stray further from an FAQ than the fitted rows do.
_SURE_FROM = {"sure_pass": 0.92, "sure_shortfall": 0.96, "sure_contradiction": 0.97}
_DOUBTFUL = 0.25  # a suspicion that is worth a look
_OTHER_WORDS = 0.2  # of a reply, that no text accounts for
_RISK_UNMEASURED = 0.3


def doubt_on(case: Case, assessment: Assessment, verdict: Verdict, thresholds: Thresholds) -> Doubt | None:
    if assessment.signals.get("as_request"):
        return Doubt(message("rules_doubt.asks_for_details"), _RISK_UNMEASURED)
    is_passed = verdict is Verdict.PASS
    if (
        is_passed
        and assessment.signals.get("quotation")
        and assessment.signals.get("invention", 0) < _DOUBTFUL
    ):
        return None
    if assessment.kind.evades and not is_passed:
        return None
    if any(keyword.fact for keyword in case.criteria.keywords) or assessment.contradictions:
        model, signals = certainty_signals(assessment, is_passed)
        right = probability(model, signals)
        # Only a figure can be seen to differ. Any other contradiction rests on a guess at the meaning.
        is_guessed = model == "sure_contradiction" and not signals.get("value")
        is_sure = right >= _SURE_FROM[model] and not is_guessed
        return None if is_sure else Doubt(_reason(assessment, is_passed), 1 - right)
    # Plain criteria are exact, so the doubt is whether the facts in `expected` tell another story.
    if is_passed:
        is_sure = assessment.suspicion < _DOUBTFUL and not assessment.bare_list
    else:
        is_sure = verdict is Verdict.FAIL and assessment.coverage < thresholds.partial
    return None if is_sure else Doubt(_reason(assessment, is_passed), _RISK_UNMEASURED)


def certainty_signals(assessment: Assessment, is_passed: bool) -> tuple[str, Signals]:
    """The model for this sort of verdict, and its signals."""
    signals = {**assessment.signals, "suspicion": assessment.suspicion, "coverage": assessment.coverage}
    if contradictions := assessment.contradictions:
        signals[contradictions[0].kind] = 1.0
        signals["beyond_doubt"] = max(0.0, assessment.suspicion - 0.8) * 5
        return "sure_contradiction", signals
    signals["other_entry"] = float(bool(assessment.other_entry))
    return "sure_pass" if is_passed else "sure_shortfall", signals


def _reason(assessment: Assessment, is_passed: bool) -> str:
    likeliest = max(assessment.conflicts, key=lambda conflict: conflict.probability, default=None)
    if assessment.contradictions:
        return message("rules_doubt.may_agree")
    if not is_passed:
        return message("rules_doubt.may_be_stated")
    if likeliest and likeliest.probability >= _DOUBTFUL:
        return message("rules_doubt.may_conflict", said=likeliest.reply_words or likeliest.reply_quote)
    if assessment.bare_list:
        return message("reason.bare_list")
    if spared := [check.label for check in assessment.facts if not check.weight]:
        return message("rules_doubt.may_be_needed", fact=spared[0])
    is_reworded = assessment.signals.get("unaccounted", 0.0) >= _OTHER_WORDS
    return message("rules_doubt.own_words" if is_reworded else "rules_doubt.words_only")
