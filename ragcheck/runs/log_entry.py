"""Keeps the log true to one chat, whose reply may still change after its target has returned it."""

from collections.abc import Callable
from dataclasses import replace

from ragcheck.core.messages import message
from ragcheck.core.model import Answered, Case, Cause, Reply
from ragcheck.store.chatlog import ChatLog, Logged, tidy


class LogEntry:
    """A held reply is logged as incomplete, so that a run that dies meanwhile asks again."""

    def __init__(
        self, log: ChatLog, case: Case, repeat: int, blank: Logged, on_stored: Callable[[Answered], None]
    ) -> None:
        self._log, self._case, self._repeat = log, case, repeat
        self._blank = blank
        self._on_stored = on_stored
        self._asked_at = ""
        self._is_held = False
        self._reply: Reply | None = None

    def begin(self, asked_at: str) -> None:
        self._asked_at = asked_at
        self._log.asking((self._case.id, self._repeat), self._case.question, asked_at)

    def store(self, reply: Reply) -> None:
        reply = tidy(replace(reply, asked_at=self._asked_at))
        if not (reply.error or reply.text.strip() or reply.handed_off or reply.staff):
            reply = replace(reply, error=Cause.NO_REPLY, detail=message("run.empty_reply"))
        self._reply = reply
        if self._is_held and not reply.error:
            reply = replace(reply, error=Cause.INCOMPLETE_REPLY, detail=message("run.still_watched"))
        self._log.store([((self._case.id, self._repeat), replace(self._blank, reply=reply))])
        self._on_stored(Answered(self._case, self._reply, self._repeat))

    def hold(self) -> Callable[[], None]:
        self._is_held = True
        return self._release

    def _release(self) -> None:
        self._is_held = False
        if self._reply and not self._reply.error:
            self.store(self._reply)
