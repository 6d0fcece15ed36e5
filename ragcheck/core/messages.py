"""The message catalogue: a message is a key with values, and `locales/{language}/` words it."""

from collections.abc import Callable, Mapping
from functools import cache, reduce
from pathlib import Path
from typing import Any, Self

import yaml


class Message(str):
    """English text that remembers its key and values, so that a report can word it in another language."""

    __slots__ = ("key", "values")  # a run holds several for each reply
    key: str
    values: Mapping[str, Any]

    def __new__(cls, english: str, key: str = "", values: Mapping[str, Any] | None = None) -> Self:
        self = super().__new__(cls, english)
        self.key, self.values = key, values or {}
        return self


def message(key: str, /, **values: object) -> Message:
    """A message of the catalogue, such as `message("reason.keywords", found=2, n=3)`.

    A value is text, a number, another message, or a list of those, which is joined by commas.
    """
    plain = {name: _plain(value) for name, value in values.items()}
    return Message(phrase(key, "en", plain), key, plain)


def sentences(*texts: str) -> str:
    """The texts that are not empty, one after another."""
    given = [text for text in texts if text] or [""]
    return reduce(lambda first, second: message("text.pair", first=first, second=second), given)


def worded(text: str, language: str) -> str:
    """Text that is no message, such as a plugin's, or whose key this release lacks, stays as it is."""
    if not isinstance(text, Message) or language == "en":
        return text
    try:
        return phrase(text.key, language, text.values)
    except (KeyError, ValueError):
        return text


def phrase(key: str, language: str, values: Mapping[str, Any]) -> str:
    """A list in the catalogue holds the singular and the plural, which the value `n` chooses between."""
    template = catalogue(language)[key]
    if isinstance(template, list):
        template = template[0 if values["n"] == 1 else 1]
    return str(template).format_map({name: _shown(value, language) for name, value in values.items()})


def rewritten(text: str, change: Callable[[str], str]) -> str:
    """`change(text)`. A message's values change too, so what is hidden stays hidden in every language."""
    if not isinstance(text, Message):
        return change(text)

    def rewrite(value: Any) -> Any:
        if isinstance(value, list):
            return list(map(rewrite, value))
        return rewritten(value, change) if isinstance(value, str) else value

    return Message(change(text), text.key, {name: rewrite(value) for name, value in text.values.items()})


@cache
def catalogue(language: str) -> dict[str, str | list[str]]:
    loader = getattr(yaml, "CBaseLoader", yaml.BaseLoader)
    return {
        f"{name}.{key}": template
        for file in (Path(__file__).parent / "locales" / language).glob("*.yaml")
        for name, section in yaml.load(file.read_bytes(), loader).items()
        for key, template in section.items()
    }


def _plain(value: object) -> Any:
    if isinstance(value, list | tuple):
        return list(map(_plain, value))
    return value if isinstance(value, Message) or type(value) in (int, float) else str(value)


def _shown(value: Any, language: str) -> Any:
    if isinstance(value, list):
        return ", ".join(str(_shown(item, language)) for item in value)
    if isinstance(value, str):
        return worded(value, language)
    return f"{value:,}" if type(value) is int else value
