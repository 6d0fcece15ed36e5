"""Joins replies that are at hand to the questions of a file, by their wording."""

from collections.abc import Sequence
from dataclasses import replace

from ragcheck.core.context import Context
from ragcheck.core.errors import InputError
from ragcheck.core.messages import message
from ragcheck.core.model import Case
from ragcheck.files.names import squeeze


def with_criteria_from(
    questions: Sequence[Case], asked: Sequence[Case], context: Context
) -> tuple[tuple[Case, ...], tuple[Case, ...]]:
    """`asked`, each graded by the question of the same wording; and the questions that none matched.

    One with another wording keeps its own reference and criteria.
    """
    settings = context.settings
    against_faq = bool(settings.replies and settings.faq and not settings.questions)
    by_wording: dict[str, list[Case]] = {}
    for question in questions:
        for wording in (question.question, *question.paraphrases):
            by_wording.setdefault(_wording(wording), []).append(question)
    joined, used, unmatched, overridden = [], set(), [], []
    for case in asked:
        candidates = by_wording.get(_wording(case.question), [])
        if not candidates:
            unmatched.append(case)
            joined.append(case)
            continue
        match = max(candidates, key=lambda entry: (_quotes(case, entry), entry.id == case.cluster))
        used.add(match.id)
        if against_faq and not settings.run and case.expected:
            if not _quotes(case, match):
                overridden.append(case.question)
            elif all(squeeze(text) != squeeze(case.expected) for text in (match.expected, *match.references)):
                match = replace(match, references=(*match.references, case.expected))  # the part that counts
        joined.append(
            replace(match, id=case.id, question=case.question, turns=case.turns, entry_id=case.entry_id)
        )
    # An FAQ also tells what else is true, so rows that bring their own references need match none of it.
    lost = [case for case in unmatched if not (against_faq and case.expected)]
    if not used and len(lost) == len(unmatched):
        raise InputError(
            "None of the replies answers a question of that file. Questions are matched by their wording."
        )
    if lost:
        context.terminal.warn(message("replies_file.unmatched", n=len(lost), first=lost[0].question))
    if len(lost) < len(unmatched):
        context.terminal.say(message("knowledge.own_reference", n=len(unmatched) - len(lost)))
    if overridden:
        context.terminal.warn(message("knowledge.other_reference", n=len(overridden), first=overridden[0]))
    return tuple(joined), tuple(question for question in questions if question.id not in used)


def _quotes(row: Case, entry: Case) -> bool:
    """Whether the row's reference is the entry's answer, or whole words out of it."""
    quoted = _words(row.expected)
    return bool(quoted.strip()) and any(
        quoted in _words(text) for text in (entry.expected, *entry.references)
    )


def _words(text: str) -> str:
    return f" {' '.join(filter(None, map(squeeze, text.split())))} "


def named_after(questions: Sequence[Case], rows: Sequence[Case]) -> list[Case]:
    """A row that brought no id of its own takes that of its question, if it is free."""
    ids = {_wording(question.question): question.id for question in reversed(questions)}
    taken = {row.id for row in rows}
    named = []
    for row in rows:
        own = ids.get(_wording(row.question), row.entry_id)
        is_unnamed = row.id == row.entry_id and own not in taken
        named.append(replace(row, id=own if is_unnamed else row.id, entry_id=own))
        taken.add(named[-1].id)
    return named


def _wording(text: str) -> str:
    return " ".join(text.casefold().split())
