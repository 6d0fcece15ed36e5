"""Joins replies that are at hand to the questions of a file, by their wording."""

from collections.abc import Sequence
from dataclasses import replace

from ragcheck.core.context import Context
from ragcheck.core.errors import InputError
from ragcheck.core.messages import message
from ragcheck.core.model import Case


def with_criteria_from(
    questions: Sequence[Case], asked: Sequence[Case], context: Context
) -> tuple[tuple[Case, ...], tuple[Case, ...]]:
    """`asked`, each graded by the question of the same wording; and the questions that none matched."""
    by_wording: dict[str, list[Case]] = {}
    for question in questions:
        for wording in (question.question, *question.paraphrases):
            by_wording.setdefault(_wording(wording), []).append(question)
    joined, used, unmatched = [], set(), []
    for case in asked:
        candidates = by_wording.get(_wording(case.question), [])
        match = next((c for c in candidates if c.id == case.cluster), candidates[0] if candidates else None)
        if match is None:
            unmatched.append(case.question)
            joined.append(case)
        else:
            used.add(match.id)
            joined.append(
                replace(match, id=case.id, question=case.question, turns=case.turns, entry_id=case.entry_id)
            )
    if not used:
        raise InputError(
            "None of the replies answers a question of that file. Questions are matched by their wording."
        )
    if unmatched:
        context.terminal.warn(message("replies_file.unmatched", n=len(unmatched), first=unmatched[0]))
    return tuple(joined), tuple(question for question in questions if question.id not in used)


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
