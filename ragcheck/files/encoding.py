"""Bytes to text."""

import codecs
import re

from ragcheck.core.errors import InputError

# As listed in docs/faq.md. Among all encodings, a short `£5` would read as `Ł5`.
_UNICODE = ["ascii", "utf-8", "utf-16", "utf-16-le", "utf-16-be", "utf-32"]
_ENCODINGS = [*_UNICODE, "cp949", "cp1251", "koi8-r", "cp866", "cp1252"]
_FIX = "Save it as UTF-8, or name its encoding, such as adapter.encoding=cp949."
_CONTROL = re.compile("[\x00-\x08\x0e-\x19]")


def decode(content: bytes, place: object, encoding: str | None = None) -> tuple[str, str]:
    """The text, with plain line ends and no byte-order mark, and the name of its encoding."""
    encoding = encoding or _detected(content, place)
    try:
        text = content.decode(encoding)
    except LookupError:
        raise InputError(f"There is no encoding '{encoding}'. Try utf-8, cp949 or cp1251.") from None
    except UnicodeError:
        line = _first_bad_line(content, encoding)
        raise InputError(f"{place}, line {line}: these bytes are not {encoding} text. {_FIX}") from None
    text = text.lstrip("\ufeff").rstrip("\x00\x1a")
    if len(_CONTROL.findall(text, 0, 4000)) > 8 + min(len(text), 4000) // 50:
        raise InputError(f"{place} is not a text file or a workbook. Save it as .xlsx, .csv or .json.")
    return (re.sub("\r*\n|\r", "\n", text) if "\r" in text else text), encoding


def _detected(content: bytes, place: object) -> str:
    from charset_normalizer import from_bytes  # slow to import

    fitting = from_bytes(
        content,
        cp_isolation=_ENCODINGS,
        steps=256,  # samples; with few, an English file's one Korean line falls between them
        language_threshold=0.5,  # lower takes such a file for Western, by its English alone
        threshold=0.7,  # lower refuses Korean such as "VIP가", and higher takes files of mixed encodings
        preemptive_behaviour=False,  # a saved page keeps the charset tag of its server
    )
    # Other encodings almost never pass for UTF-8, though a short line of it may score better as one of them.
    best = min(fitting, key=lambda match: "utf_8" not in match.could_be_from_charset, default=None)
    if best is None:
        line = _first_bad_line(content, "utf-8")
        raise InputError(f"{place}, line {line}: this is not a text file, or its encoding is unclear. {_FIX}")
    return "utf-8" if best.encoding == "ascii" else codecs.lookup(best.encoding).name


def _first_bad_line(content: bytes, encoding: str) -> int:
    return content.decode(encoding, "replace").partition("\ufffd")[0].count("\n") + 1
