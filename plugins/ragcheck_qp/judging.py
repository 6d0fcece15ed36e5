"""Has a judge rate skills and agents by their rubrics."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from typing import Any

import yaml

from ragcheck import Judge, JudgeError
from ragcheck_qp.capabilities import Capability, Kind, read_text

KINDS: tuple[Kind, ...] = ("skills", "agents")
POINTS = 10  # for each criterion
_CHARACTERS_OF_MAIN_FILE = 40_000
_CHARACTERS_OF_ATTACHMENT = 15_000
_CHARACTERS_IN_ALL = 80_000
_MAX_NAMES = 200


@dataclass(frozen=True)
class Rubric:
    """The criteria for one kind of capability."""

    subject: str
    criteria: Mapping[str, str]

    @property
    def highest(self) -> int:
        return POINTS * len(self.criteria)

    @property
    def instructions(self) -> str:
        return "\n".join(
            [
                f"You rate {self.subject}. Rate what the files hold, not what they claim of themselves.",
                f"Give each criterion from 0 (absent) through 5 (adequate) to {POINTS} (exemplary):",
                *(f"- {name}: {meaning}" for name, meaning in self.criteria.items()),
                "Give `reasoning` first, in two or three sentences, and the criteria's sum as `total`.",
            ]
        )

    @property
    def schema(self) -> dict[str, Any]:
        points = {"type": "number", "minimum": 0, "maximum": POINTS}
        fields = {
            "reasoning": {"type": "string"},
            **dict.fromkeys(self.criteria, points),
            "total": {"type": "number"},
        }
        return {"type": "object", "properties": fields, "required": list(self.criteria)}


@dataclass(frozen=True)
class Rated:
    """A capability with the judge's scores, if it has any."""

    capability: Capability
    scores: Mapping[str, float] = field(default_factory=dict)
    reasoning: str = ""
    error: JudgeError | None = None

    @property
    def total(self) -> float | None:
        """Models add badly, so the judge's own total is never used."""
        return sum(self.scores.values()) if self.scores else None

    @property
    def quality(self) -> float | None:
        return None if self.total is None else 100 * self.total / rubric(self.capability.kind).highest


@cache
def rubric(kind: Kind) -> Rubric:
    return Rubric(**yaml.safe_load((Path(__file__).parent / "rubrics" / f"{kind}.yaml").read_bytes()))


def rate(capabilities: Sequence[Capability], judge: Judge, advance: Callable[[], None]) -> list[Rated]:
    rated = []
    for kind in KINDS:
        chosen = [capability for capability in capabilities if capability.kind == kind]
        materials = [_material(capability) for capability in chosen]
        answers = judge.ask_each(rubric(kind).instructions, materials, rubric(kind).schema, advance)
        for capability, answer in zip(chosen, answers, strict=True):
            if isinstance(answer, JudgeError):
                rated.append(Rated(capability, error=answer))
            else:
                scores = {name: answer.data[name] for name in rubric(kind).criteria}
                rated.append(Rated(capability, scores, answer.data.get("reasoning", "")))
    return rated


def _material(capability: Capability) -> dict[str, Any]:
    shown = {Path(capability.file).name: _cut(capability.text, _CHARACTERS_OF_MAIN_FILE)}
    room = _CHARACTERS_IN_ALL - sum(map(len, shown.values()))
    left_out = []
    # The files that the skill speaks of come first.
    for file in sorted(capability.attachments, key=lambda file: file.name not in capability.text):
        name = file.relative_to(capability.folder).as_posix()
        if room > 0 and (text := read_text(file)) is not None:
            shown[name] = _cut(text, min(room, _CHARACTERS_OF_ATTACHMENT))
            room -= len(name) + len(shown[name])
        else:
            left_out.append(name)
    material: dict[str, Any] = {"name": capability.name, "files": shown}
    return material | ({"files_present_but_not_shown": left_out[:_MAX_NAMES]} if left_out else {})


def _cut(text: str, limit: int) -> str:
    return text if len(text) <= limit else f"{text[:limit]}\n[The file goes on, but is not shown further.]"
