"""Reads a stream's events with httpx-sse. By itself, that drops a last event that is cut, in silence."""

import json
import re
from collections.abc import AsyncIterator
from typing import Any, NamedTuple

import httpx
from httpx_sse import EventSource

NOT_JSON = object()

_TAIL_CHARACTERS = 200
_LINE_END = re.compile(r"\r\n|\r|\n")
_START_OF_EVENT = re.compile(r"^(data|event)|^(d|da|dat)\Z", re.MULTILINE)


class Event(NamedTuple):
    """One event of a stream. It is not closed if the stream ended before its line ends came."""

    data: str
    name: str = "message"
    is_closed: bool = True


def parsed(text: str) -> Any:
    """The JSON value, or `NOT_JSON`."""
    try:
        return json.loads(text, strict=False)
    except (ValueError, RecursionError):
        return NOT_JSON


async def events_in(chunks: AsyncIterator[str], *, json_lines: bool = False) -> AsyncIterator[Event]:
    """Server-sent events, or with `json_lines` one event to a line."""
    tail, has_ended = "", False

    async def content() -> AsyncIterator[bytes]:
        nonlocal tail, has_ended
        if json_lines:
            yield b"data: "
        async for chunk in chunks:
            text = _LINE_END.sub("\n\ndata: ", chunk) if json_lines else chunk
            tail = (tail + text)[-_TAIL_CHARACTERS:]
            yield text.encode(errors="replace")
            if tail.endswith("\r\r"):
                yield b"\n"  # or httpx-sse waits to see if the last CR is half of a CRLF
        has_ended = True
        yield b"\n\n"  # brings out an event that is still open

    response = httpx.Response(200, headers={"Content-Type": "text/event-stream"}, content=content())
    async for event in EventSource(response).aiter_sse():
        data = event.data.strip() if json_lines else event.data
        if data or event.event != "message":  # after an `id:`, every blank line makes an empty event
            yield Event(event.data, event.event.strip(), is_closed=not has_ended)
            if has_ended:
                return
    after_last_event = _LINE_END.sub("\n", tail).rpartition("\n\n")[2]
    if not json_lines and _START_OF_EVENT.search(after_last_event):
        yield Event("", is_closed=False)
