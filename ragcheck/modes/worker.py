"""One job of a sweep, perhaps in another process. It records its outcome, since launchers drop results."""

import json
import os
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from ragcheck.config.loading import Loader
from ragcheck.core.errors import ExitStatus, RagcheckError, describe
from ragcheck.core.model import Verdict
from ragcheck.core.settings import Composed
from ragcheck.core.terminal import Terminal
from ragcheck.files.writing import write_json
from ragcheck.modes import run_mode
from ragcheck.runs.job import INTERRUPTED, Job
from ragcheck.store.folder import locked
from ragcheck.store.manifest import read_manifest

GRADING_MODES = ("run", "rescore")

_OUTCOME = ".outcome.json"


@dataclass(frozen=True)
class Order:
    """All that a worker needs to do one job."""

    label: str
    composed: Composed
    folder: Path
    working_folder: Path
    config_folders: Sequence[Path]
    attempt: str
    grader_notice: str = ""  # set if `grader=auto` had to take the rules when the sweep was planned


@dataclass(frozen=True)
class Outcome:
    """How a job ended."""

    status: int
    message: str = ""


def carry_out(orders: Sequence[Order], number: int) -> None:
    order = orders[number]
    try:
        outcome = _outcome(order)
    except RagcheckError as error:
        outcome = Outcome(error.exit_status, str(error))
    except Exception as error:  # a sweep runs every job
        outcome = Outcome(ExitStatus.BAD_INPUT, describe(error))
    write_json(order.folder / _OUTCOME, {"attempt": order.attempt, **vars(outcome)})
    if outcome.status == ExitStatus.INTERRUPTED:
        raise KeyboardInterrupt


def read_outcome(folder: Path, attempt: str) -> Outcome | None:
    try:
        recorded = json.loads((folder / _OUTCOME).read_bytes())
    except (OSError, ValueError):
        return None
    return Outcome(recorded["status"], recorded["message"]) if recorded["attempt"] == attempt else None


def _outcome(order: Order) -> Outcome:
    os.chdir(order.working_folder)
    context = Loader(Terminal(), order.config_folders).context(order.composed)
    context.terminal.say(f"Job {order.folder.name}: {order.label}")
    if context.settings.mode not in GRADING_MODES:
        return Outcome(run_mode(replace(context, settings=replace(context.settings, out=order.folder))))
    job = Job(replace(context, grader_notice=order.grader_notice), read_manifest(order.folder))
    with locked(order.folder):
        run = job.finish(order.folder, order.attempt)
    if run.info.stopped == INTERRUPTED:
        return Outcome(ExitStatus.INTERRUPTED, INTERRUPTED)
    if job.errors:
        raise job.errors[0]
    problems = [
        run.info.stopped,
        *(f"ERROR: {result.reason}" for result in run.results if result.verdict is Verdict.ERROR),
        *(f"{gate.name} missed: {gate.detail}" for gate in run.gates if not gate.met),
    ]
    return Outcome(run.exit_status, next(filter(None, problems), ""))
