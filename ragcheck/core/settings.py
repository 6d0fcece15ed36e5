"""Typed settings. `conf/ragcheck.yaml` says what each means, and gives its default."""

from collections.abc import Mapping
from copy import deepcopy
from dataclasses import dataclass, field
from pathlib import Path
from typing import Annotated, Any, Literal

from annotated_types import Ge, Interval

from ragcheck.core.paths import packaged_config

Options = Mapping[str, Any]
Share = Annotated[float, Interval(ge=0, le=1)]


DEFAULTS: Options = packaged_config("ragcheck") | {
    group: packaged_config(f"{group}/default") for group in ("scorers", "weights", "reporters")
}
DEFAULT_CHOICES: Options = {
    group: choice
    for entry in DEFAULTS["defaults"]
    if isinstance(entry, dict)
    for group, choice in entry.items()
}
MODEL_OPTIONS: Options = {
    key: value for key, value in packaged_config("grader/auto").items() if key != "name"
}
# They say how a reply is found and read. A resume may correct them, and the run then keeps the correction.
READING_KEYS = (
    *("target.reply", "target.stream", "target.sources", "target.reasoning", "target.error"),
    *("target.selectors", "target.user_agent", "target.wait", "notices."),
)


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
    """The lowest scores of PASS and of PARTIAL."""

    passing: Share = field(default=DEFAULTS["thresholds"]["pass"], metadata={"alias": "pass"})
    partial: Share = DEFAULTS["thresholds"]["partial"]


@dataclass(frozen=True)
class Gates:
    """What a run must reach to exit with 0."""

    min_score: Share | None = None
    max_regressions: Annotated[int, Ge(0)] | None = None
    no_decline: bool = DEFAULTS["gate"]["no_decline"]
    topics: Mapping[str, Share] = field(default_factory=dict)
    min_pass_rate: Share | None = None
    max_unsupported: Annotated[int, Ge(0)] | None = None
    min_scored: Share | None = DEFAULTS["gate"]["min_scored"]


@dataclass(frozen=True)
class Selection:
    """Which of the file's questions to ask."""

    topics: tuple[str, ...] = ()
    ids: tuple[str, ...] = ()
    frequency: tuple[str, ...] = ()  # words such as "high", or one number: at least that often
    sample: Annotated[int, Ge(1)] | None = None
    margin: Annotated[float, Interval(ge=0.001, le=0.5)] | None = None
    seed: int = DEFAULTS["select"]["seed"]
    paraphrases: Annotated[int, Ge(0)] = DEFAULTS["select"]["paraphrases"]  # the most for each question
    only: tuple[Literal["failed", "changed"], ...] = ()  # against `baseline`


@dataclass(frozen=True)
class ReportOptions:
    """What holds for every report."""

    language: Literal["auto", "ko", "en"] = DEFAULTS["report"]["language"]
    mask: bool = DEFAULTS["report"]["mask"]


@dataclass(frozen=True)
class Notices:
    """Texts that settle whether a reply that holds them is a notice of an outage."""

    always: tuple[str, ...] = ()
    never: tuple[str, ...] = ()


@dataclass(frozen=True)
class Settings:
    """The settings of one command. The annotations' limits are checked when it is made from config."""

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
    scorers: Mapping[str, Options] = field(default_factory=lambda: deepcopy(DEFAULTS["scorers"]))
    weights: Mapping[str, Annotated[float, Interval(ge=0, le=1e9)]] = field(
        default_factory=DEFAULTS["weights"].copy
    )
    thresholds: Thresholds = Thresholds()
    judge: Choice | None = None
    aggregate: Choice = Choice("mean")
    reporters: Mapping[str, Options] = field(default_factory=lambda: deepcopy(DEFAULTS["reporters"]))
    report: ReportOptions = ReportOptions()
    select: Selection = Selection()
    count: Annotated[int, Ge(1)] | None = None
    repeats: Annotated[int, Interval(ge=1, le=1000)] = DEFAULTS["repeats"]
    concurrency: Annotated[int, Interval(ge=1, le=64)] = DEFAULTS["concurrency"]
    timeout: Annotated[float, Ge(0.01)] = float(DEFAULTS["timeout"])
    rate_limit: Annotated[float, Ge(0.01)] | None = None
    headless: bool = True  # what `auto` gives with nobody at a terminal
    confirm: bool = DEFAULTS["confirm"]
    chat_cost: Annotated[float, Ge(0)] = DEFAULTS["chat_cost"]
    max_chats: Annotated[int, Ge(0)] | None = None
    max_handoffs: Annotated[int, Ge(1)] | None = None
    out: Path | None = None
    overwrite: bool = DEFAULTS["overwrite"]
    resume: Path | None = None
    run: Path | None = None
    baseline: Path | None = None
    overrules: Path | None = None
    gate: Gates = Gates()
    plugins: tuple[Path, ...] = ()
    config: Options = field(default_factory=dict)  # the whole resolved config, with the keys that modes add
    typed: frozenset[str] = frozenset()  # the keys that the user gave, such as "weights.keyword"
    composed: Composed = Composed()
    # Later settings come last, so that the released ones keep their positions.
    grader: Choice = Choice("auto")
    knowledge: tuple[Path, ...] = ()
    unsupported: Literal["partial", "fail", "show"] = DEFAULTS["unsupported"]
    notices: Notices = Notices()
