"""Grades a stored run again, in memory, so that a change of grading is not taken for a change of the bot."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from ragcheck.analysis.overrules import overruled_to
from ragcheck.analysis.personal import CHECK_KEY
from ragcheck.analysis.questions import wording_of
from ragcheck.analysis.summary import summarize
from ragcheck.cases.building import fingerprint
from ragcheck.core.context import Context
from ragcheck.core.errors import InputError, PluginError
from ragcheck.core.messages import message
from ragcheck.core.model import Answered, Case, Result, Verdict
from ragcheck.core.outcome import Run
from ragcheck.grading.pipeline import Grading
from ragcheck.grading.verdict import Rulings, decide, weights_for
from ragcheck.runs.unmasking import unmasked
from ragcheck.store.manifest import Manifest


def graded_alike(first: Run, second: Run) -> bool:
    """Weights, thresholds and criteria are left out: a comparison warns of those, as the user's own doing."""
    one, other = (
        (dict(run.summary.grader), run.info.unsupported, run.info.knowledge_digest, run.info.version)
        for run in (first, second)
    )
    return one == other and _has_settlers_of(first, second) and _has_settlers_of(second, first)


def _has_settlers_of(run: Run, other: Run) -> bool:
    """A judge that settles has no weight, so nothing else shows that it was added or left out."""
    return all(result.settled_by in run.info.weights for result in other.results if result.settled_by)


def grade_stored(grading: Grading, manifest: Manifest, answered: Sequence[Answered]) -> list[Result]:
    """The results show each case as the run stores it."""
    if not manifest.unedited:
        return grading.grade(answered)
    results = grading.grade([replace(item, case=manifest.as_graded(item.case)) for item in answered])
    return [replace(result, case=item.case) for result, item in zip(results, answered, strict=True)]


@dataclass(frozen=True)
class Regraded:
    """A stored run under another grading."""

    run: Run
    warnings: tuple[str, ...]  # where the two gradings could not be made the same


class Regrader:
    """Grades as `context` and `manifest` do, and never asks a judge, whose every answer is paid for."""

    def __init__(self, context: Context, manifest: Manifest) -> None:
        settings = context.settings
        offline = replace(context, settings=replace(settings, judge=None))
        self._judged = {name for name in settings.scorers if settings.judge and _needs_judge(name, offline)}
        scorers = {name: options for name, options in settings.scorers.items() if name not in self._judged}
        self._context = replace(offline, settings=replace(offline.settings, scorers=scorers))
        self._manifest = manifest

    def regraded(self, stored: Run, like: Run, *, whole: bool = False) -> Regraded:
        """`like` is graded already. Unless `whole`, questions that it did not ask stay as they are."""
        peers = _Peers(like.results)
        results = unmasked(stored, like.results)
        wanted = [i for i, result in enumerate(results) if whole or peers.asked(result.case)]
        hidden = sum(CHECK_KEY in results[index].case.extra for index in wanted)
        waiting: dict[int, Answered] = {}
        for index in wanted:
            old = results[index]
            if twin := peers.twin(old):
                results[index] = self._as_twin(old, twin)
            elif CHECK_KEY not in old.case.extra:
                waiting[index] = Answered(peers.case_for(old.case), old.reply, old.repeat)
        was_judged = bool(self._judged) and self._judged <= stored.info.weights.keys()
        knows_alike = stored.info.knowledge_digest == like.info.knowledge_digest
        unjudged = 0
        for index, new in zip(waiting, self._grade(list(waiting.values()), peers), strict=True):
            old = results[index]
            new, is_short = self._with_judge(new, old, was_judged, knows_alike)
            unjudged += is_short
            results[index] = self._with_overrule(_in_place_of(old, new), old)
        warnings = [
            *([message("warning.masked", n=hidden)] if hidden else []),
            *([message("warning.unjudged", n=unjudged)] if unjudged else []),
        ]
        return Regraded(_with_results(stored, results, like), tuple(warnings))

    def _grade(self, answered: Sequence[Answered], peers: "_Peers") -> list[Result]:
        if not answered:
            return []
        manifest = self._manifest
        # Where the FAQ's answer has changed since, the old reply is held to the answer of its day.
        earlier = [item.case for item in answered if not peers.grades(item.case)]
        later = {case.expected for old in earlier for case in peers.asked(old)}
        entries = tuple(entry for entry in manifest.known.entries if entry.text not in later)
        known = replace(manifest.known, entries=entries).with_answers_of(earlier)
        cases = [case for case in manifest.cases + manifest.others if case.expected not in later]
        return grade_stored(Grading(self._context, [*cases, *earlier], known.knowledge), manifest, answered)

    def _with_judge(
        self, new: Result, old: Result, was_judged: bool, knows_alike: bool
    ) -> tuple[Result, bool]:
        """`new` with what a judge said of the reply then, and whether a judge's word is still lacking."""
        if not self._judged or new.verdict is Verdict.ERROR:
            return new, False
        settings = self._context.settings
        weights = weights_for(new.case, settings)
        weighted = {name for name in self._judged if weights.get(name, 0) > 0}
        if said := {name: old.scores[name] for name in weighted & old.scores.keys()}:
            return self._decided_again(replace(new, scores={**new.scores, **said})), False
        # What the judge found on claims holds only for the texts that it was given.
        still_holds = knows_alike or not (old.unsupported or new.unsupported)
        if not new.sure and old.settled_by in self._judged and still_holds:
            return self._decided_again(replace(old, case=new.case, overruled=None)), False
        return new, not new.sure or (bool(weighted) and not was_judged)

    def _decided_again(self, result: Result) -> Result:
        settings = self._context.settings
        counts = result.unsupported and self._manifest.known.has_whole_faq
        rulings = replace(Rulings.of(result), unsupported=settings.unsupported if counts else "show")
        weights = weights_for(result.case, settings)
        score, verdict = decide(result.scores, weights, settings.thresholds, rulings)
        return replace(result, score=score, verdict=verdict)

    def _as_twin(self, old: Result, twin: Result) -> Result:
        """The same reply gets the same verdict, unless a person changed it."""
        new = _in_place_of(old, twin)
        is_changed = old.overruled and old.overruled.verdict is not old.verdict
        return self._with_overrule(new, old) if is_changed else new

    def _with_overrule(self, new: Result, old: Result) -> Result:
        if not old.overruled or old.verdict in (Verdict.UNKNOWN, Verdict.ERROR):
            return new
        return overruled_to(new, old.verdict, old.overruled.note, self._context.settings.thresholds)


