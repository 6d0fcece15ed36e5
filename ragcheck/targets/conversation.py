"""What the targets without a browser share: turns, timings, and why a reply is not whole."""

import time
from collections.abc import Awaitable, Callable, Collection, Sequence
from dataclasses import replace

from ragcheck.core.components import Chat
from ragcheck.core.errors import RagcheckError, describe
from ragcheck.core.messages import message, sentences
from ragcheck.core.model import Cause, Reply
from ragcheck.core.secrets import hide_secrets
from ragcheck.files.source_texts import bounded

Turn = dict[str, str]  # "role" is "user" or "assistant", and "content" the text

LONGEST_REPLY = 1_000_000  # characters
LONGEST_REASONING = 100_000  # characters; the rest is left out
QUOTED_CHARACTERS = 300
_NO_ACCIDENT = 20  # characters that a new piece of reasoning does not repeat by chance


class CaptureError(RagcheckError):
    """Why there is no whole reply. `quote` is the server's own text, which may be long or hold a secret."""

    def __init__(self, problem: str, quote: str = "", cause: Cause = Cause.TARGET_ERROR) -> None:
        super().__init__(problem)
        self.quote = quote
        self.cause = cause

    def worded(self, secrets: Collection[str]) -> str:
        # Hidden before it is shortened, since half a secret would no longer be recognised.
        shown = " ".join(hide_secrets(self.quote, secrets).split())[:QUOTED_CHARACTERS]
        return sentences(describe(self), message("response.quote", text=shown) if shown else "")


class Capture:
    """One reply as it arrives."""

    def __init__(self) -> None:
        self._pieces: list[str] = []
        self.size = 0
        self._started = time.monotonic()
        self._first_text: float | None = None
        self._ended: float | None = None
        self._paragraph_starts = 0  # a position in the pieces
        self._reasoning = ""
        self._reasoning_pauses = False
        self._thoughts: list[str] = []
        self._sources: list[str] = []

    @property
    def text(self) -> str:
        return "".join(self._pieces).strip()

    @property
    def is_in_pieces(self) -> bool:
        return len(self._pieces) > 1

    @property
    def has_sources(self) -> bool:
        return bool(self._sources)

    def add(self, piece: str) -> None:
        if self.size + len(piece) > LONGEST_REPLY:
            raise CaptureError(message("capture.too_long", limit=LONGEST_REPLY), cause=Cause.INCOMPLETE_REPLY)
        if self._first_text is None and piece.strip():
            self._first_text = time.monotonic() - self._started
        if piece:
            is_new_paragraph = 0 < len(self._pieces) == self._paragraph_starts
            if is_new_paragraph and not (self._pieces[-1][-1].isspace() or piece[0].isspace()):
                piece = "\n\n" + piece
            self._pieces.append(piece)
            self.size += len(piece)

    def replace(self, text: str) -> None:
        self._pieces, self.size, self._paragraph_starts = [], 0, 0
        self.add(text)

    def new_paragraph(self) -> None:
        """What comes next is another bubble, which must not run into the last word."""
        self._paragraph_starts = len(self._pieces)
        self._reasoning_pauses = bool(self._reasoning)

    def drop_paragraph(self) -> None:
        del self._pieces[self._paragraph_starts :]
        self.size = sum(map(len, self._pieces))

    def think(self, piece: str) -> None:
        """Add a piece of reasoning. One that holds all of it so far takes its place."""
        if not piece:
            return
        if len(self._reasoning) >= _NO_ACCIDENT and piece.startswith(self._reasoning):
            self._reasoning = ""
        elif self._reasoning_pauses:
            piece = "\n\n" + piece
        self._reasoning, self._reasoning_pauses = (self._reasoning + piece)[:LONGEST_REASONING], False

    def add_thought(self, text: str) -> None:
        """Add whole reasoning, which may repeat the pieces, an earlier thought or the reply itself."""
        if text.strip() and sum(map(len, self._thoughts)) < LONGEST_REASONING:
            self._thoughts = [thought for thought in self._thoughts if thought not in text] + [text.strip()]

    def cite(self, sources: Sequence[str]) -> None:
        if sources:
            self._sources = bounded([*self._sources, *sources])

    def mark_end(self, has_ended: bool) -> None:
        """The reply's time does not include a wait for the connection to close."""
        self._ended = time.monotonic() if has_ended else None

    def whole(self, ended_by: str) -> Reply:
        if not self.text:
            return self.failed(Cause.NO_REPLY, message("capture.empty"))
        seconds = (self._ended or time.monotonic()) - self._started
        return replace(self._so_far(ended_by), total_seconds=seconds)

    def failed(self, cause: Cause, detail: str) -> Reply:
        """Once some text has come, any failure makes it an incomplete reply."""
        cause = Cause.INCOMPLETE_REPLY if self.text else cause
        return replace(self._so_far("error"), error=cause, detail=detail)

    def timed_out(self, timeout: float) -> Reply:
        detail = message("capture.timed_out", seconds=f"{timeout:g}")
        return replace(self.failed(Cause.NO_REPLY, detail), ended_by="timeout")

    def _so_far(self, ended_by: str) -> Reply:
        known = ["".join(text.split()) for text in (self._reasoning, self.text)]
        thoughts = [t for t in self._thoughts if not any("".join(t.split()) in text for text in known)]
        return Reply(
            self.text,
            ended_by=ended_by,
            first_text_seconds=self._first_text,
            reasoning="\n\n".join([self._reasoning.strip(), *thoughts]).strip()[:LONGEST_REASONING],
            sources=tuple(self._sources),
        )


def without_secrets(reply: Reply, secrets: Collection[str]) -> Reply:
    return replace(
        reply,
        text=hide_secrets(reply.text, secrets),
        reasoning=hide_secrets(reply.reasoning, secrets),
        sources=tuple(hide_secrets(source, secrets) for source in reply.sources),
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
