"""Is the reply short enough to read in a chat window?"""

from ragcheck import Case, InputError, Score, Scorer


class BrevityScorer(Scorer):
    """Marks a reply down as it grows past the limit."""

    def __init__(self, max_characters: int = 300) -> None:
        if max_characters < 1:
            raise InputError("scorers.brevity.max_characters must be at least 1.")
        self._limit = max_characters

    def score(self, case: Case, reply: str) -> Score | None:
        if not case.expected or len(case.expected) > self._limit:
            return None  # does not apply: the right answer may need more room
        value = 1.0 if len(reply) <= self._limit else self._limit / len(reply)
        return Score(value, f"The reply has {len(reply)} characters, and the limit is {self._limit}.")
