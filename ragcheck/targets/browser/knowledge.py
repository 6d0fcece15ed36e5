"""What the chats of one run learn for each other."""

from collections import Counter
from collections.abc import Callable
from functools import cache

from ragcheck.targets.browser.greeting import Greetings


class Knowledge:
    """What is known of a widget so far."""

    def __init__(
        self, longest_greeting: float, warn: Callable[[str], None], on_found: Callable[[], None]
    ) -> None:
        self._on_found = on_found
        self.greetings = Greetings(longest_greeting)
        self.warn_once = cache(warn)
        self.outdated: set[str] = set()  # the parts whose selectors match nothing
        self.asked: set[str] = set()
        self.idle_doubts: Counter[str] = Counter()  # waited out, and no more text came
        self.chat_found = False
        self.chat_is_plain = False
        self.sends_by_button = False
        self.messages_match = False

    def note_found(self, *, plain: bool) -> None:
        self.chat_found, self.chat_is_plain = True, plain
        self._on_found()

    def note_outdated(self, part: str) -> None:
        self.outdated.add(part)
        self.warn_once(
            f"target.selectors.{part} matches nothing on this page, so ragcheck looked for that part itself. "
            "Check a few replies, and run mode=inspect for new selectors."
        )
