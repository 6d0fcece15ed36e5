"""Sends each turn of a chat, and sends it again only if the bot did not take it."""

import asyncio
import logging
import uuid
from collections.abc import Sequence
from contextlib import aclosing
from dataclasses import dataclass, field, replace
from typing import Any

import httpx

from ragcheck.core.components import Chat, Check, Target
from ragcheck.core.context import Context
from ragcheck.core.errors import InputError, StopRun, describe
from ragcheck.core.messages import message, sentences
from ragcheck.core.model import Cause, Reply
from ragcheck.core.nested import merged
from ragcheck.core.options import checked
from ragcheck.core.paths import packaged_config
from ragcheck.core.retries import Backoff
from ragcheck.core.secrets import environment_secrets, hide_secrets, redacted
from ragcheck.core.urls import is_loopback
from ragcheck.targets.advice import Misses, ReplyNotFound
from ragcheck.targets.conversation import QUOTED_CHARACTERS, CaptureError, Turn, converse, without_secrets
from ragcheck.targets.http.exchange import Exchange
from ragcheck.targets.http.options import HttpOptions
from ragcheck.targets.http.request import PLACEHOLDERS, RequestTemplate
from ragcheck.targets.http.response import read_response

# Only these say that the question was not taken. After a 500, 502 or 504 the bot may have answered it.
_REFUSALS = (httpx.codes.TOO_MANY_REQUESTS, httpx.codes.SERVICE_UNAVAILABLE)
_ADVICE = {
    400: "request.check_body",
    401: "request.check_key",
    403: "request.check_key",
    404: "request.check_url",
    405: "request.check_method",
    422: "request.check_body",
}
_CONNECT_TIMEOUT = 10.0


@dataclass
class _Conversation:
    client: httpx.AsyncClient
    timeout: float
    id: str = field(default_factory=lambda: str(uuid.uuid4()))
    session: Any = None


@dataclass
class _NotTaken(Exception):
    """The question did not reach the bot, so it is safe to send again."""

    detail: str
    status: int | None = None
    retry_after: str = ""


