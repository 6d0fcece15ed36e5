"""A company's runs over time."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import UTC, datetime
from typing import Literal

from ragcheck.analysis.compare import compare_runs
from ragcheck.core.outcome import Comparison, Run
from ragcheck.core.urls import is_loopback

# Why a run is listed but is no point of the line.
Aside = Literal["", "rescored", "same_replies", "subset", "stopped", "unscored"]


@dataclass(frozen=True)
class Step:
    """One run in a trend."""

    run: Run
    aside: Aside = ""
    change: Comparison | None = None  # against the point before
    new_grader: bool = False  # another grader or version than that point's, which alone may move the line

    @property
    def time(self) -> datetime:
        return started(self.run)


def by_bot(runs: Iterable[Run]) -> dict[str, list[Run]]:
    """A company's staging bot, or the demo of the same name, gets a line of its own."""
    bots = defaultdict(list)
    for run in runs:
        info = run.info
        # A local bot's port may change from run to run.
        bot = "demo" if info.demo else "" if is_loopback(info.url) else info.url.rstrip("/")
        bots[f"{info.name} ({bot})" if bot else info.name].append(run)
    return dict(sorted(bots.items()))


def trend_of(runs: Iterable[Run]) -> list[Step]:
    """Oldest first. Each change is paired by question, so an FAQ that grew does not move it."""
    steps = []
    previous: Run | None = None
    seen: set[frozenset[tuple[str, str, str]]] = set()
    for run in sorted(runs, key=started):
        replies = _replies(run)
        if aside := _aside(run, asked_before=replies in seen):
            steps.append(Step(run, aside))
            continue
        if previous:
            new_grader = previous.summary.grader != run.summary.grader
            steps.append(Step(run, change=compare_runs(previous, run), new_grader=new_grader))
        else:
            steps.append(Step(run))
        seen.add(replies)
        previous = run
    return steps


def started(run: Run) -> datetime:
    try:
        time = datetime.fromisoformat(run.info.started_at)
    except ValueError:
        return datetime.fromtimestamp(run.folder.stat().st_mtime, UTC)
    return time if time.tzinfo else time.astimezone()


def _replies(run: Run) -> frozenset[tuple[str, str, str]]:
    """Equal for the jobs of a sweep. A live bot that says the same a week later is told apart by the time."""
    live = run.info.target != "recorded"
    return frozenset(
        (r.case.question, r.reply.text, (r.reply.asked_at or run.info.started_at) if live else "")
        for r in run.results
    )


def _aside(run: Run, asked_before: bool) -> Aside:
    if run.info.rescored_from:
        return "rescored"
    if run.info.subset:
        return "subset"
    if run.info.stopped:
        return "stopped"
    if run.summary.score is None:
        return "unscored"
    return "same_replies" if asked_before else ""
