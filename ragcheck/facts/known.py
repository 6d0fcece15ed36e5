"""Finds a value, a link or a name in the FAQ and `knowledge`. Each table is built when it is first needed."""

import re
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cached_property, lru_cache
from itertools import accumulate, islice
from typing import NamedTuple

from ragcheck.core.knowledge import Document
from ragcheck.text.codes import TOKEN
from ragcheck.text.enumerations import numbers_an_item
from ragcheck.text.layout import split_sentences
from ragcheck.text.normal import Span, fold, language_of, nfc, squeeze
from ragcheck.text.values import Value, find_values

MOST_PLACES = 1000  # a look-up reads no more, however large the FAQ
_AROUND = 250  # characters on each side of a figure that tell what it is about
_NEAR = 40  # and those that tell it best, as far as its sentence goes beyond them
_LONGEST_REACH = 200
_SENTENCE_END = re.compile(r"[.!?] |\n")
_TOKEN = re.compile(TOKEN)
_YEAR = re.compile(r"(?:19|20)\d\d")
_MAY_BE_DATE = re.compile(r"([01]?\d)[/.]([0-3]?\d)(?![\d%])")  # "3/5" and "3.5" hold "3월 5일"
_PHONE_END = 8  # digits; what comes before may be left out
_NEVER_COUNTED = {"money", "percent", "clock", "age", "data", "mass", "length", "date"}
_ADDRESS_JOINT = re.compile(r"[/?#]")


class Place(NamedTuple):
    """Where something stands in `whole_text(document)`."""

    document: Document
    start: int

    @property
    def sentence(self) -> str:
        text, spans = _sentences(self.document)
        index = bisect_right(spans, (self.start, len(text))) - 1
        return text[slice(*spans[max(0, index)])] if spans else ""


def whole_text(document: Document) -> str:
    """An entry's own question counts as known too."""
    return nfc(f"{document.text}\n{document.title}")


@lru_cache(maxsize=256)
def _sentences(document: Document) -> tuple[str, list[Span]]:
    text = whole_text(document)
    return text, [(sentence.start, sentence.end) for sentence in split_sentences(text, fold(text))]