class _Peers:
    """The results that a stored run is to be compared with, by what was asked."""

    def __init__(self, results: Iterable[Result]) -> None:
        self._cases: dict[tuple[str, ...], list[Case]] = {}
        self._alike: dict[tuple[object, ...], dict[str, Case]] = {}
        self._twins: dict[tuple[object, ...], dict[str, Result]] = {}
        for result in results:
            case = result.case
            if CHECK_KEY in case.extra:
                continue
            if (key := _key(case)) not in self._alike:
                self._cases.setdefault(wording_of(case), []).append(case)
            self._alike.setdefault(key, {}).setdefault(case.id, case)
            if result.score is not None:
                self._twins.setdefault(_reply_key(result), {}).setdefault(case.id, result)

    def asked(self, case: Case) -> list[Case]:
        """Those of the same wording, one for each expected answer."""
        return self._cases.get(wording_of(case), [])

    def grades(self, case: Case) -> bool:
        return _key(case) in self._alike

    def case_for(self, case: Case) -> Case:
        """With the same question and expected answer, both replies are held to the same criteria."""
        alike = self._alike.get(_key(case), {})
        return alike.get(case.id) or next(iter(alike.values()), case)

    def twin(self, result: Result) -> Result | None:
        twins = self._twins.get(_reply_key(result), {})
        return twins.get(result.case.id) or next(iter(twins.values()), None)


def _key(case: Case) -> tuple[object, ...]:
    return wording_of(case), fingerprint(case.expected)


def _reply_key(result: Result) -> tuple[object, ...]:
    reply = result.reply
    return *_key(result.case), reply.text, reply.error, reply.handed_off


def _needs_judge(scorer: str, offline: Context) -> bool:
    try:
        offline.create("scorer", scorer, offline.settings.scorers[scorer])
    except (InputError, PluginError):
        return True
    return False


def _in_place_of(old: Result, new: Result) -> Result:
    case = replace(new.case, id=old.case.id, entry_id=old.case.entry_id)
    return replace(new, case=case, reply=old.reply, repeat=old.repeat)


def _with_results(stored: Run, results: Sequence[Result], like: Run) -> Run:
    summary = summarize(results, in_file=stored.summary.in_file, selected=stored.summary.selected)
    of_grading = ("weights", "thresholds", "version", "grader_notice", "unsupported", "knowledge_digest")
    return replace(
        stored,
        info=replace(stored.info, **{name: getattr(like.info, name) for name in of_grading}),
        summary=replace(summary, grader=like.summary.grader),
        results=tuple(results),
    )
