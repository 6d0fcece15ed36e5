"""The replies file: replies that the user already has, with their questions and any labels."""

import json
import math
import unicodedata
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from ragcheck.cases.building import asks_back, question_id, with_criteria
from ragcheck.cases.reply_columns import part_columns, with_parts
from ragcheck.core.criteria import Criteria
from ragcheck.core.errors import InputError, suggestion
from ragcheck.core.messages import message, sentences
from ragcheck.core.model import Case, Reply
from ragcheck.core.settings import Options
from ragcheck.core.wording import listed, noted
from ragcheck.faq.options import ReadOptions
from ragcheck.faq.reading import open_source, read_options
from ragcheck.faq.tables.entries import filled_down
from ragcheck.faq.tables.headers import find_header, table_records
from ragcheck.faq.tables.records import Records
from ragcheck.faq.tables.sheets import chosen_sheets
from ragcheck.faq.words import ranked_names
from ragcheck.files.documents import Lines
from ragcheck.files.names import fold_name
from ragcheck.files.source import Source

_SETTABLE = ("question", "reference", "answer", "topic", "id")
Roles = dict[str, str]  # the column of each role


@dataclass(frozen=True)
class RecordedRow:
    """One row of a replies file."""

    case: Case
    reply: Reply
    labels: Mapping[str, Any]  # all other fields, which never reach the case

    @property
    def answer(self) -> str:
        return self.reply.text


@dataclass(frozen=True)
class _Row:
    place: str
    fields: Mapping[str, Any]
    roles: Roles

    def text(self, role: str, path: Path) -> str:
        texts = self.texts(role, path)
        return (texts[0] if texts else "") if role == "reference" else "\n".join(texts)

    def texts(self, role: str, path: Path) -> list[str]:
        value = self.fields.get(self.roles.get(role, ""))
        if role == "references" and isinstance(value, str):
            value = _list_in_cell(value)
        items = value if isinstance(value, list) else [value]
        if any(isinstance(item, dict | list) for item in items):
            raise InputError(
                f"{path}, {self.place}: '{self.roles[role]}' must be text, not {str(value)[:60]}."
            )
        given = (i for i in items if i not in (None, "") and not (isinstance(i, float) and math.isnan(i)))
        return [unicodedata.normalize("NFC", str(item)) for item in given]


def read_replies(path: Path, options: Options | None = None) -> list[RecordedRow]:
    return read_replies_file(path, options)[0]


def read_replies_file(path: Path, options: Options | None = None) -> tuple[list[RecordedRow], list[str]]:
    """The rows, and notes on the columns taken. `options` are those of the `adapter` group."""
    shared = {k: v for k, v in (options or {}).items() if k in ReadOptions.__dataclass_fields__}
    source, chosen = open_source(path, shared), read_options(shared)
    if source.kind in ("json", "yaml"):
        rows, notes = _document_rows(source, chosen)
    elif source.kind in ("workbook", "csv", "text"):
        rows, notes = _table_rows(source, chosen)
    else:
        raise InputError(f"{path} is not a replies file, which is JSON Lines, JSON, CSV or a workbook.")
    recorded, blank = [], []
    criteria: dict[tuple[str, str], Criteria] = {}
    used: dict[str, int] = {}
    parts_read: dict[str, str] = {}
    for row in rows:
        case, answer = _case(row, path), row.text("answer", path)
        if not (case.question or case.expected or row.text("id", path)):
            if answer:
                raise InputError(
                    f"{path}, {row.place}: this reply has no question. Fill it in, or remove the row."
                )
            blank.append(row.place)
            continue
        if (case.question, case.expected) not in criteria:
            criteria[case.question, case.expected] = with_criteria(case).criteria
        case = replace(case, id=_unused(case.id, used), criteria=criteria[case.question, case.expected])
        others = {key: value for key, value in row.fields.items() if key not in row.roles.values()}
        parts = part_columns(others)
        parts_read |= parts
        labels = {key: value for key, value in others.items() if key not in parts}
        recorded.append(RecordedRow(case, with_parts(answer, others, parts), labels))
    if not recorded:
        raise InputError(f"{path} holds no replies.")
    key = "replies_file.read_encoded" if source.unusual_encoding else "replies_file.read"
    first = message(key, n=len(recorded), file=path, encoding=source.encoding_used)
    if parts_read:
        taken = "; ".join(f"{part} = '{name}'" for name, part in parts_read.items())
        notes.append(message("replies_file.parts", columns=taken))
    return recorded, [first, *notes, *noted("replies_file.blank", blank, "count.row")]


def _case(row: _Row, path: Path) -> Case:
    question, topic = row.text("question", path), row.text("topic", path)
    expected, *others = dict.fromkeys(row.texts("reference", path) + row.texts("references", path) or [""])
    cluster = question_id(question or expected or row.text("id", path), topic)
    return Case(
        id=row.text("id", path) or cluster,
        question=question,
        expected=expected,
        topic=topic,
        should_ask=asks_back(topic),
        references=tuple(others),
        entry_id=cluster,
    )


def _unused(name: str, used: dict[str, int]) -> str:
    unique = name
    while unique in used:
        used[name] += 1
        unique = f"{name}-{used[name]}"
    used[unique] = 1
    return unique


