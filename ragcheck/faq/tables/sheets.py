"""The entries of one or several tables."""

from collections.abc import Collection, Sequence
from pathlib import Path

from ragcheck.core.errors import InputError, suggestion
from ragcheck.core.messages import message
from ragcheck.core.model import Faq
from ragcheck.core.wording import listed, noted
from ragcheck.faq.cleaning import QUESTION_MARKER, normal
from ragcheck.faq.documents.outline import read_outline
from ragcheck.faq.options import ReadOptions
from ragcheck.faq.parts import joined, under_topic, with_notes
from ragcheck.faq.tables.columns import NoFaqError, asking_share, choose_columns, mostly_ask
from ragcheck.faq.tables.entries import read_entries
from ragcheck.faq.tables.headers import LIKELY, SURE, faq_header_fit, find_header, table_records
from ragcheck.faq.tables.layouts import side_by_side
from ragcheck.faq.titles import is_faq_title
from ragcheck.faq.words import words
from ragcheck.files.names import fold_name
from ragcheck.files.table import Table

_LONGEST_LABEL = 4  # such as "Q12."


def chosen_sheets(tables: Sequence[Table], path: Path, options: ReadOptions) -> list[Table]:
    """The sheet that the settings name, else all that are shown and hold anything."""
    if not options.sheet or not any(table.name for table in tables):
        filled = [table for table in tables if table.rows]
        if not filled:
            raise InputError(f"{path} is empty.")
        return [table for table in filled if not table.hidden] or filled
    named = [table for table in tables if normal(table.name).casefold() == normal(options.sheet).casefold()]
    named = named or [table for number, table in enumerate(tables, 1) if str(number) == options.sheet]
    if not named:
        names = [table.name for table in tables]
        raise InputError(
            f"{path} has no sheet '{options.sheet}'.{suggestion(options.sheet, names)} "
            f"It has: {listed(names, 20)}."
        )
    return named


def read_tables(tables: Sequence[Table], path: Path, options: ReadOptions) -> Faq:
    sheets = chosen_sheets(tables, path, options)
    if len(sheets) == 1:
        read = {sheets[0].name: _read_table(sheets[0], path, options, "")[0]}
    else:
        read = _read_sheets(sheets, path, options)
    parts = []
    for name, faq in read.items():
        if name and len(tables) > 1:
            faq = Faq(faq.entries, tuple(message("read.in_sheet", name=name, note=n) for n in faq.notes))
        parts.append(under_topic(faq, name) if len(read) > 1 and _names_topic(name) else faq)
    unread = [repr(t.name) for t in tables if t.rows and t.name not in read and not options.sheet]
    return with_notes(joined(parts), *noted("read.skipped_sheets", unread, "count.sheet"))


def _read_sheets(sheets: list[Table], path: Path, options: ReadOptions) -> dict[str, Faq]:
    read, sure, failures = {}, {}, []
    for sheet in sheets:
        try:
            read[sheet.name], is_sure = _read_table(sheet, path, options, f"'{sheet.name}' ")
        except InputError as error:
            header = find_header(sheet, ReadOptions())
            is_broken_faq = header and faq_header_fit(sheet.rows[header]) == SURE
            if is_broken_faq and not (options.question or options.answer):
                raise
            failures.append(error)
        else:
            if is_sure:
                sure[sheet.name] = read[sheet.name]
    if not read:
        raise failures[0]
    return sure or read


def _read_table(table: Table, path: Path, options: ReadOptions, prefix: str) -> tuple[Faq, bool]:
    """The entries, and whether the table is surely an FAQ and not, say, a guide to one."""
    place = f"{path}, sheet '{table.name}'" if table.name else str(path)
    header = find_header(table, options)
    heads = [cell.strip() for cell in table.rows.get(header or 0, [])]
    named = options.question or faq_header_fit(heads) >= LIKELY
    if not named and (faq := _read_downwards(table, prefix)):
        return faq, True
    records = table_records(table, place, header, prefix)
    if not records.rows:
        raise NoFaqError(f"{place} has a header, but no entries below it.")
    if not (options.question or options.answer):
        records = side_by_side(records)
    columns = choose_columns(records, options)
    faq = read_entries(records, columns, options, "read.columns" if header else "read.unnamed_columns")
    return faq, columns.named or mostly_ask(records.values(columns["question"][0]))


def _runs_downwards(rows: Collection[list[str]]) -> bool:
    """Whether answers stand below their questions, not beside them."""
    # A marker in a cell of its own needs no colon.
    marked = [c for c in rows if QUESTION_MARKER.match(f"{c[0]}:" if len(c[0]) <= _LONGEST_LABEL else c[0])]
    if marked and len(marked) <= 0.6 * len(rows):
        return all(len(cells) == 1 or _is_labelled(cells) for cells in marked)
    return all(len(cells) == 1 for cells in rows) and asking_share([cells[0] for cells in rows]) > 0.15


def _is_labelled(cells: list[str]) -> bool:
    return len(cells) == 2 and len(cells[0]) <= _LONGEST_LABEL


def _read_downwards(table: Table, prefix: str) -> Faq | None:
    rows = {number: [cell.strip() for cell in row if cell.strip()] for number, row in table.rows.items()}
    if not _runs_downwards(rows.values()):
        return None
    lines, places = [], []
    for number, cells in rows.items():
        is_labelled = _is_labelled(cells)
        text = f"{cells[0].rstrip('.:')}: {cells[1]}" if is_labelled else f"{table.separator} ".join(cells)
        for line in text.split("\n"):
            lines.append(line)
            places.append(prefix + table.place(number))
    faq = read_outline(lines, places.__getitem__)
    return faq if any(entry.answer for entry in faq.entries) else None


def _names_topic(sheet: str) -> bool:
    plain = fold_name(sheet).rstrip("0123456789")
    is_generic = plain in ("sheet", "시트", "лист", "") or plain in words("containers")
    return not is_generic and not (is_faq_title(sheet) and len(plain) < 5)
