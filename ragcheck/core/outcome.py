"""A graded run as a whole: what reporters draw and the Python API returns."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from ragcheck.core.errors import ExitStatus
from ragcheck.core.model import Result, Stage, Verdict


@dataclass(frozen=True)
class RunInfo:
    """What was run, when, and with which grading settings."""

    name: str = ""  # the company, else the name of the question file
    started_at: str = ""  # ISO 8601
    target: str = ""
    url: str = ""  # without credentials
    sample: bool = False  # the questions are a made-up sample's
    demo: bool = False  # a made-up sample, answered by the demo bot
    subset: str = ""  # "failed" or "changed": only those were asked, so the score is not the bot's overall
    stopped: str = ""  # why the run was cut short
    rescored_from: str = ""
    weights: Mapping[str, float] = field(default_factory=dict)
    thresholds: Mapping[str, float] = field(default_factory=dict)  # "pass" and "partial"
    repeats: int = 1
    notes: tuple[str, ...] = ()
    cited: tuple[tuple[str, str], ...] = ()  # the id and question of each other entry that evidence quotes
    version: str = ""
    grader_notice: str = ""  # why `grader=auto` had to take the rules
    unsupported: str = ""  # the setting; this and the next are empty in older runs
    knowledge_digest: str = ""  # of the FAQ and the documents that claims were checked against


@dataclass(frozen=True)
class Summary:
    """A run's headline figures."""

    score: float | None
    counts: Mapping[Verdict, int]  # of results, so repeats count apart
    in_file: int  # this and the next three count questions
    selected: int
    asked: int
    scored: int
    interval: tuple[float, float] | None = None  # 95%
    flaky: tuple[str, ...] = ()  # ids whose repeats got different verdicts
    aggregates: Mapping[str, Mapping[str, Any]] = field(default_factory=dict)  # by aggregator
    usage: Mapping[str, Mapping[str, Any]] = field(default_factory=dict)  # by scorer, such as tokens
    pass_rate: float | None = None  # PASS over the scored results
    grader: Mapping[str, str] = field(default_factory=dict)  # "name" and "version"; empty in older runs
    stages: Mapping[Stage, int] = field(default_factory=lambda: dict.fromkeys(Stage, 0))  # of results


@dataclass(frozen=True)
class Comparison:
    """This run against a baseline, over the questions scored in both."""

    baseline: str  # its folder
    paired: int
    baseline_score: float | None
    score: float | None
    difference: float | None
    interval: tuple[float, float] | None  # 95%, of the difference
    newly_failing: tuple[str, ...] = ()  # ids
    newly_passing: tuple[str, ...] = ()
    warnings: tuple[str, ...] = ()
    baseline_pass_rate: float | None = None  # like the scores, over the paired questions
    pass_rate: float | None = None
    regraded: bool = False  # stored replies were graded again for it; a warning says so


@dataclass(frozen=True)
class GateCheck:
    """Whether one gate was met, and by which figures."""

    name: str
    met: bool
    detail: str


@dataclass(frozen=True)
class Run:
    """A graded run: its results, their summary, and any comparison and gates."""

    info: RunInfo
    summary: Summary
    results: tuple[Result, ...]
    folder: Path
    comparison: Comparison | None = None
    gates: tuple[GateCheck, ...] = ()

    def left_with_staff(self, result: Result) -> bool:
        """Whether someone may need to close this result's chat. Recorded replies are not our chats."""
        return result.handed_off and self.info.target != "recorded"

    @property
    def exit_status(self) -> ExitStatus:
        if self.info.stopped or self.summary.counts[Verdict.ERROR]:
            return ExitStatus.INCOMPLETE
        return ExitStatus.OK if all(gate.met for gate in self.gates) else ExitStatus.GATE_MISSED
