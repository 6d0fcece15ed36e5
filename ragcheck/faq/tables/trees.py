"""The entries of a JSON or YAML document, wherever they are nested."""

import math
import re
from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from ragcheck.core.model import Faq
from ragcheck.core.wording import noted
from ragcheck.faq.names import EXACT, PARTIAL, WEAK, meaning, name_a_pair
from ragcheck.faq.options import ReadOptions
from ragcheck.faq.parts import with_notes
from ragcheck.faq.tables.columns import NoFaqError, asking_share, choose_columns
from ragcheck.faq.tables.entries import read_entries
from ragcheck.faq.tables.records import ITEM_MARK, Record, Records
from ragcheck.faq.tables.shapes import as_records, with_keys_as_questions
from ragcheck.faq.titles import asks, is_faq_title
from ragcheck.faq.words import is_language, words
from ragcheck.files.documents import Lines
from ragcheck.files.limits import MAX_COLUMNS, past_limit
from ragcheck.files.names import fold_name

# The keys under which an object keeps its own text, as in {"title": {"rendered": "…"}}.
_BODY_KEYS = ("text", "rendered", "value", "@value", "content", "body", "html")
_TEXT_KEYS = (*_BODY_KEYS, "name", "title", "label", "answer")
_WRAPPERS = ("attributes", "fields", "properties", "node", "_source", "metadata", "meta")
_TITLE_KEYS = ("name", "title", "label", "heading", "제목", "이름", "название", "заголовок")
_NO_PART_OF_ANSWER = ("other", "id", "state", "draft", "language", "frequency", "keywords", "topic")
_BY_TOPIC = "faq_by_topic"  # whose keys are the topics, whatever they look like
_NAMED, _TITLED, _UNNAMED = 2, 1, 0


@dataclass(frozen=True, slots=True)
class _Where:
    path: str = ""
    topic: str = ""
    language: str = ""


def read_tree(document: Any, path: Path, options: ReadOptions) -> Faq:
    finder = _Finder(options, as_records)
    finder.visit(document, _Where())
    if not (finder.found[_NAMED] or finder.found[_TITLED]):
        keyed = _Finder(options, with_keys_as_questions)
        keyed.visit(document, _Where())
        finder = keyed if keyed.found[_NAMED] else finder
    named, titled, unnamed = (finder.found[kind] for kind in (_NAMED, _TITLED, _UNNAMED))
    rows = named or _best_family(titled) or _best_family(unnamed)
    if len(rows) == 1 and not named and not _is_article(rows[0]):
        rows = []
    if not rows:
        raise NoFaqError(
            f'{path} holds no FAQ entries. It needs a list like [{{"question": "…", "answer": "…"}}]; '
            "other keys can be named with adapter.question and adapter.answer."
        )
    # What shares a list with entries is an entry too, if a broken one.
    lists, taken = {_parent(row) for row in rows}, set(map(id, rows))
    rows = [row for row in finder.in_order if id(row) in taken or _parent(row) in lists]
    names = list(dict.fromkeys(name for row in rows for name in row.cells))
    if len(names) > MAX_COLUMNS:
        raise past_limit(path, f"its entries have more than {MAX_COLUMNS:,} different keys")
    records = Records(str(path), names + sorted(finder.empty_keys - set(names)), rows)
    faq = read_entries(records, choose_columns(records, options), options, "read.keys")
    alike = titled + [row for row in unnamed if any(map(asks, row.cells.values()))]
    others = [row.place for row in alike if id(row) not in taken and _parent(row) not in lists]
    return with_notes(faq, *noted("read.other_keys", others, "count.object"))


def _is_article(row: Record) -> bool:
    """Whether a lone object is an entry, and not just anything with a name and a description."""
    return "title" in map(fold_name, row.cells) or asking_share(list(row.cells.values())) > 0


def _parent(row: Record) -> str:
    """The list that a record stands in; for a record under a key, its own place."""
    return re.sub(r"\[\d+\]$|^line \d+$", "[]", row.place)


