"""A sweep: plans every job, has a launcher run them, and ends with one table."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

from ragcheck.config.launching import launch, launcher_arguments
from ragcheck.config.loading import Composition, Loader
from ragcheck.config.overrides import OUT_KEYS, Override, expand_sweep, parse_override
from ragcheck.core.context import Context
from ragcheck.core.errors import ExitStatus, InputError, RagcheckError, describe
from ragcheck.core.folders import MANIFEST, RESULTS, SWEEP_MANIFEST, check_out, new_folder, shown
from ragcheck.core.model import Verdict
from ragcheck.core.outcome import Run
from ragcheck.core.paths import known_companies
from ragcheck.core.terminal import Terminal
from ragcheck.files.writing import write_json
from ragcheck.modes.printing import DEMO, resume_command, right_text, score_text
from ragcheck.modes.worker import GRADING_MODES, Order, Outcome, carry_out, read_outcome
from ragcheck.reporters.sweep import write_sweep_page
from ragcheck.runs.asking import new_attempt
from ragcheck.runs.cost import announce_cost
from ragcheck.runs.job import Job
from ragcheck.runs.planning import Plan, make_plan
from ragcheck.runs.sharing import Asked, bot_key, slots, unanswered
from ragcheck.store.chatlog import ChatLog
from ragcheck.store.folder import clear, locked
from ragcheck.store.manifest import read_manifest
from ragcheck.store.results import read_results
from ragcheck.store.stored import FORMAT_VERSION, read_stored, reading

_WORST_FIRST = (
    ExitStatus.INTERRUPTED,
    ExitStatus.BAD_INPUT,
    ExitStatus.INCOMPLETE,
    ExitStatus.GATE_MISSED,
    ExitStatus.OK,
)


@dataclass
class _Entry:
    label: str
    context: Context | None = None  # None if the job's settings or files are bad
    composition: Composition | None = None
    error: str = ""
    job: Job | None = None
    plan: Plan | None = None

    @property
    def grader_notice(self) -> str:
        """Handed on, so that a sweep tries for the model once, and all its jobs are graded alike."""
        return self.job.grader_notice if self.job else ""


def worst_status(statuses: Iterable[int]) -> int:
    return min(statuses, key=lambda s: _WORST_FIRST.index(s) if s in _WORST_FIRST else 1, default=0)


def start_sweep(overrides: Sequence[Override], loader: Loader) -> int:
    jobs = _jobs(overrides, loader)
    if any(override.key in OUT_KEYS for swept, _ in jobs for override in swept):
        raise InputError(
            "A sweep has one 'out', which holds 0/, 1/, … If the path has a comma, quote it: out=\"'a,b'\"."
        )
    entries: list[_Entry] = []
    notice = ""
    for swept, job in jobs:
        entries.append(_plan(" ".join(map(Override.shown, swept)), job, loader, notice))
        notice = notice or entries[-1].grader_notice
    first, composition = _first(entries)
    if any(entry.context and entry.context.settings.out != first.settings.out for entry in entries):
        loader.warn("The jobs name different folders. A sweep has one 'out', so it takes the first job's.")
    settings = replace(first.settings, company=None, mode="sweep")
    check_out(settings)
    _link_siblings(entries)
    announce_cost(first, _billed_chats(entries, None))
    folder = new_folder(settings)
    with locked(folder):
        check_out(settings)
        clear(folder)
        for number, entry in enumerate(entries):
            if entry.plan and entry.context:
                job_folder = new_folder(replace(entry.context.settings, out=folder / str(number)))
                entry.plan.store(job_folder, entry.context.settings)
        write_json(
            folder / SWEEP_MANIFEST,
            {
                "format_version": FORMAT_VERSION,
                "launcher": launcher_arguments(composition),
                "jobs": [{"label": entry.label, "error": entry.error} for entry in entries],
            },
        )
        return _launch(entries, folder, loader)


def resume_sweep(folder: Path, overrides: Sequence[Override], loader: Loader) -> int:
    path = folder / SWEEP_MANIFEST
    stored = read_stored(path)
    with reading(path):
        entries = [_Entry(job["label"], error=job["error"]) for job in stored["jobs"]]
        earlier = [override for text in stored["launcher"] if (override := parse_override(text))]
    if not any(override.key == "hydra/launcher" for override in overrides):
        overrides = [*(override for override in earlier if "launcher" in override.key), *overrides]
    # The sweep's own command may be typed again.
    retyped = [job for _, job in _jobs(overrides, loader)]
    if len(retyped) not in (1, len(entries)):
        raise InputError(
            f"A resumed sweep keeps its {len(entries)} jobs. Give resume= without the swept values."
        )
    notice = ""
    for number, entry in enumerate(entries):
        if not entry.error:
            job_folder = folder / str(number)
            entry.composition = loader.compose(
                [*retyped[number % len(retyped)], Override("resume", job_folder)]
            )
            entry.context = replace(loader.context(entry.composition.composed), grader_notice=notice)
            entry.job = Job(entry.context, read_manifest(job_folder))
            notice = notice or entry.grader_notice
    first, _ = _first(entries)
    chats = _billed_chats(entries, folder)
    with locked(folder):
        announce_cost(first, chats)
        return _launch(entries, folder, loader)


def _jobs(overrides: Sequence[Override], loader: Loader) -> list[tuple[list[Override], list[Override]]]:
    def choices_of(group: str) -> set[str]:
        return {
            *loader.composer(overrides).options(group),
            *(known_companies() if group == "company" else ()),
        }

    return expand_sweep(overrides, choices_of)


def _plan(label: str, overrides: Sequence[Override], loader: Loader, grader_notice: str) -> _Entry:
    try:
        composition = loader.compose(overrides)
        context = replace(loader.context(composition.composed), grader_notice=grader_notice)
        if context.settings.mode not in GRADING_MODES:
            return _Entry(label, context, composition)
        plan = make_plan(context)
        return _Entry(label, context, composition, job=Job(context, plan.manifest), plan=plan)
    except RagcheckError as error:
        return _Entry(label, error=str(error))


def _first(entries: Sequence[_Entry]) -> tuple[Context, Composition]:
    """The first job with good settings, which names the sweep's folder and launcher."""
    for entry in entries:
        if entry.context and entry.composition:
            return entry.context, entry.composition
    raise InputError(entries[0].error)


