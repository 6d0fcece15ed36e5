"""Narrows two sentences that disagree to the words in which they differ."""

import re
from bisect import bisect_left
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import groupby, product

from ragcheck.text.enumerations import listed_items
from ragcheck.text.korean import without_particles
from ragcheck.text.meaning import axis_of, contrasts_of, related
from ragcheck.text.morphology import Role
from ragcheck.text.normal import Span, squeeze
from ragcheck.text.passage import Passage, read_passage
from ragcheck.text.tokens import FREE, Token
from ragcheck.text.values import VAGUE, Value, bound_of
from ragcheck.text.words import WORD, is_attached, read_word

_Pair = tuple[Span, Span]  # in the expected sentence, and in the reply's

_WORD = re.compile(WORD)
_MOST_COMPARED = 40  # values or runs of words on each side
_NEIGHBOURS = 4  # tokens on each side of a value that tell what it is about
_ALIKE = 0.6
_TELLING = 0.45  # the weight below which a word alone is no difference
_SAME_PLACE = 0.8  # how well two stretches' neighbours must agree, where there are others
_STATED = 0.5  # the share of a fact's or an item's words that shows it to be there


class _Side:
    """A text, to be compared with another."""

    def __init__(self, text: str) -> None:
        self.passage: Passage = read_passage(text, skip_markup=True)
        self.tokens = self.passage.tokens
        self.values = [token for token in self.tokens if token.value]
        self._stems = {token.stem for token in self.tokens}
        self._squeezed = squeeze(text)
        self._distinct = list({token.stem: token.value for token in self.values if token.value}.values())

    def has(self, token: Token) -> bool:
        if token.stem in self._stems:
            return True
        if token.value:
            return any(map(token.value.equals, self._distinct))
        if "가" <= token.stem[0] <= "힣" and len(token.stem) > 1 and token.stem in self._squeezed:
            return True
        return any(
            likeness >= _ALIKE and stem in self._stems for stem, likeness in related(token.stem).items()
        )

    def near(self, token: Token) -> dict[str, float]:
        """The stems around a token, the nearer the weightier. Those before it say most."""
        around = self.tokens[max(0, token.position - _NEIGHBOURS) : token.position + _NEIGHBOURS]
        return {
            other.stem: (1 if other.position < token.position else 0.5) / abs(other.position - token.position)
            for other in around
            if other is not token and not other.value
        }

    def words(self, span: Span) -> str:
        written = self.passage.text[slice(*span)]
        is_value = any(token.end == span[1] and token.stem != FREE for token in self.values)
        return written if is_value else without_particles(written)


def differing_words(expected: str, said: str) -> tuple[str, str]:
    """The smallest span of each, such as "5일" and "10일". The whole sentence where none stands out."""
    right, wrong = _Side(expected), _Side(said)
    for find in (_values, _bounds, _denials, _opposites, _replacements):
        if pair := find(right, wrong):
            return right.words(pair[0]), wrong.words(pair[1])
    return expected, said


def _closeness(right: _Side, wrong: _Side, first: Token, second: Token) -> float:
    near = wrong.near(second)
    return sum(min(weight, near.get(stem, 0)) for stem, weight in right.near(first).items())


def _value_pairs(right: _Side, wrong: _Side) -> Iterator[tuple[Token, Value, Token, Value]]:
    for first, second in product(right.values[:_MOST_COMPARED], wrong.values[:_MOST_COMPARED]):
        if first.value and second.value:
            yield first, first.value, second, second.value


