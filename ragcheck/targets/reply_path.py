"""Finds values inside JSON-like data, by a path such as `choices[0].message.content`."""

import json
import re
from collections.abc import Callable, Mapping
from enum import Enum
from typing import Annotated, Any

from pydantic import PlainValidator

from ragcheck.files.source_texts import field_of

Step = Callable[[Any], list[Any]]

_STEP = re.compile(
    r"""\.?(?:\[(?P<index>-?\d+|\*|:)\]|\[["'](?P<quoted>[^"']*)["']\]"""
    r"|\[(?P<key>[\w-]+)(?P<test>[!*]?=)(?P<wanted>[^\[\]]*)\]"
    r"|\((?P<branches>[^()|]+(?:\|[^()|]+)+)\)|(?P<name>[^.\[\]]+))"
)
_REASONING_BLOCKS = (
    *("thinking", "thinking_delta", "redacted_thinking", "thought"),
    *("reasoning", "reasoning_text", "reasoning_content", "summary_text"),
)


class ReplyPath:
    """One path, or several to choose from. docs/targets.md lists the steps."""

    def __init__(self, *paths: str) -> None:
        self.path = ", ".join(paths)
        self._choices = [_steps(path) for path in paths]

    def values(self, data: Any) -> list[Any]:
        """What all the paths lead to. A null at the end of one is a value."""
        return [value for steps in self._choices for value in _followed(data, steps)]

    def first(self, data: Any) -> Any:
        """The first value that is not empty, or None."""
        return next(filter(None, self.values(data)), None)

    def text(self, data: Any, separator: str = "\n") -> str | None:
        """The first path's text that is not empty, without reasoning blocks. None if none leads to text."""
        texts = [_text(data, steps, separator) for steps in self._choices]
        return next(filter(None, texts), "" if "" in texts else None)


def _option(given: object) -> ReplyPath | None:
    if given in (None, "", []):
        return None
    if not isinstance(given, list | tuple):
        return ReplyPath(str(given))
    paths = [str(path) for path in given]
    # The command line reads the path ['odd.key'] as a list.
    is_one_key = len(paths) == 1 and not re.search(r"[\[\]'\"]", paths[0])
    return ReplyPath(f"['{paths[0]}']", *paths) if is_one_key else ReplyPath(*paths)


PathOption = Annotated[ReplyPath | None, PlainValidator(_option)]


def is_reasoning_block(value: Any) -> bool:
    if isinstance(value, str | list | tuple):
        return False
    kind = field_of(value, "type") or field_of(value, "block_type")
    return (isinstance(kind, str) and kind in _REASONING_BLOCKS) or field_of(value, "thought") is True


def blocks_text(value: Any) -> str | None:
    """The text of a list of content blocks, as models give them. None if it is no such list."""
    if not (isinstance(value, list | tuple) and any(field_of(block, "type") for block in value)):
        return None
    runs: list[list[Any]] = [[]]  # text on either side of a tool's call must not run together
    for block in value:
        kind = field_of(block, "type")
        if isinstance(block, str):
            runs[-1].append(block)
        elif kind in ("text", "output_text", "refusal"):
            runs[-1].append(field_of(block, "text") or field_of(block, "refusal") or "")
        elif kind == "message" and (inner := blocks_text(field_of(block, "content"))) is not None:
            runs += [[inner], []]
        else:
            runs.append([])
    texts = [text for run in runs for text in run]
    is_known = texts or any(map(is_reasoning_block, value))
    if not (is_known and all(isinstance(text, str) for text in texts)):
        return None
    return "\n\n".join(filter(None, map("".join, runs)))


def _text(data: Any, steps: list[Step], separator: str) -> str | None:
    found = [data]
    for step in steps:
        if step is _every and found == [[]]:  # an empty list of messages is an empty reply
            return ""
        children = [child for value in found for child in step(value)]
        found = [child for child in children if not is_reasoning_block(child)]
        if children and not found:
            return ""
    items = [item for value in found for item in _items(value)]
    if not items or any(isinstance(item, bool) for item in items):
        return None
    if not all(isinstance(item, str | int | float | None) for item in items):
        return None
    return separator.join(str(item) for item in items if item is not None)


def _items(value: Any) -> list[Any]:
    if (text := blocks_text(value)) is not None:
        return [text]
    return (list(value) or [None]) if isinstance(value, list | tuple) else [value]


def _followed(data: Any, steps: list[Step]) -> list[Any]:
    found = [data]
    for step in steps:
        found = [child for value in found for child in step(value)]
        if not found:
            break
    return found


def _steps(path: str) -> list[Step]:
    steps = []
    position = 1 if re.match(r"\$($|[.\[])", path) else 0
    while position < len(path):
        step = _STEP.match(path, position)
        if not step:
            raise ValueError(f"is not a path: '{path}'. Write one like data.messages[0].text.")
        steps.append(_step(step))
        position = step.end()
    return steps


def _step(step: re.Match[str]) -> Step:
    if step["branches"]:
        return ReplyPath(*map(str.strip, step["branches"].split("|"))).values
    if step["key"]:
        key, test, wanted = step["key"], step["test"], step["wanted"].split(",")
        return lambda value: [item for item in _listed(value) or [value] if _passes(item, key, test, wanted)]
    if step["index"] == ":":
        return _listed
    name = step["index"] or step["name"] or step["quoted"]
    return _every if name == "*" else lambda value: _child(value, name)


def _listed(value: Any) -> list[Any]:
    return list(value) if isinstance(value, list | tuple) else []


def _every(value: Any) -> list[Any]:
    return list(value.values()) if isinstance(value, Mapping) else _listed(value)


def _child(value: Any, name: str) -> list[Any]:
    if isinstance(value, Mapping):
        return [value[name]] if name in value else []
    if isinstance(value, list | tuple) and re.fullmatch(r"-?\d{1,9}", name):
        return [value[int(name)]] if -len(value) <= int(name) < len(value) else []
    attribute = field_of(value, name)
    return [] if attribute is None else [attribute]


def _passes(item: Any, key: str, test: str, wanted: list[str]) -> bool:
    found = _child(item, key)
    if not found:
        return test == "=" and "" in wanted
    value = found[0].value if isinstance(found[0], Enum) else found[0]
    if not isinstance(value, str | int | float | None):
        return test == "!="
    written = json.dumps(value) if value is None or isinstance(value, bool) else str(value)
    if test == "*=":
        return any(part in written for part in wanted)
    return (written in wanted) == (test == "=")


# Not `message`, `text` or `result`: these as often hold a status or the question's echo.
_USUAL = ReplyPath("answer", "reply", "response", "output", "choices.0.message.content")


def reply_text(data: Any, path: ReplyPath | None) -> str | None:
    """The text at `path`. Without one, the data itself if it is text, or its one key that names a reply."""
    if path:
        return path.text(data)
    if isinstance(data, str):
        return data
    texts = (value if isinstance(value, str) else blocks_text(value) for value in _USUAL.values(data))
    found = {text for text in texts if text is not None}
    return found.pop() if len(found) == 1 else None
