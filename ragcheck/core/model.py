"""The data that flows from an FAQ to a verdict."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from typing import Any, Literal

from ragcheck.core.criteria import Criteria


class Verdict(StrEnum):
    """What a reply is found to be. UNKNOWN and ERROR have no score, and never count as wrong answers."""

    PASS = "PASS"
    PARTIAL = "PARTIAL"
    FAIL = "FAIL"
    UNKNOWN = "UNKNOWN"
    ERROR = "ERROR"


class Cause(StrEnum):
    """Why a reply did not pass. A scorer may also give a cause of its own, as plain text."""

    NOT_IN_KNOWLEDGE = "not_in_knowledge"
    MISSING_KEYWORD = "missing_keyword"
    CONDITION_UNMET = "condition_unmet"
    NO_FOLLOW_UP = "no_follow_up"
    CONTRADICTION = "contradiction"
    FORBIDDEN_CLAIM = "forbidden_claim"
    UNSUPPORTED_CLAIM = "unsupported_claim"
    ANSWERED_OTHER_ENTRY = "answered_other_entry"
    HANDOFF = "handoff"
    ASKED_BACK = "asked_back"
    OTHER_LANGUAGE = "other_language"
    EXPECTATION_UNMET = "expectation_unmet"
    LOW_SCORE = "low_score"
    NO_CRITERIA = "no_criteria"
    NO_REPLY = "no_reply"
    INCOMPLETE_REPLY = "incomplete_reply"
    SERVICE_NOTICE = "service_notice"
    TARGET_ERROR = "target_error"
    SCORER_ERROR = "scorer_error"


class Stage(StrEnum):
    """Where a failure arose, going by the sources that the bot retrieved."""

    RETRIEVAL = "retrieval"  # no source holds the fact
    KNOWLEDGE = "knowledge"  # a source states the wrong fact
    GENERATION = "generation"  # a source states the right one


_CAUSES = {cause.value: cause for cause in Cause}


def as_cause(name: str) -> Cause | str:
    """The built-in cause of this name, or else the name."""
    return _CAUSES.get(name, name)


@dataclass(frozen=True)
class Entry:
    """One question and answer of an FAQ."""

    question: str
    answer: str
    id: str = ""
    topic: str = ""
    paraphrases: tuple[str, ...] = ()
    keywords: tuple[str, ...] = ()
    frequency: str | float | None = None
    place: str = ""  # where it stands in its file, such as "row 12"


@dataclass(frozen=True)
class Faq:
    """The entries that were read from one file or folder."""

    entries: tuple[Entry, ...]
    notes: tuple[str, ...] = ()  # for the user: which columns were taken, what was left out


@dataclass(frozen=True)
class Case:
    """One question to ask, with what its reply is graded by."""

    id: str
    question: str
    expected: str = ""
    topic: str = ""
    criteria: Criteria = field(default_factory=Criteria)
    should_ask: bool = False
    forbidden: tuple[str, ...] = ()
    expect: Literal["handoff", "decline"] | None = None
    references: tuple[str, ...] = ()  # further answers that are just as right
    turns: tuple[str, ...] = ()  # sent one by one after the question; the last reply is graded
    paraphrases: tuple[str, ...] = ()
    frequency: str | float | None = None
    entry_id: str = ""  # on a paraphrase: the id of the question that it rewords
    weights: Mapping[str, float] = field(default_factory=dict)  # the file's own, for this question
    extra: Mapping[str, Any] = field(default_factory=dict)  # the question's other keys, kept as they are

    @property
    def cluster(self) -> str:
        """Shared by the repeats and paraphrases of one FAQ entry."""
        return self.entry_id or self.id

    @property
    def wants_question_back(self) -> bool:
        """In a conversation the last reply is graded, and by then the bot should answer."""
        return self.should_ask and not self.turns


@dataclass(frozen=True)
class Reply:
    """What a target captured. With `error`, `text` is whatever had arrived."""

    text: str = ""
    error: Cause | None = None
    detail: str = ""  # on an error: the step that failed, and what to do
    screenshot: str = ""  # relative to the run's folder
    trace: str = ""  # relative to the run's folder
    ended_by: str = ""  # why the capture ended
    first_text_seconds: float | None = None
    total_seconds: float | None = None
    earlier: tuple[str, ...] = ()  # in a conversation, the replies before the last
    asked_at: str = ""  # ISO 8601, set by the runner
    handed_off: bool = False  # the channel saw staff take the chat over, whatever the text says
    # What the target could tell apart. Each may stand in `text` too, as on a page, or have come beside it.
    reasoning: str = ""
    sources: tuple[str, ...] = ()  # each a document's text, or its title or address
    staff: str = ""  # what a person wrote after joining
    alert: str = ""  # what the channel marked as an error or a warning
    told: str | None = None  # if `text` holds reasoning, sources or staff: its other lines
    shared_by: int = 0  # set by the runner on a notice: how many unrelated questions got this text

    @property
    def bot_text(self) -> str:
        """What the bot told the customer, as far as the target could tell."""
        return self.text if self.told is None else self.told


@dataclass(frozen=True)
class Parts:
    """What a captured reply is made of. The built-in graders and scorers read only `answer`."""

    answer: str = ""  # what the bot told the customer, without citation marks
    reasoning: str = ""
    sources: tuple[str, ...] = ()
    staff: str = ""  # what a person wrote after joining


@dataclass(frozen=True)
class Claim:
    """A statement of the reply, checked against the FAQ and `knowledge`. Quotes are exact substrings."""

    quote: str
    status: Literal["supported", "contradicted", "unsupported"]
    source: str = ""  # an entry's id or a document's name
    source_quote: str = ""
    words: str = ""  # the part of `quote` that is wrong or unsupported, where one stands out


@dataclass(frozen=True)
class Evidence:
    """One thing looked for. The quotes are exact substrings of the expected answer and of the reply."""

    status: Literal["found", "missed", "contradicted", "forbidden"]
    label: str
    expected_quote: str = ""
    reply_quote: str = ""
    # Where a quote is only the words that matter, such as a figure: the sentence that it stands in.
    expected_sentence: str = ""
    reply_sentence: str = ""
    source: str = ""  # the entry or document that `expected_quote` is from, if not the expected answer


@dataclass(frozen=True)
class Score:
    """A scorer's outcome. `value` runs from 0 to 1, and is None if the scorer did not apply or failed."""

    value: float | None
    reason: str = ""
    evidence: tuple[Evidence, ...] = ()
    causes: tuple[Cause | str, ...] = ()  # reported if the verdict is not PASS
    failed: bool = False
    details: Mapping[str, Any] = field(default_factory=dict)  # JSON values, kept in the results file
    ruling: Literal["pass", "fail"] | None = None  # decides outright, whatever the weights; "fail" wins
    supporting: bool = False  # it counts only beside another score, and never gives a verdict alone
    advice: str = ""  # what to fix, for a cause of the scorer's own


