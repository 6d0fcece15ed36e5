"""Is the reply the expected answer, word for word?"""

import unicodedata

from ragcheck.core.components import Scorer
from ragcheck.core.context import Context
from ragcheck.core.messages import message
from ragcheck.core.model import Case, Cause, Score


class ExactScorer(Scorer):
    """Differences of Unicode form, and in the amount of white space, never count."""

    def __init__(self, context: Context, ignore_case: bool = True) -> None:
        self._context = context
        self._ignore_case = ignore_case

    def score(self, case: Case, reply: str) -> Score | None:
        answers = {self._folded(answer) for answer in (case.expected, *case.references)} - {""}
        if not answers:
            return None
        if self._folded(self._context.parts(reply).answer) in answers:
            return Score(1.0, message("reason.exact"))
        return Score(0.0, message("reason.inexact"), causes=(Cause.LOW_SCORE,))

    def _folded(self, text: str) -> str:
        return " ".join(unicodedata.normalize("NFC", text.casefold() if self._ignore_case else text).split())
