"""Checks a question's keywords and conditions: by their facts, or else by their spellings."""

from collections.abc import Sequence
from dataclasses import replace

from ragcheck.core.assessment import STATED, Assessment, CriterionCheck, FactCheck
from ragcheck.core.criteria import Condition, Keyword
from ragcheck.core.model import Case, Evidence
from ragcheck.facts.rules.assess import fact_of
from ragcheck.text.phrases import find_phrase

_ENOUGH = 0.8  # about the mean credit that passes at the default weights


def with_criteria_checked(case: Case, reply: str, assessment: Assessment) -> Assessment:
    criteria = (assessment.graded_as or case).criteria
    return replace(
        assessment,
        keywords=_check(criteria.keywords, case, reply, assessment),
        conditions=_check(criteria.conditions, case, reply, assessment),
    )


def _check(
    criteria: Sequence[Keyword | Condition], case: Case, reply: str, assessment: Assessment
) -> tuple[CriterionCheck, ...]:
    expected = (assessment.graded_as or case).expected
    facts = {check.fact: check for check in assessment.facts}
    found_from = _found_from([facts[c.fact] for c in criteria if c.fact in facts])
    checks = []
    for criterion in criteria:
        if fact := facts.get(fact_of(criterion)):
            # A bare description is met or not, like any plain criterion.
            credit = fact.credit if criterion.fact else float(fact.credit >= 0.5)
            quote, source = fact.reply_quote, fact.fact
        else:
            quote = _first_found(criterion.spellings, reply)
            credit, source = float(bool(quote)), _first_found(criterion.spellings, expected)
        # Graded by another right answer, a fact may stand in no text that the report shows.
        source = source if source in expected and source in case.expected else ""
        if credit >= found_from:
            evidence = Evidence("found", criterion.label, source, quote)
        else:
            evidence = Evidence("missed", _what_is_missing(criterion, fact, reply), source)
        checks.append(CriterionCheck(criterion, credit, evidence))
    return tuple(checks)


def _what_is_missing(criterion: Keyword | Condition, check: FactCheck | None, reply: str) -> str:
    """A reply may hold a fact's term and lack another part of it, such as one item of a list."""
    if isinstance(criterion, Keyword) and check and check.lacking and criterion.term in reply:
        return check.lacking
    return criterion.label


def _found_from(checks: Sequence[FactCheck]) -> float:
    """Short of a pass, the fact that costs most is shown as missed, so that there is one to mend."""
    if not any(check.weight for check in checks):
        return STATED
    weakest = max(checks, key=lambda check: check.weight * (1 - check.credit))
    mean = sum(check.weight * check.credit for check in checks) / sum(check.weight for check in checks)
    return max(STATED, weakest.credit + 1e-9) if mean < _ENOUGH else STATED


def _first_found(spellings: Sequence[str], text: str) -> str:
    return next(filter(None, (find_phrase(spelling, text) for spelling in spellings)), "")
