"""Scores a reply by a rubric, through the chosen judge."""

import json
from collections.abc import Mapping, Sequence
from typing import Any

from ragcheck import Case, Context, JudgeError, Judgement, Score, Scorer
from ragcheck_geval.judge import MOST_RAW_CHARACTERS, chosen_judge
from ragcheck_geval.rubric import read_rubric


class RubricScorer(Scorer):
    """The scorer `geval`. `rubric` is a shipped one's name, or a file."""

    def __init__(self, context: Context, rubric: str = "faq", only_unsure: bool = False) -> None:
        self.only_when_unsure = only_unsure
        self._rubric = read_rubric(rubric)
        self._judge = chosen_judge(context, "The scorer 'geval'")
        self._context = context
        self._answers: dict[str, Judgement | JudgeError] = {}

    def prepare(self, replies: Sequence[tuple[Case, str]]) -> None:
        materials = (self._material(case, reply) for case, reply in replies if _applies(case))
        waiting = {key: data for data in materials if (key := json.dumps(data)) not in self._answers}
        if waiting:
            with self._context.terminal.progress("Judging", len(waiting)) as advance:
                items = list(waiting.values())
                answers = self._judge.ask_each(self._rubric.instructions, items, self._rubric.schema, advance)
            self._answers.update(zip(waiting, answers, strict=True))

    def score(self, case: Case, reply: str) -> Score | None:
        if not _applies(case):
            return None
        self.prepare([(case, reply)])
        answer = self._answers[json.dumps(self._material(case, reply))]
        details: dict[str, Any] = {"model": self._judge.model, "rubric": self._rubric.name}
        if isinstance(answer, JudgeError):
            details["raw"] = answer.raw[:MOST_RAW_CHARACTERS]
            reason = answer.args[0]  # `str(answer)` would lose a message's key
            return Score(None, reason, failed=True, details=details)
        details |= {"score": answer.data["score"], "scale": [self._rubric.lowest, self._rubric.highest]}
        if "score" in answer.weighted:
            details["weighted_score"] = answer.weighted["score"]
        else:
            details["not_weighted"] = answer.unweighted.get("score", "the judge gives no log-probabilities")
        points = answer.weighted.get("score", answer.data["score"])
        reason = f"{points:.3g}/{self._rubric.highest}. {answer.data.get('reason', '')}".strip()
        return Score(self._rubric.share(points), reason, details=details)

    def usage(self) -> Mapping[str, Any]:
        return self._judge.usage()

    def _material(self, case: Case, reply: str) -> dict[str, Any]:
        return _material(case, self._context.parts(reply).answer)


def _applies(case: Case) -> bool:
    """Where a hand-off or a refusal is expected, that alone decides, and a judge would be wasted."""
    return case.expect is None and bool(case.expected.strip() or case.references or case.criteria)


def _material(case: Case, reply: str) -> dict[str, Any]:
    known = {
        "question": case.question,
        "later_messages_of_the_customer": case.turns,
        "expected": case.expected,
        "other_right_answers": case.references,
        "must_mention": [keyword.term for keyword in case.criteria.keywords],
        "conditions": [condition.description for condition in case.criteria.conditions],
        "forbidden_claims": case.forbidden,
        "should_ask_for_details": case.should_ask,
    }
    return {**{name: value for name, value in known.items() if value}, "reply": reply}
