"""The folder that a command writes to, and the names of the files in a run's."""

import re
import secrets
from datetime import datetime
from pathlib import Path

from ragcheck.core.errors import InputError
from ragcheck.core.settings import Settings

MANIFEST = "run.json"
SWEEP_MANIFEST = "sweep.json"
CONFIG = "config.yaml"
CHATS = "chats.jsonl"
QUESTIONS = "test-questions.json"
RESULTS = "test-rag-results.json"
REPORT = "test-rag-report.html"
CAPTURES = "captures"
_OUTPUTS = Path("outputs")


def holds_run(folder: Path) -> bool:
    """A run that stopped before its first chat holds nothing worth keeping."""
    return any((folder / name).exists() for name in (CHATS, RESULTS, SWEEP_MANIFEST))


def check_out(settings: Settings) -> None:
    out = settings.out
    if out is None:
        return
    if out.exists() and not out.is_dir():
        raise InputError(f"out={out} is a file. Name a folder.")
    for key, stored in (("run", settings.run), ("baseline", settings.baseline)):
        if stored and out.resolve() in (stored.resolve(), stored.resolve().parent) and holds_run(out):
            raise InputError(f"'out' would overwrite the run that '{key}' reads. Choose another folder.")
    if holds_run(out) and not settings.overwrite:
        raise InputError(
            f"{out} already holds a run. Finish it with resume={out}, choose another folder, "
            "or replace it with overwrite=true."
        )


def new_folder(settings: Settings) -> Path:
    check_out(settings)
    name = re.sub(r"[^\w-]+", "-", settings.company or settings.mode)[:40]
    folder = settings.out or _OUTPUTS / f"{datetime.now():%Y%m%d-%H%M%S}-{name}-{secrets.token_hex(2)}"
    try:
        folder.mkdir(parents=True, exist_ok=True)
        if _OUTPUTS.resolve() in folder.resolve().parents and not (_OUTPUTS / ".gitignore").exists():
            (_OUTPUTS / ".gitignore").write_text("# Replies may hold customers' data.\n*\n", "utf-8")
    except OSError as error:
        raise InputError(f"{folder} cannot be made: {error.strerror}. Choose a folder with out=.") from error
    return folder.absolute()


def shown(path: Path) -> str:
    """The path as short as it can be typed from here."""
    try:
        return str(path.relative_to(Path.cwd()))
    except ValueError:
        return str(path)
