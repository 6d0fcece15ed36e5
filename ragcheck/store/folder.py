"""A run's folder: guarding the user's files in it, and keeping two writers out."""

import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from filelock import FileLock, Timeout

from ragcheck.core.errors import InputError
from ragcheck.core.folders import (
    CAPTURES,
    CHATS,
    CONFIG,
    MANIFEST,
    REPORT,
    RESULTS,
    SWEEP_MANIFEST,
    check_out,
)
from ragcheck.core.settings import Settings

_REPORTS = (RESULTS, REPORT, "junit.xml", "results.csv", "summary.md")


def check_out_for_run(settings: Settings) -> None:
    """A run writes files with common names, so a folder of the user's must not hold them."""
    check_out(settings)
    out = settings.out
    if out is None or settings.overwrite or (out / MANIFEST).exists():
        return
    for name in (CONFIG, *_REPORTS):
        if (out / name).exists():
            raise InputError(
                f"{out / name} is not a run's. Choose another out=, or replace it with overwrite=true."
            )


def clear(folder: Path) -> None:
    """Remove an earlier run's or sweep's files, and nothing else."""
    if (folder / SWEEP_MANIFEST).exists():
        (folder / "sweep.html").unlink(missing_ok=True)
        for job in folder.iterdir():
            if job.name.isdigit() and job.is_dir():
                clear(job)
    if (folder / MANIFEST).exists():
        shutil.rmtree(folder / CAPTURES, ignore_errors=True)
        for name in (CONFIG, *_REPORTS):
            (folder / name).unlink(missing_ok=True)
    for name in (CHATS, RESULTS, MANIFEST, SWEEP_MANIFEST):
        (folder / name).unlink(missing_ok=True)


@contextmanager
def locked(folder: Path) -> Iterator[None]:
    """The system frees the lock when its process ends, however it ends."""
    lock = FileLock(folder / ".lock", timeout=0)
    try:
        lock.acquire()
    except Timeout as error:
        raise InputError(f"Another ragcheck is writing {folder}. Wait for it, or stop it first.") from error
    except OSError as error:
        raise InputError(f"{folder} cannot be written: {error.strerror}.") from error
    try:
        yield
    finally:
        lock.release()
