"""Keeps the bot's greeting out of its reply."""

import re
from collections.abc import Iterable, Sequence

from ragcheck.targets.browser.words import is_greeting

_SETTLED = 1.5  # seconds after a greeting in which a second bubble may follow


def _keys(lines: Iterable[str]) -> set[str]:
    return {re.sub(r"\d+", "0", line) for line in lines}


class Greetings:
    """What the chats of a run show unasked. The first ones wait in full, and the rest learn from them."""

    def __init__(self, longest_wait: float) -> None:
        self._longest_wait = longest_wait
        self._usual: set[str] | None = None
        self._unasked: set[str] = set()

    def is_over(self, shown: Sequence[str], *, waited: float, unchanged: float, busy: bool) -> bool:
        """Whether a chat that shows these lines can be asked."""
        if self._usual is not None and self._usual <= _keys(shown) and not busy:
            return True
        greeted = not busy and unchanged >= _SETTLED and any(map(is_greeting, shown))
        under_way = busy or unchanged < min(0.5, waited)
        if greeted or waited >= self._longest_wait * (2 if under_way else 1):
            self._usual = _keys(shown)
            return True
        return False

    def __contains__(self, line: str) -> bool:
        return _keys([line]) <= self._unasked

    def learn(self, shown: Sequence[str]) -> None:
        self._unasked |= _keys(shown)

    def is_late(self, bubble: Sequence[str], shown: Sequence[str], question: str) -> bool:
        """Whether a bubble after the question is the greeting. A chat that had greeted means what it says."""
        overdue = self._unasked - _keys(shown)
        may_greet = not any(map(is_greeting, (*shown, question)))
        return _keys(bubble) <= overdue or (may_greet and is_greeting("\n".join(bubble)))
