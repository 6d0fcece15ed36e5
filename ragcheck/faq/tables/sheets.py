"""The entries of one or several tables."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from pathlib import Path

from ragcheck.core.errors import InputError, suggestion
from ragcheck.core.model import Faq
from ragcheck.core.wording import listed, note
from ragcheck.faq.cleaning import QUESTION_MARKER, normal
from ragcheck.faq.documents.outline import read_outline
from ragcheck.faq.options import ReadOptions
from ragcheck.faq.tables.columns import Columns, NoFaqError, asking_share, choose_columns
from ragcheck.faq.tables.entries import read_entries
from ragcheck.faq.tables.headers import faq_header_fit, find_header, table_records
from ragcheck.faq.tables.layouts import side_by_side
from ragcheck.faq.tables.records import Records
from ragcheck.faq.titles import is_faq_title
from ragcheck.faq.words import words
from ragcheck.files.names import fold_name
from ragcheck.files.table import Table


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
    entries, notes = [], []
    for name, faq in read.items():
        topic = name if len(read) > 1 and _names_topic(name) else ""
        entries += [
            entry if entry.topic or not topic else replace(entry, topic=topic) for entry in faq.entries
        ]
        notes += [f"Sheet '{name}': {text}" if name and len(tables) > 1 else text for text in faq.notes]
    unread = [
        repr(table.name) for table in tables if table.rows and table.name not in read and not options.sheet
    ]
    notes += note("Skipped {}, hidden or with no questions (adapter.sheet takes one)", unread, "sheet")
    return Faq(tuple(entries), tuple(notes))


def _read_sheets(sheets: list[Table], path: Path, options: ReadOptions) -> dict[str, Faq]:
    read, sure, failures = {}, {}, []
    for sheet in sheets:
        try:
            read[sheet.name], is_sure = _read_table(sheet, path, options, f"'{sheet.name}' ")
        except InputError as error:
            header = find_header(sheet, ReadOptions())
            if header and faq_header_fit(sheet.rows[header]) > 2 and not (options.question or options.answer):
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
    named = options.question or (
        header and faq_header_fit([c.strip() for c in table.rows.get(header, [])]) > 1
    )
    if not named and (faq := _read_downwards(table, prefix)):
        return faq, True
    records = table_records(table, place, header, prefix)
    if not records.rows:
        raise NoFaqError(f"{place} has a header, but no entries below it.")
    if not (options.question or options.answer):
        records = side_by_side(records)
    columns = choose_columns(records, options)
    faq = read_entries(records, columns, options)
    taken = f"Columns{'' if header else ' (no header row)'}: {columns.describe()}."
    return Faq(faq.entries, (taken, *faq.notes)), is_surely_faq(records, columns)


def is_surely_faq(records: Records, columns: Columns) -> bool:
    return columns.named or asking_share(records.values(columns["question"][0])) >= 0.4


def _runs_downwards(rows: Collection[list[str]]) -> bool:
    """Whether answers stand below their questions, not beside them."""
    marked = [cells for cells in rows if QUESTION_MARKER.match(cells[0] + ":" * (len(cells[0]) < 5))]
    if marked and len(marked) <= 0.6 * len(rows):
        return all(len(cells) == 1 or _is_labelled(cells) for cells in marked)
    return all(len(cells) == 1 for cells in rows) and asking_share([cells[0] for cells in rows]) > 0.15


def _is_labelled(cells: list[str]) -> bool:
    return len(cells) == 2 and len(cells[0]) < 5


def _read_downwards(table: Table, prefix: str) -> Faq | None:
    rows = {number: [cell.strip() for cell in row if cell.strip()] for number, row in table.rows.items()}
    if not _runs_downwards(rows.values()):
        return None
    lines, places = [], []
    for number, cells in rows.items():
        text = (
            f"{cells[0].rstrip('.:')}: {cells[1]}"
            if _is_labelled(cells)
            else (f"{table.separator} ").join(cells)
        )
        for line in text.split("\n"):
            lines.append(line)
            places.append(prefix + table.place(number))
    faq = read_outline(lines, places.__getitem__)
    return faq if any(entry.answer for entry in faq.entries) else None


def _names_topic(sheet: str) -> bool:
    plain = fold_name(sheet).rstrip("0123456789")
    return plain not in {"sheet", "시트", "лист", ""} | words("containers") and not (
        is_faq_title(sheet) and len(plain) < 5
    )
