"""Tells a channel's notice, such as "closed for the day", from an answer."""

from ragcheck.core.model import Case
from ragcheck.facts.rules.criteria import fact_of
from ragcheck.facts.rules.reply_kind import is_service_notice
from ragcheck.facts.rules.right_answers import best_reading
from ragcheck.text.normal import nfc
from ragcheck.text.phrases import find_phrase

_OFF_TOPIC = 0.4  # a notice that states more of the answer than this is the answer


def is_only_notice(case: Case, text: str) -> bool:
    """Whether the channel sent a notice in place of an answer. The right answer may read like one."""
    if not is_service_notice(text):
        return False
    text = nfc(text)
    plain = [criterion for criterion in case.criteria.every if not fact_of(criterion)]
    found = sum(any(find_phrase(spelling, text) for spelling in criterion.spellings) for criterion in plain)
    if plain and found / len(plain) >= _OFF_TOPIC:
        return False
    signals = best_reading(case, text)[1].signals
    return signals["overall"] < _OFF_TOPIC and not signals["quotation"]
