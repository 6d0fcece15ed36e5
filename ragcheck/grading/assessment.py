"""What was found when a reply was read against its facts, and the seam for a second opinion on it."""

from abc import abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from ragcheck.core.components import Scorer
from ragcheck.core.model import Case
from ragcheck.facts.rules.reply_kind import ReplyKind

CONTRADICTS = 0.5  # a conflict at least this likely fails the reply


@dataclass(frozen=True, slots=True)
class FactCheck:
    fact: str
    weight: float
    credit: float  # how much of the fact the reply states, from 0 to 1
    reply_quote: str = ""  # the part of the reply that is nearest to the fact
    signals: Mapping[str, float] = field(default_factory=dict)  # what `credit` was computed from
    lacking: str = ""  # the fact's most telling word that the reply has nothing for


@dataclass(frozen=True, slots=True)
class Conflict:
    kind: str  # a key of `ragcheck.grading.diagnosis.CONFLICT_NAMES`
    probability: float
    expected_quote: str
    reply_quote: str
    signals: Mapping[str, float] = field(default_factory=dict)


@dataclass(frozen=True, slots=True)
class Assessment:
    facts: tuple[FactCheck, ...] = ()
    conflicts: tuple[Conflict, ...] = ()  # suspicions too, below `CONTRADICTS`
    kind: ReplyKind = field(default_factory=ReplyKind)
    signals: Mapping[str, float] = field(default_factory=dict)  # of the reply as a whole
    sure: bool | None = None  # set by a reviewer, in place of the grader's own estimate

    @property
    def contradictions(self) -> list[Conflict]:
        likely = (conflict for conflict in self.conflicts if conflict.probability >= CONTRADICTS)
        return sorted(likely, key=lambda conflict: -conflict.probability)

    @property
    def suspicion(self) -> float:
        return max((conflict.probability for conflict in self.conflicts), default=0.0)

    @property
    def coverage(self) -> float:
        total = sum(check.weight for check in self.facts)
        return sum(check.weight * check.credit for check in self.facts) / total if total else 0.0


class Reviewer(Scorer):
    """A scorer that may also revise the assessments, before any scorer runs."""

    @abstractmethod
    def review(self, replies: Sequence[tuple[Case, str, Assessment]]) -> Sequence[Assessment]:
        """One assessment for each reply, in order. An exception fails this scorer for all of them."""
