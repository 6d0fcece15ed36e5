"""Pages laid out as a board: a table in which each question's row is followed by its answer's."""

from collections.abc import Sequence
from itertools import islice
from math import gcd

from selectolax.lexbor import LexborNode

from ragcheck.faq.cleaning import QUESTION_MARKER
from ragcheck.faq.markup import one_line
from ragcheck.faq.pages.nodes import ancestors, neighbour
from ragcheck.faq.titles import asks
from ragcheck.faq.words import pattern

_DEEPEST_TITLE = 3  # elements between a cell and its title
_MOST_PARTS = 3  # a cell with more elements lays the page out
_LONGEST_CATEGORY = 20


def title_cells(asking: Sequence[LexborNode]) -> set[int]:
    """If the questions stand in one column of evenly spaced rows, all cells of that column in such rows."""
    cells = {cell.mem_id for node in asking if (cell := cell_of(node))}
    first = cell_of(asking[0]) if len(cells) == len(asking) > 1 else None
    if first is None or first.parent is None or first.parent.parent is None:
        return set()
    rows = [ids for row in first.parent.parent.iter() if (ids := [cell.mem_id for cell in row.iter()])]
    start = next(index for index, row in enumerate(rows) if first.mem_id in row)
    column, width = rows[start].index(first.mem_id), len(rows[start])
    step = gcd(*(index - start for index, row in enumerate(rows) if not cells.isdisjoint(row)))
    if step < 2:
        return set()
    found = {row[column] for row in rows[start % step : -1 : step] if len(row) == width}
    return found if cells <= found else set()


def category_beside(title: LexborNode) -> str:
    """The few words in the cell before the title's."""
    cell = cell_of(title)
    before = neighbour(cell, before=True) if cell else None
    text = one_line(before) if before else ""
    is_other = pattern("board_label").fullmatch(text) or QUESTION_MARKER.match(f"{text}:") or asks(text)
    return "" if is_other or len(text) > _LONGEST_CATEGORY else text.strip("[]")


def cell_of(title: LexborNode) -> LexborNode | None:
    """The cell that holds `title` and nothing more."""
    for node in (title, *ancestors(title, _DEEPEST_TITLE)):
        if next(islice(node.iter(), _MOST_PARTS, None), None):
            break
        if node.tag in ("td", "th"):
            return node if one_line(node).endswith(one_line(title)) else None
    return None
