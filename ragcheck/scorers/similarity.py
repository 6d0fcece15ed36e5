"""The cosine between the reply and the expected answer."""

from collections.abc import Sequence
from typing import Literal

from ragcheck.core.components import Scorer
from ragcheck.core.context import Context
from ragcheck.core.messages import message
from ragcheck.core.model import Case, Cause, Score
from ragcheck.text.embedding import embed

_PAIRS_AT_ONCE = 256  # only the cosines are kept, so memory does not grow with the run


class SimilarityScorer(Scorer):
    """With several right answers, the nearest counts."""

    def __init__(
        self,
        context: Context,
        embedder: Literal["offline", "local", "openai"] = "offline",
        model: str | None = None,
    ) -> None:
        self._context = context
        self._embedder = embedder
        self._model = model
        self._cosines: dict[tuple[str, str], float] = {}
        embed([], embedder, model)  # a missing key, extra or model shows before any chat is paid for

    def prepare(self, replies: Sequence[tuple[Case, str]]) -> None:
        told = [(case, self._context.parts(reply).answer) for case, reply in replies]
        pairs = dict.fromkeys((answer, reply) for case, reply in told for answer in _answers(case))
        new = [pair for pair in pairs if pair not in self._cosines and pair[1].strip()]
        for start in range(0, len(new), _PAIRS_AT_ONCE):
            batch = new[start : start + _PAIRS_AT_ONCE]
            texts = list(dict.fromkeys(text for pair in batch for text in pair))
            vectors = dict(zip(texts, embed(texts, self._embedder, self._model), strict=True))
            for answer, reply in batch:
                self._cosines[answer, reply] = float(vectors[answer] @ vectors[reply])

    def score(self, case: Case, reply: str) -> Score | None:
        answers = _answers(case)
        if not answers:
            return None
        told = self._context.parts(reply).answer
        if not told.strip():
            return Score(0.0, message("reason.empty"), causes=(Cause.LOW_SCORE,))
        self.prepare([(case, reply)])
        cosine = max(self._cosines[answer, told] for answer in answers)
        value = min(1.0, max(0.0, round(cosine, 5)))
        return Score(
            value,
            message("reason.cosine", cosine=cosine, embedder=self._embedder),
            causes=(Cause.LOW_SCORE,) if value < 1 else (),
        )


def _answers(case: Case) -> list[str]:
    return [answer for answer in (case.expected, *case.references) if answer.strip()]
