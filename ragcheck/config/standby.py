"""Scorers on `standby`: each comes in once its weight or one of its options is set, wherever that is."""

from collections.abc import Collection, Mapping
from typing import Any

from ragcheck.core.errors import InputError
from ragcheck.core.nested import merged

KEY = "standby"
_SECTIONS = ("scorers", "weights")


def with_standby_called(config: dict[str, Any], chosen: Collection[str]) -> dict[str, Any]:
    """Each that is set gets its other defaults. The scorer that it replaces goes, unless it is `chosen`."""
    for name, entry in _entries(config).items():
        if any(name in _section(config, section) for section in _SECTIONS):
            if entry.get("replaces") not in chosen:
                config = _without(config, entry.get("replaces"))
            config = _beneath(config, name, entry)
            config[KEY] = {other: value for other, value in config[KEY].items() if other != name}
    return {key: value for key, value in config.items() if key != KEY or value}


def with_standby_settings(config: Mapping[str, Any]) -> dict[str, Any]:
    """With the keys that may be set to call one."""
    known = dict(config)
    for name, entry in _entries(config).items():
        known = _beneath(known, name, entry)
    return known


def without_lost_standby(
    config: dict[str, Any], before: Mapping[str, Any], after: Mapping[str, Any]
) -> dict[str, Any]:
    """A scorer that was called goes when the choice that had it on standby does."""
    for name in _entries(before).keys() - _entries(after).keys() - _section(after, "scorers").keys():
        config = _without(config, name)
    return config


def _entries(config: Mapping[str, Any]) -> Mapping[str, Mapping[str, Any]]:
    entries = config.get(KEY) or {}
    if not isinstance(entries, Mapping) or not all(isinstance(entry, Mapping) for entry in entries.values()):
        raise InputError(f"'{KEY}' holds scorers by name, each with its `weight`, `options` and `replaces`.")
    return entries


def _beneath(config: dict[str, Any], name: str, entry: Mapping[str, Any]) -> dict[str, Any]:
    scorers, weights = (_section(config, section) for section in _SECTIONS)
    return config | {
        "scorers": {**scorers, name: merged(entry.get("options") or {}, scorers.get(name) or {})},
        "weights": {**weights, name: weights.get(name, entry.get("weight", 0.0))},
    }


def _without(config: dict[str, Any], scorer: object) -> dict[str, Any]:
    return config | {
        section: {name: value for name, value in _section(config, section).items() if name != scorer}
        for section in _SECTIONS
    }


def _section(config: Mapping[str, Any], key: str) -> Mapping[str, Any]:
    section = config.get(key)
    return section if isinstance(section, Mapping) else {}
