"""What every output says first about a run, and the replies that it lists for a person to read."""

from collections.abc import Iterable, Iterator

from ragcheck.core.model import Cause, Result, Verdict
from ragcheck.core.outcome import Comparison, Run, Summary
from ragcheck.reporters.wording import NOTHING, Wording, points


def notices(run: Run, t: Wording) -> Iterator[str]:
    """What a reader must know before trusting the score."""
    if run.info.grader_notice:
        yield t.text(run.info.grader_notice)
    if run.info.demo:
        yield t("notice.demo")
    elif run.info.sample:
        yield t("notice.sample")
    if run.info.subset:
        yield t("notice.subset")
    if run.info.stopped:
        yield t("notice.stopped", why=run.info.stopped)


def right_and_scored(summary: Summary) -> tuple[int, int]:
    """Counts of replies. They give the pass rate of runs that were stored without one, too."""
    right, partial, wrong = (summary.counts.get(v, 0) for v in (Verdict.PASS, Verdict.PARTIAL, Verdict.FAIL))
    return right, right + partial + wrong


def right_count(summary: Summary, t: Wording) -> str:
    """Such as "16 of 28 right"."""
    right, scored = right_and_scored(summary)
    return t("summary.right", right=right, n=scored) if scored else t("summary.none_scored")


def pass_percent(summary: Summary) -> str:
    right, scored = right_and_scored(summary)
    return _percent(right / scored) if scored else NOTHING


def paired_pass_rates(comparison: Comparison, t: Wording) -> str:
    """Over the questions scored in both runs. Empty for a comparison that was stored without them."""
    if comparison.baseline_pass_rate is None or comparison.pass_rate is None:
        return ""
    return t(
        "compare.rates", before=_percent(comparison.baseline_pass_rate), now=_percent(comparison.pass_rate)
    )


def rates_apart(baseline: Run, run: Run, t: Wording) -> str:
    """`paired_pass_rates`, where the runs' own rates are over different questions and so may mislead."""
    comparison = run.comparison
    if not comparison or comparison.paired == baseline.summary.scored == run.summary.scored:
        return ""
    return paired_pass_rates(comparison, t)


def pass_rate(summary: Summary, t: Wording) -> str:
    """Such as "16 of 28 right (57%)"."""
    count = right_count(summary, t)
    return f"{count} ({pass_percent(summary)})" if right_and_scored(summary)[1] else count


def coverage(run: Run, t: Wording) -> str:
    summary = run.summary
    sentence = t("summary.coverage", n=summary.in_file, asked=summary.asked, scored=summary.scored)
    return f"{sentence} {t('summary.repeats', n=run.info.repeats)}" if run.info.repeats > 1 else sentence


def interval_text(interval: tuple[float, float] | None, t: Wording) -> str:
    if interval is None:
        return t("summary.no_interval")
    return t("summary.interval", low=points(interval[0]), high=points(interval[1]))


def graded_by(summary: Summary, t: Wording) -> str:
    """Empty for a run that was stored without its grader."""
    name, version = summary.grader.get("name"), summary.grader.get("version", NOTHING)
    return t("summary.grader", name=name, version=version) if name else ""


def settled_count(run: Run, t: Wording) -> str:
    """Empty where no judge settled anything."""
    count = sum(map(is_settled, run.results))
    return t("summary.settled", n=count) if count else ""


def is_settled(result: Result) -> bool:
    return bool(result.settled_by) and not result.doubtful and not result.overruled


def by_risk(results: Iterable[Result]) -> list[Result]:
    """The doubtful verdicts, the likeliest to be wrong first."""
    return sorted((result for result in results if result.doubtful), key=lambda result: -result.risk)


def with_unsupported(results: Iterable[Result]) -> list[Result]:
    """The replies that make an unsupported claim; first those whose verdict it counts against."""
    return sorted((result for result in results if result.unsupported), key=lambda r: not is_lowered(r))


def is_lowered(result: Result) -> bool:
    return Cause.UNSUPPORTED_CLAIM in result.causes


def claim_effect(result: Result, t: Wording) -> str:
    return t("unsupported.counted" if is_lowered(result) else "unsupported.not_counted")


def claim_hints(results: Iterable[Result], t: Wording) -> str:
    """What to do about these replies' unsupported claims."""
    any_stands = any(not is_lowered(result) and not result.overruled for result in results)
    return " ".join((t("unsupported.if_true"), *([t("unsupported.to_count")] if any_stands else [])))


def _percent(share: float) -> str:
    """It is rounded to 0% only if no reply passed, and to 100% only if all did."""
    percent = round(100 * share)
    return f"{percent if share in (0, 1) else min(max(percent, 1), 99)}%"
