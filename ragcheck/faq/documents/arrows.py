"""Where a text sets its answers off with arrows, a title needs no question mark."""

import re
from bisect import bisect
from collections.abc import Callable, Container, Sequence

from ragcheck.faq.documents.title_lines import Title

LEADING_ARROW = re.compile(r"\s*(?:→|[-=]>)\s+")
_ARROW = re.compile(r"\s(?:→|[-=]>)\s")
_LEAD = re.compile(r"\s*(?:[-*+•]\s+|\d+[.)]\s+)?")
_LONGEST_TITLE = 100
_Reading = tuple[str, str] | None  # a title, and the start of its answer


def titles_before_arrows(lines: Sequence[str], titles: Sequence[Title], code: Container[int]) -> list[Title]:
    """The lines that are laid out as most chosen questions are, and stand in a section with one."""
    chosen = [title.line for title in titles if title.chosen and title.style not in ("heading", "marker")]
    read = next((way for way in (_beside, _above) if _is_usual(way, lines, chosen)), None)
    if read is None:
        return []
    headings = [title.line for title in titles if title.style == "heading"]
    homes = {(bisect(headings, index), _lead(lines[index])) for index in chosen}
    taken = {*headings, *(title.line for title in titles if title.chosen)}
    found = []
    for index, line in enumerate(lines):
        if index in code or index in taken or (bisect(headings, index), _lead(line)) not in homes:
            continue
        if (parts := read(lines, index)) and _is_title(parts[0]) and not _ARROW.search(parts[1]):
            found.append(Title(index, "line", parts[0][len(_lead_text(line)) :], True, parts[1], chosen=True))
    return found


def _is_usual(read: Callable[[Sequence[str], int], _Reading], lines: Sequence[str], at: list[int]) -> bool:
    return sum(bool(read(lines, index)) for index in at) > max(1, len(at) * 0.7)


def _beside(lines: Sequence[str], index: int) -> _Reading:
    title, *rest = _ARROW.split(lines[index], maxsplit=1)
    return (title, rest[0]) if rest else None


def _above(lines: Sequence[str], index: int) -> _Reading:
    return (lines[index], "") if LEADING_ARROW.match("".join(lines[index + 1 : index + 2])) else None


def _is_title(text: str) -> bool:
    return 0 < len(text.strip()) <= _LONGEST_TITLE and not LEADING_ARROW.match(text) and "|" not in text


def _lead_text(line: str) -> str:
    lead = _LEAD.match(line)
    return lead[0] if lead else ""


def _lead(line: str) -> str:
    """The indent and the bullet, alike for every number."""
    return re.sub(r"\d+", "1", _lead_text(line))
