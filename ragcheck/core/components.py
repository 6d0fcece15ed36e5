"""What plugins implement. The parameters of a component's factory are its options in config."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, ClassVar

from ragcheck.core.assessment import Assessment, Doubt
from ragcheck.core.model import Case, Reply, Result, Score, Verdict
from ragcheck.core.outcome import Run


class Generator(ABC):
    """Reworks the questions that `mode=generate` is about to write."""

    @abstractmethod
    def refine(self, cases: Sequence[Case]) -> Sequence[Case]: ...


@dataclass(frozen=True)
class Chat:
    """One fresh conversation: the question, then each of `turns`."""

    question: str
    turns: tuple[str, ...] = ()
    timeout: float = 60.0  # for each reply
    folder: Path = Path()  # a screenshot or trace goes to `folder / "captures" / f"{name}.png"` or ".zip"
    name: str = "chat"  # unique in the run, and safe as a file name
    amend: Callable[[Reply], None] = lambda reply: None  # replaces the reply if text arrives late
    id: str = ""  # the question's
    # Call it before `ask` returns a reply that may go on. That is whole only once its result is called.
    hold: Callable[[], Callable[[], None]] = lambda: lambda: None


@dataclass(frozen=True)
class Check:
    """One line of `mode=doctor`."""

    name: str
    ok: bool
    detail: str = ""  # if not ok, what to do


class Target:
    """A bot. `ask` is called for several chats at once."""

    url: str = ""  # where chats go, if not to the `url` setting; off loopback, the guards on cost apply
    needs_url: ClassVar[bool] = False  # a person at a terminal is asked for one that is missing
    built_from_faq: ClassVar[bool] = False  # a stand-in that answers from the run's own FAQ or a sample's

    async def open(self, chats: int) -> None:
        """Get ready for at most this many chats. Raise `InputError` if a prerequisite is missing."""

    async def ask(self, chat: Chat) -> Reply:
        """An exception becomes this chat's ERROR; `StopRun` and `InputError` also stop the run."""
        raise NotImplementedError

    async def close(self) -> None:
        """Called once, even if `open` raised. `Chat.amend` may be called until it returns."""

    async def diagnose(self) -> Sequence[Check]:
        """For `mode=doctor`, in place of `open`: check what can be checked without sending a question."""
        await self.open(0)
        return [Check("The target loads", ok=True)]


class Grader(ABC):
    """Reads a reply against its case and the FAQ. All scorers share what it finds."""

    version: str = "1"  # change it when verdicts may change: baselines are then graded again

    @abstractmethod
    def assess(self, case: Case, reply: str, faq: Sequence[Case]) -> Assessment:
        """`reply` is the reply's answer part, and `faq` every question of the file."""

    def prepare(self, case: Case, reply: str, faq: Sequence[Case]) -> None:  # noqa: B027
        """Do slow work for `assess` early. It is called on one other thread, while chats are still open."""

    def assess_all(self, replies: Sequence[tuple[Case, str]], faq: Sequence[Case]) -> Sequence[Assessment]:
        """One assessment for each reply, in order. Override it to do slow work in batches."""
        return [self.assess(case, reply, faq) for case, reply in replies]

    @abstractmethod
    def doubt(self, case: Case, assessment: Assessment, score: float, verdict: Verdict) -> Doubt | None:
        """None if a verdict that rests on this assessment can do without a person's look."""

    def usage(self) -> Mapping[str, Any]:
        """What the work cost, for a scorer to report."""
        return {}


@dataclass(frozen=True)
class Revision:
    """A second look at a doubtful reply. The reply is scored and decided again from `assessment`."""

    assessment: Assessment
    settles: bool = True  # if not, the findings count and the doubt stays
    is_right: bool | None = None  # unsupported claims aside; a verdict that says otherwise is not sure


class Scorer(ABC):
    """Gives each reply a `Score`. `Context.assess` tells it what the grader found."""

    only_when_unsure: bool = False  # run only where the other scorers' verdict is not sure

    def prepare(self, replies: Sequence[tuple[Case, str]]) -> None:  # noqa: B027
        """Sees every reply before `score` does, to do slow work in batches."""

    @abstractmethod
    def score(self, case: Case, reply: str) -> Score | None:
        """None if the scorer does not apply. An exception costs only this score."""

    def revise(self, case: Case, reply: str) -> Revision | None:
        """With `only_when_unsure`, called after `score`. None leaves the grader's assessment as it is."""
        return None

    def usage(self) -> Mapping[str, Any]:
        """What the work cost, such as tokens, for the summary."""
        return {}


class Aggregator(ABC):
    """Adds figures of its own to a run's summary."""

    @abstractmethod
    def aggregate(self, results: Sequence[Result]) -> Mapping[str, Any]:
        """Figures for the summary, as JSON values."""


class Reporter(ABC):
    """Writes an output file for a graded run."""

    @abstractmethod
    def write(self, run: Run, folder: Path) -> Path | None:
        """Write into `folder`, and return the file."""
