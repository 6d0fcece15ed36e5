"""A yes for a no: one side denies what the other affirms."""

from collections.abc import Iterator, Sequence

from ragcheck.facts.rules.alignment import CLOSE, Alignment, Placement
from ragcheck.facts.rules.conflicts.suspicion import Suspicion
from ragcheck.facts.rules.learned import Signals, saturating
from ragcheck.text.lexicon import pattern
from ragcheck.text.meaning import axis_of, contrasts_of
from ragcheck.text.passage import Clause, Passage
from ragcheck.text.tokens import FREE, Token

_LEAST_AFFINITY = 0.1
_MOST_CLAUSES = 80


def flipped_statements(alignment: Alignment, placements: Sequence[Placement]) -> Iterator[Suspicion]:
    clauses = alignment.reply.clauses
    nearest: dict[int, Placement] = {}
    for placement in placements:
        for index, affinity in placement.affinity.items():
            if index not in nearest or affinity > nearest[index].affinity[index]:
                nearest[index] = placement
    pairs = {(placement, placement.best): None for placement in placements if placement.best is not None}
    pairs.update({(nearest[index], index): None for index in sorted(nearest)[:_MOST_CLAUSES]})
    denials = (_denials(alignment.reference.passage), _denials(alignment.reply))
    for placement, index in pairs:
        if placement.affinity[index] < _LEAST_AFFINITY or not alignment.asserts(index):
            continue
        signals = _word_flips(alignment, placement, index)
        wanted, given = placement.statement.clause, clauses[index]
        if wanted.negative == given.negative and not (signals["flipped"] or signals["axis_flipped"]):
            continue
        is_lost = wanted.negative or (not given.negative and any(token.denied for token in wanted.tokens))
        agreeing = (
            a for c, a in placement.affinity.items() if c != index and clauses[c].negative == wanted.negative
        )
        fitting = (
            other.affinity.get(index, 0.0)
            for other in placements
            if other is not placement and other.statement.clause.negative == given.negative
        )
        affinity = placement.affinity[index]
        mass = sum(token.weight for token in given.tokens)
        signals |= {
            "opposed": float(wanted.negative != given.negative),
            "affinity": affinity,
            "head_in_place": signals["head_flipped"] * min(1.0, 2 * affinity),
            "head_and_last_denial": signals["head_flipped"] * (not denials[is_lost]),
            "affirms": float(_affirms(given if is_lost else wanted)),
            "other_wording": saturating(sum(t.weight for t in given.tokens if alignment.is_foreign(t)), 2),
            "opposed_affinity": affinity * (wanted.negative != given.negative),
            "precision": sum(t.weight for t in given.tokens if not alignment.is_foreign(t)) / mass,
            "mutual": float(placement.best == index and nearest[index] is placement),
            "said_rightly": min(1.0, max(agreeing, default=0.0) / affinity),
            "fits_another": min(1.0, max(fitting, default=0.0) / affinity),
            "denial_lost": float(is_lost),
            "no_denial_left": float(is_lost and not denials[1]),
            "no_denial_wanted": float(not is_lost and not denials[0]),
            "as_many_denials": float(denials[0] == denials[1]),
            "only": float(
                _has("only", placement.statement.passage, wanted) != _has("only", alignment.reply, given)
            ),
            "otherwise": float(_has("otherwise", alignment.reply, given)),
            "new_condition": float(
                any(t.phrase.conditional and alignment.is_foreign(t) for t in given.tokens)
            ),
        }
        yield Suspicion("polarity", placement, given, signals)


