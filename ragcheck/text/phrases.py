"""Finds a plain keyword in a text, whatever its case, spacing, inflection or spelling of numbers."""

import re
from functools import lru_cache

from ragcheck.text.normal import fold, nfc
from ragcheck.text.values import Value, find_values
from ragcheck.text.words import WORD, read_word

_WORD = re.compile(WORD)
_ALPHABETIC = re.compile(r"[a-zа-я' -]+")
_NEGATIVE_PREFIX = "(?<![불미])"  # "가능" is not in "불가능"


def find_phrase(phrase: str, text: str) -> str:
    """The part of `text` that is the phrase, or "". `text` is in NFC."""
    wanted = fold(nfc(phrase)).strip()
    if not wanted:
        return ""
    found = _literal(wanted).search(_folded(text))
    span = found.span() if found else _inflected(wanted, text) or _same_value(wanted, text)
    return text[span[0] : span[1]] if span else ""


_folded = lru_cache(maxsize=8)(fold)


@lru_cache(maxsize=2048)
def _literal(wanted: str) -> re.Pattern[str]:
    """Korean spacing is free. A word or a number must not be part of a longer one: "7일" is not in "17일"."""
    first, last = wanted[0], wanted[-1]
    if re.search("[가-힣]", wanted):
        body = _joined(list("".join(wanted.split())), r"\s*", "{0,3}")
    else:
        body = _joined(re.split(r"\s+|(?<=[a-zа-я])-(?=[a-zа-я])", wanted), r"\s*-", "{1,4}")
    before = r"(?<!\d)(?<!\d[.,])" if first.isdigit() else r"(?<![a-zа-я])" if _is_letter(first) else ""
    after = r"(?![.,]?\d)" if last.isdigit() else ""
    if "a" <= last <= "z":
        after = r"(?![a-z])"
    elif "а" <= last <= "я":  # a Russian keyword is often given as a bare stem
        after = r"[а-я]{0,4}(?![а-я])" if len(wanted) > 3 else r"(?![а-я])"
    return re.compile((_NEGATIVE_PREFIX if "가" <= first <= "힣" else before) + body + after)


def _joined(pieces: list[str], gap: str, width: str) -> str:
    """A gap never takes what the next piece starts with. Otherwise matching takes exponential time."""
    gaps = (f"[{gap.replace(piece[0], '') if piece[0] in '*-' else gap}]{width}" for piece in pieces[1:])
    return "".join(before + re.escape(piece) for before, piece in zip(("", *gaps), pieces, strict=True))


def _is_letter(character: str) -> bool:
    return "a" <= character <= "z" or "а" <= character <= "я"


def _inflected(wanted: str, text: str) -> tuple[int, int] | None:
    if not _ALPHABETIC.fullmatch(wanted):
        return None
    bases = [read_word(word).base for word in _WORD.findall(wanted)]
    words = _bases(text)
    for index, (base, start, _) in enumerate(words):
        if bases and base == bases[0] and [word[0] for word in words[index : index + len(bases)]] == bases:
            return start, words[index + len(bases) - 1][2]
    return None


@lru_cache(maxsize=4)
def _bases(text: str) -> list[tuple[str, int, int]]:
    return [(read_word(match[0]).base, *match.span()) for match in _WORD.finditer(_folded(text))]


def _same_value(wanted: str, text: str) -> tuple[int, int] | None:
    """ "5만 원" for "50,000원". Only for a phrase that is one value with its unit."""
    values = find_values(wanted)
    if len(values) != 1 or values[0].end - values[0].start < len(wanted):
        return None
    value = values[0]
    equal = (other for other in _values(text) if other.dimension == value.dimension and value.equals(other))
    return next(((other.start, other.end) for other in equal), None)


@lru_cache(maxsize=4)
def _values(text: str) -> list[Value]:
    return find_values(_folded(text))
