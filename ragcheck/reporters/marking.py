"""Finds quotes in a text, and splits the text into the stretches that they point at."""

import re
from bisect import bisect_left
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby, islice, starmap
from typing import NamedTuple

from ragcheck.core.model import Parts
from ragcheck.text.normal import nfc
from ragcheck.text.parts import answer_spans

Stretch = tuple[str, str]  # its text, and a status or a style; "" for neither
NOWHERE = range(0)
# Where marks overlap, the later of these shows.
_ON_TOP = ("found", "missed", "unsupported", "forbidden", "contradicted")
_INSIDE_A_WORD = re.compile(r"(?<=\d)[.,]?\d|(?<=\d[.,])\d|(?<=[a-zа-я])[a-zа-я]", re.IGNORECASE)
_BOLD = re.compile(r"(?<![*\\])(\*\*)(?=[^\s*])([^*\n]+)(\*\*)(?!\*)")
_HEADING = re.compile(r"^( {0,3}#{1,6} )(.+)()", re.MULTILINE)
_ESCAPE = re.compile(r"\\(?=[$~*_#%.()\[\]-])")
# A heading's, a bullet's and a table row's signs at the ends of a line or a quotation; bold; escapes.
_LOOSE_SIGNS = re.compile(
    rf"(?:^|(?<=“))(?:#{{1,6}} |[-*•] (?!\d)|\| )| \|(?=$|”)|(?<![*\\])\*\*(?!\*)|{_ESCAPE.pattern}"
)
_EXCERPT_ROOM = 160  # characters, unless the marked words alone are longer
_LONGEST_EXCERPT = 400


class Mark(NamedTuple):
    """A span of a text, and what the evidence says of it."""

    span: range
    status: str
    words: range = NOWHERE  # the part that stands out, such as an invented sentence's figure


class Text:
    """An expected answer or a reply. Of a reply with `parts`, only the answer is searched and marked."""

    def __init__(self, text: str, parts: Parts | None = None) -> None:
        self.text = nfc(text)  # the grader quotes this form
        # A result that was stored without parts was graded whole.
        is_split = parts is not None and parts != Parts() and parts.answer != self.text
        self._spans = list(starmap(range, answer_spans(self.text))) if is_split else [range(len(self.text))]
        self._places: Sequence[int] = (
            self._spans[0] if len(self._spans) == 1 else [place for span in self._spans for place in span]
        )
        self.answer = self.answer_of(self.text)

    def answer_of(self, text: str) -> str:
        """The same places in a text of the same length, such as this one masked."""
        return "".join(text[span.start : span.stop] for span in self._spans)

    @property
    def asides(self) -> list[range]:
        """The reasoning, sources and citation marks. A sign that was cut, such as a backslash, is none."""
        starts = (0, *(span.stop for span in self._spans))
        ends = (*(span.start for span in self._spans), len(self.text))
        cuts = map(range, starts, ends)
        return [span for span in cuts if any(map(str.isalnum, self.text[span.start : span.stop]))]

    def find(self, quote: str, sentence: str = "", skip: int = 0) -> range:
        """The first place, or a later one if there are more than `skip`."""
        return [NOWHERE, *islice(self.find_all(quote, sentence), skip + 1)][-1]

    def find_all(self, quote: str, sentence: str = "") -> Iterator[range]:
        """Inside its sentence, if that is known. Either may be quoted with or without citation marks."""
        everywhere = range(len(self.text))
        within = next(self._find_all(nfc(sentence), everywhere), everywhere)
        is_there = within is everywhere or any(self._find_all(nfc(quote), within))
        return self._find_all(nfc(quote), within if is_there else everywhere)

    def _find_all(self, quote: str, within: range) -> Iterator[range]:
        if not quote:
            return
        is_found = False
        for start in _places(quote, self.text, within):
            if self._is_answer(start) and self._is_answer(start + len(quote) - 1):
                is_found = True
                yield range(start, start + len(quote))
        if is_found:
            return
        for start in _places(quote, self.answer, range(len(self.answer))):
            if self._places[start] in within:
                yield range(self._places[start], self._places[start + len(quote) - 1] + 1)

    def _is_answer(self, place: int) -> bool:
        index = bisect_left(self._places, place)
        return index < len(self._places) and self._places[index] == place

    def drawn(self, marks: Iterable[Mark]) -> list[tuple[str, list[Stretch]]]:
        """Runs of one status, each in stretches of one style. The asides are left out."""
        statuses, styles = [""] * len(self.text), _markdown_styles(self.text)
        for mark in sorted(marks, key=lambda mark: _rank(mark.status)):
            _fill(statuses, mark.span, mark.status)
            for place in mark.words:
                styles[place] = "sign" if styles[place] == "sign" else "words"
        letters = list(self.text)
        for span in reversed(self.asides):
            for labels in (letters, statuses, styles):
                del labels[span.start : span.stop]
        text = "".join(letters)
        return [
            (status, _stretches(text[span.start : span.stop], styles[span.start : span.stop]))
            for span, status in _runs(statuses)
        ]


