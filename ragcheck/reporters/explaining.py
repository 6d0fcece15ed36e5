"""Says in the report's language what is wrong with a result, and what to do about it."""

from collections.abc import Iterable, Iterator
from itertools import accumulate

from ragcheck.core.messages import Message
from ragcheck.core.model import Cause, Evidence, Result, Score, Verdict
from ragcheck.core.outcome import Run
from ragcheck.reporters.marking import evidence_of
from ragcheck.reporters.wording import Wording, points

_QUOTING_ROOM = 120  # characters
_TOLD_IN_BRIEF = (Cause.MISSING_KEYWORD, Cause.CONDITION_UNMET, Cause.EXPECTATION_UNMET, Cause.OTHER_LANGUAGE)


def findings(result: Result, t: Wording) -> list[str]:
    """A sentence for each cause, with the words that show it."""
    if result.causes:
        keywords, conditions = _missed(result, Cause.MISSING_KEYWORD), _missed(result, Cause.CONDITION_UNMET)
        said_already = (
            Cause.CONDITION_UNMET in result.causes and keywords and set(keywords) <= set(conditions)
        )
        causes = (cause for cause in result.causes if not (said_already and cause is Cause.MISSING_KEYWORD))
        return list(dict.fromkeys(_finding(cause, result, t) for cause in causes))
    if result.overruled and result.overruled.verdict is not result.verdict:
        return []
    if result.verdict is not Verdict.PASS:
        return [t.text(result.reason)] if result.reason else []
    if result.case.expect:
        return [t(f"passed.{result.case.expect}")]
    if ruled := [t.text(score.reason) for score in result.scores.values() if score.ruling and score.reason]:
        return ruled
    return [t("passed.mostly" if _with_status(evidence_of(result), "missed") else "passed.answered")]


def advice(result: Result, t: Wording) -> str:
    return t.get(f"advice.{result.causes[0]}", result.advice) if result.causes else ""


def cause_name(cause: str, t: Wording) -> str:
    return t.get(f"cause.{cause}", cause)


def grader_note(result: Result) -> str:
    """The grader's own reason, where it may say more than the findings and the scorers do."""
    repeats_a_scorer = any(score.reason == result.reason for score in result.scores.values())
    told_in_brief = result.causes and result.causes[0] in _TOLD_IN_BRIEF and not result.overruled
    return result.reason if told_in_brief and not repeats_a_scorer else ""


def scorer_reason(score: Score, t: Wording) -> str:
    """Says so where the score is not the plain share of the keywords or conditions that were found."""
    found, sought = len(_with_status(score.evidence, "found")), len(score.evidence)
    is_count = isinstance(score.reason, Message) and sought and score.value is not None
    surprising = is_count and abs((score.value or 0) - found / sought) >= 0.01
    return f"{t.text(score.reason)} {t('results.part_credit')}" if surprising else t.text(score.reason)


def notices(run: Run, t: Wording) -> Iterator[str]:
    """What a reader must know before trusting the score."""
    if run.info.demo:
        yield t("notice.demo")
    elif run.info.sample:
        yield t("notice.sample")
    if run.info.subset:
        yield t("notice.subset")
    if run.info.stopped:
        yield t("notice.stopped", why=run.info.stopped)


def coverage(run: Run, t: Wording) -> str:
    summary = run.summary
    sentence = t("summary.coverage", n=summary.in_file, asked=summary.asked, scored=summary.scored)
    return f"{sentence} {t('summary.repeats', n=run.info.repeats)}" if run.info.repeats > 1 else sentence


def interval_text(interval: tuple[float, float] | None, t: Wording) -> str:
    if interval is None:
        return t("summary.no_interval")
    return t("summary.interval", low=points(interval[0]), high=points(interval[1]))


def _finding(cause: Cause | str, result: Result, t: Wording) -> str:
    match cause:
        case Cause.CONTRADICTION:
            for clash in _with_status(evidence_of(result), "contradicted"):
                if clash.reply_quote and clash.expected_quote:
                    said, expected = _quoted([clash.reply_quote]), _quoted([clash.expected_quote])
                    return t("quoting.contradiction", said=said, expected=expected)
            quotes = []
        case Cause.FORBIDDEN_CLAIM:
            quotes = [e.reply_quote or e.label for e in _with_status(evidence_of(result), "forbidden")]
        case Cause.MISSING_KEYWORD | Cause.CONDITION_UNMET:
            quotes = _missed(result, cause)
        case Cause.ANSWERED_OTHER_ENTRY if result.other_entry:
            quotes = [result.other_entry]
        case Cause.EXPECTATION_UNMET if result.case.expect:
            return t(f"finding.no_{result.case.expect}")
        case Cause():
            quotes = []
        case _:
            return t.text(_giver(result, cause).reason) or cause
    return t(f"quoting.{cause}", quotes=_quoted(quotes)) if quotes else t(f"finding.{cause}")


def _giver(result: Result, cause: Cause | str) -> Score:
    """The first score that gives this cause."""
    return next((score for score in result.scores.values() if cause in score.causes), Score(None))


def _missed(result: Result, cause: Cause | str) -> list[str]:
    missed = _with_status(_giver(result, cause).evidence, "missed")
    return [item.expected_quote or item.label for item in missed]


def _with_status(evidence: Iterable[Evidence], status: str) -> list[Evidence]:
    return [item for item in evidence if item.status == status]


def _quoted(texts: list[str]) -> str:
    """As many as fit on a line or two, and a count of the rest."""
    lines = list(dict.fromkeys(" ".join(text.split()) for text in texts))
    fitting = sum(length <= _QUOTING_ROOM for length in accumulate(len(line) + 4 for line in lines))
    quotes = [
        f"“{line}”" if len(line) <= _QUOTING_ROOM else f"“{line[:_QUOTING_ROOM]}…”"
        for line in lines[: max(fitting, 1)]
    ]
    return ", ".join(quotes) + (f" (+{len(lines) - len(quotes)})" if len(lines) > len(quotes) else "")
