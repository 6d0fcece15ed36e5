"""Checks a reply's figures, contacts, links, codes and menu paths exactly against all that is known."""

import re
from bisect import bisect_left, insort
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property, lru_cache

from ragcheck.core.knowledge import Document, Knowledge
from ragcheck.core.model import Case
from ragcheck.facts.derivation import Grounds
from ragcheck.facts.known import MOST_PLACES, Known, Place
from ragcheck.facts.specific_claims import Answer
from ragcheck.text.enumerations import list_lengths
from ragcheck.text.meaning import synonyms_of, weight_of
from ragcheck.text.menu_paths import Step
from ragcheck.text.morphology import Role
from ragcheck.text.normal import Span, fold, language_of
from ragcheck.text.values import VAGUE, Value, scale_asked_for
from ragcheck.text.words import WORD, is_attached, read_word

_WORD = re.compile(WORD)
_KINDS = {"date": "date", "day": "date", "phone": "contact", "email": "contact", "link": "link"}
_NEARBY = 12  # the reply's values on each side that a figure may be reckoned from
_SAME_SUBJECT = 0.2  # the share of its words that a known figure must have around it
_OTHER_UNIT = 0.2  # and how much more, where that one has no unit


@dataclass(frozen=True, slots=True)
class Specific:
    """One figure, date, contact, link, code or menu path of a reply, and where else it stands."""

    start: int
    end: int
    kind: str  # "figure", "date", "contact", "link", "code" or "path"
    # "question", "expected", "elsewhere" in what is known, "derived" from the first two, or "nowhere"
    found: str
    source: str = ""  # with "expected" and "elsewhere": the document's name
    source_quote: str = ""  # and its sentence


class Specifics:
    """An index of what is known. It is built once, and only when the case itself leaves something open."""

    def __init__(self, knowledge: Knowledge) -> None:
        self._known = Known(knowledge.documents)
        self._own = lru_cache(maxsize=64)(self._read_case)

    def of(self, answer: str, case: Case) -> list[Specific]:
        """In the order of the answer."""
        question = "\n".join((case.question, *case.turns))
        expected, asked, scale = self._own(case.cluster, question, (case.expected, *case.references))
        origins = {"expected": expected, "question": asked, "elsewhere": self._known}
        check = _Check(Answer(answer, scale), origins)
        return sorted(check.specifics(), key=lambda specific: specific.start)

    @cached_property
    def _titles(self) -> dict[str, str]:
        return {document.name: document.title for document in self._known.documents}

    def _read_case(self, name: str, question: str, references: tuple[str, ...]) -> tuple[Known, Known, float]:
        title = self._titles.get(name, "")
        scale = scale_asked_for(question)
        documents = [Document(name, text, "" if title in question else title) for text in references]
        return Known(documents, scale), Known([Document("", question)], scale), scale


