"""Reads a reply out of a stream's events."""

import asyncio
import re
from collections.abc import AsyncIterator
from typing import Any

import httpx

from ragcheck.core.messages import message
from ragcheck.core.model import Cause
from ragcheck.targets import signs
from ragcheck.targets.advice import Named, ReplyNotFound, stream_advice
from ragcheck.targets.conversation import CaptureError
from ragcheck.targets.http.ending import Ending
from ragcheck.targets.http.events import NOT_JSON, Event, parsed
from ragcheck.targets.http.exchange import Exchange
from ragcheck.targets.http.failures import Failures
from ragcheck.targets.http.growth import Growth
from ragcheck.targets.reply_path import ReplyPath, blocks_text, reply_text

WAIT_AFTER_END = 2.0  # seconds, for a late error or the sources, if the server leaves the connection open

_SURE_DELTAS = ("choices.0.delta.content", "choices.0.delta.refusal", "$[type=item].content")
_USUAL_DELTAS = ReplyPath(*_SURE_DELTAS, "delta", "token")
_KNOWN_STREAMS = ReplyPath(*_SURE_DELTAS, "$[type=text-delta,response.output_text.delta].delta")
# How RAGFlow marks its pieces.
_THINKING_STARTS, _THINKING_ENDS = ReplyPath("data.start_to_think"), ReplyPath("data.end_to_think")
_IS_NEW_TEXT = ReplyPath("data[final=false]", "$[event=message].event")
_IS_WHOLE_TEXT = ReplyPath("$[code=0].data[final=true].session_id")

_IS_DONE = ReplyPath("$[done=true].done")
_LAST_STEP = ReplyPath("$[type=finish-step].($[finishReason!=]|data[isContinued=,false])")  # Vercel
_NEW_BUBBLE = ReplyPath(
    "$[type=begin,start-step,text-start,message_start,response.output_item.added].type",
    "$[type=reasoning-start,response.reasoning_summary_part.added].type",
    "$[event=agent_thought].event",
    "content_block[type!=text]",
    "$[type=][event=].recipient_id",
)
_REPLACING = {"replace", "retract", "reset", "clear"}
_WHOLE_REPLY = {"message", "text", "response", "content", "answer", "reply"}
_NO_TEXT = ("ping", "done", "end")
_EVENTS_KEPT = 300  # for the advice


