"""Counts chats and hand-offs over one command, across the processes of a sweep."""

import json
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict, dataclass, field
from itertools import groupby
from pathlib import Path
from typing import Any

from filelock import FileLock

from ragcheck.core.errors import StopRun
from ragcheck.core.messages import message
from ragcheck.core.model import Reply
from ragcheck.core.settings import Settings
from ragcheck.core.wording import shortened
from ragcheck.files.writing import write_json
from ragcheck.grading.capture import Capture, was_handed_off
from ragcheck.store.records import keyed, to_record

ERRORS_IN_A_ROW = 5
_REMEMBERED = 100  # chats: more than can be open at once


@dataclass
class _Tally:
    attempt: str
    chats: int = 0
    handoffs: int = 0
    # The rest are by bot.
    failed: dict[str, dict[str, bool]] = field(default_factory=dict)  # the latest chats, as they ended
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
        self._handed_off: set[str] = set()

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

    def count_reply(self, chat: str, reply: Reply, capture: Capture) -> None:
        """Also when late text has changed it: a chat keeps its place in the row, and is handed off once."""
        with self._tally() as tally:
            if chat not in self._handed_off and was_handed_off(reply):
                self._handed_off.add(chat)
                tally.handoffs += 1
            failed = tally.failed.get(self._bot, {}) | {chat: bool(capture.error)}
            tally.failed[self._bot] = dict(list(failed.items())[-_REMEMBERED:])
            rows = (len(list(row)) for has_failed, row in groupby(failed.values()) if has_failed)
            if capture.error and max(rows) >= ERRORS_IN_A_ROW:
                tally.halted.setdefault(self._bot, to_record({"reason": _likely_cause(capture)}))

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


def _likely_cause(capture: Capture) -> str:
    if capture.notice:
        return message("stopped.notices", n=ERRORS_IN_A_ROW, notice=shortened(capture.notice, 200))
    return message("stopped.errors", n=ERRORS_IN_A_ROW, error=capture.detail or capture.error)
