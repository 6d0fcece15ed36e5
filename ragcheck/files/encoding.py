"""Bytes to text, whatever the encoding."""

import codecs
import re
from collections.abc import Callable
from contextlib import suppress

from ragcheck.core.errors import InputError

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
    (codecs.BOM_UTF8, "utf-8"),
)
_SAMPLE = 200_000
_FIX = "Save it as UTF-8, or name its encoding, such as adapter.encoding=cp949."
_FOREIGN_LETTER = re.compile(r"[^\W\da-zA-Z_]")
_WORD = re.compile(r"[^\W\d_]+")
_CYRILLIC_WORD = re.compile("[Ѐ-ӿ]+")
_CONTROL = re.compile("[\x00-\x08\x0e-\x19]")


def decode(content: bytes, place: object, encoding: str | None = None) -> tuple[str, str]:
    """The text, with plain line ends and no byte-order mark, and the name of its encoding."""
    encoding = encoding or _detect(content, place)
    try:
        text = content.decode(encoding)
    except LookupError:
        raise InputError(f"There is no encoding '{encoding}'. Try utf-8, cp949 or cp1251.") from None
    except UnicodeError as error:
        line = content[: getattr(error, "start", 0)].decode(encoding, "replace").count("\n") + 1
        raise InputError(f"{place}, line {line}: these bytes are not {encoding} text. {_FIX}") from None
    text = text.lstrip("\ufeff").rstrip("\x00\x1a")
    if len(_CONTROL.findall(text, 0, 4000)) > 8 + min(len(text), 4000) // 50:
        raise InputError(f"{place} is not a text file or a workbook. Save it as .xlsx, .csv or .json.")
    return (re.sub("\r*\n|\r", "\n", text) if "\r" in text else text), encoding


def _detect(content: bytes, place: object) -> str:
    for mark, name in _MARKS:
        if content.startswith(mark):
            return name
    head = content[:4000].rstrip(b"\0")
    even, odd = head[0::2].count(0), head[1::2].count(0)
    if max(even, odd) > len(head) / 40 and max(even, odd) > 3 * min(even, odd):
        return "utf-16-be" if even > odd else "utf-16-le"
    try:
        content.decode("utf-8")
    except UnicodeDecodeError as error:
        start = content.rfind(b"\n", 0, error.start) + 1
    else:
        return "utf-8"
    if b"\0" in head:
        return "latin-1"  # not text at all, which `decode` goes on to say
    around = content[max(0, start - _SAMPLE) : start + _SAMPLE].decode("utf-8", "replace")
    if len(_FOREIGN_LETTER.findall(around)) > 2 * around.count("\ufffd"):
        return "utf-8"  # damaged or mixed; `decode` names the line
    return _legacy_encoding(content[start : start + _SAMPLE], place)


def _legacy_encoding(sample: bytes, place: object) -> str:
    """Statistical detectors err on short files, so the usual encodings are first tried by their spelling."""
    for name, is_plausible in _USUAL:
        with suppress(UnicodeDecodeError):
            if is_plausible(codecs.getincrementaldecoder(name)().decode(sample)):
                return name
    from charset_normalizer import from_bytes

    best = from_bytes(sample[: sample.rfind(b"\n") + 1] or sample).best()
    if best is None:
        raise InputError(f"The encoding of {place} cannot be told. {_FIX}")
    return best.encoding


def _is_korean(text: str) -> bool:
    letters = _FOREIGN_LETTER.findall(text)
    # Other encodings decode to Hanja, or to the rare syllables that EUC-KR spells in several parts.
    common = sum("가" <= letter <= "힣" and len(letter.encode("euc-kr")) == 2 for letter in letters)
    return common > 0.85 * len(letters)


def _is_russian(text: str) -> bool:
    words = [word for word in _WORD.findall(text) if not word.isascii()]
    whole = [word for word in words if _CYRILLIC_WORD.fullmatch(word)]
    letters = "".join(whole).lower()
    return (
        sum(len(word) > 1 for word in whole) > 0.5 * len(words)
        and sum(word[1:].islower() or word.isupper() or len(word) == 1 for word in whole) > 0.9 * len(words)
        and sum(map(letters.count, "оеаинтсрвл")) > 0.55 * len(letters)
    )


def _is_western(text: str) -> bool:
    return len(_FOREIGN_LETTER.findall(text)) < 0.15 * len(text) and not re.search(r"[^\0-\x7f]{4}", text)


_USUAL: tuple[tuple[str, Callable[[str], bool]], ...] = (
    ("cp949", _is_korean),
    ("cp1251", _is_russian),
    ("koi8-r", _is_russian),
    ("cp866", _is_russian),
    ("cp1252", _is_western),
)
