"""What the targets without a browser share: turns, timings, and errors that hold no secret."""

import json
import os
import re
import time
from collections.abc import Awaitable, Callable, Iterable, Sequence
from dataclasses import replace
from urllib.parse import quote, quote_plus

from ragcheck.core.components import Chat
from ragcheck.core.model import Cause, Reply

Message = dict[str, str]  # "role" is "user" or "assistant", and "content" the text

LONGEST_REPLY = 1_000_000  # characters
SECRET_NAME = re.compile(r"(?i)(key|token|secret|passw(or)?d|auth|authorization|cookie|credentials?)$")
_SHORTEST_SECRET = 8  # a shorter value may well be an ordinary word


class Capture:
    """One reply as it arrives."""

    def __init__(self) -> None:
        self._pieces: list[str] = []
        self._length = 0
        self._started = time.monotonic()
        self._first_text: float | None = None

    @property
    def text(self) -> str:
        return "".join(self._pieces).strip()

    def add(self, piece: str) -> None:
        if self._length + len(piece) > LONGEST_REPLY:
            raise OverflowError(f"The reply is over {LONGEST_REPLY:,} characters long.")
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
            return self.failed(Cause.NO_REPLY, "The bot's reply is empty.")
        seconds = time.monotonic() - self._started
        return Reply(self.text, ended_by=ended_by, first_text_seconds=self._first_text, total_seconds=seconds)

    def failed(self, cause: Cause, detail: str) -> Reply:
        """Once some text has come, any failure makes it an incomplete reply."""
        cause = Cause.INCOMPLETE_REPLY if self.text else cause
        return Reply(self.text, cause, detail, ended_by="error", first_text_seconds=self._first_text)

    def timed_out(self, timeout: float) -> Reply:
        detail = f"No whole reply came in {timeout:g} s. If the bot is just slow, raise timeout=."
        return replace(self.failed(Cause.NO_REPLY, detail), ended_by="timeout")


async def converse(chat: Chat, send: Callable[[Sequence[Message]], Awaitable[Reply]]) -> Reply:
    """Call `send` with the conversation so far, for the question and each turn, until one fails."""
    messages: list[Message] = []
    reply = Reply()
    for number, text in enumerate((chat.question, *chat.turns), 1):
        earlier = tuple(message["content"] for message in messages[1::2])
        messages.append({"role": "user", "content": text})
        reply = replace(await send(messages), earlier=earlier)
        if reply.error:
            place = f"Message {number} of {len(chat.turns) + 1}: " if chat.turns else ""
            return replace(reply, detail=place + reply.detail)
        messages.append({"role": "assistant", "content": reply.text})
    return reply


def environment_secrets(*, whatever_the_name: bool = False) -> set[str]:
    values = (
        value.strip() for name, value in os.environ.items() if whatever_the_name or SECRET_NAME.search(name)
    )
    return {value for value in values if len(value) >= _SHORTEST_SECRET}


def hiding(text: str, secrets: Iterable[str]) -> str:
    """`text` with *** for each secret, also where a server quotes it as it stood in a URL or in JSON."""
    forms = {
        form
        for secret in secrets
        if secret
        for form in (
            secret,
            quote(secret, safe="", errors="replace"),
            quote_plus(secret, errors="replace"),
            json.dumps(secret)[1:-1],
        )
    }
    for form in sorted(forms, key=len, reverse=True):
        text = text.replace(form, "***")
    return text
