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
    place: str  # opens an error message
    names: Sequence[str]
    rows: Sequence[Record]
    tabular: bool = False  # neighbouring rows may belong together
    notes: list[str] = field(default_factory=list)

    def values(self, name: str) -> list[str]:
        """A sample of the column's values."""
        step = len(self.rows) // _SAMPLE + 1
        return [row.cells[name] for row in self.rows[::step] if name in row.cells]

    def find(self, wanted: str) -> str | None:
        """The column that a setting names: by header, else by letter or number."""
        for spelling in (str, fold_name):
            if found := [name for name in self.names if spelling(name) == spelling(wanted)]:
                return found[0]
        for index, name in enumerate(self.names if self.tabular else ()):
            if wanted.upper() in (column_letter(index), str(index + 1)):
                return name
        return None

    def require(self, wanted: str, setting: str) -> str:
        if name := self.find(wanted):
            return name
        raise InputError(
            f"{self.place} has no column '{wanted}' (adapter.{setting}).{suggestion(wanted, self.names)} "
            f"It has: {listed(self.names, 20)}."
        )