class HttpTarget(Target):
    """A bot behind an API. It takes the options of `HttpOptions`."""

    def __init__(self, context: Context, **given: Any) -> None:
        # A user's own file may say `name: http` without inheriting from the packaged one.
        defaults = packaged_config("target/http")
        del defaults["name"]
        if given.get("stream") is None:
            given["stream"] = {}
        options: HttpOptions = checked(merged(defaults, given), HttpOptions, "target")
        address = options.url or context.settings.url
        if not address:
            raise InputError("The http target needs the API's address: url=https://example.com/chat")
        if options.needs_model and not options.model:
            raise InputError("This target needs the model's name: target.model=NAME")
        self._options = options
        self._template = RequestTemplate(
            options.method,
            address,
            options.path or "",
            options.headers,
            options.body,
            options.form,
            options.query,
            options.routes,
        )
        self._system = [{"role": "system", "content": options.system}] if options.system else []
        self._backoff = Backoff(options.max_wait, "target.max_wait")
        self._marks_ends = False  # once a stream has had an end mark, one without it was cut off
        self._misses = Misses()
        self._tls = httpx.create_ssl_context()
        self.url = self._template.shown_url

    async def open(self, chats: int) -> None:
        logging.getLogger("httpx").setLevel(logging.WARNING)  # it logs each URL, with any key in it
        async with self._client() as client:
            self._sample_request(client)

    async def ask(self, chat: Chat) -> Reply:
        async with self._client() as client:
            conversation = _Conversation(client, chat.timeout)
            return await converse(chat, lambda turns: self._send(conversation, turns))

    async def diagnose(self) -> Sequence[Check]:
        async with self._client() as client:
            url = self._sample_request(client).url
        checks = [Check("The request can be built", ok=True)]
        try:
            async with asyncio.timeout(_CONNECT_TIMEOUT):
                port = url.port or (443 if url.scheme == "https" else 80)
                _, writer = await asyncio.open_connection(url.raw_host.decode(), port)
        except OSError as error:
            detail = f"{self.url}: {describe(error)}. Check the address, unless you reach it through a proxy."
            return [*checks, Check("The server takes connections", ok=False, detail=detail)]
        writer.close()
        return [*checks, Check("The server takes connections", ok=True)]

    def _client(self) -> httpx.AsyncClient:
        """Each chat has its own cookies.

        No connection is used twice: when a stale one breaks, nobody can tell if the question arrived.
        """
        return httpx.AsyncClient(
            verify=self._tls,
            trust_env=not is_loopback(self.url),
            limits=httpx.Limits(max_keepalive_connections=0),
            timeout=httpx.Timeout(None, connect=_CONNECT_TIMEOUT),
        )

    def _sample_request(self, client: httpx.AsyncClient) -> httpx.Request:
        try:
            return self._template.build(client, dict.fromkeys(PLACEHOLDERS, ""))
        except httpx.InvalidURL as error:
            raise InputError(self._hidden(f"'{self.url}' is not a web address: {error}")) from None

    async def _send(self, conversation: _Conversation, turns: Sequence[Turn]) -> Reply:
        for attempt in range(self._options.retries + 1):
            while pause := self._backoff.remaining:
                await asyncio.sleep(pause)
            try:
                reply = await self._exchange(conversation, turns)
            except _NotTaken as error:
                refusal = error
                if attempt < self._options.retries or refusal.retry_after:
                    self._backoff.hold(attempt, refusal.retry_after)
            else:
                # The reply is graded, so only what is surely a secret is taken out of it.
                reply = without_secrets(reply, self._template.secrets() & environment_secrets())
                return replace(reply, detail=self._hidden(reply.detail))
        detail = sentences(self._hidden(refusal.detail), message("retry.attempts", n=attempt + 1))
        if refusal.status == httpx.codes.TOO_MANY_REQUESTS:
            raise StopRun(sentences(detail, message("retry.slow_down")))
        return Reply(error=Cause.TARGET_ERROR, detail=detail, ended_by="error")

    async def _exchange(self, conversation: _Conversation, turns: Sequence[Turn]) -> Reply:
        exchange = Exchange(self._options, turns[-1]["content"])
        capture = exchange.capture
        cause = Cause.TARGET_ERROR
        try:
            async with asyncio.timeout(conversation.timeout) as limit:
                request = self._template.build(conversation.client, self._values(conversation, turns))
                async with aclosing(await conversation.client.send(request, stream=True)) as response:
                    await _check_status(response)
                    cause = Cause.INCOMPLETE_REPLY
                    ended_by = await read_response(response, exchange, limit, needs_end_mark=self._marks_ends)
        except TimeoutError:
            return capture.timed_out(conversation.timeout)
        except (httpx.ConnectError, httpx.ConnectTimeout, httpx.ProxyError) as error:
            raise _NotTaken(message("request.no_connection", url=self.url, error=describe(error))) from None
        except CaptureError as error:
            detail = error.worded(self._template.secrets())
            if isinstance(error, ReplyNotFound):
                self._misses.missed(self._hidden(detail))
            return capture.failed(error.cause, detail)
        except (httpx.HTTPError, httpx.InvalidURL) as error:
            return capture.failed(cause, message("request.failed", error=describe(error)))
        self._misses.found()
        self._marks_ends |= ended_by == "done"
        only_opened = exchange.is_greeting and exchange.session and not conversation.session
        conversation.session = exchange.session or conversation.session
        return await self._exchange(conversation, turns) if only_opened else capture.whole(ended_by)

    def _values(self, conversation: _Conversation, turns: Sequence[Turn]) -> dict[str, Any]:
        messages = [*self._system, *turns]
        return {
            "question": turns[-1]["content"],
            "messages": messages,
            "turns": turns,
            # The Vercel AI SDK reads `content` up to version 4, and `parts` from then on.
            "ui_messages": [
                {"id": f"{conversation.id}-{n}", **turn, "parts": [{"type": "text", "text": turn["content"]}]}
                for n, turn in enumerate(messages)
            ],
            "chat": conversation.id,
            "session": conversation.session,
            "session_or_chat": conversation.session or conversation.id,
            "model": self._options.model,
            "system": self._options.system or None,
        }

    def _hidden(self, text: str) -> str:
        return hide_secrets(text, self._template.secrets()) if text else text


async def _check_status(response: httpx.Response) -> None:
    if response.is_success:
        return
    status = response.status_code
    problem = message("request.status", status=f"{status} {response.reason_phrase}".strip())
    if status in _REFUSALS:
        raise _NotTaken(problem, status, response.headers.get("Retry-After", ""))
    if response.has_redirect_location:  # not followed: it could carry the key to another host
        advice = message("request.redirect", url=redacted(response.headers["Location"]))
        raise CaptureError(sentences(problem, advice))
    start = ""
    async for chunk in response.aiter_text():
        if len(start := start + chunk) > 20 * QUOTED_CHARACTERS:
            break
    raise CaptureError(sentences(problem, message(_ADVICE[status]) if status in _ADVICE else ""), start)
