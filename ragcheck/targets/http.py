"""The `http` target: a bot behind an API."""

import asyncio
import logging
import random
import time
import uuid
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import UTC, datetime
from email.utils import parsedate_to_datetime
from typing import Any

import httpx

from ragcheck.core.components import Chat, Check, Target
from ragcheck.core.context import Context
from ragcheck.core.errors import InputError, StopRun, describe
from ragcheck.core.model import Cause, Reply
from ragcheck.core.options import factory_arguments
from ragcheck.core.secrets import redacted
from ragcheck.core.urls import is_loopback
from ragcheck.targets.conversation import Capture, Message, converse, environment_secrets, hiding
from ragcheck.targets.http_request import PLACEHOLDERS, RequestTemplate
from ragcheck.targets.http_response import ResponseError, ResponseReader, ResponseShape
from ragcheck.targets.reply_path import ReplyPath

# Only these say that the question was not taken. After a 500, 502 or 504 the bot may have answered it.
_REFUSALS = (httpx.codes.TOO_MANY_REQUESTS, httpx.codes.SERVICE_UNAVAILABLE)
_ADVICE = {
    400: "Check target.body.",
    401: "Check the key in target.headers.",
    403: "Check the key in target.headers.",
    404: "Check the URL.",
    405: "Check the URL and target.method.",
    422: "Check target.body.",
}
_FIRST_BACKOFF = 0.5
_CONNECT_TIMEOUT = 10.0
_QUOTED_CHARACTERS = 300


@dataclass(frozen=True)
class StreamOptions:
    delta: str | None = None
    event: str | None = None
    done: str | None = None
    cumulative: bool = False


@dataclass
class _Conversation:
    client: httpx.AsyncClient
    timeout: float
    id: str = field(default_factory=lambda: str(uuid.uuid4()))
    session: Any = None


class _NotTaken(Exception):
    """The question did not reach the bot, so it is safe to send again."""

    def __init__(self, detail: str, *, over_limit: bool = False, wait: float | None = None) -> None:
        super().__init__(detail)
        self.over_limit = over_limit
        self.wait = wait


