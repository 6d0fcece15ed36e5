"""The `web` and `channelio` targets, which differ only in their config."""

import asyncio
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any, Literal

from playwright.async_api import Error

from ragcheck.core.components import Chat, Check, Target
from ragcheck.core.context import Context
from ragcheck.core.errors import InputError
from ragcheck.core.model import Cause, Reply
from ragcheck.core.secrets import redacted
from ragcheck.core.urls import with_scheme
from ragcheck.targets.browser import options
from ragcheck.targets.browser.conversation import Conversation, Knowledge
from ragcheck.targets.browser.greeting import Greetings
from ragcheck.targets.browser.launch import Chromium, first_line
from ragcheck.targets.browser.pool import Pool, cancel
from ragcheck.targets.browser.profile import Profile
from ragcheck.targets.browser.tab import FAILURES, StepFailed, call


class BrowserTarget(Target):
    """Each chat gets a private context. The next ones load while the bot is answering."""

    needs_url = True

    def __init__(
        self,
        context: Context,
        url: str | None = None,
        selectors: Mapping[str, Any] | None = None,
        fallback: bool = False,
        steps: Sequence[Mapping[str, Any]] | None = None,
        buttons: Sequence[str] | None = None,
        form: Mapping[str, Any] | None = None,
        wait: Mapping[str, float] | None = None,
        preload: bool = True,
        storage_state: str | None = None,
        headers: Mapping[str, str] | None = None,
        locale: str | None = None,
        proxy: Mapping[str, str] | None = None,
        trace: Literal["never", "errors", "always"] | bool = "never",
        browser: Mapping[str, Any] | None = None,
    ) -> None:
        settings = context.settings
        self._terminal = context.terminal
        self._trace = {True: "always", False: "never"}[trace] if isinstance(trace, bool) else trace
        self.url = settings.url or (with_scheme(url) if url else "")
        self._site = options.Site(
            url=self.url,
            selectors=options.read_selectors(selectors),
            fallback=fallback,
            steps=options.read_steps(steps),
            buttons=options.texts(buttons, "buttons"),
            form={key: str(value) for key, value in options.mapping(form, "form").items()},
            wait=options.group(options.Waits, wait, "wait"),
        )
        headers, via = options.mapping(headers, "headers"), options.group(options.Proxy, proxy, "proxy")
        typed = [*self._site.form.values(), *(step.value for step in self._site.steps)]
        self._secrets = [*headers.values(), via.password, *typed]
        self._profile = Profile(
            self.url,
            storage_state=storage_state,
            headers=headers,
            locale=locale,
            proxy=via,
            traced=self._trace != "never",
        )
        self._chromium = Chromium(
            options.group(options.Launch, browser, "browser"), headless=settings.headless
        )
        self._knowledge = Knowledge(Greetings(self._site.wait.greeting), self._warn_once)
        self._warned: set[str] = set()
        # Under a rate limit a page would go stale before its turn.
        self._pool = Pool(
            self.new_conversation, settings.concurrency, preload=preload and not settings.rate_limit
        )
        self._watchers: set[asyncio.Task[None]] = set()

    def require_url(self) -> None:
        if not self.url:
            raise InputError(
                "Give the address of the page with the chat, such as url=https://example.com/help."
            )

    async def open(self, chats: int) -> None:
        self.require_url()
        self._pool.unopened = chats
        await self._check_selectors()

    async def ask(self, chat: Chat) -> Reply:
        try:
            conversation = await self._pool.take()
        except Error as error:
            return Reply(error=Cause.TARGET_ERROR, detail=self._explain(error, "open a tab"))
        try:
            reply = await self._converse(conversation, chat)
        except BaseException:
            await self._pool.discard(conversation)
            raise
        watcher = asyncio.create_task(self._watch(conversation, chat, reply))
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
        conversation = await self.new_conversation()
        stages = [("The page loads", conversation.load, redacted(self.url))]
        if not (self._site.buttons or self._site.form):  # either would start a chat
            stages.append(("The chat's input is found", conversation.prepare, "no question was sent"))
        for name, stage, detail in stages:
            try:
                await stage()
            except FAILURES as error:
                return [*checks, Check(name, ok=False, detail=self._explain(error, conversation.tab.step))]
            checks.append(Check(name, ok=True, detail=detail))
        return checks

    async def new_conversation(self) -> Conversation:
        tab = await self._profile.new_tab(await self._chromium.running())
        return Conversation(tab, self._site, self._knowledge)

    async def failed(self, conversation: Conversation, chat: Chat, error: Exception) -> Reply:
        cause = error.cause if isinstance(error, StepFailed) else Cause.TARGET_ERROR
        screenshot = f"captures/{chat.name}.png"
        return replace(
            conversation.so_far("error" if cause is Cause.TARGET_ERROR else "timeout"),
            error=cause,
            detail=self._explain(error, conversation.tab.step),
            screenshot=screenshot if await conversation.tab.screenshot(chat.folder / screenshot) else "",
        )

    async def keep_trace(self, conversation: Conversation, chat: Chat, *, failed: bool) -> str:
        path = f"captures/{chat.name}.zip"
        wanted = self._trace == "always" or (self._trace == "errors" and failed)
        return path if wanted and await conversation.tab.save_trace(chat.folder / path) else ""

    async def _check_selectors(self) -> None:
        browser = await self._chromium.running()
        given = [selector for part in self._site.selectors.as_lists().values() for selector in part]
        given += [
            s.subject
            for s in self._site.steps
            if s.action in ("click", "fill", "wait") and isinstance(s.subject, str)
        ]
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
            for message in first:  # late text must not pass for the next turn's reply
                earlier.append((await conversation.exchange(message, chat.timeout, to_the_end=True)).text)
            reply = await conversation.exchange(last, chat.timeout)
        except FAILURES as error:
            reply = await self.failed(conversation, chat, error)
        trace = await self.keep_trace(conversation, chat, failed=bool(reply.error))
        return replace(reply, earlier=tuple(earlier), trace=trace)

    async def _watch(self, conversation: Conversation, chat: Chat, reply: Reply) -> None:
        """Pick up late text while the next question is under way, then close the tab."""

        def amend(later: Reply) -> None:
            chat.amend(replace(later, earlier=reply.earlier, trace=reply.trace))

        try:
            while not reply.error and (later := await conversation.late_text(chat.timeout)):
                amend(later)
        except StepFailed as error:
            amend(await self.failed(conversation, chat, error))
        except (Error, TimeoutError) as error:
            if conversation.went_on:  # otherwise the reply was whole when the page died
                amend(await self.failed(conversation, chat, error))
        finally:
            await self._pool.discard(conversation)

    def _explain(self, error: Exception, step: str) -> str:
        if not isinstance(error, StepFailed):
            what = "it stopped responding" if isinstance(error, TimeoutError) else first_line(error)
            error = StepFailed(
                step, f"the page crashed, closed or moved on ({what}). Resume the run to ask again."
            )
        return options.without(self._secrets, str(error))

    def _warn_once(self, warning: str) -> None:
        if warning not in self._warned:
            self._warned.add(warning)
            self._terminal.warn(warning)