def _values(right: _Side, wrong: _Side) -> _Pair | None:
    """A value may be wrong although the other text has it too, for something else."""
    rightful: dict[Token, float] = {}
    rivals = []
    for first, stated, second, given in _value_pairs(right, wrong):
        closeness = _closeness(right, wrong, first, second)
        if stated.equals(given):
            rightful[second] = max(rightful.get(second, 0), closeness)
        elif stated.dimension == given.dimension:
            rivals.append((closeness + 1, closeness, first, second))
        elif not wrong.has(first) and (closeness or stated.figure == given.figure):
            is_akin = {stated.dimension, given.dimension} & VAGUE or stated.figure == given.figure
            rivals += (
                [(closeness, closeness, first, second)]
                if is_akin or FREE in (first.stem, second.stem)
                else []
            )
    ranked = [
        (rank + (second not in rightful) + (not wrong.has(first)), -index, first, second)
        for index, (rank, closeness, first, second) in enumerate(rivals)
        if closeness > rightful.get(second, -1)
    ]
    if not ranked:
        return None
    *_, first, second = max(ranked)
    return _whole_value(right, first), _whole_value(wrong, second)


def _whole_value(side: _Side, token: Token) -> Span:
    """With the other end of its range, or with the denial that makes a fee free."""
    if token.stem == FREE:
        return _with_denial(side, token)
    other = (token.value and token.value.other_end) or token
    return min(token.start, other.start), max(token.end, other.end)


def _bounds(right: _Side, wrong: _Side) -> _Pair | None:
    """ "3만 원 이상" and "3만 원 미만"."""
    pairs = [pair for pair in _value_pairs(right, wrong) if pair[1].equals(pair[3])]
    agreed = {second for _, stated, second, given in pairs if stated.bound == given.bound}
    for _, stated, second, given in pairs:
        if stated.bound * given.bound < 0 and second not in agreed:
            return _with_bound(right, stated), _with_bound(wrong, given)
    return None


def _with_bound(side: _Side, value: Value) -> Span:
    return bound_of(side.passage.folded, value)[1]


def _denials(right: _Side, wrong: _Side) -> _Pair | None:
    return _denial(right, wrong) or ((pair := _denial(wrong, right)) and (pair[1], pair[0]))


def _denial(denying: _Side, affirming: _Side) -> _Pair | None:
    """What one side denies, with its denial, and the same word where the other side does not deny it."""
    plain = {token.stem: token for token in reversed(affirming.tokens) if not token.denied}
    denied = {token.stem for token in affirming.tokens if token.denied}
    heads = [token for token in denying.tokens if token.denied and token.phrase.negative and not token.value]
    heads = [token for token in heads if token.is_head or axis_of(token.stem)]
    for token in sorted(heads, key=lambda token: not axis_of(token.stem)):
        alike = [stem for stem, likeness in related(token.stem).items() if likeness >= _ALIKE]
        alike += [stem for stem in plain if axis_of(token.stem) and axis_of(stem) == axis_of(token.stem)]
        if denied.intersection(alike):
            continue
        other = plain.get(token.stem) or next((plain[stem] for stem in sorted(alike) if stem in plain), None)
        if other and other.phrase.conditional == token.phrase.conditional:
            return _with_denial(denying, token), _with_verb(affirming, other)
    return None


def _with_denial(side: _Side, token: Token) -> Span:
    folded = side.passage.folded
    words = _WORD.finditer(folded, token.phrase.start, token.phrase.end)
    denials = [w.span() for w in words if read_word(w[0], is_attached(folded, w.start())).roles & Role.DENIES]
    start, end = _with_verb(side, token)
    nearest = min(denials, key=lambda span: abs(span[0] - token.start), default=(start, end))
    return min(start, nearest[0]), max(end, nearest[1])


def _with_verb(side: _Side, token: Token) -> Span:
    """ "수" says nothing alone, so it is shown as "환불할 수 있어요"."""
    folded = side.passage.folded
    if folded[token.start] != "수" or axis_of(token.stem) != "can":
        return token.start, token.end
    verb = _WORD.match(folded, token.end + 1)
    start = side.tokens[token.position - 1].start if token.position else token.start
    return start, verb.end() if verb else token.end


def _opposites(right: _Side, wrong: _Side) -> _Pair | None:
    stated = {token.stem: token for token in reversed(right.tokens) if not wrong.has(token)}
    for token in wrong.tokens:
        rivals = [] if token.value or right.has(token) else sorted(contrasts_of(token.stem) & stated.keys())
        if rivals:
            other = max((stated[stem] for stem in rivals), key=lambda o: _closeness(right, wrong, o, token))
            return _span(_run_of(other, right, wrong)), _span(_run_of(token, wrong, right))
    return None


