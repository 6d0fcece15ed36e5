"""Whether a text answers a closed question with yes or with no."""

from collections.abc import Sequence
from typing import NamedTuple

from ragcheck.facts.rules.reference import Question
from ragcheck.text.lexicon import pattern
from ragcheck.text.meaning import axis_of
from ragcheck.text.passage import Clause, Passage
from ragcheck.text.tokens import FREE, Token


class Stance(NamedTuple):
    """A yes or a no, and the clause that gives it."""

    is_yes: bool
    is_outright: bool  # it says "yes" or "no"; otherwise the first statement's polarity tells
    clause: Clause


def stance_of(passage: Passage, stating: Sequence[Clause], question: Question) -> Stance | None:
    """`stating` holds the passage's clauses that are more than courtesy."""
    for clause in passage.clauses[:3]:
        opening = passage.folded[clause.sentence.start : clause.sentence.end].lstrip("*\"' ")
        for name in ("no", "yes"):
            if pattern(name, passage.languages).match(opening):
                return Stance(name == "yes", True, clause)
    return implied_stance(stating, question)


def implied_stance(stating: Sequence[Clause], question: Question) -> Stance | None:
    clause = next((clause for clause in stating if clause.tokens), next(iter(stating), None))
    if clause is None or not question.is_closed:
        return None
    asked = _signs(question.passage.tokens)
    said = _signs([token for token in clause.tokens if not token.phrase.conditional])
    for axis in ("cost", "need"):
        if axis in asked and axis in said:
            return Stance(asked[axis] == said[axis], False, clause)
    return Stance(not clause.negative, False, clause)


def _signs(tokens: Sequence[Token]) -> dict[str, bool]:
    """Whether there is a cost, and whether there is a need."""
    signs = {axis: not token.denied for token in tokens if not token.value and (axis := axis_of(token.stem))}
    for token in tokens:
        if token.value and token.value.dimension == "money":
            signs["cost"] = token.stem != FREE
    return signs
