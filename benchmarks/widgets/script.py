"""The scripted bot.

A replies file maps each question to a text, a list of bubbles, or an object with `bubbles` and, in seconds,
`delay` before the first word, `gap` between bubbles, `word` between words and `stall` in the first bubble.
The object may also have `reasoning`, which comes before the bubbles, and `sources` (each with `title` and
`text`) and `error`, which come after them. A widget draws these in its own components, or leaves them out.
"""

import asyncio
import json
import os
import re
from collections.abc import AsyncIterator
from dataclasses import dataclass, field
from pathlib import Path

GREETING = "Hello! How can I help you today?"
WORD = re.compile(r"\s*\S+")


@dataclass(frozen=True)
class Scripted:
    bubbles: list[str] = field(default_factory=list)
    delay: float = 0.3
    gap: float = 0.6
    word: float = 0.02
    stall: float = 0.0
    reasoning: str = ""
    sources: list[dict[str, str]] = field(default_factory=list)
    error: str = ""

    def timeline(self) -> list[tuple[float, int, str]]:
        """For each word: the seconds before it, its bubble's number, and its text."""
        timeline = []
        for number, bubble in enumerate(self.bubbles):
            words = WORD.findall(bubble)
            for index, word in enumerate(words):
                pause = self.word if index else self.gap if number else self.delay
                stalls = number == 0 and index == len(words) // 2
                timeline.append((pause + self.stall * stalls, number, word))
        return timeline

    async def thoughts(self) -> AsyncIterator[str]:
        for index, word in enumerate(WORD.findall(self.reasoning)):
            await asyncio.sleep(self.word if index else self.delay)
            yield word

    async def words(self) -> AsyncIterator[tuple[int, str]]:
        for pause, number, word in self.timeline():
            await asyncio.sleep(pause)
            yield number, word
        if self.error:
            await asyncio.sleep(self.gap if self.bubbles else self.delay)

    async def as_one_bubble(self) -> AsyncIterator[str]:
        current = 0
        async for number, word in self.words():
            yield "\n\n" * (number != current) + word
            current = number

    async def whole_bubbles(self) -> AsyncIterator[str]:
        for number, bubble in enumerate(self.bubbles):
            await asyncio.sleep(sum(pause for pause, owner, _ in self.timeline() if owner == number))
            yield bubble

    def is_captured_by(self, text: str) -> bool:
        """Whether `text` is this reply, white space aside. Some widgets draw Markdown, and some do not."""
        source = "\n".join(self.bubbles)
        drawn = re.sub(r"\[(.*?)\]\(/.*?\)", r"\1", re.sub(r"\*\*|`", "", source))
        return text.split() in (drawn.split(), source.split())


class Script(dict[str, Scripted]):
    @classmethod
    def of(cls, replies: dict) -> "Script":
        def scripted(reply: str | list | dict) -> Scripted:
            if isinstance(reply, dict):
                return Scripted(**reply)
            return Scripted([reply] if isinstance(reply, str) else reply)

        return cls({question: scripted(reply) for question, reply in replies.items()})

    @classmethod
    def read(cls, path: Path | None = None) -> "Script":
        return cls.of(json.loads((path or Path(os.environ["REPLIES"])).read_text(encoding="utf-8")))

    def reply_to(self, question: str) -> Scripted:
        return self.get(question.strip(), Scripted(["Sorry, I do not know that one."]))
