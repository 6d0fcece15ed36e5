"""One chat in one tab: waits out the greeting, sends each message once, and reads each reply."""

import asyncio
import re
import time
import unicodedata
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import replace
from typing import Any

from ragcheck.core.messages import message
from ragcheck.core.model import Cause, Reply
from ragcheck.targets.browser.ending import Ending, Signs
from ragcheck.targets.browser.knowledge import Knowledge
from ragcheck.targets.browser.opening import Opening
from ragcheck.targets.browser.options import Options
from ragcheck.targets.browser.steps import ChannelCode, load, perform, run_code
from ragcheck.targets.browser.tab import FAILURES, POLL, Element, StepFailed, Tab, call
from ragcheck.targets.browser.words import only_acknowledges

_LOOK = 300  # milliseconds that a look waits for the page to change
_SEND_SHOWS = 2.5  # seconds in which a sent message leaves some trace
_IDLE_DOUBT = 2  # after this many waits for nothing, a sign is taken to mean nothing on this widget
_REOPENINGS = 4  # times that a chat may take its input away again before the question
_ERROR_PAGE = 5.0  # seconds that a page with an HTTP error gets to show a chat all the same


class Conversation:
    """One chat, from its page's loading to its last late text."""

    def __init__(self, tab: Tab, url: str, options: Options, code: ChannelCode, knowledge: Knowledge) -> None:
        self.tab = tab
        self.opening = Opening(tab, options, knowledge)
        self.frame = tab.page.main_frame
        self.went_on = False  # after its reply seemed whole
        self._failure: Exception | None = None
        self._url = url
        self._options = options
        self._code = code
        self._knowledge = knowledge
        self._status: int | None = None
        self._ready = False
        self._shown: list[str] = []
        self._question = ""
        self._reply = Reply()  # as it last seemed whole
        self._view: dict[str, Any] = {}
        self._sent_at = time.monotonic()
        self._ending = Ending(options.wait, self._sent_at)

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
        self._reply = await self._receive(timeout)
        while to_the_end and await self.late_reply(timeout):
            pass
        return self._reply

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

    async def _receive(self, timeout: float) -> Reply:
        self.tab.step = message("chat_step.read")
        deadline = self._sent_at + timeout
        while True:
            await self._look()
            now, signs = time.monotonic(), self._ending.signs
            failure = self.tab.traffic.failure
            if failure and self._ending.silence(now) >= max(self._options.wait.quiet, 1):
                cause = Cause.TARGET_ERROR if failure.startswith("HTTP") else Cause.INCOMPLETE_REPLY
                raise StepFailed(self.tab.step, message("widget.request_failed", failure=failure), cause)
            if not failure and (reason := self._ending.reason(now)):
                return self._whole(reason)
            # Text that came in time may still be waited on, to see that it was the end.
            is_empty = not (signs.text or signs.handed_off)
            if now > deadline and (signs.busy or is_empty or self._ending.changed_at > deadline):
                raise self._timed_out(timeout)
            await asyncio.sleep(POLL)

    async def late_reply(self, timeout: float) -> Reply | None:
        """The reply again, if it goes on or is handed off after it seemed whole."""
        deadline = self._sent_at + timeout + self._options.wait.late
        while self._ending.silence(now := time.monotonic()) < self._longest_silence and now < deadline:
            await self._look()
            signs = self._ending.signs
            if signs.text and (signs.busy or signs.text not in self._reply.text):  # a closed chat loses text
                self.went_on = True
                reply = await self._receive(timeout + self._options.wait.late)
                self.went_on = False
                self._reply = replace(reply, ended_by=f"late text, then {reply.ended_by}")
                return self._reply
            if signs.handed_off and not self._reply.handed_off:
                self._reply = replace(self._reply, handed_off=True)
                return self._reply
            await asyncio.sleep(POLL)
        return None

    def so_far(self, ended_by: str) -> Reply:
        ending = self._ending
        reply = Reply(ending.signs.text, ended_by=ended_by, handed_off=ending.signs.handed_off)
        if ending.first_text_at is None:
            return reply
        first, last = (round(at - self._sent_at, 3) for at in (ending.first_text_at, ending.changed_at))
        return replace(reply, first_text_seconds=first, total_seconds=last)

    @property
    def _longest_silence(self) -> float:
        """After a response, a page with no connection and no timer has nowhere to get more text from."""
        wait = self._options.wait
        inert = self._ending.came_in_response and not self._view["timers"] and not self.tab.traffic.listening
        return min(wait.quiet, wait.late) if inert else wait.late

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
        self._sent_at = time.monotonic()
        self._ending = Ending(self._options.wait, self._sent_at)
        if not use_button:
            await box.call("refocus")
            await self.tab.page.keyboard.press("Enter")
        elif (button := await call(self.frame, "findSend")) is not None:
            await Element(self.frame, button).call("click")
        else:
            return False
        traffic = self.tab.traffic
        while True:
            await self._look()
            view, waited = self._view, time.monotonic() - self._sent_at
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

    async def _look(self) -> None:
        view = self._view = await call(self.frame, "watchTurn", _LOOK)
        knowledge, traffic = self._knowledge, self.tab.traffic
        lines = knowledge.greetings.without_greeting(view["bubbles"], self._shown, self._question)
        knowledge.messages_match |= view["selected"]
        doubt = (
            "an open request" if traffic.waiting else "a locked input" if view["locked"] else view["doubt"]
        )
        if knowledge.idle_doubts[doubt] >= _IDLE_DOUBT:
            doubt = ""
        if self._options.selectors.message and not view["selected"]:
            if knowledge.messages_match or not self._options.fallback:
                lines = []
            elif "message" not in knowledge.outdated:
                doubt = "text that target.selectors.message does not match"
        busy = view["busy"] or ("an open request" if traffic.answering else "")
        text = "\n".join(lines)
        busy = busy or ("only an acknowledgement" if only_acknowledges(text) else "")
        handed_off = self._ending.signs.handed_off or await self._is_handed_off()
        if handed_off:  # a spinner or "please wait" may now last until staff come
            busy, doubt = "", doubt or busy
        self._ending.see(Signs(text, busy, doubt, traffic.answered_at, handed_off), time.monotonic())

    def _whole(self, reason: str) -> Reply:
        signs = self._ending.signs
        if not signs.handed_off:  # a wait for staff says nothing of how the bot's replies end
            self._knowledge.idle_doubts[signs.doubt] += 1
        if self._options.selectors.message and signs.text and not self._view["selected"]:
            self._knowledge.note_outdated("message")
        return self.so_far(reason)

    def _timed_out(self, seconds: float) -> StepFailed:
        signs, view = self._ending.signs, self._view
        sign = message(f"chat_sign.{signs.busy.replace(' ', '_')}") if signs.busy else ""
        if signs.busy:
            key = "widget.still_busy" if signs.text else "widget.only_busy"
        elif signs.text:
            key = "widget.still_changing"
        elif view["bubbles"] and self._options.selectors.message and not view["selected"]:
            key = "widget.message_unmatched"
        else:
            key = "widget.only_greeting" if view["bubbles"] else "widget.silent"
        cause = Cause.INCOMPLETE_REPLY if signs.text else Cause.NO_REPLY
        return StepFailed(self.tab.step, message(key, seconds=float(seconds), sign=sign), cause)


def _letters(text: str) -> str:
    return re.sub(r"[\s\u200b\ufeff]+", "", unicodedata.normalize("NFC", text))
