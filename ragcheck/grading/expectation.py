"""Questions whose right reply is a hand-off or a refusal."""

from dataclasses import dataclass

from ragcheck.core.assessment import ReplyKind
from ragcheck.core.model import Case


@dataclass(frozen=True, slots=True)
class Expectation:
    met: bool
    reason: str
    sure: bool = True


def check_expectation(case: Case, kind: ReplyKind) -> Expectation | None:
    """None for a question without `expect`."""
    if case.expect == "handoff":
        return _handoff(kind)
    return _decline(kind) if case.expect == "decline" else None


def _handoff(kind: ReplyKind) -> Expectation:
    if kind.hands_off:
        return Expectation(True, "The bot hands the chat to staff, as it should.")
    if kind.offers_staff and not kind.answers:
        return Expectation(True, "The bot offers to fetch staff.", sure=False)
    doubtful = kind.offers_staff or kind.refers or not (kind.answers or kind.declines)
    return Expectation(False, "The bot should hand the chat to staff, and does not.", sure=not doubtful)


def _decline(kind: ReplyKind) -> Expectation:
    if kind.declines:
        return Expectation(True, "The bot declines, as it should.", sure=not kind.answers)
    return Expectation(False, "The bot should decline, and does not.", sure=kind.answers and not kind.refers)
