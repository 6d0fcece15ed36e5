"""Folds text for comparison, and tells its language by its script."""

import re
import unicodedata
from collections import Counter

Span = tuple[int, int]

_SCRIPTS = {
    "ko": re.compile("[가-힣]+"),
    "ru": re.compile("[а-яёА-ЯЁ]+"),
    "cjk": re.compile("[\u3040-\u30ff\u4e00-\u9fff]+"),
    "en": re.compile("[a-zA-Z]+"),
}
# One Hangul syllable or ideograph says as much as a few letters, and Latin names turn up in every language.
_LETTER_WORTH = {"ko": 4, "cjk": 4, "ru": 2, "en": 1}
_LOOK_ALIKES = {
    **{chr(code): chr(code - 0xFEE0).lower() for code in range(0xFF01, 0xFF5F)},  # full-width ASCII
    **dict.fromkeys("\t\u00a0\u2007\u2009\u202f\u3000\u200b\ufeff\x00", " "),
    **dict.fromkeys("‘’ʼ", "'"),
    **dict.fromkeys("‐‑−", "-"),
    **dict.fromkeys("∼〜", "~"),
    **dict.fromkeys("\r\u2028\u2029", "\n"),
    "ё": "е",
}
_LOOK_ALIKE = re.compile(f"[{re.escape(''.join(_LOOK_ALIKES))}]")
_ADDRESS = re.compile(r"https?://[!-~]+")
_NOT_WORD = re.compile(r"[\W_]+")


def nfc(text: str) -> str:
    return unicodedata.normalize("NFC", text)


def fold(text: str) -> str:
    """Lower case with look-alikes unified. Each character keeps its place, so spans fit the original."""
    lowered = text.replace("İ", "i").lower()  # the one letter whose lower case is longer
    lowered = lowered.replace("\r\n", " \n")  # one line break, not a blank line
    return _LOOK_ALIKE.sub(lambda match: _LOOK_ALIKES[match[0]], lowered)


def squeeze(text: str) -> str:
    """Only the letters and digits of the folded text."""
    return _NOT_WORD.sub("", fold(text))


def languages_in(text: str) -> tuple[str, ...]:
    """The word lists that `text` needs. English is always among them, for its symbols and units."""
    if text.isascii():
        return ("en",)
    return (*(code for code in ("ko", "ru") if _SCRIPTS[code].search(text)), "en")


def language_of(text: str) -> str:
    """One of ko, en (any Latin script), ru and cjk; empty for a text with no known letters."""
    text = _ADDRESS.sub("", text)
    letters = Counter(
        {code: sum(map(len, script.findall(text))) * _LETTER_WORTH[code] for code, script in _SCRIPTS.items()}
    )
    code, count = letters.most_common(1)[0]
    return code if count else ""


def overlap(first: Span, second: Span) -> bool:
    return first[0] < second[1] and second[0] < first[1]
