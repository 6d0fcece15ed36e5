"""The demo bot's conversations, and its count of them."""

import json
import math
import threading
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import yaml

from ragcheck import InputError
from ragcheck_agent.agent import RAGAgent
from ragcheck_agent.answering import language
from ragcheck_agent.documents import Document, as_sources

_DEFAULTS = yaml.safe_load((Path(__file__).parents[1] / "conf" / "demo_defaults.yaml").read_bytes())


@dataclass(frozen=True)
class Pace:
    """The demo bot's delays, in seconds."""

    greeting_delay: float = _DEFAULTS["greeting_delay"]
    reply_delay: float = _DEFAULTS["reply_delay"]
    word_delay: float = _DEFAULTS["word_delay"]

    def __post_init__(self) -> None:
        for name, value in vars(self).items():
            if type(value) not in (int, float) or not math.isfinite(value) or value < 0:
                raise InputError(f"The demo bot's {name} must be 0 or more seconds, not {value!r}.")


class DemoBot:
    """With `chat_log`, each chat's first question is added to that file as a line of JSON."""

    def __init__(
        self, documents: Sequence[Document], name: str = "", chat_log: str | Path | None = None
    ) -> None:
        self.name = name
        languages = Counter(language(document.text) for document in documents)
        self.language = max(languages, key=languages.__getitem__, default="en")
        # Never `auto`: a demo must not spend the key that happens to be in the environment.
        self._agent = RAGAgent(embedder="offline", answerer="offline")
        self._agent.add_documents(documents)
        self._chat_log = Path(str(chat_log)).expanduser() if chat_log else None
        self._chats: dict[str, list[str]] = {}
        self._lock = threading.Lock()
        self._log("")

    def answer(self, chat: str, message: str) -> str:
        with self._lock:
            said = self._chats.setdefault(chat, [])
            said.append(message)
            if len(said) == 1:
                self._log(json.dumps({"chat": chat, "question": message}, ensure_ascii=False) + "\n")
            conversation = tuple(said)
        return self._agent.converse(conversation)

    def sources(self, messages: Sequence[str]) -> tuple[str, ...]:
        """What it answers the last of these messages from. The same search always finds the same."""
        return as_sources(self._agent.retrieve(messages))

    def stats(self) -> dict[str, Any]:
        """A chat counts from its first question, as on a service that bills for chats."""
        with self._lock:
            return {
                "chats": len(self._chats),
                "messages": sum(map(len, self._chats.values())),
                "questions": [said[0] for said in self._chats.values()],
            }

    def _log(self, line: str) -> None:
        if not self._chat_log:
            return
        try:
            with self._chat_log.open("a", encoding="utf-8", errors="backslashreplace") as file:
                file.write(line)
        except OSError as error:
            raise InputError(f"The chat log {self._chat_log} cannot be written: {error.strerror}.") from error
