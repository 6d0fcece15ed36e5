"""Finds a judge's quote in the text that it is said to be from."""

import re
import unicodedata
from functools import lru_cache

# What a model changes when it copies: spacing, Markdown's marks and the style of quotation marks.
_IGNORED = re.compile(r"""[\s*_`\\"'“”‘’«»\u200b-\u200d]""")
_NUMBER_BEFORE = re.compile(r"\d[.,]?\Z")
_NUMBER_AFTER = re.compile(r"[.,]?\d")


def located(quote: str, text: str) -> str:
    """The quote as it stands in `text`, or "". A part of a number, such as "5일" of "15일", is not there."""
    wanted, _ = _skeleton(unicodedata.normalize("NFC", quote).strip().rstrip(".…"))
    if not any(character.isalnum() for character in wanted):
        return ""
    letters, places = _skeleton(text)
    for match in re.finditer(re.escape(wanted), letters):
        start, end = places[match.start()], places[match.end() - 1] + 1
        cuts_number = (wanted[0].isdigit() and _NUMBER_BEFORE.search(text, max(0, start - 2), start)) or (
            wanted[-1].isdigit() and _NUMBER_AFTER.match(text, end)
        )
        if not cuts_number:
            return text[start:end]
    return ""


@lru_cache(maxsize=256)
def _skeleton(text: str) -> tuple[str, tuple[int, ...]]:
    """The characters that count, and where each stands in the text."""
    kept = [
        (letter, place)
        for place, character in enumerate(text)
        if not _IGNORED.match(character)
        for letter in character.casefold()
    ]
    return "".join(letter for letter, _ in kept), tuple(place for _, place in kept)
