"""sweep.html: the jobs of a sweep in one table, and the verdicts that depend on the weights."""

from collections.abc import Sequence
from pathlib import Path

from ragcheck.analysis.sensitivity import sensitivities
from ragcheck.core.context import Context
from ragcheck.core.outcome import Run
from ragcheck.reporters.masking import masked
from ragcheck.reporters.pages import write_page


def write_sweep_page(folder: Path, jobs: Sequence[tuple[str, Run | None]], context: Context) -> Path:
    """Each job is its label, such as "weights.keyword=0.3", and its run, or None if it failed."""
    options = context.settings.report
    runs = [masked(run) if run and options.mask else run for _, run in jobs]
    return write_page(
        folder / "sweep.html",
        "sweep.html",
        options.language,
        [run for run in runs if run],
        labels=[label for label, _ in jobs],
        runs_by_job=runs,
        sensitivities=sensitivities(runs),
    )
