"""Calls the scorers, so that whatever one of them does wrong costs only its own score."""

import json
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from numbers import Real
from typing import Any, TypeVar

from ragcheck.core.assessment import Assessment
from ragcheck.core.components import Scorer
from ragcheck.core.context import Context
from ragcheck.core.errors import PluginError, StopRun, describe
from ragcheck.core.model import Case, Cause, Evidence, Score
from ragcheck.grading.assessment import Reviewer
from ragcheck.grading.credit import AssessingScorer

_T = TypeVar("_T")


class Panel:
    def __init__(self, context: Context) -> None:
        self.scorers: dict[str, Scorer] = {}
        self.stopped = ""
        self._halted: dict[str, str] = {}  # scorers that raised StopRun, with its message
        self._unready: dict[str, str] = {}  # scorers whose work on this batch failed, with the error
        for name, options in context.settings.scorers.items():
            scorer = context.create("scorer", name, options)
            if not callable(getattr(scorer, "score", None)):
                raise PluginError(f"The scorer '{name}' has no score method. Derive it from ragcheck.Scorer.")
            self.scorers[name] = scorer

    @property
    def has_reviewer(self) -> bool:
        return any(isinstance(scorer, Reviewer) for scorer in self.scorers.values())

    def names(self, *, only_when_unsure: bool) -> list[str]:
        return [
            name
            for name, scorer in self.scorers.items()
            if bool(getattr(scorer, "only_when_unsure", False)) == only_when_unsure
        ]

    def prepare(self, name: str, replies: Sequence[tuple[Case, str]]) -> None:
        self._unready.pop(name, None)
        if replies and (prepare := getattr(self.scorers[name], "prepare", None)):
            self._for_batch(name, lambda: prepare(replies))

    def review(self, name: str, replies: Sequence[tuple[Case, str, Assessment]]) -> list[Assessment]:
        """The assessments as this scorer would have them; unchanged if it is no reviewer, or fails."""
        scorer = self.scorers[name]
        unchanged = [assessment for _, _, assessment in replies]
        if not replies or not isinstance(scorer, Reviewer):
            return unchanged
        reviewed = self._for_batch(
            name, lambda: [new for new, _ in zip(scorer.review(replies), replies, strict=True)]
        )
        return reviewed or unchanged

    def score(self, name: str, case: Case, reply: str, assessment: Assessment) -> Score | None:
        if problem := self._halted.get(name) or self._unready.get(name):
            return _failure(problem)
        scorer = self.scorers[name]
        try:
            if isinstance(scorer, AssessingScorer):
                return scorer.score_assessed(case, reply, assessment)
            return _checked(scorer.score(case, reply))
        except Exception as error:
            return _failure(self._noted(name, error))

    def usage(self) -> dict[str, Mapping[str, Any]]:
        usage: dict[str, Mapping[str, Any]] = {}
        for name, scorer in self.scorers.items():
            try:
                figures = dict(getattr(scorer, "usage", dict)() or {})
            except Exception as error:
                figures = {"error": describe(error)}
            if figures:
                usage[name] = figures
        return usage

    def _for_batch(self, name: str, work: Callable[[], _T]) -> _T | None:
        if name in self._halted or name in self._unready:
            return None
        try:
            return work()
        except Exception as error:
            self._unready[name] = self._noted(name, error)
            return None

    def _noted(self, name: str, error: Exception) -> str:
        message = describe(error) or type(error).__name__
        if isinstance(error, StopRun):
            self._halted[name] = message
            self.stopped = self.stopped or message
        return message


def _failure(reason: str) -> Score:
    return Score(None, reason, causes=(Cause.SCORER_ERROR,), failed=True)


def _checked(score: object) -> Score | None:
    if score is None:
        return None
    if not isinstance(score, Score):
        return _failure(f"It returned a {type(score).__name__}, not a Score.")
    if not all(isinstance(item, Evidence) for item in score.evidence):
        return _failure("Its evidence must be a tuple of Evidence.")
    try:
        json.dumps(dict(score.details), allow_nan=False)
    except (TypeError, ValueError, RecursionError) as error:
        return _failure(f"Its details must be JSON values: {error}")
    score = replace(score, reason=str(score.reason), causes=tuple(map(Cause, score.causes)))
    value: object = score.value
    if score.failed or value is None:
        return replace(score, value=None)
    if not isinstance(value, Real) or not 0 <= float(value) <= 1:
        return _failure(f"It returned {value!r}; a score runs from 0 to 1.")
    return replace(score, value=float(value))
