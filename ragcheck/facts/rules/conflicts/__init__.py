"""Looks for places where a reply may contradict its reference. A fitted model then weighs each suspicion."""

from collections.abc import Iterator

from ragcheck.facts.rules.alignment import Alignment
from ragcheck.facts.rules.conflicts.polarity import flipped_statements
from ragcheck.facts.rules.conflicts.suspicion import Suspicion
from ragcheck.facts.rules.conflicts.swaps import swapped_anchors
from ragcheck.facts.rules.conflicts.wrong_values import flipped_bounds, wrong_values
from ragcheck.facts.rules.conflicts.wrong_words import excluded_words

_SEARCHES = (wrong_values, flipped_bounds, swapped_anchors, flipped_statements, excluded_words)


def find_suspicions(alignment: Alignment) -> Iterator[Suspicion]:
    placements = [placement for placement in alignment.placements if not placement.statement.is_courtesy]
    for search in _SEARCHES:
        yield from search(alignment, placements)
