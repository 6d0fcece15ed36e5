"""The question file."""

import math
import unicodedata
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from ragcheck.cases.building import asks_back, question_id
from ragcheck.cases.criteria import write_criteria
from ragcheck.cases.origin import ORIGIN_KEY
from ragcheck.cases.spellings import flatten, known_key
from ragcheck.core.errors import InputError
from ragcheck.core.model import Case
from ragcheck.files.names import fold_name
from ragcheck.files.source import Source
from ragcheck.files.writing import write_shallow_json

FORMAT_VERSION = 1
_LIST_NAMES = ("questions", "testquestions", "testcases", "cases", "tests", "items", "data")


@dataclass(frozen=True)
class QuestionFile:
    """A question file as it stands: no criteria are generated."""

    cases: Sequence[Case]
    extra: Mapping[str, Any] = field(default_factory=dict)  # the file's other keys, kept as they are
    encoding: str = ""  # of a text file that is not in UTF-8


def case_to_json(case: Case) -> dict[str, Any]:
    optional = {
        "forbidden": list(case.forbidden),
        "expect": case.expect,
        "references": list(case.references),
        "turns": list(case.turns),
        "paraphrases": list(case.paraphrases),
        "frequency": case.frequency,
        "entry_id": case.entry_id,
    }
    raw: dict[str, Any] = {
        "id": case.id,
        "topic": case.topic,
        "question": case.question,
        "expected": case.expected,
        **write_criteria(case.criteria),
        "follow_up_info": {"should_ask": case.should_ask},
        **{key: value for key, value in optional.items() if value not in (None, "", [])},
    }
    if case.weights:
        raw["scoring"] = {"weights": dict(case.weights)}
    for key, value in case.extra.items():
        if key not in raw:
            raw[key] = value
        elif isinstance(raw[key], dict) and isinstance(value, Mapping):  # the rest of a group
            raw[key] = raw[key] | dict(value)
        else:
            raw[f"_{key}"] = value
    return raw


def case_from_json(raw: Any, place: str) -> Case:
    """The question as it stands: no criteria are generated. `place` opens any error message."""
    from ragcheck.cases.fields import checked_fields  # slow to import, and generated questions need none

    if not isinstance(raw, Mapping):
        raise InputError(f'{place} must be an object such as {{"question": "…"}}, not {str(raw)[:60]!r}.')
    known, extra = flatten(raw, place)
    given = checked_fields(known, place)
    keys = {key: value for key, value in given if key not in ("keywords", "conditions")}
    keys["id"] = given.id or question_id(given.question, given.topic)
    keys["should_ask"] = asks_back(given.topic) if given.should_ask is None else given.should_ask
    keys["weights"] = {_scorer_name(name): weight for name, weight in given.weights.items()}
    return Case(**keys, criteria=given.criteria, extra=extra)


def read_question_file(path: Path, encoding: str | None = None) -> QuestionFile:
    source = Source(path)
    if encoding and ORIGIN_KEY.encode() not in source.content:  # with a generated file, it is the FAQ's
        source = Source(path, encoding)
    if source.kind in ("json", "yaml"):
        document = source.document if _is_clean(source) else _composed(source.document)
        placed, extra = _document_questions(document, path)
    elif source.kind in ("workbook", "csv", "text"):
        from ragcheck.cases.workbook import table_questions  # XlsxWriter is slow to import

        placed, extra = table_questions(source)
        placed = [(place, _composed(raw)) for place, raw in placed]
    else:
        raise InputError(f"{path} is not a question file, which is JSON or a workbook. For an FAQ, use faq=.")
    _check_version(extra.pop("format_version", FORMAT_VERSION), path)
    if not placed:
        raise InputError(
            f"{path} holds no questions. Add some, or generate them with mode=generate faq=FILE."
        )
    weights = _file_weights(extra, path)
    cases = _with_unique_ids(
        [(place, case_from_json(raw, f"{path}, {place}")) for place, raw in placed], path
    )
    if weights:
        cases = [replace(case, weights={**weights, **case.weights}) for case in cases]
    return QuestionFile(cases, extra, source.unusual_encoding)


def write_questions(path: Path, cases: Sequence[Case], extra: Mapping[str, Any] | None = None) -> Path:
    """Write a workbook if `path` ends in .xlsx, else JSON. `extra` holds the file's other keys."""
    extra = extra or {}
    shared = _file_weights(extra, path)
    # The file's weights stay in one place, where people can go on editing them.
    own = ({name: w for name, w in case.weights.items() if shared.get(name) != w} for case in cases)
    questions = [case_to_json(replace(case, weights=w)) for case, w in zip(cases, own, strict=True)]
    if path.suffix.lower() == ".xlsx":
        from ragcheck.cases.workbook import write_workbook

        return write_workbook(path, questions, {"format_version": FORMAT_VERSION, **extra})
    document = {"format_version": FORMAT_VERSION, "questions": questions, **extra}
    return write_shallow_json(path, document, levels=4)  # a criterion to a line is easy to edit


