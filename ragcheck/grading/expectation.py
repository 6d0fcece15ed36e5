"""Questions whose right reply is a hand-off or a refusal."""

from dataclasses import dataclass

from ragcheck.core.assessment import ReplyKind
from ragcheck.core.messages import message
from ragcheck.core.model import Case


@dataclass(frozen=True, slots=True)
class Expectation:
    """Whether the bot handed off or declined as the question expects."""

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
        return Expectation(True, message("passed.handoff"))
    if kind.offers_staff and not kind.answers:
        return Expectation(True, message("reason.offers_staff"), sure=False)
    doubtful = kind.offers_staff or kind.refers or not (kind.answers or kind.declines)
    return Expectation(False, message("finding.no_handoff"), sure=not doubtful)


def _decline(kind: ReplyKind) -> Expectation:
    if kind.declines:
        return Expectation(True, message("passed.decline"), sure=not kind.answers)
    return Expectation(False, message("finding.no_decline"), sure=kind.answers and not kind.refers)
