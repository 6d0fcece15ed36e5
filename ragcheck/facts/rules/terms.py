"""Names a fact by its most telling part, as it is written: a value, a menu or a phrase."""

import re
from collections.abc import Iterator, Sequence

from ragcheck.facts.rules import cues
from ragcheck.facts.rules.statement import Statement
from ragcheck.text.tokens import FREE, Joint, Phrase, Token

_LEAST_NEWS = 0.25  # below this a word is the question's own, or says next to nothing
# The shares of a fact's news from which a value, a name and a single word stand for it.
_VALUE_SHARE, _NAME_SHARE, _WORD_SHARE = 0.2, 0.4, 0.7
_MOST_WORDS, _MOST_KOREAN_WORDS = 12, 8
_WORD = re.compile(r"\S+")
_NAME = re.compile(r"(?<!\w)[\[«'‘\"“](\w[^\[\]«»'‘’\"“”\n]{2,60})[\]»'’\"”](?! ?\()")
_SAYS_FREE = re.compile("free|complimentary|бесплатн[а-я]+|무료|무상|면제", re.IGNORECASE)
_RANGE_START = re.compile(r"\d[\d,.:]* ?[-~–] ?$")
_NO_WORDS = re.compile(r"(?<=\]) ?\([^)\s]*[/.][^)\s]*\)?|\(?(?:https?://|www\.)\S+|[※▶■]")
_OPENING = re.compile(
    r"(?:(?:and|but|or|so|then|also|however|please|и|а|но|или|то|также|однако"
    r"|다만|단|또한|따라서|이에 따라|따라|그리고|아울러|만약)"
    r",? |step \d+\W+|шаг \d+\W+)+",
    re.IGNORECASE,
)
_DANGLING = re.compile(r"(?: (?:the|an?|to|at|in|on|of|for|or|and|here|в|на|по|и|или|с|к))+$")
_TURNS_ASIDE = re.compile(
    r"to|for|with|from|by|in|on|at|that|which|so|as|and|or|before|after|because|when|if|\(.*"
    r"|для|чтобы|котор\w+|на|в|с|по|и|или|при|через|если"
)
_ENDS_A_PART = re.compile(r".*(?:[은는고며면여서,)]|경우|\b[시후])")
_EDGES = " \t,.:;!?*|-–—>→·"
_PAIRS = (("(", ")"), ("[", "]"), ("«", "»"), ("“", "”"), ("‘", "’"))

_Scored = Sequence[tuple[Token, float]]


def terms_of(fact: Statement, outcome_only: bool = False) -> Iterator[str]:
    """The best first. Each is a part of the fact's text."""
    scored = [
        (token, (news + own) / 2)
        for token, news, own in zip(fact.tokens, fact.news, fact.own, strict=True)
        if not (outcome_only and token.phrase.conditional)
    ]
    if not fact.clause.negative:  # a denial takes a phrase to say
        yield from _short_terms(fact, scored)
    phrases = dict.fromkeys(token.phrase for token, _ in scored)
    for phrase in sorted(phrases, key=lambda phrase: -_worth(phrase, scored)):
        excerpt = _excerpt(fact, phrase, outcome_only)
        is_stump = " " not in excerpt and len(fact.tokens) > 2
        if sum(map(str.isalnum, excerpt)) > 2 and not excerpt.isdigit() and not is_stump:
            yield excerpt


def tidied(text: str) -> str:
    """The longest part with no address and no half of a pair of brackets, less the words that link it."""
    parts = _NO_WORDS.split(text)
    for opening, closing in _PAIRS:
        parts = [piece for part in parts for piece in _unpaired(part, opening, closing)]
    part = max((part.strip(_EDGES) for part in parts), key=len)
    opening_words = _OPENING.match(part)
    return _DANGLING.sub("", part[opening_words.end() if opening_words else 0 :]).strip(_EDGES)


def from_word(fact: Statement, start: int, end: int) -> str:
    """This span of the fact's passage, from the start of its first word or of a bracket that it closes."""
    text, limit = fact.passage.text, fact.clause.start
    start = max(limit, text.rfind(" ", limit, start) + 1)
    for opening, closing in _PAIRS:
        if text.count(closing, start, end) > text.count(opening, start, end):
            opened = text.rfind(opening, limit, start)
            start = max(limit, text.rfind(" ", limit, opened) + 1) if opened >= 0 else start
    return text[start:end]


def _unpaired(text: str, opening: str, closing: str) -> list[str]:
    if text.count(opening) == text.count(closing) and text.find(opening) <= text.find(closing):
        return [text]
    return text.replace(closing, opening).split(opening)


