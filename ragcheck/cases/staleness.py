"""Whether a criterion that a person wrote still holds once the FAQ's answer has changed."""

from ragcheck.core.criteria import Condition, Keyword
from ragcheck.files.names import squeeze
from ragcheck.text.layout import sentences_in
from ragcheck.text.normal import fold
from ragcheck.text.phrases import find_phrase
from ragcheck.text.values import find_values
from ragcheck.text.words import stems


def is_outdated(criterion: Keyword | Condition, old: str, new: str) -> bool:
    """Whether it rests on something that the old answer said and the new one does not."""
    kept = {squeeze(sentence) for sentence in sentences_in(new)}
    dropped = [sentence for sentence in sentences_in(old) if squeeze(sentence) not in kept]
    if criterion.fact:
        return squeeze(criterion.fact) not in squeeze(new) and _draws_on(criterion.fact, dropped)
    texts = (criterion.label, *criterion.spellings)
    if any(_lost_value(text, old, new) for text in texts):
        return True
    phrases = criterion.spellings or texts
    return not any(find_phrase(text, new) for text in phrases) and any(_draws_on(t, dropped) for t in texts)


def may_be_true_now(claim: str, old: str, new: str) -> bool:
    """Whether the new answer makes, or comes newly near to making, a claim that was forbidden."""
    return bool(find_phrase(claim, new)) or _lost_value(claim, new, old)


def _draws_on(text: str, sentences: list[str]) -> bool:
    words = set(stems(text))
    return any(find_phrase(text, sentence) or words & set(stems(sentence)) for sentence in sentences)


def _lost_value(text: str, old: str, new: str) -> bool:
    before, after = find_values(fold(old)), find_values(fold(new))
    return any(
        any(map(value.equals, before)) and not any(map(value.equals, after))
        for value in find_values(fold(text))
    )
