"""Rows with named cells: the form that tables and JSON lists share."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from ragcheck.core.errors import InputError, suggestion
from ragcheck.core.wording import listed
from ragcheck.files.names import fold_name
from ragcheck.files.table import column_letter

ITEM_MARK = "\x1e"  # between the items of a list that stands in one cell
_SAMPLE = 500


@dataclass(frozen=True, slots=True)
class Record:
    """A row of a table, or an object of a list."""

    place: str
    cells: Mapping[str, str]  # only those that hold something
    topic: str = ""  # from what it is nested in
    language: str = ""
    merged: frozenset[str] = frozenset()  # cells that continue the one above
    formatted: frozenset[str] = frozenset()
    banner: bool = False

    def first(self, names: Sequence[str]) -> str:
        for name in names:
            if name in self.cells:
                return self.cells[name]
        return ""


@dataclass(frozen=True)
class Records:
    """The rows of one table or list, with the names of its columns."""

    place: str  # opens an error message
    names: Sequence[str]
    rows: Sequence[Record]
    tabular: bool = False  # neighbouring rows may belong together
    notes: list[str] = field(default_factory=list)

    def values(self, name: str) -> list[str]:
        """A sample of the column's values."""
        step = len(self.rows) // _SAMPLE + 1
        return [row.cells[name] for row in self.rows[::step] if name in row.cells]

    def filled(self, names: Sequence[str]) -> list[str]:
        """Those of the columns that hold anything."""
        return [name for name in names if any(name in row.cells for row in self.rows)]

    def require(self, wanted: str, setting: str) -> str:
        """The column that a setting names: by header, else by letter or number."""
        for spelling in (str, fold_name):
            if found := [name for name in self.names if spelling(name) == spelling(wanted)]:
                return found[0]
        for index, name in enumerate(self.names):
            if self.tabular and wanted.upper() in (column_letter(index), str(index + 1)):
                return name
        raise InputError(
            f"{self.place} has no column '{wanted}' (adapter.{setting}).{suggestion(wanted, self.names)} "
            f"It has: {listed(self.names, 20)}."
        )
