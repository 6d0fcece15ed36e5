"""A flat dataclass as a JSON record. Its messages keep their English text, with their keys beside it."""

from collections.abc import Hashable, Mapping
from contextlib import suppress
from dataclasses import replace
from functools import cache
from typing import Any, TypeVar, cast

from pydantic import ConfigDict, TypeAdapter, ValidationError

from ragcheck.core.messages import Message, message

_T = TypeVar("_T")


def to_record(fields: Mapping[str, Any]) -> dict[str, Any]:
    """The fields, and under `messages` the key and values of each that is a message or a tuple of them."""
    keys = {name: _keys(value) for name, value in fields.items() if _holds_message(value)}
    return {**fields, "messages": keys} if keys else dict(fields)


def from_record(kind: type[_T], record: Mapping[str, Any]) -> _T:
    """A null takes the field's default, since a plugin may have given None for empty text."""
    given = {name: value for name, value in record.items() if value is not None or not hasattr(kind, name)}
    try:
        [loaded] = _adapter(cast(Hashable, kind)).validate_python([given])
    except ValidationError as error:
        first = error.errors()[0]
        raise ValueError(f"{'.'.join(map(str, first['loc'][1:]))}: {first['msg']}") from error
    messages = {name: keyed(record, name) for name in record.get("messages", ())}
    restored: _T = replace(loaded, **messages) if messages else loaded
    return restored


def keyed(record: Mapping[str, Any], name: str) -> Any:
    """A field's text or texts, as messages again where their keys were stored."""
    english, keys = record[name], record.get("messages", {}).get(name)
    return tuple(map(_message, english, keys)) if isinstance(keys, list) else _message(english, keys)


@cache
def _adapter(kind: Any) -> TypeAdapter[Any]:
    """A plugin may have given a number for text. Only in a list does that rule reach a dataclass."""
    return TypeAdapter(list[kind], config=ConfigDict(coerce_numbers_to_str=True))


def _holds_message(value: Any) -> bool:
    return any(map(_holds_message, value)) if isinstance(value, tuple) else isinstance(value, Message)


def _keys(value: Any) -> Any:
    if isinstance(value, Message):
        return {"key": value.key, "values": {name: _keys(item) for name, item in value.values.items()}}
    return list(map(_keys, value)) if isinstance(value, list | tuple) else value


def _message(english: str, keys: Any) -> str:
    if isinstance(keys, dict):
        with suppress(KeyError):  # a key that this release lacks leaves plain English
            return Message(english, keys["key"], _values(keys))
    return english


def _values(keys: Mapping[str, Any]) -> dict[str, Any]:
    return {name: _rebuilt(value) for name, value in keys["values"].items()}


def _rebuilt(value: Any) -> Any:
    if isinstance(value, dict):
        return message(value["key"], **_values(value))
    return list(map(_rebuilt, value)) if isinstance(value, list) else value
