"""Lays typed values over a config, each read as its key expects."""

import re
from collections.abc import Iterable, Iterator, Mapping
from copy import deepcopy
from pathlib import PurePath
from typing import Any

from ragcheck.config.overrides import Override, as_list, as_text, as_value
from ragcheck.core.errors import InputError, suggestion
from ragcheck.core.nested import merged

PATH_KEYS = ("faq_root", "questions", "faq", "replies", "out", "resume", "run", "baseline", "overrules")

# Keys whose default is null, so that it does not show that they hold text.
_TEXT_KEY = re.compile(rf"company|url|{'|'.join(PATH_KEYS)}|.*\.(selectors|headers)\..*")
_OPEN_KEY = re.compile(r".*\.headers\..*|gate\.topics\..*")
_ABSENT = object()


def typed_values(config: Mapping[str, Any], overrides: Iterable[Override]) -> Iterator[tuple[Override, Any]]:
    """Each override with the value that it stands for. A key that `config` lacks is an error."""
    for override in overrides:
        current = _lookup(config, override.key)
        if current is _ABSENT and not override.prefix.startswith("+"):
            _refuse_unless_open(config, override.key)
        yield override, _read(override, current)


def with_values(config: Mapping[str, Any], values: Iterable[tuple[Override, Any]]) -> dict[str, Any]:
    result = deepcopy(dict(config))
    for override, value in values:
        *parents, last = override.key.split(".")
        node = result
        for parent in parents:
            if not isinstance(node.get(parent), dict):
                node[parent] = {}
            node = node[parent]
        if override.prefix == "~":
            node.pop(last, None)
        else:
            node[last] = merged(node.get(last), value)
    return result


def with_changes(config: Any, before: Any, after: Any) -> Any:
    """`config`, changed in whatever way `after` differs from `before`."""
    if not all(isinstance(node, Mapping) for node in (config, before, after)):
        return config if before == after else after
    result = {key: value for key, value in config.items() if key in after or key not in before}
    for key, value in after.items():
        if before.get(key, _ABSENT) != value:
            result[key] = with_changes(config.get(key), before.get(key, _ABSENT), value)
    return result


def changed_keys(before: Any, after: Any, key: str = "") -> Iterator[str]:
    if isinstance(before, Mapping) and isinstance(after, Mapping):
        for name in {**before, **after}:
            yield from changed_keys(before.get(name), after.get(name), f"{key}.{name}".lstrip("."))
    elif before != after:
        yield key


def _read(override: Override, current: Any) -> Any:
    typed = override.value
    if isinstance(typed, list | tuple):
        return [str(item) if isinstance(item, PurePath) else item for item in typed]
    if not isinstance(typed, str):
        return str(typed) if isinstance(typed, PurePath) else typed
    if isinstance(current, list):
        value = as_value(typed)
        nested = isinstance(value, list) and any(isinstance(item, dict | list) for item in value)
        return value if nested else as_list(typed)
    if _TEXT_KEY.fullmatch(override.key):
        return as_text(typed)
    return as_value(typed)


def _lookup(config: Any, key: str) -> Any:
    for part in key.split("."):
        if not isinstance(config, Mapping) or part not in config:
            return _ABSENT
        config = config[part]
    return config


def _refuse_unless_open(config: Mapping[str, Any], key: str) -> None:
    """A map that config leaves empty takes any key; what reads it checks it."""
    parent_key, _, last = key.rpartition(".")
    parent = _lookup(config, parent_key)
    is_empty = (isinstance(parent, Mapping) and set(parent) <= {"name"}) or (
        parent is None and "." in parent_key
    )
    if is_empty or _OPEN_KEY.fullmatch(key):
        return
    keys = list(_dotted_keys(config))
    same_ending = [known for known in keys if known.endswith(f".{key}")]
    hint = f" Did you mean '{same_ending[0]}'?" if same_ending else suggestion(key, keys)
    if parent_key == "weights" and not suggestion(last, parent):
        hint = f" If '{last}' is a scorer, add scorers={last}."
    raise InputError(f"There is no setting '{key}'.{hint or ' See --help.'}")


def _dotted_keys(config: Mapping[str, Any]) -> Iterator[str]:
    for key, value in config.items():
        yield str(key)
        if isinstance(value, Mapping):
            yield from (f"{key}.{inner}" for inner in _dotted_keys(value))
