"""How long to wait before a failed request is sent again. The `http` target and the judges share it."""

import random
import time
from datetime import UTC, datetime
from email.utils import parsedate_to_datetime

from ragcheck.core.errors import StopRun
from ragcheck.core.messages import message

_FIRST_DELAY = 0.5
_LONGEST_DELAY = 30.0


class Backoff:
    """The pause that all requests to one server keep after a failure. `setting` is `max_wait`'s key."""

    def __init__(self, max_wait: float, setting: str) -> None:
        self._max_wait = max_wait
        self._setting = setting
        self._resume_at = 0.0

    @property
    def remaining(self) -> float:
        """Seconds until the next request may go. It can grow while one waits."""
        return max(0.0, self._resume_at - time.monotonic())

    def hold(self, attempt: int, retry_after: str = "") -> None:
        """Pause after a failed `attempt`, counted from 0. A Retry-After over `max_wait` raises `StopRun`."""
        seconds = seconds_asked(retry_after)
        if seconds is None:
            doubled = _FIRST_DELAY * 2 ** min(attempt, 10) * random.uniform(1, 1.25)
            seconds = min(doubled, _LONGEST_DELAY, self._max_wait)
        if seconds > self._max_wait:
            values = {"seconds": f"{seconds:,.0f}", "setting": self._setting, "limit": f"{self._max_wait:g}"}
            raise StopRun(message("retry.long_wait", **values))
        self._resume_at = max(self._resume_at, time.monotonic() + seconds)


def seconds_asked(retry_after: str) -> float | None:
    """What a Retry-After header asks for, as a number or as a date."""
    try:
        return seconds if (seconds := float(retry_after)) >= 0 else None
    except ValueError:
        pass
    try:
        moment = parsedate_to_datetime(retry_after)
    except (ValueError, OverflowError):
        return None
    return max(0.0, (moment.replace(tzinfo=moment.tzinfo or UTC) - datetime.now(UTC)).total_seconds())
