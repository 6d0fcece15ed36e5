"""JSON, JSON Lines and YAML as Python values."""

import json
import re
from collections.abc import Iterator
from typing import Any

import yaml

from ragcheck.core.errors import InputError
from ragcheck.files.limits import MAX_BYTES, MAX_DEPTH, MAX_ROWS, MAX_VALUES, past_limit

_STRING = r'"(?:[^"\\]++|\\.)*+"'
_COMMENT = re.compile(rf"({_STRING})|//[^\n]*|/\*.*?(?:\*/|\Z)", re.DOTALL)
_TRAILING_COMMA = re.compile(rf"({_STRING})|,(?=\s*+[\]}}])", re.DOTALL)
_BETWEEN_VALUES = re.compile(r"[\s,\ufeff]*")


class Lines(list[Any]):
    """The values of a JSON Lines file, with the line on which each starts."""

    def __init__(self) -> None:
        self.numbers: list[int] = []


def parse_json(text: str, place: object) -> Any:
    """One value, or `Lines` if there are several. Comments and trailing commas are allowed."""
    if not text.strip():
        raise InputError(f"{place} is empty.")
    if text.count(",") > MAX_VALUES:
        raise past_limit(place, f"it has more than {MAX_VALUES:,} values")
    try:
        try:
            values = _json_values(text, place)
        except json.JSONDecodeError:
            values = _json_values(_TRAILING_COMMA.sub(_blank, _COMMENT.sub(_blank, text)), place)
    except json.JSONDecodeError as error:
        near = text[max(0, error.pos - 30) : error.pos + 30].strip()
        raise InputError(
            f"{place}, line {error.lineno}, column {error.colno}: this is not valid JSON ({error.msg}), "
            f"near {near!r}. Look for a missing comma, quote or bracket."
        ) from None
    except RecursionError:
        raise _too_deep(place) from None
    except ValueError as error:
        raise InputError(f"{place} cannot be read as JSON: {error}.") from None
    _check_depth(values, place)
    return values[0] if len(values) == 1 else values


def _blank(match: re.Match[str]) -> str:
    """Strings stay, and the rest becomes spaces, so that errors keep their line and column."""
    return match[1] or re.sub(r"[^\n]", " ", match[0])


def _json_values(text: str, place: object) -> Lines:
    decoder = json.JSONDecoder(strict=False, object_pairs_hook=lambda pairs: _mapping(pairs, place))
    values, position, counted, line = Lines(), 0, 0, 1
    while (gap := _BETWEEN_VALUES.match(text, position)) and (gap.end() < len(text) or not values):
        line += text.count("\n", counted, gap.end())
        counted = gap.end()
        value, position = decoder.raw_decode(text, counted)
        values.append(value)
        values.numbers.append(line)
        if len(values) > MAX_ROWS:
            raise past_limit(place, f"it has more than {MAX_ROWS:,} rows")
    return values


def _mapping(pairs: list[tuple[str, Any]], place: object) -> dict[str, Any]:
    """Parsers let a repeated key replace the earlier one, which would drop entries without a word."""
    mapping = dict(pairs)
    if len(mapping) == len(pairs):
        return mapping
    mapping = {}
    for key, value in pairs:
        if isinstance(value, list) and isinstance(mapping.get(key), list):
            mapping[key] = [*mapping[key], *value]
        elif mapping.setdefault(key, value) != value:
            raise InputError(
                f"{place}: the key '{key}' stands twice in one object, with {str(mapping[key])[:40]!r} "
                f"and {str(value)[:40]!r}. Remove or rename one."
            )
    return mapping


def _check_depth(document: Any, place: object) -> None:
    level = [document]
    for _ in range(MAX_DEPTH + 1):
        level = [
            child
            for parent in level
            for child in (parent.values() if isinstance(parent, dict) else parent)
            if isinstance(child, dict | list)
        ]
    if level:
        raise _too_deep(place)


def _too_deep(place: object) -> InputError:
    return past_limit(place, f"it is nested more than {MAX_DEPTH} deep", "Flatten it.")


def parse_yaml(text: str, place: object) -> Any:
    """Scalars stay text, so that the answer `No` is not False and `10:30` is not 630."""
    try:
        events = yaml.parse(text, getattr(yaml, "CBaseLoader", yaml.BaseLoader))
        documents = [document for document in _YamlBuilder(events, place).documents() if document]
    except yaml.YAMLError as error:
        mark = getattr(error, "problem_mark", None)
        where = f", line {mark.line + 1}, column {mark.column + 1}" if mark else ""
        raise InputError(
            f"{place}{where}: this is not valid YAML ({getattr(error, 'problem', error)}). "
            "Check the indentation, and put quotes around text that holds a colon."
        ) from None
    return documents[0] if len(documents) == 1 else documents


class _YamlBuilder:
    """Builds values from parser events, and counts what each alias would unfold to.

    PyYAML's own loaders drop a repeated key in silence, and set no limit on aliases or depth.
    """

    def __init__(self, events: Iterator[Any], place: object) -> None:
        self._events = events
        self._place = place
        self._anchors: dict[str, tuple[Any, int, int]] = {}
        self._values = self._characters = 0

    def documents(self) -> list[Any]:
        starts = (event for event in self._events if isinstance(event, yaml.DocumentStartEvent))
        documents = [self._value(next(self._events), 0) for _ in starts]
        _check_depth(documents, self._place)
        return documents

    def _value(self, event: Any, depth: int) -> Any:
        if depth > MAX_DEPTH:
            raise _too_deep(self._place)
        if isinstance(event, yaml.AliasEvent):
            return self._alias(event)
        values, characters = self._values, self._characters
        value: Any
        if isinstance(event, yaml.ScalarEvent):
            value = None if not event.style and event.value in ("", "~", "null") else event.value
            self._count(1, len(event.value))
        else:
            self._count(1, 0)
            value = []
            while not isinstance(child := next(self._events), yaml.CollectionEndEvent):
                value.append(self._value(child, depth + 1))
            if isinstance(event, yaml.MappingStartEvent):
                value = self._merged(value, event)
        if event.anchor:
            self._anchors[event.anchor] = (value, self._values - values, self._characters - characters)
        return value

    def _alias(self, event: Any) -> Any:
        if event.anchor not in self._anchors:
            raise InputError(
                f"{self._place}, line {event.start_mark.line + 1}: the alias *{event.anchor} names nothing "
                "that is complete above it. If it is text, put it in quotes."
            )
        value, values, characters = self._anchors[event.anchor]
        self._count(values, characters)
        return value

    def _merged(self, items: list[Any], start: Any) -> dict[str, Any]:
        pairs = list(zip(map(str, items[::2]), items[1::2], strict=True))
        mapping = _mapping(pairs, f"{self._place}, line {start.start_mark.line + 1}")
        bases = mapping.pop("<<", [])
        for base in bases if isinstance(bases, list) else [bases]:
            if isinstance(base, dict):
                mapping = base | mapping
        return mapping

    def _count(self, values: int, characters: int) -> None:
        self._values += values
        self._characters += characters
        if self._values > MAX_VALUES or self._characters > MAX_BYTES:
            raise past_limit(
                self._place,
                f"with its aliases unfolded it has over {MAX_VALUES:,} values or {MAX_BYTES:,} characters",
            )
