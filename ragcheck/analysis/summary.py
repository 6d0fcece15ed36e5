"""A run's headline figures."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from statistics import fmean

from ragcheck.analysis.intervals import score_interval
from ragcheck.core.model import Result, Stage, Verdict
from ragcheck.core.outcome import Summary


def mean_of_scores(results: Iterable[Result]) -> float | None:
    scores = [result.score for result in results if result.score is not None]
    return round(fmean(scores), 12) if scores else None


def pass_rate(results: Iterable[Result]) -> float | None:
    """PASS over the scored results."""
    passed = [result.verdict is Verdict.PASS for result in results if result.score is not None]
    return sum(passed) / len(passed) if passed else None


def summarize(results: Sequence[Result], *, in_file: int, selected: int) -> Summary:
    counts = Counter(result.verdict for result in results)
    verdicts: defaultdict[str, set[Verdict]] = defaultdict(set)
    for result in results:
        if result.score is not None:
            verdicts[result.case.id].add(result.verdict)
    return Summary(
        score=mean_of_scores(results),
        counts={verdict: counts[verdict] for verdict in Verdict},
        in_file=in_file,
        selected=selected,
        asked=len({result.case.id for result in results}),
        scored=len(verdicts),
        interval=score_interval(results),
        flaky=tuple(case_id for case_id, seen in verdicts.items() if len(seen) > 1),
        pass_rate=pass_rate(results),
        stages={stage: sum(result.stage is stage for result in results) for stage in Stage},
    )
