"""Keeps judgements on disk, so that a question is paid for once, even by processes that run together."""

import hashlib
import json
from collections.abc import Callable, Mapping
from contextlib import ExitStack
from dataclasses import asdict
from pathlib import Path
from typing import Any

from filelock import FileLock
from pydantic import TypeAdapter

from ragcheck import InputError, Judgement, schema_fault, write_bytes

FORMAT_VERSION = 1
_JUDGEMENT = TypeAdapter(Judgement)


class JudgementCache:
    """A folder with one file for each question, named by its hash."""

    def __init__(self, folder: Path, warn: Callable[[str], None]) -> None:
        self._folder = folder
        self._warn = warn
        self._warned = False

    def fetch(
        self, question: list[str], schema: Mapping[str, Any], ask: Callable[[], Judgement]
    ) -> tuple[Judgement, bool]:
        """The judgement, and whether it was found. A failure is not kept, so the next run asks again."""
        key = hashlib.sha256(json.dumps([FORMAT_VERSION, question, schema]).encode()).hexdigest()
        path = self._folder / key[:2] / f"{key}.json"
        if found := _read(path, schema):
            return found, True
        with ExitStack() as held:
            try:
                path.parent.mkdir(parents=True, exist_ok=True)
                held.enter_context(FileLock(path.with_suffix(".lock")))
            except OSError:
                self._warn_once()
            if found := _read(path, schema):
                return found, True
            judgement = ask()
            try:
                write_bytes(
                    path, json.dumps({"format_version": FORMAT_VERSION, **asdict(judgement)}).encode()
                )
            except InputError:
                self._warn_once()
            return judgement, False

    def _warn_once(self) -> None:
        if not self._warned:
            self._warned = True
            self._warn(
                f"{self._folder} cannot be written, so the judge's answers are not kept. Set RAGCHECK_CACHE."
            )


def _read(path: Path, schema: Mapping[str, Any]) -> Judgement | None:
    try:
        judgement = _JUDGEMENT.validate_python(json.loads(path.read_bytes()))
    except (OSError, ValueError):
        return None
    return None if schema_fault(judgement.data, schema) else judgement
