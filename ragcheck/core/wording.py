"""Counts and lists in the notes that readers leave for the user."""

from collections.abc import Sequence


def counted(number: int, noun: str) -> str:
    plural = f"{noun[:-1]}ies" if noun.endswith("y") and noun[-2] not in "aeo" else f"{noun}s"
    return f"{number:,} {noun if number == 1 else plural}"


def listed(items: Sequence[str], most: int = 5) -> str:
    more = f" and {len(items) - most:,} more" if len(items) > most else ""
    return ", ".join(items[:most]) + more


def shortened(text: str, most: int = 60) -> str:
    line = " ".join(text[: 4 * most].split())
    return line if len(line) <= most else f"{line[: most - 1]}…"


def note(sentence: str, places: Sequence[str], noun: str = "entry") -> list[str]:
    """`sentence`, with the number of `places` for its {} and the first of them named; nothing if none."""
    return [f"{sentence.replace('{}', counted(len(places), noun), 1)}: {listed(places)}."] if places else []
