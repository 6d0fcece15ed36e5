"""Finds the real texts of a masked run again, since a blanked phone number cannot be graded."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace

from ragcheck.analysis.personal import BLANK, CHECK_KEY, check_digits, mask
from ragcheck.core.errors import InputError
from ragcheck.core.model import Result, Verdict
from ragcheck.core.outcome import Run
from ragcheck.reporters.masking import is_masked, masked
from ragcheck.store.chatlog import ChatLog
from ragcheck.store.manifest import read_manifest


def unmasked(run: Run, others: Sequence[Result] = ()) -> list[Result]:
    """The results, with the case and reply from the run's log, or from one of `others` that masks alike."""
    if not is_masked(run):
        return list(run.results)
    real = {_as_masked(r): r for r in (*others, *_logged(run)) if CHECK_KEY not in r.case.extra}
    return [_restored(result, real.get(_as_masked(result))) for result in run.results]


def masked_again(run: Run) -> Run:
    """Masks a run of which some results may be masked already."""
    plain = tuple(result for result in run.results if CHECK_KEY not in result.case.extra)
    hidden = masked(replace(run, results=plain))
    fresh = iter(hidden.results)
    return replace(
        hidden, results=tuple(r if CHECK_KEY in r.case.extra else next(fresh) for r in run.results)
    )


def _logged(run: Run) -> Iterator[Result]:
    with suppress(InputError):  # only the results file may have been kept
        cases = {case.id: case for case in read_manifest(run.folder).cases}
        for (name, _), logged in ChatLog(run.folder).replies.items():
            if name in cases:
                yield Result(cases[name], logged.reply, Verdict.UNKNOWN, None)


def _texts(result: Result) -> tuple[str, ...]:
    return result.case.question, *result.case.turns, result.case.expected, result.reply.text


def _as_masked(result: Result) -> tuple[str, ...]:
    is_hidden = CHECK_KEY in result.case.extra
    return *(text if is_hidden else mask(text) for text in _texts(result)), check_digits(result)


def _restored(result: Result, real: Result | None) -> Result:
    if real:
        case = replace(real.case, id=result.case.id, entry_id=result.case.entry_id)
        return replace(result, case=case, reply=replace(result.reply, text=real.reply.text))
    extra = {key: value for key, value in result.case.extra.items() if key != CHECK_KEY}
    plain = replace(result, case=replace(result.case, extra=extra))
    # A bot may write bullets with the same sign, so the check digits tell whether anything was hidden.
    has_blanks = any(BLANK in text for text in _texts(result))
    return result if has_blanks and check_digits(plain) != check_digits(result) else plain
