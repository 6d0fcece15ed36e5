"""Questions as a workbook that anyone can edit, and back without loss."""

import io
import json
import re
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any

import pydantic
import xlsxwriter

from ragcheck.cases.spellings import known_key
from ragcheck.core.errors import InputError
from ragcheck.faq.options import ReadOptions
from ragcheck.faq.tables.headers import find_header, table_records
from ragcheck.faq.tables.records import Record
from ragcheck.faq.words import words
from ragcheck.files.documents import parse_json
from ragcheck.files.names import fold_name
from ragcheck.files.source import Source
from ragcheck.files.table import Table
from ragcheck.files.writing import write_bytes

QUESTIONS, CRITERIA, GUIDE, DATA = "Questions", "Criteria", "Guide", "Data"
_QUESTION_WIDTHS = {
    "id": 16,
    "topic": 18,
    "question": 45,
    "expected": 70,
    "should_ask": 12,
    "expect": 10,
    "forbidden": 25,
    "paraphrases": 35,
    "references": 25,
    "turns": 20,
    "frequency": 12,
    "needs_review": 30,
    "other": 20,
}
_CRITERION_WIDTHS = {
    "id": 16,
    "question": 40,
    "kind": 11,
    "text": 25,
    "accepted": 30,
    "fact": 70,
    "weight": 9,
    "if_needed": 11,
}
_CHOICES = {
    "should_ask": ["yes", "no"],
    "if_needed": ["yes", "no"],
    "expect": ["handoff", "decline"],
    "kind": ["keyword", "condition"],
}
_TEXTS = ("id", "topic", "question", "expected", "expect")
_LISTS = ("forbidden", "paraphrases", "references", "turns")
_KINDS = {
    "keyword": ("keywords", "term", "variants"),
    "condition": ("conditions", "description", "check_phrases"),
}
_CELL_SIZE = 16_000  # characters; Excel's 32,767 counts an emoji twice
# What a cell would not give back: outer space, control codes and their escapes, and XlsxWriter's rich text.
_FRAGILE = re.compile(r"\A\s|\s\Z|[\x00-\x08\x0b-\x1f\ud800-\udfff\ufffe\uffff]|_x[0-9a-fA-F]{4}_|\A<r>")
Placed = list[tuple[str, dict[str, Any]]]


class _Data(pydantic.BaseModel):
    """The hidden sheet: what no cell of the others holds."""

    file: dict[str, Any]  # the question file's other keys
    ids: set[str]  # of the questions that were exported
    originals: dict[str, str]  # by what their cells show


def write_workbook(path: Path, questions: Sequence[Mapping[str, Any]], extra: Mapping[str, Any]) -> Path:
    originals: dict[str, str] = {}

    def shown(text: str) -> str:
        """What a cell can hold of `text`. While nobody edits the cell, it is read back as the original."""
        if len(text) <= _CELL_SIZE and not _FRAGILE.search(text):
            return text
        safe = _FRAGILE.sub("?", text[:_CELL_SIZE].replace("\r\n", "\n").strip()) + " ⋯"
        while originals.setdefault(safe, text) != text:
            safe += "⋯"
        return safe

    content = io.BytesIO()
    with xlsxwriter.Workbook(content, {"in_memory": True}) as book:
        sheets = {
            QUESTIONS: (_QUESTION_WIDTHS, map(_question_row, questions)),
            CRITERIA: (
                _CRITERION_WIDTHS,
                (row for question in questions for row in _criterion_rows(question)),
            ),
        }
        for name, (widths, rows) in sheets.items():
            _add_sheet(book, name, widths, ([shown(row.get(key, "")) for key in widths] for row in rows))
        guide = Path(__file__).with_name("workbook_guide.tsv").read_text("utf-8").splitlines()
        heads, *lines = (line.split("\t") for line in guide)
        _add_sheet(book, GUIDE, dict(zip(heads, (20, 70, 70), strict=True)), lines)
        data = json.dumps({"file": extra, "ids": [q["id"] for q in questions], "originals": originals})
        data = data.replace("_x", "_\\u0078")
        hidden = book.add_worksheet(DATA)
        for row, start in enumerate(range(0, len(data), _CELL_SIZE)):
            hidden.write_string(row, 0, "|" + data[start : start + _CELL_SIZE] + "|")
        hidden.hide()
    return write_bytes(path, content.getvalue())


