"""Splits a text into the stretches that evidence points at."""

import re
from collections.abc import Iterable
from itertools import groupby

from ragcheck.core.model import Evidence, Result
from ragcheck.text.normal import nfc

Stretch = tuple[str, str]  # its text, and the evidence's status or ""
WRONG = ("contradicted", "forbidden")
_INSIDE_A_WORD = re.compile(r"(?<=\d)\d|(?<=[a-zа-я])[a-zа-я]", re.IGNORECASE)


def evidence_of(result: Result) -> list[Evidence]:
    scorers = (evidence for score in result.scores.values() for evidence in score.evidence)
    return list(dict.fromkeys((*result.evidence, *scorers)))


def marked(text: str, quotes: Iterable[tuple[str, str]]) -> list[Stretch]:
    """Where quotes overlap, a wrong fact shows over the rest, and a short quote over a long one."""
    text = nfc(text)  # the grader quotes this form
    statuses = [""] * len(text)
    for quote, status in sorted(quotes, key=lambda q: (q[1] in WRONG, -len(q[0]), q[1] == "missed")):
        quote = nfc(quote)
        if quote and (start := _place(quote, text)) >= 0:
            statuses[start : start + len(quote)] = [status] * len(quote)
    stretches, start = [], 0
    for status, run in groupby(statuses):
        end = start + len(list(run))
        stretches.append((text[start:end], status))
        start = end
    return stretches


def _place(quote: str, text: str) -> int:
    """Prefers a place where the quote is not part of a longer number or word, as "7일" is in "17일"."""
    first = start = text.find(quote)
    while start >= 0 and (
        _INSIDE_A_WORD.match(text, start) or _INSIDE_A_WORD.match(text, start + len(quote))
    ):
        start = text.find(quote, start + 1)
    return first if start < 0 else start