def flipped_costs(alignment: Alignment, placements: Sequence[Placement]) -> Iterator[Suspicion]:
    """Free in the reference and paid in the reply, or the other way round."""
    stated = [token for token in alignment.reply.tokens if alignment.asserts(token.clause)]
    free = [token for token in stated if token.stem == FREE][:_MOST_CLAUSES]
    paid = [token for token in stated if _is_cost(token)][:_MOST_CLAUSES]
    if not free and not paid:
        return
    wanted = [token for placement in placements for token in placement.statement.tokens]
    any_free, any_paid = any(token.stem == FREE for token in wanted), any(map(_is_cost, wanted))
    for placement in placements:
        tokens = placement.statement.tokens
        is_free = any(token.stem == FREE for token in tokens)
        if not is_free and not any(map(_is_cost, tokens)):
            continue
        same, opposite = (free, paid) if is_free else (paid, free)
        agreeing = {token.clause for token in same}
        rivals = [token for token in opposite if not is_free or token.clause not in agreeing]
        if not rivals:
            continue
        rival = max(rivals, key=lambda token: placement.affinity.get(token.clause, 0.0))
        others = (other.affinity.get(rival.clause, 0.0) for other in placements if other is not placement)
        signals = {
            "free_lost": float(is_free),
            "never_said_rightly": float(not same),
            "never_wanted": float(not (any_paid if is_free else any_free)),
            "affinity": placement.affinity.get(rival.clause, 0.0),
            "said_rightly": max((placement.affinity.get(clause, 0.0) for clause in agreeing), default=0.0),
            "fits_another": max(others, default=0.0),
            "best_clause": float(placement.best == rival.clause),
            "amount": float(is_free and rival.value is not None),
            "amount_found": float(
                any(t.value and m.likeness for t, m in zip(tokens, placement.matches, strict=True))
            ),
            "negative": float(alignment.clause_of(rival).negative or placement.statement.clause.negative),
        }
        yield Suspicion("cost", placement, alignment.clause_of(rival), signals)


def _word_flips(alignment: Alignment, placement: Placement, clause: int) -> Signals:
    flipped = kept = conditions = axis_flipped = axis_kept = opposites = heads = 0.0
    said = alignment.reply.clauses[clause].tokens
    for token, match in zip(placement.statement.tokens, placement.matches, strict=True):
        places = [place for place, likeness in match.places if place.clause == clause and likeness >= CLOSE]
        if not places:
            opposites += not token.value and any(place.stem in contrasts_of(token.stem) for place in said)
            continue
        axis = "" if token.value else axis_of(token.stem)
        if not all(_differ(token, place) for place in places):
            kept += token.weight * (token.denied or places[0].denied)
            axis_kept += bool(axis)
            conditions += bool(
                token.value and places[0].value and token.value.bound * places[0].value.bound < 0
            )
        elif token.phrase.conditional or places[0].phrase.conditional:
            conditions += token.weight
        else:
            flipped += token.weight
            heads += token.is_head or places[0].is_head
            axis_flipped += bool(axis)
    return {
        "flipped": saturating(flipped, 0.7),
        "head_flipped": min(1.0, heads),
        "kept": saturating(kept, 0.7),
        "axis_flipped": min(1.0, axis_flipped),
        "axis_kept": min(1.0, axis_kept),
        "condition_flipped": saturating(conditions, 0.5),  # "not after 7 days" is "within 7 days"
        "opposite_word": min(1.0, opposites),
    }


def _differ(first: Token, second: Token) -> bool:
    """One is plainly denied, and the other is nowhere near a denial."""
    if first.denied == second.denied or FREE in (first.stem, second.stem):
        return False
    return not (second if first.denied else first).phrase.negative


def _affirms(clause: Clause) -> bool:
    """It says "can" or "must" outright."""
    return any(
        not token.value and not token.denied and axis_of(token.stem) in ("can", "need")
        for token in clause.tokens
    )


def _is_cost(token: Token) -> bool:
    if token.value:
        return token.value.dimension == "money" and token.stem != FREE and not token.phrase.conditional
    is_affirmed = not (token.denied or token.phrase.negative or token.phrase.conditional)
    return is_affirmed and axis_of(token.stem) == "cost" and all(t.stem != FREE for t in token.phrase.tokens)


def _denials(passage: Passage) -> int:
    return sum(clause.negative or any(token.denied for token in clause.tokens) for clause in passage.clauses)


def _has(name: str, passage: Passage, clause: Clause) -> bool:
    return pattern(name, passage.languages).search(passage.folded, clause.start, clause.end + 1) is not None
