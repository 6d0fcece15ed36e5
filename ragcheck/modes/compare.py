"""`mode=compare`: two stored runs, paired by question."""

from dataclasses import asdict, replace

from ragcheck.analysis.compare import compare_runs
from ragcheck.analysis.gates import check_gates, require_checkable
from ragcheck.core.context import Context
from ragcheck.core.errors import ExitStatus, InputError
from ragcheck.core.folders import shown
from ragcheck.core.outcome import Comparison, Run
from ragcheck.core.terminal import Terminal
from ragcheck.files.writing import write_json
from ragcheck.reporters.comparison import write_comparison_page
from ragcheck.reporters.masking import masked_alike
from ragcheck.reporters.wording import Wording, describe_change
from ragcheck.store.results import read_results
from ragcheck.store.stored import FORMAT_VERSION

_MOST_LISTED = 30


def compare(context: Context) -> int:
    settings, terminal = context.settings, context.terminal
    if settings.run is None or settings.baseline is None:
        raise InputError("Name both runs: mode=compare run=outputs/NEW baseline=outputs/OLD")
    baseline, run = masked_alike(
        [read_results(settings.baseline), read_results(settings.run)], settings.report.mask
    )
    require_checkable(settings, (result.case for result in run.results))
    comparison = compare_runs(baseline, run)
    if not comparison.paired:
        raise InputError(
            f"No question was scored in both {settings.run} and {settings.baseline}. "
            "Compare two runs of the same questions."
        )
    run = replace(run, comparison=comparison)
    run = replace(run, gates=check_gates(run, settings.gate))

    folder = context.output_folder()
    page = write_comparison_page(folder, baseline, run, settings.report.language)
    figures = {"run": str(run.folder), **asdict(comparison), "gates": [asdict(gate) for gate in run.gates]}
    data = write_json(folder / "comparison.json", {"format_version": FORMAT_VERSION, **figures})
    _print(run, comparison, terminal)
    terminal.say(f"\nWrote {shown(data)}\nWrote {shown(page)}")
    if run.gates and run.exit_status is ExitStatus.INCOMPLETE:
        terminal.warn(
            "The run has errors or unasked questions, which the gates cannot see. Finish it with resume=."
        )
    return run.exit_status if run.gates else ExitStatus.OK


def _print(run: Run, comparison: Comparison, terminal: Terminal) -> None:
    english = Wording("en")
    terminal.say(
        f"Score {comparison.baseline_score:.2f} -> {comparison.score:.2f}: {describe_change(comparison)}. "
        f"{english('compare.paired', n=comparison.paired)}",
        "bold",
    )
    questions = {result.case.id: " ".join(result.case.question.split()) for result in run.results}
    for title, ids in (
        ("Newly failing", comparison.newly_failing),
        ("Newly passing", comparison.newly_passing),
    ):
        terminal.say(f"\n{title}: {len(ids)}")
        for name in ids[:_MOST_LISTED]:
            terminal.say(f"  {questions[name][:100]}")
        if len(ids) > _MOST_LISTED:
            terminal.say(f"  {english('page.more_in_report', n=len(ids) - _MOST_LISTED)}")
    for warning in comparison.warnings:
        terminal.warn(warning)
    for gate in run.gates:
        terminal.say(
            f"{gate.name} {'met' if gate.met else 'MISSED'}: {gate.detail}", "" if gate.met else "red"
        )
