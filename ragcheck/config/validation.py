"""Turns a composed config into typed settings, or says which key is wrong."""

import os
import sys
import unicodedata
from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any

from ragcheck.config.interpolation import with_environment
from ragcheck.config.overrides import PATH_KEYS
from ragcheck.core.errors import InputError, suggestion
from ragcheck.core.nested import one_or_many
from ragcheck.core.options import checked
from ragcheck.core.registry import COMBINING_GROUPS, NAMED_GROUPS, Registry
from ragcheck.core.settings import DEFAULT_CHOICES, DEFAULTS, MODEL_OPTIONS, Choice, Composed, Settings
from ragcheck.core.urls import with_scheme

READS_STORED_RUN = ("rescore", "calibrate")
SETTING_NAMES = [
    name for name in Settings.__dataclass_fields__ if name not in ("config", "typed", "composed")
]
_SEMANTIC_OPTIONS = {"model": "folder", "cache": "cache"}


def to_settings(composed: Composed, registry: Registry, *, interactive: bool) -> Settings:
    config = filled(composed.config)
    values = {name: config[name] for name in SETTING_NAMES if name in config} | sources(config)
    values |= {group: _choice(config, group) for group in NAMED_GROUPS}
    for group in COMBINING_GROUPS:
        values[group] = {name: options or {} for name, options in _section(config, group).items()}
    values |= {key: _section(config, key) for key in ("weights", "thresholds", "report", "gate")}
    values["gate"] = {**values["gate"], "topics": values["gate"].get("topics") or {}}
    values |= {
        "select": _selection(_section(config, "select")),
        "notices": {key: one_or_many(texts) for key, texts in _section(config, "notices").items()},
        "plugins": one_or_many(config.get("plugins")),
        "knowledge": [path for path in one_or_many(config.get("knowledge")) if path],
    }
    if config.get("count") == "all":
        values["count"] = None
    if config.get("headless") == "auto":
        values["headless"] = not (interactive and _has_display())
    settings: Settings = checked(values, Settings, "")
    _check_together(settings, registry)
    return replace(
        settings,
        weights={name: settings.weights.get(name, 0.0) for name in settings.scorers},
        grader=_grader(settings, composed.typed, registry),
        knowledge=tuple(path.expanduser().absolute() for path in settings.knowledge),
        judge=None if values["judge"].name == "none" else settings.judge,
        config=config,
        typed=composed.typed,
        composed=composed,
    )


def filled(config: Mapping[str, Any]) -> dict[str, Any]:
    """With the environment filled in. Where no bot is reached, its secrets are not needed."""
    without_bot = {"url": None, "target": {"name": "auto"}} if config.get("mode") in READS_STORED_RUN else {}
    return with_environment({**config, **without_bot})


def sources(config: Mapping[str, Any]) -> dict[str, Any]:
    """The settings that name the company, the bot and files."""
    texts = {
        key: checked(value, str, key)
        for key in ("company", "url", *PATH_KEYS)
        if (value := config.get(key)) is not None
    }
    company = unicodedata.normalize("NFC", texts.get("company", ""))
    if company in (".", "..") or any(character in company for character in "/\\\0"):
        raise InputError(f"company={company} is a path. Give a name, or name a file with faq= or questions=.")
    paths = {key: Path(texts[key]).expanduser().absolute() if texts.get(key) else None for key in PATH_KEYS}
    return {
        "company": company or None,
        "url": with_scheme(texts["url"]) if texts.get("url") else None,
        **paths,
    }


def _section(config: Mapping[str, Any], key: str) -> dict[str, Any]:
    section = {} if config.get(key) is None else config[key]
    if not isinstance(section, Mapping):
        raise InputError(f"'{key}' holds settings of its own. Set one as {key}.KEY=VALUE.")
    return {str(name): value for name, value in section.items()}


def _choice(config: Mapping[str, Any], key: str) -> Choice:
    if config.get(key) is None:
        return Choice(DEFAULT_CHOICES[key])
    options = _section(config, key)
    if "name" not in options:
        raise InputError(f"The config of the chosen {key} needs a line `name: ...`.")
    return Choice(str(options.pop("name")), options)


def _grader(settings: Settings, typed: frozenset[str], registry: Registry) -> Choice:
    """`scorers=semantic` implies the model, and its options are other names for that grader's."""
    chosen = settings.grader
    if chosen.name != "auto":
        registry.find("grader", chosen.name)
    if (semantic := settings.scorers.get("semantic")) is None:
        return chosen
    is_model = chosen.name in ("auto", "model")
    if not is_model and typed & {"grader", "grader.name"}:
        raise InputError(
            f"scorers=semantic needs grader=model, so it does not go with grader={chosen.name}. "
            "Leave out grader=, or set scorers=default."
        )
    options = dict(chosen.options) if is_model else {}
    for theirs, ours in _SEMANTIC_OPTIONS.items():
        given = semantic.get(theirs, MODEL_OPTIONS[ours])
        if given != MODEL_OPTIONS[ours] and f"grader.{ours}" not in typed:
            options[ours] = given
    return Choice("model", options)


def _selection(section: dict[str, Any]) -> dict[str, Any]:
    lists = {
        key: one_or_many(section.get(key)) for key, default in DEFAULTS["select"].items() if default == []
    }
    return section | lists | ({"paraphrases": sys.maxsize} if section.get("paraphrases") == "all" else {})


def _has_display() -> bool:
    if sys.platform in ("win32", "darwin"):
        return "SSH_CONNECTION" not in os.environ
    return bool(os.environ.get("DISPLAY") or os.environ.get("WAYLAND_DISPLAY"))


def _check_together(settings: Settings, registry: Registry) -> None:
    known = [*settings.scorers, *registry.names("scorer")]
    for name in settings.weights:
        if name not in known:
            raise InputError(f"'weights.{name}' names no scorer.{suggestion(name, known)}")
    if not any(settings.weights.get(name) for name in settings.scorers):
        raise InputError("Every weight is 0, so nothing can be scored. Raise one, such as weights.keyword=1.")
    passing, partial = settings.thresholds.passing, settings.thresholds.partial
    if partial > passing:
        raise InputError(
            f"'thresholds.partial' ({partial:g}) must not be above 'thresholds.pass' ({passing:g})."
        )
    if settings.select.sample and settings.select.margin:
        raise InputError("'select.sample' and 'select.margin' both set the sample's size. Give one of them.")