class StreamReader:
    """Reads one stream into its exchange."""

    def __init__(self, exchange: Exchange, delta: ReplyPath | None, *, needs_end_mark: bool) -> None:
        self._exchange = exchange
        self._capture = exchange.capture
        self._options = exchange.options
        self._delta = None if delta and delta.path == "$" else delta
        self._ending = Ending(self._options.stream.done, needs_mark=needs_end_mark)
        self._growth = Growth(self._capture, self._options.stream.cumulative)
        self._is_plain_text = self._is_thinking = self._found_path = self._lacks_event_name = False
        self._unread: list[Named] = []
        self._failures = Failures(self._options.error)

    async def read(self, events: AsyncIterator[Event], limit: asyncio.Timeout) -> str:
        """Returns why the reply is known to be whole."""
        is_cut = False
        deadline = limit.when()
        limit.reschedule(None)  # kept below, where time that runs out after the end is no failure
        try:
            async with asyncio.timeout_at(deadline) as wait:
                async for event in events:
                    was_marked = self._ending.is_marked
                    self._take(event)
                    if self._ending.is_over:
                        break
                    if self._ending.is_marked != was_marked:
                        self._capture.mark_end(self._ending.is_marked)
                        soon = asyncio.get_running_loop().time() + WAIT_AFTER_END
                        wait.reschedule(deadline if was_marked else soon)
                    # JSON shows by itself that it is whole; plain text does not.
                    is_cut = not event.is_closed and not isinstance(parsed(event.data), dict)
        except (TimeoutError, httpx.TransportError):
            if not (self._ending.is_marked or self._failures.of_node):
                raise
        self._check_whole(is_cut)
        return "done" if self._ending.is_marked else "stream_closed"

    def _check_whole(self, is_cut: bool) -> None:
        self._failures.check(has_text=bool(self._capture.text), has_end_mark=self._ending.is_marked)
        if self._ending.is_missing or (is_cut and not self._ending.is_marked):
            raise CaptureError(message("response.no_end_mark"), cause=Cause.INCOMPLETE_REPLY)
        if not self._found_path and len(self._unread) == 1:
            name, data = self._unread[0]
            if signs.words_of(name) <= _WHOLE_REPLY | signs.CLOSING | {"item"}:
                self._take_whole(data)  # a body, sent as a stream
        is_unclear = not self._found_path or (self._lacks_event_name and self._is_plain_text)
        if is_unclear and (advice := stream_advice(self._unread, self._delta, self._exchange.question)):
            raise ReplyNotFound(advice)

    def _take(self, event: Event) -> None:
        data = parsed(event.data)
        names = signs.names_in(data)
        # An event with no name of its own is a "message", which must not hide the name in its JSON.
        if event.name != "message" or not (isinstance(data, dict) and isinstance(data.get("event"), str)):
            names.append(event.name)
        words = signs.words_of(*names)
        content = event.data if data is NOT_JSON else data
        if self._failures.is_failure(content, names, words):
            return
        is_last = self._ending.is_last(event.data, names)
        is_broken = data is NOT_JSON and not self._is_plain_text and re.match(r'\s*\{\s*("|$)', event.data)
        if is_broken and not (is_last or self._ending.is_marked):
            raise CaptureError(message("response.broken_event"), event.data, Cause.INCOMPLETE_REPLY)
        if _NEW_BUBBLE.first(data):
            self._capture.new_paragraph()
        size = self._capture.size
        self._exchange.note(data)
        if is_last:
            self._take_last(event, data)
        else:
            self._take_content(event, data, names, words)
        if not signs.is_about_a_step(data, words) or (size and _LAST_STEP.first(data)):
            signs.check_not_cut_short(data, has_text=self._capture.size > 0)
        if had_text := self._capture.size != size:
            self._failures.forget()
        self._ending.note(event.data, names, data, had_text=had_text)

    def _take_last(self, event: Event, data: Any) -> None:
        """A last event often repeats the whole text, which would double it."""
        if not isinstance(data, dict):
            return
        self._capture.add_thought(self._options.sides.reasoning(data))
        if self._options.stream.cumulative is True:
            self._take_text(event, data)
        elif not self._capture.text and (self._options.reply or not self._unread):
            self._take_whole(data)

    def _take_whole(self, data: Any) -> None:
        if isinstance(data, dict | list) and (text := reply_text(data, self._options.reply)):
            self._capture.add(text)
            self._found_path = True

    def _take_content(self, event: Event, data: Any, names: list[str], words: frozenset[str]) -> None:
        wanted = self._options.stream.event
        is_wanted = any(name in wanted for name in names if name != "message")
        reasoning = self._options.sides.reasoning(data) if isinstance(data, dict | list) else ""
        self._is_thinking = bool(_THINKING_STARTS.first(data)) or (
            self._is_thinking and not _THINKING_ENDS.first(data)
        )
        is_reasoning = self._is_thinking or signs.is_reasoning(data, frozenset() if is_wanted else words)
        if is_reasoning:
            reasoning = reasoning or self._any_text(event, data) or ""
        if words & signs.CLOSING or "agent" in words:
            self._capture.add_thought(reasoning)
        else:
            self._capture.think(reasoning)
        if is_reasoning:
            return
        is_flagged = isinstance(data, dict) and data.get("replace") is True
        if is_flagged or (words & _REPLACING and words <= _REPLACING | _WHOLE_REPLY):
            self._replace(event, data)
        elif "reset-step" in names:
            self._capture.drop_paragraph()
        elif signs.is_sources(words) and not is_wanted:
            self._capture.cite(self._options.sides.of_source_event(event.data if data is NOT_JSON else data))
        elif self._ending.takes_text:
            if self._is_text_event(event, data, names, words):
                self._take_text(event, data)
            elif not self._found_path and event.name not in _NO_TEXT:
                self._keep(event, data)

    def _is_text_event(self, event: Event, data: Any, names: list[str], words: frozenset[str]) -> bool:
        if wanted := self._options.stream.event:
            return any(name in wanted for name in names)
        if signs.is_aside(data, words):
            return False
        # Plain text in a named event is as likely a ping or a status as the reply.
        if event.name == "message" or isinstance(data, dict):
            return True
        self._lacks_event_name |= not self._found_path and event.name not in _NO_TEXT
        return False

    def _replace(self, event: Event, data: Any) -> None:
        text = self._any_text(event, data) or ""
        self._found_path |= bool(text)
        self._capture.replace(text)

    def _any_text(self, event: Event, data: Any) -> str | None:
        if not isinstance(data, dict | list):
            return data if isinstance(data, str) else event.data
        return (self._delta and self._delta.text(data, "")) or signs.EVENTS_TEXT.text(data, "")

    def _take_text(self, event: Event, data: Any) -> None:
        text = self._text_in(event, data)
        if text is None or self._lacks_event_name:
            self._keep(event, data)
        if text is None:
            return
        self._found_path = True
        if whole := (text if _IS_WHOLE_TEXT.first(data) else self._wrapped_reply(text)):
            self._capture.replace(whole)
        else:
            closes = signs.words_of(event.name, *signs.names_in(data)) & signs.CLOSING or _IS_DONE.first(data)
            self._growth.take(text, says_it_is_new=bool(_IS_NEW_TEXT.first(data)), closes=bool(closes))

    def _text_in(self, event: Event, data: Any) -> str | None:
        if self._delta:
            return self._text_at(self._delta, event, data)
        if self._is_plain_text:  # a piece such as "no" or [1] only looks like JSON
            return None if isinstance(data, dict) else event.data
        if isinstance(data, dict | list):
            usual = (v if isinstance(v, str) else blocks_text(v) for v in _USUAL_DELTAS.values(data))
            texts = [text for text in usual if text is not None]
            return next(filter(None, texts), "") if texts else None
        if isinstance(data, str):
            return data
        # Among JSON events, plain text is a ping.
        self._is_plain_text = not self._found_path and bool(event.data)
        return event.data if self._is_plain_text else None

    def _text_at(self, path: ReplyPath, event: Event, data: Any) -> str | None:
        text = path.text(data, "") if isinstance(data, dict | list) else None
        if text is not None:
            return text
        if isinstance(data, dict):  # `reply` may be meant for the same API's whole responses
            return None if self._options.stream.delta else _KNOWN_STREAMS.text(data, "")
        if event.name != "message" and event.name in self._options.stream.event:
            return data if isinstance(data, str) else event.data
        return None

    def _wrapped_reply(self, text: str) -> str | None:
        """A workflow's last node may send the whole response, as JSON in one piece."""
        if not (self._options.reply and self._options.stream.delta and text.startswith(("{", "[{"))):
            return None
        data = parsed(text)
        if not (isinstance(data, dict | list) and (whole := self._options.reply.text(data))):
            return None
        self._exchange.note(data)
        return whole

    def _keep(self, event: Event, data: Any) -> None:
        name = event.name if event.name != "message" else next(iter(signs.names_in(data)), "")
        needs_name = self._lacks_event_name or self._options.stream.event
        self._unread.append(
            (name or ("message" if needs_name else ""), data if isinstance(data, dict | list) else event.data)
        )
        del self._unread[:-_EVENTS_KEPT]
