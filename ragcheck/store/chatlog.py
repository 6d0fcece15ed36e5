"""The reply log: one line before each question is sent, and one the moment its reply is whole."""

import json
import os
import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from ragcheck.core.characters import writable
from ragcheck.core.errors import InputError
from ragcheck.core.folders import CHATS
from ragcheck.core.model import Reply
from ragcheck.store.records import from_record, to_record
from ragcheck.store.stored import FORMAT_VERSION, check_version, reading

Slot = tuple[str, int]  # a question's id, and which repeat


@dataclass(frozen=True)
class Logged:
    """A reply, with the attempt that it came from."""

    reply: Reply
    attempt: str = ""  # the command that asked: a resume asks again where an earlier attempt failed
    timeout: float = 0.0


class ChatLog:
    """A later line about a slot replaces an earlier one. Reading changes nothing."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.replies: dict[Slot, Logged] = {}
        self._path = folder / CHATS
        self._cut_at: int | None = None
        self._ends_in_newline = True
        if self._path.exists():
            self._read()

    def asking(self, slot: Slot, question: str, at: str) -> None:
        self._append([_line("asking", slot, question=question, at=at)])

    def store(self, replies: Iterable[tuple[Slot, Logged]]) -> None:
        stored = dict(replies)
        self._append(
            [
                _line("reply", slot, **{**vars(logged), "reply": to_record(vars(logged.reply))})
                for slot, logged in stored.items()
            ]
        )
        self.replies |= stored

    def _append(self, lines: list[str]) -> None:
        if not lines:
            return
        try:
            if self._cut_at is not None:
                os.truncate(self._path, self._cut_at)
            with self._path.open("ab") as file:
                file.write(("" if self._ends_in_newline else "\n").encode() + "".join(lines).encode())
                file.flush()
                os.fsync(file.fileno())
        except OSError as error:
            raise InputError(f"{self._path} cannot be written: {error.strerror}.") from error
        self._cut_at, self._ends_in_newline = None, True

    def _read(self) -> None:
        with reading(self._path):
            content = self._path.read_bytes()
        lines = content.rstrip().split(b"\n")
        for number, line in enumerate(lines, 1):
            if not line.strip():
                continue
            place = f"{self._path}, line {number},"
            with reading(place):
                try:
                    record = json.loads(line)
                except ValueError:
                    if number < len(lines) or not b'{"format_version"'.startswith(line[:17]):
                        raise
                    # The process died while writing this line.
                    self._cut_at = len(content.rstrip()) - len(line)
                    return
                check_version(record, place)
                if record["event"] == "reply":
                    logged = Logged(from_record(Reply, record["reply"]), record["attempt"], record["timeout"])
                    self.replies[record["id"], record["repeat"]] = logged
        self._ends_in_newline = not content or content.endswith(b"\n")


def _line(event: str, slot: Slot, **fields: Any) -> str:
    record = {"format_version": FORMAT_VERSION, "event": event, "id": slot[0], "repeat": slot[1], **fields}
    return writable(json.dumps(record, ensure_ascii=False)) + "\n"


def tidy(reply: Reply) -> Reply:
    def tidied(text: str) -> str:
        return unicodedata.normalize("NFC", writable(text))

    return replace(
        reply,
        text=tidied(reply.text),
        reasoning=tidied(reply.reasoning),
        sources=tuple(map(tidied, reply.sources)),
        staff=tidied(reply.staff),
        alert=tidied(reply.alert),
        told=None if reply.told is None else tidied(reply.told),
    )
