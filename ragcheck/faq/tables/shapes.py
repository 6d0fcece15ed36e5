"""Other ways in which JSON holds pairs, brought to a list of objects."""

import re
from collections import defaultdict
from typing import Any

from ragcheck.faq.names import EXACT, WEAK, meaning
from ragcheck.faq.tables.columns import mostly_ask

_NUMBERED_KEY = re.compile(r"(.*?)[_.-]?(\d+)[_.-]?(\D*)")
_SPEAKERS = {"user": "question", "human": "question", "assistant": "answer", "gpt": "answer", "bot": "answer"}


def as_records(value: Any) -> Any:
    """A list of objects if `value` has one of the shapes below; else `value` itself."""
    if isinstance(value, dict) and value:
        return _from_columns(value) or _from_numbered_keys(value) or _from_mapping(value) or value
    if isinstance(value, list) and value:
        return _from_rows(value) or _from_chat(value) or _from_single_pairs(value) or value
    return value


def _from_columns(value: dict[str, Any]) -> list[Any] | None:
    """{"question": […], "answer": […]} and the other layouts of a data frame."""
    if isinstance(value.get("columns"), list) and isinstance(value.get("data"), list):
        return _from_rows([value["columns"], *value["data"]])
    if not all(isinstance(column, list | dict) for column in value.values()):
        return None
    roles = {meaning(key).role for key in value if meaning(key).strength == EXACT}
    columns = {key: dict(enumerate(col)) if isinstance(col, list) else col for key, col in value.items()}
    labels = next(iter(columns.values())).keys()
    if not {"question", "answer"} <= roles or any(column.keys() != labels for column in columns.values()):
        return None
    if not all(str(label).isdecimal() for label in labels):
        return None
    return [{key: column[label] for key, column in columns.items()} for label in labels]


def _from_numbered_keys(value: dict[str, Any]) -> list[Any] | None:
    """{"q1": …, "a1": …, "q2": …}, as in translation files."""
    pairs: dict[tuple[str, str], dict[str, str]] = defaultdict(dict)
    for key, text in value.items():
        if isinstance(text, str) and len(key) < 60 and (match := _NUMBERED_KEY.fullmatch(key)):
            prefix, _, name = re.sub("[.-]", "_", match[1]).rpartition("_")
            role = meaning(match[3] or name).role
            if role in ("question", "answer"):
                pairs[prefix, match[2]][role] = text
    whole = sum(len(pair) == 2 for pair in pairs.values())
    return list(pairs.values()) if whole > len(pairs) / 2 else None


def _from_mapping(value: dict[str, Any]) -> list[Any] | None:
    """{"How do I pay?": "By card."}"""
    if not any(" " in key or key.endswith(("?", "？")) for key in value) or not mostly_ask(list(value)[:200]):
        return None
    pairs = []
    for question, answer in value.items():
        if isinstance(answer, list) and any(isinstance(item, dict) for item in answer):
            return None
        whole = isinstance(answer, dict) and any(meaning(key).role == "answer" for key in answer)
        if isinstance(answer, dict) and not whole:
            return None
        pairs.append({"question": question, **(answer if whole else {"answer": answer})})
    return pairs


def _from_single_pairs(value: list[Any]) -> list[Any] | None:
    """[{"How do I pay?": "By card."}, …]"""
    if not all(isinstance(item, dict) and len(item) == 1 for item in value):
        return None
    pairs = [pair for item in value for pair in item.items()]
    if not mostly_ask([question for question, _ in pairs[:200]]) or any(
        isinstance(a, dict) for _, a in pairs
    ):
        return None
    return [{"question": question, "answer": answer} for question, answer in pairs]


def _from_rows(value: list[Any]) -> list[Any] | None:
    """[["question", "answer"], […], …], with or without that header."""
    if not all(isinstance(row, list) and not any(isinstance(c, list | dict) for c in row) for row in value):
        return None
    header = [str(cell) for cell in value[0]]
    roles = {meaning(name).role for name in header if meaning(name).strength in (EXACT, WEAK)}
    if {"question", "answer"} <= roles:
        return [dict(zip(header, row, strict=False)) for row in value[1:]]
    if mostly_ask([str(row[0]) for row in value[:200] if row]) and max(map(len, value)) == 2:
        return [dict(zip(("question", "answer"), row, strict=False)) for row in value]
    return [{f"column {number}": cell for number, cell in enumerate(row, 1)} for row in value]


def _from_chat(value: list[Any]) -> list[Any] | None:
    """[{"role": "user", "content": …}, {"role": "assistant", "content": …}], as in fine-tuning files."""
    if not all(isinstance(turn, dict) and ("role" in turn or "from" in turn) for turn in value):
        return None
    pairs: list[dict[str, Any]] = []
    for turn in value:
        role = _SPEAKERS.get(str(turn.get("role", turn.get("from"))))
        text = turn.get("content", turn.get("value"))
        if role and text is not None:
            if role == "question" or not pairs or "answer" in pairs[-1]:
                pairs.append({})
            pairs[-1][role] = text
    return pairs


def with_keys_as_questions(value: Any) -> Any:
    """The last resort: {"Refunds": "Within a week."} or {"Refunds": {"answer": …}}."""
    if not isinstance(value, dict) or len(value) < 2 or any(meaning(key).role for key in value):
        return value
    if all(isinstance(v, dict) and any(meaning(k).names("answer", EXACT) for k in v) for v in value.values()):
        return [{"question": key.replace("_", " "), **item} for key, item in value.items()]
    worded = sum(" " in key or not key.isascii() for key in value) > len(value) / 2
    if worded and all(isinstance(text, str) and " " in text for text in value.values()):
        return [{"question": key, "answer": text} for key, text in value.items()]
    return value
