"""Whether the bot asks for details when it should, and answers when it should."""

from dataclasses import dataclass

from ragcheck.core.assessment import ReplyKind
from ragcheck.core.components import Scorer
from ragcheck.core.context import Context
from ragcheck.core.messages import message
from ragcheck.core.model import Case, Cause, Score


@dataclass
class FollowupScorer(Scorer):
    """Asking back passes outright where the question calls for it. Elsewhere, evading scores 0."""

    context: Context

    def score(self, case: Case, reply: str) -> Score:
        kind = self.context.assess(case, reply).kind
        if case.wants_question_back and kind.asks:
            return Score(1.0, message("reason.asked"), ruling="pass")
        if case.wants_question_back:
            return Score(0.0, message("reason.not_asked"), causes=(Cause.NO_FOLLOW_UP,))
        if not kind.evades:
            return Score(1.0, message("reason.answered"), supporting=True)
        reason, cause = _evasion(kind)
        return Score(0.0, reason, causes=(cause,), supporting=True)


def _evasion(kind: ReplyKind) -> tuple[str, Cause]:
    if kind.hands_off:
        return message("reason.only_handoff"), Cause.HANDOFF
    if kind.declines:
        return message("finding.not_in_knowledge"), Cause.NOT_IN_KNOWLEDGE
    if kind.asks:
        return message("reason.only_asks"), Cause.ASKED_BACK
    return message("reason.only_refers"), Cause.HANDOFF
