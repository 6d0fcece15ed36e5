"""G-Eval's score: the mean of the scale's points, each weighted by the probability of its token."""

import math
import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

_JSON_PART = re.compile(rb'"((?:\\.|[^"\\])*)"(?:\s*:\s*(-?[\d.]+))?|[{}\[\]]', re.DOTALL)
_POINT = re.compile(r'[\s":]*([0-9]{1,3})[\s,}"]*')
_NEGLIGIBLE = 0.01


@dataclass(frozen=True)
class Token:
    """A piece of the answer, with what else the model might have written there."""

    text: bytes  # bytes, since a token may hold part of a character
    logprob: float
    alternatives: Sequence[tuple[str, float]] = ()


class CannotWeigh(Exception):
    """The message says why the plain score has to do."""


def weighted_score(tokens: Sequence[Token], field: str, chosen: int, scale: range) -> float:
    if not tokens:
        raise CannotWeigh("the server gave no log-probabilities")
    token = _token_of(tokens, field)
    if token is None or _point(token.text.decode("utf-8", "replace")) != chosen:
        raise CannotWeigh("the score is not one token")
    probabilities: dict[int, float] = defaultdict(float)
    for text, logprob in token.alternatives:
        if (point := _point(text)) is not None and point in scale:
            probabilities[point] += _probability(logprob)  # "4" and " 4" are one point
    if not any(probabilities.values()):
        raise CannotWeigh("no alternative to the score's token is on the scale")
    probabilities.setdefault(int(chosen), _probability(token.logprob))
    total = sum(probabilities.values())
    # Where digits are tokens of their own, a likely "1" may be the start of "10".
    if max(probabilities) < 10 and any(
        point and point * 10 in scale and probability / total > _NEGLIGIBLE
        for point, probability in probabilities.items()
    ):
        raise CannotWeigh("a digit may begin a larger score")
    return sum(point * probability for point, probability in probabilities.items()) / total


def _token_of(tokens: Sequence[Token], field: str) -> Token | None:
    """The token at which the number of the outermost object's `field` starts."""
    text = b"".join(token.text for token in tokens)
    start = max(0, text.find(b"</think>")) if text.lstrip().startswith(b"<think>") else 0
    depth = 0
    for part in _JSON_PART.finditer(text, max(0, text.find(b"{", start))):
        depth += (part[0] in (b"{", b"[")) - (part[0] in (b"}", b"]"))
        if depth == 1 and part[2] and part[1] == field.encode():
            remaining = part.start(2)
            for token in tokens:
                remaining -= len(token.text)
                if remaining < 0:
                    return token
    return None


def _point(text: str) -> int | None:
    return int(match[1]) if (match := _POINT.fullmatch(text)) else None


def _probability(logprob: float) -> float:
    return 0.0 if math.isnan(logprob) else math.exp(min(0.0, logprob))
