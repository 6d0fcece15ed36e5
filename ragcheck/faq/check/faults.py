"""What is wrong with an FAQ, found with no bot."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import StrEnum

from ragcheck.core.model import Entry
from ragcheck.core.wording import shortened
from ragcheck.faq.check.likeness import Profile, disagreement, near_duplicates
from ragcheck.faq.titles import (
    is_only_image,
    is_only_link,
    is_placeholder,
    needs_topic,
    question_key,
    with_topic,
)

_MOST_ANSWERS_COMPARED = 20  # of one question


class FaultKind(StrEnum):
    """The kinds of fault, the gravest first."""

    CONFLICT = "conflict"
    EMPTY_ANSWER = "empty_answer"
    ONLY_IMAGE = "only_image"
    ONLY_LINK = "only_link"
    DUPLICATE = "duplicate"
    UNCLEAR_TITLE = "unclear_title"


@dataclass(frozen=True)
class Fault:
    """Something wrong with one entry, or between several."""

    kind: FaultKind
    entries: tuple[Entry, ...]
    detail: str = ""


def find_faults(entries: Sequence[Entry]) -> list[Fault]:
    """The gravest kinds first."""
    faults, by_question = [], defaultdict(list)
    for entry in entries:
        if kind := _answer_fault(entry.answer):
            faults.append(Fault(kind, (entry,), shortened(entry.answer)))
        unclear = needs_topic(entry.question)
        if unclear:
            faults.append(_unclear_title(entry))
        by_question[entry.topic if unclear else "", question_key(entry.question)].append(entry)
    distinct = []
    for same in by_question.values():
        answered = [entry for entry in same if not is_placeholder(entry.answer)]
        answers = {"".join(entry.answer.split()): entry for entry in reversed(answered)}
        profiles = [Profile(entry) for entry in reversed(answers.values())]
        if len(same) > 1:
            faults += _repeated(same, profiles)
        if not needs_topic(same[0].question):
            distinct += profiles[:1]
    reported = set()  # each entry is named once as the later of a pair, so that the list stays linear
    for first, second in near_duplicates(distinct):
        if id(second) in reported:
            continue
        if first.entry.answer == second.entry.answer:
            kind, detail = FaultKind.DUPLICATE, "Reworded, with the same answer."
        else:
            kind, detail = FaultKind.CONFLICT, disagreement(first, second)
        if detail:
            faults.append(Fault(kind, (first.entry, second.entry), detail))
            reported.add(id(second))
    order = list(FaultKind)
    return sorted(faults, key=lambda fault: order.index(fault.kind))


def _answer_fault(answer: str) -> FaultKind | None:
    if is_placeholder(answer):
        return FaultKind.EMPTY_ANSWER
    if is_only_image(answer):
        return FaultKind.ONLY_IMAGE
    return FaultKind.ONLY_LINK if is_only_link(answer) else None


def _unclear_title(entry: Entry) -> Fault:
    asked = with_topic(entry.question, entry.topic)
    detail = f"Asked as: {asked}" if asked != entry.question else "No category tells what it is about."
    return Fault(FaultKind.UNCLEAR_TITLE, (entry,), detail)


def _repeated(same: list[Entry], answers: list[Profile]) -> Iterator[Fault]:
    """The faults of one question that stands several times, with each distinct answer in `answers`."""
    if len(answers) < 2:
        yield Fault(FaultKind.DUPLICATE, tuple(same), "The same question and answer.")
        return
    compared = answers[:_MOST_ANSWERS_COMPARED]
    details = (disagreement(first, second) for i, second in enumerate(compared) for first in compared[:i])
    if detail := next(filter(None, details), ""):
        yield Fault(FaultKind.CONFLICT, tuple(same), detail)
    elif len({profile.entry.topic for profile in answers}) == len(answers):
        yield from (_unclear_title(profile.entry) for profile in answers)
    else:
        detail = "The same question, with different answers. Compare them."
        yield Fault(FaultKind.DUPLICATE, tuple(same), detail)