@dataclass(frozen=True)
class Answered:
    """A reply that waits to be graded."""

    case: Case
    reply: Reply
    repeat: int = 0


@dataclass(frozen=True)
class Overruling:
    """What the grader had said before a person changed the verdict."""

    verdict: Verdict
    score: float | None
    note: str = ""


@dataclass(frozen=True)
class StageEvidence:
    """What a result's stage rests on."""

    fact: str = ""  # what the reply missed, got wrong or made up; empty if the fault is in how it behaved
    source: int | None = None  # a position in `parts.sources`, from 0; None if no source shows it
    quote: str = ""  # an exact substring of that source


@dataclass(frozen=True)
class Result:
    """One reply, graded."""

    case: Case
    reply: Reply
    verdict: Verdict
    score: float | None
    repeat: int = 0
    sure: bool = True
    causes: tuple[Cause | str, ...] = ()  # the main one first
    reason: str = ""
    advice: str = ""  # what to mend
    scores: Mapping[str, Score] = field(default_factory=dict)
    evidence: tuple[Evidence, ...] = ()  # beyond the scorers' own: contradictions, forbidden claims
    handed_off: bool = False  # whatever the verdict, staff may now hold this chat
    declined: bool = False
    other_entry: str = ""  # with `answered_other_entry`: that entry's question
    overruled: Overruling | None = None
    weights: Mapping[str, float] = field(default_factory=dict)  # where they are not the settings' own
    parts: Parts = field(default_factory=Parts)
    claims: tuple[Claim, ...] = ()
    doubt: str = ""  # why the verdict is not sure
    risk: float = 0.0  # with a doubt: the estimated chance that the verdict is wrong
    settled_by: str = ""  # the scorer, such as a judge, whose findings replaced the grader's doubtful ones
    stage: Stage | None = None  # only for a PARTIAL or FAIL whose sources carry text
    stage_evidence: StageEvidence | None = None

    @property
    def unsupported(self) -> list[Claim]:
        """The specific claims that nothing supports."""
        return [claim for claim in self.claims if claim.status == "unsupported"]

    @property
    def doubtful(self) -> bool:
        """It has a score, and a person should look at it."""
        return not self.sure and self.score is not None
