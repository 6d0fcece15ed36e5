"""Finds codes that a customer would type or dial, such as WELCOME15. An acronym or a shout is none."""

import re
from collections.abc import Iterator

from ragcheck.text import lexicon
from ragcheck.text.meaning import is_common
from ragcheck.text.normal import Span, fold, languages_in
from ragcheck.text.words import listed_stem

TOKEN = (
    r"(?<![A-Za-z\d])[A-Za-z\d]{1,30}(?:[-_][A-Za-z\d]{1,30}){0,5}(?![A-Za-z\d])"
    r"|[*#]\d{2,4}(?:\*\d{1,6}){0,4}#|(?<![А-яЁё])[А-яЁё]{3,30}\d{0,6}"
)
_TOKEN = re.compile(TOKEN)
_COUPON = re.compile(r"[A-ZА-ЯЁ]{4,}[-_]?\d{2,}[A-Z]*|\d{2,}[A-Z]{5,}")
_MIXED = re.compile(r"(?=.*\d)(?=.*[A-Za-z]{2})(?!\d+[-_]?[a-z]).{4,}")
_STANDARD = re.compile(r"(?:ISBN|IEEE|HTTP|COVID|ASCII|WINDOWS|ANDROID|IPHONE|STEP)[-_]?\d")
_BEFORE_RUSSIAN_COUPON = re.compile(r"(?:промокод|купон)[а-я]{0,2}[^\w\n.,]{1,5}\Z")
_REACH = 24  # characters within which a word such as "coupon" counts


def find_codes(text: str) -> Iterator[Span]:
    folded = fold(text)
    for token in _TOKEN.finditer(text):
        is_plain = token[0][-1] == "#" or (_COUPON.fullmatch(token[0]) and not _STANDARD.match(token[0]))
        if not token[0].isascii():  # Russian has many acronyms, and calls them codes: "код ОКВЭД"
            is_named = _BEFORE_RUSSIAN_COUPON.search(folded, max(0, token.start() - _REACH), token.start())
            if is_plain or (is_named and token[0].isupper()):
                yield token.span()
            continue
        may_be = token[0].isupper() or _MIXED.match(token[0])
        if is_plain or (may_be and _is_called_a_code(token, text, folded)):
            yield token.span()


def _is_called_a_code(token: re.Match[str], text: str, folded: str) -> bool:
    start, end = token.span()
    languages = languages_in(folded[max(0, start - _REACH) : end + _REACH])

    def has(name: str, first: int, last: int) -> bool:
        return bool(lexicon.pattern(name, languages).search(folded, max(0, first), last))

    is_named = has("before_code", start - _REACH, start)
    is_near = has("near_code", start - _REACH, end + _REACH)
    if _MIXED.match(token[0]):
        return (is_named or (is_near and len(token[0]) > 5 and token[0].isupper())) and not _STANDARD.match(
            token[0]
        )
    is_shouted = sum(word.isupper() for word in text[max(0, start - _REACH) : end + _REACH].split()) > 3
    if len(token[0]) < 5 or not token[0][0].isalpha() or is_shouted:
        return False
    return is_named or (is_near and len(token[0]) > 5 and not is_common(listed_stem(token[0].lower())))
