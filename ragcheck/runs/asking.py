"""Asks questions through a target, several at once, and stores each reply as it arrives."""

import asyncio
import hashlib
import re
import secrets
from collections.abc import Callable, Coroutine, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from datetime import datetime
from typing import Any, TypeVar

from ragcheck.core.characters import writable
from ragcheck.core.components import Chat, Target
from ragcheck.core.context import Context
from ragcheck.core.errors import InputError, RagcheckError, StopRun, describe
from ragcheck.core.model import Answered, Case, Cause, Reply
from ragcheck.grading.capture import Captures
from ragcheck.runs.limits import Limits
from ragcheck.runs.log_entry import LogEntry
from ragcheck.store.chatlog import ChatLog, Logged

T = TypeVar("T")

# Targets keep the timeout themselves. This much more, for pages and retries, and one is taken to hang.
_GRACE_SECONDS = 300


def now() -> str:
    return datetime.now().astimezone().isoformat(timespec="seconds")


def run_async(work: Coroutine[Any, Any, T]) -> T:
    """Also works where a loop is already running, as in a notebook or an async test."""
    try:
        asyncio.get_running_loop()
    except RuntimeError:
        pass
    else:
        with ThreadPoolExecutor(1) as thread:
            return thread.submit(asyncio.run, work).result()
    return asyncio.run(work)


class Asker:
    """Asks one target within the limits, and logs each chat."""

    def __init__(
        self,
        context: Context,
        target: Target,
        log: ChatLog,
        limits: Limits,
        logged: Callable[[Answered], None],
    ) -> None:
        self._context = context
        self._target = target
        self._log = log
        self._limits = limits
        self._logged = logged  # told of each reply, once it is safe
        self._captures = Captures(context.settings.notices)

    def ask(self, todo: Sequence[tuple[Case, int]]) -> str:
        """Returns why some were left unasked, if any were."""
        return self._limits.reason_to_stop() or run_async(self._ask_all(todo))

    async def _ask_all(self, todo: Sequence[tuple[Case, int]]) -> str:
        settings = self._context.settings
        queue = iter(todo)
        workers: list[asyncio.Task[str]] = []
        try:
            with self._context.registry.blaming("target", settings.target.name):
                await self._target.open(min(len(todo), settings.max_chats or len(todo)))
            with self._context.terminal.progress("Asking", len(todo)) as advance:
                workers = [
                    asyncio.create_task(self._work(queue, advance)) for _ in range(settings.concurrency)
                ]
                # Chats that are open are paid for, so one worker's failure does not cancel the others.
                ends = await asyncio.gather(*workers, return_exceptions=True)
        finally:
            await self._close()
        for end in ends:
            if isinstance(end, BaseException):
                raise end
        return next((end for end in ends if end and isinstance(end, str)), "")

    async def _close(self) -> None:
        try:
            await self._target.close()
        except Exception as error:
            self._context.terminal.warn(f"The target did not close cleanly: {describe(error)}")

    async def _work(self, queue: Iterator[tuple[Case, int]], advance: Callable[[], None]) -> str:
        for case, repeat in queue:
            try:
                wait = self._limits.take_chat()
            except StopRun as stop:
                return describe(stop)
            await asyncio.sleep(wait)
            await self._ask_one(case, repeat)
            advance()
        return ""

    async def _ask_one(self, case: Case, repeat: int) -> None:
        timeout = self._context.settings.timeout
        name = _file_name(case, repeat)

        def count(item: Answered) -> None:
            self._logged(item)
            self._captures.add(case, item.reply)
            capture = self._captures.of(case, item.reply)
            self._limits.count_reply(f"{self._log.folder.name}/{name}", item.reply, capture)

        entry = LogEntry(self._log, case, repeat, Logged(Reply(), self._limits.attempt, timeout), count)
        chat = Chat(
            case.question, case.turns, timeout, self._log.folder, name, entry.store, case.id, entry.hold
        )
        entry.begin(now())
        try:
            entry.store(await self._reply_to(chat))
        except (StopRun, InputError) as error:
            self._limits.halt(describe(error))
            entry.store(Reply(error=Cause.TARGET_ERROR, detail=describe(error)))
            if isinstance(error, InputError):
                raise

    async def _reply_to(self, chat: Chat) -> Reply:
        name = self._context.settings.target.name
        try:
            with self._context.registry.blaming("target", name):
                async with asyncio.timeout(chat.timeout * (1 + len(chat.turns)) + _GRACE_SECONDS):
                    reply = await self._target.ask(chat)
                if not (isinstance(reply, Reply) and isinstance(reply.text, str)):
                    raise TypeError("`ask` must return a ragcheck.Reply that holds text")
                return reply
        except (StopRun, InputError):
            raise
        except RagcheckError as error:
            return Reply(error=Cause.TARGET_ERROR, detail=describe(error))


def _file_name(case: Case, repeat: int) -> str:
    readable = re.sub(r"[^A-Za-z0-9_-]+", "-", case.id)[:40].strip("-")
    digest = hashlib.sha256(writable(case.id).encode()).hexdigest()[:8]
    return f"{readable or 'chat'}-{digest}-{repeat}"


def new_attempt() -> str:
    return secrets.token_hex(6)
