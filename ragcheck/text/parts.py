"""Tells what a bot told the customer from its reasoning, sources and citation marks."""

import re
from bisect import bisect_right
from collections.abc import Iterable
from functools import lru_cache
from itertools import accumulate
from typing import NamedTuple

from ragcheck.core.model import Parts, Reply
from ragcheck.text.marks import citation_marks, notation
from ragcheck.text.normal import Span, fold, nfc
from ragcheck.text.source_lists import source_lists
from ragcheck.text.thinking import thinking_blocks

_CODE = re.compile(r"(?ms)^ *```.*?(?:^ *```|\Z)|`[^`\n]{1,300}`")
_BREAK = re.compile(r"<br ?/?>")
_CODE_FILL = "\x02"


class _Reading(NamedTuple):
    parts: Parts
    kept: list[Span]  # the spans of the reply that make up the answer
    is_cut_off: bool


def parts_of(reply: str) -> Parts:
    """`reply` is in NFC. The answer is the reply with some spans cut out, and nothing added."""
    return _read(reply).parts


def reply_parts(reply: Reply) -> Parts:
    """What its target told apart, with what the text itself shows."""
    in_text = parts_of(nfc(reply.bot_text))
    sources = (nfc(source).strip() for source in (*reply.sources, *in_text.sources))
    return Parts(
        in_text.answer,
        "\n\n".join(filter(None, (nfc(reply.reasoning).strip(), in_text.reasoning))),
        tuple(dict.fromkeys(filter(None, sources))),
        nfc(reply.staff).strip(),
    )


def answer_spans(reply: str) -> list[Span]:
    """Where the pieces of the answer stand in `reply`."""
    return _read(reply).kept


def is_cut_off(reply: str) -> bool:
    """Whether a thinking block never closes, so that no answer came."""
    return _read(reply).is_cut_off


def as_written(quote: str, reply: str) -> str:
    """A quote from the answer of `reply` as it stands in `reply`, with any marks inside it; else ""."""
    parts, kept, _ = _read(reply)
    found = parts.answer.find(quote)
    if found < 0 or not quote:
        return quote if quote in reply else ""
    starts = [0, *accumulate(end - start for start, end in kept)]

    def in_reply(position: int) -> int:
        piece = bisect_right(starts, position) - 1
        return kept[piece][0] + position - starts[piece]

    return reply[in_reply(found) : in_reply(found + len(quote) - 1) + 1]


@lru_cache(maxsize=64)
def _read(reply: str) -> _Reading:
    # Each step sees the text with the earlier steps' spans blanked out, so all spans fit the reply.
    folded = fold(reply)
    blocks = list(thinking_blocks(folded))
    cuts = [block.whole for block in blocks]
    folded = _blanked(folded, cuts, "\n")
    folded = _blanked(folded, [code.span() for code in _CODE.finditer(folded)], _CODE_FILL)
    lists = list(source_lists(_BREAK.sub(lambda tag: "\n".rjust(len(tag[0])), folded)))
    cuts += (found.whole for found in lists)
    folded = _blanked(folded, [found.whole for found in lists], "\n")
    sources = [span for found in lists for span in found.sources]
    for mark in citation_marks(folded):
        cuts.append(mark.whole)
        sources += mark.sources
    cuts += notation(reply, folded)
    kept = _trimmed(reply, _between(cuts, len(reply))) if cuts else [(0, len(reply))]
    parts = Parts(
        answer="".join(reply[start:end] for start, end in kept),
        reasoning="\n\n".join(_texts(reply, (block.thought for block in blocks))),
        sources=tuple(dict.fromkeys(_texts(reply, sorted(sources)))),
    )
    return _Reading(parts, kept, any(block.is_open for block in blocks))


def _texts(reply: str, spans: Iterable[Span]) -> list[str]:
    return [text for start, end in spans if (text := reply[start:end].strip())]


def _blanked(text: str, spans: list[Span], fill: str) -> str:
    pieces: list[str] = []
    position = 0
    for start, end in _between(spans, len(text)):
        pieces += (fill * (start - position), text[start:end])
        position = end
    return "".join(pieces).ljust(len(text), fill)


def _between(cuts: list[Span], length: int) -> list[Span]:
    kept = []
    position = 0
    for start, end in [*sorted(cuts), (length, length)]:
        if start > position:
            kept.append((position, start))
        position = max(position, end)
    return kept


def _trimmed(reply: str, kept: list[Span]) -> list[Span]:
    """Without the white space that the cuts leave at both ends."""
    filled = [index for index, (start, end) in enumerate(kept) if not reply[start:end].isspace()]
    if not filled:
        return []
    kept = kept[filled[0] : filled[-1] + 1]
    start, end = kept[0]
    kept[0] = end - len(reply[start:end].lstrip()), end
    start, end = kept[-1]
    kept[-1] = start, start + len(reply[start:end].rstrip())
    return kept