class _Check:
    def __init__(self, answer: Answer, origins: dict[str, Known]) -> None:
        self._answer = answer
        self._origins = origins
        self._in_case = {value.start: self._from_case(value) for value in answer.values}

    def specifics(self) -> Iterator[Specific]:
        answer = self._answer
        yield from filter(None, map(self._path, answer.paths))
        yield from filter(None, map(self._code, answer.codes))
        shown = sorted((v for v in answer.values if self._in_case[v.start]), key=lambda value: value.start)
        for value in filter(answer.may_be_claim, answer.values):
            specific = self._in_case[value.start] or self._beyond_case(value, shown)
            if specific.found != "nowhere" or answer.is_claim(value):
                yield specific
            if specific.found in ("derived", "elsewhere"):
                insort(shown, value, key=lambda value: value.start)

    def _path(self, steps: list[Step]) -> Specific | None:
        span = steps[0].span[0], steps[-1].span[1]
        names = {self._answer.name_of(step): step for step in steps}
        lacking = list(names)
        for origin, known in self._origins.items():
            place, missing = known.place_of_names(list(names))
            lacking = [name for name in lacking if name in missing]
            if place and not (lacking if origin == "elsewhere" else missing):
                is_path = origin != "elsewhere" or any(step.is_name for step in steps)
                return _found(span, "path", origin, place) if is_path else None
        if not lacking:
            return Specific(*span, "path", "derived")
        is_made_up = any(names[name].is_name for name in lacking) and not self._answer.is_example(span[0])
        return Specific(*span, "path", "nowhere") if is_made_up else None

    def _code(self, span: Span) -> Specific | None:
        for origin, known in self._origins.items():
            if place := known.place_of_code(self._answer.text[slice(*span)]):
                return _found(span, "code", origin, place)
        return None if self._answer.is_example(span[0]) else Specific(*span, "code", "nowhere")

    def _from_case(self, value: Value) -> Specific | None:
        for origin in ("expected", "question"):
            if places := self._origins[origin].places_of(value):
                return _found((value.start, value.end), _kind(value), origin, places[0][1])
        return None

    def _beyond_case(self, value: Value, shown: list[Value]) -> Specific:
        span, kind = (value.start, value.end), _kind(value)
        if place := self._elsewhere(value):
            return _found(span, kind, "elsewhere", place)
        is_derived = kind in ("figure", "date") and self._follows(value, shown)
        return Specific(*span, kind, "derived" if is_derived else "nowhere")

    def _follows(self, value: Value, shown: list[Value]) -> bool:
        if value.dimension in VAGUE and (self._answer.counts_a_list(value) or value.figure in self._listed):
            return True
        asked, expected = (
            [v for v, _ in self._origins[name].values[:MOST_PLACES]] for name in ("question", "expected")
        )
        answer = self._answer
        at = bisect_left(shown, value.start, key=lambda other: other.start)
        nearby = shown[max(0, at - _NEARBY) : at + _NEARBY]
        return Grounds(
            asked,
            expected,
            sorted(nearby, key=lambda other: abs(other.start - value.start)),
            [other for other in answer.beside(value) if not self._in_case[other.start]],
            answer.is_reckoned(value),
            answer.is_rough(value),
            answer.is_ordinal(value),
            answer.is_supposed(value),
        ).yields(value)

    def _elsewhere(self, value: Value) -> Place | None:
        known = self._origins["elsewhere"]
        found = known.places_of(value)
        if value.dimension == "phone" and not found:  # it may be written in a way that is not read as one
            return known.place_of_names([str(value.amount)[-8:]])[0]
        if not found or _kind(value) in ("contact", "link"):
            return found[0][1] if found else None
        # In a large FAQ nearly every small figure stands somewhere, so it must be about the same thing.
        context = self._answer.context_of(value)
        words = _TellingWords(context, self._own_text, self._answer.figures_beside(value))
        share, place = max(
            (
                (words.share_in(known.around(place)) - _OTHER_UNIT * _is_unlike(value, other), place)
                for other, place in found
            ),
            key=lambda pair: pair[0],
        )
        is_translated = language_of(context) not in ("", language_of(place.sentence))
        return place if share >= _SAME_SUBJECT or is_translated or len(found) >= MOST_PLACES else None

    @cached_property
    def _listed(self) -> set[int]:
        return {n for document in self._origins["expected"].documents for n in list_lengths(document.text)}

    @cached_property
    def _own_text(self) -> str:
        return "\n".join(
            text for name in ("expected", "question") for text in self._origins[name].folded.values()
        )


def _kind(value: Value) -> str:
    return _KINDS.get(value.dimension, "figure")


def _is_unlike(said: Value, known: Value) -> bool:
    return said.dimension != known.dimension and said.dimension not in VAGUE


def _found(span: Span, kind: str, origin: str, place: Place) -> Specific:
    if origin == "question":
        return Specific(*span, kind, origin)
    return Specific(*span, kind, origin, place.document.name, place.sentence)


class _TellingWords:
    """The words around a figure. Those that the case lacks count twice: they show where it was taken from."""

    def __init__(self, context: str, case_text: str, figures: list[str]) -> None:
        self._words = [(2.0, {figure}) for figure in figures if figure not in case_text]
        self._total = 1.0  # so that one shared word is not a large share
        for stem, beginnings in _beginnings(fold(context)).items():
            is_new = not any(word in case_text for word in beginnings)
            self._words.append((weight_of(stem) * (2 if is_new else 1), beginnings))
            self._total += weight_of(stem)

    def share_in(self, text: str) -> float:
        shared = (weight for weight, beginnings in self._words if any(word in text for word in beginnings))
        return sum(shared) / self._total


def _beginnings(folded: str) -> dict[str, set[str]]:
    """For each stem, how it and its synonyms begin. Looking for these spares analysing the FAQ's words."""
    found: dict[str, set[str]] = {}
    for match in _WORD.finditer(folded):
        word = read_word(match[0], is_attached(folded, match.start()))
        for stem in word.stems:
            spellings = {
                other.removesuffix("다").removesuffix("i")[:6] for other in (stem, *synonyms_of(stem))
            }
            if word.roles & Role.INHERENT:  # the stem of "free" is "fee"
                spellings.add(match[0][: 2 if match[0] >= "가" else 6])
            found.setdefault(stem, set()).update(other for other in spellings if len(other) > 1)
    return found
