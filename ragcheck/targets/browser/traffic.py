"""What a page's requests say about a reply: whether the question left, and whether more is on its way."""

import json
import re
import time
from dataclasses import dataclass
from urllib.parse import unquote_plus, urlsplit

from playwright.async_api import Page, Request, Response, WebSocket

_DATA = ("fetch", "xhr", "eventsource")
_DISTINCTIVE = 6  # letters
_IDENTIFIER = re.compile(r"[^/]*\d[^/]*")


@dataclass
class _Call:
    carries_question: bool
    failure: str = ""
    ended_at: float | None = None


class Traffic:
    """A request counts if it carries the question, or is the first to its endpoint. Repeats are polling."""

    def __init__(self, page: Page) -> None:
        self._page = page
        self._open: set[Request | WebSocket] = set()
        self._question = ""
        self._calls: dict[Request, _Call] = {}
        self._endpoints: set[str] = set()
        self._background: set[str] | None = None
        self._socket_used = False
        self._socket_carried = False
        page.on("request", self._started)
        page.on("response", self._answered)
        page.on("requestfinished", self._ended)
        page.on("requestfailed", self._ended)
        page.on("websocket", self._connected)

    def begin_turn(self, question: str) -> None:
        if self._background is None:
            self._background = set(self._endpoints)
        self._endpoints = set(self._background)
        self._question = _letters(question)
        self._calls.clear()
        self._socket_used = self._socket_carried = False

    @property
    def question_left(self) -> bool:
        return self._socket_carried or bool(self._carriers)

    @property
    def anything_left(self) -> bool:
        return self._socket_used or bool(self._calls)

    @property
    def answering(self) -> bool:
        """The request that carried the question is still open."""
        return any(call.ended_at is None for call in self._carriers)

    @property
    def waiting(self) -> bool:
        """Some request that the question set off is still open."""
        return any(call.ended_at is None for call in self._calls.values())

    @property
    def listening(self) -> bool:
        """The page could be told something: it has a request or a socket open, or a worker."""
        return bool(self._open or self._page.workers)

    @property
    def answered_at(self) -> float | None:
        """When the request that carried the question ended."""
        return max((call.ended_at or 0.0 for call in self._carriers), default=0.0) or None

    @property
    def failure(self) -> str:
        """Why the question's request failed, unless the question also went another way."""
        failures = [call.failure for call in self._carriers]
        return failures[0] if failures and all(failures) and not self._socket_carried else ""

    @property
    def _carriers(self) -> list[_Call]:
        return [call for call in self._calls.values() if call.carries_question]

    def _started(self, request: Request) -> None:
        if request.resource_type not in _DATA:
            return
        self._open.add(request)
        address = urlsplit(request.url)
        endpoint = f"{request.method} {address.netloc}{_IDENTIFIER.sub('*', address.path)}"
        carries = self._carried_by(address.query) or self._carried_by(request.post_data_buffer or b"")
        if self._question and (carries or endpoint not in self._endpoints):
            self._calls[request] = _Call(carries)
        self._endpoints.add(endpoint)

    def _answered(self, response: Response) -> None:
        if response.status >= 400 and (call := self._calls.get(response.request)):
            call.failure = f"HTTP {response.status}"

    def _ended(self, request: Request) -> None:
        self._open.discard(request)
        if call := self._calls.get(request):
            call.ended_at = time.monotonic()
            # Widgets abort a stream themselves once they have read its end mark.
            if request.failure and "ERR_ABORTED" not in request.failure:
                call.failure = call.failure or request.failure

    def _connected(self, socket: WebSocket) -> None:
        def sent(payload: str | bytes) -> None:
            self._socket_used = True
            self._socket_carried = self._socket_carried or self._carried_by(payload)

        self._open.add(socket)
        socket.on("close", self._open.discard)
        socket.on("framesent", sent)

    def _carried_by(self, payload: str | bytes) -> bool:
        if not self._question:
            return False
        text = payload.decode(errors="replace") if isinstance(payload, bytes) else payload
        unescaped = re.sub(r"(?:\\u[0-9a-fA-F]{4}|\\[nrt])+", lambda run: json.loads(f'"{run[0]}"'), text)
        # "1" or "no" occurs in any payload, so it must be a whole value.
        if len(self._question) < _DISTINCTIVE:
            return self._question in map(_letters, re.findall(r'(?<=")[^"]*(?=")', unescaped))
        return any(self._question in _letters(form) for form in (unescaped, unquote_plus(text)))


def _letters(text: str) -> str:
    return re.sub(r"\W+", "", text)
