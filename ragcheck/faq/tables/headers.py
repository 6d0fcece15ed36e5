"""A table as records: finds its header row among titles and remarks."""

from collections import Counter
from collections.abc import Callable, Sequence
from itertools import islice
from statistics import median_low

from ragcheck.core.errors import InputError
from ragcheck.core.wording import noted
from ragcheck.faq.cleaning import normal
from ragcheck.faq.names import EXACT, PARTIAL, WEAK, meaning
from ragcheck.faq.options import ReadOptions
from ragcheck.faq.tables.columns import asking_share
from ragcheck.faq.tables.records import Record, Records
from ragcheck.faq.titles import asks
from ragcheck.files.names import fold_name
from ragcheck.files.table import Table, column_letter

POSSIBLE, LIKELY, SURE, _AS_SET = 1, 2, 3, 9  # how well a row fits as the header
_ROWS_SEARCHED = 100
_NONE: frozenset[str] = frozenset()
HeaderFit = Callable[[Sequence[str]], int]


def faq_header_fit(cells: Sequence[str]) -> int:
    """How surely `cells` head an FAQ; 0 if not at all. From `LIKELY`, they name question and answer."""
    if sum(map(bool, cells)) < 2 or any(asks(cell) and meaning(cell).strength < EXACT for cell in cells):
        return 0
    found = [meaning(cell) for cell in cells]
    question = max((m.strength for m in found if m.role in ("question", "paraphrases")), default=0)
    answer = max((m.strength for m in found if m.role == "answer"), default=0)
    if question and answer and question + answer >= 2 * WEAK:
        return SURE if min(question, answer) >= PARTIAL else LIKELY
    short = all(len(cell) <= 40 for cell in cells)
    known = sum(m.strength == EXACT for m in found)
    is_hinted = max(question, answer) == EXACT or known > 1 or min(question, answer) > 0
    return POSSIBLE if short and is_hinted else 0


def find_header(table: Table, options: ReadOptions, fit: HeaderFit = faq_header_fit) -> int | None:
    """The number of the header row; None if there is none."""
    if options.header is not None:
        return options.header or None
    wanted = {fold_name(name) for name in (options.question, options.answer) if name and len(name) > 1}
    best, best_fit, least = None, 0, POSSIBLE
    for number, row in islice(table.rows.items(), _ROWS_SEARCHED):
        cells = [cell.strip()[:200] for cell in row]
        named = wanted and wanted <= set(map(fold_name, cells)) and _filled(cells) > 1
        row_fit = _AS_SET if named else fit(cells)
        if row_fit > best_fit and row_fit >= least:
            best, best_fit = number, row_fit
        if _filled(cells) > 1 and any(map(asks, cells)):
            least = SURE  # below a question, only a sure header is one
    return best or _unknown_header(table)


def _unknown_header(table: Table) -> int | None:
    """The first full row, if it is a few words above longer texts and questions."""
    start = _first_full_row(table)
    rows = [row for number, row in islice(table.rows.items(), _ROWS_SEARCHED) if number >= start]
    if len(rows) < 2 or _filled(rows[0]) < 2:
        return None
    first = [cell.strip() for cell in rows[0]]
    if not all(map(_could_be_name, first)):
        return None
    columns = [[row[i] for row in rows[1:] if i < len(row) and row[i].strip()] for i in range(len(first))]
    pairs = [(cell, column) for cell, column in zip(first, columns, strict=True) if column]
    if not pairs or any(cell in column or cell.isdecimal() for cell, column in pairs):
        return None
    longer = any(min(map(len, column)) > 2 * len(cell) for cell, column in pairs if cell)
    return start if longer or max(map(asking_share, columns)) > 0.8 else None


def _could_be_name(cell: str) -> bool:
    return len(cell.split()) <= 3 and len(cell) <= 25 and not cell.endswith((".", "!")) and not asks(cell)


