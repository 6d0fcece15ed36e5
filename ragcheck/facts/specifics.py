"""Checks a reply's figures, contacts, links, codes and menu paths exactly against all that is known."""

from bisect import bisect_left, insort
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property, lru_cache

from ragcheck.core.knowledge import Document, Knowledge
from ragcheck.core.model import Case
from ragcheck.facts.derivation import Grounds
from ragcheck.facts.known import Known, Place
from ragcheck.facts.specific_claims import Answer, counted
from ragcheck.facts.subjects import Subject
from ragcheck.text.enumerations import list_lengths
from ragcheck.text.menu_paths import Step
from ragcheck.text.normal import Span, language_of
from ragcheck.text.values import VAGUE, Value, scale_asked_for

_KINDS = {"date": "date", "day": "date", "phone": "contact", "email": "contact", "link": "link"}
_NEARBY = 12  # the reply's values on each side that a figure may be reckoned from
_MOST_IN_CASE = 200  # values; with more, any figure could be made or replaced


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
        values = list(filter(answer.may_be_claim, answer.values))
        yield from filter(None, (self._in_case[value.start] for value in values))
        yield from self._beyond_case([value for value in values if not self._in_case[value.start]])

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
        is_said = not self._answer.is_example(span[0]) and not self._answer.is_asked(span[0])
        is_made_up = is_said and any(names[name].is_name for name in lacking)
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

    def _beyond_case(self, values: list[Value]) -> Iterator[Specific]:
        answer = self._answer
        shown = [value for value in answer.values if self._in_case[value.start]]
        unplaced = []
        for value in values:
            subject = Subject(value, answer.context_of(value), self._own_text, self._rivals(value))
            if place := self._elsewhere(value, subject):
                yield _found((value.start, value.end), _kind(value), "elsewhere", place)
                shown.append(value)
            else:
                unplaced.append((value, subject.displaces))
        shown.sort(key=_start)
        for _ in range(2):  # a total may come before the figure that it is made of
            pending, unplaced = unplaced, []
            for value, displaces in pending:
                if self._follows(value, shown, displaces):
                    yield Specific(value.start, value.end, _kind(value), "derived")
                    insort(shown, value, key=_start)
                else:
                    unplaced.append((value, displaces))
            if len(unplaced) == len(pending):
                break
        for value, displaces in unplaced:
            if answer.is_claim(value, displaces):
                yield Specific(value.start, value.end, _kind(value), "nowhere")

    def _rivals(self, value: Value) -> Iterator[str]:
        """The text near each expected figure of the same kind that the reply leaves out."""
        expected = self._origins["expected"]
        for other, place in self._unsaid:
            if value.dimension in VAGUE and other.dimension in VAGUE:
                thing = self._answer.counted(value)
                is_rival = bool(thing) and thing == counted(expected.folded[place.document], other)
            else:
                is_rival = value.dimension == other.dimension
            if is_rival:
                yield expected.near(other, place)

    @cached_property
    def _unsaid(self) -> list[tuple[Value, Place]]:
        said = {value.key: value for value in self._answer.values if self._in_case[value.start]}.values()
        stated = self._origins["expected"].values[:_MOST_IN_CASE]
        return [(value, place) for value, place in stated if not any(map(value.equals, said))]

    def _follows(self, value: Value, shown: list[Value], displaces: bool) -> bool:
        answer = self._answer
        if _kind(value) in ("contact", "link"):
            return False
        may_count = value.dimension in VAGUE and not (displaces or value.bound or value.other_end)
        if may_count and (answer.counts_a_list(value) or value.figure in self._listed):
            return True
        asked, expected = (
            [v for v, _ in self._origins[name].values[:_MOST_IN_CASE]] for name in ("question", "expected")
        )
        at = bisect_left(shown, value.start, key=_start)
        nearby = shown[max(0, at - _NEARBY) : at + _NEARBY]
        nearby.sort(key=lambda other: abs(other.start - value.start))
        return Grounds(
            asked, expected, nearby, self._new_beside(value), answer.cues(value), displaces
        ).yields(value)

    def _new_beside(self, value: Value) -> list[Value]:
        return [other for other in self._answer.beside(value) if not self._in_case[other.start]]

    def _elsewhere(self, value: Value, subject: Subject) -> Place | None:
        known = self._origins["elsewhere"]
        found = known.places_of(value)
        if value.dimension == "phone" and not found:  # it may be written in a way that is not read as one
            return known.place_of_names([str(value.amount)[-8:]])[0]
        if not found or _kind(value) in ("contact", "link"):
            return found[0][1] if found else None
        beside = [self._answer.written(v) for v in self._new_beside(value) if v.dimension not in VAGUE]
        # A translated sentence shares no words with its source.
        translated = (
            place
            for other, place in found
            if other.dimension == value.dimension and known.language(place) not in ("", self._language)
        )
        return subject.source(known, found, beside) or (None if subject.displaces else next(translated, None))

    @cached_property
    def _language(self) -> str:
        return language_of(self._answer.text)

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


def _start(value: Value) -> int:
    return value.start


def _found(span: Span, kind: str, origin: str, place: Place) -> Specific:
    if origin == "question":
        return Specific(*span, kind, origin)
    return Specific(*span, kind, origin, place.document.name, place.sentence)
