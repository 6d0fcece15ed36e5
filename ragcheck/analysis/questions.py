"""The results of one question, over its repeats."""

import unicodedata
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass

from ragcheck.analysis.summary import mean_of_scores
from ragcheck.core.model import Case, Result, Verdict

WORST_FIRST = (Verdict.FAIL, Verdict.PARTIAL, Verdict.PASS, Verdict.ERROR, Verdict.UNKNOWN)


@dataclass(frozen=True)
class Asked:
    """One question, with the results of its repeats."""

    results: tuple[Result, ...]

    @property
    def case(self) -> Case:
        return self.results[0].case

    @property
    def score(self) -> float | None:
        return mean_of_scores(self.results)

    @property
    def typical(self) -> Result:
        """The middle one of the scored repeats, or the worse of two. So PASS takes a majority."""
        scored = [result for result in self.results if result.score is not None] or self.results
        return sorted(scored, key=badness)[(len(scored) - 1) // 2]

    @property
    def verdict(self) -> Verdict:
        return self.typical.verdict

    @property
    def wording(self) -> tuple[str, ...]:
        return wording_of(self.case)


def wording_of(case: Case) -> tuple[str, ...]:
    """What is sent, ignoring case, spacing and Unicode form."""
    sent = (case.question, *case.turns)
    return tuple(" ".join(unicodedata.normalize("NFKC", text).casefold().split()) for text in sent)


def by_question(results: Iterable[Result]) -> list[Asked]:
    repeats = defaultdict(list)
    for result in results:
        repeats[result.case.id, result.case.question].append(result)
    return [Asked(tuple(group)) for group in repeats.values()]


def badness(result: Result) -> tuple[int, float]:
    """A sort key that puts the worst result first."""
    return WORST_FIRST.index(result.verdict), result.score or 0.0
