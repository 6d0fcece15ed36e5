"""The share of keywords that the reply holds."""

from ragcheck.core.assessment import Assessment
from ragcheck.core.model import Case, Cause, Score
from ragcheck.grading.credit import AssessingScorer, share_met


class KeywordScorer(AssessingScorer):
    def score_assessed(self, case: Case, reply: str, assessment: Assessment) -> Score | None:
        keywords = case.criteria.keywords
        return share_met(
            keywords, case, reply, assessment, wording="keywords found", cause=Cause.MISSING_KEYWORD
        )
