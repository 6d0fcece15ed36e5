"""The share of a question's keywords, and of its conditions, that the reply meets."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

from ragcheck.core.assessment import Assessment, CriterionCheck
from ragcheck.core.components import Scorer
from ragcheck.core.context import Context
from ragcheck.core.messages import message
from ragcheck.core.model import Case, Cause, Score

_MOST_NAMED = 5


@dataclass
class KeywordScorer(Scorer):
    """The share of keywords that the reply holds."""

    context: Context

    def score(self, case: Case, reply: str) -> Score | None:
        assessment = self.context.assess(case, reply)
        return _share_met(assessment.keywords, assessment, "reason.keywords", Cause.MISSING_KEYWORD)


@dataclass
class ConditionScorer(Scorer):
    """The share of an answer's branches that the reply covers."""

    context: Context

    def score(self, case: Case, reply: str) -> Score | None:
        assessment = self.context.assess(case, reply)
        return _share_met(assessment.conditions, assessment, "reason.conditions", Cause.CONDITION_UNMET)


def _share_met(
    checks: Sequence[CriterionCheck], assessment: Assessment, reason_key: str, cause: Cause
) -> Score | None:
    criteria = [check.criterion for check in checks]
    heaviest = max((criterion.weight for criterion in criteria), default=0)
    if not heaviest:
        return None
    earned = math.fsum(check.criterion.weight / heaviest * check.credit for check in checks)
    share = earned / math.fsum(criterion.weight / heaviest for criterion in criteria)
    evidence = tuple(item for check in checks for item in (check.evidence, *check.also_missed))
    missed = [item.label for item in evidence if item.status == "missed"]
    reason = message(reason_key, found=sum(item.status == "found" for item in evidence), n=len(checks))
    if missed:
        key = "reason.missing_more" if len(missed) > _MOST_NAMED else "reason.missing"
        reason = message(key, count=reason, missed=missed[:_MOST_NAMED])
    return Score(min(share, assessment.ceiling(criteria), 1.0), reason, evidence, (cause,) if missed else ())
