"""`select.only`: asks again only what failed in the baseline, or changed since."""

from collections.abc import Sequence

from ragcheck.core.errors import InputError
from ragcheck.core.model import Case, Verdict
from ragcheck.core.settings import Settings
from ragcheck.store.manifest import read_manifest
from ragcheck.store.results import read_results

_FAILED = (Verdict.FAIL, Verdict.PARTIAL, Verdict.ERROR)


def narrow_to_subset(cases: Sequence[Case], settings: Settings) -> tuple[Case, ...]:
    if settings.baseline is None:
        raise InputError("'select.only' needs an earlier run. Add baseline=outputs/RUN.")
    baseline = read_results(settings.baseline)
    # The manifest has the questions unmasked, and those that the baseline did not ask.
    manifest = read_manifest(baseline.folder)
    wanted: set[str] = set()
    if "failed" in settings.select.only:
        ids = {result.case.id for result in baseline.results if result.verdict in _FAILED}
        wordings = {case.question for case in manifest.cases if case.id in ids}
        wanted |= {case.id for case in cases if case.question in wordings}
    if "changed" in settings.select.only:
        known = {_substance(case) for case in manifest.cases + manifest.others}
        wanted |= {case.id for case in cases if _substance(case) not in known}
    return tuple(case for case in cases if case.id in wanted)


def _substance(case: Case) -> tuple[object, ...]:
    """Criteria are left out: after an edit to them alone, mode=rescore needs no chat."""
    return case.question, case.turns, case.expected, case.expect
