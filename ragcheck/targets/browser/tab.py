"""One page in a private context of its own, the windows that it opens, and the calls into their scripts."""

import asyncio
import json
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

from playwright.async_api import BrowserContext, ElementHandle, Error, Frame, Page

from ragcheck.core.errors import RagcheckError
from ragcheck.core.messages import message
from ragcheck.core.model import Cause
from ragcheck.targets.browser.settling import Settling
from ragcheck.targets.browser.traffic import Traffic
from ragcheck.targets.browser.words import patterns

POLL = 0.1  # seconds between two looks at a page
_FINDING = ("selectors", "controls", "inputs", "plain", "openers", "settling", "survey")
_READING = ("lines", "furniture", "echo", "signs", "reply")
_PARTS = ("marks", "citations", "blocks", "sources", "folds", "alerts", "senders")
_SCRIPTS = ("hooks", "dom", *_FINDING, *_READING, *_PARTS, "api")
_CALL = "([name, argument]) => window.__ragcheck[name](argument)"
_FROZEN = 30.0  # seconds without an answer from a page's scripts
_SLOW_FRAME = 5.0  # a frame that takes longer, such as an advertisement that never loads, is passed over


class StepFailed(RagcheckError):
    """Ends one chat. The message names the step, what went wrong, and what to do."""

    def __init__(self, step: str, problem: str, cause: Cause = Cause.TARGET_ERROR) -> None:
        super().__init__(message("widget.failed", step=step, problem=problem))
        self.cause = cause


class NoChat(StepFailed):
    """The page has loaded, and its chat's input cannot be reached."""


FAILURES = (StepFailed, Error, TimeoutError)  # each costs one chat


@cache
def page_script() -> str:
    folder = files(__package__) / "scripts"
    body = "\n".join((folder / f"{name}.js").read_text(encoding="utf-8") for name in _SCRIPTS)
    return f"((WORDS) => {{ if (window.__ragcheck) return;\n{body}\n}})({json.dumps(patterns())})"


async def call(frame: Frame, name: str, argument: object = None) -> Any:
    """Run a function of `scripts/api.js`."""
    async with asyncio.timeout(_FROZEN):
        return await frame.evaluate(_CALL, [name, argument])


@dataclass(frozen=True)
class Element:
    """An element of a page, by the number that the scripts gave it."""

    frame: Frame
    number: int

    async def call(self, name: str) -> Any:
        return await call(self.frame, name, self.number)

    async def handle(self) -> ElementHandle:
        found = await self.frame.evaluate_handle(_CALL, ["element", self.number])
        if not (element := found.as_element()):
            raise Error("the page was replaced")
        return element

    async def type(self, text: str) -> bool:
        """Replace the field's text. False, with nothing typed, if the field cannot get the keyboard."""
        if not await self.call("focus"):
            return False
        await self.frame.page.keyboard.insert_text(text)
        return True


class _PopupTraffic(Traffic):
    @property
    def listening(self) -> bool:
        """The window that opened this one can always tell it something."""
        return True


class Tab:
    """The page of one chat. `page` is the window that has the chat, once that is known."""

    def __init__(self, context: BrowserContext, page: Page) -> None:
        self.page = page
        self.settling = Settling(context)
        self.step: str = message("chat_step.load")  # what is under way, for an error's message
        self.expects_window = False  # one that opens before anything was clicked may be an advertisement
        self._context = context
        self._traffic: dict[Page, Traffic] = {}
        self._crashed: set[Page] = set()
        self._unasked: set[Page] = set()
        self._watch(page, Traffic(page))
        context.on("page", self._note_window)

    @property
    def traffic(self) -> Traffic:
        return self._traffic[self.page]

    @property
    def windows(self) -> list[Page]:
        """The newest first."""
        return [it for it in reversed(self._traffic) if not (it.is_closed() or it in self._unasked)]

    @property
    def newest(self) -> Page:
        return next(iter(self.windows), self.page)

    @property
    def alive(self) -> bool:
        return self.page not in self._crashed and not self.page.is_closed()

    def admit_own_windows(self) -> None:
        """Look at those that opened unasked too, unless they are another site's."""
        own = (urlsplit(self.page.url).hostname, None)
        self._unasked = {window for window in self._unasked if urlsplit(window.url).hostname not in own}

    async def has_crashed(self) -> bool:
        """The page or its browser. A dead browser's pages merely close, so it is asked for something."""
        try:
            await self._context.cookies()
        except Error:
            return True
        return self.page in self._crashed

    async def in_frames(self, name: str, argument: Callable[[str], object]) -> list[tuple[Frame, Any]]:
        """Call a script in each visible frame. `argument` is given the words that describe the iframe."""

        async def ask(frame: Frame) -> Any:
            # Frames come and go while a page loads.
            with suppress(Error, TimeoutError):
                async with asyncio.timeout(_SLOW_FRAME if frame.parent_frame else None):
                    words = await _frame_words(frame)
                    return None if words is None else await call(frame, name, argument(words))
            return None

        frames = [frame for window in self.windows for frame in window.frames if frame.url]
        results = await asyncio.gather(*map(ask, frames))
        if not self.alive:
            raise Error("the page was closed")
        return [(frame, result) for frame, result in zip(frames, results, strict=True) if result is not None]

    async def find(self, argument: object, finder: str = "find") -> Element | None:
        found = await self.in_frames(finder, lambda _: argument)
        return Element(*found[0]) if found else None

    async def screenshot(self, folder: Path, name: str) -> str:
        """`name`, or nothing if the file could not be made."""
        with suppress(Error, OSError):
            await self.page.screenshot(path=folder / name, timeout=10_000)
            return name
        return ""

    async def save_trace(self, folder: Path, name: str) -> str:
        with suppress(Error, OSError):
            await self._context.tracing.stop(path=folder / name)
            return name
        return ""

    async def close(self) -> None:
        with suppress(Error):
            await self._context.close()

    def _note_window(self, window: Page) -> None:
        if not self.expects_window:
            self._unasked.add(window)
        self._watch(window, _PopupTraffic(window))

    def _watch(self, window: Page, traffic: Traffic) -> None:
        self._traffic[window] = traffic
        self.settling.watch(window)
        window.on("crash", lambda _: self._crashed.add(window))
        self.settling.stir()


async def _frame_words(frame: Frame) -> str | None:
    """None if the frame cannot be seen."""
    if frame.parent_frame is None:
        return ""
    outer = await _frame_words(frame.parent_frame)
    holder = await frame.frame_element()
    own = await call(frame.parent_frame, "describeFrame", holder)
    return None if outer is None or own is None else f"{outer} {own}"
