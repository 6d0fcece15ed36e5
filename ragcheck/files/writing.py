"""Writes files whole or not at all."""

import json
import os
from collections.abc import Mapping, Sequence
from functools import partial
from pathlib import Path
from typing import Any

from ragcheck.core.characters import writable as writable
from ragcheck.core.errors import InputError

_MOST_INDENTED = 1000
_dumps = partial(json.dumps, ensure_ascii=False, allow_nan=False)


def write_bytes(path: Path, content: bytes) -> Path:
    draft = path.with_name(f".{path.name}.{os.getpid()}.tmp")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        try:
            draft.write_bytes(content)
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
    return write_text(path, _dumps(data, indent=2) + "\n")


def write_records(path: Path, heading: Mapping[str, Any], **lists: Sequence[Any]) -> Path:
    """JSON with `heading`'s keys and `lists`. Indenting is slow, so a long list has a line for each item."""
    if sum(map(len, lists.values())) <= _MOST_INDENTED:
        return write_json(path, {**heading, **lists})
    parts = [writable(_dumps(heading, indent=2)).removesuffix("\n}").encode()]
    for key, items in lists.items():
        lines = b",".join(b"\n    " + writable(_dumps(item)).encode() for item in items)
        parts += [f',\n  "{key}": ['.encode(), lines, b"\n  ]"]
    return write_bytes(path, b"".join([*parts, b"\n}\n"]))
