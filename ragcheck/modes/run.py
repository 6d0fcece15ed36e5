"""`mode=run` and `mode=rescore`: a single run, new, resumed or rescored."""

import shutil
import webbrowser
from pathlib import Path

from ragcheck.core.context import Context
from ragcheck.core.folders import MANIFEST, REPORT, RESULTS, new_folder, shown
from ragcheck.core.outcome import Run
from ragcheck.modes.printing import print_run
from ragcheck.runs.asking import new_attempt
from ragcheck.runs.cost import announce_cost
from ragcheck.runs.job import INTERRUPTED, Job
from ragcheck.runs.planning import make_plan
from ragcheck.runs.sharing import unanswered
from ragcheck.store.chatlog import ChatLog
from ragcheck.store.folder import check_out_for_run, locked
from ragcheck.store.manifest import read_manifest


def run(context: Context) -> int:
    finished = run_single(context)
    report = finished.folder / REPORT
    if not context.settings.headless and context.terminal.interactive and report.exists():
        webbrowser.open(report.as_uri())
    return finished.exit_status


def run_single(context: Context) -> Run:
    resume = context.settings.resume
    job, run = _resume(context, resume) if resume else _start(context)
    print_run(run, job.files, context.terminal, context.settings.report.language)
    if run.info.stopped == INTERRUPTED:
        raise KeyboardInterrupt
    if job.errors:
        raise job.errors[0]
    if job.manifest.copy_to and not job.manifest.bot and not run.info.stopped:
        _copy_beside_questions(run, Path(job.manifest.copy_to), context)
    return run


def _start(context: Context) -> tuple[Job, Run]:
    settings = context.settings
    check_out_for_run(settings)
    plan = make_plan(context)
    job = Job(context, plan.manifest)
    if job.billed:
        announce_cost(context, len(plan.manifest.cases) * settings.repeats)
    folder = new_folder(settings)
    with locked(folder):
        check_out_for_run(settings)  # again, now that no other process can start here
        plan.store(folder, settings)
        context.terminal.say(f"Run folder: {shown(folder)}")
        return job, job.finish(folder, new_attempt())


def _resume(context: Context, folder: Path) -> tuple[Job, Run]:
    job, attempt = Job(context, read_manifest(folder)), new_attempt()
    # Read before the lock is made, so that a damaged folder is left as it is.
    todo = unanswered(job.manifest, ChatLog(folder), attempt, context.settings)
    with locked(folder):
        if job.billed:
            announce_cost(context, len(todo))
        return job, job.finish(folder, attempt)


def _copy_beside_questions(run: Run, folder: Path, context: Context) -> None:
    if (folder / MANIFEST).exists():
        return  # the question file lies in a stored run, whose results are its own
    try:
        for name in (RESULTS, REPORT):
            if (run.folder / name).exists():
                shutil.copyfile(run.folder / name, folder / name)
    except OSError as error:
        context.terminal.warn(f"No copy was put beside the question file, in {folder}: {error.strerror}.")
    else:
        context.terminal.say(f"A copy of the results and the report is in {shown(folder)}")
