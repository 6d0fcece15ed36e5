"""`scorers=semantic`: the share of the expected answer's facts that a reply states."""

from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import Any

from ragcheck.core.assessment import FactCheck
from ragcheck.core.components import Grader, Scorer
from ragcheck.core.context import Context
from ragcheck.core.messages import message
from ragcheck.core.model import Case, Cause, Evidence, Score


class SemanticScorer(Scorer):
    """Choosing it chooses the model grader, and the settings hand `model` and `cache` on to that."""

    def __init__(
        self, context: Context, model: str | None = None, device: str = "cpu", cache: bool = True
    ) -> None:
        if device != "cpu":
            context.terminal.warn(f"The model runs on the processor, so device={device} is not used.")
        self._context = context

    def score(self, case: Case, reply: str) -> Score | None:
        assessment = self._context.assess(case, reply)
        # A fact that the question can do without is not missed.
        facts = [check for check in assessment.facts if check.weight or check.stated]
        if not facts:
            return None
        disputed = [conflict.expected_quote for conflict in assessment.contradictions]
        evidence = tuple(_evidence(check, case, disputed) for check in facts)
        alone = self._rules.assess(case, self._context.parts(reply).answer, self._context.cases)
        by_rules = {check.fact: round(check.credit, 3) for check in alone.facts}
        return Score(
            assessment.share_stated,
            message("reason.facts", found=sum(item.status == "found" for item in evidence), n=len(facts)),
            evidence,
            (Cause.MISSING_KEYWORD,) if any(item.status == "missed" for item in evidence) else (),
            details={
                "contradiction": round(assessment.suspicion, 3),
                "credits": [round(check.credit, 3) for check in facts],
                "credits_by_rules": [by_rules.get(check.fact, 0.0) for check in facts],
            },
        )

    @cached_property
    def _rules(self) -> Grader:
        rules: Grader = self._context.build("grader", "rules")
        return rules

    def usage(self) -> Mapping[str, Any]:
        return self._context.grader.usage()


def _evidence(check: FactCheck, case: Case, disputed: Sequence[str]) -> Evidence:
    label, source = check.label, check.fact if check.fact in case.expected else ""
    if any(quote and (quote in check.fact or check.fact in quote) for quote in disputed):
        return Evidence("contradicted", label, source)
    if check.stated:
        return Evidence("found", label, source, check.reply_quote)
    return Evidence("missed", label, source)
