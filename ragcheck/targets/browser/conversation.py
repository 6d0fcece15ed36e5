"""One chat in one tab: waits out the greeting, sends each message once, and reads each reply."""

import asyncio
import re
import time
import unicodedata
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from typing import Any

from ragcheck.core.model import Cause, Reply
from ragcheck.targets.browser.ending import Ending, Signs
from ragcheck.targets.browser.greeting import Greetings
from ragcheck.targets.browser.opening import Opening, outdated_warning
from ragcheck.targets.browser.options import Site
from ragcheck.targets.browser.steps import load, perform
from ragcheck.targets.browser.tab import FAILURES, POLL, Element, StepFailed, Tab, call
from ragcheck.targets.browser.words import only_acknowledges

_LOOK = 300  # milliseconds that a look waits for the page to change
_SEND_SHOWS = 2.5  # seconds in which a sent message leaves some trace
_IDLE_DOUBT = 2  # after this many waits for nothing, a sign is taken to mean nothing on this widget
_REOPENINGS = 4  # times that a chat may take its input away again before the question
_ERROR_PAGE = 5.0  # seconds that a page with an HTTP error gets to show a chat all the same


@dataclass
class Knowledge:
    """What the chats of one run learn for each other."""

    greetings: Greetings
    warn: Callable[[str], None]
    outdated: set[str] = field(default_factory=set)
    asked: set[str] = field(default_factory=set)
    idle_doubts: Counter[str] = field(default_factory=Counter)  # waited out, and no more text came
    sends_by_button: bool = False
    messages_match: bool = False


