"""What a list of keywords or conditions earns: the arithmetic that both scorers share."""

import math
from abc import abstractmethod
from collections.abc import Sequence

from ragcheck.core.assessment import Assessment, FactCheck
from ragcheck.core.components import Scorer
from ragcheck.core.criteria import Condition, Keyword
from ragcheck.core.model import Case, Cause, Evidence, Score
from ragcheck.facts.rules.assess import assess, fact_of
from ragcheck.text.phrases import find_phrase

STATED = 0.6  # a fact with this much credit is shown as found
_ENOUGH = 0.8  # about the mean credit that passes at the default weights
OMISSION_COST = 0.5
MOST_ESSENTIAL = 7  # of more facts than this, no reply is expected to give each
_MOST_NAMED = 5


class AssessingScorer(Scorer):
    """Works from an assessment, which the grader makes once for all such scorers."""

    def score(self, case: Case, reply: str) -> Score | None:
        return self.score_assessed(case, reply, assess(case, reply))

    @abstractmethod
    def score_assessed(self, case: Case, reply: str, assessment: Assessment) -> Score | None: ...


def share_met(
    criteria: Sequence[Keyword | Condition],
    case: Case,
    reply: str,
    assessment: Assessment,
    *,
    wording: str,
    cause: Cause,
) -> Score | None:
    """`wording` completes "2 of 3 ...", such as "keywords found"."""
    heaviest = max((criterion.weight for criterion in criteria), default=0)
    if not heaviest:
        return None
    checks = {check.fact: check for check in assessment.facts}
    earned, evidence, missed = [], [], []
    found_from = _found_from([checks[c.fact] for c in criteria if c.fact in checks])
    for criterion in criteria:
        if check := checks.get(fact_of(criterion)):
            # A bare description is met or not, like any plain criterion.
            credit = check.credit if criterion.fact else float(check.credit >= 0.5)
            quote, source = check.reply_quote, check.fact
        else:
            quote = _first_found(criterion.spellings, reply)
            credit, source = float(bool(quote)), _first_found(criterion.spellings, case.expected)
        earned.append(criterion.weight / heaviest * credit)
        source = source if source in case.expected else ""
        if credit >= found_from:
            evidence.append(Evidence("found", criterion.label, source, quote))
        else:
            label = _what_is_missing(criterion, check, reply)
            evidence.append(Evidence("missed", label, source))
            missed.append(label)
    value = math.fsum(earned) / math.fsum(criterion.weight / heaviest for criterion in criteria)
    value = min(value, ceiling([(c.weight, checks[c.fact].credit) for c in criteria if c.fact in checks]))
    reason = f"{len(criteria) - len(missed)} of {len(criteria)} {wording}."
    if missed:
        reason += f" Missing: {', '.join(missed[:_MOST_NAMED])}{', …' if len(missed) > _MOST_NAMED else '.'}"
    return Score(min(value, 1.0), reason, tuple(evidence), (cause,) if missed else ())


def ceiling(facts: Sequence[tuple[float, float]]) -> float:
    """The most that facts with these weights and credits can score: one essential fact missing is no pass."""
    heaviest = max((weight for weight, _ in facts), default=0)
    if not heaviest or len(facts) > MOST_ESSENTIAL:
        return 1.0
    return 1 - OMISSION_COST * max(weight / heaviest * (1 - credit) for weight, credit in facts)


def _what_is_missing(criterion: Keyword | Condition, check: FactCheck | None, reply: str) -> str:
    """A reply may hold a fact's term and lack another part of it, such as one item of a list."""
    if isinstance(criterion, Keyword) and check and check.lacking and criterion.term in reply:
        return check.lacking
    return criterion.label


def _found_from(checks: Sequence[FactCheck]) -> float:
    """Short of a pass, the fact that costs most is shown as missed, so that there is one to mend."""
    if not checks:
        return STATED
    weakest = max(checks, key=lambda check: check.weight * (1 - check.credit))
    mean = sum(check.weight * check.credit for check in checks) / sum(check.weight for check in checks)
    return max(STATED, weakest.credit + 1e-9) if mean < _ENOUGH else STATED


def _first_found(spellings: Sequence[str], text: str) -> str:
    return next(filter(None, (find_phrase(spelling, text) for spelling in spellings)), "")
