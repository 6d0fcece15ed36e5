"""The grader that needs no download."""

from collections.abc import Sequence
from dataclasses import replace

from ragcheck.core.assessment import Assessment, Doubt
from ragcheck.core.components import Grader
from ragcheck.core.context import Context
from ragcheck.core.model import Case, Verdict
from ragcheck.core.parallel import map_in_parallel
from ragcheck.facts.rules.certainty import FACT_SIGNALS, certainty_signals
from ragcheck.facts.rules.criteria import with_criteria_checked
from ragcheck.facts.rules.forbidden import forbidden_claims
from ragcheck.facts.rules.learned import probability
from ragcheck.facts.rules.other_entry import EntryIndex
from ragcheck.facts.rules.right_answers import best_reading

SURE_FROM = 0.82  # the estimated chance that the verdict is right
_DOUBTFUL = 0.25  # a suspicion of a contradiction that is worth a look
_STRAY_CREDIT = 0.2


class RulesGrader(Grader):
    """Compares words, values and denials by rules, and weighs what they show with small fitted models."""

    def __init__(self, context: Context) -> None:
        self._thresholds = context.settings.thresholds
        self._index = EntryIndex(())

    def assess(self, case: Case, reply: str, faq: Sequence[Case]) -> Assessment:
        return _trimmed(with_criteria_checked(case, reply, self.read(case, reply, faq)))

    def assess_all(self, replies: Sequence[tuple[Case, str]], faq: Sequence[Case]) -> list[Assessment]:
        return map_in_parallel(lambda pair: self.assess(*pair, faq), replies)

    def read(self, case: Case, reply: str, faq: Sequence[Case]) -> Assessment:
        """The assessment with all its signals and no criteria checked yet, for another grader to revise."""
        if self._index.cases is not faq:
            self._index = EntryIndex(faq)
        _, assessment = best_reading(case, reply)
        assessment = replace(assessment, forbidden=tuple(forbidden_claims(case, reply)))
        is_answer = assessment.facts and assessment.kind.answers
        if is_answer and (other := self._index.answered_by(reply, case, assessment)):
            # Its values and denials are about that entry; what it shares with this one is chance.
            facts = tuple(replace(c, credit=min(c.credit, _STRAY_CREDIT)) for c in assessment.facts)
            return replace(assessment, facts=facts, conflicts=(), other_entry=other)
        return assessment

    def doubt(self, case: Case, assessment: Assessment, score: float, verdict: Verdict) -> Doubt | None:
        return None if self.is_sure(case, assessment, score, verdict) else Doubt("")

    def is_sure(self, case: Case, assessment: Assessment, score: float, verdict: Verdict) -> bool:
        if assessment.signals.get("as_request"):
            return False
        if assessment.kind.evades or (verdict is Verdict.PASS and assessment.signals.get("quotation")):
            return True
        if any(keyword.fact for keyword in case.criteria.keywords) or assessment.contradictions:
            return probability(*certainty_signals(assessment, score, verdict, self._thresholds)) >= SURE_FROM
        # Plain criteria are exact, so the doubt is whether the facts in `expected` tell another story.
        if verdict is Verdict.PASS:
            return assessment.suspicion < _DOUBTFUL and not assessment.bare_list
        return verdict is Verdict.FAIL and assessment.coverage < self._thresholds.partial


def _trimmed(assessment: Assessment) -> Assessment:
    """Without the signals that nothing reads later: they are most of its size."""
    facts = (replace(c, signals={name: c.signals[name] for name in FACT_SIGNALS}) for c in assessment.facts)
    conflicts = (replace(conflict, signals={}) for conflict in assessment.conflicts)
    return replace(assessment, facts=tuple(facts), conflicts=tuple(conflicts))
