"""Decides when a reply is whole."""

from dataclasses import dataclass

from ragcheck.targets.browser.options import Waits
from ragcheck.targets.browser.words import promises_more

_AFTER_RESPONSE = 0.6  # seconds for a widget to draw what it has received
_AT_REST = 0.5  # seconds; a reply that is being streamed changes more often


@dataclass(frozen=True)
class Signs:
    """One look at a chat."""

    text: str = ""
    busy: str = ""  # what shows that the bot is at work
    doubt: str = ""  # what may mean that, but may as well last for ever
    answered_at: float | None = None  # when the request that carried the question ended
    handed_off: bool = False
    told: str | None = None  # `text` without reasoning, sources and staff, if it has any


class Ending:
    """The signs of one reply, over time."""

    def __init__(self, wait: Waits, sent_at: float) -> None:
        self.signs = Signs()
        self.first_text_at: float | None = None
        self.changed_at = sent_at
        self._wait = wait
        self._active_at = sent_at

    def see(self, signs: Signs, now: float) -> None:
        if signs.text != self.signs.text:
            self.changed_at = self._active_at = now
        if signs.busy or self.signs.busy or signs.handed_off != self.signs.handed_off:
            self._active_at = now
        if not signs.text:
            self.first_text_at = None  # what went away was progress text
        elif self.first_text_at is None:
            self.first_text_at = now
        self.signs = signs

    @property
    def came_in_response(self) -> bool:
        answered_at = self.signs.answered_at
        return answered_at is not None and abs(self.changed_at - answered_at) < _AFTER_RESPONSE

    def silence(self, now: float) -> float:
        return now - self._active_at

    def was_at_rest(self, now: float) -> bool:
        """Whether a page that goes away now had drawn its reply, with no sign of more."""
        signs = self.signs
        return bool(signs.text) and not (signs.busy or self._doubt) and self.silence(now) >= _AT_REST

    @property
    def _doubt(self) -> str:
        signs = self.signs
        last_line = (signs.text if signs.told is None else signs.told).rpartition("\n")[2]
        return signs.doubt or ("an announcement" if promises_more(last_line) else "")

    def reason(self, now: float) -> str:
        """Why the reply counts as whole; empty while it does not."""
        text, silence = self.signs.text, self.silence(now)
        if self.signs.busy or not (text or self.signs.handed_off):
            return ""
        if doubt := self._doubt:
            pause = max(self._wait.pause, self._wait.quiet)
            return f"quiet for {pause:g} s after {doubt}" if silence >= pause else ""
        if self.came_in_response and silence >= _AFTER_RESPONSE and self._wait.late >= self._wait.quiet:
            return "response ended"
        return f"quiet for {self._wait.quiet:g} s" if silence >= self._wait.quiet else ""