@dataclass(frozen=True)
class Excerpt:
    """A sentence on one line, with the words that matter."""

    sentence: str
    words: tuple[str, ...]
    status: str
    skip: int = 0  # earlier occurrences of the words, which are not meant

    @property
    def stretches(self) -> list[Stretch]:
        """Without Markdown's signs. A long sentence is cut around the words."""
        line = Text(one_line(self.sentence))
        spans = [span for words in self.words if (span := line.find(one_line(words), skip=self.skip))]
        statuses = [""] * len(line.text)
        for span in spans:
            _fill(statuses, span, self.status)
        first, last = min((s.start for s in spans), default=0), max((s.stop for s in spans), default=0)
        spare = max(_EXCERPT_ROOM - (last - first), 0)
        start = max(min(first - spare // 2, len(line.text) - _EXCERPT_ROOM), 0)
        end = min(max(last, start + _EXCERPT_ROOM), start + _LONGEST_EXCERPT, len(line.text))
        before, after = [("…", "")] * (start > 0), [("…", "")] * (end < len(line.text))
        return [*before, *_stretches(line.text[start:end], statuses[start:end]), *after]

    @property
    def bracketed(self) -> list[Stretch]:
        """For outputs that may have no colour."""
        return [(f"[[{text}]]" if status else text, status) for text, status in self.stretches]

    def __str__(self) -> str:
        return "".join(text for text, _ in self.bracketed)


def one_line(text: str) -> str:
    return " ".join(_LOOSE_SIGNS.sub("", text.strip()).split())


def overlap(one: range, other: range) -> bool:
    return max(one.start, other.start) < min(one.stop, other.stop)


def _places(quote: str, text: str, within: range) -> Iterator[int]:
    """A place inside a longer number or word, as "7일" is in "17일", counts only if there is no other."""
    inside_words, stands_alone = [], False
    start = text.find(quote, within.start, within.stop)
    while start >= 0:
        if _INSIDE_A_WORD.match(text, start) or _INSIDE_A_WORD.match(text, start + len(quote)):
            inside_words.append(start)
        else:
            stands_alone = True
            yield start
        start = text.find(quote, start + 1, within.stop)
    if not stands_alone:
        yield from inside_words


def _rank(status: str) -> int:
    return _ON_TOP.index(status) if status in _ON_TOP else -1  # a plugin's is stored as it came


def _markdown_styles(text: str) -> list[str]:
    styles = [""] * len(text)
    for match in (*_HEADING.finditer(text), *_BOLD.finditer(text)):
        for group, style in enumerate(("sign", "bold", "sign"), 1):
            _fill(styles, range(*match.span(group)), style)
    for match in _ESCAPE.finditer(text):
        styles[match.start()] = "sign"
    return styles


def _fill(labels: list[str], span: range, label: str) -> None:
    labels[span.start : span.stop] = [label] * len(span)


def _runs(labels: Sequence[str]) -> Iterator[tuple[range, str]]:
    start = 0
    for label, run in groupby(labels):
        end = start + len(list(run))
        yield range(start, end), label
        start = end


def _stretches(text: str, labels: Sequence[str]) -> list[Stretch]:
    return [(text[span.start : span.stop], label) for span, label in _runs(labels)]
