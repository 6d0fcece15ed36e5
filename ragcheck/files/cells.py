"""Writes tables for Excel, and keeps their text from turning into formulas."""

import csv
import io
import re
from collections.abc import Iterable
from pathlib import Path

from ragcheck.files.writing import write_text

# Where Excel's list separator is a semicolon, it ignores our quotes, so a cell can also start in mid-text.
_FORMULA = re.compile(r"(^|[;\t\r\n])(?=[ \"\u00a0\u200b\u3000\ufeff]{0,64}[=+\-@＝＋－＠])")
_LONGEST_CELL = 32_000  # Excel spills a longer one into the next row


def spreadsheet_cell(value: object) -> object:
    if isinstance(value, float):
        return round(value, 4)
    if not isinstance(value, str):
        return value
    text = _FORMULA.sub(r"\1'", value)
    text = f"'{text}" if text.startswith(("\t", "\r", "\n")) else text
    return text if len(text) <= _LONGEST_CELL else f"{text[:_LONGEST_CELL]}…"


def write_csv(path: Path, rows: Iterable[Iterable[object]]) -> Path:
    table = io.StringIO()
    csv.writer(table).writerows(map(spreadsheet_cell, row) for row in rows)
    # Without the byte-order mark, Excel reads the file in the system's code page.
    return write_text(path, table.getvalue(), encoding="utf-8-sig")