def _best_family(rows: list[Record]) -> list[Record]:
    """Of objects with no telling keys, those that are alike and most like questions."""
    families = defaultdict(list)
    for row in rows:
        families[re.sub(r"\[\d+\]|^line \d+", "[]", row.place).count("[]"), tuple(row.cells)[:1]].append(row)

    def weight(family: list[Record]) -> float:
        sample = family[:200]
        asking = max(asking_share([row.cells.get(name, "") for row in sample]) for name in family[0].cells)
        return (0.1 + asking) * sum(len(cell) for row in family for cell in row.cells.values())

    if not families:
        return []
    best = max(families.values(), key=weight)
    telling = {name for name in best[0].cells if meaning(name).role in ("question", "answer")}
    keys = telling or set(best[0].cells)
    return [row for row in rows if keys <= row.cells.keys()]


class _Finder:
    """Collects a document's objects as records, by how surely their keys are an entry's."""

    def __init__(self, options: ReadOptions, reshape: Callable[[Any], Any]) -> None:
        self.found: dict[int, list[Record]] = defaultdict(list)
        self.in_order: list[Record] = []
        self.empty_keys: set[str] = set()
        self._reshape = reshape
        self._wanted = {
            fold_name(n): role for role in ("question", "answer") if (n := getattr(options, role))
        }

    def visit(self, value: Any, where: _Where) -> bool:
        """Collect the records in `value`, and tell whether it holds any entry."""
        value = self._reshape(value)
        if isinstance(value, dict):
            return self._visit_object(value, where)
        if not isinstance(value, list):
            return False
        held, strays = False, []
        for index, item in enumerate(value):
            place = f"line {value.numbers[index]}" if isinstance(value, Lines) else f"{where.path}[{index}]"
            if isinstance(item, dict | list):
                held |= self.visit(item, replace(where, path=place))
            elif item is not None:
                strays.append(Record(place, {}))
        if held:
            self.in_order += strays
        return held

    def _visit_object(self, value: dict[str, Any], where: _Where) -> bool:
        cells = _cells(value)
        question, answer = self._strengths(value.keys() | cells.keys(), cells)
        row = Record(where.path or "the top level", cells, where.topic, where.language)
        if name_a_pair(question, answer) and not self._holds_entries(value):
            self._add_named(row, value, where)
            return True
        title, held = _title(cells), False
        for key, child in value.items():
            if isinstance(child, dict | list):
                held |= self.visit(child, _inside(where, key, child, title, len(value)))
        if held:
            return True
        self._add(_TITLED if question and answer else _UNNAMED, row)
        return bool(question and answer and cells)

    def _add_named(self, row: Record, value: dict[str, Any], where: _Where) -> None:
        self._add(_NAMED, row)
        for key, child in value.items():
            if key not in row.cells and meaning(key).strength == EXACT:
                self.empty_keys.add(key)
            if isinstance(child, list) and key not in row.cells and self._holds_entries({key: child}):
                self.visit(child, replace(where, path=f"{where.path}.{key}"))  # follow-up questions

    def _add(self, kind: int, row: Record) -> None:
        self.in_order.append(row)
        if len(row.cells) > 1 or kind == _NAMED:
            self.found[kind].append(row)

    def _strengths(self, keys: set[str], cells: Mapping[str, str]) -> tuple[int, int]:
        best = {"question": 0, "answer": 0}
        for key in keys:
            role, strength = meaning(key)[:2]
            if self._wanted and fold_name(key) in self._wanted:
                role, strength = self._wanted[fold_name(key)], EXACT
            role = "question" if role == "paraphrases" and key in cells else role
            if role in best and (key in cells or role == "answer"):
                best[role] = max(best[role], strength)
        return best["question"], best["answer"]

    def _holds_entries(self, value: Mapping[str, Any]) -> bool:
        """Whether `value` is a section, whose own keys only look like an entry's."""
        own = [meaning(key) for key, child in value.items() if isinstance(child, str)]
        if any(m.names("question") for m in own) or value.keys() & _WRAPPERS:
            return False
        for child in value.values():
            first = child[0] if isinstance(child, list) and child else child
            cells = _cells(first) if isinstance(first, dict) else {}
            question, answer = self._strengths(set(cells), cells)
            if min(question, answer) >= WEAK and (isinstance(child, list) or question >= PARTIAL):
                return True
        return False


