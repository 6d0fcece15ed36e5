"""Rows of text, from a sheet or from delimited text."""

from dataclasses import dataclass, field


@dataclass(frozen=True)
class Table:
    """One sheet of a workbook, or the whole of a delimited text."""

    rows: dict[int, list[str]]  # those that hold anything, by the number that an editor shows
    name: str = ""  # of the sheet
    separator: str = ""  # of delimited text
    hidden: bool = False
    merged: set[tuple[int, int]] = field(default_factory=set)  # (row, column) filled from the cell above
    banners: set[int] = field(default_factory=set)  # rows with a cell that is merged across columns
    formatted: set[tuple[int, int]] = field(default_factory=set)  # fractions and dates, shown by a format

    def place(self, number: int) -> str:
        return f"line {number}" if self.separator else f"row {number}"


def column_letter(index: int) -> str:
    """A, B, …, Z, AA, as in a spreadsheet."""
    return (column_letter(index // 26 - 1) if index >= 26 else "") + chr(ord("A") + index % 26)
