"""Counts chats and hand-offs over one command, across the processes of a sweep."""

import json
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any

from filelock import FileLock

from ragcheck.core.errors import StopRun
from ragcheck.core.messages import message
from ragcheck.core.model import Cause, Reply
from ragcheck.core.settings import Settings
from ragcheck.core.wording import shortened
from ragcheck.files.writing import write_json
from ragcheck.grading.capture import Capture, was_handed_off
from ragcheck.store.records import keyed, to_record

ERRORS_IN_A_ROW = 5


@dataclass
class _Tally:
    attempt: str
    chats: int = 0
    handoffs: int = 0
    errors: dict[str, int] = field(default_factory=dict)  # this and the rest are by bot
    halted: dict[str, dict[str, Any]] = field(default_factory=dict)  # records with a `reason`
    next_start: dict[str, float] = field(default_factory=dict)


class Limits:
    """`attempt` names the command, so that a resume counts afresh."""

    def __init__(self, root: Path, attempt: str, bot: str, settings: Settings) -> None:
        self.attempt = attempt
        self._path = root / ".tally.json"
        self._lock = FileLock(root / ".tally.lock")
        self._bot = bot
        self._settings = settings

    def reason_to_stop(self) -> str:
        with self._tally() as tally:
            return self._reason(tally)

    def take_chat(self) -> float:
        """Count one chat, and return the seconds that the rate limit has it wait. Or raise `StopRun`."""
        with self._tally() as tally:
            if reason := self._reason(tally):
                raise StopRun(reason)
            tally.chats += 1
            if not self._settings.rate_limit:
                return 0.0
            now = time.time()
            start = max(now, tally.next_start.get(self._bot, now))
            tally.next_start[self._bot] = start + 60 / self._settings.rate_limit
            return start - now

    def count_reply(self, reply: Reply, capture: Capture) -> None:
        with self._tally() as tally:
            tally.handoffs += was_handed_off(reply)
            tally.errors[self._bot] = tally.errors.get(self._bot, 0) + 1 if capture.error else 0
            if tally.errors[self._bot] >= ERRORS_IN_A_ROW:
                tally.halted.setdefault(self._bot, to_record({"reason": _likely_cause(reply, capture)}))

    def halt(self, reason: str) -> None:
        with self._tally() as tally:
            tally.halted.setdefault(self._bot, to_record({"reason": reason}))

    def _reason(self, tally: _Tally) -> str:
        settings = self._settings
        if settings.max_handoffs is not None and tally.handoffs >= settings.max_handoffs:
            return message("stopped.max_handoffs", most=str(settings.max_handoffs))
        if settings.max_chats is not None and tally.chats >= settings.max_chats:
            return message("stopped.max_chats", most=str(settings.max_chats))
        return keyed(tally.halted[self._bot], "reason") if self._bot in tally.halted else ""

    @contextmanager
    def _tally(self) -> Iterator[_Tally]:
        with self._lock:
            try:
                tally = _Tally(**json.loads(self._path.read_bytes()))
            except (OSError, ValueError, TypeError):
                tally = _Tally("")
            if tally.attempt != self.attempt:
                tally = _Tally(self.attempt)
            yield tally
            write_json(self._path, asdict(tally))


def _likely_cause(reply: Reply, capture: Capture) -> str:
    if capture.error is Cause.SERVICE_NOTICE and not reply.error:
        notice = shortened(" ".join((reply.alert or reply.bot_text).split()), 200)
        return message("stopped.notices", n=ERRORS_IN_A_ROW, notice=notice)
    return message("stopped.errors", n=ERRORS_IN_A_ROW, error=capture.detail or capture.error)