def _file_weights(extra: Mapping[str, Any], path: Path) -> Mapping[str, float]:
    """A file states its weights as a question does."""
    metadata = extra.get("metadata")
    keys = {**metadata, **extra} if isinstance(metadata, Mapping) else extra
    scoring = {key: value for key, value in keys.items() if key in ("scoring", "weights", "scoring_weights")}
    if not scoring:
        return {}
    shared = case_from_json({"question": "?", **scoring}, str(path))
    if shared.criteria or shared.forbidden:
        raise InputError(
            f"{path}: criteria under the file's 'scoring' would not be scored. Move them to a question."
        )
    return shared.weights


def _document_questions(document: Any, path: Path) -> tuple[list[tuple[str, Any]], dict[str, Any]]:
    if isinstance(document, list):
        document = {"questions": document}
    if not isinstance(document, dict):
        raise InputError(f'{path} must hold {{"questions": [...]}} or a list of questions.')
    _check_version(document.get("format_version", FORMAT_VERSION), path)
    if _is_question(document):
        document = {"questions": [document]}
    if faq_keys := {"faq_pairs", "faq_by_topic"} & document.keys():
        raise InputError(f"{path} is an FAQ ({min(faq_keys)}), not a question file. Use faq={path}.")
    names = [name for name in document if fold_name(name) in _LIST_NAMES and _questions_in(document[name])]
    names = names or [name for name in document if name != "retired" and _questions_in(document[name])]
    if not names and document.get("questions"):
        names = ["questions"]
    found = [
        raw
        for name in names
        for raw in _questions_in(document[name], name if len(names) > 1 else "", expected=True)
    ]
    placed = []
    for number, raw in enumerate(found, 1):
        named = f" ('{raw['id']}')" if isinstance(raw, dict) and raw.get("id") else ""
        placed.append((f"question {number}{named}", raw))
    return placed, {key: value for key, value in document.items() if key not in names}


def _questions_in(value: Any, topic: str = "", *, expected: bool = False) -> list[Any]:
    """The questions at any depth. Whatever shares a list with them is one too, so that none is skipped."""
    if _is_question(value):
        named = not topic or fold_name(topic) in _LIST_NAMES or any(known_key(k) == "topic" for k in value)
        return [value if named else {"topic": topic, **value}]
    if isinstance(value, dict):
        title = next((value[k] for k in ("topic", "category", "name") if isinstance(value.get(k), str)), "")
        return [
            raw
            for key, child in value.items()
            for raw in _questions_in(
                child,
                title or (topic if fold_name(key) in _LIST_NAMES or _is_question(child) else key),
                expected=fold_name(key) == "questions",
            )
        ]
    if not isinstance(value, list):
        return []
    found = [_questions_in(item, topic) for item in value]
    if not expected and not any(found):
        return []
    return [
        raw
        for item, inner in zip(value, found, strict=True)
        for raw in inner or (_questions_in({"question": item}, topic) if isinstance(item, str) else [item])
    ]


def _is_question(value: Any) -> bool:
    return isinstance(value, dict) and any(known_key(key) == "question" for key in value)


def _check_version(version: Any, path: Path) -> None:
    if str(version) not in (str(FORMAT_VERSION), f"{FORMAT_VERSION}.0"):
        raise InputError(
            f"{path} has format_version {version!r}, and this ragcheck reads version {FORMAT_VERSION}. "
            "If a newer ragcheck wrote it, upgrade."
        )


def _with_unique_ids(placed: list[tuple[str, Case]], path: Path) -> list[Case]:
    first: dict[str, str] = {}
    repeats: Counter[str] = Counter()
    cases = []
    for place, case in placed:
        repeats[case.id] += 1
        if first.setdefault(case.id, place) == place:
            cases.append(case)
        elif case.id == question_id(case.question, case.topic):
            cases.append(replace(case, id=f"{case.id}-{repeats[case.id]}"))
        else:
            raise InputError(
                f"{path}: {first[case.id]} and {place} have the same id '{case.id}'. Change or remove one id."
            )
    return cases


def _scorer_name(name: str) -> str:
    short = fold_name(name).removesuffix("weight").removesuffix("score").removesuffix("match").rstrip("s")
    return short if short in ("keyword", "condition", "followup") else name


def _is_clean(source: Source) -> bool:
    """Whether `_composed` would change nothing, which spares a copy of a large file."""
    suspect = any(sign in source.text for sign in ("\\u", "NaN", "Infinity"))
    return not suspect and unicodedata.is_normalized("NFC", source.text)


def _composed(value: Any) -> Any:
    """`value` with its text in NFC."""
    if isinstance(value, str):
        return unicodedata.normalize("NFC", value)
    if isinstance(value, dict):
        return {_composed(key): _composed(child) for key, child in value.items()}
    if isinstance(value, float) and not math.isfinite(value):
        return None  # how data frames write an empty cell
    return [_composed(child) for child in value] if isinstance(value, list) else value