def _first_full_row(table: Table) -> int:
    """Where a table with no known header starts: what stands above has fewer cells, and asks nothing."""
    rows = list(islice(table.rows.items(), _ROWS_SEARCHED))
    usual = median_low(_filled(row) for _, row in rows) if rows else 0
    least = max(2, usual - 1) if usual > 1 else 1
    starts = (n for n, row in rows if _filled(row) >= least or any(asks(cell.strip()) for cell in row))
    return next(starts, 0)


def _filled(row: Sequence[str]) -> int:
    return sum(bool(cell.strip()) for cell in row)


def table_records(table: Table, place: str, header: int | None, prefix: str = "") -> Records:
    """`prefix` opens the place of each row."""
    if header and header not in table.rows:
        raise InputError(
            f"{place}: {table.place(header)} is empty, so it is not the header (adapter.header)."
        )
    heads = [normal(cell) for cell in table.rows[header]] if header else []
    width = len(heads) if header and table.separator else max(map(len, table.rows.values()), default=0)
    if table.separator and not header:
        widths = Counter(len(row) for row in table.rows.values() if len(row) > 1)
        width = min(widths, key=lambda size: (-widths[size], size), default=1)
    names = _names(heads, width)
    folded = [fold_name(head) for head in heads if head]
    rows, above, repeated, rejoined = [], [], [], []
    start = header or _first_full_row(table)
    for number, row in table.rows.items():
        where = prefix + table.place(number)
        cells = [cell.strip() for cell in row]
        filled = [cell for cell in cells if cell]
        if number == header:
            continue
        if number < start and (len(filled) < 2 or not any(map(asks, filled))):  # else it was sorted there
            above.append(where)
        elif len(filled) == len(folded) and all(
            len(c) < 200 and fold_name(c) == h for c, h in zip(filled, folded, strict=True)
        ):
            repeated.append(where)
        else:
            if any(cells[width:]):
                cells = _rejoined(row, names, table.separator, f"{place}, {table.place(number)}")
                rejoined.append(where)
            rows.append(_record(table, number, where, names, cells))
    notes = [
        *noted("rows.above_table", above, "count.row"),
        *noted("rows.repeated_header", repeated, "count.row"),
        *noted("rows.unquoted", rejoined, "count.row", separator=table.separator),
    ]
    return Records(place, names, rows, tabular=True, notes=notes)


def _names(heads: list[str], width: int) -> list[str]:
    names: dict[str, None] = {}
    for index in range(width):
        head = heads[index] if index < len(heads) else ""
        letter = f"column {column_letter(index)}"
        names[f"{head} ({letter})" if head in names else head or letter] = None
    return list(names)


def _record(table: Table, number: int, place: str, names: list[str], cells: list[str]) -> Record:
    def marked(marks: set[tuple[int, int]]) -> frozenset[str]:
        return frozenset(name for i, name in enumerate(names) if (number, i) in marks) if marks else _NONE

    return Record(
        place,
        {name: cell for name, cell in zip(names, cells, strict=False) if cell},
        merged=marked(table.merged),
        formatted=marked(table.formatted),
        banner=number in table.banners,
    )


def _rejoined(row: list[str], names: list[str], separator: str, place: str) -> list[str]:
    """People leave commas unquoted. That is mended only where the extra cells must be the answer."""
    last = len(names) - 1
    holds_answer = meaning(names[last]).role == "answer" or (last == 1 and names[last].startswith("column "))
    cells = [cell.strip() for cell in row]
    question_is_whole = last > 0 and asks(cells[last - 1]) and not any(map(asks, cells[last:-1]))
    if not (holds_answer and question_is_whole):
        raise InputError(
            f"{place} has {len(row)} cells, and the table has {len(names)} columns. Put quotes around "
            f"each cell that holds {separator!r}, or set adapter.separator if that is not the separator."
        )
    return [*cells[:last], separator.join(row[last:]).strip().rstrip(separator)]
