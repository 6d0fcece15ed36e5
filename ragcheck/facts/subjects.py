"""Tells whether a known figure is about the same thing as a reply's, by the words around each."""

import math
import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from ragcheck.facts.known import Known, Place
from ragcheck.text.meaning import synonyms_of, weight_of
from ragcheck.text.morphology import Role
from ragcheck.text.values import VAGUE, Value
from ragcheck.text.words import WORD, is_attached, read_word

_WORD = re.compile(WORD)
_DISPLACES = 0.3  # the share of a figure's words that stand by its rival
# Evidence that a figure was taken from another entry, in shares of its words. Set on `benchmarks/production`.
_ENOUGH = 0.25
_AGAINST_RIVAL = 1.2
_CONFIRMED = 0.8  # by the other end of a range, or by a second figure
_OTHER_UNIT = 0.8
_BY_CHANCE = 0.13  # times the logarithm of how often the figure stands in what is known


class _Word(NamedTuple):
    beginnings: set[str]  # how it and its synonyms begin; looking for these spares analysing the FAQ's words
    weight: float
    is_new: bool  # the case lacks it, so it shows where else the figure was taken from


class Subject:
    """What one figure of a reply is about."""

    def __init__(self, value: Value, context: str, case_text: str, rivals: Iterable[str]) -> None:
        """All texts are folded. `rivals` stand around the expected figures that it may have replaced."""
        self._value = value
        self._words = [
            _Word(beginnings, weight_of(stem), not any(word in case_text for word in beginnings))
            for stem, beginnings in _beginnings(context).items()
        ]
        self._rivalry = max((_share(self._words, text) for text in rivals), default=0.0)

    @property
    def displaces(self) -> bool:
        """Whether it stands where the expected answer has another figure."""
        return self._rivalry >= _DISPLACES

    def source(self, known: Known, found: Sequence[tuple[Value, Place]], beside: list[str]) -> Place | None:
        """A large FAQ has nearly every small figure somewhere, so the words must agree as well.

        `beside` are the other figures of the reply's sentence that the case lacks, as written.
        """
        new = [word for word in self._words if word.is_new]

        def evidence(pair: tuple[Value, Place]) -> float:
            other, place = pair
            around, near = known.around(place), known.near(other, place)
            shares = (
                _share(self._words, around)
                + _share(self._words, near)
                + _share(self._words, known.title(place))
                + _share(new, around)
            )
            is_confirmed = self._is_same_range(other) or any(figure in near for figure in beside)
            return shares + _CONFIRMED * is_confirmed - _OTHER_UNIT * self._is_unlike(other)

        best = max(found, key=evidence)
        doubt = _AGAINST_RIVAL * self._rivalry + _BY_CHANCE * math.log(len(found))
        return best[1] if evidence(best) - doubt >= _ENOUGH else None

    def _is_same_range(self, other: Value) -> bool:
        own, theirs = self._value.other_end, other.other_end
        return bool(own and theirs and own.equals(theirs))

    def _is_unlike(self, other: Value) -> bool:
        dimensions = {self._value.dimension, other.dimension}
        return len(dimensions) > 1 and not dimensions <= VAGUE


def _share(words: Sequence[_Word], text: str) -> float:
    shared = sum(word.weight for word in words if any(map(text.__contains__, word.beginnings)))
    return shared / (1 + sum(word.weight for word in words))  # one shared word is never a large share


def _beginnings(folded: str) -> dict[str, set[str]]:
    found: dict[str, set[str]] = {}
    for match in _WORD.finditer(folded):
        word = read_word(match[0], is_attached(folded, match.start()))
        for stem in word.stems:
            spellings = {
                other.removesuffix("다").removesuffix("i")[:6] for other in (stem, *synonyms_of(stem))
            }
            if word.roles & Role.INHERENT:  # the stem of "free" is "fee"
                spellings.add(match[0][: 2 if match[0] >= "가" else 6])
            if telling := {other for other in spellings if len(other) > 1}:
                found.setdefault(stem, set()).update(telling)
    return found
