"""Keeps the model's outputs between runs, in an SQLite file that several processes may share."""

import sqlite3
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

Vectors = NDArray[np.float32]

FILE = "model-1.sqlite"  # the number is the format's version
_STORED = np.dtype("<f2")
_WAIT_SECONDS = 30


def as_stored(vectors: Vectors) -> Vectors:
    """Rounded as the store rounds, so that a second run gives the very same scores."""
    return vectors.astype(_STORED).astype(np.float32)


class Store:
    """A cache that cannot be used costs time, never a result. Without a folder, nothing is kept."""

    def __init__(self, folder: Path | None, warn: Callable[[str], None]) -> None:
        self._path = folder / FILE if folder else None
        self._warn = warn

    def get(self, key: bytes) -> Vectors | None:
        with self._guarded():
            if self._path:
                with closing(_connect(self._path)) as database:
                    for (blob,) in database.execute("SELECT value FROM outputs WHERE key = ?", (key,)):
                        return np.frombuffer(blob, _STORED).astype(np.float32)
        return None

    def put(self, key: bytes, vectors: Vectors) -> None:
        row = key, vectors.astype(_STORED).tobytes()
        with self._guarded():
            if self._path:
                with closing(_connect(self._path)) as database, database:
                    database.execute("INSERT OR REPLACE INTO outputs VALUES (?, ?)", row)

    @contextmanager
    def _guarded(self) -> Iterator[None]:
        try:
            yield
        except (OSError, ValueError, sqlite3.Error) as error:
            self._warn(
                f"The cache {self._path} cannot be used ({error}), so nothing is kept for the next run. "
                "Delete the file, or set RAGCHECK_CACHE to another folder."
            )
            self._path = None


def _connect(path: Path) -> sqlite3.Connection:
    path.parent.mkdir(parents=True, exist_ok=True)
    database = sqlite3.connect(path, timeout=_WAIT_SECONDS)
    try:
        database.execute("CREATE TABLE IF NOT EXISTS outputs (key BLOB PRIMARY KEY, value BLOB NOT NULL)")
    except sqlite3.Error:
        database.close()
        raise
    return database
