"""Checks a question's keywords and conditions: by their facts, or else by their spellings."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace

from ragcheck.core.assessment import STATED, Assessment, Conflict, CriterionCheck, FactCheck
from ragcheck.core.criteria import Condition, Keyword
from ragcheck.core.model import Case, Evidence
from ragcheck.facts.differences import lacking_words
from ragcheck.facts.rules.cues import is_enumeration
from ragcheck.text.phrases import find_phrase

_ENOUGH = 0.8  # about the mean credit that passes at the default weights
_LONGEST_ITEM = 4  # words
_ADDRESS = re.compile(r"https?:|www\.|\w\.(?:com|net|org|kr|ru)\b")
_BARE = re.compile(r".|[\d.,]{1,3}")

_Criterion = Keyword | Condition


def fact_of(criterion: _Criterion) -> str:
    """The statement that a criterion is scored by; "" if it is scored by its spellings alone."""
    if not criterion.spellings:
        return criterion.fact or criterion.label
    if not criterion.fact or any(spelling in criterion.fact for spelling in criterion.spellings[:1]):
        return criterion.fact
    # A term that is no longer in its fact was edited, and must then be found as it is written.
    return criterion.fact if find_phrase(criterion.spellings[0], criterion.fact) else ""


def with_criteria_checked(case: Case, reply: str, assessment: Assessment) -> Assessment:
    """`assessment` with its `keywords` and `conditions`, from its `facts`.

    A criterion earns the credit of the `FactCheck` of its fact; a plain one is looked for in `reply`.
    One that is `if_needed` takes that check's weight too, and is left out where the weight is 0, unless
    no criterion would then count.
    """
    criteria = (assessment.graded_as or case).criteria
    facts = {check.fact: check for check in assessment.facts}
    keywords, conditions = _needed(criteria.keywords, facts), _needed(criteria.conditions, facts)
    if not any(criterion.weight for criterion in (*keywords, *conditions)):
        keywords, conditions = list(criteria.keywords), list(criteria.conditions)
    shown = case.expected if assessment.graded_as is None else _common(case, assessment.graded_as)
    disputed = assessment.contradictions
    return replace(
        assessment,
        keywords=_check(keywords, facts, reply, shown, disputed),
        conditions=_check(conditions, facts, reply, shown, disputed),
    )


def _common(case: Case, graded_as: Case) -> str:
    """Graded by another right answer, a fact may stand in no text that a report shows."""
    return case.expected if graded_as.expected == case.expected else ""


def _needed(criteria: Sequence[_Criterion], facts: Mapping[str, FactCheck]) -> list[_Criterion]:
    needed = []
    for criterion in criteria:
        check = facts.get(fact_of(criterion)) if criterion.if_needed and criterion.weight else None
        if check is None or check.weight == criterion.weight:
            needed.append(criterion)
        elif check.weight:
            needed.append(replace(criterion, weight=check.weight))
    return needed


def _check(
    criteria: Sequence[_Criterion],
    facts: Mapping[str, FactCheck],
    reply: str,
    expected: str,
    disputed: Sequence[Conflict],
) -> tuple[CriterionCheck, ...]:
    found_from = _found_from([facts[c.fact] for c in criteria if c.fact in facts])
    checks = []
    for criterion in criteria:
        if fact := facts.get(fact_of(criterion)):
            # A bare description is met or not, like any plain criterion.
            credit = fact.credit if criterion.fact else float(fact.credit >= 0.5)
            evidence = _evidence(criterion, fact, reply, is_met=credit >= found_from)
            if evidence[0].status == "missed" and any(c.disputes(fact.fact) for c in disputed):
                # It was said wrongly, not left out.
                evidence = [Evidence("contradicted", criterion.label, fact.fact)]
            if fact.fact not in expected:
                evidence = [replace(item, expected_quote="", expected_sentence="") for item in evidence]
        else:
            quote, source = (_first_found(criterion.spellings, text) for text in (reply, expected))
            credit = float(bool(quote))
            evidence = [Evidence("found" if quote else "missed", criterion.label, source, quote)]
        checks.append(CriterionCheck(criterion, credit, evidence[0], tuple(evidence[1:])))
    return tuple(checks)


def _evidence(criterion: _Criterion, check: FactCheck, reply: str, *, is_met: bool) -> list[Evidence]:
    """A reply may state most of a fact and lack a figure, or one item of its list: that is named alone."""
    fact = check.fact
    term = _first_found(criterion.spellings[:1], fact)
    said = _first_found(criterion.spellings, check.reply_quote)
    lacking = [] if is_met and (said or not term) else _lacking(check, reply)
    if is_met:
        lacking = [words for words in lacking if words in term or term in words]
    if lacking:
        return [Evidence("missed", words, words, expected_sentence=fact) for words in lacking]
    if not is_met:
        # The term may be there, in a sentence that says something else.
        is_there = isinstance(criterion, Keyword) and _first_found(criterion.spellings, reply)
        return [Evidence("missed", check.label if is_there else criterion.label, fact)]
    return [
        Evidence(
            "found",
            criterion.label,
            term or fact,
            said or check.reply_quote,
            fact if term and term != fact else "",
            check.reply_quote if said and said != check.reply_quote else "",
        )
    ]


def _lacking(check: FactCheck, reply: str) -> list[str]:
    """The figures or the items of a list that the reply lacks. None if they would not read alone."""
    if check.lacking and check.lacking in check.fact:
        return [check.lacking]
    lacking = [words for words in lacking_words(check.fact, reply) if not _ADDRESS.search(words)]
    return lacking if all(_stands_alone(words, check.fact) for words in lacking) else []


def _stands_alone(words: str, fact: str) -> bool:
    """A figure with its unit, or a short item of a list of three or more."""
    is_whole = all(words.count(opening) == words.count(closing) for opening, closing in ("()", "[]", "«»"))
    if not is_whole or len(words.split()) > _LONGEST_ITEM or _BARE.fullmatch(words):
        return False
    return any(map(str.isdigit, words)) or is_enumeration(fact)


def _found_from(checks: Sequence[FactCheck]) -> float:
    """Short of a pass, the fact that costs most is shown as missed, so that there is one to mend."""
    if not any(check.weight for check in checks):
        return STATED
    weakest = max(checks, key=lambda check: check.weight * (1 - check.credit))
    mean = sum(check.weight * check.credit for check in checks) / sum(check.weight for check in checks)
    return max(STATED, weakest.credit + 1e-9) if mean < _ENOUGH else STATED


def _first_found(spellings: Sequence[str], text: str) -> str:
    return next(filter(None, (find_phrase(spelling, text) for spelling in spellings)), "") if text else ""
