"""Reads a rubric, and words it for a judge."""

import json
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import yaml

from ragcheck import InputError, schema_fault

_SHIPPED = Path(__file__).parent / "rubrics"
_MAX_BYTES = 100_000


@dataclass(frozen=True)
class Rubric:
    """What to judge a reply by, in which steps, and on what scale."""

    name: str
    criteria: tuple[str, ...]
    steps: tuple[str, ...]
    scale: Mapping[int, str]  # holds both ends; a meaning may be empty

    @property
    def lowest(self) -> int:
        return min(self.scale)

    @property
    def highest(self) -> int:
        return max(self.scale)

    def share(self, score: float) -> float:
        return min(1.0, max(0.0, (score - self.lowest) / (self.highest - self.lowest)))

    @property
    def instructions(self) -> str:
        return "\n".join(
            [
                "You grade one reply of a customer-support chatbot.",
                "\nCriteria:",
                *self.criteria,
                "\nSteps:",
                *(f"{number}. {step}" for number, step in enumerate(self.steps, 1)),
                f"\nScale, from {self.lowest} (worst) to {self.highest} (best):",
                *(f"{score}: {meaning}" for score, meaning in sorted(self.scale.items()) if meaning),
                "\nGive `reason` first, in one or two sentences in the question's language, then `score`.",
            ]
        )

    @property
    def schema(self) -> dict[str, Any]:
        score = {"type": "integer", "minimum": self.lowest, "maximum": self.highest}
        return {
            "type": "object",
            "properties": {"reason": {"type": "string"}, "score": score},
            "required": ["score"],
        }


def read_rubric(name: str) -> Rubric:
    """A rubric that ships with the plugin, or the one in the file of that name."""
    shipped = {path.stem: path for path in _SHIPPED.glob("*.yaml")}
    path = shipped.get(name) or Path(name).expanduser()
    if not path.is_file():
        raise InputError(
            f"There is no rubric '{name}'. Set scorers.geval.rubric to a YAML file or {', '.join(shipped)}."
        )
    try:
        if path.stat().st_size > _MAX_BYTES:
            raise InputError(f"{path} is over {_MAX_BYTES:,} bytes. Shorten the rubric.")
        data = yaml.safe_load(path.read_bytes())
    except (OSError, yaml.YAMLError, RecursionError) as error:
        raise InputError(f"{path} cannot be read as YAML in UTF-8: {error}") from error
    schema = json.loads((_SHIPPED / "rubric.schema.json").read_text("utf-8"))
    if fault := schema_fault(data, schema):
        raise InputError(f"{path}, {fault}. A rubric has criteria, steps and scale.")
    criteria = [data["criteria"]] if isinstance(data["criteria"], str) else data["criteria"]
    return Rubric(data.get("name", path.stem), tuple(criteria), tuple(data["steps"]), _scale(data, path))


def _scale(data: Mapping[str, Any], path: Path) -> dict[int, str]:
    scale = data["scale"]
    if isinstance(scale, dict) and set(scale) == {"min", "max"}:
        scale = [scale["min"], scale["max"]]
    whole = all(type(score) is int and 0 <= score <= 100 for score in scale)
    if not whole or len(set(scale)) < 2 or (isinstance(scale, list) and scale != sorted(scale)):
        raise InputError(
            f"{path}, at scale: give at least two whole numbers from 0 to 100, as [1, 5], "
            "or each with its meaning, as {1: wrong, 5: right}."
        )
    if isinstance(scale, list):
        return dict.fromkeys(scale, "")
    return {score: str(meaning or "") for score, meaning in scale.items()}
