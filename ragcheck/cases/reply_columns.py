"""The columns of a replies file that hold a reply's other parts: sources, reasoning and staff messages."""

from collections.abc import Iterable, Mapping
from typing import Any

from ragcheck.core.model import Reply
from ragcheck.files.names import fold_name
from ragcheck.files.source_texts import source_texts

_NAMES = {
    "sources": "sources contexts retrievedcontexts retrievedcontext retrievalcontext sourcedocuments "
    "retrieveddocuments retrieveddocs 검색문서 검색된문서 참고문서 источники",
    "reasoning": "reasoning reasoningcontent thinking",
    "staff": "staff",
}
_PARTS = {name: part for part, names in _NAMES.items() for name in names.split()}
# What a table has in place of nothing, or as a flag. As a staff message it would fail a right reply.
_NO_TEXT = {"", "nan", "none", "null", "na", "false", "true", "no", "yes", "n", "y", "0", "1", "없음", "нет"}


def part_columns(names: Iterable[str]) -> dict[str, str]:
    """The part that each such column holds."""
    return {name: _PARTS[fold_name(name)] for name in map(str, names) if fold_name(name) in _PARTS}


def with_parts(answer: str, fields: Mapping[str, Any], columns: Mapping[str, str]) -> Reply:
    def cells(part: str) -> list[Any]:
        values = (fields.get(name) for name in columns if columns[name] == part)
        return [value for value in values if not _stands_for_nothing(value)]

    return Reply(
        answer,
        sources=tuple(source_texts(cells("sources"))),
        reasoning="\n\n".join(source_texts(cells("reasoning"))),
        staff="\n".join(source_texts(cells("staff"))),
    )


def _stands_for_nothing(value: Any) -> bool:
    return isinstance(value, str) and len(value) < 10 and fold_name(value) in _NO_TEXT
