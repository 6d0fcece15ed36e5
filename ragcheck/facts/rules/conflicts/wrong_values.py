"""A value that the reference does not hold, in the place of one that it does."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from ragcheck.facts.logistic import Signals
from ragcheck.facts.rules.alignment import SAME_FIGURE, Alignment, Placement
from ragcheck.facts.rules.conflicts.suspicion import Suspicion, fit, slot_signals
from ragcheck.facts.rules.learned import saturating
from ragcheck.text.tokens import FREE, Token
from ragcheck.text.values import DAY, VAGUE, Value

_MOST_RIVALS = 16
_MOST_SLOTS = 12
_KIN = {"day": "duration", "age": "duration", "points": "money", "percent": "money", "date": "duration"}


def wrong_values(alignment: Alignment, placements: Sequence[Placement]) -> Iterator[Suspicion]:
    slots = [
        (placement, index, token.value)
        for placement in placements
        for index, token in enumerate(placement.statement.tokens)
        if token.value and not token.value.is_idle
    ]
    if not slots:
        return
    rivals = _rivals(alignment, slots)
    foreign = sum(alignment.is_foreign(rival) for rival in rivals)
    for rival in rivals:
        assert rival.value
        fitting = [
            slot for slot in slots if _kinship(slot[2], rival.value) and not slot[2].equals(rival.value)
        ]
        # A value said twice, or a code, can only stand for one that is not said.
        if not alignment.is_foreign(rival) or rival.value.dimension in ("code", "link"):
            fitting = [slot for slot in fitting if not slot[0].matches[slot[1]].likeness]
        fitting.sort(
            key=lambda slot: (slot[0].matches[slot[1]].likeness, -slot[0].affinity.get(rival.clause, 0))
        )
        options = [(*slot[:2], _signals(alignment, *slot, rival)) for slot in fitting[:_MOST_SLOTS]]
        if options:
            placement, index, signals = max(options, key=lambda option: _rank(option[0], option[2]))
            if (
                alignment.is_known_elsewhere(rival)
                and alignment.backing(rival.clause) > signals["same_sentence"]
            ):
                continue  # another entry says so, of this very subject
            signals["many_foreign"] = saturating(max(0, foreign - 1), 2)
            differing = (placement.statement.tokens[index],), (rival,)
            yield Suspicion("value", placement, alignment.clause_of(rival), signals, *differing)


def flipped_bounds(alignment: Alignment, placements: Sequence[Placement]) -> Iterator[Suspicion]:
    """ "Up to 20 kg" for "over 20 kg"."""
    bounds: defaultdict[str, set[int]] = defaultdict(set)
    for token in alignment.reference.passage.tokens:
        if token.value:
            bounds[token.stem].add(token.value.bound)
    for placement in placements:
        for index, token in enumerate(placement.statement.tokens):
            if not token.value or not token.value.bound or len(bounds[token.stem]) > 1:
                continue
            places = [place for place, _ in placement.matches[index].places]
            if places and all(place.value and place.value.bound == -token.value.bound for place in places):
                clause = alignment.clause_of(places[0])
                if clause.negative == placement.statement.clause.negative:  # else it is the converse
                    signals = slot_signals(alignment, placement, index, places[0])
                    yield Suspicion("bound", placement, clause, signals)


def _rivals(alignment: Alignment, slots: Sequence[tuple[Placement, int, Value]]) -> list[Token]:
    allowed: defaultdict[str, int] = defaultdict(int)
    for placement, index, _ in slots:
        allowed[placement.statement.tokens[index].stem] += 1
    doubtful = {  # known only from an aside, where the same figure may count something else
        place.stem
        for placement, index, _ in slots
        if not placement.statement.weight
        for place, _ in placement.matches[index].places
    } - {place.stem for p, index, _ in slots if p.statement.weight for place, _ in p.matches[index].places}
    stated = [
        token
        for token in alignment.reply.tokens
        if token.value and not token.value.is_idle and alignment.asserts(token.clause)
    ]
    foreign = [token for token in stated if alignment.is_foreign(token) or token.stem in doubtful]
    repeated = [t for t in stated if 0 < allowed.get(t.stem, 0) < len(alignment.places_of(t.stem))]
    dimensions = {value.dimension for _, _, value in slots}
    foreign.sort(key=lambda token: token.value is not None and token.value.dimension not in dimensions)
    return list(dict.fromkeys((*foreign, *repeated)))[:_MOST_RIVALS]


def _kinship(wanted: Value, given: Value) -> float:
    """1 for the same dimension; a half where the one may be written for the other."""
    first, second = wanted.dimension, given.dimension
    if first == second or ({first, second} == {"money", "percent"} and 0 in (wanted.amount, given.amount)):
        return 1.0
    if isinstance(wanted.amount, str) != isinstance(given.amount, str) and "date" not in (first, second):
        return 0.0
    return (
        0.5
        if first in VAGUE or second in VAGUE or _KIN.get(first, first) == _KIN.get(second, second)
        else 0.0
    )


def _signals(alignment: Alignment, placement: Placement, index: int, value: Value, rival: Token) -> Signals:
    assert rival.value
    token, match = placement.statement.tokens[index], placement.matches[index]
    same_dimension = _kinship(value, rival.value) == 1
    missing = not match.likeness
    signals = slot_signals(alignment, placement, index, rival)
    elsewhere = not missing and rival.clause not in match.by_clause
    return signals | {
        "missing": float(missing),
        "same_dimension": float(same_dimension),
        "missing_same_dimension": float(missing and same_dimension),
        "displaced": float(elsewhere and placement.best == rival.clause),
        "known": float(not alignment.is_foreign(rival)),
        "said_twice": float(not alignment.is_foreign(rival) and len(alignment.places_of(rival.stem)) > 1),
        "same_figure": float(alignment.explained.get(rival.stem) == SAME_FIGURE),
        "free_wanted": float(token.stem == FREE),
        "free_given": float(rival.stem == FREE),
        "in_words": float(rival.value.figure is None and not isinstance(rival.value.amount, str)),
        "one": float(rival.value.figure == 1 or (rival.value.figure is None and rival.value.amount == DAY)),
        "same_bound": float(value.bound != 0 and value.bound == rival.value.bound),
        "derived": float(alignment.follows(rival)),
        "spelt": float(
            not alignment.reply.text[rival.start].isdigit()
            and rival.value.figure is not None
            and rival.value.dimension in VAGUE
        ),
        "in_condition": float(rival.phrase.conditional),
    }


def _rank(placement: Placement, signals: Signals) -> float:
    return (
        fit(signals)
        + 2 * signals["missing"]
        + 2.5 * signals["same_dimension"]
        + placement.statement.weight / 2
    )
