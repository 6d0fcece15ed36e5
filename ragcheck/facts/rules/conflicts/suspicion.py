"""What the searches for contradictions share."""

from typing import NamedTuple

from ragcheck.facts.logistic import Signals
from ragcheck.facts.rules.alignment import CLOSE, Alignment, Placement
from ragcheck.text.passage import Clause
from ragcheck.text.tokens import Token


class Suspicion(NamedTuple):
    """A clause that may contradict a statement, before it is weighed."""

    kind: str  # names the model that weighs it
    placement: Placement
    clause: Clause  # of the reply
    signals: Signals
    wanted: tuple[Token, ...] = ()  # where it is known: the words that differ, in the statement
    given: tuple[Token, ...] = ()  # and in the clause


def slot_signals(alignment: Alignment, placement: Placement, index: int, rival: Token) -> Signals:
    """How exactly `rival`, in the reply, stands in the place of the statement's token at `index`."""
    tokens, matches = placement.statement.tokens, placement.matches

    clauses = alignment.reply.clauses
    sentence = clauses[rival.clause].sentence
    around = [c for c in range(rival.clause - 1, rival.clause + 2) if 0 <= c < len(clauses)]
    around = [c for c in around if clauses[c].sentence is sentence]
    total = in_clause = in_sentence = 0.0
    for position, (token, match) in enumerate(zip(tokens, matches, strict=True)):
        if position != index:
            total += token.weight
            in_clause += token.weight * match.by_clause.get(rival.clause, 0.0)
            in_sentence += token.weight * max(match.by_clause.get(c, 0.0) for c in around)
    before, after = neighbours(placement, index, rival)
    return {
        "same_clause": in_clause / total if total else 0.0,
        "same_sentence": in_sentence / total if total else 0.0,
        "best_clause": float(placement.best == rival.clause),
        "one_neighbour": max(before, after),
        "both_neighbours": min(before, after),
    }


def neighbours(placement: Placement, index: int, rival: Token) -> tuple[float, float]:
    """Whether `rival` has the same word before it, and the same after it, as the token at `index`."""

    def beside(step: int) -> float:
        for neighbour, worth in ((index + step, 1.0), (index + 2 * step, 0.6)):
            if 0 <= neighbour < len(placement.matches):
                for place, likeness in placement.matches[neighbour].places:
                    if likeness >= CLOSE and 0 < (place.position - rival.position) * step <= 2:
                        return worth
        return 0.0

    return beside(-1), beside(1)


def fit(signals: Signals) -> float:
    """To choose the likeliest of several slots."""
    return signals["same_clause"] + signals["same_sentence"] + signals["one_neighbour"] / 2
