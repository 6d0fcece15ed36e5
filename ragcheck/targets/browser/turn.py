"""Waits for the reply to one message, and goes on watching it after it seems whole."""

import asyncio
import time
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass, replace
from typing import Any

from playwright.async_api import Frame

from ragcheck.core.messages import message
from ragcheck.core.model import Cause, Reply
from ragcheck.targets.browser.ending import Ending, Signs
from ragcheck.targets.browser.knowledge import Knowledge
from ragcheck.targets.browser.options import Options
from ragcheck.targets.browser.reading import ONLY_REASONING, ONLY_SOURCES, Reader, Reading
from ragcheck.targets.browser.tab import POLL, StepFailed, Tab, call
from ragcheck.targets.browser.words import shares_a_word

_LOOK = 200  # milliseconds that a look waits for the page to change
_IDLE_DOUBT = 2  # after this many waits for nothing, a sign is taken to mean nothing on this widget


@dataclass(frozen=True)
class Asked:
    """A question, the lines that the chat showed before it, and the frame of that chat."""

    question: str
    shown: Sequence[str]
    frame: Frame


class Turn:
    """One reply, from the sending of its question to its last late text."""

    def __init__(
        self,
        tab: Tab,
        asked: Asked,
        options: Options,
        knowledge: Knowledge,
        is_handed_off: Callable[[], Awaitable[bool]],
    ) -> None:
        self.sent_at = time.monotonic()
        self.view: dict[str, Any] = {}
        self.went_on = False  # after the reply seemed whole
        self._tab = tab
        self._frame = asked.frame
        self._question = asked.question
        self._options = options
        self._knowledge = knowledge
        self._is_handed_off = is_handed_off
        self._ending = Ending(options.wait, self.sent_at)
        self._reader = Reader(
            lambda bubble: knowledge.greetings.is_late(bubble, asked.shown, asked.question),
            finds_staff=not options.selectors.staff,
        )
        self._reading = Reading()
        self._whole: Reply | None = None  # as it last seemed whole
        self._was_echoed = False
        self._had_answer = False

    async def receive(self, timeout: float) -> Reply:
        step = self._tab.step = message("chat_step.read")
        deadline, wait = self.sent_at + timeout, self._options.wait
        while True:
            await self.look()
            now, signs = time.monotonic(), self._ending.signs
            failure, silence = self._tab.traffic.failure, self._ending.silence(now)
            if failure and silence >= max(wait.quiet, 1):
                cause = Cause.TARGET_ERROR if failure.startswith("HTTP") else Cause.INCOMPLETE_REPLY
                raise StepFailed(step, message("widget.request_failed", failure=failure), cause)
            if not failure and (reason := self._ending.reason(now)):
                return self._keep(reason)
            is_empty = not (signs.text or signs.handed_off)
            if is_empty and self._whole and not signs.busy and silence >= max(wait.pause, wait.quiet):
                raise StepFailed(step, message("reading.removed"), Cause.NO_REPLY)
            is_over = now > deadline or (self._is_inert and now - self._ending.changed_at >= wait.pause)
            if is_over and signs.busy == ONLY_SOURCES:
                return self._keep("only sources came")
            if is_over and signs.busy == ONLY_REASONING:
                raise StepFailed(step, message("reading.only_reasoning"), Cause.INCOMPLETE_REPLY)
            # Text that came in time may still be waited on, to see that it was the end.
            if now > deadline and (signs.busy or is_empty or self._ending.changed_at > deadline):
                raise self._timed_out(timeout)
            await asyncio.sleep(POLL)

    async def late_reply(self, timeout: float) -> Reply | None:
        """The reply again, if it changes or is handed off after it seemed whole."""
        wait = self._options.wait
        deadline = self.sent_at + timeout + wait.late
        while self._whole and (now := time.monotonic()) < deadline:
            if self._ending.silence(now) >= (min(wait.quiet, wait.late) if self._is_inert else wait.late):
                break
            await self.look()
            if self._differs_from(self._whole):
                self.went_on = True
                reply = await self.receive(timeout + wait.late)
                self.went_on = False
                self._whole = replace(reply, ended_by=f"late text, then {reply.ended_by}")
                return self._whole
            if self._ending.signs.handed_off and not self._whole.handed_off:
                self._whole = replace(self._whole, handed_off=True)
                return self._whole
            await asyncio.sleep(POLL)
        return None

    def as_left(self) -> Reply | None:
        """The reply of a page that has closed or moved on, if it had come to rest. No late text follows."""
        self._whole = None
        return self.so_far("the page left") if self._ending.was_at_rest(time.monotonic()) else None

    def so_far(self, ended_by: str) -> Reply:
        ending = self._ending
        reply = replace(self._reading.reply, ended_by=ended_by, handed_off=ending.signs.handed_off)
        if ending.first_text_at is None:
            return reply
        first, last = (round(at - self.sent_at, 3) for at in (ending.first_text_at, ending.changed_at))
        return replace(reply, first_text_seconds=first, total_seconds=last)

    async def look(self) -> None:
        view = self.view = await call(self._frame, "watchTurn", _LOOK)
        knowledge, traffic = self._knowledge, self._tab.traffic
        knowledge.messages_match |= view["selected"]
        self._was_echoed |= view["echoed"]
        is_unmatched = bool(self._options.selectors.message) and not view["selected"]
        is_hidden = is_unmatched and (knowledge.messages_match or not self._options.fallback)
        reading = self._reader.read(view, only_alerts=is_hidden)
        is_early = reading is not self._reading and not self._was_echoed
        self._reading, reply = reading, reading.reply
        # Other text above a late question is the widget's own, such as a privacy notice.
        if is_early and shares_a_word(reply.bot_text, self._question):
            await call(self._frame, "keepEarlyReply")
        self._had_answer |= bool(reply.bot_text) and not view["busy"]

        doubt = "an open request" if traffic.waiting else "a locked input" if view["locked"] else ""
        doubts = (doubt, view["doubt"], reading.doubt)
        doubt = next((it for it in doubts if it and knowledge.idle_doubts[it] < _IDLE_DOUBT), "")
        if is_unmatched and not is_hidden and "message" not in knowledge.outdated:
            doubt = "text that target.selectors.message does not match"
        busy = (
            view["busy"]
            or ("an open request" if traffic.answering else "")
            or ("" if traffic.failure else reading.lack)
        )
        handed_off = self._ending.signs.handed_off or reply.handed_off or await self._is_handed_off()
        if reading.last_alert == "error":  # a widget that fails often leaves its indicator on
            busy, doubt = "", "an open request" if traffic.answering else ""
        elif handed_off or reading.last_alert == "alert":  # a spinner or "please wait" may now last for ever
            busy, doubt = "", doubt or busy
        # Sources that are folded away are all of a reply that has no text.
        text = reply.text or "\n".join(reply.sources)
        signs = Signs(text, busy, doubt, traffic.answered_at, handed_off, reply.told)
        self._ending.see(signs, time.monotonic())

    @property
    def _is_inert(self) -> bool:
        """After a response, a page with no connection and no timer has nowhere to get more text from."""
        return self._ending.came_in_response and not self.view["timers"] and not self._tab.traffic.listening

    def _differs_from(self, whole: Reply) -> bool:
        now, signs = self._reading.reply, self._ending.signs
        is_closed = not (self.view["echoed"] if self._was_echoed else self.view["open"])
        if is_closed and now.text in whole.text:  # the whole chat went away, which takes nothing back
            return False
        if signs.text and signs.busy not in ("", ONLY_SOURCES):
            return True
        return (now.text, now.told, now.alert) != (whole.text, whole.told, whole.alert) or not set(
            now.sources
        ).issubset(whole.sources)

    def _keep(self, reason: str) -> Reply:
        signs = self._ending.signs
        if not signs.handed_off:  # a wait for staff says nothing of how the bot's replies end
            self._knowledge.idle_doubts[signs.doubt] += 1
        if self._options.selectors.message and self._reading.has_answer and not self.view["selected"]:
            self._knowledge.note_outdated("message")
        self._whole = self.so_far(reason)
        return self._whole

    def _timed_out(self, seconds: float) -> StepFailed:
        signs, view = self._ending.signs, self.view
        is_shown = any(line["kind"] != "note" for bubble in view["bubbles"] for line in bubble)
        has_text = bool(signs.text) or view["thinks"]
        sign = message(f"chat_sign.{signs.busy.replace(' ', '_')}") if signs.busy else ""
        if signs.busy:
            key = "widget.still_busy" if has_text else "widget.only_busy"
        elif signs.text:
            key = "widget.still_changing"
        elif is_shown and self._options.selectors.message and not view["selected"]:
            key = "widget.message_unmatched"
        elif self._had_answer:
            key = "reading.removed"
        else:
            key = "widget.only_greeting" if is_shown else "widget.silent"
        cause = Cause.INCOMPLETE_REPLY if has_text else Cause.NO_REPLY
        return StepFailed(self._tab.step, message(key, seconds=float(seconds), sign=sign), cause)
