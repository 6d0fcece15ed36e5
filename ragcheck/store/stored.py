"""Reads ragcheck's own versioned files."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from ragcheck.core.errors import InputError
from ragcheck.core.folders import MANIFEST, SWEEP_MANIFEST

FORMAT_VERSION = 1
RESTORE = "Restore it from a copy, or start a new run. Nothing was changed."


def check_version(data: Any, place: object) -> None:
    version = data.get("format_version") if isinstance(data, dict) else None
    if type(version) is not int:
        raise InputError(f"{place} is damaged: it has no format_version. {RESTORE}")
    if version > FORMAT_VERSION:
        raise InputError(
            f"{place} has format_version {version}, and this ragcheck reads up to {FORMAT_VERSION}. "
            "Upgrade ragcheck. Nothing was changed."
        )


@contextmanager
def reading(place: object) -> Iterator[None]:
    """Whatever goes wrong in taking a stored file apart means that it is damaged."""
    try:
        yield
    except OSError as error:
        raise InputError(f"{place} cannot be read: {error.strerror}. {RESTORE}") from error
    except KeyError as error:
        raise InputError(f"{place} is damaged: {error} is missing. {RESTORE}") from error
    except (ValueError, TypeError, AttributeError, RecursionError) as error:
        raise InputError(f"{place} is damaged: {error}. {RESTORE}") from error


def read_stored(path: Path) -> dict[str, Any]:
    with reading(path):
        data = json.loads(path.read_bytes())
    check_version(data, path)
    return dict(data)


def require_file(folder: Path, name: str) -> Path:
    """The file in a run's folder, or an error that says what the folder is instead."""
    if (folder / name).is_file():
        return folder / name
    if not folder.is_dir():
        problem = "is a file" if folder.exists() else "does not exist"
        raise InputError(f"{folder} {problem}. Name a run's folder, such as one under outputs/.")
    if (folder / SWEEP_MANIFEST).is_file():
        raise InputError(f"{folder} holds a sweep. Name one of its jobs, such as {folder / '0'}.")
    if (folder / MANIFEST).is_file():
        raise InputError(f"{folder} has no {name}. If the run was cut short, finish it with resume={folder}.")
    raise InputError(f"{folder} is not a whole run's folder: it has no {name}. Name one under outputs/.")
