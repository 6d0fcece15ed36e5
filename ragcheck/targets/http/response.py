"""Reads the reply out of a response: JSON, plain text or a stream."""

import asyncio
from collections.abc import AsyncIterator

import httpx

from ragcheck.core.messages import message
from ragcheck.core.model import Cause
from ragcheck.targets import signs
from ragcheck.targets.advice import ReplyNotFound, body_advice
from ragcheck.targets.conversation import CaptureError
from ragcheck.targets.http.events import NOT_JSON, parsed
from ragcheck.targets.http.exchange import Exchange
from ragcheck.targets.http.framing import Framing, events_of, framed
from ragcheck.targets.http.stream import StreamReader
from ragcheck.targets.reply_path import reply_text

LARGEST_RESPONSE = 50_000_000  # characters; an event wraps each few characters of a reply in hundreds


async def read_response(
    response: httpx.Response, exchange: Exchange, limit: asyncio.Timeout, *, needs_end_mark: bool
) -> str:
    """Returns why the reply is known to be whole."""
    kind = response.headers.get("Content-Type", "").partition(";")[0].strip().lower()
    if kind.startswith(("image/", "audio/", "video/")) or kind in ("application/pdf", "application/zip"):
        raise CaptureError(message("response.not_text", kind=kind))
    framing, chunks = await framed(_text(response), kind)
    if framing is not Framing.BODY:
        options = exchange.options
        delta = None if framing is Framing.CODED_LINES else options.stream.delta or options.reply
        reader = StreamReader(exchange, delta, needs_end_mark=needs_end_mark)
        return await reader.read(events_of(chunks, framing), limit)
    body = await _whole(chunks, exchange, kind)
    if body.strip():
        _read_body(body, exchange, kind)
    return "response"


async def _whole(chunks: AsyncIterator[str], exchange: Exchange, kind: str) -> str:
    """Plain text may come bit by bit. It is captured as it does, for its timing and in case it breaks off."""
    pieces: list[str] = []
    async for chunk in chunks:
        pieces.append(chunk)
        if kind == "text/plain" and not pieces[0].lstrip().startswith(("{", "[", '"')):
            exchange.capture.add(chunk)
    exchange.capture.replace("")
    return "".join(pieces)


def _read_body(body: str, exchange: Exchange, kind: str) -> None:
    options, capture = exchange.options, exchange.capture
    data, start = parsed(body), body.lstrip()[:20].lower()
    if data is NOT_JSON and (kind.endswith("json") or start.startswith('{"')):
        raise CaptureError(message("response.broken_json"), body, Cause.INCOMPLETE_REPLY)
    is_markup = start.startswith("<" if kind == "text/html" else ("<!doctype", "<html"))
    if is_markup and not start.startswith("<think"):
        raise CaptureError(message("response.web_page"))
    if not isinstance(data, dict | list | str):
        if options.reply and options.reply.text(body) is None:
            raise ReplyNotFound(message("response.not_json"), body)
        data = body
    text = reply_text(data, options.reply)
    exchange.note(data)
    capture.add_thought(options.sides.reasoning(data))
    # A workflow tool wraps its one result in a list.
    result = data[0] if isinstance(data, list) and len(data) == 1 else data
    words = signs.words_of(*signs.names_in(result))
    failure = signs.failure(result, words, options.error, by_labels=not text or signs.labels_count(result))
    if failure is None and not text:
        failure = signs.likely_failure(result)
    if failure is None or failure not in (text or ""):
        capture.add(text or "")
    if failure is not None:
        raise CaptureError(message("response.error"), failure)
    signs.check_not_cut_short(result)
    if text is None:
        raise ReplyNotFound(body_advice(data, options.reply, exchange.question))


async def _text(response: httpx.Response) -> AsyncIterator[str]:
    size = 0
    async for chunk in response.aiter_text():
        if size + len(chunk) > LARGEST_RESPONSE:
            raise CaptureError(
                message("response.too_long", limit=LARGEST_RESPONSE), cause=Cause.INCOMPLETE_REPLY
            )
        yield chunk if size else chunk.removeprefix("\ufeff")
        size += len(chunk)
