"""Pairs two runs by question, and says whether the difference is more than chance."""

from collections import defaultdict, deque
from collections.abc import Callable, Hashable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from math import fsum
from statistics import fmean
from typing import Literal

from ragcheck.analysis.intervals import mean_interval
from ragcheck.analysis.questions import Asked, by_question
from ragcheck.core.model import Case, Verdict
from ragcheck.core.outcome import Comparison, Run

# Reports translate a warning by finding its pattern here.
WARNINGS = {
    "nothing_paired": "No question was scored in both runs, so there is nothing to compare.",
    "unpaired": "Questions left out, as only one run scored them: {before} in the baseline, {now} now.",
    "criteria": "The expected answer or the criteria differ for {count} of the paired questions. "
    "Rescore the baseline with the new question file to compare like with like.",
    "weights": "The weights differ: {before} in the baseline, {now} in this run.",
    "thresholds": "The thresholds differ: {before} in the baseline, {now} in this run.",
    "version": "The baseline was graded by ragcheck {before}, and this run by {now}. Rescore the baseline.",
    "overruled": "A person changed the verdict of {count} of the paired questions in only one of the runs.",
    "subset": "A run asked only the questions that had failed or changed, so this is not the bot as a whole.",
    "asked_again": "These questions were asked again because they had failed. Some would pass by luck with "
    "no change to the bot, so the difference flatters it and has no interval. Confirm it with a full run.",
    "stopped": "A run was cut short, so only the questions that it reached are compared.",
}

_GRADED_DIFFERENTLY = tuple(
    WARNINGS[key].partition("{")[0] for key in ("criteria", "weights", "version", "overruled")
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


def compare_runs(baseline: Run, run: Run) -> Comparison:
    pairs = pair_questions(baseline, run)
    warnings = tuple(_warnings(baseline, run, pairs))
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
    )


def direction(comparison: Comparison) -> Direction:
    if comparison.interval is None:
        return "untested"
    low, high = comparison.interval
    if low <= 0 <= high:
        return "unclear"
    if any(warning.startswith(_GRADED_DIFFERENTLY) for warning in comparison.warnings):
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
        yield WARNINGS["nothing_paired"]
    elif any(left_out):
        yield WARNINGS["unpaired"].format(before=left_out[0], now=left_out[1])
    if count := sum(_graded_by(pair.before.case) != _graded_by(pair.now.case) for pair in pairs):
        yield WARNINGS["criteria"].format(count=count)
    if not same_weights(before.weights, now.weights):
        yield WARNINGS["weights"].format(before=_listed(before.weights), now=_listed(now.weights))
    if before.thresholds != now.thresholds:
        yield WARNINGS["thresholds"].format(before=_listed(before.thresholds), now=_listed(now.thresholds))
    if before.version and now.version and before.version != now.version:
        yield WARNINGS["version"].format(before=before.version, now=now.version)
    if count := sum(_changed_by_hand(pair.before) != _changed_by_hand(pair.now) for pair in pairs):
        yield WARNINGS["overruled"].format(count=count)
    if before.subset or now.subset:
        yield WARNINGS["subset"]
    if _chosen_for_failing(run):
        yield WARNINGS["asked_again"]
    if before.stopped or now.stopped:
        yield WARNINGS["stopped"]


def _graded_by(case: Case) -> tuple[object, ...]:
    answers = case.expected, case.references, case.forbidden, case.expect
    return *answers, case.criteria, case.should_ask, dict(case.weights)


def _changed_by_hand(asked: Asked) -> bool:
    return any(result.overruled and result.overruled.verdict != result.verdict for result in asked.results)


def _listed(values: Mapping[str, float]) -> str:
    return " ".join(f"{name}={value:g}" for name, value in values.items())
