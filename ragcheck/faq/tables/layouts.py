"""Tables whose questions and answers are not plain cells side by side, brought to that form."""

import ast
import re
import warnings
from collections.abc import Mapping
from dataclasses import replace
from itertools import pairwise

from ragcheck.core.messages import message
from ragcheck.faq.cleaning import ANSWER_MARKER, QUESTION_MARKER
from ragcheck.faq.names import EXACT, meaning
from ragcheck.faq.tables.columns import mostly_ask
from ragcheck.faq.tables.records import ITEM_MARK, Record, Records

_LITERAL = re.compile(r"""[\[{]\s*(['"].*)?[\]}]""", re.DOTALL)
_LONGEST_LITERAL = 100_000
_TEXT_KEYS = ("html", "text", "plaintext", "content", "value")
_BARE_MARKER = re.compile(r"[QA][\d\W]*")
_ANSWER_START = re.compile(rf"(?:\n|(?<=[?？]) )[ \t]*(?={ANSWER_MARKER.pattern})")
_PAIR = ["question", "answer"]


def side_by_side(records: Records) -> Records:
    records = _under_wide_headers(_without_literals(records))
    if any(meaning(name).names("answer") and not _holds_markers(records, name) for name in records.names):
        return records
    return _from_alternating_rows(records) or _from_single_cells(records) or records


def _with_pairs(records: Records, rows: list[Record], replaced: list[str], note: str) -> Records:
    names = [*_PAIR, *(name for name in records.names if name not in replaced + _PAIR)]
    return replace(records, names=names, rows=rows, notes=[*records.notes, note])


def _with_cells(row: Record, cells: Mapping[str, str]) -> Record:
    """An empty text takes the cell away."""
    return replace(row, cells={name: text for name, text in {**row.cells, **cells}.items() if text})


def _without_literals(records: Records) -> Records:
    """A data frame writes a list or a dictionary into its cell as Python spells it."""
    for name in records.names:
        values = records.values(name)
        if not values or not all(map(_LITERAL.fullmatch, values)):
            continue
        keys = [key for text in values if isinstance(value := _literal(text), dict) for key in value]
        has_answers = any(meaning(other).names("answer") for other in records.names)
        if mostly_ask(list(map(str, keys))) and not has_answers:
            rows = [pair for row in records.rows for pair in _pairs_of(row, name)]
            records = _with_pairs(records, rows, [name], message("layout.mapping", column=name))
        elif meaning(name).role in ("question", "answer", "paraphrases", "topic"):
            rows = [_with_cells(row, {name: _unpacked(row.cells.get(name, ""))}) for row in records.rows]
            records = replace(records, rows=rows)
    return records


def _literal(text: str) -> object:
    if len(text) > _LONGEST_LITERAL:
        return None
    try:
        with warnings.catch_warnings(action="ignore"):  # of unknown escapes
            return ast.literal_eval(text)
    except (ValueError, TypeError, SyntaxError, RecursionError, MemoryError):
        return None


def _unpacked(text: str) -> str:
    value = _literal(text)
    if isinstance(value, dict):
        return next((value[key] for key in _TEXT_KEYS if isinstance(value.get(key), str)), text)
    if isinstance(value, list) and all(isinstance(item, str) for item in value):
        return ITEM_MARK.join(value)
    return text


def _pairs_of(row: Record, name: str) -> list[Record]:
    value = _literal(row.cells.get(name, ""))
    if not value or not isinstance(value, dict):
        return [row]
    return [
        _with_cells(row, {name: "", "question": str(q), "answer": str(a or "")}) for q, a in value.items()
    ]


def _under_wide_headers(records: Records) -> Records:
    """A header merged over two columns, of which the first holds only "Q" or "A", names the second."""
    for name, beside in pairwise(records.names):
        if meaning(name).role in _PAIR and beside.startswith("column ") and records.values(beside):
            letters = {text[0] if _BARE_MARKER.fullmatch(text) else "" for text in records.values(name)}
            if letters in ({"Q"}, {"A"}):
                rows = [_with_cells(row, {name: row.first([beside]), beside: ""}) for row in records.rows]
                records = replace(records, rows=rows)
    return records


def _marked_role(text: str) -> str:
    found = meaning(text) if len(text) < 12 else None
    return found.role if found and found.strength == EXACT else ""


def _holds_markers(records: Records, name: str) -> bool:
    roles = [_marked_role(row.cells[name]) for row in records.rows[:100] if name in row.cells]
    return set(roles) == set(_PAIR) and roles[0] == "question"


def _from_alternating_rows(records: Records) -> Records | None:
    """One column says whether the text of its row is a question or the answer to the one above."""
    marker = next((name for name in records.names if _holds_markers(records, name)), None)
    if marker is None or marker == records.names[-1]:
        return None
    text = records.names[records.names.index(marker) + 1]
    rows: list[Record] = []
    for row in records.rows:
        role, said = _marked_role(row.first([marker])), row.first([text])
        if role != "question" and said and rows and "question" in rows[-1].cells:
            rows[-1] = _with_cells(rows[-1], {"answer": f"{rows[-1].first(['answer'])}\n{said}".strip()})
        else:
            rows.append(_with_cells(row, {marker: "", text: "", role or "answer": said}))
    note = message("layout.alternating", marker=marker, column=text)
    return _with_pairs(records, rows, [marker, text], note)


def _from_single_cells(records: Records) -> Records | None:
    """One cell holds both "Q. …" and "A. …"."""
    for name in records.names:
        values = records.values(name)
        if sum(bool(QUESTION_MARKER.match(v) and _ANSWER_START.search(v)) for v in values) > len(values) / 2:
            rows = []
            for row in records.rows:
                parts = _ANSWER_START.split(row.first([name]), maxsplit=1)
                rows.append(_with_cells(row, {name: "", **dict(zip(_PAIR, parts, strict=False))}))
            return _with_pairs(records, rows, [name], message("layout.single_cell", column=name))
    return None
