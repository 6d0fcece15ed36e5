"""The grader that needs no download."""

from collections.abc import Sequence
from dataclasses import replace

from ragcheck.core.assessment import Assessment, Doubt
from ragcheck.core.components import Grader
from ragcheck.core.context import Context
from ragcheck.core.knowledge import Knowledge
from ragcheck.core.model import Case, Verdict
from ragcheck.core.parallel import map_in_parallel
from ragcheck.facts.rules.certainty import doubt_on
from ragcheck.facts.rules.criteria import with_criteria_checked
from ragcheck.facts.rules.forbidden import forbidden_claims
from ragcheck.facts.rules.omission import with_needs_settled
from ragcheck.facts.rules.right_answers import best_reading
from ragcheck.facts.rules.sources import Sources


class RulesGrader(Grader):
    """Compares words, values and denials by rules, and weighs what they show with small fitted models."""

    version = "4"

    def __init__(self, context: Context) -> None:
        self._thresholds = context.settings.thresholds
        self.sources = Sources(context.knowledge)
        self._has_knowledge = bool(context.knowledge.documents)
        self._faq: Sequence[Case] = ()

    def assess(self, case: Case, reply: str, faq: Sequence[Case]) -> Assessment:
        assessment = self.read(case, reply, faq)
        assessment = with_needs_settled(assessment, (assessment.graded_as or case).criteria)
        return _trimmed(with_criteria_checked(case, reply, assessment))

    def assess_all(self, replies: Sequence[tuple[Case, str]], faq: Sequence[Case]) -> list[Assessment]:
        return map_in_parallel(lambda pair: self.assess(*pair, faq), replies)

    def read(self, case: Case, reply: str, faq: Sequence[Case]) -> Assessment:
        """The assessment with all its signals, for another grader to revise.

        Each fact still has its criterion's weight, and no criterion is checked yet.
        """
        if not self._has_knowledge and faq is not self._faq:  # outside a run, the questions stand for it
            self.sources, self._faq = Sources(Knowledge.of(faq)), faq
        _, assessment = best_reading(case, reply, self.sources)
        return replace(assessment, forbidden=tuple(forbidden_claims(case, reply)))

    def doubt(self, case: Case, assessment: Assessment, score: float, verdict: Verdict) -> Doubt | None:
        return doubt_on(case, assessment, verdict, self._thresholds)


def _trimmed(assessment: Assessment) -> Assessment:
    """Without the signals that nothing reads later: they are most of its size."""
    facts = (replace(check, signals={}) for check in assessment.facts)
    conflicts = (replace(conflict, signals={}) for conflict in assessment.conflicts)
    return replace(assessment, facts=tuple(facts), conflicts=tuple(conflicts))
