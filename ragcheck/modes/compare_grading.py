"""For `mode=compare`: brings two stored runs under one grading."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from importlib.metadata import version
from typing import cast, get_args

from ragcheck.cases.known import Known
from ragcheck.cases.sources import load_questions
from ragcheck.config.builtin import user_folders_of
from ragcheck.config.loading import Loader
from ragcheck.config.overrides import Override
from ragcheck.core.context import Context
from ragcheck.core.errors import RagcheckError
from ragcheck.core.knowledge import Document
from ragcheck.core.messages import message
from ragcheck.core.model import Case, Cause
from ragcheck.core.outcome import Run
from ragcheck.core.paths import USER_FOLDERS
from ragcheck.core.settings import Choice, Thresholds
from ragcheck.grading.verdict import Unsupported
from ragcheck.runs.regrading import Regrader, graded_alike
from ragcheck.runs.unmasking import unmasked
from ragcheck.store.known import known_again, typed_source
from ragcheck.store.manifest import Manifest, read_manifest

_OF_GRADING = ("grader", "unsupported", "knowledge", "faq")


def under_one_grading(context: Context, baseline: Run, run: Run) -> tuple[Run, Run, list[str]]:
    """Both runs as the newer one is graded, and warnings that say so. With none, nothing was regraded."""
    typed = {key.partition(".")[0] for key in context.settings.typed}.intersection(_OF_GRADING)
    if not typed and (graded_alike(baseline, run) or not (run.summary.grader or baseline.summary.grader)):
        return baseline, run, []
    is_run_newer = bool(run.summary.grader) or not baseline.summary.grader
    newer, older = (run, baseline) if is_run_newer else (baseline, run)
    newer = replace(newer, results=tuple(unmasked(newer)))
    context, manifest, is_its_own = _grading_of(newer, context, typed)
    chosen = context.chosen_grader
    info = replace(
        newer.info,
        version=version("ragcheck"),
        unsupported=context.settings.unsupported,
        knowledge_digest=manifest.known.digest,
    )
    today = replace(newer, info=info, summary=replace(newer.summary, grader=chosen.identity), results=())
    regrader = Regrader(replace(context, grader_notice=chosen.notice), manifest)
    steps = []
    if not (is_its_own and graded_alike(newer, today)):  # a typed setting, or a later grader than its own
        steps.append(regrader.regraded(newer, today, whole=True))
        newer = steps[-1].run
    steps.append(regrader.regraded(older, newer, whole=True))
    older = steps[-1].run
    which = "both" if len(steps) > 1 else "baseline" if is_run_newer else "run"
    warnings: list[str] = [message(f"warning.regraded_{which}", grader=chosen.name)]
    if not is_its_own and "faq" not in typed and any(r.unsupported for r in (*newer.results, *older.results)):
        warnings.append(message("warning.faq_lost"))
    warnings += [warning for step in steps for warning in step.warnings]
    return (older, newer, warnings) if is_run_newer else (newer, older, warnings)


def _grading_of(run: Run, context: Context, typed: set[str]) -> tuple[Context, Manifest, bool]:
    """The run's settings and questions under what was typed, and whether its folder still holds them."""
    given = context.settings
    stored = _stored(run, context)
    own, manifest = stored or _from_results(run, context)
    settings = replace(own.settings, **{key: getattr(given, key) for key in typed})
    if "grader" not in typed and run.summary.grader.get("name") == "rules":
        settings = replace(settings, grader=Choice("rules"))  # `auto` could now take another
    # Of its stored settings, those that name files would be read again.
    reading = replace(context, settings=replace(given, typed=frozenset(typed)))
    source = typed_source(reading)
    known = known_again(manifest.known, load_questions(source) if source else None, reading)
    manifest = replace(manifest, known=known.with_answers_of(manifest.cases))
    return replace(own, settings=settings), manifest, stored is not None


def _stored(run: Run, context: Context) -> tuple[Context, Manifest] | None:
    with suppress(RagcheckError):  # only its results file was kept, or a plugin of its is gone
        manifest = read_manifest(run.folder)
        if manifest.info.started_at == run.info.started_at:
            loader = Loader(context.terminal, user_folders_of.get(context.registry, USER_FOLDERS))
            return loader.load([Override("mode", "rescore"), Override("run", run.folder)]), manifest
    return None


def _from_results(run: Run, context: Context) -> tuple[Context, Manifest]:
    settings, info = context.settings, run.info
    weights = {name: info.weights.get(name, 0.0) for name in settings.scorers}
    thresholds = Thresholds(info.thresholds["pass"], info.thresholds["partial"])
    settings = replace(settings, weights=weights if any(weights.values()) else settings.weights)
    unsupported = info.unsupported if info.unsupported in get_args(Unsupported) else settings.unsupported
    settings = replace(settings, thresholds=thresholds, unsupported=cast(Unsupported, unsupported))
    cases = tuple({result.case.id: result.case for result in run.results}.values())
    return replace(context, settings=settings), Manifest(info, cases, known=_known_from(run, cases))


def _known_from(run: Run, cases: Sequence[Case]) -> Known:
    """What its results show of the lost FAQ: the expected answers, and the claims that it supported."""
    supported = [claim for result in run.results for claim in result.claims if claim.status == "supported"]
    quoted = dict.fromkeys(Document(c.source, text) for c in supported for text in (c.source_quote, c.quote))
    had_whole_faq = any(Cause.UNSUPPORTED_CLAIM in result.causes for result in run.results)
    return Known(has_whole_faq=had_whole_faq).with_answers_of(cases).with_entries(quoted)