def _short_terms(fact: Statement, scored: _Scored) -> Iterator[str]:
    text, clause = fact.passage.text, fact.clause
    telling = [(token, news) for token, news in scored if news >= _LEAST_NEWS]
    total = sum(news for token, news in scored if not token.phrase.conditional)
    for token, news in sorted(
        telling, key=lambda pair: (_is_one(pair[0]), pair[0].phrase.conditional, -pair[1])
    ):
        if news >= _VALUE_SHARE * total and (value := _value(token, fact)):
            yield value
    for name in _NAME.finditer(text, clause.start, clause.end):
        if sum(news for t, news in telling if name.start() <= t.start < name.end()) > _NAME_SHARE * total:
            yield name[1].strip()
    for token, news in telling if len(clause.tokens) > 2 and not clause.labelled else ():
        is_the_point = news >= _WORD_SHARE * total and not token.phrase.conditional
        is_noun = cues.is_thing(fact.passage, token, 0.7) and (
            token.stem >= "가" or text.lower().endswith("the ", 0, token.start)
        )
        if is_the_point and is_noun and len(word := _noun(token, fact)) > 2:
            yield word


def _is_one(token: Token) -> bool:
    """As in "1일 한도" and "1 per order", which mostly says only what another value is counted by."""
    return token.value is not None and token.value.figure == 1


def _value(token: Token, fact: Statement) -> str:
    """With its unit, and the start of its range; "" for a token that is no such value."""
    text, value = fact.passage.text, token.value
    if not value or value.dimension in ("number", "link", "code", "people") or value.is_idle:
        return ""
    if token.stem == FREE and value.figure is None:
        word = _SAYS_FREE.search(text, token.start, token.end)
        return word[0] if word else ""
    lower = _RANGE_START.search(text, max(fact.clause.start, token.start - 12), token.start)
    written = text[lower.start() if lower else token.start : token.end]
    has_unit = any(character not in "0123456789,. " for character in written)
    return written if has_unit and (value.dimension == "email" or any(map(str.isdigit, written))) else ""


def _noun(token: Token, fact: Statement) -> str:
    """A Korean word without its particles."""
    word = fact.passage.text[token.start : token.end]
    if word[0] < "가" or token.stem not in word:
        return word
    stems = [other.stem for other in fact.tokens if other.start == token.start and other.stem in word]
    return word[: max(word.find(stem) + len(stem) for stem in stems)]


def _worth(phrase: Phrase, scored: _Scored) -> float:
    news = min(3.0, sum(news for token, news in scored if token.phrase is phrase))
    return news / 4 if phrase.conditional else news + 3 * phrase.negative


def _excerpt(fact: Statement, phrase: Phrase, outcome_only: bool) -> str:
    """The whole fact if it is short; else this phrase, with as many of its neighbours as fit."""
    text, clause = fact.passage.text, fact.clause
    is_korean = fact.passage.languages[0] == "ko"
    most = _MOST_KOREAN_WORDS if is_korean else _MOST_WORDS
    phrases = clause.phrases
    first = last = phrases.index(phrase)

    def span(first: int, last: int) -> tuple[int, int]:
        start = phrases[first].start if first else clause.start
        # A phrase ends with its last word, before any bracket that closes it.
        return start, phrases[last + 1].start if last + 1 < len(phrases) else clause.end

    def fits(first: int, last: int) -> bool:
        is_barred = outcome_only and any(other.conditional for other in phrases[first : last + 1])
        return not is_barred and len(text[slice(*span(first, last))].split()) <= most

    while last + 1 < len(phrases) and fits(first, last + 1):
        last += 1
    while first and phrases[first].joint is not Joint.CLAUSE and fits(first - 1, last):
        first -= 1
    start, end = span(first, last)
    excerpt = tidied(from_word(fact, start, end))
    words = list(_WORD.finditer(excerpt))
    if len(words) <= most:
        return excerpt
    # Korean says what it means last, and the others first. The cut falls where the sentence has a joint.
    if is_korean:
        joints = (
            i + 1 for i in range(len(words) - most - 1, len(words) - 3) if _ENDS_A_PART.fullmatch(words[i][0])
        )
        return tidied(excerpt[words[next(joints, len(words) - most)].start() :])
    denials = [index + 2 for index, word in enumerate(words) if cues.NEGATOR.fullmatch(word[0].lower())]
    least = max([most // 2, *denials[:1]])
    joints = (index for index in range(most, least, -1) if _TURNS_ASIDE.fullmatch(words[index][0]))
    return tidied(excerpt[: words[min(len(words), next(joints, max(most, least + 1))) - 1].end()])
