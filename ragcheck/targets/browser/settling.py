"""Tells a page that may still bring a chat from one that has come to rest."""

import math
import re
import time
from urllib.parse import urlsplit

from playwright.async_api import BrowserContext, Page, Request, WebSocket

_BRINGS_CODE = ("document", "script")
_BRINGS_DATA = ("fetch", "xhr")
_LONG_POLL = 10.0  # seconds after which a request for data is taken to be one


class Settling:
    """What the windows of one chat are loading."""

    def __init__(self, context: BrowserContext) -> None:
        self._has_socket = False  # over which a server may draw the page at any time
        self._stirred_at = self._moved_at = time.monotonic()
        self._open: dict[Request, float] = {}  # with the time until which each disturbs the calm
        self._seen: set[str] = set()
        context.on("request", self._started)
        context.on("requestfinished", self._ended)
        context.on("requestfailed", self._ended)

    @property
    def calm(self) -> float:
        """The seconds since the page last had new code or data on its way. Polling does not count."""
        now = time.monotonic()
        if any(now < until for until in self._open.values()):
            self.stir()
        return time.monotonic() - self._stirred_at

    @property
    def stillness(self) -> float:
        """The seconds since the page last did anything at all."""
        return 0.0 if self._has_socket or self._open else time.monotonic() - self._moved_at

    def stir(self) -> None:
        self._stirred_at = self._moved_at = time.monotonic()

    def note_movement(self) -> None:
        self._moved_at = time.monotonic()

    def watch(self, window: Page) -> None:
        window.on("websocket", self._connected)

    def _started(self, request: Request) -> None:
        address = urlsplit(request.url)
        is_code = request.resource_type in _BRINGS_CODE
        endpoint = address.netloc + (address.path if is_code else re.sub(r"\d+", "0", address.path))
        self._open[request] = 0.0
        if endpoint not in self._seen and (is_code or request.resource_type in _BRINGS_DATA):
            self._open[request] = math.inf if is_code else time.monotonic() + _LONG_POLL
            self._seen.add(endpoint)

    def _ended(self, request: Request) -> None:
        self.note_movement()
        if self._open.pop(request, None):
            self.stir()

    def _connected(self, _: WebSocket) -> None:
        self._has_socket = True
