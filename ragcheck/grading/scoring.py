"""Calls the scorers, so that whatever one of them does wrong costs only its own score."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import replace
from numbers import Real
from typing import Any

from ragcheck.core.assessment import Assessment
from ragcheck.core.components import Revision, Scorer
from ragcheck.core.context import Context
from ragcheck.core.errors import PluginError, StopRun, describe
from ragcheck.core.messages import message
from ragcheck.core.model import Case, Cause, Evidence, Score, as_cause


class Scorers:
    """A run's scorers, by name. One need not derive from `Scorer`, so only `score` is taken for granted."""

    def __init__(self, context: Context) -> None:
        self.halted: dict[str, str] = {}  # those that raised StopRun, with its message
        self._scorers: dict[str, Scorer] = {}
        for name, options in context.settings.scorers.items():
            scorer = context.create("scorer", name, options)
            if not callable(getattr(scorer, "score", None)):
                raise PluginError(f"The scorer '{name}' has no score method. Derive it from ragcheck.Scorer.")
            self._scorers[name] = scorer

    def names(self, *, only_when_unsure: bool) -> list[str]:
        return [
            name
            for name, scorer in self._scorers.items()
            if bool(getattr(scorer, "only_when_unsure", False)) == only_when_unsure
        ]

    def score_all(self, name: str, replies: Sequence[tuple[Case, str]]) -> list[Score | None]:
        prepare = getattr(self._scorers[name], "prepare", None)
        try:
            if prepare and replies and name not in self.halted:
                prepare(replies)
        except Exception as error:
            return [self._raised(name, error)] * len(replies)
        return [self._score(name, case, reply) for case, reply in replies]

    def revise(self, name: str, case: Case, reply: str) -> Revision | Score | None:
        """A `Score` is the scorer's failure."""
        revise = getattr(self._scorers[name], "revise", None)
        if not revise or name in self.halted:
            return None
        try:
            revision: object = revise(case, reply)
        except Exception as error:
            return self._raised(name, error)
        if revision is None or (
            isinstance(revision, Revision) and isinstance(revision.assessment, Assessment)
        ):
            return revision
        return _failure(message("bad_score.revision"))

    def usage(self) -> dict[str, Mapping[str, Any]]:
        usage: dict[str, Mapping[str, Any]] = {}
        for name, scorer in self._scorers.items():
            try:
                figures = dict(getattr(scorer, "usage", dict)() or {})
            except Exception as error:
                figures = {"error": describe(error)}
            if figures:
                usage[name] = figures
        return usage

    def _score(self, name: str, case: Case, reply: str) -> Score | None:
        if name in self.halted:
            return _failure(self.halted[name])
        try:
            score = self._scorers[name].score(case, reply)
            return None if score is None else _checked(score, name)
        except Exception as error:
            return self._raised(name, error)

    def _raised(self, name: str, error: Exception) -> Score:
        reason = describe(error) or type(error).__name__
        if isinstance(error, StopRun):
            self.halted[name] = reason
        return _failure(reason)


def _failure(reason: str) -> Score:
    return Score(None, reason, causes=(Cause.SCORER_ERROR,), failed=True)


def _checked(score: object, name: str) -> Score:
    if not isinstance(score, Score):
        return _failure(message("bad_score.type", type=type(score).__name__))
    causes = (score.causes,) if isinstance(score.causes, str) else tuple(score.causes or ())
    score = replace(score, causes=causes, evidence=tuple(score.evidence or ()))  # a generator is read once
    if problem := _problem(score):
        return _failure(problem)
    if score.ruling == "fail" and not causes:
        causes = (name,)
    return replace(
        score,
        value=None if score.failed or score.value is None else float(score.value),
        ruling=None if score.failed else score.ruling,
        supporting=bool(score.supporting),
        reason=score.reason if isinstance(score.reason, str) else str(score.reason),
        causes=tuple(map(as_cause, causes)),
    )


def _problem(score: Score) -> str:
    value: object = score.value
    if not score.failed and value is not None and not (isinstance(value, Real) and 0 <= float(value) <= 1):
        return message("bad_score.value", value=repr(value))
    if not all(isinstance(item, Evidence) for item in score.evidence):
        return message("bad_score.evidence")
    if not all(isinstance(text, str) for text in (*score.causes, score.advice)) or "" in score.causes:
        return message("bad_score.causes")
    if score.ruling not in (None, "pass", "fail"):
        return message("bad_score.ruling", ruling=repr(score.ruling))
    try:
        json.dumps(dict(score.details), allow_nan=False)
    except (TypeError, ValueError, RecursionError) as error:
        return message("bad_score.details", error=error)
    return ""
