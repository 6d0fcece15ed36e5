"""Whether a verdict that rests on both the rules and the entailment model can be trusted."""

from ragcheck.core.assessment import Assessment
from ragcheck.core.model import Case, Verdict
from ragcheck.core.settings import Settings
from ragcheck.facts.model.heads import Heads
from ragcheck.facts.model.opinion import Signals, log_odds
from ragcheck.facts.model.revision import share_stated
from ragcheck.grading.verdict import FOLLOWUP, Rulings, decide

SURE_FROM = 0.84  # the estimated chance that the reply is on the right side of passing


def is_sure(
    case: Case, before: Assessment, after: Assessment, settings: Settings, heads: Heads
) -> bool | None:
    """None where something other than facts decides the verdict, so that the grader's own estimate stands."""
    if not after.contradictions:
        is_plain = not any(keyword.fact for keyword in case.criteria.keywords)
        if is_plain or (case.should_ask and after.kind.asks):
            return None
    right = heads.probability("right", certainty_signals(before, after))
    return (right if _passes(case, after, settings) else 1 - right) >= SURE_FROM


def certainty_signals(before: Assessment, after: Assessment) -> Signals:
    conflict = log_odds(after.signals["semantic"])
    return {
        "conflict": conflict,
        "much_conflict": max(0.0, conflict),
        "coverage": log_odds(share_stated(after.facts)),
        "little_coverage": max(0.0, 0.8 - after.coverage),
        "rules_conflict": before.suspicion,
        "rules_coverage": before.coverage,
    }


def _passes(case: Case, assessment: Assessment, settings: Settings) -> bool:
    share = share_stated(assessment.facts)
    values = {"keyword": share, "semantic": share, FOLLOWUP: float(not case.should_ask)}
    branches = {condition.fact for condition in case.criteria.conditions}
    if checks := tuple(check for check in assessment.facts if check.fact in branches):
        values["condition"] = share_stated(checks)
    rulings = Rulings(contradicted=bool(assessment.contradictions))
    return decide(values, settings.weights, settings.thresholds, rulings)[1] is Verdict.PASS
