"""Numbers in digits and in words: 50,000, 5만, 오만, fifty thousand, 50 тыс."""

import re
from collections.abc import Iterable
from functools import cache, lru_cache

from ragcheck.text import lexicon

DIGITS = r"\d{1,3}(?:(?:,\d{3}){1,5}|(?: \d{3}){1,5})(?:\.\d{1,6})?(?!\d)|\d{1,18}(?:[.,]\d{1,6})?"
_SINO = "[일이삼사오육칠팔구]"
_KOREAN_SCALE = r"(?:[십백천만억]|조(?= ?원| ?[\d,]{1,5}[천억]))"  # "제21조" is an article
_NATIVE_TENS = "열|스물|서른|마흔|쉰|예순|일흔"
_DECIMAL_COMMA = re.compile(r"\d+,(?:\d{1,2}|\d{4,})$")


def any_of(words: Iterable[str]) -> str:
    """A pattern for any of the words, the longest preferred. Grouped by first letter, which is faster."""
    tails: dict[str, list[str]] = {}
    for word in sorted(words, key=lambda word: (-len(word), word)):
        tails.setdefault(word[0], []).append(re.escape(word[1:]))
    return "|".join(f"{re.escape(first)}(?:{'|'.join(rest)})" for first, rest in tails.items()) or "(?!)"


@cache
def _spelt(language: str, name: str) -> dict[str, float]:
    return {word: size for words, size in lexicon.table(language, name).items() for word in words.split()}


def number_words(languages: tuple[str, ...]) -> list[str]:
    return [
        word for language in languages for name in ("numbers", "scales") for word in _spelt(language, name)
    ]


def number_pattern(language: str) -> str:
    """Numbers that are written with this language's words, whole or in part."""
    small, scale = any_of(_spelt(language, "numbers")), any_of(_spelt(language, "scales"))
    if language == "ko":
        group = rf"(?:{DIGITS}|{_SINO})?{_KOREAN_SCALE}{{1,3}}"
        native = any_of(word for word in _spelt("ko", "numbers") if not re.match(f"{_SINO}$", word))
        return (
            rf"(?:(?:{DIGITS}) ?{_KOREAN_SCALE}{{1,3}}|{group})(?: ?{group}){{0,5}}"
            rf"(?: ?(?:{DIGITS})(?= ?원)|{_SINO}(?= |원))?"
            rf"|(?:{_NATIVE_TENS})?(?:{native})|{_SINO}(?= )"
        )
    word = rf"(?:{small}|{scale})(?![a-zа-я])"
    opener = rf"(?:{DIGITS}) ?(?:{scale})(?![a-zа-я])|(?:a )?(?!k\b|grand\b){word}"
    return rf"(?:{opener})(?:(?:[ -]|(?<=hundred) and ){word}){{0,6}}(?: and a half)?"


@cache
def _parts() -> tuple[re.Pattern[str], dict[str, float], dict[str, float]]:
    small = {word: size for code in lexicon.LANGUAGES for word, size in _spelt(code, "numbers").items()}
    scales = {word: size for code in lexicon.LANGUAGES for word, size in _spelt(code, "scales").items()}
    small["a half"] = 0.5
    return re.compile(f"{DIGITS}|{any_of([*small, *scales])}"), small, scales


@lru_cache(maxsize=4096)
def parse_number(text: str) -> float:
    """`text` matches `DIGITS` or a `number_pattern`."""
    part, small, scales = _parts()
    is_korean = re.search("[가-힣]", text) is not None
    big = 1e4 if is_korean else 1e3  # from here up, a scale multiplies all that came before it
    total = section = pending = 0.0
    for word in part.findall(text):
        if word not in scales:
            pending += small[word] if word in small else _parse_digits(word)
        elif scales[word] >= big:
            total += ((section + pending) or 1) * scales[word]
            section = pending = 0.0
        else:
            section += (pending or 1) * scales[word]
            pending = 0.0
    return total + section + pending


def _parse_digits(digits: str) -> float:
    if _DECIMAL_COMMA.match(digits):
        return float(digits.replace(",", "."))
    return float(digits.replace(",", "").replace(" ", ""))
