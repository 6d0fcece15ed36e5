"""JSON Schemas of the files that ragcheck reads and writes."""

import json
from functools import cache
from pathlib import Path
from typing import Any

from ragcheck.core.errors import InputError


@cache
def _schema(name: str) -> Any:
    return json.loads(Path(__file__).with_name(f"{name}.json").read_bytes())


def validate(data: Any, schema: str, place: str, fix: str = "Mend it and try again.") -> None:
    """Raise an `InputError` that names the first place where `data` departs from `{schema}.json`."""
    if schema == "faq" and isinstance(data, dict) and _is_usual_faq(data):
        return
    from jsonschema import Draft202012Validator, exceptions  # slow to import, and most runs need none

    error = exceptions.best_match(Draft202012Validator(_schema(schema)).iter_errors(data))
    if error is not None:
        where = f", at {error.json_path.lstrip('$.')}" if error.absolute_path else ""
        what = error.message if len(error.message) < 200 else f"{error.message[:80]} … {error.message[-80:]}"
        raise InputError(f"{place}{where}: {what}. {fix}")


def _is_usual_faq(data: dict[str, Any]) -> bool:
    """Lists of entries with plain values, in which `faq.json` can find no fault."""
    topics = data.get("faq_by_topic", {})
    lists = [data.get("faq_pairs", []), *(topics.values() if isinstance(topics, dict) else [topics])]
    return all(isinstance(entries, list) and all(map(_is_usual_entry, entries)) for entries in lists)


def _is_usual_entry(entry: Any) -> bool:
    return (
        isinstance(entry, dict)
        and all(isinstance(entry.get(key, ""), str) for key in ("question", "q"))
        and type(entry.get("frequency", "")) in (str, int, float)
    )
