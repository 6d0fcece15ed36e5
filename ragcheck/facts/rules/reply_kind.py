"""What a reply does, sentence by sentence: it answers, asks back, declines, hands off or is only polite."""

from collections.abc import Sequence
from enum import Enum, auto

from ragcheck.core.assessment import ReplyKind
from ragcheck.text.layout import Sentence, split_sentences
from ragcheck.text.lexicon import pattern
from ragcheck.text.normal import fold, languages_in, nfc


class Act(Enum):
    """What one sentence does."""

    STATES = auto()
    COURTESY = auto()  # a greeting, an apology, "anything else?"
    ECHOES = auto()  # "You are asking about..."
    ASKS = auto()
    DECLINES = auto()
    HANDS_OFF = auto()
    OFFERS_STAFF = auto()
    REFERS = auto()  # "Please call support."


def kind_of(acts: Sequence[Act], answers: bool) -> ReplyKind:
    return ReplyKind(
        asks=Act.ASKS in acts,
        declines=Act.DECLINES in acts,
        hands_off=Act.HANDS_OFF in acts,
        offers_staff=Act.OFFERS_STAFF in acts,
        refers=Act.REFERS in acts,
        answers=answers,
    )


def is_handoff(text: str) -> bool:
    """Whether the bot says that staff take over. An offer to fetch them is no hand-off."""
    text = nfc(text)
    folded = fold(text)
    return Act.HANDS_OFF in acts_of(folded, split_sentences(text, folded))


def acts_of(folded: str, sentences: Sequence[Sentence]) -> list[Act]:
    languages = languages_in(folded)
    names_staff = bool(pattern("staff", languages).search(folded))
    acts = []
    for index, sentence in enumerate(sentences):
        act = act_of_text(folded[sentence.start : sentence.end], languages, names_staff)
        answered = index + 1 < len(sentences) and sentences[index + 1].line == sentence.line
        if act is Act.ASKS and answered and _is_rhetorical(folded, sentence, languages):
            act = Act.STATES
        acts.append(act)
    return acts


def act_of_text(sentence: str, languages: tuple[str, ...], names_staff: bool = True) -> Act:
    """`sentence` is folded. `names_staff`: the reply mentions staff somewhere."""

    def has(name: str) -> bool:
        return pattern(name, languages).search(sentence) is not None

    if names_staff and has("transfer") and (has("staff") or has("transfer_alone")):
        return Act.OFFERS_STAFF if has("conditional_offer") or "?" in sentence else Act.HANDS_OFF
    if has("decline"):
        return Act.DECLINES
    is_question = sentence.rstrip("!.*) ").endswith("?") or has("question_end")
    if has("closing") and not (has("request_details") and has("details")):
        return Act.COURTESY
    if has("request_details"):
        return Act.ASKS
    if has("echo"):
        return Act.ECHOES
    if is_question:
        return Act.COURTESY if has("offer") else Act.ASKS
    if has("referral"):
        return Act.REFERS
    return Act.COURTESY if has("courtesy") else Act.STATES


def _is_rhetorical(folded: str, sentence: Sentence, languages: tuple[str, ...]) -> bool:
    """Such as "Paying yearly? Then it is free.": a clipped question that sets up its own answer."""
    text = folded[sentence.start : sentence.end]
    if "ko" in languages or len(text) > 40:
        return False
    asking = ("open_question", "closed_question", "request_details")
    return not any(pattern(name, languages).search(text) for name in asking)