class Known:
    """Some documents, in which values, codes and menu names can be looked up."""

    def __init__(self, documents: Sequence[Document], scale: float = 1.0) -> None:
        self.documents = documents
        self._scale = scale
        self._languages: dict[Document, str] = {}

    @cached_property
    def folded(self) -> dict[Document, str]:
        return {document: fold(whole_text(document)) for document in self.documents}

    @cached_property
    def values(self) -> list[tuple[Value, Place]]:
        return [
            (value, Place(document, value.start))
            for document, folded in self.folded.items()
            for value in find_values(folded, self._scale)
            if not (value.dimension == "number" and numbers_an_item(folded, (value.start, value.end)))
        ]

    @cached_property
    def _by_key(self) -> dict[object, list[tuple[Value, Place]]]:
        table: defaultdict[object, list[tuple[Value, Place]]] = defaultdict(list)
        for value, place in self.values:
            for key in _filed_under(value):
                table[key].append((value, place))
            if value.dimension == "date" and (
                year := _YEAR.search(self.folded[place.document], value.start, value.end)
            ):
                table[float(year[0])].append((value, place))
            elif value.dimension == "number" and (
                date := _MAY_BE_DATE.match(self.folded[place.document], value.start)
            ):
                table[f"{int(date[1])}-{int(date[2])}"].append((value, place))
        return table

    def places_of(self, value: Value) -> list[tuple[Value, Place]]:
        """The known values that equal this one or hold it, as a link holds its host."""
        found = (pair for key in _sought_under(value) for pair in self._by_key.get(key, ())[:MOST_PLACES])
        distinct = {id(pair[0]): pair for pair in found}.values()
        return [pair for pair in distinct if isinstance(value.amount, str) or _is_same(value, pair[0])]

    def title(self, place: Place) -> str:
        folded = self.folded[place.document]
        return folded[len(folded) - len(place.document.title) :]

    def around(self, place: Place) -> str:
        """The folded text on both sides of a place, with its entry's question."""
        text = self.folded[place.document][max(0, place.start - _AROUND) : place.start + _AROUND]
        return f"{text}\n{self.title(place)}"

    def near(self, value: Value, place: Place) -> str:
        """Roughly its folded sentence. Cutting every document that has the figure would take too long."""
        folded = self.folded[place.document]
        start = max(0, value.start - _LONGEST_REACH)
        for stop in _SENTENCE_END.finditer(folded, start, value.start):
            start = stop.end()
        ending = _SENTENCE_END.search(folded, value.end, value.end + _LONGEST_REACH)
        end = ending.start() if ending else value.end + _LONGEST_REACH
        return folded[max(0, min(start, value.start - _NEAR)) : max(end, value.end + _NEAR)]

    def language(self, place: Place) -> str:
        if place.document not in self._languages:
            self._languages[place.document] = language_of(self.folded[place.document])
        return self._languages[place.document]

    @cached_property
    def _tokens(self) -> dict[str, Place]:
        table: dict[str, Place] = {}
        for document, folded in self.folded.items():
            for token in _TOKEN.finditer(folded):
                if (key := squeeze(token[0])) not in table:
                    table[key] = Place(document, token.start())
        return table

    def place_of_code(self, code: str) -> Place | None:
        return self._tokens.get(squeeze(code))

    @cached_property
    def _squeezed(self) -> tuple[str, list[int], list[Document]]:
        texts = [f"{squeeze(folded)}\n" for folded in self.folded.values()]
        return "".join(texts), [0, *accumulate(map(len, texts))], list(self.folded)

    def place_of_names(self, names: Sequence[str]) -> tuple[Place | None, list[str]]:
        """The document that has most of these squeezed names, and those of them that none has."""
        whole, starts, documents = self._squeezed
        lacking = [name for name in names if name not in whole]
        longest = max((name for name in names if name not in lacking), key=len, default="")
        if not longest:
            return None, lacking

        def count(index: int) -> int:
            return sum(whole.find(name, starts[index], starts[index + 1]) >= 0 for name in names)

        document = documents[max(islice(self._holding(longest), MOST_PLACES), key=count)]
        written = re.search(r"[\W_]*".join(map(re.escape, longest)), self.folded[document])
        return Place(document, written.start() if written else 0), lacking

    def _holding(self, name: str) -> Iterator[int]:
        whole, starts, _ = self._squeezed
        index = -1
        while (position := whole.find(name, starts[index + 1])) >= 0:
            index = bisect_right(starts, position) - 1
            yield index


def _is_same(said: Value, known: Value) -> bool:
    dimensions = {said.dimension, known.dimension}
    if "count" in dimensions and dimensions & _NEVER_COUNTED:  # "7개" is not "7%"
        return False
    return known.dimension == "date" or said.equals(known)


def _sought_under(value: Value) -> list[object]:
    if not isinstance(value.amount, str):
        amounts = [(value.dimension, amount) for amount in (value.amount, value.other) if amount is not None]
        bare = {"money": value.amount, "clock": value.amount / 60}.get(value.dimension)  # with no unit
        return [key for key in dict.fromkeys((*amounts, value.figure, value.other, bare)) if key is not None]
    if value.dimension == "phone":
        return [value.amount[-_PHONE_END:]]
    return [value.amount.partition("#")[0].partition("?")[0].rstrip("/")]


def _filed_under(value: Value) -> set[object]:
    keys = {*_sought_under(value)}
    if value.dimension == "date":  # "3월 15일" holds "3월" and "15일"
        month, _, day = str(value.amount).partition("-")
        keys |= {month, float(day)} if day else set()
    elif value.dimension in ("link", "email"):
        address = str(value.amount)
        keys |= {address[: joint.start()] for joint in _ADDRESS_JOINT.finditer(address)}
        labels = _ADDRESS_JOINT.split(address, 1)[0].rpartition("@")[2].split(".")
        keys |= {".".join(labels[first:]) for first in range(len(labels) - 1)}
    return keys