def _list_in_cell(cell: str) -> list[Any]:
    with suppress(ValueError, RecursionError):
        if isinstance(items := json.loads(cell), list):
            return items
    return [text.strip() for text in cell.split("|" if "\n" not in cell else "\n")]


def _document_rows(source: Source, options: ReadOptions) -> tuple[list[_Row], list[str]]:
    document = source.document
    if isinstance(document, dict) and "question" not in map(_role, document):
        document = _nested_rows(document) or document
    items = document if isinstance(document, list) else [document]
    rows, roles_of_keys = [], {}
    for index, item in enumerate(items):
        place = f"line {items.numbers[index]}" if isinstance(items, Lines) else f"item {index + 1}"
        if not isinstance(item, dict):
            raise InputError(
                f'{source.path}, {place} must be an object such as {{"question": "…", "answer": "…"}}.'
            )
        if (keys := tuple(item)) not in roles_of_keys:
            roles_of_keys[keys] = _roles(Records(f"{source.path}, {place}", keys, ()), options)
        rows.append(_Row(place, item, roles_of_keys[keys]))
    return rows, list(dict.fromkeys(_describe(roles) for roles in roles_of_keys.values()))[:3]


def _nested_rows(document: Mapping[str, Any]) -> list[Any]:
    """The items of the one list of objects; of several, those of the lists that hold answers."""
    lists = [items for items in document.values() if isinstance(items, list) and items]
    lists = [items for items in lists if isinstance(items[0], dict)]
    return [row for items in lists if len(lists) == 1 or "answer" in map(_role, items[0]) for row in items]


def _table_rows(source: Source, options: ReadOptions) -> tuple[list[_Row], list[str]]:
    sheets = chosen_sheets(source.tables, source.path, options)
    headed = [(sheet, header) for sheet in sheets if (header := find_header(sheet, options, _header_fit))]
    headed = [pair for pair in headed if _header_fit(pair[0].rows.get(pair[1], [])) > 1] or headed[:1]
    rows, notes = [], []
    for sheet, header in headed or [(sheets[0], 0)]:
        prefix = f"'{sheet.name}' " if len(headed) > 1 else ""
        records = table_records(sheet, f"{source.path} {prefix}".strip(), header, prefix)
        roles = _roles(records, options)
        topics = filled_down(records, [roles["topic"]] if "topic" in roles else [])
        for record, topic in zip(records.rows, topics, strict=True):
            fields = {**record.cells, roles["topic"]: topic} if topic else record.cells
            rows.append(_Row(record.place, fields, roles))
        notes += [sentences(prefix.strip(), text) for text in (_describe(roles), *records.notes)]
    read = {sheet.name for sheet, _ in headed} or {sheets[0].name}
    unread = [repr(t.name) for t in source.tables if t.rows and t.name not in read and not options.sheet]
    return rows, notes + noted("replies_file.skipped_sheets", unread, "count.sheet")


def _rank(name: str) -> tuple[str, int]:
    known = ranked_names("reply_names")
    if name.startswith("column "):
        return "", 0
    return known.get(fold_name(name)) or known.get(fold_name(name.partition("(")[0]), ("", 0))


def _role(name: str) -> str:
    return _rank(name)[0]


def _header_fit(cells: Sequence[str]) -> int:
    named = set(map(_role, cells)) & {"question", "reference", "answer"}
    return len(named) if sum(map(bool, cells)) > 1 else 0


def _roles(records: Records, options: ReadOptions) -> Roles:
    settings = {role: wanted for role in _SETTABLE if (wanted := getattr(options, role))}
    roles = {
        role: records.require(wanted, role) for role, wanted in settings.items() if wanted.lower() != "none"
    }
    free = sorted(
        (name for name in records.names if name not in roles.values()), key=lambda name: _rank(name)[1]
    )
    for name in free:
        if _role(name) and _role(name) not in settings:
            roles.setdefault(_role(name), name)
    for role in ("answer", "reference"):
        rivals = [name for name in free if _role(name) == role and name != roles.get(role)]
        has_reference = "reference" in roles or "references" in roles
        same_name = [name for name in rivals if role in roles and _rank(name) == _rank(roles[role])]
        if role not in settings and (same_name or (rivals and role == "answer" and not has_reference)):
            raise InputError(
                f"{records.place}: both '{roles[role]}' and '{(same_name or rivals)[0]}' could hold "
                f"the {'bot' if role == 'answer' else 'FAQ'}'s answer. "
                "Name the bot's with adapter.answer, and the expected one with adapter.reference."
            )
    if "answer" not in roles or not roles.keys() & {"question", "reference", "references", "id"}:
        missing = "question" if "answer" in roles else "answer"
        raise InputError(
            f"{records.place} has no '{missing}' among {listed(records.names, 12) or 'its fields'}."
            f"{suggestion(missing, records.names)} Name the columns with adapter.question, adapter.reference "
            "and adapter.answer."
        )
    return roles


def _describe(roles: Roles) -> str:
    taken = "; ".join(f"{role} = '{roles[role]}'" for role in _SETTABLE if role in roles)
    columns = message("replies_file.columns", columns=taken)
    has_reference = roles.keys() & {"reference", "references"}
    return columns if has_reference else sentences(columns, message("replies_file.no_reference"))