def _inside(where: _Where, key: str, child: Any, title: str, siblings: int) -> _Where:
    path = f"{where.path}.{key}".lstrip(".")
    if where.path.startswith(_BY_TOPIC) and not where.path.startswith(f"{_BY_TOPIC}["):
        return replace(where, path=path, topic=where.topic or key)
    if is_language(key):
        return replace(where, path=path, language=key)
    is_entry = isinstance(child, dict) and any(
        isinstance(text, str) and meaning(name).names("answer") for name, text in child.items()
    )
    plain = (
        fold_name(key) in words("containers")
        or is_entry
        or key.isdecimal()
        or (siblings == 1 and not where.path and is_faq_title(key.replace("_", " ")))
    )
    # The document's own title is no topic.
    if title and where.path and not is_faq_title(title):
        return _Where(path, title, where.language)
    return _Where(path, where.topic if plain or not key else key, where.language)


def _title(cells: Mapping[str, str]) -> str:
    topics = (text for name, text in cells.items() if meaning(name).role == "topic")
    titles = (text for name, text in cells.items() if name.lower().partition(".")[0] in _TITLE_KEYS)
    return next(topics, "") or next(titles, "")


def _cells(value: Mapping[str, Any]) -> dict[str, str]:
    cells: dict[str, str] = {}
    for key, child in value.items():
        if isinstance(child, dict) and key in _WRAPPERS:
            cells = _cells(child) | cells
        elif isinstance(child, dict) and child and all(map(is_language, child)):
            cells |= {f"{key}.{code}": text for code, part in child.items() if (text := _text(part, key))}
        elif text := _text(child, key):
            cells[key] = text
    return cells


def _text(value: Any, key: str) -> str:
    if isinstance(value, str):
        return value.strip()
    if value is None or (isinstance(value, float) and not math.isfinite(value)):
        return ""
    if isinstance(value, bool):
        return str(value).lower()
    if not isinstance(value, dict | list):
        return str(value)
    role = meaning(key).role
    if role in ("", "other"):
        return ""
    if isinstance(value, list):
        return ITEM_MARK.join(filter(None, (_text(item, key) for item in value)))
    if role == "answer":
        return _whole_text(value)
    if role == "question" and any(meaning(n).role == "answer" and n not in _BODY_KEYS for n in value):
        return ""  # an entry, not a question's text
    return _first_text(value, (*_TEXT_KEYS, "term", "question"), key)


def _first_text(value: dict[str, Any], names: Sequence[str], key: str) -> str:
    return next((text for name in names if (text := _text(value.get(name), key))), "")


def _whole_text(value: dict[str, Any]) -> str:
    """An answer given as an object: its text, or else all its parts, such as a summary and steps."""
    leaves = value.get("children")
    if isinstance(leaves, list) and all(isinstance(leaf, dict) and "text" in leaf for leaf in leaves):
        return "".join(str(leaf["text"]) for leaf in leaves)  # a paragraph of a rich-text editor
    if value.keys() & {"@type", "rendered", "answer_start"}:
        return _first_text(value, _TEXT_KEYS, "answer")
    lines = []
    for name, part in value.items():
        is_copy = name == "html" and "text" in value
        is_about = meaning(name).role in _NO_PART_OF_ANSWER and fold_name(name) not in ("note", "notes")
        if not (is_copy or is_about or isinstance(part, bool)) and (text := _text(part, "answer")):
            lines.append(text if meaning(name).role or ITEM_MARK in text else f"{name}: {text}")
    return "\n".join(lines)
