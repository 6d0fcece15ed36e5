"""Pairs two runs by question, and says whether the difference is more than chance."""

from collections import defaultdict, deque
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from math import fsum
from statistics import fmean
from typing import Literal

from ragcheck.analysis.intervals import mean_interval
from ragcheck.analysis.questions import Asked, by_question
from ragcheck.analysis.summary import pass_rate
from ragcheck.core.messages import Message, message
from ragcheck.core.model import Case, Verdict
from ragcheck.core.outcome import Comparison, Run

_GRADED_DIFFERENTLY = (
    "warning.criteria",
    "warning.weights",
    "warning.rulings",
    "warning.version",
    "warning.overruled",
    "warning.grader",
    "warning.unsupported",
    "warning.masked",
    "warning.unjudged",
)

# "higher" and "lower" speak of the score alone: the grading changed too, so the bot may not have.
Direction = Literal["better", "worse", "higher", "lower", "unclear", "untested"]


@dataclass(frozen=True)
class Pair:
    """A question that both runs scored."""

    before: Asked
    now: Asked

    @property
    def difference(self) -> float:
        return (self.now.score or 0.0) - (self.before.score or 0.0)

    @property
    def newly_failing(self) -> bool:
        return self.before.verdict is Verdict.PASS and self.now.verdict is not Verdict.PASS

    @property
    def newly_passing(self) -> bool:
        return self.before.verdict is not Verdict.PASS and self.now.verdict is Verdict.PASS


def compare_runs(baseline: Run, run: Run, regrading: Sequence[str] = ()) -> Comparison:
    """`regrading` holds the warnings about it, if a run was graded again for this comparison."""
    pairs = pair_questions(baseline, run)
    warnings = (*regrading, *_warnings(baseline, run, pairs))
    if not pairs:
        return Comparison(str(baseline.folder), 0, None, None, None, None, warnings=warnings)
    differences = [(pair.now.case.cluster, pair.difference) for pair in pairs]
    return Comparison(
        baseline=str(baseline.folder),
        paired=len(pairs),
        baseline_score=fmean(pair.before.score or 0.0 for pair in pairs),
        score=fmean(pair.now.score or 0.0 for pair in pairs),
        difference=fmean(pair.difference for pair in pairs),
        interval=None if _chosen_for_failing(run) else mean_interval(differences, lowest=-1.0),
        newly_failing=tuple(pair.now.case.id for pair in pairs if pair.newly_failing),
        newly_passing=tuple(pair.now.case.id for pair in pairs if pair.newly_passing),
        warnings=warnings,
        regraded=bool(regrading),
        baseline_pass_rate=pass_rate(result for pair in pairs for result in pair.before.results),
        pass_rate=pass_rate(result for pair in pairs for result in pair.now.results),
    )


def direction(comparison: Comparison) -> Direction:
    if comparison.interval is None:
        return "untested"
    low, high = comparison.interval
    if low <= 0 <= high:
        return "unclear"
    if any(isinstance(w, Message) and w.key in _GRADED_DIFFERENTLY for w in comparison.warnings):
        return "higher" if low > 0 else "lower"
    return "better" if low > 0 else "worse"


def pair_questions(baseline: Run, run: Run) -> list[Pair]:
    """Pairs by wording, since ids shift when a row is added. Ids only tell questions of one wording apart."""
    before, now = by_question(baseline.results), by_question(run.results)
    keys: tuple[Callable[[Asked], Hashable], ...] = (
        lambda asked: (asked.wording, asked.case.expected, asked.case.id),
        lambda asked: (asked.wording, asked.case.expected),
        lambda asked: (asked.wording, asked.case.id),
        lambda asked: asked.wording,
    )
    partners: dict[int, Asked] = {}
    for key in keys:
        free: dict[Hashable, deque[Asked]] = defaultdict(deque)
        for asked in before:
            free[key(asked)].append(asked)
        for place, asked in enumerate(now):
            if place not in partners and (candidates := free[key(asked)]):
                partners[place] = candidates.popleft()
        before = [asked for candidates in free.values() for asked in candidates]
    pairs = [Pair(partners[place], now[place]) for place in sorted(partners)]
    return [pair for pair in pairs if pair.before.score is not None and pair.now.score is not None]


def same_weights(first: Mapping[str, float], second: Mapping[str, float]) -> bool:
    return _shares(first) == _shares(second)


def _shares(weights: Mapping[str, float]) -> dict[str, float]:
    total = fsum(weights.values())
    return {name: round(weight / total, 9) for name, weight in weights.items() if weight}


def _chosen_for_failing(run: Run) -> bool:
    return "failed" in run.info.subset


def _warnings(baseline: Run, run: Run, pairs: Sequence[Pair]) -> Iterator[str]:
    before, now = baseline.info, run.info
    left_out = [
        sum(q.score is not None for q in by_question(r.results)) - len(pairs) for r in (baseline, run)
    ]
    if not pairs:
        yield message("warning.nothing_paired")
    elif any(left_out):
        yield message("warning.unpaired", before=left_out[0], now=left_out[1])
    if count := sum(_graded_by(pair.before.case) != _graded_by(pair.now.case) for pair in pairs):
        yield message("warning.criteria", count=count)
    if not same_weights(before.weights, now.weights):
        yield message("warning.weights", before=_listed(before.weights), now=_listed(now.weights))
    ruled_before, rule_now = _ruling(pair.before for pair in pairs), _ruling(pair.now for pair in pairs)
    if scorers := (ruled_before - now.weights.keys()) | (rule_now - before.weights.keys()):
        yield message("warning.rulings", scorers=sorted(scorers))
    if before.thresholds != now.thresholds:
        yield message("warning.thresholds", before=_listed(before.thresholds), now=_listed(now.thresholds))
    if baseline.summary.grader != run.summary.grader:
        yield message("warning.grader", before=_grader(baseline), now=_grader(run))
    elif before.unsupported != now.unsupported:
        yield message("warning.unsupported", before=before.unsupported, now=now.unsupported)
    if before.version and now.version and before.version != now.version:
        yield message("warning.version", before=before.version, now=now.version)
    if count := sum(_changed_by_hand(pair.before) != _changed_by_hand(pair.now) for pair in pairs):
        yield message("warning.overruled", count=count)
    if before.subset or now.subset:
        yield message("warning.subset")
    if _chosen_for_failing(run):
        yield message("warning.asked_again")
    if before.stopped or now.stopped:
        yield message("warning.stopped")


def _ruling(questions: Iterable[Asked]) -> set[str]:
    """Ruling and settling need no weight, so equal weights do not show that such a scorer was added."""
    return {
        name
        for asked in questions
        for result in asked.results
        for name, score in result.scores.items()
        if score.ruling or name == result.settled_by
    }


def _grader(run: Run) -> str:
    grader = run.summary.grader
    return f"{grader['name']} {grader['version']}" if grader else f"ragcheck {run.info.version}"


def _graded_by(case: Case) -> tuple[object, ...]:
    answers = case.expected, case.references, case.forbidden, case.expect
    return *answers, case.criteria, case.should_ask, dict(case.weights)


def _changed_by_hand(asked: Asked) -> bool:
    return any(result.overruled and result.overruled.verdict != result.verdict for result in asked.results)


def _listed(values: Mapping[str, float]) -> str:
    return " ".join(f"{name}={value:g}" for name, value in values.items())
