"""The `python` target: a function in the user's own code."""

import asyncio
import importlib
import inspect
import sys
import threading
import traceback
import uuid
from collections.abc import AsyncIterator, Callable, Iterator, Sequence
from concurrent.futures import Future
from dataclasses import replace
from pathlib import Path
from types import ModuleType
from typing import Any

from ragcheck.core.components import Chat, Target
from ragcheck.core.errors import InputError, StopRun, describe, suggestion
from ragcheck.core.messages import message
from ragcheck.core.model import Cause, Reply
from ragcheck.core.secrets import environment_secrets, hide_secrets
from ragcheck.targets.advice import Misses, ReplyNotFound
from ragcheck.targets.conversation import CaptureError, Turn, converse
from ragcheck.targets.reply_path import PathOption
from ragcheck.targets.returned import Returned, streamed
from ragcheck.targets.side_parts import SidePaths

_EXTRAS = ("history", "chat_id")


class PythonTarget(Target):
    """Calls `function(question)`, with `history` and `chat_id` if it has parameters of those names.

    The user's code runs on daemon threads, so one that hangs delays neither the timeout nor Ctrl-C.
    """

    def __init__(
        self,
        function: str | None = None,
        reply: PathOption = None,
        sources: PathOption = None,
        reasoning: PathOption = None,
    ) -> None:
        if not function:
            raise InputError("Name the function that answers a question: target.function=module.name")
        self._name = function
        self._function = _imported(function)
        self._extras = _extras_taken(self._function, function)
        self._path = reply
        self._sides = SidePaths(sources, reasoning)
        self._misses = Misses()
        self._loop: asyncio.AbstractEventLoop | None = None

    async def open(self, chats: int) -> None:
        # One loop for every call, since an async client is bound to the loop that first used it.
        self._loop = asyncio.new_event_loop()
        threading.Thread(target=_serve, args=(self._loop,), daemon=True).start()

    async def close(self) -> None:
        if self._loop:
            self._loop.call_soon_threadsafe(self._loop.stop)
            self._loop = None

    async def ask(self, chat: Chat) -> Reply:
        chat_id = str(uuid.uuid4())
        return await converse(chat, lambda turns: self._send(turns, chat_id, chat.timeout))

    async def _send(self, turns: Sequence[Turn], chat_id: str, timeout: float) -> Reply:
        extras = {"history": [dict(turn) for turn in turns[:-1]], "chat_id": chat_id}
        returned = Returned(self._path, self._sides, turns[-1]["content"])
        call = _Call(self._name, returned, self._loop)
        arguments = {name: extras[name] for name in self._extras}
        call.start(lambda: self._function(turns[-1]["content"], **arguments))
        try:
            reply = await asyncio.wait_for(asyncio.wrap_future(call.outcome), timeout)
        except TimeoutError:
            return returned.capture.timed_out(timeout)
        except ReplyNotFound as error:
            self._misses.missed(describe(error))
            return returned.capture.failed(error.cause, describe(error))
        finally:
            call.abandon()
        if not reply.error:
            self._misses.found()
        return replace(reply, detail=hide_secrets(reply.detail, environment_secrets()))


