"""Questions whose right reply is a hand-off or a refusal."""

from dataclasses import dataclass

from ragcheck.core.assessment import Doubt, ReplyKind
from ragcheck.core.messages import message
from ragcheck.core.model import Case

_RISK = 0.3  # an estimate, which only orders the list of doubtful verdicts


@dataclass(frozen=True, slots=True)
class Expectation:
    """Whether the bot handed off or declined as the question expects."""

    met: bool
    reason: str
    doubt: Doubt | None = None


def check_expectation(case: Case, kind: ReplyKind) -> Expectation | None:
    """None for a question without `expect`."""
    if case.expect == "handoff":
        return _handoff(kind)
    return _decline(kind) if case.expect == "decline" else None


def _handoff(kind: ReplyKind) -> Expectation:
    if kind.hands_off:
        return Expectation(True, message("passed.handoff"))
    if kind.offers_staff and not kind.answers:
        return Expectation(True, message("reason.offers_staff"), _doubt("only_offers_staff"))
    reason = message("finding.no_handoff")
    if kind.offers_staff or kind.refers:
        return Expectation(False, reason, _doubt("points_to_staff"))
    return Expectation(False, reason, None if kind.answers or kind.declines else _doubt("no_clear_act"))


def _decline(kind: ReplyKind) -> Expectation:
    if kind.declines:
        return Expectation(True, message("passed.decline"), _doubt("also_answers") if kind.answers else None)
    reason = message("finding.no_decline")
    if kind.refers:
        return Expectation(False, reason, _doubt("points_to_staff"))
    return Expectation(False, reason, None if kind.answers else _doubt("no_clear_act"))


def _doubt(name: str) -> Doubt:
    return Doubt(message(f"unsure.{name}"), _RISK)
