"""One run, from its manifest to its reports."""

import json
from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path

from ragcheck.analysis.compare import compare_runs
from ragcheck.analysis.gates import check_gates, require_checkable
from ragcheck.analysis.overrules import apply_overrules, read_overrules
from ragcheck.analysis.summary import summarize
from ragcheck.core.components import Aggregator, Reporter, Target
from ragcheck.core.context import Context
from ragcheck.core.errors import InputError, RagcheckError, describe, suggestion
from ragcheck.core.messages import message
from ragcheck.core.model import Answered, Case, Result
from ragcheck.core.outcome import Comparison, Run
from ragcheck.core.parallel import sparing_collections
from ragcheck.core.paths import sample_folder
from ragcheck.core.secrets import hidden_keys
from ragcheck.core.settings import Settings
from ragcheck.core.urls import is_loopback
from ragcheck.grading.pipeline import Grading
from ragcheck.grading.verdict import weights_for
from ragcheck.reporters.evidence import cited_entries
from ragcheck.reporters.masking import masked
from ragcheck.runs.asking import Asker
from ragcheck.runs.limits import Limits
from ragcheck.runs.overlap import preparing
from ragcheck.runs.regrading import Regrader, grade_stored, graded_alike
from ragcheck.runs.sharing import (
    logged_replies,
    note_shared_notices,
    take_from_siblings,
    turn_with_bot,
    unanswered,
)
from ragcheck.runs.unmasking import masked_again
from ragcheck.store.chatlog import ChatLog
from ragcheck.store.manifest import Manifest, keep_reading_settings
from ragcheck.store.results import read_results, write_results

INTERRUPTED = message("stopped.interrupted")


def build_target(context: Context, cases: Sequence[Case], sample: str | None) -> Target:
    choice = context.settings.target
    if choice.name == "auto":
        raise InputError("Which bot? Give its address with url=, or choose a target= (see --help).")
    context = replace(context, cases=tuple(cases), sample=sample_folder(sample) if sample else None)
    target: Target = context.create("target", choice.name, choice.options)
    return target


def _read_baseline(settings: Settings) -> Run | None:
    try:
        return read_results(settings.baseline) if settings.baseline else None
    except InputError as error:
        raise InputError(f"baseline: {error} To go without one, set baseline=null.") from error


def _require_known_weights(cases: Sequence[Case], context: Context) -> None:
    known = context.registry.names("scorer")
    for case in cases:
        for name in case.weights.keys() - known:
            raise InputError(
                f"Question '{case.id}': the weight '{name}' names no scorer.{suggestion(name, known)}"
            )


def _weights_used(cases: Sequence[Case], settings: Settings) -> dict[str, float]:
    """The settings' weights, but for those that the question file gives to all its questions."""
    weights = dict(settings.weights)
    for name in weights:
        if len(used := {weights_for(case, settings)[name] for case in cases}) == 1:
            weights[name] = used.pop()
    return weights


