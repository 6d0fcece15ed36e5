"""What a grader found when it read a reply. Every scorer can read it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from ragcheck.core.criteria import Condition, Keyword
from ragcheck.core.model import Case, Claim, Evidence
from ragcheck.core.wording import shortened

CONTRADICTS = 0.5  # a conflict at least this likely fails the reply
STATED = 0.6  # a fact with this much credit is shown as found
OMISSION_COST = 0.5
MOST_ESSENTIAL = 7  # of more facts than this, no reply is expected to give each


@dataclass(frozen=True, slots=True)
class ReplyKind:
    """What a reply does. It may do several of these at once."""

    asks: bool = False
    declines: bool = False
    hands_off: bool = False
    offers_staff: bool = False
    refers: bool = False  # "Please call support."
    answers: bool = True  # it says something of substance beside all that

    @property
    def evades(self) -> bool:
        """It only asks back, declines or hands off."""
        return not self.answers and (
            self.asks or self.declines or self.hands_off or self.offers_staff or self.refers
        )


@dataclass(frozen=True, slots=True)
class FactCheck:
    """How much of one fact of the expected answer the reply states."""

    fact: str
    weight: float
    credit: float  # from 0 to 1
    reply_quote: str = ""  # the part of the reply that is nearest to the fact
    signals: Mapping[str, float] = field(default_factory=dict)  # the grader's own notes
    lacking: str = ""  # the words of the fact that the reply lacks, if the grader knows them

    @property
    def label(self) -> str:
        return shortened(self.fact)

    @property
    def stated(self) -> bool:
        return self.credit >= STATED


@dataclass(frozen=True, slots=True)
class CriterionCheck:
    """How far the reply meets one keyword or condition."""

    criterion: Keyword | Condition  # with the weight that it counts for
    credit: float  # from 0 to 1; 0 or 1 for a plain criterion
    evidence: Evidence  # found, missed or contradicted
    also_missed: tuple[Evidence, ...] = ()  # where the reply lacks several items of the fact's list


@dataclass(frozen=True, slots=True)
class Conflict:
    """A place where the reply may contradict the expected answer."""

    kind: str  # such as "value" or "polarity"
    probability: float
    expected_quote: str
    reply_quote: str
    signals: Mapping[str, float] = field(default_factory=dict)  # the grader's own notes
    expected_words: str = ""  # the smallest spans of the two quotes that differ
    reply_words: str = ""
    source: str = ""  # the entry or document that `expected_quote` is from, if not the expected answer

    def disputes(self, fact: str) -> bool:
        """Whether it goes against this part of the expected answer."""
        quote = self.expected_quote
        is_there = quote in fact or (fact in quote and self.expected_words in fact)
        return bool(quote) and is_there and not self.source


@dataclass(frozen=True, slots=True)
class Doubt:
    """Why a person should look at a verdict."""

    reason: str
    risk: float = 0.5  # the estimated chance that the verdict is wrong


@dataclass(frozen=True, slots=True)
class Assessment:
    """What a reply states, leaves out, contradicts or evades. A scorer gets it from `Context.assess`."""

    facts: tuple[FactCheck, ...] = ()
    conflicts: tuple[Conflict, ...] = ()  # suspicions too, below `CONTRADICTS`
    kind: ReplyKind = field(default_factory=ReplyKind)
    keywords: tuple[CriterionCheck, ...] = ()
    conditions: tuple[CriterionCheck, ...] = ()
    forbidden: tuple[Evidence, ...] = ()  # the forbidden claims that the reply makes
    other_entry: str = ""  # the question of another FAQ entry, if the reply answers that one
    other_language: tuple[str, str] | None = None  # the reply's and the expected one, where they differ
    claims: tuple[Claim, ...] = ()  # one is "unsupported" only if it is specific
    bare_list: bool = False  # the reply lists words without stating anything
    graded_as: Case | None = None  # where another right answer fits better: the case with that one
    signals: Mapping[str, float] = field(default_factory=dict)  # the grader's own notes
    likeliest_gap: str = ""  # the part of the expected answer that is likeliest to be needed and missing

    @property
    def contradictions(self) -> list[Conflict]:
        """The conflicts that fail the reply, the likeliest first."""
        likely = (conflict for conflict in self.conflicts if conflict.probability >= CONTRADICTS)
        return sorted(likely, key=lambda conflict: -conflict.probability)

    @property
    def suspicion(self) -> float:
        """The chance of the likeliest conflict."""
        return max((conflict.probability for conflict in self.conflicts), default=0.0)

    @property
    def coverage(self) -> float:
        """The facts' mean credit, by weight."""
        total = sum(check.weight for check in self.facts)
        return sum(check.weight * check.credit for check in self.facts) / total if total else 0.0

    @property
    def share_stated(self) -> float:
        """`coverage`, lowered where an essential fact is missing."""
        return min(
            self.coverage, _ceiling([(check.weight, check.credit) for check in self.facts if check.weight])
        )

    def ceiling(self, criteria: Sequence[Keyword | Condition]) -> float:
        """The most that these criteria can score: one essential fact missing is no pass."""
        credits = {check.fact: check.credit for check in self.facts}
        return _ceiling([(c.weight, credits[c.fact]) for c in criteria if c.fact in credits])


def _ceiling(facts: Sequence[tuple[float, float]]) -> float:
    heaviest = max((weight for weight, _ in facts), default=0)
    if not heaviest or len(facts) > MOST_ESSENTIAL:
        return 1.0
    return 1 - OMISSION_COST * max(weight / heaviest * (1 - credit) for weight, credit in facts)
