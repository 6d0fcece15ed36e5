"""Says which typed keys name a setting, and offers the nearest for one that does not."""

import re
from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from omegaconf import OmegaConf

from ragcheck.config.overrides import Override
from ragcheck.config.standby import with_standby_settings
from ragcheck.core.errors import InputError, suggestion
from ragcheck.core.nested import flattened
from ragcheck.core.paths import PACKAGED_CONF, find_config, packaged_config

ABSENT = object()

_OPEN_KEY = re.compile(r".*\.headers\..*|gate\.topics\..*")
_INTERPOLATION = re.compile(r"(?<!\\)\$\{(?=(?P<name>[^${}:\[]*)(?P<next>.?))")


def lookup(config: Any, key: str) -> Any:
    for part in key.split("."):
        if isinstance(config, list):
            config = {str(index): item for index, item in enumerate(config)}
        if not isinstance(config, Mapping) or part not in config:
            return ABSENT
        config = config[part]
    return config


def changed_keys(before: Mapping[str, Any], after: Mapping[str, Any]) -> list[str]:
    old, new = dict(flattened(before)), dict(flattened(after))
    return [key for key in {**new, **old} if old.get(key) != new.get(key)]


def unknown_interpolations(text: str, config: Mapping[str, Any], typed: Iterable[str]) -> Iterator[str]:
    """A pattern for the start of each `${…}` in typed text that names no setting or resolver."""
    for match in _INTERPOLATION.finditer(text):
        name = match["name"].strip()
        is_setting = name.startswith((".", "hydra.")) or name in typed or lookup(config, name) is not ABSENT
        is_known = OmegaConf.has_resolver(name) if match["next"] == ":" else is_setting and match["next"]
        if not is_known:
            yield re.escape("${" + match["name"]) + f"(?={re.escape(match['next']) or '$'})"


def require_setting(override: Override, config: Mapping[str, Any]) -> None:
    key, config = override.key, with_standby_settings(config)
    if override.prefix.startswith("+") or lookup(config, key) is not ABSENT or _is_open(config, key):
        return
    if lookup({"target": packaged_config("target/web")}, key) is not ABSENT and _is_a_plugins_target(config):
        return  # a channel inherits these, and any other target refuses them when it is built
    keys = list(_dotted_keys(config))
    same_ending = [known for known in keys if known.endswith(f".{key}")]
    hint = f" Did you mean '{same_ending[0]}'?" if same_ending else suggestion(key, keys)
    group, _, name = key.partition(".")
    if group == "weights" and not suggestion(name, config["weights"]):
        hint = f" If '{name}' is a scorer, add scorers={name}."
    raise InputError(f"There is no setting '{key}'.{hint or ' See --help.'}")


def _is_open(config: Mapping[str, Any], key: str) -> bool:
    """A map that config leaves empty takes any key, at any depth; what reads it checks it."""
    parent_key = key.rpartition(".")[0]
    parent = lookup(config, parent_key)
    if parent is ABSENT:
        return bool(parent_key) and _is_open(config, parent_key)
    is_empty = (
        set(parent) <= {"name"} if isinstance(parent, Mapping) else parent is None and "." in parent_key
    )
    return is_empty or bool(_OPEN_KEY.fullmatch(key))


def _dotted_keys(config: Mapping[str, Any]) -> Iterator[str]:
    for key, value in config.items():
        yield str(key)
        if isinstance(value, Mapping):
            yield from (f"{key}.{inner}" for inner in _dotted_keys(value))


def _is_a_plugins_target(config: Mapping[str, Any]) -> bool:
    return find_config([PACKAGED_CONF], f"target/{lookup(config, 'target.name')}") is None
