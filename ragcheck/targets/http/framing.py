"""Tells a stream from a whole body by how it starts, since servers label both in many ways."""

import json
import re
from collections.abc import AsyncIterator
from enum import Enum, auto

from ragcheck.targets.http.events import Event, events_in, parsed
from ragcheck.targets.signs import names_in

_JSON_LINES = (
    "application/x-ndjson",
    "application/jsonl",
    "application/x-jsonlines",
    "application/jsonlines",
)
_FIRST_EVENT = re.compile(r"data:|event:|(message:?|id:.*|retry:.*|:( .*)?)[\r\n]+(data:|event:|:)")
_CODED_LINE = re.compile(r'([0-9a-k]):(["\[{].*)', re.DOTALL)
_FIELDS = ("data:", "event:", "message", "id:", "retry:", ":")
_ENOUGH_TO_TELL = 80  # characters
# The Vercel AI SDK 4's codes, as the events of its later versions and the key for the line's value.
_CODES = {
    "0": ("text-delta", "delta"),
    "2": ("data", "data"),
    "3": ("error", "errorText"),
    "8": ("data", "data"),
    "9": ("tool-input-available", "input"),
    "a": ("tool-result", "data"),
    "d": ("finish", "data"),
    "e": ("finish-step", "data"),
    "f": ("start-step", "data"),
    "g": ("reasoning-delta", "delta"),
    "h": ("source", "data"),
}


class Framing(Enum):
    """How a response is divided."""

    BODY = auto()
    EVENTS = auto()
    JSON_LINES = auto()
    CODED_LINES = auto()


async def framed(chunks: AsyncIterator[str], kind: str) -> tuple[Framing, AsyncIterator[str]]:
    """Reads no more than it takes to tell, and gives all the chunks back."""
    if kind in _JSON_LINES:
        return Framing.JSON_LINES, chunks
    head, framing = "", None
    async for chunk in chunks:
        head += chunk
        if framing := _framing(head.lstrip(), kind):
            break

    async def again() -> AsyncIterator[str]:
        yield head
        async for chunk in chunks:
            yield chunk

    return framing or _framing(head.strip() + "\n", kind) or _labelled(kind), again()


async def events_of(chunks: AsyncIterator[str], framing: Framing) -> AsyncIterator[Event]:
    async for event in events_in(chunks, json_lines=framing is not Framing.EVENTS):
        yield _decoded(event) if framing is Framing.CODED_LINES else event


def _framing(head: str, kind: str) -> Framing | None:
    """None if it is too early to tell."""
    if _FIRST_EVENT.match(head):
        return Framing.EVENTS
    if not (head.startswith("{") or _CODED_LINE.match(head[:3])):
        is_field_name = any(name.startswith(head[: len(name)]) for name in _FIELDS)
        may_change = (is_field_name and len(head) < _ENOUGH_TO_TELL) or re.fullmatch("[0-9a-k]:?", head)
        return None if may_change else _labelled(kind)
    line, line_end, rest = head.partition("\n")
    if not line_end:
        return None
    if coded := _CODED_LINE.match(line):
        return Framing.CODED_LINES if isinstance(parsed(coded[2]), str | list | dict) else _labelled(kind)
    first = parsed(line)
    if not isinstance(first, dict):
        return _labelled(kind)
    # One line of JSON is a body, unless it opens a stream or ends one that the server may leave open.
    is_event = kind == "text/event-stream" or {"begin", "item", "error"}.intersection(names_in(first))
    return Framing.JSON_LINES if rest.strip() or is_event else None


def _labelled(kind: str) -> Framing:
    return Framing.EVENTS if kind == "text/event-stream" else Framing.BODY


def _decoded(line: Event) -> Event:
    code, _, text = line.data.strip().partition(":")
    value = parsed(text)
    if not isinstance(value, str | list | dict):
        return line._replace(data="{")  # read as a broken event
    name, key = _CODES.get(code, ("other", "data"))
    return line._replace(data=json.dumps({"type": name, key: value}))
