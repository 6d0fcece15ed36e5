"""`mode=trend`: a company's runs over time."""

from collections.abc import Sequence
from pathlib import Path

from ragcheck.analysis.trend import Step, by_bot, trend_of
from ragcheck.core.context import Context
from ragcheck.core.errors import ExitStatus, InputError, suggestion
from ragcheck.core.folders import MANIFEST, RESULTS, shown
from ragcheck.core.messages import message
from ragcheck.core.model import Verdict
from ragcheck.core.outcome import Run
from ragcheck.core.terminal import Terminal
from ragcheck.modes.printing import describe_change, right_text, score_text
from ragcheck.reporters.masking import masked_alike
from ragcheck.reporters.trend import write_trend_page
from ragcheck.reporters.wording import moment
from ragcheck.store.results import read_results


def trend(context: Context) -> int:
    settings, terminal = context.settings, context.terminal
    root = Path(str(settings.config.get("runs") or "outputs")).expanduser()
    runs, skipped = _read_runs(root, terminal)
    if not runs:
        raise InputError(
            f"There is no readable run in {root}. Name the folder that holds your runs with runs=."
        )
    names = sorted({run.info.name for run in runs})
    if settings.company and settings.company not in names:
        raise InputError(
            f"No run of '{settings.company}' is in {root}.{suggestion(settings.company, names)} "
            f"It has runs of: {', '.join(names)}."
        )
    bots = by_bot(run for run in runs if settings.company in (None, run.info.name))
    trends = {bot: trend_of(masked_alike(own, settings.report.mask)) for bot, own in bots.items()}
    for name, steps in trends.items():
        _print(name, steps, terminal)
    page = write_trend_page(context.output_folder(), trends, skipped, settings.report.language)
    terminal.say(f"Wrote {shown(page)}")
    return ExitStatus.OK


def _read_runs(root: Path, terminal: Terminal) -> tuple[list[Run], list[str]]:
    """The runs, and why any folder was skipped."""
    runs, skipped = [], []
    for folder in sorted({file.parent for name in (RESULTS, MANIFEST) for file in root.rglob(name)}):
        try:
            runs.append(read_results(folder))
        except InputError as error:
            terminal.warn(f"Skipped: {error}")
            skipped.append(str(error))
    return runs, skipped


def _print(name: str, steps: Sequence[Step], terminal: Terminal) -> None:
    rows = []
    for step in steps:
        summary, change = step.run.summary, step.change
        note = message(f"trend.{step.aside}") if step.aside else describe_change(change) if change else ""
        note += ", new grader" if step.new_grader else ""
        rows.append(
            [
                moment(step.time.isoformat()),
                shown(step.run.folder),
                right_text(summary),
                score_text(summary.score),
                " to ".join(map(score_text, summary.interval or ())),
                f"{summary.scored} of {summary.in_file}",
                summary.counts[Verdict.UNKNOWN],
                summary.counts[Verdict.ERROR],
                note + (" (see the page's warnings)" if change and change.warnings else ""),
            ]
        )
    terminal.say(name, "bold")
    terminal.table(["Started", "Run", "Right", "Score", "95%", "Scored", "UNKNOWN", "ERROR", "Change"], rows)
    terminal.say()
