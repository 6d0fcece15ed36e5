"""Gathers, for each fact of the expected answer, whether the question needs it and the reply states it."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from ragcheck.facts.model.lines import Line
from ragcheck.facts.model.network import Floats
from ragcheck.facts.model.reader import Reading
from ragcheck.facts.model.shape import OfToken
from ragcheck.text.normal import Span

_TELLING_TOKENS = 4  # a list's item is about this long, and must not be lost in a long fact's mean
_LEAST_NEED = 0.05
EDGE = " \t,.;:()[]*|-·"  # what a part of a sentence neither starts nor ends with


@dataclass(frozen=True, slots=True)
class Sight:
    """What the model sees of one fact. All run from 0 to 1."""

    need: float
    stated: float
    worst_stated: float  # in its worst part
    gap: float  # in its worst part: needed, and not stated
    missing: float  # the same, as the model says it outright


class Sights:
    """The readings of one reply, by the tokens of the expected answer."""

    def __init__(self, readings: Sequence[Reading], without_reply: Sequence[Reading] = ()) -> None:
        self.lines = sorted({line for r in readings for line in r.expected}, key=lambda line: line.start)
        self._spans = np.array([span for line in self.lines for span in line.spans]).reshape(-1, 2)
        self._need = _chance(self._joined(without_reply or readings, OfToken.NEEDED, np.maximum))
        # A fact is stated if any part of the reply states it, and missing only if every part lacks it.
        self._stated = _chance(self._joined(readings, OfToken.STATED, np.maximum))
        self._missing = self._joined(readings, OfToken.MISSING, np.minimum)

    def of(self, span: Span | None = None) -> Sight | None:
        """Of a span of the expected answer, or of all of it. None if it was not read."""
        starts, ends = self._spans.T
        inside = (starts < ends) & ((starts < span[1]) & (ends > span[0]) if span else True)
        if not inside.any():
            return None
        need, stated = self._need[inside], self._stated[inside]
        return Sight(
            need=_mean_of_highest(need, max(_TELLING_TOKENS, len(need) // 2)),
            stated=float(np.average(stated, weights=need + _LEAST_NEED)),
            worst_stated=1 - _mean_of_highest(1 - stated, _TELLING_TOKENS),
            gap=_mean_of_highest(need * (1 - stated), _TELLING_TOKENS),
            missing=float(_chance(np.logaddexp.reduce(self._missing[inside]))),
        )

    def beside(self, taken: Sequence[Span], expected: str) -> Iterator[Span]:
        """What the lines that were read hold beyond these spans."""
        for line in self.lines:
            start = line.start
            for first, last in [*sorted(filter(line.overlaps, taken)), (line.end, line.end)]:
                text = expected[start:first]
                rest = start + len(text) - len(text.lstrip(EDGE)), start + len(text.rstrip(EDGE))
                if sum(rest[0] < end <= rest[1] for _, end in line.spans) >= _TELLING_TOKENS:
                    yield rest
                start = max(start, last)

    def _joined(self, readings: Sequence[Reading], finding: OfToken, join: np.ufunc) -> Floats:
        by_line: defaultdict[Line, list[Floats]] = defaultdict(list)
        for reading in readings:
            for line, tokens in reading.expected.items():
                by_line[line].append(tokens[:, finding])
        return np.concatenate([np.zeros(0, np.float32), *(join.reduce(by_line[line]) for line in self.lines)])


def _chance(log_odds: Floats) -> Floats:
    return np.asarray(1 / (1 + np.exp(-log_odds)))


def _mean_of_highest(values: Floats, count: int) -> float:
    return float(np.sort(values)[-count:].mean())
