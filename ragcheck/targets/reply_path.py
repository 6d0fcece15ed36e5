"""Finds the reply inside JSON-like data, by a path such as `choices[0].message.content`."""

import itertools
import re
from collections.abc import Iterator, Mapping
from typing import Annotated, Any

from pydantic import PlainValidator

from ragcheck.core.messages import message, sentences

_STEP = re.compile(r"""\.?(?:\[(?P<index>-?\d+|\*)\]|\[["'](?P<quoted>[^"']*)["']\]|(?P<name>[^.\[\]]+))""")
_PATHS_SHOWN = 8
_DEPTH_SHOWN = 6


class ReplyPath:
    """Steps are keys, attributes or list positions. `*` takes every item."""

    def __init__(self, path: str) -> None:
        self.path = path
        self._steps: list[str] = []
        position = 1 if re.match(r"\$($|[.\[])", path) else 0
        while position < len(path):
            step = _STEP.match(path, position)
            if not step:
                raise ValueError(f"is not a path: '{path}'. Write one like data.messages[0].text.")
            self._steps.append(step["index"] or step["name"] or step["quoted"])
            position = step.end()

    def values(self, data: Any) -> list[Any]:
        """Empty if the path leads nowhere. A null at its end is a value."""
        return _followed(data, self._steps)

    def text(self, data: Any, separator: str = "\n") -> str | None:
        """None if the path leads nowhere, or to something that is not text."""
        found = [item for value in self.values(data) for item in _items(value)]
        if not found and "*" in self._steps:  # an empty list of messages is an empty reply
            return "" if _followed(data, self._steps[: self._steps.index("*")]) == [[]] else None
        if not found or not all(isinstance(item, str | int | float | None) for item in found):
            return None
        if any(isinstance(item, bool) for item in found):
            return None
        return separator.join(str(item) for item in found if item is not None)


PathOption = Annotated[
    ReplyPath | None, PlainValidator(lambda path: None if path in (None, "") else ReplyPath(str(path)))
]

# Not `message`, `text` or `result`: these as often hold a status or the question's echo.
_USUAL = [ReplyPath(path) for path in ("answer", "reply", "response", "output", "choices.0.message.content")]


def reply_text(data: Any, path: ReplyPath | None) -> str | None:
    """The text at `path`. Without one, the data itself if it is text, or its one key that names a reply."""
    if path:
        return path.text(data)
    if isinstance(data, str):
        return data
    found = [value for usual in _USUAL for value in usual.values(data) if isinstance(value, str)]
    return found[0] if len(set(found)) == 1 else None


def path_advice(data: Any, path: ReplyPath | None, option: str) -> str:
    """Says where `data` has text, but not what text: it may hold anything."""
    problem = message("reply_path.no_text", path=path.path) if path else message("reply_path.unclear")
    paths = list(itertools.islice(_text_paths(data, ()), _PATHS_SHOWN))
    places = message("reply_path.text_at", paths=paths) if paths else ""
    return sentences(problem, message("reply_path.set_it", option=option), places)


def _followed(data: Any, steps: list[str]) -> list[Any]:
    found = [data]
    for step in steps:
        found = [child for value in found for child in _children(value, step)]
    return found


def _items(value: Any) -> list[Any]:
    return (list(value) or [None]) if isinstance(value, list | tuple) else [value]


def _children(value: Any, step: str) -> list[Any]:
    if isinstance(value, Mapping):
        if step in value:
            return [value[step]]
        return list(value.values()) if step == "*" else []
    if isinstance(value, list | tuple):
        if step == "*":
            return list(value)
        if re.fullmatch(r"-?\d{1,9}", step):
            return [value[int(step)]] if -len(value) <= int(step) < len(value) else []
    attribute = getattr(value, step, None)
    return [] if attribute is None or callable(attribute) else [attribute]


def _text_paths(value: Any, steps: tuple[str, ...]) -> Iterator[str]:
    if isinstance(value, str):
        yield ".".join(steps) or "$"
    elif len(steps) < _DEPTH_SHOWN:
        fields = value if isinstance(value, Mapping) else getattr(value, "__dict__", {})
        for key, child in enumerate(value) if isinstance(value, list | tuple) else fields.items():
            yield from _text_paths(child, (*steps, str(key)))
