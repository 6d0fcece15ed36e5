"""The reasoning, sources and staff messages that a report folds beneath an answer, cut to a size."""

from dataclasses import dataclass

from ragcheck.core.model import Result, Verdict
from ragcheck.reporters.marking import Stretch

MOST_ROOM = 12_000  # characters, for each part of one reply
_LEAST_ROOM = 400
_PAGE_ROOM = 3_000_000  # for one part of all replies, so that the page can still be mailed
_LEAST_OF_A_SOURCE = 300
_MOST_SOURCES = 20


@dataclass(frozen=True)
class Fold:
    """One part of a reply."""

    part: str  # "reasoning", "sources" or "staff"
    texts: list[tuple[int, list[Stretch]]]  # each with its number, from 1
    count: int  # with those that there is no room for
    is_cut: bool


def room_for(results: int) -> int:
    return max(_LEAST_ROOM, min(MOST_ROOM, _PAGE_ROOM // max(1, results)))


def folds(result: Result, room: int = MOST_ROOM) -> list[Fold]:
    """An ERROR shows its whole text, so only what came beside that is folded."""
    parts = result.parts
    shown = result.reply.text if result.verdict is Verdict.ERROR else ""

    def single(part: str, text: str) -> Fold | None:
        return None if text in shown else Fold(part, [(1, _cut(text, room))], 1, len(text) > room)

    sources = None if all(source in shown for source in parts.sources) else _sources(result, room)
    return list(filter(None, (single("reasoning", parts.reasoning), sources, single("staff", parts.staff))))


def _sources(result: Result, room: int) -> Fold:
    """The one that shows the stage is always among them, with its quote marked."""
    sources, evidence = result.parts.sources, result.stage_evidence
    count = min(len(sources), _MOST_SOURCES, max(1, room // _LEAST_OF_A_SOURCE))
    quotes = dict.fromkeys(range(count), "")
    if evidence and evidence.source is not None and evidence.source < len(sources):
        quotes[evidence.source] = evidence.quote
    each = room // len(quotes)
    texts = [(index + 1, _cut(sources[index], each, quote)) for index, quote in quotes.items()]
    is_cut = len(quotes) < len(sources) or any(len(sources[index]) > each for index in quotes)
    return Fold("sources", texts, len(sources), is_cut)


def _cut(text: str, room: int, quote: str = "") -> list[Stretch]:
    """Its beginning, or else what lies around the quote."""
    first = max(0, text.find(quote))
    last = first + len(quote) * (quote in text)
    start = 0 if last <= room else max(0, first - max(0, room - len(quote)) // 2)
    end = max(last, start + room)
    before, after = "…" * (start > 0) + text[start:first], text[last:end] + "…" * (end < len(text))
    return [stretch for stretch in ((before, ""), (text[first:last], "quoted"), (after, "")) if stretch[0]]