class Job:
    """The constructor builds every component, so that a wrong setting costs no chat."""

    def __init__(self, context: Context, manifest: Manifest) -> None:
        settings = context.settings
        self.context, self.manifest = context, manifest
        self.errors: list[RagcheckError] = []  # raised only once the stored replies are reported
        self.files: list[Path] = []
        require_checkable(settings, manifest.cases or manifest.others)
        _require_known_weights(manifest.cases, context)
        self._baseline = _read_baseline(settings)
        self._overrules = read_overrules(settings.overrules) if settings.overrules else None
        self._reporters: dict[str, Reporter] = {
            name: context.create("reporter", name, options) for name, options in settings.reporters.items()
        }
        self._aggregator: Aggregator | None = None
        if settings.aggregate.name != "mean":
            self._aggregator = context.create(
                "aggregator", settings.aggregate.name, settings.aggregate.options
            )
        self._target = None if manifest.info.rescored_from else self._build_target()
        # Last, so that a wrong setting is named before a model is downloaded.
        self._grading = Grading(context, manifest.cases + manifest.others, manifest.known.knowledge)

    @property
    def grader_notice(self) -> str:
        return self._grading.chosen.notice

    @property
    def billed(self) -> bool:
        if self._target is None or self.context.settings.replies:
            return False
        url = getattr(self._target, "url", "") or self.context.settings.url
        return bool(url and not is_loopback(url))

    def _build_target(self) -> Target:
        settings, info = self.context.settings, self.manifest.info
        hidden = hidden_keys({key: settings.config.get(key) for key in ("url", "target")})
        if hidden:
            raise InputError(f"Secrets are not saved with a run. Give {hidden[0]}=... again.")
        cases = self.manifest.cases + self.manifest.others
        self._target = build_target(self.context, cases, settings.company if info.sample else None)
        if info.sample and self.billed:
            raise InputError(
                f"'{settings.company}' here is a made-up sample, which is never sent to a real bot. Put "
                f"your own FAQ in data/{settings.company}/faq.json, or name it with faq=."
            )
        return self._target

    def finish(self, folder: Path, attempt: str) -> Run:
        """Ask what has no whole reply, grade everything, and report. The caller holds the folder's lock."""
        log = ChatLog(folder)
        if self.context.settings.resume:
            keep_reading_settings(folder, self.context.settings.composed)
        with preparing(self._grading) as prepare:
            try:
                stopped = self._ask(log, attempt, prepare)
            except KeyboardInterrupt:
                stopped = INTERRUPTED
            except RagcheckError as error:
                if not log.replies:
                    raise
                self.errors.append(error)
                stopped = describe(error)
        answered = logged_replies(self.manifest, log)
        if not stopped and len(answered) < len(self.manifest.cases) * self.manifest.info.repeats:
            stopped = message("stopped.no_stored_reply")
        with sparing_collections():
            results = grade_stored(self._grading, self.manifest, answered)
            run = self._conclude(results, folder, stopped or self._grading.stopped)
            self._report(run)
        return run

    def _ask(self, log: ChatLog, attempt: str, prepare: Callable[[Answered], None]) -> str:
        settings, manifest = self.context.settings, self.manifest
        target = self._target
        if target is None:
            return ""
        with turn_with_bot(log.folder, manifest):
            take_from_siblings(manifest, log, attempt, settings)
            if settings.replies:  # a recorded notice would only be read again
                todo = [(case, 0) for case in manifest.cases if (case.id, 0) not in log.replies]
            else:
                todo = unanswered(manifest, log, attempt, settings)
            limits = Limits(
                log.folder.parent if manifest.bot else log.folder, attempt, manifest.bot, settings
            )
            note_shared_notices(manifest, log, settings)  # the last attempt may have been killed
            if not todo:
                return ""

            def logged(item: Answered) -> None:
                prepare(replace(item, case=manifest.as_graded(item.case)))

            for item in logged_replies(self.manifest, log):  # from an earlier attempt
                logged(item)
            stopped = Asker(self.context, target, log, limits, logged).ask(todo)
            note_shared_notices(manifest, log, settings)
            return stopped

    def _conclude(self, results: list[Result], folder: Path, stopped: str) -> Run:
        settings, manifest = self.context.settings, self.manifest
        notes: list[str] = []
        if self._overrules is not None:
            results, notes = apply_overrules(results, self._overrules, settings.thresholds)
            for note in notes:
                self.context.terminal.warn(note)
        selected = len(manifest.cases)
        summary = summarize(results, in_file=selected + len(manifest.others), selected=selected)
        info = replace(
            manifest.info,
            stopped=stopped,
            grader_notice=self.grader_notice,
            unsupported=settings.unsupported,
            knowledge_digest=manifest.known.digest,
            notes=(*manifest.info.notes, *notes),
            cited=cited_entries(results, manifest.known.entries),
            weights=_weights_used(manifest.cases, settings),
            thresholds={"pass": settings.thresholds.passing, "partial": settings.thresholds.partial},
        )
        summary = replace(
            summary,
            aggregates=self._aggregate(results),
            usage=self._grading.usage(),
            grader=self._grading.chosen.identity,
        )
        plain = Run(info, summary, tuple(results), folder)
        run = masked(plain) if settings.report.mask else plain
        if self._baseline:
            run = replace(run, comparison=self._compare(self._baseline, plain, run))
        return replace(run, gates=check_gates(run, settings.gate, settings.typed))

    def _compare(self, baseline: Run, plain: Run, shared: Run) -> Comparison:
        warnings: tuple[str, ...] = ()
        if not graded_alike(baseline, plain):
            context = replace(self.context, grader_notice=self.grader_notice)
            again = Regrader(context, self.manifest).regraded(baseline, plain)
            said = message("warning.regraded_baseline", grader=self._grading.chosen.name)
            baseline, warnings = again.run, (said, *again.warnings)
        if self.context.settings.report.mask:
            baseline = masked_again(baseline)
        return compare_runs(baseline, shared, warnings)

    def _aggregate(self, results: Sequence[Result]) -> dict[str, dict[str, object]]:
        if self._aggregator is None:
            return {}
        name = self.context.settings.aggregate.name
        try:
            with self.context.registry.blaming("aggregator", name):
                return {
                    name: json.loads(json.dumps(dict(self._aggregator.aggregate(results)), allow_nan=False))
                }
        except RagcheckError as error:
            self.errors.append(error)
            return {}

    def _report(self, run: Run) -> None:
        self.files = [write_results(run)]
        for name, reporter in self._reporters.items():
            try:
                with self.context.registry.blaming("reporter", name):
                    if file := reporter.write(run, run.folder):
                        self.files.append(Path(file))
            except RagcheckError as error:
                self.errors.append(error)
