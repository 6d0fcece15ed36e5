"""Delimited text and workbooks."""

from collections import Counter
from itertools import islice

from ragcheck.core.errors import InputError
from ragcheck.core.model import Faq
from ragcheck.faq.adapters.base import FITS_PRODUCT, BuiltInAdapter
from ragcheck.faq.tables.columns import asking_share
from ragcheck.faq.tables.headers import LIKELY, faq_header_fit
from ragcheck.faq.tables.sheets import read_tables
from ragcheck.files.names import fold_name
from ragcheck.files.source import MARKDOWN_SUFFIXES, Source
from ragcheck.files.table import Table


def has_headers(table: Table, *names: str) -> bool:
    rows = islice(table.rows.values(), 20)
    return any(set(names) <= {fold_name(cell) for cell in row if len(cell) < 40} for row in rows)


class Excel(BuiltInAdapter):
    """A workbook, of which every shown sheet with questions is read."""

    kind = "workbook"

    def read(self, source: Source) -> Faq:
        return read_tables(source.tables, source.path, self)


class Csv(BuiltInAdapter):
    """Delimited text, also in a file that is not named so."""

    def recognises(self, source: Source) -> bool:
        if source.kind != "text" or source.path.suffix.lower() in MARKDOWN_SUFFIXES:
            return source.kind == "csv"
        try:
            [table] = source.tables
        except InputError:
            return bool(self.separator)
        rows = [[cell.strip() for cell in row] for row in islice(table.rows.values(), 100)]
        if not rows or (table.separator == "|" and not rows[-1][0]):
            return False  # a Markdown table
        width, regular = Counter(map(len, rows)).most_common(1)[0]
        aligned = regular > 0.8 * len(rows) and sum(sum(map(bool, row)) > 1 for row in rows) > len(rows) / 2
        full = [row for row in rows if len(row) == width]
        asking = any(asking_share([row[index] for row in full]) > 0.4 for index in range(width - 1))
        named = any(faq_header_fit(row) >= LIKELY for row in rows[:10])
        return bool(self.separator) or named or (aligned and (asking or table.separator == "\t"))

    def read(self, source: Source) -> Faq:
        return read_tables(source.tables, source.path, self)


class ChannelWorkbook(BuiltInAdapter):
    """The FAQ workbook that Channel.io exports, whose second sheet is a guide."""

    fit = FITS_PRODUCT

    def recognises(self, source: Source) -> bool:
        return source.kind == "workbook" and len(self._sheets(source)) == 1

    def read(self, source: Source) -> Faq:
        sheets = [] if self.sheet else self._sheets(source)
        return read_tables(sheets or source.tables, source.path, self)

    def _sheets(self, source: Source) -> list[Table]:
        found = [t for t in source.tables if has_headers(t, "question1", "answer", "publishstate")]
        return [table for table in found if table.name != "Guide"]
