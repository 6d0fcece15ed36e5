"""From judged replies to findings: agreement now, the best settings, and whether they are worth taking."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from ragcheck.calibration.agreement import Agreement, balanced_interval, comparable, measure
from ragcheck.calibration.examples import Examples
from ragcheck.calibration.search import Tuning, deal_folds, search
from ragcheck.core.errors import InputError
from ragcheck.core.model import Cause, Result, Verdict
from ragcheck.core.wording import counted

FEWEST_EACH = 20  # replies that the team passed, and replies that it did not
FEWEST_QUESTIONS = 10

Outcome = Literal["better", "unproven", "no_better", "too_few"]


@dataclass(frozen=True)
class Fit:
    """The fitted settings, and how well they agree with the team."""

    tuning: Tuning
    on_own_rows: Agreement  # flattering, since the settings were chosen on these rows
    held_out: Agreement | None = None  # None with a single question
    folds: int = 0
    gain: float | None = None  # in balanced accuracy, held out
    gain_interval: tuple[float, float] | None = None


@dataclass(frozen=True)
class Disagreement:
    """A reply on which the team and the grader differ."""

    result: Result
    label: Verdict
    tuned: Verdict | None


@dataclass(frozen=True)
class Study:
    """All that calibration found."""

    replies: int
    right: int  # those that the team passed
    questions: int
    ungraded: Sequence[Result]
    present: Tuning
    agreement: Agreement
    interval: tuple[float, float] | None  # of balanced accuracy
    sure: int
    sure_and_agreed: int  # on passing or not
    fit: Fit | None  # None unless the team both passed and rejected replies
    disagreements: Sequence[Disagreement]

    @property
    def outcome(self) -> Outcome:
        fit = self.fit
        is_small = (
            min(self.right, self.replies - self.right) < FEWEST_EACH or self.questions < FEWEST_QUESTIONS
        )
        if is_small or fit is None or fit.gain is None or fit.gain_interval is None:
            return "too_few"
        if fit.gain <= 0 or fit.tuning == self.present:
            return "no_better"
        return "better" if fit.gain_interval[0] > 0 else "unproven"

    @property
    def advice(self) -> str:
        return {
            "better": "The fitted settings agree with you better, also on questions they were not fitted to.",
            "unproven": "The fitted settings do a little better, but chance could explain it. "
            "Keep the present ones, or judge more replies.",
            "no_better": "Tuning does not beat the present settings on held-out questions. Keep them.",
            "too_few": f"Too few rows to trust a fit: {self.right:,} that you passed and "
            f"{self.replies - self.right:,} that you did not, on {counted(self.questions, 'question')}. "
            f"Keep the present settings until you have {FEWEST_EACH} of each, "
            f"on {FEWEST_QUESTIONS} questions.",
        }[self.outcome]


def study(examples: Examples, graded: Sequence[Result], present: Tuning, most_folds: int) -> Study:
    kept = [index for index, result in enumerate(graded) if result.score is not None]
    if not kept:
        raise InputError(f"The grader could judge none of the replies. {graded[0].reason} {graded[0].advice}")
    results = [graded[index] for index in kept]
    labels, groups = [examples.labels[index] for index in kept], [examples.groups[index] for index in kept]
    verdicts = [result.verdict for result in results]
    agreement = measure(labels, verdicts)
    fit = None
    if agreement.balanced_accuracy is not None:
        fit = _fit(results, labels, deal_folds(groups, labels, most_folds), groups, present)
    disagreements = [
        Disagreement(result, label, fit.tuning.verdict(result) if fit else None)
        for result, label, verdict in zip(results, labels, comparable(labels, verdicts), strict=True)
        if label is not verdict
    ]
    sure = [(result, label) for result, label in zip(results, labels, strict=True) if result.sure]
    return Study(
        replies=len(results),
        right=labels.count(Verdict.PASS),
        questions=len(set(groups)),
        ungraded=[result for result in graded if result.score is None],
        present=present,
        agreement=agreement,
        interval=balanced_interval(labels, verdicts, groups),
        sure=len(sure),
        sure_and_agreed=sum((r.verdict is Verdict.PASS) == (label is Verdict.PASS) for r, label in sure),
        fit=fit,
        disagreements=sorted(disagreements, key=_gravity),
    )


def is_ruled(result: Result) -> bool:
    """Whether the verdict came from a rule, which no weight or threshold changes."""
    if result.case.expect or result.evidence or Cause.UNSUPPORTED_CLAIM in result.causes:
        return True
    return any(score.ruling for score in result.scores.values())


def _fit(
    results: Sequence[Result],
    labels: Sequence[Verdict],
    folds: Sequence[int],
    groups: Sequence[int],
    present: Tuning,
) -> Fit:
    tuning, verdicts = search(results, labels, folds, present)
    on_own_rows = measure(labels, [tuning.verdict(result) for result in results])
    if not max(folds):
        return Fit(tuning, on_own_rows)
    before = [result.verdict for result in results]
    held_out = measure(labels, verdicts)
    gain = (held_out.balanced_accuracy or 0) - (measure(labels, before).balanced_accuracy or 0)
    interval = balanced_interval(labels, verdicts, groups, against=before)
    count = max(folds) + 1
    if interval:
        # Folds are fitted on much the same rows, so their luck is shared (Nadeau and Bengio's correction).
        low, high = (gain + (end - gain) * math.sqrt(1 + count / (count - 1)) for end in interval)
        interval = low, high
    return Fit(tuning, on_own_rows, held_out, count, round(gain, 9), interval)


def _gravity(item: Disagreement) -> tuple[bool, bool, bool]:
    """Wrong replies that passed come first, then right ones that did not; the sure ones lead each."""
    return item.result.verdict is not Verdict.PASS, item.label is not Verdict.PASS, not item.result.sure