def _link_siblings(entries: Sequence[_Entry]) -> None:
    bots = {n: bot_key(e.context) for n, e in enumerate(entries) if e.context and e.plan}
    for number, entry in enumerate(entries):
        if entry.plan and entry.job:
            siblings = tuple(
                str(other) for other, bot in bots.items() if bot == bots[number] and other != number
            )
            entry.job.manifest = replace(entry.plan.manifest, bot=bots[number], siblings=siblings, copy_to="")
            entry.plan = replace(entry.plan, manifest=entry.job.manifest)


def _billed_chats(entries: Sequence[_Entry], stored: Path | None) -> int:
    """The distinct chats with real bots that no job has a whole reply to."""
    wanted: set[tuple[str, Asked]] = set()
    answered: set[tuple[str, Asked]] = set()
    for number, job in enumerate(entry.job for entry in entries):
        if job is None:
            continue
        todo = None
        if stored:
            log = ChatLog(stored / str(number))
            left = unanswered(job.manifest, log, new_attempt(), job.context.settings)
            todo = {(case.id, repeat) for case, repeat in left}
        for case, repeat, asked in slots(job.manifest) if job.billed else ():
            (wanted if todo is None or (case.id, repeat) in todo else answered).add((job.manifest.bot, asked))
    return len(wanted - answered)


def _launch(entries: Sequence[_Entry], folder: Path, loader: Loader) -> int:
    first, composition = _first(entries)
    terminal, attempt = first.terminal, new_attempt()
    terminal.say(f"Sweep of {len(entries)} jobs in {shown(folder)}")
    orders = [
        Order(
            entry.label,
            entry.context.settings.composed,
            folder / str(number),
            Path.cwd(),
            loader.folders,
            attempt,
            entry.grader_notice,
        )
        for number, entry in enumerate(entries)
        if entry.context
    ]
    missing = Outcome(ExitStatus.INCOMPLETE, "It did not finish.")
    try:
        launch(composition, partial(carry_out, orders), len(orders), folder)
    except KeyboardInterrupt:
        missing = Outcome(ExitStatus.INTERRUPTED, "It was interrupted.")
    except RagcheckError:
        raise
    except Exception as error:  # each launcher has its own error for a worker that died
        terminal.error(f"The launcher stopped: {describe(error)}")
    outcomes = [
        Outcome(ExitStatus.BAD_INPUT, entry.error)
        if entry.error
        else read_outcome(folder / str(n), attempt) or missing
        for n, entry in enumerate(entries)
    ]
    runs = [_stored_run(folder / str(number)) for number in range(len(entries))]
    labels = [entry.label or "(as typed)" for entry in entries]
    _print_table(labels, runs, outcomes, terminal)
    if any(runs):
        terminal.say(f"Wrote {shown(write_sweep_page(folder, list(zip(labels, runs, strict=True)), first))}")
    if any(outcome.status in (ExitStatus.INCOMPLETE, ExitStatus.INTERRUPTED) for outcome in outcomes):
        terminal.say(f"To finish it, asking only what has no whole reply: {resume_command(folder)}")
    return worst_status(outcome.status for outcome in outcomes)


def _stored_run(folder: Path) -> Run | None:
    return read_results(folder) if (folder / RESULTS).exists() and (folder / MANIFEST).exists() else None


def _print_table(
    labels: Sequence[str], runs: Sequence[Run | None], outcomes: Sequence[Outcome], terminal: Terminal
) -> None:
    rows: list[list[object]] = []
    for number, (label, run, outcome) in enumerate(zip(labels, runs, outcomes, strict=True)):
        figures: list[object] = ["-"] * (4 + len(Verdict))
        if run:
            summary = run.summary
            asked = f"{summary.asked}/{summary.in_file}"
            figures = [right_text(summary), score_text(summary.score), asked, summary.scored]
            figures += summary.counts.values()
        rows.append([number, label, *figures, int(outcome.status)])
    terminal.say()
    if any(run and run.info.demo for run in runs):
        terminal.say(DEMO, "cyan")
    terminal.table(["#", "Job", "Right", "Score", "Asked", "Scored", *Verdict, "Exit"], rows)
    for number, outcome in enumerate(outcomes):
        if outcome.message:
            terminal.error(f"Job {number}: {outcome.message}")
