"""Whether the bot asks for details when it should, and answers when it should."""

from ragcheck.core.assessment import Assessment
from ragcheck.core.model import Case, Cause, Score
from ragcheck.grading.credit import AssessingScorer


class FollowupScorer(AssessingScorer):
    def score_assessed(self, case: Case, reply: str, assessment: Assessment) -> Score:
        kind = assessment.kind
        if case.should_ask and not case.turns:
            if kind.asks:
                return Score(1.0, "The bot asks for more information, as it should.")
            return Score(
                0.0, "The bot should ask for more information, and does not.", causes=(Cause.NO_FOLLOW_UP,)
            )
        if not kind.evades:
            return Score(1.0, "The bot does not evade the question.")
        if kind.hands_off:
            return Score(0.0, "The bot only hands the chat to staff.", causes=(Cause.HANDOFF,))
        if kind.declines:
            return Score(0.0, "The bot says that it does not know.", causes=(Cause.NOT_IN_KNOWLEDGE,))
        if kind.asks:
            return Score(0.0, "The bot only asks back.", causes=(Cause.ASKED_BACK,))
        return Score(0.0, "The bot only sends the customer to staff.", causes=(Cause.HANDOFF,))
