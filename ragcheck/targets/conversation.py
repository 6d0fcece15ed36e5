"""What the targets without a browser share: turns, timings, and why a reply is not whole."""

import time
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import replace

from ragcheck.core.components import Chat
from ragcheck.core.errors import RagcheckError
from ragcheck.core.messages import message
from ragcheck.core.model import Cause, Reply

Turn = dict[str, str]  # "role" is "user" or "assistant", and "content" the text

LONGEST_REPLY = 1_000_000  # characters


class CaptureError(RagcheckError):
    """Why there is no whole reply. `quote` is the server's own text, which may be long or hold a secret."""

    def __init__(self, problem: str, quote: str = "", cause: Cause = Cause.TARGET_ERROR) -> None:
        super().__init__(problem)
        self.quote = quote
        self.cause = cause


class Capture:
    """One reply as it arrives."""

    def __init__(self) -> None:
        self._pieces: list[str] = []
        self._length = 0
        self._started = time.monotonic()
        self._first_text: float | None = None
        self.reasoning = ""
        self.sources: list[str] = []

    @property
    def text(self) -> str:
        return "".join(self._pieces).strip()

    def add(self, piece: str) -> None:
        if self._length + len(piece) > LONGEST_REPLY:
            raise CaptureError(message("capture.too_long", limit=LONGEST_REPLY), cause=Cause.INCOMPLETE_REPLY)
        if self._first_text is None and piece.strip():
            self._first_text = time.monotonic() - self._started
        if piece:
            self._pieces.append(piece)
            self._length += len(piece)

    def replace(self, text: str) -> None:
        self._pieces, self._length = [], 0
        self.add(text)

    def whole(self, ended_by: str) -> Reply:
        if not self.text:
            return self.failed(Cause.NO_REPLY, message("capture.empty"))
        return replace(self._so_far(ended_by), total_seconds=time.monotonic() - self._started)

    def failed(self, cause: Cause, detail: str) -> Reply:
        """Once some text has come, any failure makes it an incomplete reply."""
        cause = Cause.INCOMPLETE_REPLY if self.text else cause
        return replace(self._so_far("error"), error=cause, detail=detail)

    def timed_out(self, timeout: float) -> Reply:
        detail = message("capture.timed_out", seconds=f"{timeout:g}")
        return replace(self.failed(Cause.NO_REPLY, detail), ended_by="timeout")

    def _so_far(self, ended_by: str) -> Reply:
        return Reply(
            self.text,
            ended_by=ended_by,
            first_text_seconds=self._first_text,
            reasoning=self.reasoning,
            sources=tuple(self.sources),
        )


async def converse(chat: Chat, send: Callable[[Sequence[Turn]], Awaitable[Reply]]) -> Reply:
    """Call `send` with the conversation so far, for the question and each turn, until one fails."""
    turns: list[Turn] = []
    for number, text in enumerate((chat.question, *chat.turns), 1):
        earlier = tuple(turn["content"] for turn in turns[1::2])
        turns.append({"role": "user", "content": text})
        reply = replace(await send(turns), earlier=earlier)
        if reply.error:
            placed = message("capture.in_turn", number=number, total=len(chat.turns) + 1, detail=reply.detail)
            return replace(reply, detail=placed) if chat.turns else reply
        turns.append({"role": "assistant", "content": reply.text})
    return reply
