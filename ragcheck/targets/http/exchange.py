"""What one request's response has brought so far."""

from dataclasses import dataclass, field
from typing import Any

from ragcheck.targets.conversation import Capture
from ragcheck.targets.http.options import HttpOptions


@dataclass
class Exchange:
    """A body and each event of a stream fill it in the same way."""

    options: HttpOptions
    question: str
    capture: Capture = field(default_factory=Capture)
    session: Any = None
    _greetings: int = 0

    @property
    def is_greeting(self) -> bool:
        """A greeting comes in one piece and cites nothing. Anything else is a reply, and was paid for."""
        return self._greetings == 1 and not self.capture.has_sources

    def note(self, data: Any) -> None:
        """Take what the data says beside the text."""
        if not isinstance(data, dict | list):
            return
        if self.options.session:
            self.session = self.options.session.first(data) or self.session
        if self.options.greeting and self.options.greeting.first(data):
            self._greetings += 1
        self.capture.cite(self.options.sides.sources(data))
