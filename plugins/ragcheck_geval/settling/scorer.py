"""Asks the judge about each doubtful reply, and revises the grader's assessment by what it finds."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from ragcheck import (
    Assessment,
    Case,
    Context,
    InputError,
    JudgeError,
    Judgement,
    Revision,
    Score,
    Scorer,
    message,
)
from ragcheck_geval.judge import MOST_RAW_CHARACTERS, chosen_judge
from ragcheck_geval.settling.findings import checked_findings
from ragcheck_geval.settling.library import Library
from ragcheck_geval.settling.prompt import INSTRUCTIONS, SCHEMA, Material, material_for
from ragcheck_geval.settling.revising import revision


@dataclass(frozen=True)
class _Outcome:
    score: Score
    revision: Revision | None = None


class SettlingScorer(Scorer):
    """The scorer `judge`. It gives no score of its own: the other scorers score what it found."""

    only_when_unsure = True

    def __init__(self, context: Context) -> None:
        if context.settings.weights.get("judge"):
            raise InputError(
                "The scorer 'judge' settles doubtful verdicts and has no score to weigh. Leave out "
                "weights.judge, or set weights.geval to have the judge score every reply."
            )
        self._context = context
        self._judge = chosen_judge(context, "The scorer 'judge'")
        self._library = Library(context.knowledge)
        self._outcomes: dict[tuple[str, str], _Outcome] = {}

    def prepare(self, replies: Sequence[tuple[Case, str]]) -> None:
        waiting = {_key(*pair): pair for pair in replies if _key(*pair) not in self._outcomes}
        asked: dict[tuple[str, str], tuple[Material, Assessment]] = {}
        for key, (case, reply) in waiting.items():
            before = self._context.assess(case, reply)
            material = material_for(case, self._context.parts(reply).answer, before, self._library)
            if material.is_too_long:
                self._outcomes[key] = self._failure(JudgeError(message("settling.too_long")))
            else:
                asked[key] = material, before
        if asked:
            with self._context.terminal.progress("Judging", len(asked)) as advance:
                items = [material.data for material, _ in asked.values()]
                answers = self._judge.ask_each(INSTRUCTIONS, items, SCHEMA, advance)
            for (key, (material, before)), answer in zip(asked.items(), answers, strict=True):
                self._outcomes[key] = self._outcome(answer, material, before)
        self._warn_of_unsettled([self._outcomes[key] for key in waiting])

    def score(self, case: Case, reply: str) -> Score:
        self.prepare([(case, reply)])
        return self._outcomes[_key(case, reply)].score

    def revise(self, case: Case, reply: str) -> Revision | None:
        self.prepare([(case, reply)])
        return self._outcomes[_key(case, reply)].revision

    def usage(self) -> Mapping[str, Any]:
        return self._judge.usage()

    def _outcome(self, answer: Judgement | JudgeError, material: Material, before: Assessment) -> _Outcome:
        if isinstance(answer, JudgeError):
            return self._failure(answer)
        found = checked_findings(answer.data, material, before)
        details: dict[str, Any] = {"model": self._judge.model}
        if found.slips:
            reason = message("settling.slipped", slip=found.slips[0])
            details["discarded"] = found.slips
        else:
            reason = message("settling.checked", reason=answer.data.get("reason", "").strip())
        return _Outcome(Score(None, reason, details=details), revision(found, material, before))

    def _failure(self, error: JudgeError) -> _Outcome:
        details = {"model": self._judge.model, "raw": error.raw[:MOST_RAW_CHARACTERS]}
        return _Outcome(Score(None, error.args[0], failed=True, details=details))

    def _warn_of_unsettled(self, outcomes: Sequence[_Outcome]) -> None:
        left = [outcome for outcome in outcomes if not (outcome.revision and outcome.revision.settles)]
        if left:
            first = next((outcome for outcome in left if outcome.score.failed), left[0])
            self._context.terminal.warn(
                f"The judge left {len(left):,} of {len(outcomes):,} doubtful verdicts unsettled. "
                f"{first.score.reason}"
            )


def _key(case: Case, reply: str) -> tuple[str, str]:
    return repr(case), reply  # a case holds mappings, and cannot be hashed
