"""Names a fact by its most telling part, as it is written: a value, a menu path or a noun phrase."""

import re
from collections.abc import Iterator

from ragcheck.facts.rules.statement import Statement
from ragcheck.text.lexicon import word_list
from ragcheck.text.meaning import axis_of
from ragcheck.text.tokens import FREE, Token

_LEAST_NEWS = 0.25  # below this a word is the question's own, or says next to nothing
_LONGEST_DENIAL = 16  # characters
_LAST_STEP = re.compile(
    r"[>→] ?[\['‘\"]?(\w+(?: \w+){0,2}?)(?:[\]'’\"]|에서|[을를에] | ?[>→.,(]|$| (?:and|to|и)\b)"
)
_SAYS_FREE = re.compile("free|complimentary|бесплатн[а-я]+|무료|무상|면제", re.IGNORECASE)
_CARRIES_THE_POINT = re.compile("[을를로에]|으로")  # the particles of an object, a place or a means
_DESCRIBES = re.compile("[하해합한할되됩된돼]|히$|적")
_ADVERBS = frozenset((*word_list("ko", "adverbs"), "자동"))
_RANGE_START = re.compile(r"\d[\d,.:]* ?[-~–] ?$")


def terms_of(fact: Statement, outcome_only: bool = False) -> Iterator[str]:
    """The best first."""
    text, clause = fact.passage.text, fact.clause
    last = clause.phrases[-1]
    has_value = any(token.value and not token.phrase.conditional for token in fact.tokens)
    if clause.negative and last.negative and last.end - last.start <= _LONGEST_DENIAL and not has_value:
        yield text[max(last.start, clause.start) : last.end]  # "환불 불가"
    if not has_value and (steps := _LAST_STEP.findall(fact.text)):
        yield max(steps[-2:], key=len)
    ranked = sorted(
        (-_tellingness(token, news + own, text), index)
        for index, (token, news, own) in enumerate(zip(fact.tokens, fact.news, fact.own, strict=True))
        if news >= _LEAST_NEWS and not (outcome_only and token.phrase.conditional)
    )
    for _, index in ranked:
        token = fact.tokens[index]
        yield _value(token, fact) if token.value else _noun_phrase(index, fact)


def _tellingness(token: Token, news: float, text: str) -> float:
    is_outcome = not token.phrase.conditional
    if token.value:
        return news + is_outcome + (not token.value.bound) / 2 - 2.5 * (token.value.figure == 1)
    ending = text[token.start : token.end].partition(token.stem)[2]
    is_verb = token.stem.endswith("다") or bool(_DESCRIBES.match(ending)) or token.stem in _ADVERBS
    is_point = bool(_CARRIES_THE_POINT.search(ending))
    return news + 0.4 * is_outcome + 0.5 * is_point - is_verb - bool(axis_of(token.stem)) / 2


def _value(token: Token, fact: Statement) -> str:
    text, start = fact.passage.text, token.start
    if token.stem == FREE and token.value and token.value.figure is None:
        word = _SAYS_FREE.search(text, start, token.end)
        return word[0] if word else text[max(token.phrase.start, fact.clause.start) : token.phrase.end]
    lower = _RANGE_START.search(text, max(fact.clause.start, start - 12), start)
    return text[lower.start() if lower else start : token.end]


def _noun_phrase(index: int, fact: Statement) -> str:
    """The Korean word without its particles, and with the bare noun before it: "손잡이 봉투"."""
    text, token = fact.passage.text, fact.tokens[index]
    word = text[token.start : token.end]
    if word[0] < "가" or token.stem not in word:
        return word
    own = [other.stem for other in fact.tokens if other.start == token.start and other.stem in word]
    end = token.start + max(word.find(stem) + len(stem) for stem in own)
    for before, news in zip(fact.tokens[:index], fact.news, strict=False):
        is_bare = text[before.start : before.end] == before.stem and len(before.stem) > 1
        if is_bare and news >= 2 * _LEAST_NEWS and text[before.end : token.start] == " ":
            return text[before.start : end]
    return text[token.start : end]