def _runs(side: _Side, other: _Side) -> list[list[Token]]:
    """The stretches of words that the other side lacks."""
    groups = groupby(side.tokens, lambda token: (other.has(token), id(token.phrase)))
    runs = (list(tokens) for (is_shared, _), tokens in groups if not is_shared)
    return [run for run in runs if max(token.weight for token in run) >= _TELLING]


def _run_of(token: Token, side: _Side, other: _Side) -> list[Token]:
    return next((run for run in _runs(side, other) if token in run and len(run) <= 2), [token])


def _span(run: Sequence[Token]) -> Span:
    return run[0].start, run[-1].end


def _replacements(right: _Side, wrong: _Side) -> _Pair | None:
    """Two stretches that stand between the same words, or the only two."""
    pairs = list(product(_runs(right, wrong)[:_MOST_COMPARED], _runs(wrong, right)[:_MOST_COMPARED]))
    shared = sum(map(right.has, wrong.tokens))
    if not pairs or not shared:
        return None

    def fit(pair: tuple[list[Token], list[Token]]) -> float:
        first, second = pair
        edges = _closeness(right, wrong, first[0], second[0]) + _closeness(
            right, wrong, first[-1], second[-1]
        )
        return edges * min(max(token.weight for token in run) for run in pair)

    ranked = sorted(pairs, key=fit, reverse=True)
    if len(pairs) == 1:
        stands_out = 2 * shared >= len(wrong.tokens) or fit(pairs[0]) > 0
    else:
        stands_out = fit(ranked[0]) >= max(_SAME_PLACE, 1.5 * fit(ranked[1]))
    return (_span(ranked[0][0]), _span(ranked[0][1])) if stands_out else None


def lacking_words(fact: str, answer: str) -> list[str]:
    """The items or values of a fact that an answer lacks, if it states the rest. Spans of `fact`."""
    wanted, given = _Side(fact), _Side(answer)
    spans: list[Span] = []
    for items in _lists(wanted.passage):
        lacking = _lacking_items(items, wanted, given)
        spans += lacking if len(lacking) < len(items) else []
    absent = [token for token in wanted.values if token.stem != FREE and not given.has(token)]
    if _share([token for token in wanted.tokens if token not in absent], given) >= _STATED:
        spans += (_whole_value(wanted, token) for token in absent)
    outermost: list[Span] = []
    for start, end in sorted(spans, key=lambda span: (span[0], -span[1])):
        if not outermost or start >= outermost[-1][1]:
            outermost.append((start, end))
    return list(dict.fromkeys(fact[start:end] for start, end in outermost))


def _lists(passage: Passage) -> Iterator[list[Span]]:
    yield [(line.start, line.end) for line in passage.sentences if line.form == "item"]
    for sentence in passage.sentences:
        yield from listed_items(passage.folded, sentence.start, sentence.end)


def _lacking_items(items: list[Span], wanted: _Side, given: _Side) -> list[Span]:
    """An item is told by the words that the others do not have: "credit card" is not in "debit card"."""
    starts = [token.start for token in wanted.tokens]
    tokens = [wanted.tokens[bisect_left(starts, start) : bisect_left(starts, end)] for start, end in items]
    # A compound is told by its first part: "네이버페이" is not in "카카오페이".
    tokens = [[next(word) for _, word in groupby(item, lambda token: token.start)] for item in tokens]
    counts = Counter(stem for item in tokens for stem in {token.stem for token in item})
    own = [[token for token in item if counts[token.stem] == 1] or item for item in tokens]
    return [span for span, words in zip(items, own, strict=True) if words and _share(words, given) < _STATED]


def _share(tokens: Sequence[Token], side: _Side) -> float:
    total = sum(token.weight for token in tokens)
    return sum(token.weight for token in tokens if side.has(token)) / total if total else 0.0
