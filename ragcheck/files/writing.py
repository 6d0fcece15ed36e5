"""Writes files whole or not at all."""

import json
import os
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import chain
from pathlib import Path
from typing import Any

from ragcheck.core.characters import writable
from ragcheck.core.errors import InputError

_MOST_INDENTED = 1000
_ONE_LINE = json.JSONEncoder(ensure_ascii=False, allow_nan=False)


def write_bytes(path: Path, content: bytes) -> Path:
    return _write(path, [content])


def _write(path: Path, chunks: Iterable[bytes]) -> Path:
    draft = path.with_name(f".{path.name}.{os.getpid()}.tmp")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        try:
            with draft.open("wb") as file:
                file.writelines(chunks)
            draft.replace(path)
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        raise InputError(
            f"{path} cannot be written: {error.strerror}. Close it if it is open, or set another out=."
        ) from error
    return path


def write_text(path: Path, text: str, encoding: str = "utf-8") -> Path:
    return write_bytes(path, writable(text).encode(encoding))


def write_json(path: Path, data: Any) -> Path:
    return write_text(path, json.dumps(data, ensure_ascii=False, allow_nan=False, indent=2) + "\n")


def write_records(path: Path, heading: Mapping[str, Any], **lists: Sequence[Any]) -> Path:
    """JSON with `heading`'s keys and `lists`. Indenting is slow, so a long list has a line for each item."""
    if sum(map(len, lists.values())) <= _MOST_INDENTED:
        return write_json(path, {**heading, **lists})
    return write_shallow_json(path, {**heading, **lists}, levels=2)


def write_shallow_json(path: Path, data: Any, levels: int) -> Path:
    """JSON that is indented `levels` deep. Each value below that stands on one line."""
    return _write(path, (writable(piece).encode() for piece in chain(_pieces(data, levels), "\n")))


def _pieces(value: Any, levels: int, line_start: str = "\n") -> Iterator[str]:
    if not (levels and value and isinstance(value, dict | list)):
        yield _ONE_LINE.encode(value)
        return
    if isinstance(value, dict):
        brackets, items = "{}", [(f"{_ONE_LINE.encode(key)}: ", child) for key, child in value.items()]
    else:
        brackets, items = "[]", [("", child) for child in value]
    for index, (label, child) in enumerate(items):
        yield f"{',' if index else brackets[0]}{line_start}  {label}"
        yield from _pieces(child, levels - 1, line_start + "  ")
    yield line_start + brackets[1]
