"""Keeps a large batch small in memory, and the garbage collector from slowing it."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace

from ragcheck.core.assessment import Assessment
from ragcheck.facts.rules.certainty import FACT_SIGNALS

_ALLOCATIONS_BETWEEN = 20_000


@contextmanager
def sparing_collections() -> Iterator[None]:
    """Reading a text makes hundreds of objects, and by default that has all results rescanned often."""
    first, *older = gc.get_threshold()
    gc.set_threshold(max(first, _ALLOCATIONS_BETWEEN) if first else 0, *older)
    try:
        yield
    finally:
        gc.set_threshold(first, *older)


def trimmed(assessment: Assessment) -> Assessment:
    """Without the signals that only a reviewer would read: they are most of its size."""
    return replace(
        assessment,
        facts=tuple(
            replace(c, signals={name: c.signals[name] for name in FACT_SIGNALS}) for c in assessment.facts
        ),
        conflicts=tuple(replace(conflict, signals={}) for conflict in assessment.conflicts),
    )
