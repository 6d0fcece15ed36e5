"""A text as weighted terms: its words, their pieces and pairs, and the words that mean much the same."""

import math
import re
from collections.abc import Iterator, Set
from functools import lru_cache
from itertools import pairwise

from ragcheck.facts.logistic import Signals
from ragcheck.text.meaning import related
from ragcheck.text.normal import fold
from ragcheck.text.words import script_of, stems

# Brackets and the like are left out: an answer that is code or markup must not pass for an exception.
_TOKEN = re.compile(r"[^\W\d_]{1,40}(?:'[a-z]{1,2})?|\d+|[.,:?!]|[^\w\s!-~]")
_STATUS = re.compile(r"[45]0\d|429")
_PAIR, _KOREAN_PIECE, _PIECE, _KINDRED = 0.7, 0.5, 0.35, 0.8
_LENGTH_DAMPING = 0.35  # 0.5 would give every text the same length, and a long one says more


def terms_of(text: str, asked: Set[str]) -> Signals:
    """`asked` holds the stems of the question and its answer. "Closed" tells little if that was asked."""
    words = ["^", *map(_shape, _TOKEN.findall(fold(text))), "$"]
    terms = {f"pair {_root(first)} {_root(second)}": _PAIR for first, second in pairwise(words)}
    for word in words:
        terms.update(_of_word(word))
    for stem in stems(text):
        if stem[0].isdigit():
            continue
        terms[f"asked {stem}" if stem in asked else f"new {stem}"] = 1.0
        for other, likeness in related(stem).items():
            terms[f"like {other}"] = max(terms.get(f"like {other}", 0.0), likeness * _KINDRED)
    length = math.fsum(value * value for value in terms.values()) ** _LENGTH_DAMPING
    return {term: value / length for term, value in terms.items()}


def _shape(token: str) -> str:
    if not token[0].isdigit():
        return token
    return "#status" if _STATUS.fullmatch(token) else "#" * min(len(token), 4)


def _root(word: str) -> str:
    return word[:2] if script_of(word) == "ko" else word[:5]


@lru_cache(maxsize=20_000)
def _of_word(word: str) -> Signals:
    if script_of(word) == "ko":
        pieces = dict.fromkeys((*_pieces(word, 2), *_pieces(word, 3)), _KOREAN_PIECE)
    else:
        pieces = dict.fromkeys(_pieces(word, 4), _PIECE) if len(word) > 4 else {}
    return {f"word {word}": 1.0, **pieces}


def _pieces(word: str, size: int) -> Iterator[str]:
    marked = f"<{word}>"
    return (f"piece {marked[start : start + size]}" for start in range(len(marked) - size + 1))
