"""A window as the model's input: its tokens, and for each a few hints that exact matching gives."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from enum import IntEnum

import numpy as np
from numpy.typing import NDArray

from ragcheck.facts.model.lines import Line
from ragcheck.facts.model.windows import Window
from ragcheck.text.normal import fold, squeeze

_OPENING_TOKEN, _CLOSING_TOKEN = 1, 2
_WORD = re.compile(r"(?P<figure>\d+(?:[,.]\d+)*)|[가-힣]+|[^\W\d_가-힣]+")


class Role(IntEnum):
    """What a token is part of."""

    QUESTION = 0
    EXPECTED = 1
    TITLE = 2
    EXCERPT = 3
    REPLY = 4


_OPENS_LINE, _IS_FIGURE, _FIRST_MATCH = range(len(Role), len(Role) + 3)
HINTS = _FIRST_MATCH + 9  # three kinds of match, in each of three other texts


@dataclass(frozen=True)
class Input:
    """What the model reads, and where each line of the expected answer and the reply begins in it."""

    ids: NDArray[np.int64]
    hints: NDArray[np.float32]
    expected: dict[Line, slice]
    reply: dict[Line, slice]


def input_of(window: Window) -> Input:
    asked, expected, reply = (_Wording(lines) for lines in (window.question, window.expected, window.reply))
    others = _Wording(line for excerpt in window.excerpts for line in (*excerpt.title, excerpt.line))
    ids, hints = [_OPENING_TOKEN], [np.zeros((1, HINTS), np.float32)]
    places: dict[Role, dict[Line, slice]] = {role: {} for role in Role}
    for side, compared in ((_premise(window), (reply, asked)), (_claims(window), (expected, asked, others))):
        for role, line in side:
            places[role][line] = slice(len(ids), len(ids) + len(line.ids))
            ids += line.ids
            hints.append(_hints(line, role, compared))
        ids.append(_CLOSING_TOKEN)
        hints.append(hints[0])
    return Input(np.array(ids), np.concatenate(hints), places[Role.EXPECTED], places[Role.REPLY])


def _premise(window: Window) -> Iterator[tuple[Role, Line]]:
    document = None
    for excerpt in window.excerpts:
        if excerpt.document is not document:
            yield from ((Role.TITLE, line) for line in excerpt.title)
        document = excerpt.document
        yield Role.EXCERPT, excerpt.line
    yield from ((Role.QUESTION, line) for line in window.question)
    yield from ((Role.EXPECTED, line) for line in window.expected)


def _claims(window: Window) -> Iterator[tuple[Role, Line]]:
    return ((Role.REPLY, line) for line in window.reply)


class _Wording:
    """The letters and the word roots of some lines."""

    def __init__(self, lines: Iterable[Line]) -> None:
        text = fold("\n".join(line.read for line in lines))
        self.letters = squeeze(text)
        self.roots = set(map(_root, _WORD.finditer(text)))


def _root(word: re.Match[str]) -> str:
    if word["figure"]:
        return word[0].replace(",", "")
    return word[0][:2] if word[0] >= "가" else word[0][:5]


def _hints(line: Line, role: Role, compared: Sequence[_Wording]) -> NDArray[np.float32]:
    hints = np.zeros((len(line.ids), HINTS), np.float32)
    hints[:, role] = hints[0, _OPENS_LINE] = 1
    words = {place: word for word in _WORD.finditer(fold(line.read)) for place in range(*word.span())}
    pieces = [squeeze(line.read[start:end]) for start, end in line.read_spans]
    for index, (piece, (_, end)) in enumerate(zip(pieces, line.read_spans, strict=True)):
        if not piece:
            continue
        word = words.get(end - 1)
        root = _root(word) if word else ""
        around = "".join(pieces[:index])[-2:] + piece + "".join(pieces[index + 1 :])[:2]
        hints[index, _IS_FIGURE] = bool(word and word["figure"])
        matches = [
            (piece in other.letters, root in other.roots, around in other.letters) for other in compared
        ]
        hints[index, _FIRST_MATCH : _FIRST_MATCH + 3 * len(compared)] = np.ravel(matches)
    return hints
