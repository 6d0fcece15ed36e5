"""Counts and lists in the notes that readers leave for the user."""

from collections.abc import Sequence

from ragcheck.core.messages import Message, message


def counted(number: int, noun: str) -> str:
    """Plain English, for the terminal. What can reach a report takes `message("count.entry", n=number)`."""
    plural = f"{noun[:-1]}ies" if noun.endswith("y") and noun[-2] not in "aeo" else f"{noun}s"
    return f"{number:,} {noun if number == 1 else plural}"


def listed(items: Sequence[str], most: int = 5) -> Message:
    if len(items) > most:
        return message("list.first", items=items[:most], n=len(items) - most)
    return message("list.all", items=items)


def noted(key: str, places: Sequence[str], unit: str = "count.entry", **values: object) -> list[str]:
    """A note such as "Left out 2 rows: row 3, row 7."; none if there are no `places`.

    The phrase `key` has no full stop, and its `{count}` is the number of places, worded by the phrase `unit`.
    """
    if not places:
        return []
    what = message(key, count=message(unit, n=len(places)), **values)
    return [message("list.note", what=what, places=listed(places))]


def shortened(text: str, most: int = 60) -> str:
    line = " ".join(text[: 4 * most].split())
    return line if len(line) <= most else f"{line[: most - 1]}…"


def note(sentence: str, places: Sequence[str], noun: str = "entry") -> list[str]:
    """`sentence`, with the number of `places` for its {} and the first of them named; nothing if none."""
    return [f"{sentence.replace('{}', counted(len(places), noun), 1)}: {listed(places)}."] if places else []
