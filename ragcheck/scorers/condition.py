"""The share of an answer's branches that the reply covers."""

from ragcheck.core.assessment import Assessment
from ragcheck.core.model import Case, Cause, Score
from ragcheck.grading.credit import AssessingScorer, share_met


class ConditionScorer(AssessingScorer):
    def score_assessed(self, case: Case, reply: str, assessment: Assessment) -> Score | None:
        branches = case.criteria.conditions
        return share_met(
            branches, case, reply, assessment, wording="conditions met", cause=Cause.CONDITION_UNMET
        )
