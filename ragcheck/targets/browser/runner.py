"""Runs a channel's chats in a browser."""

import asyncio
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from typing import Any

from playwright.async_api import Error

from ragcheck.core.components import Chat, Check
from ragcheck.core.context import Context
from ragcheck.core.errors import InputError, RagcheckError, StopRun, describe
from ragcheck.core.messages import message
from ragcheck.core.model import Cause, Reply
from ragcheck.core.secrets import hide_secrets, redacted
from ragcheck.core.urls import with_scheme
from ragcheck.targets.browser.conversation import Conversation
from ragcheck.targets.browser.knowledge import Knowledge
from ragcheck.targets.browser.launch import Chromium, first_line
from ragcheck.targets.browser.options import read_options
from ragcheck.targets.browser.pool import Pool, cancel
from ragcheck.targets.browser.profile import Profile
from ragcheck.targets.browser.steps import ChannelCode, PageCode
from ragcheck.targets.browser.tab import FAILURES, NoChat, StepFailed, call


class Runner:
    """Each chat gets a private context. The next ones load while the bot is answering."""

    def __init__(
        self,
        context: Context,
        given: Mapping[str, Any],
        selectors: Mapping[str, Any],
        open_chat: PageCode | None,
        is_handed_off: PageCode,
    ) -> None:
        settings = context.settings
        options = self._options = read_options(given, selectors)
        self.url = settings.url or (with_scheme(options.url) if options.url else "")
        self._code = ChannelCode(open_chat, is_handed_off)
        self._profile = Profile(self.url, options)
        self._chromium = Chromium(options.browser, headless=settings.headless)
        # Under a rate limit a page would go stale before its turn.
        preload = options.preload and not settings.rate_limit
        self._pool = Pool(self._new_conversation, settings.concurrency, preload=preload)
        # The wait for a greeting leaves the processor free for the next pages.
        self._knowledge = Knowledge(options.wait.greeting, context.terminal.warn, self._pool.load_ahead)
        self._watchers: set[asyncio.Task[None]] = set()
        self._no_chat = ""  # why a page's chat was not found

    async def open(self, chats: int) -> None:
        if not self.url:
            raise InputError(
                "Give the address of the page with the chat, such as url=https://example.com/help."
            )
        self._pool.unopened = chats
        await self._check_selectors()

    async def ask(self, chat: Chat) -> Reply:
        # The chat that met this has ended in ERROR, with its screenshot. The rest would only do the same.
        if self._no_chat and not self._knowledge.chat_found:
            raise StopRun(self._no_chat)
        try:
            conversation = await self._pool.take()
        except Error as error:
            return Reply(error=Cause.TARGET_ERROR, detail=self._explain(error, message("chat_step.tab")))
        try:
            reply = await self._converse(conversation, chat)
        except BaseException:
            await self._pool.discard(conversation)
            raise
        watcher = asyncio.create_task(self._watch(conversation, chat, reply, chat.hold()))
        self._watchers.add(watcher)
        watcher.add_done_callback(self._watchers.discard)
        return reply

    async def close(self) -> None:
        task = asyncio.current_task()
        try:
            await self._pool.close()
            if not (task and task.cancelling()):
                await asyncio.gather(*self._watchers)
        finally:
            await cancel(list(self._watchers))
            await self._chromium.close()

    async def diagnose(self) -> Sequence[Check]:
        try:
            await self._chromium.running()
        except InputError as error:
            return [Check("A browser starts", ok=False, detail=str(error))]
        checks = [Check("A browser starts", ok=True, detail=self._chromium.description)]
        if not self.url:
            return checks
        await self._check_selectors()
        conversation = await self._new_conversation()
        stages = [("The page loads", conversation.load, redacted(self.url))]
        if not (self._options.buttons or self._options.form):  # either would start a chat
            stages.append(("The chat's input is found", conversation.prepare, "no question was sent"))
        for name, stage, detail in stages:
            try:
                await stage()
            except FAILURES as error:
                return [*checks, Check(name, ok=False, detail=self._explain(error, conversation.tab.step))]
            checks.append(Check(name, ok=True, detail=detail))
        return checks

    async def inspect(self, chat: Chat) -> tuple[Reply, dict[str, str]]:
        self._pool.unopened = 0  # no chat follows this one
        conversation = await self._new_conversation()
        try:
            await conversation.prepare()
            found = dict(conversation.opening.found)
            found["input"] = await call(conversation.frame, "inputSelector")  # a widget may replace it later
            reply = await conversation.exchange(chat.question, chat.timeout, to_the_end=True)
            found |= await call(conversation.frame, "replySelectors", self._knowledge.sends_by_button)
            await call(conversation.frame, "mark")
            screenshot = await conversation.tab.screenshot(chat.folder, f"{chat.name}.png")
            return replace(reply, screenshot=screenshot), {part: it for part, it in found.items() if it}
        except FAILURES as error:
            return await self._failed(conversation, chat, error), {}
        finally:
            await self._keep_trace(conversation, chat, failed=True)

    async def _new_conversation(self) -> Conversation:
        tab = await self._profile.new_tab(await self._chromium.running())
        return Conversation(tab, self.url, self._options, self._code, self._knowledge)

    async def _check_selectors(self) -> None:
        browser = await self._chromium.running()
        given = [selector for part in vars(self._options.selectors).values() for selector in part]
        given += [step.selector for step in self._options.steps if step.selector]
        if given:
            tab = await self._profile.new_tab(browser)
            invalid = await call(tab.page.main_frame, "invalid", given)
            await tab.close()
            if invalid:
                raise InputError(
                    f"'{invalid[0]}' in the target's config is neither CSS nor text=Label. Mend it."
                )

    async def _converse(self, conversation: Conversation, chat: Chat) -> Reply:
        earlier: list[str] = []
        *first, last = chat.question, *chat.turns
        try:
            await conversation.prepare()
            self._pool.load_ahead()
            for turn in first:  # late text must not pass for the next turn's reply
                reply = await conversation.exchange(turn, chat.timeout, to_the_end=True)
                if reply.handed_off:  # the next turn would go to staff
                    break
                earlier.append(reply.bot_text)
            else:
                reply = await conversation.exchange(last, chat.timeout)
        except FAILURES as error:
            reply = await self._failed(conversation, chat, error)
            if isinstance(error, NoChat):
                self._no_chat = reply.detail
        trace = await self._keep_trace(conversation, chat, failed=bool(reply.error))
        return replace(reply, earlier=tuple(earlier), trace=trace)

    async def _watch(
        self, conversation: Conversation, chat: Chat, reply: Reply, release: Callable[[], None]
    ) -> None:
        """Pick up late text or a late hand-off while the next question is under way, then close the tab.

        If this is cancelled, the reply stays held, and a resume asks again.
        """

        def amend(later: Reply) -> None:
            chat.amend(replace(later, earlier=reply.earlier, trace=reply.trace))

        try:
            try:
                while not reply.error and (later := await conversation.late_reply(chat.timeout)):
                    amend(later)
            except Exception as error:
                amend(await self._failed(conversation, chat, error))
            release()
        finally:
            await self._pool.discard(conversation)

    async def _failed(self, conversation: Conversation, chat: Chat, error: Exception) -> Reply:
        cause = error.cause if isinstance(error, StepFailed) else Cause.TARGET_ERROR
        return replace(
            conversation.so_far("error" if cause is Cause.TARGET_ERROR else "timeout"),
            error=cause,
            detail=self._explain(error, conversation.tab.step),
            screenshot=await conversation.tab.screenshot(chat.folder, f"captures/{chat.name}.png"),
        )

    async def _keep_trace(self, conversation: Conversation, chat: Chat, *, failed: bool) -> str:
        trace = self._options.trace
        wanted = trace in ("always", True) or (trace == "errors" and failed)
        return await conversation.tab.save_trace(chat.folder, f"captures/{chat.name}.zip") if wanted else ""

    def _explain(self, error: Exception, step: str) -> str:
        if not isinstance(error, RagcheckError):
            what = message("widget.frozen") if isinstance(error, TimeoutError) else first_line(error)
            error = StepFailed(step, message("widget.crashed", what=what))
        return hide_secrets(describe(error), self._options.secrets)
