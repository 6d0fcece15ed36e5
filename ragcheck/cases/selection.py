"""Chooses which questions to ask."""

import hashlib
import heapq
import math
import unicodedata
from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import replace
from fnmatch import fnmatchcase

from ragcheck.cases.building import fingerprint
from ragcheck.core.errors import InputError, suggestion
from ragcheck.core.messages import message
from ragcheck.core.model import Case
from ragcheck.core.settings import Selection
from ragcheck.core.wording import listed
from ragcheck.faq.titles import SUBTOPIC_MARK


def select(cases: Sequence[Case], selection: Selection, count: int | None = None) -> list[Case]:
    """The chosen questions in the file's order, each followed by those of its paraphrases that are asked."""
    chosen = list(cases)
    if selection.topics:
        topics = _named(cases, selection.topics, "topic", lambda case: case.topic)
        chosen = [case for case in chosen if case.topic in topics]
    if selection.ids:
        ids = _named(cases, selection.ids, "id", lambda case: case.id)
        chosen = [case for case in chosen if case.id in ids]
    if selection.frequency:
        is_frequent = _frequency_test(cases, selection.frequency)
        chosen = [case for case in chosen if is_frequent(case)]
    if cases and not chosen:
        raise InputError(
            "No question meets all of select.topics, select.ids and select.frequency. Loosen one."
        )
    if selection.sample is not None:
        chosen = _sample(chosen, selection.sample, selection.seed)
    return [asked for case in chosen[:count] for asked in (case, *_paraphrases(case, selection.paraphrases))]


def _fold(name: str) -> str:
    return unicodedata.normalize("NFC", name).casefold().strip()


def _is_like(value: str, name: str) -> bool:
    return _fold(value) == _fold(name) or fnmatchcase(_fold(value), _fold(name))


def _named(cases: Sequence[Case], names: Sequence[str], what: str, value: Callable[[Case], str]) -> set[str]:
    """The values that `names` mean: exactly, else in any letter case or as a pattern such as `TS_*`."""
    known = dict.fromkeys(map(value, cases))
    found = set()
    for name in map(str, names):
        matches = [name] if name in known else [v for v in known if _is_like(v, name)]
        if what == "topic":
            matches += [topic for topic in known if _fold(topic).startswith(_fold(name) + SUBTOPIC_MARK)]
        if not matches:
            choices = [choice for choice in known if choice]
            offer = f"Choose from: {listed(choices, 12)}." if choices else f"The questions give no {what}."
            raise InputError(f"No question has the {what} '{name}'.{suggestion(name, choices)} {offer}")
        found.update(matches)
    return found


def _frequency_test(cases: Sequence[Case], wanted: Sequence[str]) -> Callable[[Case], bool]:
    def word(case: Case) -> str:
        return "" if case.frequency is None else str(case.frequency)

    least = _number(wanted[0]) if len(wanted) == 1 else None
    if least is not None and any(_number(case.frequency) is not None for case in cases):
        return lambda case: (number := _number(case.frequency)) is not None and number >= least
    words = {_fold(name) for name in _named(cases, wanted, "frequency", word)}
    return lambda case: _fold(word(case)) in words


def _number(value: str | float | None) -> float | None:
    try:
        number = float(str(value))
    except ValueError:
        return None
    return number if math.isfinite(number) else None


def _sample(cases: list[Case], size: int, seed: int) -> list[Case]:
    """One from each topic, then in proportion. Lots are drawn by id, so the file's order does not matter."""

    def lot(name: str) -> bytes:
        return hashlib.sha256(f"{seed} {name}".encode("utf-8", "replace")).digest()

    by_topic = defaultdict(list)
    for case in sorted(cases, key=lambda case: lot(case.id)):
        by_topic[case.topic].append(case)
    # Adams's method of apportionment, which seats every topic once before any twice.
    seats = (
        (rank / len(members), lot(topic), case.id)
        for topic, members in by_topic.items()
        for rank, case in enumerate(members)
    )
    drawn = {name for _, _, name in heapq.nsmallest(size, seats)}
    return [case for case in cases if case.id in drawn]


def uncovered_note(cases: Sequence[Case], selection: Selection) -> str | None:
    """A warning if the sample is too small to hold every topic."""
    if selection.sample is None:
        return None
    topics = {case.topic for case in select(cases, replace(selection, sample=None, paraphrases=0))}
    if selection.sample >= len(topics):
        return None
    return message("selection.uncovered", sample=selection.sample, n=len(topics))


def _paraphrases(case: Case, most: int) -> list[Case]:
    wordings = [text for text in dict.fromkeys(case.paraphrases) if text != case.question]
    by_id = {f"{case.id}~{fingerprint(text)[:6]}": text for text in wordings}
    return [
        replace(case, id=name, question=text, paraphrases=(), entry_id=case.cluster)
        for name, text in list(by_id.items())[:most]
    ]
