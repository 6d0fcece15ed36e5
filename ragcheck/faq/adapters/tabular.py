"""Delimited text and workbooks."""

from collections import Counter
from itertools import islice

from ragcheck.core.errors import InputError
from ragcheck.core.model import Faq
from ragcheck.faq.adapters.base import BuiltInAdapter
from ragcheck.faq.tables.columns import asking_share
from ragcheck.faq.tables.headers import faq_header_fit
from ragcheck.faq.tables.sheets import read_tables
from ragcheck.files.names import fold_name
from ragcheck.files.source import MARKDOWN_SUFFIXES, Source
from ragcheck.files.table import Table


def has_headers(table: Table, *names: str) -> bool:
    rows = islice(table.rows.values(), 20)
    return any(set(names) <= {fold_name(cell) for cell in row if len(cell) < 40} for row in rows)


class Csv(BuiltInAdapter):
    def detect(self, source: Source) -> float:
        if source.kind != "text" or source.path.suffix.lower() in MARKDOWN_SUFFIXES:
            return 0.5 * (source.kind == "csv")
        try:
            [table] = source.tables
        except InputError:
            return 0.5 * bool(self.separator)
        rows = [[cell.strip() for cell in row] for row in islice(table.rows.values(), 100)]
        if not rows or (table.separator == "|" and not rows[-1][0]):
            return 0  # a Markdown table
        width, regular = Counter(map(len, rows)).most_common(1)[0]
        aligned = regular > 0.8 * len(rows) and sum(sum(map(bool, row)) > 1 for row in rows) > len(rows) / 2
        asking = any(
            asking_share([row[i] for row in rows if len(row) == width]) > 0.4 for i in range(width - 1)
        )
        named = any(faq_header_fit(row) > 1 for row in rows[:10])
        return 0.5 * bool(self.separator or named or (aligned and (asking or table.separator == "\t")))

    def read(self, source: Source) -> Faq:
        return read_tables(source.tables, source.path, self)


class Excel(Csv):
    def detect(self, source: Source) -> float:
        return 0.5 * (source.kind == "workbook")


class ChannelWorkbook(Csv):
    """The FAQ workbook that Channel.io exports, whose second sheet is a guide."""

    def detect(self, source: Source) -> float:
        return 0.8 * (source.kind == "workbook" and len(self._sheets(source)) == 1)

    def read(self, source: Source) -> Faq:
        return read_tables(
            source.tables if self.sheet else self._sheets(source) or source.tables, source.path, self
        )

    def _sheets(self, source: Source) -> list[Table]:
        found = [t for t in source.tables if has_headers(t, "question1", "answer", "publishstate")]
        return [table for table in found if table.name != "Guide"]
