"""JSON Schemas of the files that ragcheck reads and writes."""

import json
from collections.abc import Iterable
from functools import cache
from pathlib import Path
from typing import Any

from jsonschema import Draft202012Validator
from jsonschema.exceptions import best_match

from ragcheck.core.errors import InputError


@cache
def _validator(name: str) -> Draft202012Validator:
    return Draft202012Validator(json.loads((Path(__file__).parent / f"{name}.json").read_text("utf-8")))


def validate(data: Any, schema: str, place: str, fix: str = "Mend it and try again.") -> None:
    """Raise an `InputError` that names the first place where `data` departs from `{schema}.json`."""
    error = best_match(_validator(schema).iter_errors(data))
    if error is not None:
        message = (
            error.message if len(error.message) < 200 else f"{error.message[:80]} … {error.message[-80:]}"
        )
        raise InputError(f"{place}{_json_path(error.absolute_path)}: {message}. {fix}")


def _json_path(steps: Iterable[str | int]) -> str:
    path = "".join(f"[{step}]" if isinstance(step, int) else f".{step}" for step in steps).lstrip(".")
    return f", at {path}" if path else ""
