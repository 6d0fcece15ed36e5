"""Swapped branches: everything is there, but tied to the wrong thing."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from ragcheck.facts.logistic import Signals
from ragcheck.facts.rules.alignment import SAME_FIGURE, Alignment, Placement
from ragcheck.facts.rules.conflicts.suspicion import Suspicion
from ragcheck.facts.rules.learned import saturating
from ragcheck.text.meaning import contrasts_of
from ragcheck.text.passage import Passage
from ragcheck.text.tokens import FREE, Token

_WINDOW = 9  # tokens on each side
_NEAREST = 3  # later anchors that each one is paired with
_MOST_ANCHORS = 24

_Context = dict[str, float]


class _Anchor(NamedTuple):
    """A value, or a word such as "buyer" that excludes others."""

    placement: Placement
    token: Token
    places: list[Token]  # in the reply


def swapped_anchors(alignment: Alignment, placements: Sequence[Placement]) -> Iterator[Suspicion]:
    """Asks of two anchors whether their neighbouring words fit better crossed."""
    anchors = _anchors(alignment, placements)
    pairs = [
        (first, second)
        for index, first in enumerate(anchors)
        for second in [other for other in anchors[index + 1 :] if _are_rivals(first.token, other.token)][
            :_NEAREST
        ]
        if (first.places or second.places) and not set(first.places) & set(second.places)
    ]
    if not pairs:
        return
    contexts = {anchor.token: _contexts(alignment, anchor, anchors) for pair in pairs for anchor in pair}
    for first, second in pairs:
        signals = _crossing(contexts[first.token], contexts[second.token])
        if signals["crossed"] < 0.1:
            continue
        both = bool(first.places and second.places)
        signals["one_sided"] = float(not both)
        signals["one_sided_crossed"] = signals["crossed_share"] * (not both)
        signals["words"] = float(not first.token.value)
        signals["one_statement"] = float(first.placement is second.placement)
        signals["repeated"] = float(len(first.places) > 1 or len(second.places) > 1)
        if both:
            signals["one_clause"] = float(first.places[0].clause == second.places[0].clause)
        shown = second if not first.places else first
        blamed = (first if shown is second else second).placement
        yield Suspicion("swap", blamed, alignment.clause_of(shown.places[0]), signals)


def _anchors(alignment: Alignment, placements: Sequence[Placement]) -> list[_Anchor]:
    anchors = [
        _Anchor(
            placement,
            token,
            [p for p, like in match.places if like >= SAME_FIGURE and alignment.asserts(p.clause)],
        )
        for placement in placements
        for token, match in zip(placement.statement.tokens, placement.matches, strict=True)
        if (not token.value.is_idle if token.value else contrasts_of(token.stem))
    ]
    said = [anchor for anchor in anchors if anchor.places or anchor.placement.statement.weight]
    return said[:_MOST_ANCHORS]


def _are_rivals(first: Token, second: Token) -> bool:
    if not first.value or not second.value:
        return second.stem in contrasts_of(first.stem) if not first.value else False
    dimensions = {first.value.dimension, second.value.dimension}
    is_price = FREE in (first.stem, second.stem) and dimensions == {"money", "percent"}
    return first.stem != second.stem and (len(dimensions) == 1 or is_price)


def _is_bounded(token: Token) -> bool:
    return bool(token.value and token.value.bound)


def _contexts(alignment: Alignment, anchor: _Anchor, anchors: Sequence[_Anchor]) -> tuple[_Context, _Context]:
    """The anchor's surroundings in the reference and in the reply, both in the reference's stems."""
    wanted: _Context = {}
    for twin in anchors:
        if twin.token.stem == anchor.token.stem:
            for token, nearness in _surroundings(twin.placement.statement.passage, twin.token):
                _note(wanted, token.stem, token, nearness)
            _note_own(wanted, twin.token, twin.placement.statement.passage)
    given: _Context = {}
    for place in anchor.places[:3]:
        for token, nearness in _surroundings(alignment.reply, place):
            for stem, likeness in alignment.meanings.get(token.stem, ()):
                _note(given, stem, token, nearness * likeness)
        _note_own(given, place, alignment.reply)
    return wanted, given


def _note(context: _Context, stem: str, token: Token, nearness: float) -> None:
    keys = [stem]
    if token.value and token.value.bound:
        keys.append(f"{stem} {token.value.bound}")
    elif token.phrase.conditional and not token.value:
        keys.append(f"{stem} {token.denied}")
    for key in keys:
        context[key] = max(context.get(key, 0.0), nearness * token.weight)


def _note_own(context: _Context, anchor: Token, passage: Passage) -> None:
    if anchor.value and anchor.value.bound:
        context[f"bound {anchor.value.bound}"] = 0.5
    if passage.clauses[anchor.clause].negative:
        context["a denial"] = 0.8


def _surroundings(passage: Passage, anchor: Token) -> Iterator[tuple[Token, float]]:
    """What a value is about mostly stands before it, in its clause, with no rival in between."""
    clauses, tokens = passage.clauses, passage.tokens
    sentence = clauses[anchor.clause].sentence
    for step, nearness in ((-1, 1.0), (1, 0.8)):
        stop = max(-1, min(len(tokens), anchor.position + step * (_WINDOW + 1)))
        for previous, token in pairwise(tokens[index] for index in range(anchor.position, stop, step)):
            if token.clause != previous.clause:
                same_line = clauses[token.clause].sentence.line == sentence.line
                if step > 0 or not same_line:
                    break
                nearness *= 0.35
            elif token.phrase is not previous.phrase and not (
                token.phrase.conditional or previous.phrase.conditional
            ):
                nearness *= 0.75
            if _are_rivals(anchor, token) and _is_bounded(anchor) == _is_bounded(token):  # else a threshold
                nearness *= 0.3
            elif token.stem != anchor.stem:
                yield token, nearness
            nearness *= 0.95


def _crossing(first: tuple[_Context, _Context], second: tuple[_Context, _Context]) -> Signals:
    straight, crossed = [0.0, 0.0], [0.0, 0.0]
    for key in (first[0].keys() | second[0].keys()) & (first[1].keys() | second[1].keys()):
        wanted = first[0].get(key, 0.0) - second[0].get(key, 0.0)
        product = wanted * (first[1].get(key, 0.0) - second[1].get(key, 0.0))
        (straight if product > 0 else crossed)[wanted > 0] += abs(product)
    return {
        "crossed": saturating(sum(crossed), 0.6),
        "straight": saturating(sum(straight), 0.6),
        "both_crossed": saturating(min(crossed), 0.2),
        "both_straight": saturating(min(straight), 0.2),
        "crossed_share": sum(crossed) / (sum(crossed) + sum(straight) + 0.15),
    }
