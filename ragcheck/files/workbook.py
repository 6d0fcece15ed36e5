"""The sheets of an Excel or OpenDocument workbook."""

import io
import json
import os
import re
import subprocess
import sys
import zipfile
from bisect import bisect_right
from collections.abc import Sequence

from ragcheck.core.errors import InputError
from ragcheck.files import limits, workbook_reader
from ragcheck.files.table import Table


def read_workbook(content: bytes, place: object) -> list[Table]:
    if zipfile.is_zipfile(io.BytesIO(content)) and content.startswith(b"PK"):
        members = zipfile.ZipFile(io.BytesIO(content)).infolist()
        unpacked = sum(member.file_size for member in members if "/media/" not in member.filename)
        limits.check_size(f"{place}, unpacked,", unpacked, limits.MAX_UNPACKED_BYTES)
    sheets: list[tuple[Table, list[Sequence[Sequence[int]]]]] = []
    for line in io.BytesIO(_parse_apart(content, place)):
        item = json.loads(line)
        if isinstance(item, dict):
            sheets.append((Table({}, item["name"], hidden=item["hidden"]), item["merges"]))
            continue
        number, cells, formatted = item
        table = sheets[-1][0]
        if number > limits.MAX_ROWS or len(cells) > limits.MAX_COLUMNS:
            raise _too_large(place)
        table.rows[number] = cells
        table.formatted.update((number, column) for column in formatted)
    for table, merges in sheets:
        _fill_merged(table, merges)
    return [table for table, _ in sheets]


def _parse_apart(content: bytes, place: object) -> bytes:
    caps = limits.MAX_WORKBOOK_MEMORY, limits.MAX_VALUES, limits.MAX_WORKBOOK_TEXT
    try:
        done = subprocess.run(
            [sys.executable, "-P", workbook_reader.__file__, *map(str, caps)],
            input=content,
            capture_output=True,
            timeout=limits.MAX_WORKBOOK_SECONDS,
            env={**os.environ, "PYTHONIOENCODING": "utf-8:replace", "RUST_BACKTRACE": "0"},
            check=False,
        )
    except subprocess.TimeoutExpired:
        raise _too_large(place) from None
    reason = done.stderr.decode("utf-8", "replace").strip().rpartition("\n")[2]
    if done.returncode == 0:
        return done.stdout
    if done.returncode == workbook_reader.TOO_LARGE or re.search(
        b"memory allocation|limit exceeded", done.stderr
    ):
        raise _too_large(place)
    raise InputError(
        f"{place} cannot be read as a workbook ({reason}). If it has a password, remove that; "
        "else open it and save it again as .xlsx or .csv."
    )


def _too_large(place: object) -> InputError:
    return limits.past_limit(
        place,
        f"its sheets span more than {limits.MAX_ROWS:,} rows, {limits.MAX_COLUMNS:,} columns or "
        f"{limits.MAX_VALUES:,} cells, or hold more than {limits.MAX_WORKBOOK_TEXT:,} characters",
        "Look for a stray cell far from the rest (Ctrl+End), or copy the table into a new workbook.",
    )


def _fill_merged(table: Table, merges: list[Sequence[Sequence[int]]]) -> None:
    numbers = list(table.rows)
    filled_to: dict[int, int] = {}  # by column; overlapping ranges are not filled twice
    for (top, left), (bottom, right) in sorted(merges, key=lambda merge: merge[0][0]):
        first = table.rows.get(top + 1, [])
        if left >= len(first) or top < filled_to.get(left, 0):
            continue
        filled_to[left] = bottom + 1
        if right > left:
            table.banners.add(top + 1)
        for number in numbers[bisect_right(numbers, top + 1) : bisect_right(numbers, bottom + 1)]:
            row = table.rows[number]
            row.extend([""] * (left + 1 - len(row)))
            row[left] = first[left]
            table.merged.add((number, left))
