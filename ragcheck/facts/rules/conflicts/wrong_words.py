"""A wrong detail in the place of a right one."""

from collections.abc import Iterator, Sequence

from ragcheck.facts.rules.alignment import CLOSE, Alignment, Placement
from ragcheck.facts.rules.conflicts.suspicion import Suspicion, fit, slot_signals
from ragcheck.text.meaning import contrasts_of

_MOST_TRIED = 6


def excluded_words(alignment: Alignment, placements: Sequence[Placement]) -> Iterator[Suspicion]:
    """The reply has, in a word's place, one that the word lists say excludes it."""
    for placement in placements:
        statement = placement.statement
        for index, (token, match) in enumerate(zip(statement.tokens, placement.matches, strict=True)):
            if token.value or not contrasts_of(token.stem):
                continue
            rivals = [p for stem in sorted(contrasts_of(token.stem)) for p in alignment.places_holding(stem)]
            options = [
                (rival, slot_signals(alignment, placement, index, rival))
                for rival in rivals[:_MOST_TRIED]
                if alignment.asserts(rival.clause) and match.by_clause.get(rival.clause, 0.0) < CLOSE
            ]
            if not options:
                continue
            rival, signals = max(options, key=lambda option: fit(option[1]) + alignment.is_foreign(option[0]))
            held = placement.affinity.get(rival.clause, 0.0)
            if not alignment.is_foreign(rival) and alignment.claimed.get(rival.clause, 0.0) > 1.3 * held:
                continue  # the clause is about the other branch, where that word is right
            clause = alignment.clause_of(rival)
            if rival.denied != token.denied or clause.negative != statement.clause.negative:
                continue  # "not the buyer" agrees with "the seller"
            signals |= {
                "foreign": float(alignment.is_foreign(rival)),
                "missing": float(match.likeness < CLOSE),
                "news": statement.news[index],
                "rival_weight": rival.weight,
            }
            yield Suspicion("word", placement, clause, signals, (token,), (rival,))