class Conversation:
    def __init__(self, tab: Tab, site: Site, knowledge: Knowledge) -> None:
        self.tab = tab
        self.opening = Opening(tab, site, knowledge.outdated, knowledge.warn)
        self.frame = tab.page.main_frame
        self.went_on = False  # after its reply seemed whole
        self._failure: Exception | None = None
        self._site = site
        self.knowledge = knowledge
        self._status: int | None = None
        self._ready = False
        self._shown: list[str] = []
        self._message = ""
        self._view: dict[str, Any] = {}
        self._sent_at = time.monotonic()
        self._ending = Ending(site.wait, self._sent_at)

    async def load(self) -> None:
        if self._status is None:
            self._status = await load(self.tab, self._site.url, self._site.wait.startup)

    async def preload(self) -> None:
        """Do what tells the bot and its staff nothing. A failure is kept for `prepare`."""
        acts = self._site.steps or self._site.buttons or self._site.form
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
        for step in self._site.steps:
            await perform(self.tab, step, self._site.wait.startup)
        for _ in range(len(self._site.buttons) + _REOPENINGS):
            box = await self._reach_input()
            self.frame = box.frame
            await call(
                self.frame, "attach", {"element": box.number, "selectors": self._site.selectors.as_lists()}
            )
            if await self._await_greeting():
                break
        self._ready = True

    async def exchange(self, message: str, timeout: float, *, to_the_end: bool = False) -> Reply:
        """Send `message` and read its reply; with `to_the_end`, its late text too."""
        await self._send(message, timeout)
        reply = await self._receive(timeout)
        while to_the_end and (later := await self.late_text(timeout)):
            reply = later
        return reply

    async def _send(self, message: str, timeout: float) -> None:
        self.tab.step = "type the question"
        await self._await_usable_input(timeout)
        box = Element(self.frame, await call(self.frame, "input"))
        if await box.call("kind") == "text":
            message = " ".join(message.split())
        if not await box.type(message):
            await self.tab.page.keyboard.press("Escape")
            if not await box.type(message):
                raise StepFailed(self.tab.step, "a dialog keeps the keyboard. Close it with target.steps.")
        draft = await box.call("value")
        if _letters(draft) != _letters(message):
            raise StepFailed(
                self.tab.step,
                f"the input took {len(draft)} of its {len(message)} characters, so it was not sent. Shorten "
                "the question, or check target.selectors.input.",
            )
        self.tab.step = "send the question"
        self._message = message
        self.knowledge.asked.add(message)
        await call(self.frame, "beginTurn", message)
        self.tab.traffic.begin_turn(message)
        by_button = self.knowledge.sends_by_button or bool(
            self._site.selectors.send and not self._site.fallback
        )
        for use_button in (by_button, not by_button):
            if await self._submit(box, draft, use_button=use_button):
                self.knowledge.sends_by_button = use_button
                return
        raise StepFailed(self.tab.step, "neither Enter nor a button sent it. Set target.selectors.send.")

    async def _receive(self, timeout: float) -> Reply:
        self.tab.step = "read the reply"
        deadline = self._sent_at + timeout
        while True:
            await self._look()
            now, signs = time.monotonic(), self._ending.signs
            failure = self.tab.traffic.failure
            if failure and self._ending.silence(now) >= max(self._site.wait.quiet, 1):
                raise StepFailed(
                    self.tab.step,
                    f"the widget's request to its bot failed ({failure}). Check its server, then resume.",
                    Cause.TARGET_ERROR if failure.startswith("HTTP") else Cause.INCOMPLETE_REPLY,
                )
            if not failure and (reason := self._ending.reason(now)):
                return self._whole(reason)
            # Text that came in time may still be waited on, to see that it was the end.
            if now > deadline and (signs.busy or not signs.text or self._ending.changed_at > deadline):
                raise self._timed_out(timeout)
            await asyncio.sleep(POLL)

    async def late_text(self, timeout: float) -> Reply | None:
        """The reply again, if it goes on after it seemed whole."""
        whole = self._ending.signs.text
        deadline = self._sent_at + timeout + self._site.wait.late
        while self._ending.silence(now := time.monotonic()) < self._longest_silence and now < deadline:
            await self._look()
            signs = self._ending.signs
            if signs.text and (signs.busy or signs.text not in whole):  # a chat that closes loses text
                self.went_on = True
                reply = await self._receive(timeout + self._site.wait.late)
                self.went_on = False
                return replace(reply, ended_by=f"late text, then {reply.ended_by}")
            await asyncio.sleep(POLL)
        return None

    def so_far(self, ended_by: str) -> Reply:
        ending = self._ending
        if ending.first_text_at is None:
            return Reply(ended_by=ended_by)
        return Reply(
            ending.signs.text,
            ended_by=ended_by,
            first_text_seconds=round(ending.first_text_at - self._sent_at, 3),
            total_seconds=round(ending.changed_at - self._sent_at, 3),
        )

    @property
    def _longest_silence(self) -> float:
        """After a response, a page with no connection and no timer has nowhere to get more text from."""
        wait = self._site.wait
        inert = self._ending.came_in_response and not self._view["timers"] and not self.tab.traffic.listening
        return min(wait.quiet, wait.late) if inert else wait.late

    async def _reach_input(self) -> Element:
        if (self._status or 0) < 400 or self._site.steps:
            return await self.opening.reach_input()
        try:
            async with asyncio.timeout(_ERROR_PAGE):
                return await self.opening.reach_input()
        except (TimeoutError, StepFailed):
            raise StepFailed(
                "load the page",
                f"the site answered HTTP {self._status}. Check the address; for a page behind a login, set "
                "target.storage_state or target.headers.",
            ) from None

    async def _await_greeting(self) -> bool:
        """False if the chat asked for something instead, or took its input away."""
        self.tab.step = "wait for the greeting"
        began = changed_at = time.monotonic()
        shown: list[str] = []
        while not await self.opening.answer_prompts():
            idle, now = await call(self.frame, "readIdle"), time.monotonic()
            if idle["lines"] != shown:
                shown, changed_at = idle["lines"], now
            waited = now - began
            if self.knowledge.greetings.is_over(
                shown, waited=waited, unchanged=now - changed_at, busy=idle["busy"]
            ):
                return bool(idle["usable"])
            await asyncio.sleep(2 * POLL)
        return False

    async def _await_usable_input(self, timeout: float) -> None:
        deadline = time.monotonic() + timeout
        while not (idle := await call(self.frame, "readIdle"))["usable"]:
            if time.monotonic() > deadline:
                raise StepFailed(
                    self.tab.step, "the input stays locked. The bot may want one of its buttons."
                )
            await asyncio.sleep(POLL)
        self._shown = idle["lines"]
        if self._message:
            return
        if self.knowledge.asked.isdisjoint(self._shown):
            self.knowledge.greetings.learn(self._shown)
        elif any(
            line in self.knowledge.asked and line not in self.knowledge.greetings for line in self._shown
        ):
            self.knowledge.warn(
                "A new chat shows an earlier question, so the bot may remember it. Add a step that starts a "
                "new conversation to target.steps, and set concurrency=1."
            )

    async def _submit(self, box: Element, draft: str, *, use_button: bool) -> bool:
        """False only if nothing shows that the message left, so that another way cannot send it twice."""
        self._sent_at = time.monotonic()
        self._ending = Ending(self._site.wait, self._sent_at)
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
                    await box.type(self._message)
                return False
            await asyncio.sleep(POLL / 2)

    async def _look(self) -> None:
        view = self._view = await call(self.frame, "watchTurn", _LOOK)
        knowledge, traffic = self.knowledge, self.tab.traffic
        lines = knowledge.greetings.without_greeting(view["bubbles"], self._shown, self._message)
        knowledge.messages_match |= view["selected"]
        doubt = (
            "an open request" if traffic.waiting else "a locked input" if view["locked"] else view["doubt"]
        )
        if knowledge.idle_doubts[doubt] >= _IDLE_DOUBT:
            doubt = ""
        if self._site.selectors.message and not view["selected"]:
            if knowledge.messages_match or not self._site.fallback:
                lines = []
            elif "message" not in knowledge.outdated:
                doubt = "text that target.selectors.message does not match"
        busy = view["busy"] or ("an open request" if traffic.answering else "")
        text = "\n".join(lines)
        busy = busy or ("only an acknowledgement" if only_acknowledges(text) else "")
        self._ending.see(Signs(text, busy, doubt, traffic.answered_at), time.monotonic())

    def _whole(self, reason: str) -> Reply:
        self.knowledge.idle_doubts[self._ending.signs.doubt] += 1
        if self._site.selectors.message and not self._view["selected"]:
            self.knowledge.outdated.add("message")
            self.knowledge.warn(outdated_warning("message"))
        return self.so_far(reason)

    def _timed_out(self, timeout: float) -> StepFailed:
        signs = self._ending.signs
        if signs.text:
            state = f"the chat still had {signs.busy}" if signs.busy else "its text was still changing"
            problem = f"the reply was not whole after {timeout:g} s: {state}. Raise timeout."
            return StepFailed(self.tab.step, problem, Cause.INCOMPLETE_REPLY)
        if signs.busy:
            problem = f"after {timeout:g} s the chat still had {signs.busy}, but no text. Raise timeout."
        elif self._site.selectors.message and self._view["bubbles"] and not self._view["selected"]:
            problem = "new text appeared, but none that target.selectors.message matches. Mend that selector."
        else:
            said = "nothing but a greeting" if self._view["bubbles"] else "nothing"
            problem = (
                f"the bot said {said} within {timeout:g} s. Check that it is switched on. If the screenshot "
                "shows a reply, set target.selectors.message."
            )
        return StepFailed(self.tab.step, problem, Cause.NO_REPLY)


def _letters(text: str) -> str:
    return re.sub(r"[\s\u200b\ufeff]+", "", unicodedata.normalize("NFC", text))
