"""`scorers=semantic`: checks each fact with a multilingual entailment model."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from ragcheck.core.assessment import FactCheck
from ragcheck.core.components import Scorer
from ragcheck.core.context import Context
from ragcheck.core.messages import message
from ragcheck.core.model import Case, Cause, Evidence, Score


class SemanticScorer(Scorer):
    """Has the `model` grader read the replies for all scorers, and gives the share of facts stated."""

    def __init__(
        self, context: Context, model: str | None = None, device: str = "cpu", cache: bool = True
    ) -> None:
        self._context = context
        context.use_grader("model", {"model": model, "device": device, "cache": cache})

    def score(self, case: Case, reply: str) -> Score | None:
        assessment = self._context.assess(case, reply)
        facts = assessment.facts
        if not facts:
            return None
        disputed = [conflict.expected_quote for conflict in assessment.contradictions]
        evidence = tuple(_evidence(check, case, disputed) for check in facts)
        by_rules = [replace(check, credit=check.signals.get("by_rules", check.credit)) for check in facts]
        reason = message("reason.facts", found=sum(item.status == "found" for item in evidence), n=len(facts))
        if rescued := sum(new.stated and not old.stated for old, new in zip(by_rules, facts, strict=True)):
            reason = message("reason.other_words", count=reason, n=rescued)
        return Score(
            assessment.share_stated,
            reason,
            evidence,
            (Cause.MISSING_KEYWORD,) if any(item.status == "missed" for item in evidence) else (),
            details={
                "contradiction": round(assessment.suspicion, 3),
                "credits": [round(check.credit, 3) for check in facts],
                "credits_by_rules": [round(check.credit, 3) for check in by_rules],
            },
        )

    def usage(self) -> Mapping[str, Any]:
        return self._context.grader.usage()


def _evidence(check: FactCheck, case: Case, disputed: Sequence[str]) -> Evidence:
    label, source = check.label, check.fact if check.fact in case.expected else ""
    if any(quote and (quote in check.fact or check.fact in quote) for quote in disputed):
        return Evidence("contradicted", label, source)
    if check.stated:
        return Evidence("found", label, source, check.reply_quote)
    return Evidence("missed", label, source)
