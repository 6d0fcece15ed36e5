"""Walks nested mappings and lists, such as a config."""

from collections.abc import Iterator, Mapping
from typing import Any


def merged(under: Any, over: Any) -> Any:
    if not (isinstance(under, Mapping) and isinstance(over, Mapping)):
        return over
    return {**under, **{key: merged(under.get(key), value) for key, value in over.items()}}


def one_or_many(value: Any) -> list[Any]:
    """One value may stand for a list of one."""
    return list(value) if isinstance(value, list | tuple) else [] if value is None else [value]


def map_text(node: Any, change: Any, key: str = "") -> Any:
    """`node` with `change(key, text)` in place of each text in it."""
    if isinstance(node, Mapping):
        return {name: map_text(value, change, f"{key}.{name}".lstrip(".")) for name, value in node.items()}
    if isinstance(node, list | tuple):
        return [map_text(item, change, key) for item in node]
    return change(key, node) if isinstance(node, str) else node


def flattened(node: Any, key: str = "") -> Iterator[tuple[str, Any]]:
    """Each value under its dotted key. A list or an empty mapping is one value."""
    if isinstance(node, Mapping) and (node or not key):
        for name, value in node.items():
            yield from flattened(value, f"{key}.{name}".lstrip("."))
    else:
        yield key, node
