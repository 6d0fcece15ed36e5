"""Turns a composed config into typed settings, or says which key is wrong."""

import os
import sys
from collections.abc import Mapping
from dataclasses import fields
from pathlib import Path
from typing import Any, Literal

from ragcheck.config.environment import with_environment
from ragcheck.config.values import PATH_KEYS
from ragcheck.core.errors import InputError, suggestion
from ragcheck.core.options import checked
from ragcheck.core.registry import Registry
from ragcheck.core.settings import Choice, Composed, Gates, ReportOptions, Selection, Settings, Thresholds
from ragcheck.core.urls import with_scheme

_ALL = sys.maxsize
_MAX_CONCURRENCY = 64
_MAX_REPEATS = 1000


class _Section:
    """One map of the config, whose values are checked as they are taken."""

    def __init__(self, values: Any, name: str = "") -> None:
        if not isinstance(values, Mapping):
            raise InputError(f"'{name}' holds settings of its own. Set one as {name}.KEY=VALUE.")
        self.values = {str(key): value for key, value in values.items()}
        self._prefix = f"{name}." if name else ""

    def section(self, key: str, known: list[str] | None = None) -> "_Section":
        values = self.values.get(key)
        section = _Section({} if values is None else values, self._prefix + key)
        for name in section.values:
            if known is not None and name not in known:
                raise InputError(f"There is no setting '{key}.{name}'.{suggestion(name, known)}")
        return section

    def get(self, key: str, kind: Any) -> Any:
        return checked(self.values.get(key), kind, f"'{self._prefix}{key}'")

    def number(self, key: str, kind: Any, low: float, high: float | None = None) -> Any:
        value = self.get(key, kind)
        if value is not None and (value < low or (high is not None and value > high)):
            bounds = f"{low:g} or more" if high is None else f"from {low:g} to {high:g}"
            raise InputError(f"'{self._prefix}{key}' must be {bounds}, not {value:g}.")
        return value

    def texts(self, key: str, allowed: tuple[str, ...] = ()) -> tuple[str, ...]:
        value = self.values.get(key)
        texts = tuple(map(str, value if isinstance(value, list) else [] if value is None else [value]))
        for text in texts:
            if allowed and text not in allowed:
                raise InputError(f"'{self._prefix}{key}' takes {' or '.join(allowed)}, not '{text}'.")
        return texts

    def choice(self, key: str) -> Choice:
        if isinstance(self.values.get(key), str):
            raise InputError(
                f"In a config file, choose the {key} in the defaults list: `- override /{key}: NAME`."
            )
        options = self.section(key).values
        if "name" not in options:
            raise InputError(f"The config of the chosen {key} needs a line `name: ...`.")
        return Choice(str(options.pop("name")), options)

    def components(self, key: str) -> dict[str, dict[str, Any]]:
        section = self.section(key)
        return {name: section.section(name).values for name in section.values}


def to_settings(composed: Composed, registry: Registry, *, interactive: bool) -> Settings:
    config = dict(composed.config)
    if config.get("mode") in ("rescore", "calibrate"):  # no bot is reached, so its secrets are not needed
        config |= {"url": None, "target": {"name": "auto"}}
    config = with_environment(config)
    top = _Section(config)
    paths: dict[str, Any] = {key: Path(path) for key in PATH_KEYS if (path := top.get(key, str | None))}
    url, judge, scorers = top.get("url", str | None), top.choice("judge"), top.components("scorers")
    report = top.section("report", _names(ReportOptions))
    return Settings(
        mode=top.get("mode", str),
        company=_company(top),
        url=with_scheme(url) if url else None,
        target=top.choice("target"),
        adapter=top.choice("adapter"),
        generators=top.components("generators"),
        scorers=scorers,
        weights=_weights(top.section("weights"), list(scorers), registry),
        thresholds=_thresholds(top.section("thresholds", ["pass", "partial"])),
        judge=None if judge.name == "none" else judge,
        aggregate=top.choice("aggregate"),
        reporters=top.components("reporters"),
        report=ReportOptions(report.get("language", Literal["auto", "ko", "en"]), report.get("mask", bool)),
        select=_selection(top.section("select", _names(Selection))),
        count=None if config.get("count") == "all" else top.number("count", int | None, 1),
        repeats=top.number("repeats", int, 1, _MAX_REPEATS),
        concurrency=top.number("concurrency", int, 1, _MAX_CONCURRENCY),
        timeout=top.number("timeout", float, 0.01),
        rate_limit=top.number("rate_limit", float | None, 0.01),
        headless=not (interactive and _has_display())
        if config.get("headless") == "auto"
        else top.get("headless", bool),
        confirm=top.get("confirm", bool),
        chat_cost=top.number("chat_cost", float, 0),
        max_chats=top.number("max_chats", int | None, 0),
        max_handoffs=top.number("max_handoffs", int | None, 1),
        overwrite=top.get("overwrite", bool),
        gate=_gates(top.section("gate", _names(Gates))),
        plugins=tuple(map(Path, top.texts("plugins"))),
        config=config,
        typed=composed.typed,
        composed=composed,
        **paths,
    )


def _names(settings: Any) -> list[str]:
    return [field.name for field in fields(settings)]


def _has_display() -> bool:
    if sys.platform in ("win32", "darwin"):
        return "SSH_CONNECTION" not in os.environ
    return bool(os.environ.get("DISPLAY") or os.environ.get("WAYLAND_DISPLAY"))


def _company(top: _Section) -> str | None:
    company: str | None = top.get("company", str | None)
    if company and (company in (".", "..") or any(character in company for character in "/\\\0")):
        raise InputError(f"company={company} is a path. Give a name, or name a file with faq= or questions=.")
    return company or None


def _weights(section: _Section, scorers: list[str], registry: Registry) -> dict[str, float]:
    known = [*scorers, *registry.names("scorer")]
    for name in section.values:
        if name not in known:
            raise InputError(f"'weights.{name}' names no scorer.{suggestion(name, known)}")
    weights = {
        name: section.number(name, float, 0, 1e9) if name in section.values else 0.0 for name in scorers
    }
    if not any(weights.values()):
        raise InputError("Every weight is 0, so nothing can be scored. Raise one, such as weights.keyword=1.")
    return weights


def _thresholds(section: _Section) -> Thresholds:
    passing, partial = (section.number(key, float, 0, 1) for key in ("pass", "partial"))
    if partial > passing:
        raise InputError(
            f"'thresholds.partial' ({partial:g}) must not be above 'thresholds.pass' ({passing:g})."
        )
    return Thresholds(passing, partial)


def _selection(section: _Section) -> Selection:
    every_paraphrase = section.values.get("paraphrases") == "all"
    selection = Selection(
        topics=section.texts("topics"),
        ids=section.texts("ids"),
        frequency=section.texts("frequency"),
        sample=section.number("sample", int | None, 1),
        margin=section.number("margin", float | None, 0.001, 0.5),
        seed=section.get("seed", int),
        paraphrases=_ALL if every_paraphrase else section.number("paraphrases", int, 0),
        only=section.texts("only", ("failed", "changed")),
    )
    if selection.sample and selection.margin:
        raise InputError("'select.sample' and 'select.margin' both set the sample's size. Give one of them.")
    return selection


def _gates(section: _Section) -> Gates:
    topics = section.section("topics")
    return Gates(
        min_score=section.number("min_score", float | None, 0, 1),
        max_regressions=section.number("max_regressions", int | None, 0),
        no_decline=section.get("no_decline", bool),
        topics={topic: topics.number(topic, float, 0, 1) for topic in topics.values},
    )
