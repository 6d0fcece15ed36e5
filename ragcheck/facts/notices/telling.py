"""Decides whether a reply is a notice, from its wording, its question and the signs around it."""

import re
from dataclasses import dataclass
from enum import Enum, auto

from ragcheck.core.model import Case
from ragcheck.facts.notices.chances import Chances, chances_of
from ragcheck.facts.rules.criteria import fact_of
from ragcheck.facts.rules.right_answers import best_reading
from ragcheck.text.lexicon import pattern
from ragcheck.text.normal import fold, languages_in, nfc, squeeze
from ragcheck.text.phrases import find_phrase

_LIKELY = 0.4
_SOUNDS_LIKE_ONE = 0.6  # by wording alone, since a stray remark shares nothing with the question either
_LIKELY_BROKEN_OFF = 0.75  # few real replies break off, and many end on a warning
_PLAINLY_BROKEN_OFF = 0.92
# For an alert beside other text. Pages also use one to say "Copied" or "Message sent".
_LIKELY_BESIDE_TEXT, _LIKELY_BESIDE_ANSWER = 0.15, 0.9
_OFF_TOPIC = 0.4  # a notice that states more of the answer than this is the answer
_NEARLY_ALL = 0.75
_SHORT_LINE = 4  # words
_SHORTEST_QUOTATION = 8  # letters
_OPENS_QUOTATION = r"""(?:(?<=["'“‘«„「])|(?<=: ))"""


class Sign(Enum):
    """What shows that the bot did not answer."""

    ALERT = auto()
    WORDING = auto()
    BROKEN_OFF = auto()
    REPEATED = auto()


@dataclass(frozen=True)
class Told:
    """With no `sign` it is an answer, and `risk` the chance that this is wrong."""

    sign: Sign | None = None
    risk: float = 0.0
    is_excused: bool = False  # it may be a notice, but says what this question expects


def tell(case: Case, answer: str, alert: str = "", *, is_repeated: bool = False) -> Told:
    """`answer` and `alert` are in NFC. `is_repeated`: unrelated questions got the same text."""
    if not answer.strip():
        return Told(Sign.ALERT if alert.strip() else None)
    if _is_quoted_from_faq(case, answer):
        return Told(is_excused=True)
    if alert.strip():
        if _is_failure(case, answer, alert):
            return Told(Sign.ALERT)
        answer = answer.removesuffix(alert).strip() or answer  # a harmless one cuts nothing off
    chances = _chances(case, answer)
    is_suspect = chances.if_repeated >= _SOUNDS_LIKE_ONE and (is_repeated or chances.notice >= _LIKELY)
    if is_suspect and not (_states_expected(case, answer) or _has_expected_yes_or_no(case, answer)):
        return Told(Sign.WORDING if chances.notice >= _LIKELY else Sign.REPEATED)
    if _is_broken_off(case, chances):
        return Told(Sign.BROKEN_OFF)
    # A notice may hold a keyword by chance: "Try again in 30 seconds".
    as_notice = 0.0 if is_suspect and case.expected else min(chances.notice, chances.if_repeated)
    return Told(risk=min(0.5, max(chances.broken_off / 2, as_notice)), is_excused=is_suspect)


def _chances(case: Case, text: str) -> Chances:
    spellings = (spelling for criterion in case.criteria.every for spelling in criterion.spellings)
    expected = "\n".join((case.expected, *case.references)).strip() or " ".join(spellings)
    said = _without_quoted(nfc(case.question), text)
    return chances_of(nfc(" ".join((case.question, *case.turns))), nfc(expected), said)


def _without_quoted(question: str, text: str) -> str:
    """A notice may quote the question that failed. A bare title, though, may be an answer's subject."""
    if len(question) < _SHORTEST_QUOTATION:
        return text
    opening = "" if question.endswith(("?", "？")) else _OPENS_QUOTATION
    return re.sub(opening + re.escape(question), "", text).strip() or text


def _is_failure(case: Case, answer: str, alert: str) -> bool:
    """Some pages draw an answer or a refusal as an alert."""
    if _states_expected(case, alert):
        return False
    chances = _chances(case, alert)
    if squeeze(answer).replace(squeeze(alert), "", 1):
        least = _LIKELY_BESIDE_ANSWER if _states_expected(case, answer) else _LIKELY_BESIDE_TEXT
        return chances.if_repeated >= least
    reading = best_reading(case, alert)[1]
    return chances.notice >= _LIKELY or not (reading.kind.evades or chances.is_on_subject)


def _is_quoted_from_faq(case: Case, answer: str) -> bool:
    said = squeeze(answer)
    right = {squeeze(nfc(text)) for text in (case.expected, *case.references)} - {""}
    return said in right or any(len(text) >= _SHORTEST_QUOTATION and said.endswith(text) for text in right)


def _is_broken_off(case: Case, chances: Chances) -> bool:
    """After a whole answer, a line that only may be a failure is a footer, such as "Report an error"."""
    if chances.broken_off < _LIKELY_BROKEN_OFF:
        return False
    before = chances.before_break
    if chances.broken_off >= _PLAINLY_BROKEN_OFF or not before:
        return True
    return not (_states_expected(case, before, _NEARLY_ALL) or _has_expected_yes_or_no(case, before))


def _states_expected(case: Case, text: str, least: float = _OFF_TOPIC) -> bool:
    plain = [criterion for criterion in case.criteria.every if not fact_of(criterion)]
    found = sum(any(find_phrase(spelling, text) for spelling in criterion.spellings) for criterion in plain)
    if plain and found / len(plain) >= least:
        return True
    signals = best_reading(case, text)[1].signals
    return signals["overall"] >= least or bool(signals["quotation"])


def _has_expected_yes_or_no(case: Case, text: str) -> bool:
    """On a short line of its own, beside a notice. "Unfortunately, something broke" is not a no."""
    expected, lines = fold(nfc(case.expected)), text.split("\n")
    return len(lines) > 1 and any(
        stance.match(expected)
        and stance.match(fold(line))
        and len(line.split()) <= _SHORT_LINE
        and _chances(case, line).if_repeated < _SOUNDS_LIKE_ONE
        for stance in (pattern(name, languages_in(expected)) for name in ("yes", "no"))
        for line in lines
    )
