"""What to mend first: the FAQ entries that the bot gets wrong, by how often customers ask them."""

import math
from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass

from ragcheck.analysis.questions import badness
from ragcheck.analysis.summary import mean_of_scores
from ragcheck.core.model import Cause, Result, Verdict

Frequency = str | float | None

_WORDS = {
    1.0: "very high, highest, top, critical, 매우 높음, 최상, 매우 자주, очень часто, очень высокая",
    0.8: "high, frequent, often, common, 높음, 상, 자주, 많음, 빈번, высокая, высокий, часто",
    0.5: "medium, mid, moderate, normal, average, sometimes, 보통, 중간, 중, 가끔, средняя, средний, иногда",
    0.2: "low, rare, rarely, seldom, uncommon, 낮음, 하, 드묾, 드물게, 적음, низкая, низкий, редко",
    0.0: "very low, lowest, very rare, 매우 낮음, 최하, очень редко, очень низкая",
}
_MISLEADING = frozenset({Cause.CONTRADICTION, Cause.FORBIDDEN_CLAIM, Cause.UNSUPPORTED_CLAIM})
_UNSTATED = 0.4  # after those known to be asked a fair amount, before those known to be rare


def _letters(word: str) -> str:
    return "".join(filter(str.isalpha, word.casefold()))


_LEVELS = {_letters(word): level for level, words in _WORDS.items() for word in words.split(",")}


@dataclass(frozen=True)
class Mend:
    """One FAQ entry, with its repeats and paraphrases."""

    worst: Result
    wrong: int
    scored: int
    score: float


def what_to_mend(results: Sequence[Result]) -> list[Mend]:
    """The most asked first; then FAIL before PARTIAL, sure before doubtful, and wrong facts before gaps."""
    entries = defaultdict(list)
    for result in results:
        if result.score is not None:
            entries[result.case.cluster].append(result)
    mends = [
        Mend(min(group, key=badness), wrong, len(group), mean_of_scores(group) or 0.0)
        for group in entries.values()
        if (wrong := sum(result.verdict is not Verdict.PASS for result in group))
    ]
    demand = demand_scale(result.case.frequency for result in results)

    def rank(mend: Mend) -> tuple[float, ...]:
        worst = mend.worst
        misleads = bool(_MISLEADING.intersection(worst.causes))
        # An invention is never sure, and must not come last for that.
        is_doubtful = not worst.sure and Cause.UNSUPPORTED_CLAIM not in worst.causes
        return -demand(worst.case.frequency), badness(worst)[0], is_doubtful, not misleads, mend.score

    return sorted(mends, key=rank)


def demand_scale(frequencies: Iterable[Frequency]) -> Callable[[Frequency], float]:
    """Puts words and counts on one scale from 0 to 1: a count stands at its rank among the counts."""
    counts = sorted(count for frequency in frequencies if (count := as_count(frequency)) is not None)

    def demand(frequency: Frequency) -> float:
        if (count := as_count(frequency)) is not None:
            return (bisect_left(counts, count) + bisect_right(counts, count)) / (2 * len(counts))
        level = word_level(frequency)
        return _UNSTATED if level is None else level

    return demand


def word_level(frequency: Frequency) -> float | None:
    return _LEVELS.get(_letters(frequency)) if isinstance(frequency, str) else None


def as_count(frequency: Frequency) -> float | None:
    try:
        count = float(str(frequency).replace(",", "").rstrip("%건회 "))
    except ValueError:
        return None
    return count if math.isfinite(count) else None
