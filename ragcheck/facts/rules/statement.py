"""One statement of an expected answer, and whether it is a branch: one of several alternatives."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import dropwhile, groupby, pairwise, takewhile

from ragcheck.text.meaning import contrasts_of
from ragcheck.text.morphology import Role
from ragcheck.text.passage import Clause, Passage
from ragcheck.text.tokens import FREE, Token
from ragcheck.text.values import VAGUE

_STEP = re.compile(r"\W*(?:step|шаг) ?\d|\W*\d+ ?단계", re.IGNORECASE)
_MOST_PARALLEL = 12  # no reply is expected to give each of a longer list


@dataclass(slots=True, eq=False)
class Statement:
    """One clause of a reference. Those with a weight are its facts."""

    text: str
    passage: Passage
    clause: Clause
    tokens: list[Token]
    news: list[float]  # for each token, how much it adds to the question
    condition: tuple[int, int] | None = None  # where the passage says when the statement holds
    is_branch: bool = False  # one of several alternatives
    is_parallel: bool = False  # that, or a row of a table, or one of a list of things
    is_courtesy: bool = False
    need: float = 0.0  # the chance that the question needs it
    weight: float = 0.0  # 0 for an aside
    own: list[float] = field(default_factory=list)  # `news`, shared out among the statements with that stem

    @property
    def is_bare(self) -> bool:
        """Only a link or a number, such as that of a step."""
        return all(token.value and token.value.dimension in ("link", "number") for token in self.tokens)

    @property
    def is_question(self) -> bool:
        return self.passage.folded[self.clause.sentence.end - 1] == "?"


def stated_condition(clause: Clause) -> tuple[int, int] | None:
    """The span of the clause's "if" or of its label."""
    phrases = dropwhile(lambda phrase: not (phrase.conditional and phrase.tokens), clause.phrases)
    condition = list(takewhile(lambda phrase: phrase.conditional, phrases))
    return (max(condition[0].start, clause.start), condition[-1].end) if condition else None


def mark_branches(statements: Sequence[Statement]) -> None:
    main = [
        s for s in statements if not s.is_courtesy and not s.clause.sentence.note and not _STEP.match(s.text)
    ]
    for first, second in pairwise(main):
        if _are_near(first, second):
            _infer_conditions(first, second)
    for first, second in pairwise(statement for statement in main if statement.condition):
        if _are_near(first, second) and _are_alternatives(first, second):
            first.is_branch = second.is_branch = True
    for members in parallel_lists(main):
        for statement in members:
            statement.is_parallel = True


def parallel_lists(statements: Sequence[Statement]) -> list[list[Statement]]:
    """Runs of branches, of table rows, or of list items that name things. Steps are none."""

    def kind(statement: Statement) -> str:
        clause = statement.clause
        is_tabular = (
            clause.labelled or any(token.value for token in clause.tokens) or len(clause.tokens) <= 10
        )
        if (statement.is_branch and is_tabular) or clause.sentence.form == "row":
            return "branch"
        is_thing = len(clause.tokens) <= 4 and not any(phrase.roles & Role.VERB for phrase in clause.phrases)
        return "item" if clause.sentence.form == "item" and is_thing else ""

    runs = (list(members) for name, members in groupby(statements, kind) if name)
    return [members for members in runs if 1 < len(members) <= _MOST_PARALLEL]


def _are_near(first: Statement, second: Statement) -> bool:
    return second.clause.sentence.line - first.clause.sentence.line <= 1


def _infer_conditions(first: Statement, second: Statement) -> None:
    """In "냉장은 2일, 상온은 14일" no word marks a condition: what stands before each value is one."""
    ours, theirs = (next((token for token in s.tokens if token.value), None) for s in (first, second))
    if not ours or not theirs or ours.stem == theirs.stem or not _dimensions([ours]) & _dimensions([theirs]):
        return
    for statement, lead in ((first, ours), (second, theirs)):
        before = [token for token in statement.tokens if token.end <= lead.start]
        if before and not statement.condition:
            statement.condition = (statement.clause.start, before[-1].end)


def _are_alternatives(first: Statement, second: Statement) -> bool:
    """ "Place: gate 4" and "Hours: 7 to 9" are two labelled facts, not two branches."""
    return _are_opposed(first, second) or not (first.clause.labelled or second.clause.labelled)


def are_plainly_alternatives(first: Statement, second: Statement) -> bool:
    """Of two branches: not just any two statements with an "if", a "once" or a "where" in them."""
    if first.clause.labelled and second.clause.labelled:
        return True
    if any(s.condition and s.condition[0] > s.tokens[0].start for s in (first, second)):  # it trails
        return _differ_in_outcome(first, second)
    ours, theirs = ({t.stem for t in s.tokens if t.phrase.conditional} for s in (first, second))
    return bool(ours & theirs) or _are_opposed(first, second)


def _differ_in_outcome(first: Statement, second: Statement) -> bool:
    shared = _dimensions(first.tokens) & _dimensions(second.tokens)
    return bool(shared) or first.clause.negative != second.clause.negative


def _are_opposed(first: Statement, second: Statement) -> bool:
    if first.clause.sentence.form == second.clause.sentence.form == "row":
        return True
    if _differ_in_outcome(first, second):
        return True
    stems = {token.stem for token in second.tokens}
    if any(contrasts_of(token.stem) & stems for token in first.tokens if not token.value):
        return True
    ours, theirs = ({t.stem for t in s.tokens if not t.phrase.conditional} for s in (first, second))
    return bool(ours & theirs)


def _dimensions(tokens: Sequence[Token]) -> set[str]:
    found = {token.value.dimension for token in tokens if token.value} - VAGUE
    return found | {"percent"} if any(token.stem == FREE for token in tokens) else found