def _add_sheet(book: Any, name: str, widths: Mapping[str, int], rows: Iterable[Sequence[str]]) -> None:
    sheet = book.add_worksheet(name)
    # Cells are text, so that neither "=…" nor "1-2" is taken for anything else, now or when edited.
    text = book.add_format({"text_wrap": True, "valign": "top", "num_format": "@"})
    long_text = book.add_format({"text_wrap": True, "valign": "top"})  # old Excel shows long "@" cells as ###
    head = book.add_format({"bold": True, "bg_color": "#DDE6F3", "bottom": 1})
    for column, (key, width) in enumerate(widths.items()):
        sheet.set_column(column, column, width, text)
        sheet.write_string(0, column, key, head)
        if key in _CHOICES:
            sheet.data_validation(1, column, 1_048_575, column, {"validate": "list", "source": _CHOICES[key]})
    number = 0
    for number, row in enumerate(rows, 1):
        for column, cell in enumerate(row):
            if cell and sheet.write_string(number, column, cell, long_text if len(cell) > 255 else text):
                raise InputError(f"The sheet '{name}' would have more rows than Excel allows. Keep to JSON.")
    sheet.freeze_panes(1, 0)
    sheet.autofilter(0, 0, number, len(widths) - 1)


def _question_row(question: Mapping[str, Any]) -> dict[str, str]:
    rest = {key: value for key, value in question.items() if key not in ("keywords", "conditions")}
    row = {key: rest.pop(key, "") for key in _TEXTS} | {key: _list_cell(rest.pop(key, [])) for key in _LISTS}
    follow_up = dict(rest.pop("follow_up_info"))
    row["should_ask"] = "yes" if follow_up.pop("should_ask") else "no"
    if "frequency" in rest and _frequency(str(rest["frequency"])) == rest["frequency"]:
        row["frequency"] = str(rest.pop("frequency"))
    if rest.get("needs_review"):
        row["needs_review"] = json.dumps(rest.pop("needs_review"), ensure_ascii=False)
    if follow_up:
        rest["follow_up_info"] = follow_up
    return row | {"other": json.dumps(rest, ensure_ascii=False) if rest else ""}


def _criterion_rows(question: Mapping[str, Any]) -> Iterable[dict[str, str]]:
    for kind, (key, text, accepted) in _KINDS.items():
        for item in question[key]:
            yield {
                "id": question["id"],
                "question": question["question"],
                "kind": kind,
                "text": item[text],
                "accepted": _list_cell(item[accepted]),
                "fact": item.get("fact", ""),
                "weight": str(item.get("weight", "")),
                "if_needed": "yes" if item.get("if_needed") else "",
            }


def _list_cell(items: Sequence[str]) -> str:
    """One item to a line, or JSON where lines would not give the items back."""
    lines = "\n".join(items)
    return lines if _cell_list(lines) == list(items) else json.dumps(items, ensure_ascii=False)


def _cell_list(cell: str, separators: str = "\n") -> list[Any]:
    if cell.startswith(('["', "[{")):
        try:
            return list(json.loads(cell))
        except (ValueError, RecursionError):
            pass
    return [item.strip() for item in re.split(separators, cell) if item.strip()]


def _number(text: str) -> float | str:
    if re.fullmatch(r"-?\d{1,15}", text):
        return int(text)
    return float(text.replace(",", ".")) if re.fullmatch(r"-?\d+([.,]\d+)?(e[-+]\d{1,2})?", text) else text


def _yes_or_no(cell: str) -> bool | str:
    answers = dict.fromkeys(words("no_values"), False) | dict.fromkeys(words("yes_values"), True)
    return answers.get(fold_name(cell), cell)


def _frequency(cell: str) -> float | str:
    """A count, in which `1,200` is no fraction."""
    is_grouped = re.fullmatch(r"[1-9]\d{0,2}([,\s]\d{3})+", cell)
    return _number(re.sub(r"\D", "", cell) if is_grouped else cell)


def table_questions(source: Source) -> tuple[Placed, dict[str, Any]]:
    """The questions of a workbook or of delimited text in their JSON form, and the file's other keys."""
    sheets = {table.name.casefold(): table for table in source.tables if table.rows}
    if not sheets:
        raise InputError(f"{source.path} is empty.")
    data = _take_data(sheets, source.path)
    criteria = sheets.pop(CRITERIA.casefold(), None)
    sheets.pop(GUIDE.casefold(), None)
    headed = [table for table in sheets.values() if not table.hidden and _header(table)]
    if not headed:
        raise InputError(f"{source.path} has no column named 'question'. If it is an FAQ, use faq= instead.")
    placed: Placed = []
    for table in headed:
        for row in _rows(table, source.path, data.originals):
            placed.append((row.place, _question(row.cells, f"{source.path}, {row.place}")))
    if criteria:
        _add_criteria(placed, _rows(criteria, source.path, data.originals), data.ids, source.path)
    return placed, data.file


