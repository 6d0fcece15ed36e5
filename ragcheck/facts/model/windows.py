"""Chooses what the model reads together: a reply, and the lines of the FAQ that bear on it."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from ragcheck.core.knowledge import Document
from ragcheck.facts.model.lines import Line, LineCutter
from ragcheck.facts.retrieval import DocumentIndex, Grams
from ragcheck.text.normal import Span

# The most tokens of each part.
QUESTION_TOKENS = 72
EXPECTED_TOKENS = 340
OTHER_TOKENS = 150
REPLY_TOKENS = 340
TITLE_TOKENS = 32
CLOSE_UP_TOKENS = 100

_DOCUMENTS_TRIED = 4
_LEAST_GAIN = 0.14  # the share of a reply's line that only another document has


@dataclass(frozen=True)
class Excerpt:
    """A line of another entry or document, and the line of the reply that it was found for."""

    document: Document
    title: tuple[Line, ...]
    line: Line
    found_for: Line


@dataclass(frozen=True)
class Window:
    """One input of the model."""

    question: tuple[Line, ...]
    expected: tuple[Line, ...]
    excerpts: tuple[Excerpt, ...]
    reply: tuple[Line, ...]
    found: tuple[Excerpt, ...] = ()  # the best first, also those that there was no room for

    def found_for(self, line: Line) -> list[Excerpt]:
        return [excerpt for excerpt in self.found if excerpt.found_for is line]

    def without_reply(self) -> "Window":
        """To ask what the question needs. Beside a reply, the model takes whatever is stated for needed."""
        return Window(self.question, self.expected, (), ())


def size_of(lines: Iterable[Line]) -> int:
    return sum(len(line.ids) for line in lines)


class Framer:
    """Frames replies with one FAQ."""

    def __init__(self, cutter: LineCutter, index: DocumentIndex) -> None:
        self._lines_of, self._index = cutter.lines_of, index

    def windows(self, question: str, expected: str, reply: str, wanted: Sequence[Span] = ()) -> list[Window]:
        """Together they hold the whole reply. `wanted` are spans of `expected` to take before others."""
        # A long question tells its story first, and asks at its end.
        asked = _within(QUESTION_TOKENS, self._lines_of(question)[::-1])[::-1]
        answer = self._lines_of(expected)
        windows = []
        for part in _runs(self._lines_of(reply, expected), REPLY_TOKENS):
            bearing, found = self._bearing_on(part, asked, answer, wanted), self._excerpts(part, expected)
            windows.append(Window(asked, bearing, _fitting(found), part, found))
        return windows

    def close_up(self, window: Window, line: Line, wanted: Sequence[Span] = ()) -> Window:
        """One line of the reply, with only the lines that are nearest to it."""
        place = window.reply.index(line)
        before = window.reply[place - 1 : place]
        lead = (line.heading,) if line.heading in window.reply else _within(TITLE_TOKENS, before, least=0)
        shares = self.shares(line.grams, window.expected)
        shares += 0.3 * self.shares(_joined(lead), window.expected)
        shares += [any(map(other.overlaps, wanted)) for other in window.expected]
        nearest = [window.expected[index] for index in np.argsort(-shares, kind="stable")]
        expected = _in_order(_within(CLOSE_UP_TOKENS, _with_headings(nearest)))
        excerpts = _fitting(window.found_for(line))
        return Window(window.question, expected, excerpts, tuple(dict.fromkeys((*lead, line))))

    def shares(self, grams: Grams, lines: Sequence[Line]) -> np.ndarray:
        """How much of `grams` each line holds, from 0 to 1."""
        weights = self._index.weights(grams)
        held = [weights[np.isin(grams, line.grams, assume_unique=True)].sum() for line in lines]
        return np.array([part / max(weights.sum(), 1.0) for part in held])

    def _bearing_on(
        self, reply: Sequence[Line], asked: Sequence[Line], answer: tuple[Line, ...], wanted: Sequence[Span]
    ) -> tuple[Line, ...]:
        if size_of(answer) <= EXPECTED_TOKENS:
            return answer
        worth = 1 / (2 + np.arange(len(answer)) / 2) + 0.6 * self.shares(_joined(asked), answer)
        worth += [any(map(line.overlaps, wanted)) for line in answer]
        echoes = np.array([self.shares(line.grams, answer) for line in reply])
        is_nearest = echoes >= np.maximum(0.8 * echoes.max(axis=1, keepdims=True), 0.1)
        worth += (echoes + 0.5 * is_nearest).max(axis=0)
        worth[1:] += 0.2 * worth[:-1]  # what follows a telling line often completes it
        ranked = [answer[index] for index in np.argsort(-worth, kind="stable")]
        return _in_order(_within(EXPECTED_TOKENS, _with_headings(ranked)))

    def _excerpts(self, reply: Sequence[Line], expected: str) -> tuple[Excerpt, ...]:
        own = _joined(self._lines_of(expected))
        found = [pair for line in reply for pair in self._excerpts_for(line, expected, own)]
        return tuple(excerpt for _, excerpt in sorted(found, key=lambda pair: -pair[0]))

    def _excerpts_for(self, line: Line, expected: str, own: Grams) -> Iterator[tuple[float, Excerpt]]:
        """Up to two lines that hold what the expected answer lacks of this line, each with its gain."""
        weights = self._index.weights(line.grams)
        total = weights.sum() + 12  # so that a greeting gains little
        lacking = ~np.isin(line.grams, own, assume_unique=True)
        if weights[lacking].sum() / total < 2 * _LEAST_GAIN:
            return
        documents = [d for d in self._index.nearest(line.grams, _DOCUMENTS_TRIED) if d.text != expected]
        candidates = [(document, other) for document in documents for other in self._lines_of(document.text)]
        if not candidates:
            return
        held = np.array([np.isin(line.grams, other.grams, assume_unique=True) for _, other in candidates])
        length_penalty = np.array([1 + len(other.ids) / 300 for _, other in candidates])
        for _ in range(2):
            gains = (held & lacking) @ weights / total
            best = int(np.argmax((gains + 0.5 * (held @ weights) / total) / length_penalty))
            if gains[best] < _LEAST_GAIN:
                return
            document, other = candidates[best]
            title = self._lines_of(document.title)[-1:] if document.title else filter(None, [other.heading])
            yield gains[best], Excerpt(document, _within(TITLE_TOKENS, title, least=0), other, line)
            lacking &= ~held[best]


def _fitting(found: Iterable[Excerpt]) -> tuple[Excerpt, ...]:
    taken: dict[Line, Excerpt] = {}
    room = OTHER_TOKENS
    for excerpt in found:
        is_titled = any(other.document is excerpt.document for other in taken.values())
        size = len(excerpt.line.ids) + (0 if is_titled else size_of(excerpt.title))
        if excerpt.line not in taken and size <= room:
            taken[excerpt.line] = excerpt
            room -= size
    return tuple(sorted(taken.values(), key=lambda excerpt: (excerpt.document.name, excerpt.line.start)))


def _joined(lines: Sequence[Line]) -> Grams:
    return np.unique(np.concatenate([np.zeros(0, np.int64), *(line.grams for line in lines)]))


def _with_headings(lines: Iterable[Line]) -> list[Line]:
    return list(dict.fromkeys(part for line in lines for part in (line, line.heading) if part))


def _in_order(lines: Iterable[Line]) -> tuple[Line, ...]:
    return tuple(sorted(lines, key=lambda line: line.start))


def _within(room: int, lines: Iterable[Line], least: int = 1) -> tuple[Line, ...]:
    """Those that fit, the first ones first. `least` are taken even if they do not."""
    taken: list[Line] = []
    for line in lines:
        if len(line.ids) <= room or len(taken) < least:
            taken.append(line)
            room -= len(line.ids)
    return tuple(taken)


def _runs(lines: Sequence[Line], most: int) -> Iterator[tuple[Line, ...]]:
    """Runs of about equal size, each of about `most` tokens or fewer."""
    total = size_of(lines)
    count = -(-total // most)
    run: list[Line] = []
    done = closed = 0
    for line in lines:
        run.append(line)
        done += len(line.ids)
        if done * count >= total * (closed + 1):
            yield tuple(run)
            run, closed = [], closed + 1
