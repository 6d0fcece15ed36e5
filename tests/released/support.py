"""Helpers that reach ragcheck only as a user does: by the command line and the exported names."""

import json
import os
import re
import shutil
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

import httpx

from ragcheck.cli.main import main

HERE = Path(__file__).parent
STORED = HERE / "stored"
PLACEHOLDER = "/WORKING_FOLDER"
RESULTS = "test-rag-results.json"
REPORT = "test-rag-report.html"

contexts_seen = []


def remember_context(context):
    contexts_seen.append(context)
    return 0


def command(*arguments, status=0):
    assert main([str(argument) for argument in arguments]) == status


def read_json(path):
    return json.loads(Path(path).read_text("utf-8"))


def write(path, text):
    Path(path).parent.mkdir(parents=True, exist_ok=True)
    Path(path).write_text(text, "utf-8")


def contents(folder):
    return {path: path.read_bytes() for path in Path(folder).rglob("*") if path.is_file()}


@contextmanager
def unchanged(*folders):
    before = [contents(folder) for folder in folders]
    yield
    assert [contents(folder) for folder in folders] == before


def copy_stored(folder):
    shutil.copytree(STORED, folder, dirs_exist_ok=True)
    for path, content in contents(folder).items():
        if PLACEHOLDER.encode() in content:
            path.write_bytes(content.replace(PLACEHOLDER.encode(), folder.as_posix().encode()))
    # A checkout gives files arbitrary times, and a workbook that is newer than its JSON draws a notice.
    (folder / "data/moon/test-questions.json").touch()


def losses(released, now, place=""):
    """Where `now` lacks or changes something of `released`. Further keys are no loss."""
    if isinstance(released, dict) and isinstance(now, dict):
        found = [f"{place}.{key} is gone" for key in released if key not in now]
        kept = [key for key in released if key in now]
        return found + [loss for key in kept for loss in losses(released[key], now[key], f"{place}.{key}")]
    if isinstance(released, list) and isinstance(now, list | tuple) and len(released) == len(now):
        pairs = enumerate(zip(released, now, strict=True))
        return [loss for index, pair in pairs for loss in losses(*pair, f"{place}[{index}]")]
    return [] if released == now else [f"{place} was {released!r}, and is {now!r}"]


@contextmanager
def serving(*arguments, folder):
    """Starts a mode that serves on loopback, and yields a client for the address that it prints."""
    environment = {name: value for name, value in os.environ.items() if not name.endswith("_API_KEY")}
    environment |= {"RAGCHECK_CACHE": str(folder / "cache"), "PYTHONUTF8": "1"}
    with subprocess.Popen(
        [sys.executable, "-m", "ragcheck", *arguments],
        cwd=folder,
        env=environment,
        stdout=subprocess.PIPE,
        encoding="utf-8",
    ) as process:
        try:
            addresses = (re.search(r"http://127\.0\.0\.1:\d+", line) for line in process.stdout)
            address = next(filter(None, addresses), None)
            assert address, "The server ended before it printed its address."
            with httpx.Client(base_url=address[0], timeout=60, trust_env=False) as client:
                yield client
        finally:
            process.kill()
