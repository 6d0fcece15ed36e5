"""The shape that a model is asked to answer in, and its text as a judgement."""

import json
import math
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from ragcheck import JudgeError, Judgement, message, schema_fault
from ragcheck_geval.weighting import CannotWeigh, Token, weighted_score

_MAX_ENUM = 11
_VALIDATED_HERE_ONLY = ("minimum", "maximum", "minLength", "maxLength", "minItems", "maxItems")
_THINKING = re.compile(r"\A\s*<think>.*?</think>", re.DOTALL)
_FENCED = re.compile(r"[^`{]*```(?:json)?(.*)```", re.DOTALL | re.IGNORECASE)


@dataclass(frozen=True)
class Completion:
    """A model's answer as it came."""

    text: str
    cut_off: bool = False
    tokens: Sequence[Token] = ()
    input_tokens: int = 0
    output_tokens: int = 0


def strict_schema(schema: Mapping[str, Any]) -> dict[str, Any]:
    """`schema` in the subset that both APIs enforce: closed objects, every field required, no limits."""
    strict = {key: value for key, value in schema.items() if key not in _VALIDATED_HERE_ONLY}
    if (scale := scale_of(schema)) and len(scale) <= _MAX_ENUM:
        strict["enum"] = list(scale)
    if "items" in schema:
        strict["items"] = strict_schema(schema["items"])
    if "properties" in schema:
        strict["properties"] = {name: strict_schema(part) for name, part in schema["properties"].items()}
        strict |= {"required": list(schema["properties"]), "additionalProperties": False}
    return strict


def scale_of(schema: Mapping[str, Any]) -> range | None:
    if schema.get("type") == "integer" and "minimum" in schema and "maximum" in schema:
        return range(schema["minimum"], schema["maximum"] + 1)
    return None


def read_judgement(completion: Completion, schema: Mapping[str, Any]) -> Judgement:
    try:
        data = _parse(completion.text)
    except (ValueError, RecursionError) as error:
        fault = message("judge.cut_off") if completion.cut_off else message("judge.not_json", error=error)
        raise JudgeError(fault, completion.text) from None
    if misfit := schema_fault(data, schema):
        raise JudgeError(message("judge.misfit", fault=misfit), completion.text)
    weighted, unweighted = {}, {}
    for name, part in schema.get("properties", {}).items():
        if (scale := scale_of(part)) and name in data:
            try:
                weighted[name] = weighted_score(completion.tokens, name, data[name], scale)
            except CannotWeigh as reason:
                unweighted[name] = str(reason)
    return Judgement(data, weighted, unweighted)


def _parse(text: str) -> Any:
    # JSON is never fished out of prose: there it may be a quotation from the reply being judged.
    text = _THINKING.sub("", text).strip()
    if fenced := _FENCED.fullmatch(text):
        text = fenced[1]
    return json.loads(
        text, strict=False, object_pairs_hook=_unambiguous, parse_float=_finite, parse_constant=_finite
    )


def _finite(text: str) -> float:
    if not math.isfinite(number := float(text)):
        raise ValueError(f"{text} is not a number")
    return number


def _unambiguous(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    fields = dict(pairs)
    if any(fields[name] != value for name, value in pairs):
        raise ValueError("a field has two values")
    return fields
