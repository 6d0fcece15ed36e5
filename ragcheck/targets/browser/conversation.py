"""One chat in one tab: waits out the greeting, and sends each message once."""

import asyncio
import re
import time
import unicodedata
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from playwright.async_api import Error

from ragcheck.core.messages import message
from ragcheck.core.model import Reply
from ragcheck.targets.browser.knowledge import Knowledge
from ragcheck.targets.browser.opening import Opening
from ragcheck.targets.browser.options import Options
from ragcheck.targets.browser.steps import ChannelCode, load, perform, run_code
from ragcheck.targets.browser.tab import FAILURES, POLL, Element, StepFailed, Tab, call
from ragcheck.targets.browser.turn import Asked, Turn

_SEND_SHOWS = 2.5  # seconds in which a sent message leaves some trace
_REOPENINGS = 4  # times that a chat may take its input away again before the question
_ERROR_PAGE = 5.0  # seconds that a page with an HTTP error gets to show a chat all the same


class Conversation:
    """One chat, from its page's loading to its last late text."""

    def __init__(self, tab: Tab, url: str, options: Options, code: ChannelCode, knowledge: Knowledge) -> None:
        self.tab = tab
        self.opening = Opening(tab, options, knowledge)
        self.frame = tab.page.main_frame
        self._failure: Exception | None = None
        self._url = url
        self._options = options
        self._code = code
        self._knowledge = knowledge
        self._status: int | None = None
        self._ready = False
        self._shown: list[str] = []
        self._question = ""
        self._turn = self._new_turn()

    async def load(self) -> None:
        if self._status is None:
            self._status = await load(self.tab, self._url, self._options.wait.startup)

    async def preload(self) -> None:
        """Do what tells the bot and its staff nothing. A failure is kept for `prepare`."""
        acts = self._options.steps or self._options.buttons or self._options.form or self._code.open_chat
        try:
            await (self.load() if acts else self.prepare())
        except FAILURES as error:
            self._failure = error

    async def prepare(self) -> None:
        """Do all that comes before the question."""
        if self._failure:
            raise self._failure
        await self.load()
        if self._ready:
            return
        for step in self._options.steps:
            await perform(self.tab, step, self._options.wait.startup)
        if self._code.open_chat:
            self.tab.step = message("chat_step.open")
            async with self._minding_status():
                await run_code(self.tab, self.tab.step, self._code.open_chat, self._options.wait.startup)
        selectors = vars(self._options.selectors)
        for _ in range(len(self._options.buttons) + _REOPENINGS):
            async with self._minding_status():
                box = await self.opening.reach_input()
            self.frame = box.frame
            await call(self.frame, "attach", {"element": box.number, "selectors": selectors})
            if await self._await_greeting():
                break
        if await self._is_handed_off():  # either that code is wrong, or the question would go to staff
            raise StepFailed(message("chat_step.handoff"), message("widget.early_handoff"))
        self._ready = True

    async def exchange(self, question: str, timeout: float, *, to_the_end: bool = False) -> Reply:
        """Send `question` and read its reply; with `to_the_end`, its late text too."""
        await self._send(question, timeout)
        try:
            reply = await self._turn.receive(timeout)
        except Error:
            if await self.tab.has_crashed() or not (last := self._turn.as_left()):
                raise
            return last
        while to_the_end and (later := await self.late_reply(timeout)):
            reply = later
        return reply

    async def late_reply(self, timeout: float) -> Reply | None:
        """The reply again, if it changes or is handed off after it seemed whole."""
        try:
            return await self._turn.late_reply(timeout)
        except (Error, TimeoutError) as error:  # a page on its way to a slow address gives no answer
            # One that closes or moves on has said all. One that crashed may have had more to say.
            if await self.tab.has_crashed():
                raise
            if not self._turn.went_on:
                return None
            if isinstance(error, Error) and (last := self._turn.as_left()):
                return last
            raise

    def so_far(self, ended_by: str) -> Reply:
        return self._turn.so_far(ended_by)

    def _new_turn(self) -> Turn:
        asked = Asked(self._question, self._shown, self.frame)
        return Turn(self.tab, asked, self._options, self._knowledge, self._is_handed_off)

    async def _send(self, question: str, timeout: float) -> None:
        self.tab.step = message("chat_step.type")
        await self._await_usable_input(timeout)
        box = Element(self.frame, await call(self.frame, "input"))
        if await box.call("kind") == "text":
            question = " ".join(question.split())
        if not await box.type(question):
            await self.tab.page.keyboard.press("Escape")
            if not await box.type(question):
                raise StepFailed(self.tab.step, message("widget.dialog"))
        draft = await box.call("value")
        if _letters(draft) != _letters(question):
            raise StepFailed(self.tab.step, message("widget.cut_short", taken=len(draft), n=len(question)))
        self.tab.step = message("chat_step.send")
        self._question = question
        self._knowledge.asked.add(question)
        await call(self.frame, "beginTurn", question)
        self.tab.traffic.begin_turn(question)
        button_named = bool(self._options.selectors.send) and not self._options.fallback
        by_button = self._knowledge.sends_by_button or button_named
        for use_button in (by_button, not by_button):
            if await self._submit(box, draft, use_button=use_button):
                self._knowledge.sends_by_button = use_button
                return
        raise StepFailed(self.tab.step, message("widget.not_sent"))

    @asynccontextmanager
    async def _minding_status(self) -> AsyncIterator[None]:
        """On a page that came with an HTTP error, finding no chat is that error's fault."""
        is_error_page = (self._status or 0) >= 400 and not self._options.steps
        try:
            async with asyncio.timeout(_ERROR_PAGE if is_error_page else None):
                yield
        except (TimeoutError, StepFailed):
            if not is_error_page:
                raise
            problem = message("widget.error_page", status=self._status)
            raise StepFailed(message("chat_step.load"), problem) from None

    async def _is_handed_off(self) -> bool:
        step, seconds = message("chat_step.handoff"), self._options.wait.startup
        return bool(await run_code(self.tab, step, self._code.is_handed_off, seconds))

    async def _await_greeting(self) -> bool:
        """False if the chat asked for something instead, or took its input away."""
        self.tab.step = message("chat_step.greeting")
        began = changed_at = time.monotonic()
        shown: list[str] = []
        while not await self.opening.answer_prompts():
            idle, now = await call(self.frame, "readIdle"), time.monotonic()
            if idle["lines"] != shown:
                shown, changed_at = idle["lines"], now
            waited = now - began
            if self._knowledge.greetings.is_over(
                shown, waited=waited, unchanged=now - changed_at, busy=idle["busy"]
            ):
                return bool(idle["usable"])
            await asyncio.sleep(2 * POLL)
        return False

    async def _await_usable_input(self, timeout: float) -> None:
        deadline = time.monotonic() + timeout
        while not (idle := await call(self.frame, "readIdle"))["usable"]:
            if time.monotonic() > deadline:
                raise StepFailed(self.tab.step, message("widget.locked"))
            await asyncio.sleep(POLL)
        self._shown = idle["lines"]
        if self._question:
            return
        if self._knowledge.asked.isdisjoint(self._shown):
            self._knowledge.greetings.learn(self._shown)
        elif any(
            line in self._knowledge.asked and line not in self._knowledge.greetings for line in self._shown
        ):
            self._knowledge.warn_once(
                "A new chat shows an earlier question, so the bot may remember it. Add a step that starts a "
                "new conversation to target.steps, and set concurrency=1."
            )

    async def _submit(self, box: Element, draft: str, *, use_button: bool) -> bool:
        """False only if nothing shows that the message left, so that another way cannot send it twice."""
        turn = self._turn = self._new_turn()
        if not use_button:
            await box.call("refocus")
            await self.tab.page.keyboard.press("Enter")
        elif (button := await call(self.frame, "findSend")) is not None:
            await Element(self.frame, button).call("click")
        else:
            return False
        traffic = self.tab.traffic
        while True:
            await turn.look()
            view, waited = turn.view, time.monotonic() - turn.sent_at
            cleared = _letters(view["draft"]) != _letters(draft)
            if cleared or view["echoed"] or view["locked"] or view["busy"] or traffic.question_left:
                return True
            broke_line = view["draft"].count("\n") > draft.count("\n")
            if waited > (_SEND_SHOWS / 3 if broke_line and not traffic.anything_left else _SEND_SHOWS):
                if traffic.anything_left and not broke_line:
                    return True
                if broke_line:
                    await box.type(self._question)
                return False
            await asyncio.sleep(POLL / 2)


def _letters(text: str) -> str:
    return re.sub(r"[\s\u200b\ufeff]+", "", unicodedata.normalize("NFC", text))
