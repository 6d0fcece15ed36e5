"""Counts how often bots bring in each word by rewording, and how often by a fault."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from ragcheck.facts.rules.novelty import habit_signals
from training.fitting import Example

FEWEST_FAQS = 2  # a word of a single FAQ says nothing about bots


class Use(NamedTuple):
    """A word that a reply has and its FAQ entry lacks."""

    stem: str  # "" for a value
    faq: str
    group: str
    example: Example


class Habits:
    """A word counts once for each entry."""

    def __init__(self, uses: Iterable[Use]) -> None:
        self._uses = list(uses)
        self._counts: defaultdict[str, Counter[tuple[str, bool]]] = defaultdict(Counter)
        for stem, faq, _, is_fault in {(*use[:3], bool(use.example.label)) for use in self._uses if use.stem}:
            self._counts[stem][faq, is_fault] += 1

    def table(self) -> dict[str, list[int]]:
        return {stem: counts for stem in sorted(self._counts) if (counts := self._of(stem))}

    def examples(self) -> Iterator[Example]:
        """Each with the counts of the other FAQs, as for an FAQ that is new."""
        habits = {key: habit_signals(*self._of(*key)) for key in {use[:2] for use in self._uses}}
        for use in self._uses:
            yield use.example._replace(signals=use.example.signals | habits[use[:2]])

    def _of(self, stem: str, left_out: str = "") -> list[int]:
        counts = {key: count for key, count in self._counts[stem].items() if key[0] != left_out}
        if len({faq for faq, _ in counts}) < FEWEST_FAQS:
            return []
        return [sum(count for key, count in counts.items() if key[1] == side) for side in (False, True)]
