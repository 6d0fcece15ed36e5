"""What a reply is graded by.

A criterion without `fact` is plain: its text is in the reply or it is not. With `fact`, the reply earns
as much of it as it states, in whatever words.
"""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Keyword:
    """A term that a right reply holds, in any of its spellings."""

    term: str
    variants: tuple[str, ...] = ()
    fact: str = ""  # the statement in which `term` stands
    weight: float = 1.0
    if_needed: bool = False  # the grader may find that the question can do without `fact`

    @property
    def label(self) -> str:
        return self.term

    @property
    def spellings(self) -> tuple[str, ...]:
        return (self.term, *self.variants)


@dataclass(frozen=True, slots=True)
class Condition:
    """A case that the answer sets apart, which a right reply covers."""

    description: str
    check_phrases: tuple[str, ...] = ()
    fact: str = ""  # the whole branch: when it applies, and what follows
    weight: float = 1.0
    if_needed: bool = False  # the grader may find that the question can do without `fact`

    @property
    def label(self) -> str:
        return self.description

    @property
    def spellings(self) -> tuple[str, ...]:
        return self.check_phrases


@dataclass(frozen=True, slots=True)
class Criteria:
    """The keywords and conditions of one question."""

    keywords: tuple[Keyword, ...] = ()
    conditions: tuple[Condition, ...] = ()

    def __bool__(self) -> bool:
        return bool(self.keywords or self.conditions)

    @property
    def every(self) -> tuple[Keyword | Condition, ...]:
        return (*self.keywords, *self.conditions)
