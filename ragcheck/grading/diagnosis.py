"""Why a reply did not pass, and what to mend."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from ragcheck.core.assessment import Assessment
from ragcheck.core.model import Case, Cause, Evidence, Score
from ragcheck.text.normal import LANGUAGE_NAMES, language_of

CONFLICT_NAMES = {
    "value": "wrong value",
    "bound": "wrong value",
    "swap": "swapped branches",
    "crossing": "swapped branches",
    "cost": "flipped answer",
    "substitute": "wrong detail",
    "polarity": "flipped answer",
    "stance": "flipped answer",
    "word": "wrong detail",
    "meaning": "contradiction",
}
NO_FACT_SHARED = 0.1  # coverage below this

# In order of rank: the first cause that a result has is its main one.
ADVICE = {
    Cause.FORBIDDEN_CLAIM: "Find the document or instruction that makes this claim, and remove it.",
    Cause.CONTRADICTION: "The bot's document and the FAQ disagree. Update the one that is out of date.",
    Cause.EXPECTATION_UNMET: "Add a rule to the bot's instructions for questions of this kind.",
    Cause.HANDOFF: "Add this answer to the bot's documents, or narrow the rule that sends it to staff.",
    Cause.NOT_IN_KNOWLEDGE: (
        "Add this entry to the bot's documents. If it is there, add the question's wording."
    ),
    Cause.ASKED_BACK: "Let the bot answer outright, with every branch. If asking is right, set should_ask.",
    Cause.OTHER_LANGUAGE: "Tell the bot to answer in the customer's language.",
    Cause.ANSWERED_OTHER_ENTRY: (
        "The bot found the wrong document. Make the two entries' titles more distinct."
    ),
    Cause.NO_FOLLOW_UP: "Tell the bot which details to ask for when a customer reports this problem.",
    Cause.CONDITION_UNMET: (
        "Put every branch in one passage of the bot's document, and have it give them all."
    ),
    Cause.MISSING_KEYWORD: (
        "Add the missing fact to the bot's document. If the reply is right, add its wording as a variant."
    ),
    Cause.LOW_SCORE: "Read the reply beside the expected answer, and the scorers' reasons.",
    Cause.NO_CRITERIA: "Give the question an expected answer, keywords or conditions, and a weighted scorer.",
    Cause.NO_REPLY: "Check that the bot is switched on. If it is slow, raise timeout and resume the run.",
    Cause.INCOMPLETE_REPLY: "Raise timeout and resume the run.",
    Cause.SERVICE_NOTICE: "Resume the run when the channel is open and within its quota.",
    Cause.TARGET_ERROR: "Check the target with mode=doctor, then resume the run.",
    Cause.SCORER_ERROR: "Mend the scorer, then use mode=rescore: no chat is needed.",
}
ERROR_REASONS = {
    Cause.NO_REPLY: "The bot sent no reply.",
    Cause.INCOMPLETE_REPLY: "The reply was cut off.",
    Cause.SERVICE_NOTICE: "The channel sent only a notice, not an answer.",
}
_RANK = {cause: rank for rank, cause in enumerate(ADVICE)}
_LONGEST_QUOTE = 160


@dataclass(frozen=True, slots=True)
class Diagnosis:
    causes: tuple[Cause, ...]
    reason: str

    @property
    def advice(self) -> str:
        return ADVICE[self.causes[0]] if self.causes else ""


def contradiction_evidence(case: Case, reply: str, assessment: Assessment) -> list[Evidence]:
    """One piece for each contradicted statement."""
    by_statement: dict[str, Evidence] = {}
    for conflict in assessment.contradictions:
        by_statement.setdefault(
            conflict.expected_quote,
            Evidence(
                "contradicted",
                CONFLICT_NAMES.get(conflict.kind, conflict.kind),
                conflict.expected_quote if conflict.expected_quote in case.expected else "",
                conflict.reply_quote if conflict.reply_quote in reply else "",
            ),
        )
    return list(by_statement.values())


def diagnose(
    case: Case,
    reply: str,
    assessment: Assessment,
    counted: Mapping[str, Score],
    forbidden: Sequence[Evidence],
    other_entry: str,
) -> Diagnosis:
    """For a reply that did not pass. `counted` holds the scores that have weight."""
    reasons: dict[Cause, str] = {}
    for score in counted.values():
        for cause in score.causes:
            reasons.setdefault(cause, score.reason)
    kind = assessment.kind
    if not kind.answers and kind.hands_off:
        reasons.setdefault(Cause.HANDOFF, "The bot only hands the chat to staff.")
    if kind.declines and (not kind.answers or assessment.coverage < 0.5):
        reasons.setdefault(Cause.NOT_IN_KNOWLEDGE, "The bot says that it does not know.")
    if forbidden:
        reasons[Cause.FORBIDDEN_CLAIM] = (
            f"The reply makes a forbidden claim: {_quoted(forbidden[0].reply_quote)}"
        )
    if assessment.contradictions:
        conflict = assessment.contradictions[0]
        reasons[Cause.CONTRADICTION] = (
            f"{CONFLICT_NAMES.get(conflict.kind, conflict.kind).capitalize()}: the FAQ says "
            f"{_quoted(conflict.expected_quote)}, but the reply says {_quoted(conflict.reply_quote)}"
        )
    if other_entry:
        reasons[Cause.ANSWERED_OTHER_ENTRY] = f"The reply answers another entry: {_quoted(other_entry)}"
    if language := other_language(case, reply):
        reasons[Cause.OTHER_LANGUAGE] = language
    if not reasons:
        return _low_score(counted)
    causes = tuple(sorted(reasons, key=_RANK.__getitem__))
    reason = reasons[causes[0]]
    if causes[0] in (Cause.CONDITION_UNMET, Cause.MISSING_KEYWORD):
        reason = f"{_shortfall(assessment)}{reason}"
    return Diagnosis(causes, reason)


def other_language(case: Case, reply: str) -> str:
    """A sentence that says so, if the reply is not in the expected answer's language."""
    wanted, given = language_of(case.expected or case.question), language_of(reply)
    if not wanted or not given or given == wanted or given == language_of(case.question):
        return ""
    return (
        f"The reply is in another language ({LANGUAGE_NAMES[given]}) than the expected answer "
        f"({LANGUAGE_NAMES[wanted]})."
    )


def _shortfall(assessment: Assessment) -> str:
    if assessment.signals.get("bare_list"):
        return "The reply lists words without stating anything. "
    if assessment.facts and assessment.coverage < NO_FACT_SHARED:
        return "The reply shares no fact with the expected answer. "
    return ""


def _low_score(counted: Mapping[str, Score]) -> Diagnosis:
    values = {name: score.value for name, score in counted.items() if score.value is not None}
    if not values:
        return Diagnosis((Cause.LOW_SCORE,), "The score is below the threshold.")
    name = min(values, key=values.__getitem__)
    return Diagnosis((Cause.LOW_SCORE,), f"{name} gave {values[name]:.2f}. {counted[name].reason}".strip())


def _quoted(text: str) -> str:
    text = " ".join(text.split())
    return f"“{text}”" if len(text) <= _LONGEST_QUOTE else f"“{text[:_LONGEST_QUOTE]}…”"
