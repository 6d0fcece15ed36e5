"""Turns what a grader found in a reply's answer part into evidence that is true of the whole reply."""

import re
from collections.abc import Sequence
from dataclasses import replace

from ragcheck.core.assessment import Assessment, Conflict, CriterionCheck
from ragcheck.core.messages import message
from ragcheck.core.model import Case, Claim, Evidence
from ragcheck.text.parts import as_written

# The graders tell more kinds of conflict apart than a reader needs.
_KINDS = {
    "value": "value",
    "bound": "value",
    "swap": "swap",
    "crossing": "swap",
    "cost": "flip",
    "polarity": "flip",
    "stance": "flip",
    "substitute": "detail",
    "word": "detail",
}


def kind_shown(conflict: Conflict) -> str:
    return _KINDS.get(conflict.kind, "meaning")


def distinct_contradictions(assessment: Assessment) -> list[Conflict]:
    """Each difference once, the likeliest first. Words that are not narrower than their quote are dropped."""
    by_statement: dict[tuple[str, str], list[Conflict]] = {}
    for conflict in map(_narrowed, assessment.contradictions):
        by_statement.setdefault((conflict.source, conflict.expected_quote), []).append(conflict)
    distinct = []
    for conflicts in by_statement.values():
        kept: list[Conflict] = []
        for conflict in conflicts:
            words = conflict.expected_words
            if words and not any(_overlap(words, other.expected_words) for other in kept):
                kept.append(conflict)
        distinct += kept or [next((c for c in conflicts if c.reply_words), conflicts[0])]
    return distinct


def contradiction_evidence(case: Case, conflict: Conflict) -> Evidence:
    # Graded by another right answer, the statement may stand in no text that a report shows.
    is_shown = conflict.source or conflict.expected_quote in case.expected
    statement, words = (conflict.expected_quote, conflict.expected_words) if is_shown else ("", "")
    return Evidence(
        "contradicted",
        message(f"conflict.{kind_shown(conflict)}"),
        words or statement,
        conflict.reply_words or conflict.reply_quote,
        statement if words else "",
        conflict.reply_quote if conflict.reply_words else "",
        conflict.source,
    )


def with_criteria_disputed(case: Case, assessment: Assessment) -> Assessment:
    """No contradicted criterion is shown as found. Credits stay, so the arithmetic does too."""
    if not assessment.contradictions:
        return assessment

    def checked(checks: Sequence[CriterionCheck]) -> tuple[CriterionCheck, ...]:
        evidence = disputed([check.evidence for check in checks], case, assessment)
        return tuple(replace(check, evidence=item) for check, item in zip(checks, evidence, strict=True))

    return replace(
        assessment, keywords=checked(assessment.keywords), conditions=checked(assessment.conditions)
    )


def disputed(evidence: Sequence[Evidence], case: Case, assessment: Assessment) -> tuple[Evidence, ...]:
    """A scorer's evidence, in which what the reply contradicts is marked so, by the words that differ."""
    conflicts = [conflict for conflict in distinct_contradictions(assessment) if not conflict.source]
    if not conflicts:
        return tuple(evidence)
    facts = {check.fact for check in assessment.facts}
    marked = []
    for item in evidence:
        is_open = item.status == "found" or (item.status == "contradicted" and not item.expected_sentence)
        conflict = next((c for c in conflicts if is_open and _disputes(c, item, facts)), None)
        marked.append(replace(contradiction_evidence(case, conflict), label=item.label) if conflict else item)
    return tuple(marked)


def evidence_as_written(item: Evidence, reply: str, *, keep_strays: bool = False) -> Evidence:
    """With its quotes as they stand in the whole reply. One that is not there goes, unless `keep_strays`."""
    quote, sentence = (
        _written(text, reply) or (text if keep_strays else "")
        for text in (item.reply_quote, item.reply_sentence)
    )
    if (quote, sentence) == (item.reply_quote, item.reply_sentence):
        return item
    return replace(item, reply_quote=quote, reply_sentence=sentence)


def claims_as_written(claims: Sequence[Claim], reply: str) -> tuple[Claim, ...]:
    """A claim that the reply does not hold is dropped: no verdict may rest on it."""
    written = []
    for claim in claims:
        if quote := _written(claim.quote, reply):
            words = claim.words if claim.words in quote else _written(claim.words, reply)
            written.append(replace(claim, quote=quote, words=words if words in quote else ""))
    return tuple(written)


def _written(quote: str, reply: str) -> str:
    if not isinstance(quote, str):  # a plugin's
        return ""
    return quote if quote in reply else as_written(quote, reply)


def _narrowed(conflict: Conflict) -> Conflict:
    def within(words: str, quote: str) -> str:
        return words if words in quote and words != quote else ""

    return replace(
        conflict,
        expected_words=within(conflict.expected_words, conflict.expected_quote),
        reply_words=within(conflict.reply_words, conflict.reply_quote),
    )


def _disputes(conflict: Conflict, item: Evidence, facts: set[str]) -> bool:
    """A term that merely stands in a contradicted sentence, such as its subject, is still found."""
    quote = str(item.expected_quote or "")
    if not quote:
        if _overlap(str(item.label), conflict.expected_words):
            return True
        return bool(conflict.reply_quote) and conflict.reply_quote in str(item.reply_quote)
    place = item.expected_sentence or quote
    if not _overlap(place, conflict.expected_quote):
        return False
    if conflict.expected_words:
        return _overlap(quote, conflict.expected_words)
    return place in facts or conflict.expected_quote in place


def _overlap(first: str, second: str) -> bool:
    """Whether one is part of the other. "5일" is no part of "15일"."""
    short, long = sorted((first, second), key=len)
    if not short or short not in long:
        return False
    before, after = (r"(?<!\d)" * short[0].isdigit(), r"(?!\d)" * short[-1].isdigit())
    return bool(re.search(before + re.escape(short) + after, long))
