"""The signals that say how far a verdict can be trusted."""

from ragcheck.core.assessment import Assessment
from ragcheck.core.model import Verdict
from ragcheck.core.settings import Thresholds
from ragcheck.facts.rules.learned import Signals, saturating

FACT_SIGNALS = ("cover", "values_found", "values_missing")  # all that is read here of each fact's


def certainty_signals(
    assessment: Assessment, score: float, verdict: Verdict, thresholds: Thresholds
) -> tuple[str, Signals]:
    """The model for this sort of verdict, and its signals."""
    whole = assessment.signals
    signals = {
        name: whole.get(name, 0.0) for name in ("overall", "unexplained", "on_topic", "long", "evasive")
    }
    weighty = [check for check in assessment.facts if check.weight >= 0.5]
    signals["suspicion"] = assessment.suspicion
    signals["coverage"] = assessment.coverage
    if contradictions := assessment.contradictions:
        signals[contradictions[0].kind] = 1.0
        signals["beyond_doubt"] = max(0.0, assessment.suspicion - 0.8) * 5
        signals["several"] = saturating(len(contradictions) - 1)
        return "sure_contradiction", signals
    signals["weakest"] = min((check.credit for check in weighty), default=0.0)
    signals["least_cover"] = min((check.signals.get("cover", 0.0) for check in weighty), default=0.0)
    signals["values_found"] = sum(c.signals.get("values_found", 0.0) for c in weighty) / (len(weighty) or 1)
    signals["values_missing"] = max((c.signals.get("values_missing", 0.0) for c in weighty), default=0.0)
    signals["faithful"] = max(0.0, 2 * signals["least_cover"] - 1) * (1 - signals["unexplained"])
    signals["room"] = whole.get("room", 0.0)
    signals["some_suspicion"] = min(1.0, 5 * assessment.suspicion)
    signals["margin"] = min(1.0, 6 * min(abs(score - thresholds.passing), abs(score - thresholds.partial)))
    signals["bare_list"] = whole.get("bare_list", 0.0)
    return f"sure_{verdict.lower()}", signals
