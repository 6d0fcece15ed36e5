"""The fitted models that weigh the findings. `benchmarks/fit_model.py` writes their weights."""

from pathlib import Path

from ragcheck.facts.logistic import Models, Signals, log_odds
from ragcheck.facts.model.findings import Fact, Findings
from ragcheck.facts.model.sights import Sight
from ragcheck.facts.model.suspects import Suspect
from ragcheck.facts.rules.omission import with_needs_settled

MODELS = Models(Path(__file__).parent / "weights.json")


def line_signals(suspect: Suspect, has_whole_faq: bool) -> Signals:
    """For the models "wrong" and "contradicts"."""
    return {**suspect.signals, "has_whole_faq": float(has_whole_faq)}


def omission_signals(findings: Findings) -> dict[Fact, Signals]:
    """For the model "omits": whether each fact that was read is needed, and missing."""
    by_rules = findings.by_rules
    sights = {fact: fact.sight for fact in findings.facts if fact.sight}
    settled = with_needs_settled(by_rules, findings.case.criteria)
    most_need = max((sight.need for sight in sights.values()), default=0.0)
    of_reply = {
        "best": log_odds(max((sight.need * sight.stated for sight in sights.values()), default=0.0)),
        "share_stated": sum(sight.stated for sight in sights.values()) / max(1, len(sights)),
        "many_facts": len(sights) / (len(sights) + 6),
        "rules_omission": log_odds(settled.signals.get("omission", 0.5)),
        "rules_astray": log_odds(settled.signals.get("astray", 0.5)),
        "other_entry": float(bool(by_rules.other_entry)),
        "evades": float(by_rules.kind.evades),
        "miscounts": by_rules.signals["miscounts"],
    }
    return {
        fact: {**of_reply, **_fact_signals(fact, sight), "behind": most_need - sight.need}
        for fact, sight in sights.items()
    }


def _fact_signals(fact: Fact, sight: Sight) -> Signals:
    signals = {
        "gap": log_odds(sight.gap),
        "missing": log_odds(sight.missing),
        "need": log_odds(sight.need),
        "unstated": 1 - sight.worst_stated,
    }
    if check := fact.by_rules:
        lacked = 1 - sight.worst_stated
        signals["criterion"] = check.weight * lacked
        signals["parallel"] = check.signals["parallel"] * lacked
        signals["rules_lacks"] = check.signals["need"] * (1 - check.credit)
        signals["value_lacked"] = check.signals["values_missing"] * sight.need
        signals["list_cut"] = check.signals["list_cut"] * sight.need
    return signals


def stating_signals(fact: Fact) -> Signals:
    """For the model "states", of a fact that a reply must state."""
    assert fact.sight and fact.by_rules
    return {
        "stated": log_odds(fact.sight.stated),
        "worst_stated": log_odds(fact.sight.worst_stated),
        "rules_credit": fact.by_rules.credit,
    }
