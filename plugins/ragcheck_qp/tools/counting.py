"""Counts each registered tool once."""

import os
import re
import sys
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from ragcheck_qp.folder import list_files
from ragcheck_qp.tools.registrations import Registration, Registrations
from ragcheck_qp.tools.sources import SCRIPT_SUFFIXES, Sources
from ragcheck_qp.tools.tracer import Tracer
from ragcheck_qp.tools.values import Place, texts

_WORTH_TRACING = re.compile(rb"(?<!func)(?<!iter)(?<!setup)tool|mcp|input_?schema", re.IGNORECASE)
_ENTRY_POINTS = ("__main__", "main", "index", "cli", "server", "app")
_BUILD_FOLDERS = ("dist", "build", "out")


@dataclass(frozen=True)
class Tool:
    """A tool that an MCP server registers."""

    name: str
    file: str  # where it is registered, relative to the bot's folder
    line: int


@dataclass(frozen=True)
class ToolCount:
    """The distinct tools of a folder."""

    tools: tuple[Tool, ...]
    notes: tuple[str, ...]  # why the count may be off


def count_tools(root: Path, files: Sequence[Path] | None = None) -> ToolCount:
    root = root.resolve()
    sources = Sources(root, list_files(root) if files is None else files)
    starts = [
        file
        for file in sources.files
        if file.suffix in (".py", *SCRIPT_SUFFIXES) and _WORTH_TRACING.search(sources.read(file))
    ]
    tracer = Tracer(sources)
    with _deep_stack():
        tracer.trace(sorted(starts, key=lambda file: (file.stem not in _ENTRY_POINTS, len(file.parts))))
    found = list(tracer.registrations.found)
    for place in tracer.registrations.unresolved:
        note = f"(line {place.line}) registers tools that are named only at run time."
        is_blank_list = place in tracer.registrations.listings and all(one.place != place for one in found)
        if is_blank_list and (names := _defined_beside(place, tracer.registrations, sources)):
            found += [Registration(name, "", place, None) for name in names]
            note += " The tool definitions of its project are counted instead."
        sources.note(place.file, note)
    tools = [
        Tool(one.name, one.place.file.relative_to(root).as_posix(), one.place.line)
        for one in _distinct(_without_builds(found, root))
    ]
    return ToolCount(
        tuple(sorted(tools, key=lambda tool: (tool.file, tool.line))), tuple(dict.fromkeys(sources.notes))
    )


def _defined_beside(listing: Place, registrations: Registrations, sources: Sources) -> list[str]:
    """For a list that is loaded from files: the names of all that has a name and an input schema."""
    projects = {file.parent for file in sources.files if file.name in ("package.json", "pyproject.toml")}
    project = next((folder for folder in listing.file.parents if folder in projects), listing.file.parent)
    names = [
        name for file, value in registrations.definitions if project in file.parents for name in texts(value)
    ]
    listing_source = sources.read(listing.file)
    for file in sources.files:
        if file.suffix == ".json" and project in file.parents and os.fsencode(file.name) in listing_source:
            data = sources.data(file)
            tools = data.get("tools") if isinstance(data, dict) else data
            described = [tool for tool in tools if isinstance(tool, dict)] if isinstance(tools, list) else []
            names += [
                tool["name"]
                for tool in described
                if "inputSchema" in tool and isinstance(tool.get("name"), str)
            ]
    return names


def _without_builds(found: Sequence[Registration], root: Path) -> list[Registration]:
    """Compiled files count only where their source is not there, since they may be out of date."""

    def project_of_build(file: Path) -> Path | None:
        inside = [folder for folder in file.parents if folder != root and folder.is_relative_to(root)]
        return next((folder.parent for folder in reversed(inside) if folder.name in _BUILD_FOLDERS), None)

    projects = {file: project_of_build(file) for file in {one.place.file for one in found}}
    written = [file for file, project in projects.items() if project is None]
    stale = {
        file
        for file, project in projects.items()
        if project
        and any(source.is_relative_to(project / "src") or source.parent == project for source in written)
    }
    return [one for one in found if one.place.file not in stale]


def _distinct(found: Sequence[Registration]) -> list[Registration]:
    """A name counts twice only where two servers use it, and describe it differently."""
    by_name: dict[str, list[Registration]] = defaultdict(list)
    for one in dict.fromkeys(found):
        if all(_differ(one, other) for other in by_name[one.name]):
            by_name[one.name].append(one)
    return [one for group in by_name.values() for one in group]


def _differ(one: Registration, other: Registration) -> bool:
    apart = one.server != other.server if one.server and other.server else False
    return apart and bool(one.description and other.description) and one.description != other.description


@contextmanager
def _deep_stack() -> Iterator[None]:
    """Each traced call or import takes a dozen frames of our own."""
    limit = sys.getrecursionlimit()
    sys.setrecursionlimit(max(limit, 5000))
    try:
        yield
    finally:
        sys.setrecursionlimit(limit)
