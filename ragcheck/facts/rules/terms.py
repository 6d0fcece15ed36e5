"""Names a fact as it is written: by its one figure or telling noun, and else by its own words."""

import re
from collections.abc import Iterator, Sequence

from ragcheck.facts.rules import cues
from ragcheck.facts.rules.statement import Statement
from ragcheck.text.tokens import FREE, Joint, Token
from ragcheck.text.values import VAGUE

_LEAST_NEWS = 0.25  # below this a word is the question's own, or says next to nothing
_VALUE_SHARE, _WORD_SHARE = 0.2, 0.7  # of a fact's news, from which a value or a word stands for it
_MOST_WORDS, _MOST_KOREAN_WORDS = 18, 13
_FEWEST_WORDS = 5  # of an excerpt
_PATH = re.compile(r"(?<=\[)[^\[\]>\n]{1,40}(?:>[^\[\]>\n]{1,40})+(?=\].{0,30}에서)")
_SAYS_FREE = re.compile("free|complimentary|бесплатн[а-я]+|무료|무상|면제", re.IGNORECASE)
_RANGE_LINK = re.compile(r" ?[-~–] ?")
_RANGE_START = re.compile(r"(?:\d[\d,.:]* ?[-~–/] ?)+$")
_NO_WORDS = re.compile(r"(?<=\]) ?\([^)\s]*[/.][^)\s]*\)?|\(?(?:https?://|www\.)\S+|[※▶■]")
_OPENING = re.compile(
    r"(?:(?:and|but|or|so|then|also|however|please|и|а|но|или|то|также|однако|пожалуйста"
    r"|다만|단|또한|따라서|이에 따라|따라|그리고|아울러|만약|먼저|이때)"
    r",? |step \d+\W+|шаг \d+\W+)+",
    re.IGNORECASE,
)
_DANGLING = re.compile(r"(?: (?:the|an?|to|at|in|on|of|for|or|and|here|в|на|по|и|или|с|к))+$")
_EDGES = " \t,.:;!?*|-–—>→·"
_PAIRS = (("(", ")"), ("[", "]"), ("«", "»"), ("“", "”"), ("‘", "’"))

_Scored = Sequence[tuple[Token, float]]


def terms_of(fact: Statement, outcome_only: bool = False) -> Iterator[str]:
    """The best first. Each is a part of the fact's text."""
    scored = [
        (token, (news + own) / 2)
        for token, news, own in zip(fact.tokens, fact.news, fact.own, strict=True)
        if not token.phrase.conditional
    ]
    if not fact.clause.negative:  # a denial takes a phrase to say
        yield from _short_terms(fact, scored)
    for words in (_excerpt(fact, outcome_only), tidied(fact.text)):
        is_stump = " " not in words and len(fact.tokens) > 2 and not outcome_only
        if sum(map(str.isalnum, words)) > 1 and not words.isdigit() and not is_stump:
            yield words


def tidied(text: str) -> str:
    """Its first long part with no address and no half of a pair of brackets, less the words that link it."""
    parts = _NO_WORDS.split(text)
    for opening, closing in _PAIRS:
        parts = [piece for part in parts for piece in _unpaired(part, opening, closing)]
    parts = [part.strip(_EDGES) for part in parts]
    longest = max(map(len, parts))
    part = next(part for part in parts if len(part) >= 0.6 * longest)
    opening_words = _OPENING.match(part)
    part = part[opening_words.end() if opening_words else 0 :]
    return (_DANGLING.sub("", part) if len(parts) > 1 else part).strip(_EDGES)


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
    total = sum(news for _, news in scored)
    values = [(token, news) for token, news in telling if _value(token, fact)]
    # In "1일 한도" and "1 per order", the 1 says only what another value is counted by.
    values = [(token, news) for token, news in values if token.value and token.value.figure != 1] or values
    if values and sum(news for _, news in values) >= _VALUE_SHARE * total:
        first, last = values[0][0], values[-1][0]
        if first is last:
            yield _value(first, fact)
        elif _RANGE_LINK.fullmatch(text, first.end, last.start):
            yield text[first.start : last.end]
    for token, news in telling if len(clause.tokens) > 2 and not clause.labelled else ():
        is_noun = cues.is_thing(fact.passage, token, 0.7) and (
            token.stem >= "가" or text[max(0, token.start - 4) : token.start].lower() == "the "
        )
        if news >= _WORD_SHARE * total and is_noun and len(word := _noun(token, fact)) > 2:
            yield word


def _value(token: Token, fact: Statement) -> str:
    """With its unit, and the start of its range; "" for a token that is no such value."""
    text, value = fact.passage.text, token.value
    if not value or value.dimension in (*VAGUE, "link", "code", "people") or value.is_idle:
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


def _excerpt(fact: Statement, outcome_only: bool) -> str:
    """The whole fact. A long one loses its condition, and then is cut where its sentence has a joint."""
    text, clause = fact.passage.text, fact.clause
    is_korean = fact.passage.languages[0] == "ko"
    most = _MOST_KOREAN_WORDS if is_korean else _MOST_WORDS
    start, end = clause.start, clause.end

    def size(first: int, last: int) -> int:
        return len(text[first:last].split())

    outcome = next((phrase.start for phrase in clause.phrases if not phrase.conditional), start)
    if outcome_only or (size(start, end) > most and size(outcome, end) >= _FEWEST_WORDS):
        start = max(start, outcome)
    if size(start, end) > most:
        if not any(token.denied for token in fact.tokens) and (path := _PATH.search(text, start, end)):
            return path[0].strip()
        joints = _joints(fact, start)
        denials = [phrase.start for phrase in clause.phrases if phrase.negative and not phrase.conditional]
        if is_korean:  # it says what it means last, and the others first
            late = [at for at in joints if size(at, end) >= _FEWEST_WORDS and at <= min(denials, default=end)]
            start = next((at for at in late if size(at, end) <= most), max(late, default=start))
        else:
            early = [at for at in joints if size(start, at) > _FEWEST_WORDS and at > max(denials, default=0)]
            early = [at for at in early if text[at - 2] in ",;:" or text[at] == "("]
            end = max((at for at in early if size(start, at) <= most), default=min(early, default=end))
    return tidied(from_word(fact, start, end))


def _joints(fact: Statement, start: int) -> list[int]:
    """Where a phrase begins, outside any brackets and not in the middle of a list."""
    text = fact.passage.text
    is_listing = text.count(",", start, fact.clause.end) > 2
    return [
        phrase.start
        for phrase in fact.clause.phrases
        if phrase.start > start
        and text[phrase.start - 1] == " "
        and phrase.joint is not Joint.AND
        and not (is_listing and phrase.joint is Joint.COMMA)
        and all(text.count(a, start, phrase.start) == text.count(b, start, phrase.start) for a, b in _PAIRS)
    ]
