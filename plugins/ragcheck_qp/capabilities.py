"""Finds a bot's skills and agents."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

import yaml

from ragcheck import InputError, Source
from ragcheck_qp.folder import in_test_folder

Kind = Literal["skills", "agents"]
MAX_FILE_BYTES = 1_000_000
_FRONT_MATTER = re.compile(r"\A\s*---[ \t]*\n(.{1,20000}?)\n(?:---|\.\.\.)[ \t]*(?:\n|\Z)", re.DOTALL)
_AGENT_FOLDERS = frozenset({"agents", "agent", "subagents", "sub-agents", ".agents"})
_OTHER_MARKDOWN_FOLDERS = frozenset(
    {
        "docs",
        "doc",
        "blog",
        "_posts",
        "commands",
        "rules",
        "output-styles",
        "memory",
        "skills",
        "issue_template",
    }
)
_PRIVATE_FILE = re.compile(
    r"^\.|\.(env|pem|key|p12|pfx)$|secret|credential|^id_[a-z0-9]+$|^tokens?\.", re.IGNORECASE
)


@dataclass(frozen=True)
class Capability:
    """A skill or an agent."""

    kind: Kind
    name: str
    file: str  # relative to the bot's folder
    text: str
    attachments: tuple[Path, ...] = ()
    folder: Path = Path()


@dataclass(frozen=True)
class Found:
    """What a folder holds, with notes on what was not counted."""

    capabilities: tuple[Capability, ...]
    notes: tuple[str, ...]


def find_capabilities(root: Path, files: Sequence[Path]) -> Found:
    skills = {file.parent: file for file in files if file.name.lower() == "skill.md"}
    attachments: dict[Path, list[Path]] = defaultdict(list)
    candidates: list[tuple[Kind, Path]] = []
    for file in files:
        home = next((folder for folder in file.parents if folder in skills), None)
        if home and file == skills[home]:
            candidates.append(("skills", file))
        elif home and not any(_PRIVATE_FILE.search(part) for part in file.relative_to(home).parts):
            attachments[home].append(file)
        if home in (None, root) and file.suffix.lower() == ".md" and file != skills.get(root):
            candidates.append(("agents", file))

    capabilities, notes = [], []
    first_with: dict[object, str] = {}
    for kind, file in sorted(candidates, key=lambda candidate: len(candidate[1].parts)):
        # A skill may well be named "test", so its own folder's name is not held against it.
        if file.parent != root and in_test_folder(
            file.parent.parent if kind == "skills" else file.parent, root
        ):
            continue
        place = file.relative_to(root)
        text = read_text(file)
        if text is None:
            if kind == "skills" or _in_folder(place, _AGENT_FOLDERS):
                notes.append(f"{place.as_posix()} cannot be read as text, and is not counted.")
            continue
        front, body = _split(text)
        if kind == "agents" and not _is_agent(place, front):
            continue
        name = _one_line(front.get("name")) or (file.parent.name if kind == "skills" else file.stem)
        own = tuple(attachments[file.parent]) if kind == "skills" else ()
        content = _one_line(front.get("description")), _one_line(body)
        marks = (kind, name.casefold()), (kind, content)
        if original := next((first_with[mark] for mark in marks if mark in first_with), None):
            notes.append(
                f"{place.as_posix()} has the name or the text of {original}, and is counted with it."
            )
            continue
        first_with.update(dict.fromkeys(marks, place.as_posix()))
        capabilities.append(Capability(kind, name[:200], place.as_posix(), text, own, file.parent))
    return Found(tuple(capabilities), tuple(notes))


def read_text(path: Path) -> str | None:
    """The start of a text file, in whatever encoding. None for anything else."""
    try:
        with path.open("rb") as stream:
            start = stream.read(MAX_FILE_BYTES)
        if len(start) == MAX_FILE_BYTES:  # half a character would pass for another encoding
            start = start.rpartition(b"\n")[0] or start
        source = Source(path, packed=start)
        text = source.text
    except (OSError, InputError):
        return None
    return unicodedata.normalize("NFC", text) if source.encoding_used else None


def _split(text: str) -> tuple[Mapping[str, object], str]:
    match = _FRONT_MATTER.match(text)
    if match is None:
        return {}, text
    try:
        front = yaml.load(match[1], yaml.BaseLoader)  # every value stays text
    except (yaml.YAMLError, RecursionError):
        # Assistants accept an unquoted description that holds a colon, so many real files have one.
        front = dict(re.findall(r"^([\w-]+):[ \t]*(.*)$", match[1], re.MULTILINE))
    return front if isinstance(front, dict) else {}, text[match.end() :]


def _is_agent(place: Path, front: Mapping[str, object]) -> bool:
    """Blog posts, docs and slash commands have front matter too."""
    if not front or place.name.lower() == "readme.md":
        return False
    if place.name.lower().endswith("agent.md") or _in_folder(place, _AGENT_FOLDERS):
        return not _in_folder(place, {"docs", "doc"}) or "name" in front
    return "name" in front and "description" in front and not _in_folder(place, _OTHER_MARKDOWN_FOLDERS)


def _in_folder(place: Path, names: Iterable[str]) -> bool:
    return not {part.lower() for part in place.parent.parts}.isdisjoint(names)


def _one_line(value: object) -> str:
    return " ".join(value.split()) if isinstance(value, str) else ""
