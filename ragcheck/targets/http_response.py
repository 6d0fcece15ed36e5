"""Reads the reply out of a response: JSON, plain text, server-sent events or JSON Lines."""

import json
import re
from collections.abc import AsyncIterator, Mapping
from typing import Any

import httpx

from ragcheck.core.messages import message
from ragcheck.core.model import Cause
from ragcheck.targets.conversation import Capture, CaptureError
from ragcheck.targets.http_events import Event, events_in
from ragcheck.targets.http_options import HttpOptions
from ragcheck.targets.reply_path import ReplyPath, path_advice, reply_text

LARGEST_RESPONSE = 50_000_000  # characters; an event wraps each few characters of a reply in hundreds

_DONE = "[DONE]"
_JSON_LINES = (
    "application/x-ndjson",
    "application/jsonl",
    "application/x-jsonlines",
    "application/jsonlines",
)
_FINISH_REASONS = [ReplyPath(path) for path in ("choices.0.finish_reason", "done_reason", "stop_reason")]
_CUT_SHORT = ("length", "max_tokens", "content_filter", "error")
_USUAL_DELTAS = [ReplyPath(path) for path in ("choices.0.delta.content", "delta", "token")]
_NOT_JSON = object()


class ResponseReader:
    """Reads one response into `capture`."""

    def __init__(self, options: HttpOptions, capture: Capture, *, needs_end_mark: bool = False) -> None:
        self.session: Any = None
        self._options = options
        self._stream = options.stream
        self._delta = options.stream.delta or options.reply
        self._capture = capture
        self._done = False
        self._promises_end = needs_end_mark or bool(options.stream.done)
        self._plain_text = False
        self._unread: list[Any] = []  # events with no text at the path, for the advice
        self._found_path = False

    async def read(self, response: httpx.Response) -> str:
        """Returns why the reply is known to be whole."""
        kind = response.headers.get("Content-Type", "").partition(";")[0].strip().lower()
        if kind == "text/event-stream" or kind in _JSON_LINES:
            return await self._read_events(events_in(_text(response), json_lines=kind in _JSON_LINES))
        if kind.startswith(("image/", "audio/", "video/")) or kind in ("application/pdf", "application/zip"):
            raise CaptureError(message("response.not_text", kind=kind))
        body = "".join([chunk async for chunk in _text(response)])
        if body.lstrip().startswith(("data:", "event:")):  # a stream under another content type
            return await self._read_events(events_in(_once(body)))
        self._read_body(body, kind)
        return "response"

    def _read_body(self, body: str, kind: str) -> None:
        if not body.strip():
            return
        data = _json(body)
        if data is _NOT_JSON and (kind.endswith("json") or body.lstrip().startswith('{"')):
            raise CaptureError(message("response.broken_json"), body, Cause.INCOMPLETE_REPLY)
        if body.lstrip().lower().startswith("<" if kind == "text/html" else ("<!doctype", "<html")):
            raise CaptureError(message("response.web_page"))
        if not isinstance(data, dict | list | str):
            if self._options.reply:
                raise CaptureError(message("response.not_json"), body)
            data = body
        text = reply_text(data, self._options.reply)
        self._capture.add(text or "")
        self._note(data)
        if text is None:
            raise CaptureError(path_advice(data, self._options.reply, "target.reply"))

    async def _read_events(self, events: AsyncIterator[Event]) -> str:
        is_cut = False
        async for event in events:
            self._take(event)
            if self._done:  # some servers then leave the connection open
                break
            # JSON shows by itself that it is whole; plain text does not.
            is_cut = not event.is_closed and not isinstance(_json(event.data), dict)
        if not self._done and (self._promises_end or is_cut):
            raise CaptureError(message("response.no_end_mark"), cause=Cause.INCOMPLETE_REPLY)
        if self._unread and not self._found_path:
            sample = max(self._unread, key=lambda data: len(str(data)))
            raise CaptureError(path_advice(sample, self._delta, "target.stream.delta"))
        return "done" if self._done else "stream_closed"

    def _take(self, event: Event) -> None:
        data = _json(event.data)
        if event.name == "error":
            raise CaptureError(message("response.error_event"), event.data)
        done = self._stream.done
        if event.data.strip() in (_DONE, done) or (done and (event.name == done or _is(data, done))):
            self._done = True
            # A last event often repeats the whole text, which would double it.
            if self._stream.cumulative and isinstance(data, dict):
                self._take_text(event, data)
        elif data is _NOT_JSON and not self._plain_text and re.match(r'\s*\{\s*("|$)', event.data):
            raise CaptureError(message("response.broken_event"), event.data, Cause.INCOMPLETE_REPLY)
        elif self._is_text_event(event, data):
            self._take_text(event, data)
        if isinstance(data, dict):
            self._note(data)
            self._promises_end |= "choices" in data or data.get("done") is False
            self._done |= data.get("done") is True

    def _is_text_event(self, event: Event, data: Any) -> bool:
        if self._stream.event:
            return event.name == self._stream.event or _is(data, self._stream.event)
        # Plain text in a named event is as likely a ping or a status as the reply.
        if event.name == "message" or isinstance(data, dict):
            return True
        if not self._found_path and event.name not in ("ping", "done", "end"):
            raise CaptureError(message("response.named_events", name=event.name))
        return False

    def _take_text(self, event: Event, data: Any) -> None:
        text: str | None
        if self._delta:
            text = self._delta.text(data, "") if isinstance(data, dict | list) else None
        elif self._plain_text:  # a piece such as "no" or [1] only looks like JSON
            text = None if isinstance(data, dict) else event.data
        elif isinstance(data, dict | list):
            usual = (value for path in _USUAL_DELTAS for value in path.values(data) if isinstance(value, str))
            text = next(usual, None)
        elif isinstance(data, str):
            text = data
        else:
            # Among JSON events, plain text is a ping.
            self._plain_text = not self._found_path and bool(event.data)
            text = event.data if self._plain_text else None
        if text is None:
            self._unread = [*self._unread[-20:], data if data is not _NOT_JSON else event.data]
            return
        self._found_path = True
        if self._stream.cumulative and text:
            self._capture.replace(text)
        else:
            self._capture.add(text)

    def _note(self, data: Any) -> None:
        """Take what the data says beside the text: the session, an error, or why the model stopped."""
        if self._options.session:
            self.session = next(filter(None, self._options.session.values(data)), self.session)
        if isinstance(data, dict) and data.get("error"):
            raise CaptureError(message("response.error"), json.dumps(data["error"], ensure_ascii=False))
        for reason in (value for path in _FINISH_REASONS for value in path.values(data) if value):
            if reason in _CUT_SHORT:
                raise CaptureError(
                    message("response.stopped_early", reason=reason), cause=Cause.INCOMPLETE_REPLY
                )
            self._done = True


def _is(data: Any, kind: str) -> bool:
    """Many APIs name an event inside its JSON."""
    return isinstance(data, Mapping) and kind in (data.get("event"), data.get("type"))


def _json(text: str) -> Any:
    try:
        return json.loads(text, strict=False)
    except (ValueError, RecursionError):
        return _NOT_JSON


async def _text(response: httpx.Response) -> AsyncIterator[str]:
    size = 0
    async for chunk in response.aiter_text():
        if size + len(chunk) > LARGEST_RESPONSE:
            raise CaptureError(
                message("response.too_long", limit=LARGEST_RESPONSE), cause=Cause.INCOMPLETE_REPLY
            )
        yield chunk if size else chunk.removeprefix("\ufeff")
        size += len(chunk)


async def _once(text: str) -> AsyncIterator[str]:
    yield text