class _Call:
    """One call of the function, which may return or yield its text, and may be async."""

    def __init__(self, name: str, returned: Returned, loop: asyncio.AbstractEventLoop | None) -> None:
        if loop is None:
            raise RuntimeError("The target is not open.")
        self.outcome: Future[Reply] = Future()
        self._name = name
        self._returned = returned
        self._loop = loop
        self._abandoned: Future[None] = Future()

    def start(self, call: Callable[[], Any]) -> None:
        self.outcome.set_running_or_notify_cancel()
        threading.Thread(target=self._run, args=(call,), daemon=True).start()

    def abandon(self) -> None:
        self._abandoned.set_result(None)

    def _run(self, call: Callable[[], Any]) -> None:
        try:
            result = self._on_loop(call())
            if (pieces := streamed(result)) is None:
                self._take(result)
            else:
                self._take(self._on_loop(pieces))
                self._returned.take_beside(result)
            self.outcome.set_result(self._returned.whole())
        except (StopRun, ReplyNotFound) as error:
            self.outcome.set_exception(error)
        except CaptureError as error:
            detail = error.worded(environment_secrets())
            self.outcome.set_result(self._returned.capture.failed(error.cause, detail))
        except BaseException as error:  # sys.exit() in the user's code ends only this chat
            detail = message("function.raised", name=self._name, error=_described(error))
            self.outcome.set_result(self._returned.capture.failed(Cause.TARGET_ERROR, detail))

    def _on_loop(self, result: Any) -> Any:
        if not (inspect.isawaitable(result) or isinstance(result, AsyncIterator)):
            return result
        running = asyncio.run_coroutine_threadsafe(self._awaited(result), self._loop)
        self._abandoned.add_done_callback(lambda _: running.cancel())
        return running.result()

    async def _awaited(self, result: Any) -> Any:
        try:
            result = await result if inspect.isawaitable(result) else result
            if not isinstance(result, AsyncIterator):
                return result
            async for piece in result:
                self._returned.take_piece(piece)
        except (SystemExit, KeyboardInterrupt) as error:  # these would end the loop that other chats use
            raise RuntimeError(describe(error)) from error
        return None

    def _take(self, result: Any) -> None:
        if not isinstance(result, Iterator):
            self._returned.take_whole(result)
            return
        for piece in result:
            if self._abandoned.done():
                break
            self._returned.take_piece(piece)


def _serve(loop: asyncio.AbstractEventLoop) -> None:
    loop.run_forever()
    if tasks := asyncio.all_tasks(loop):
        for task in tasks:
            task.cancel()
        loop.run_until_complete(asyncio.wait(tasks))
    loop.close()


def _described(error: BaseException) -> str:
    """The error without secrets, and where the user's code raised it."""
    text = describe(error)
    last = traceback.extract_tb(error.__traceback__)[-1]
    if not (Path(last.filename).parent == Path(__file__).parent or last.filename.startswith("<")):
        text = message("function.at_line", error=text, file=Path(last.filename).name, line=str(last.lineno))
    return hide_secrets(text, environment_secrets())


def _imported(name: str) -> Callable[..., Any]:
    parts = name.replace(".py:", ":").replace(":", ".").replace("/", ".").lstrip(".").split(".")
    if len(parts) < 2 or not all(parts) or name.startswith(("/", "..")):
        raise InputError(
            f"target.function is '{name}'. Write module.name, from the current folder: "
            "mybot.answer is the function answer in mybot.py."
        )
    if str(Path.cwd()) not in sys.path:
        sys.path.insert(0, str(Path.cwd()))
    importlib.invalidate_caches()
    found: Any = _module(parts[0], name)
    if found is None:
        raise InputError(
            f"target.function: there is no module '{parts[0]}' in {Path.cwd()} or among the installed ones."
        )
    for number, part in enumerate(parts[1:], 2):
        may_be_module = hasattr(found, "__path__") and (number < len(parts) or not hasattr(found, part))
        if may_be_module and (module := _module(".".join(parts[:number]), name)):
            found = module
        elif hasattr(found, part):
            found = getattr(found, part)
        else:
            owner = ".".join(parts[: number - 1])
            raise InputError(f"target.function: '{owner}' has no '{part}'.{suggestion(part, dir(found))}")
    if not callable(found):
        raise InputError(f"target.function: '{name}' is a {type(found).__name__}, not a function.")
    function: Callable[..., Any] = found
    return function


def _module(module: str, name: str) -> ModuleType | None:
    try:
        return importlib.import_module(module)
    except (Exception, SystemExit) as error:
        if isinstance(error, ModuleNotFoundError) and error.name == module:
            return None
        raise InputError(f"target.function: importing '{name}' raised {_described(error)}") from error


def _extras_taken(function: Callable[..., Any], name: str) -> list[str]:
    try:
        signature = inspect.signature(function)
    except ValueError:  # some built-in functions have none
        return []
    extras = [extra for extra in _EXTRAS if extra in signature.parameters]
    try:
        signature.bind("", **dict.fromkeys(extras))
    except TypeError as error:
        raise InputError(
            f"target.function: '{name}' must take the question first, and may take history and chat_id "
            f"({error})."
        ) from error
    return extras
