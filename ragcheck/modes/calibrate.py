"""`mode=calibrate`: how far the grader agrees with a team, and the settings that would agree best."""

from ragcheck.calibration.examples import gather
from ragcheck.calibration.files import write_study
from ragcheck.calibration.options import read_options
from ragcheck.calibration.search import Tuning
from ragcheck.calibration.study import study
from ragcheck.core.context import Context
from ragcheck.core.errors import ExitStatus
from ragcheck.core.folders import check_out, shown
from ragcheck.grading.pipeline import Grading
from ragcheck.modes.calibrate_output import command, print_agreement, print_disagreements, print_fit
from ragcheck.runs.regrading import grade_stored
from ragcheck.store.known import manifest_for


def calibrate(context: Context) -> int:
    settings, terminal = context.settings, context.terminal
    options = read_options(settings)
    check_out(settings)
    examples = gather(context, options)
    for note in examples.notes:
        terminal.say(note)
    if any(answered.case.weights for answered in examples.answered):
        terminal.warn("The question file has weights of its own. The fitted ones replace them everywhere.")
    manifest = manifest_for(context, examples.cases)
    grading = Grading(context, examples.cases, manifest.known.knowledge)
    results = grade_stored(grading, manifest, examples.answered)
    found = study(
        examples, results, Tuning(settings.weights, settings.thresholds, settings.unsupported), options.folds
    )
    folder = context.output_folder()
    files = write_study(found, folder, settings.report.mask)

    print_agreement(found, terminal)
    print_disagreements(found, terminal, options.show, settings.report.mask)
    if found.fit:
        print_fit(found, found.fit, terminal)
    terminal.say()
    terminal.say(found.advice, "bold")
    for file in files:
        terminal.say(f"Wrote {shown(file)}")
    if found.fit:
        terminal.say(
            "To use the fitted settings:" if found.outcome == "better" else "To try them all the same:"
        )
        terminal.say(f"  {command(settings, found.fit.tuning, folder)}")
    failed = grading.stopped or any(s.failed for result in found.ungraded for s in result.scores.values())
    return ExitStatus.INCOMPLETE if failed else ExitStatus.OK
