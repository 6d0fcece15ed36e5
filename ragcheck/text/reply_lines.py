"""Reads a reply as lines, and finds the list that stands under one."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from ragcheck.text import lexicon
from ragcheck.text.normal import Span

_LINE = re.compile(r"[^\n]+")
_BULLET = re.compile(r" *(?:[-–—•·▪◦▸▶►›→👉]|[*+>] |\d{1,2}[.)] |(?=\[\^?(\d{1,3})\]|([¹²³⁴-⁹]))) *")
RULE = re.compile(r"[ *_=─━-]{3,}|</?details>")
URL = r"(?:https?://|www\.)[^\s()]{1,2000}"
LINK_ITEM = re.compile(
    rf"(?:\[\d{{1,3}}\]:? )?(?:[^\n]{{1,120}}?(?:: ?| [-–—] | ?(?=\()))?"
    rf"(?:[(<]?{URL}\)?|\**\[[^\n]{{1,200}}?\]\((?:https?:/)?/[^\s]{{1,2000}}\)\**)"
)
_LONGEST_LIST = 100


@dataclass(frozen=True, slots=True)
class Line:
    """One line that holds text."""

    start: int
    body_start: int  # after any bullet
    end: int
    body: str
    is_item: bool
    number: str  # of a line such as "[1] FAQ #176"
    follows_gap: bool


def any_language(name: str) -> re.Pattern[str]:
    return lexicon.pattern(name, lexicon.LANGUAGES)


def read_lines(folded: str) -> Iterator[Line]:
    last_end = 0
    for line in _LINE.finditer(folded):
        start, end = line.start(), line.start() + len(line[0].rstrip())
        if start == end:
            continue
        bullet = None if RULE.fullmatch(folded, start, end) else _BULLET.match(folded, start, end)
        body_start = bullet.end() if bullet else end - len(line[0].strip())
        number = (bullet[1] or bullet[2] or "") if bullet else ""
        has_gap = folded.count("\n", last_end, start) > 1
        yield Line(start, body_start, end, folded[body_start:end], bool(bullet), number, has_gap)
        last_end = end


def list_after(lines: list[Line], index: int) -> list[Line]:
    """The items under a line, with what is indented under them; or else the lines right below it."""
    items: list[Line] = []
    for position in range(index + 1, len(lines)):
        line = lines[position]
        if line.is_item or LINK_ITEM.fullmatch(line.body):
            belongs = not (items and line.follows_gap) or _is_like(line, items[0])
        elif items and items[0].is_item:
            belongs = line.body_start > line.start and not line.follows_gap
        else:
            belongs = not line.follows_gap and not is_closing(line)
        if not belongs or len(items) == _LONGEST_LIST:
            break
        items.append(line)
    return items


def _is_like(line: Line, other: Line) -> bool:
    return (
        bool(line.number) == bool(other.number)
        and line.body_start - line.start == other.body_start - other.start
    )


def is_closing(line: Line) -> bool:
    return len(line.body) < 120 and bool(
        any_language("closing").search(line.body) or any_language("courtesy").search(line.body)
    )


def item_spans(items: list[Line]) -> list[Span]:
    """One for each item, with the snippet that is indented under it."""
    spans: list[Span] = []
    for line in items:
        if spans and not line.is_item and line.body_start > line.start:
            spans[-1] = spans[-1][0], line.end
        elif any(map(str.isalnum, line.body)) and not RULE.fullmatch(line.body):
            spans.append((line.body_start, line.end))
    return spans
