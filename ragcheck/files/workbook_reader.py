"""A script that turns the workbook on its standard input into JSON lines.

The parser lays every sheet out in full, and aborts its process when a stray far-off cell or a much-repeated
text makes that too large. So it runs apart, under a cap on memory, and imports nothing of ragcheck.
"""

import contextlib
import datetime
import io
import json
import re
import sys
import zipfile
from decimal import ROUND_HALF_UP, Decimal
from typing import Any
from xml.etree import ElementTree

TOO_LARGE, UNREADABLE = 3, 4
_PERCENT_FORMATS = {"9": "0%", "10": "0.00%"}  # built in, so a workbook does not spell them out
_WORDS = r"""(?:"[^"]*"|\\.|[_*].|\[[^\]]*\]|[^\w"\\\[#?@/;.,]|[가-힣])*"""
_NUMBER_FORMAT = re.compile(rf"({_WORDS})([#,]*[#0]+)(?:\.([#0]+))?({_WORDS})(?:;.*)?")
_NOTATION = re.compile(r'"([^"]*)"|\\(.)|\[\$([^\]-]*)[^\]]*\]|\[[^\]]*\]|[_*].')
_CELL_NAME = re.compile(r"([A-Z]{1,3})(\d{1,7})")
_LONGEST_FORMAT = 255


def cell_text(value: Any) -> str:
    if isinstance(value, float):
        return f"{value:.0f}" if value.is_integer() else f"{value:.15g}"
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, datetime.time):
        return value.isoformat("seconds" if value.second else "minutes")
    if isinstance(value, datetime.datetime):
        return value.isoformat(" ", "seconds" if value.second else "minutes")
    return str(value)


def with_unit(value: Any, number_format: str) -> str | None:
    """A number as a format with a percent sign, a currency or a unit shows it; None for any other."""
    parts = _NUMBER_FORMAT.fullmatch(number_format)
    if not parts or type(value) not in (int, float) or not abs(value) < 1e15:
        return None
    before, after = (_NOTATION.sub(lambda m: m[1] or m[2] or m[3] or "", parts[i]) for i in (1, 4))
    if not (before + after).strip():
        return None
    is_percent = "%" in _NOTATION.sub("", parts[1] + parts[4])  # a quoted sign does not scale
    decimals = (parts[3] or "")[:9]
    number = Decimal(f"{abs(value):.15g}").scaleb(2 * is_percent)
    number = number.quantize(Decimal(1).scaleb(-len(decimals)), ROUND_HALF_UP)
    whole, _, fraction = format(number, ",f" if "," in parts[2] else "f").partition(".")
    digits = f"{whole.zfill(parts[2].count('0'))}.{fraction.rstrip('0').ljust(decimals.count('0'), '0')}"
    return f"{'-' * (value < 0)}{before}{digits.rstrip('.')}{after}".strip()


def unit_formats(content: bytes, sheet: str) -> dict[int, dict[int, str]]:
    """The formats with a unit in an .xlsx sheet, which the parser does not give; by row number and column."""
    formats: dict[int, dict[int, str]] = {}
    with contextlib.suppress(zipfile.BadZipFile, KeyError, ElementTree.ParseError):
        archive = zipfile.ZipFile(io.BytesIO(content))
        if not (by_style := _unit_styles(archive)):
            return {}
        for _, element in ElementTree.iterparse(archive.open(_sheet_file(archive, sheet))):
            place = element.get("s") in by_style and _CELL_NAME.fullmatch(element.get("r", ""))
            if place and element.get("t", "n") == "n":
                column = sum((ord(c) - ord("@")) * 26**i for i, c in enumerate(reversed(place[1])))
                formats.setdefault(int(place[2]), {})[column - 1] = by_style[element.attrib["s"]]
            element.clear()
    return formats


def _unit_styles(archive: zipfile.ZipFile) -> dict[str, str]:
    styles = ElementTree.parse(archive.open("xl/styles.xml"))
    spelt_out = {item.get("numFmtId"): item.get("formatCode") for item in styles.iterfind("{*}numFmts/*")}
    known = _PERCENT_FORMATS | spelt_out
    codes = [known.get(style.get("numFmtId")) or "" for style in styles.iterfind("{*}cellXfs/*")]
    return {
        str(i): code for i, code in enumerate(codes) if len(code) <= _LONGEST_FORMAT and with_unit(1, code)
    }


def _sheet_file(archive: zipfile.ZipFile, name: str) -> str:
    sheets = ElementTree.parse(archive.open("xl/workbook.xml")).iterfind("{*}sheets/*")
    ids = {
        sheet.get("name"): value for sheet in sheets for key, value in sheet.items() if key.endswith("}id")
    }
    links = ElementTree.parse(archive.open("xl/_rels/workbook.xml.rels")).getroot()
    target = {link.get("Id"): link.attrib["Target"] for link in links}[ids[name]]
    return target[1:] if target.startswith("/") else f"xl/{target}"


def is_formatted(value: Any) -> bool:
    return not isinstance(value, str | int) and not (isinstance(value, float) and value.is_integer())


def dump(content: bytes, max_cells: int, max_characters: int) -> int:
    from python_calamine import CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

    workbook = CalamineWorkbook.from_filelike(io.BytesIO(content))
    for about in workbook.sheets_metadata:
        if about.typ != SheetTypeEnum.WorkSheet:
            continue
        sheet = workbook.get_sheet_by_name(about.name)
        hidden = about.visible != SheetVisibleEnum.Visible
        print(json.dumps({"name": about.name, "hidden": hidden, "merges": sheet.merged_cell_ranges or []}))
        if sheet.end is None:
            continue
        max_cells -= (sheet.end[0] + 1) * (sheet.end[1] + 1)
        if max_cells < 0:
            return TOO_LARGE
        formats = unit_formats(content, about.name)
        for number, values in enumerate(sheet.iter_rows(), 1):
            values = [""] * (sheet.end[1] + 1 - len(values)) + values
            for column, code in formats.get(number, {}).items():
                if column < len(values):
                    values[column] = with_unit(values[column], code) or values[column]
            cells = [cell_text(value) for value in values]
            while cells and not cells[-1].strip():
                cells.pop()
            max_characters -= sum(map(len, cells))
            if max_characters < 0:
                return TOO_LARGE
            if cells:
                formatted = [column for column, value in enumerate(values) if is_formatted(value)]
                print(json.dumps([number, cells, formatted], ensure_ascii=False))
    return 0


def main() -> int:
    max_memory, max_cells, max_characters = map(int, sys.argv[1:])
    if sys.platform != "win32":
        import resource

        with contextlib.suppress(ValueError, OSError):  # a lower cap is in force, or the system has none
            resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
            resource.setrlimit(resource.RLIMIT_AS, (max_memory, max_memory))
    try:
        return dump(sys.stdin.buffer.read(), max_cells, max_characters)
    except MemoryError:
        return TOO_LARGE
    except Exception as error:
        print(error, file=sys.stderr)
        return UNREADABLE


if __name__ == "__main__":
    sys.exit(main())
