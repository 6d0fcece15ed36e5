"""Typed settings. `conf/ragcheck.yaml` says what each means."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

Options = Mapping[str, Any]


@dataclass(frozen=True)
class Choice:
    """The chosen member of a config group, such as the target, with its options."""

    name: str
    options: Options = field(default_factory=dict)


@dataclass(frozen=True)
class Composed:
    """What settings are made from, and what a run stores: `${oc.env:NAME}` is not yet filled in."""

    config: Options = field(default_factory=dict)
    choices: Mapping[str, str | list[str]] = field(default_factory=dict)  # by group, where not the default
    typed: frozenset[str] = frozenset()


@dataclass(frozen=True)
class Thresholds:
    passing: float = 0.85
    partial: float = 0.60


@dataclass(frozen=True)
class Gates:
    min_score: float | None = None
    max_regressions: int | None = None
    no_decline: bool = False
    topics: Mapping[str, float] = field(default_factory=dict)


@dataclass(frozen=True)
class Selection:
    topics: tuple[str, ...] = ()
    ids: tuple[str, ...] = ()
    frequency: tuple[str, ...] = ()  # words such as "high", or one number: at least that often
    sample: int | None = None
    margin: float | None = None
    seed: int = 0
    paraphrases: int = 0  # the most to ask for each question
    only: tuple[str, ...] = ()  # "failed", "changed": against `baseline`


@dataclass(frozen=True)
class ReportOptions:
    language: str = "auto"
    mask: bool = False


@dataclass(frozen=True)
class Settings:
    mode: str = "run"
    company: str | None = None
    faq_root: Path | None = None
    questions: Path | None = None
    faq: Path | None = None
    replies: Path | None = None
    url: str | None = None
    target: Choice = Choice("auto")
    adapter: Choice = Choice("auto")
    generators: Mapping[str, Options] = field(default_factory=dict)
    scorers: Mapping[str, Options] = field(
        default_factory=lambda: {"keyword": {}, "condition": {}, "followup": {}}
    )
    weights: Mapping[str, float] = field(
        default_factory=lambda: {"keyword": 0.40, "condition": 0.35, "followup": 0.25}
    )
    thresholds: Thresholds = Thresholds()
    judge: Choice | None = None
    aggregate: Choice = Choice("mean")
    reporters: Mapping[str, Options] = field(default_factory=lambda: {"html": {}})
    report: ReportOptions = ReportOptions()
    select: Selection = Selection()
    count: int | None = None
    repeats: int = 1
    concurrency: int = 3
    timeout: float = 60.0
    rate_limit: float | None = None
    headless: bool = True
    confirm: bool = True
    chat_cost: float = 0.50
    max_chats: int | None = None
    max_handoffs: int | None = None
    out: Path | None = None
    overwrite: bool = False
    resume: Path | None = None
    run: Path | None = None
    baseline: Path | None = None
    overrules: Path | None = None
    gate: Gates = Gates()
    plugins: tuple[Path, ...] = ()
    config: Options = field(default_factory=dict)  # the whole resolved config, with the keys that modes add
    typed: frozenset[str] = frozenset()  # the keys that the user gave, such as "weights.keyword"
    composed: Composed = Composed()
