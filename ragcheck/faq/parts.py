"""Puts together what was read from several sheets, tables or files."""

from collections.abc import Sequence
from dataclasses import replace

from ragcheck.core.model import Faq


def joined(parts: Sequence[Faq]) -> Faq:
    """A note that several parts share is kept once."""
    entries = tuple(entry for part in parts for entry in part.entries)
    return Faq(entries, tuple(dict.fromkeys(note for part in parts for note in part.notes)))


def with_notes(faq: Faq, *notes: str) -> Faq:
    return Faq(faq.entries, (*faq.notes, *notes))


def under_topic(faq: Faq, topic: str) -> Faq:
    """An entry that has a topic keeps it."""
    return Faq(tuple(replace(entry, topic=entry.topic or topic) for entry in faq.entries), faq.notes)