def _take_data(sheets: dict[str, Table], path: Path) -> _Data:
    rows = list(sheets[DATA.casefold()].rows.values()) if DATA.casefold() in sheets else [[""]]
    if not rows[0][0].startswith('|{"file"'):  # a user's own sheet may have that name
        return _Data(file={}, ids=set(), originals={})
    del sheets[DATA.casefold()]
    place = f"{path}, hidden sheet '{DATA}'"
    try:
        return _Data.model_validate(parse_json("".join(row[0][1:-1] for row in rows), place))
    except pydantic.ValidationError:
        raise InputError(f"{place} is damaged. Delete that sheet.") from None


def _header(table: Table) -> int | None:
    def fit(cells: Sequence[str]) -> int:
        keys = {known_key(cell) for cell in cells} - {None}
        return 3 * ("question" in keys or {"kind", "text"} <= set(map(fold_name, cells))) * len(keys)

    header = find_header(table, ReadOptions(), fit)
    return header if header and fit(table.rows[header]) else None


def _rows(table: Table, path: Path, originals: Mapping[str, str]) -> list[Record]:
    header = _header(table)
    if header is None:
        raise InputError(
            f"{path}: the sheet '{table.name}' has lost its header row: {', '.join(_CRITERION_WIDTHS)}."
        )
    records = table_records(table, str(path), header, f"'{table.name}' " if table.name else "")
    return [
        Record(
            row.place,
            {name: originals.get(cell, cell.replace("\r\n", "\n")) for name, cell in row.cells.items()},
        )
        for row in records.rows
    ]


def _question(cells: Mapping[str, str], place: str) -> dict[str, Any]:
    raw: dict[str, Any] = {}
    for name, cell in cells.items():
        key = known_key(name)
        if fold_name(name) == "other":
            other = parse_json(cell, f"{place}, column 'other'")
            if not isinstance(other, dict):
                raise InputError(
                    f"{place}: the column 'other' is not for editing. Put remarks in a new column."
                )
            raw = other | raw
        elif fold_name(name) == "needsreview":
            raw["needs_review"] = parse_json(cell, f"{place}, column '{name}'") if cell[0] in '{["' else cell
        elif key in (*_LISTS, "conditions"):
            raw[name] = _cell_list(cell)
        elif key == "keywords":
            items = _cell_list(cell, r"[\n;]|,(?!\d{3})")
            raw[name] = [_cell_list(item, r"\|") if isinstance(item, str) else item for item in items]
        elif key == "should_ask":
            raw[key] = _yes_or_no(cell)
        else:
            raw[name] = _frequency(cell) if key == "frequency" else cell
    if isinstance(raw.get("follow_up_info"), dict):
        raw["follow_up_info"]["should_ask"] = raw.pop("should_ask", False)
    return raw


def _add_criteria(placed: Placed, rows: Sequence[Record], exported: set[str], path: Path) -> None:
    questions = [{known_key(key): value for key, value in raw.items()} for _, raw in placed]
    by_id = {q["id"]: raw for q, (_, raw) in zip(questions, placed, strict=True) if "id" in q}
    # By its text, a criterion finds a question that is new or was given another id.
    by_text = {
        q.get("question"): raw
        for q, (_, raw) in zip(questions, placed, strict=True)
        if q.get("id") not in exported
    }
    for row in rows:
        cells = {fold_name(name): cell for name, cell in row.cells.items()}
        raw = by_id.get(cells.get("id")) or by_text.get(cells.get("question", ""))
        if raw is None and cells.get("id") in exported:
            continue  # its question was deleted
        if raw is None:
            raise InputError(
                f"{path}, {row.place}: no question has this id or text. Copy its id from '{QUESTIONS}'."
            )
        kind = fold_name(cells.get("kind", "keyword")).removesuffix("s")
        if kind not in _KINDS or "text" not in cells:
            raise InputError(
                f"{path}, {row.place}: a criterion needs a text, and the kind keyword or condition."
            )
        weight = _number(cells.get("weight", "1"))
        if isinstance(weight, str) or weight < 0:
            raise InputError(f"{path}, {row.place}: the weight must be a number, 0 or more, not '{weight}'.")
        if_needed = _yes_or_no(cells.get("ifneeded", "no"))
        if isinstance(if_needed, str):
            raise InputError(f"{path}, {row.place}: if_needed must be yes or no, not '{if_needed}'.")
        key, text, accepted = _KINDS[kind]
        criterion = {text: cells["text"], accepted: _cell_list(cells.get("accepted", ""))}
        extras = {"fact": cells.get("fact", ""), "weight": weight, "if_needed": if_needed}
        raw.setdefault(key, []).append(criterion | extras)
