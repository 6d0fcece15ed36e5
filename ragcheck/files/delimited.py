"""CSV and its relatives, with any separator, as spreadsheets, scripts and people write them."""

import re
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice

from ragcheck.core.errors import InputError
from ragcheck.files.limits import MAX_COLUMNS, MAX_ROWS, MAX_VALUES, check_lines, past_limit
from ragcheck.files.table import Table

_SEPARATORS = "\t;|,^~\x1f"  # of two that fit equally, the earlier is less likely to be prose
_SEPARATOR_NAMES = {"tab": "\t", "\\t": "\t", "comma": ",", "semicolon": ";", "pipe": "|"}
_EXCEL_HINT = re.compile(r'"?sep=(.)"?[^\w\n]*(?=\n)', re.IGNORECASE)
_SAMPLE_ROWS = 300
_WIDEST = 16_384  # Excel can pad every row with empty cells up to its last column


def parse_delimited(text: str, place: object, separator: str | None = None) -> Table:
    check_lines(place, text)
    if hint := _EXCEL_HINT.match(text):
        separator, text = separator or hint[1], text[hint.end() :]
    if separator:
        separator = _SEPARATOR_NAMES.get(separator.lower(), separator)
        if len(separator) != 1 or separator in '"\n':
            raise InputError("adapter.separator must be one character, or tab, comma, semicolon or pipe.")
    separator = separator or max(_SEPARATORS, key=lambda candidate: _fit(text, candidate))
    rows, cells = {}, 0
    for number, row in _rows(text, separator, place):
        rows[number] = row
        cells += len(row)
        if len(rows) > MAX_ROWS or cells > MAX_VALUES:
            raise past_limit(place, f"it has more than {MAX_ROWS:,} rows or {MAX_VALUES:,} cells")
    return Table(rows, separator=separator)


def _fit(text: str, separator: str) -> float:
    """The share of rows that `separator` cuts into the same number of cells, less signs that it is prose."""
    rows: list[list[str]] = []
    if separator in text:
        with suppress(InputError):
            rows.extend(row for _, row in islice(_rows(text, separator, ""), _SAMPLE_ROWS))
    split = [row for row in rows if len(row) > 1]
    if not split:
        return 0.01 if separator == "," else 0
    regular = max(Counter(map(len, split)).values())
    share = (regular + 0.5 * (len(split) - regular)) / len(rows)
    spaced = sum(row[1].startswith(" ") and not row[0].endswith(" ") for row in split) / len(split)
    torn = sum(any(cell.count('"') % 2 for cell in row) for row in split) / len(split)
    return share * (1 - 0.3 * spaced) * (1 - 0.5 * torn)


def _rows(text: str, separator: str, place: object) -> Iterator[tuple[int, list[str]]]:
    """Not the csv module: that either refuses a stray quote or lets it swallow the rows below."""
    mark = re.escape(separator)
    end = rf" *(?={mark}|\n|\Z)"
    # Where every line has as many tabs, no cell spans lines, and two bare quotes enclose nothing.
    tabs = {line.count("\t") for line in text.split("\n", MAX_ROWS) if line} if separator == "\t" else {0}
    outside = r"\t\n" if len(tabs) == 1 and tabs != {0} and text.count("\n") > 2 else ""
    cell_pattern = re.compile(
        rf' *"(?P<quoted>(?:[^"{outside}]++|"")*+)"{end}'
        rf'| *"(?P<escaped>(?:[^"\\{outside}]++|\\.)*+)"{end}'
        rf'| *"(?P<loose>(?:[^"\n\t]++|"(?!{end}))*+)"{end}'
        rf"|(?P<bare>[^{mark}\n]*+)",
        re.DOTALL,
    )
    position, line = 0, 1
    while position < len(text):
        start, stop = position, text.find("\n", position)
        plain = text[start : stop if stop >= 0 else None]
        if '"' in plain:
            row, position = _quoted_row(text, start, cell_pattern, separator, f"{place}, line {line}")
        else:
            row, position = plain.split(separator, _WIDEST), start + len(plain) + 1
        if len(row) > _WIDEST or any(row[MAX_COLUMNS:]):
            raise past_limit(f"{place}, line {line},", f"it has more than {MAX_COLUMNS:,} columns")
        if any(map(str.strip, row)):
            yield line, row[:MAX_COLUMNS]
        line += text.count("\n", start, position)


def _quoted_row(
    text: str, position: int, pattern: re.Pattern[str], separator: str, place: str
) -> tuple[list[str], int]:
    row: list[str] = []
    while len(row) <= _WIDEST and (match := pattern.match(text, position)):
        row.append(_cell(match, separator, place))
        position = match.end() + 1
        if not text.startswith(separator, match.end()):
            break
    return row, position


def _cell(match: re.Match[str], separator: str, place: str) -> str:
    kind = match.lastgroup or "bare"
    cell = match[kind]
    if kind == "quoted":
        return cell.replace('""', '"')
    if kind == "escaped":
        return cell.replace('\\"', '"')
    if kind == "loose":
        if re.search(rf'{re.escape(separator)} *"', cell) and cell.count('"') % 2:
            raise _unclosed(place, cell)
        return cell.replace('""', '"')
    if cell.lstrip().startswith('"') and cell.count('"') % 2 and separator != "\t":
        raise _unclosed(place, cell)
    return cell


def _unclosed(place: str, cell: str) -> InputError:
    return InputError(
        f"{place}: the quote that opens {cell[:40]!r} is not closed where the cell ends. "
        'Close it, and write each quote inside a cell twice ("").'
    )
