"""`scorers=semantic`: checks each fact with a multilingual entailment model."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from ragcheck.core.assessment import Assessment, FactCheck
from ragcheck.core.context import Context
from ragcheck.core.model import Case, Cause, Evidence, Score
from ragcheck.core.wording import shortened
from ragcheck.facts.model.certainty import is_sure
from ragcheck.facts.model.entailment import MODEL, EntailmentModel
from ragcheck.facts.model.heads import fitted_heads
from ragcheck.facts.model.reading import Assessed, opinions_on
from ragcheck.facts.model.revision import revise, share_stated
from ragcheck.facts.model.store import Store
from ragcheck.facts.rules.references import best_reading
from ragcheck.grading.assessment import Reviewer
from ragcheck.grading.credit import STATED, AssessingScorer
from ragcheck.text.normal import nfc

_REPLIES_AT_ONCE = 1000  # the model's states for each take about 60 kB


class SemanticScorer(Reviewer, AssessingScorer):
    """Revises the facts and contradictions that all scorers read. Its score is the share of facts stated."""

    def __init__(
        self, context: Context, model: str | None = None, device: str = "cpu", cache: bool = True
    ) -> None:
        self._settings = context.settings
        store = Store(context.cache_folder if cache else None, context.terminal.warn)
        name = str(Path(model).expanduser()) if model and model.startswith("~") else model or MODEL
        self._model = EntailmentModel(name, device, store, context.terminal)
        self._model.check()  # now, so that a missing model costs no chat

    def review(self, replies: Sequence[Assessed]) -> list[Assessment]:
        reviewed = []
        for start in range(0, len(replies), _REPLIES_AT_ONCE):
            part = replies[start : start + _REPLIES_AT_ONCE]
            for (case, _, before), opinion in zip(part, opinions_on(part, self._model), strict=True):
                if opinion is None:
                    reviewed.append(before)
                else:
                    after = revise(opinion, fitted_heads())
                    reviewed.append(
                        replace(after, sure=is_sure(case, before, after, self._settings, fitted_heads()))
                    )
        return reviewed

    def score(self, case: Case, reply: str) -> Score | None:
        reply = nfc(reply)
        case, assessment = best_reading(case, reply)
        return self.score_assessed(case, reply, self.review([(case, reply, assessment)])[0])

    def score_assessed(self, case: Case, reply: str, assessment: Assessment) -> Score | None:
        if not assessment.facts:
            return None
        disputed = [conflict.expected_quote for conflict in assessment.contradictions]
        evidence = tuple(_evidence(check, case, disputed) for check in assessment.facts)
        stated = sum(item.status == "found" for item in evidence)
        reason = f"{stated} of {len(evidence)} facts stated."
        if rescued := sum(c.signals.get("by_rules", 1) < STATED <= c.credit for c in assessment.facts):
            reason += f" The entailment model recognised {rescued} in other words."
        return Score(
            share_stated(assessment.facts),
            reason,
            evidence,
            (Cause.MISSING_KEYWORD,) if any(item.status == "missed" for item in evidence) else (),
            details={
                "contradiction": round(assessment.suspicion, 3),
                "credits": [round(check.credit, 3) for check in assessment.facts],
                "credits_by_rules": [round(c.signals.get("by_rules", c.credit), 3) for c in assessment.facts],
            },
        )

    def usage(self) -> Mapping[str, Any]:
        return {"passages_read": self._model.computed, "passages_cached": self._model.cached}


def _evidence(check: FactCheck, case: Case, disputed: Sequence[str]) -> Evidence:
    label, source = shortened(check.fact), check.fact if check.fact in case.expected else ""
    if any(quote and (quote in check.fact or check.fact in quote) for quote in disputed):
        return Evidence("contradicted", label, source)
    if check.credit >= STATED:
        return Evidence("found", label, source, check.reply_quote)
    return Evidence("missed", label, source)
