"""Opens the next chats while the bot is answering, and keeps the number of tabs bounded."""

import asyncio
import time
from collections import deque
from collections.abc import Awaitable, Callable, Collection
from contextlib import suppress
from typing import Any

from playwright.async_api import Error

from ragcheck.targets.browser.conversation import Conversation

_HEAD_START = 0.7  # seconds in which the first page has the processor to itself


def _spare_tabs(concurrency: int) -> int:
    """Beyond `concurrency`: tabs that load ahead, or that watch for late text. Each costs memory."""
    return max(2, min(concurrency, 4), concurrency // 2)


class Pool:
    """The tabs of a run."""

    def __init__(
        self, create: Callable[[], Awaitable[Conversation]], concurrency: int, *, preload: bool
    ) -> None:
        self.unopened = 0  # how many more chats may be asked for
        self._create = create
        self._most_ahead = concurrency if preload else 0
        self._room = asyncio.Semaphore(concurrency + _spare_tabs(concurrency))
        self._ahead: deque[asyncio.Task[Conversation]] = deque()
        self._began_at: float | None = None

    async def take(self) -> Conversation:
        """A chat in which nothing was asked. Give it to `discard` afterwards."""
        while self._ahead:
            with suppress(Error):
                conversation = await self._ahead.popleft()
                if conversation.tab.alive:
                    return conversation
                await self.discard(conversation)  # it died unasked, so a new one costs nothing
            self.unopened += 1
        self.unopened -= 1
        return await self._open()

    def load_ahead(self) -> None:
        if self.unopened > 0 and len(self._ahead) < self._most_ahead:
            self.unopened -= 1
            self._ahead.append(asyncio.create_task(self._open()))

    async def discard(self, conversation: Conversation) -> None:
        try:
            await conversation.tab.close()
        finally:
            self._room.release()

    async def close(self) -> None:
        await cancel(self._ahead)

    async def _open(self) -> Conversation:
        await self._let_first_page_lead()
        await self._room.acquire()
        try:
            conversation = await self._create()
            await conversation.preload()
        except BaseException:
            self._room.release()
            raise
        return conversation

    async def _let_first_page_lead(self) -> None:
        """The others load while it waits out the greeting, which they then need not do."""
        if self._began_at is None:
            self._began_at = time.monotonic()
        else:
            await asyncio.sleep(self._began_at + _HEAD_START - time.monotonic())


async def cancel(tasks: Collection[asyncio.Task[Any]]) -> None:
    for task in tasks:
        task.cancel()
    await asyncio.gather(*tasks, return_exceptions=True)