class HttpTarget(Target):
    """`conf/target/http.yaml` says what each option means."""

    def __init__(
        self,
        context: Context,
        url: str | None = None,
        path: str | None = None,
        method: str = "POST",
        headers: Any = None,
        body: Any = None,
        form: Any = None,
        model: str | None = None,
        system: str | None = None,
        reply: str | None = None,
        session: str | None = None,
        stream: Any = None,
        retries: int = 3,
        max_wait: float = 60.0,
    ) -> None:
        address = url or context.settings.url
        if not address:
            raise InputError("The http target needs the API's address: url=https://example.com/chat")
        if retries < 0 or max_wait < 0:
            raise InputError("target.retries and target.max_wait must be 0 or more.")
        self._template = RequestTemplate(method, address, path or "", headers, body, form)
        self._shape = _shape(reply, session, stream)
        self._model = model
        self._system = [{"role": "system", "content": system}] if system else []
        self._retries = retries
        self._max_wait = max_wait
        self._resume_at = 0.0  # one refusal holds back every chat
        self._marks_ends = False  # once a stream has had an end mark, one without it was cut off
        self._tls = httpx.create_ssl_context()
        self.url = self._template.shown_url

    async def open(self, chats: int) -> None:
        logging.getLogger("httpx").setLevel(logging.WARNING)  # it logs each URL, with any key in it
        async with self._client() as client:
            self._sample_request(client)

    async def ask(self, chat: Chat) -> Reply:
        async with self._client() as client:
            conversation = _Conversation(client, chat.timeout)
            return await converse(chat, lambda messages: self._send(conversation, messages))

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

    async def _send(self, conversation: _Conversation, messages: Sequence[Message]) -> Reply:
        attempt = 0
        while True:
            while (pause := self._resume_at - time.monotonic()) > 0:
                await asyncio.sleep(pause)
            try:
                reply = await self._exchange(conversation, messages)
            except _NotTaken as refusal:
                if refusal.wait is not None and refusal.wait > self._max_wait:
                    raise StopRun(
                        f"The bot asks for a wait of {refusal.wait:,.0f} s, which is over target.max_wait."
                    ) from None
                if attempt == self._retries:
                    detail = self._hidden(f"{refusal} Attempts: {attempt + 1}.")
                    if refusal.over_limit:
                        raise StopRun(f"{detail} Lower concurrency=, or set rate_limit=.") from None
                    return Reply(error=Cause.TARGET_ERROR, detail=detail, ended_by="error")
                backoff = min(_FIRST_BACKOFF * 2**attempt * random.uniform(1, 1.25), self._max_wait)
                wait = backoff if refusal.wait is None else refusal.wait
                self._resume_at = max(self._resume_at, time.monotonic() + wait)
                attempt += 1
            else:
                # The reply is graded, so only what is surely a secret is taken out of it.
                text = hiding(reply.text, self._template.secrets() & environment_secrets())
                return replace(reply, text=text, detail=self._hidden(reply.detail))

    async def _exchange(self, conversation: _Conversation, messages: Sequence[Message]) -> Reply:
        values = {
            "question": messages[-1]["content"],
            "messages": [*self._system, *messages],
            "chat": conversation.id,
            "session": conversation.session,
            "model": self._model,
        }
        capture = Capture()
        reader = ResponseReader(self._shape, capture, needs_end_mark=self._marks_ends)
        try:
            async with asyncio.timeout(conversation.timeout):
                request = self._template.build(conversation.client, values)
                response = await conversation.client.send(request, stream=True)
                try:
                    await self._check_status(response)
                    ended_by = await reader.read(response)
                finally:
                    await response.aclose()
        except TimeoutError:
            return capture.timed_out(conversation.timeout)
        except (httpx.ConnectError, httpx.ConnectTimeout, httpx.ProxyError) as error:
            raise _NotTaken(f"Cannot connect to {self.url}: {describe(error)}. Check the address.") from None
        except ResponseError as error:
            return capture.failed(error.cause, f"{error}{self._quoted(error.quote)}")
        except (httpx.HTTPError, httpx.InvalidURL, OverflowError) as error:
            detail = (
                f"The request failed: {describe(error)} It may have been answered, so it is not sent again."
            )
            return capture.failed(Cause.INCOMPLETE_REPLY if reader.begun else Cause.TARGET_ERROR, detail)
        self._marks_ends |= ended_by == "done"
        conversation.session = reader.session or conversation.session
        return capture.whole(ended_by)

    async def _check_status(self, response: httpx.Response) -> None:
        if response.is_success:
            return
        status = response.status_code
        problem = f"The bot answered HTTP {status} {response.reason_phrase}".strip() + "."
        if status in _REFUSALS:
            wait = retry_after(response.headers.get("Retry-After", ""))
            raise _NotTaken(problem, over_limit=status == httpx.codes.TOO_MANY_REQUESTS, wait=wait)
        if response.has_redirect_location:  # not followed: it could carry the key to another host
            raise ResponseError(f"{problem} Set the URL to {redacted(response.headers['Location'])}.")
        start = ""
        async for chunk in response.aiter_text():
            if len(start := start + chunk) > 20 * _QUOTED_CHARACTERS:
                break
        raise ResponseError(f"{problem} {_ADVICE.get(status, '')}".strip(), start)

    def _quoted(self, text: str) -> str:
        # Hidden before it is shortened, since half a secret would no longer be recognised.
        shown = " ".join(self._hidden(text).split())[:_QUOTED_CHARACTERS]
        return f" It sent: {shown}" if shown else ""

    def _hidden(self, text: str) -> str:
        return hiding(text, self._template.secrets()) if text else text


def retry_after(header: str) -> float | None:
    """The seconds that a Retry-After header asks for, as a number or as a date."""
    try:
        return seconds if (seconds := float(header)) >= 0 else None
    except ValueError:
        pass
    try:
        moment = parsedate_to_datetime(header)
    except (ValueError, OverflowError):
        return None
    return max(0.0, (moment.replace(tzinfo=moment.tzinfo or UTC) - datetime.now(UTC)).total_seconds())


def _shape(reply: str | None, session: str | None, stream: Any) -> ResponseShape:
    if not isinstance(stream, Mapping | None):
        raise InputError(
            "target.stream holds the options delta, event, done and cumulative. A stream is known by its "
            "content type; to ask for one, add what the API wants to target.body."
        )
    options = StreamOptions(**factory_arguments(StreamOptions, stream or {}, "target.stream"))
    reply_path = ReplyPath(reply, "target.reply") if reply else None
    return ResponseShape(
        reply=reply_path,
        session=ReplyPath(session, "target.session") if session else None,
        delta=ReplyPath(options.delta, "target.stream.delta") if options.delta else reply_path,
        event=options.event,
        done=options.done,
        cumulative=options.cumulative,
    )
