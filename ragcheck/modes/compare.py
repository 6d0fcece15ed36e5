"""`mode=compare`: two stored runs, paired by question."""

from dataclasses import asdict, replace

from ragcheck.analysis.compare import compare_runs
from ragcheck.analysis.gates import check_gates, require_checkable
from ragcheck.core.context import Context
from ragcheck.core.errors import ExitStatus, InputError
from ragcheck.core.folders import check_out, shown
from ragcheck.core.messages import message
from ragcheck.files.writing import write_json
from ragcheck.modes.compare_grading import under_one_grading
from ragcheck.modes.printing import describe_change, describe_pass_rates, print_changes_and_gates
from ragcheck.reporters.comparison import write_comparison_page
from ragcheck.reporters.masking import is_masked
from ragcheck.runs.unmasking import masked_again
from ragcheck.store.results import read_results
from ragcheck.store.stored import FORMAT_VERSION

_MOST_LISTED = 30


def compare(context: Context) -> int:
    settings, terminal = context.settings, context.terminal
    if settings.run is None or settings.baseline is None:
        raise InputError("Name both runs: mode=compare run=outputs/NEW baseline=outputs/OLD")
    baseline, run = read_results(settings.baseline), read_results(settings.run)
    require_checkable(settings, (result.case for result in run.results))
    check_out(settings)
    is_private = settings.report.mask or is_masked(baseline) or is_masked(run)
    baseline, run, regrading = under_one_grading(context, baseline, run)
    if is_private:  # both, so that their questions still pair and the page stays safe
        baseline, run = masked_again(baseline), masked_again(run)
    comparison = compare_runs(baseline, run, regrading)
    if not comparison.paired:
        raise InputError(
            f"No question was scored in both {settings.run} and {settings.baseline}. "
            "Compare two runs of the same questions."
        )
    run = replace(run, comparison=comparison)
    run = replace(run, gates=check_gates(run, settings.gate, settings.typed))

    folder = context.output_folder()
    page = write_comparison_page(folder, baseline, run, settings.report.language)
    figures = {"run": str(run.folder), **asdict(comparison), "gates": [asdict(gate) for gate in run.gates]}
    data = write_json(folder / "comparison.json", {"format_version": FORMAT_VERSION, **figures})
    scores = f"{comparison.baseline_score:.2f} -> {comparison.score:.2f}"
    paired = message("compare.paired", n=comparison.paired)
    rates = describe_pass_rates(baseline, run)
    terminal.say(f"{rates} Score {scores}: {describe_change(comparison)}. {paired}", "bold")
    print_changes_and_gates(run, terminal, _MOST_LISTED)
    terminal.say(f"\nWrote {shown(data)}\nWrote {shown(page)}")
    if run.gates and run.exit_status is ExitStatus.INCOMPLETE:
        terminal.warn(
            "The run has errors or unasked questions, which the gates cannot see. Finish it with resume=."
        )
    return run.exit_status if run.gates else ExitStatus.OK
