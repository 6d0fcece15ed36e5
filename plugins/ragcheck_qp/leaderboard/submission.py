"""Checks what a bot sends: its shape, and that its figures follow from each other."""

import codecs
import json
import math
from collections.abc import Iterator, Mapping
from decimal import Decimal
from pathlib import Path
from typing import Annotated, Any

from jsonschema import Draft202012Validator
from jsonschema.exceptions import best_match
from pydantic import BaseModel, Field, ValidationError

from ragcheck_qp.formula import quality_power, tidy

_VALIDATOR = Draft202012Validator(json.loads(Path(__file__).with_name("submission.schema.json").read_bytes()))
_LEVELS = ("mcp", "skills", "agents")
_ITEM_FIELDS = ("name", "kind", "type", "total", "score", "out_of", "quality")
_ITEMS_KEPT = 20


class Refused(Exception):
    """The message tells the sender what to mend."""


class _Rating(BaseModel, strict=True):
    stars: Annotated[int, Field(ge=1, le=5)]


def read_stars(body: bytes) -> int:
    try:
        return _Rating.model_validate_json(body.removeprefix(codecs.BOM_UTF8)).stars
    except ValidationError:
        raise Refused('Send {"stars": N}, with a whole number from 1 to 5.') from None


def read_submission(body: bytes) -> dict[str, Any]:
    try:
        data = json.loads(body, parse_float=_finite, parse_constant=_finite)
    except (ValueError, RecursionError) as error:
        raise Refused(f"The body is not JSON: {str(error)[:200]}.") from None
    if fault := best_match(_VALIDATOR.iter_errors(data)):
        raise Refused(_encodable(f"At {fault.json_path[:100]}: {fault.message[-200:]}."))
    figures = _checked_figures(data)
    counts = data.get("counts")
    if counts and sum(counts[level] for level in _LEVELS) != figures["cp"]:
        raise Refused("cp must be the sum of counts.mcp, counts.skills and counts.agents.")
    return {
        **figures,
        "quality_scores": {level: (data.get("quality_scores") or {}).get(level) for level in _LEVELS},
        "counts": counts and {name: counts[name] for name in (*_LEVELS, "scored") if name in counts},
        "top_items": list(_items(data.get("top_items") or []))[:_ITEMS_KEPT],
    }


def _checked_figures(data: Mapping[str, Any]) -> dict[str, Any]:
    cp, qe, qp, ratio = (data.get(name) for name in ("cp", "quality_efficiency", "total_qp", "qp_ratio"))
    if qe is None or qp is None:
        if cp is None or (qe, qp, ratio) != (None, None, None):
            raise Refused(
                "With nothing scored, give cp, and null for quality_efficiency, total_qp and qp_ratio."
            )
        return {"cp": cp, "quality_efficiency": None, "total_qp": None, "qp_ratio": None}
    # A sender may have rounded each figure, so each may be off by half of its last digit.
    due, slack = quality_power(1, qe), _rounding(qe) / 100
    if ratio is not None and abs(ratio - due) > slack + min(_rounding(ratio), 0.005):
        raise Refused(
            f"qp_ratio must be 1 + (quality_efficiency - 50) / 100, which is {due:g}, not {ratio:g}."
        )
    if cp is None:
        if ratio is None:
            raise Refused("Give cp, or qp_ratio so that cp can be worked out.")
        cp = tidy(qp / ratio)
    elif abs(qp - cp * due) > cp * slack + _rounding(qp):
        raise Refused(
            f"total_qp must be cp * (1 + (quality_efficiency - 50) / 100), which is {cp * due:g}, not {qp:g}."
        )
    return {"cp": cp, "quality_efficiency": qe, "total_qp": qp, "qp_ratio": ratio or tidy(due)}


def _rounding(number: float) -> float:
    return 0.5 * 10.0 ** min(0, int(Decimal(repr(number)).as_tuple().exponent)) + 1e-9


def _items(given: Any) -> Iterator[dict[str, Any]]:
    """From a list, or from lists by kind. An item may be just a name."""
    for kind, items in given.items() if isinstance(given, dict) else [(None, given)]:
        for item in items:
            fields = ({"kind": kind} if kind else {}) | ({"name": item} if isinstance(item, str) else item)
            yield {name: _encodable(fields[name]) for name in _ITEM_FIELDS if name in fields}


def _encodable(value: Any) -> Any:
    """Without lone surrogates, which JSON can spell but no page can hold."""
    return value.encode("utf-8", "replace").decode() if isinstance(value, str) else value


def _finite(text: str) -> float:
    number = float(text)
    if not math.isfinite(number):
        raise ValueError(f"{text[:20]} is not a finite number")
    return number
