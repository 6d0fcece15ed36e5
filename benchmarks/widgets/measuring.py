"""Runs a command, and watches the memory of all its processes."""

import json
import subprocess
import sys
import time
from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path

import psutil

CONCURRENCY = 4


@dataclass
class Usage:
    seconds: float = 0.0
    megabytes: list[float] = field(default_factory=list)  # proportional set size, about twice a second
    cpu: dict[int, float] = field(default_factory=dict)  # seconds by process, as last seen

    def __str__(self) -> str:
        return (
            f"{self.seconds:.1f} s, {sum(self.cpu.values()):.0f} s of CPU, peak {max(self.megabytes):.0f} MB"
        )


def measure(command: Iterable[object], folder: Path, environment: Mapping[str, str] | None = None) -> Usage:
    usage, began = Usage(), time.monotonic()
    with (folder / "output.log").open("a") as log:
        root = psutil.Popen(
            list(map(str, command)), cwd=folder, env=environment, stdout=log, stderr=subprocess.STDOUT
        )
    while True:
        total = 0
        for process in (root, *root.children(recursive=True)):
            with suppress(psutil.Error):
                total += process.memory_full_info().pss
                usage.cpu[process.pid] = sum(process.cpu_times()[:2])
        usage.megabytes.append(total / 1e6)
        with suppress(psutil.TimeoutExpired):
            root.wait(0.5)
            usage.seconds = time.monotonic() - began
            return usage


def results_in(folder: Path) -> dict:
    return json.loads((folder / "run/test-rag-results.json").read_text(encoding="utf-8"))


def run_ragcheck(
    url: str, expected: Mapping[str, str], folder: Path, *options: str
) -> tuple[Usage, list[str]]:
    """A whole run from the command line, with grading and the report. Returns its answers too."""
    folder.mkdir()
    questions = [{"question": question, "expected": answer} for question, answer in expected.items()]
    (folder / "questions.json").write_text(json.dumps(questions), encoding="utf-8")
    command = [
        sys.executable,
        "-m",
        "ragcheck",
        f"url={url}",
        "questions=questions.json",
        "out=run",
        f"concurrency={CONCURRENCY}",
    ]
    usage = measure([*command, "headless=true", "target.browser.loopback_only=true", *options], folder)
    results = results_in(folder)["results"]
    return usage, ["" if result["verdict"] == "ERROR" else result["answer"] for result in results]
