"""Counts and lists in the notes that readers leave for the user."""

import re
from collections.abc import Sequence

from ragcheck.core.messages import Message, message

_MOST_LISTED = 5
# The forms of `Entry.place`, after the name of any sheet or file.
_PLACES = {
    "place.row": r"row (\d+)",
    "place.line": r"line (\d+)",
    "place.text_line": r"line (\d+) of the text",
    "place.entry": r"entry (\d+)",
    "place.item": r"item (\d+)",
    "place.question": r"question (\d+)",
    "place.intent": r"intent (.+)",
    "place.top": r"the top level()",
}


def counted(number: int, noun: str) -> str:
    """Plain English, for the terminal. What can reach a report takes `message("count.entry", n=number)`."""
    plural = f"{noun[:-1]}ies" if noun.endswith("y") and noun[-2] not in "aeo" else f"{noun}s"
    return f"{number:,} {noun if number == 1 else plural}"


def listed(items: Sequence[str], most: int = _MOST_LISTED) -> Message:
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
    named = [*map(_place, places[:_MOST_LISTED]), *places[_MOST_LISTED:]]
    return [message("list.note", what=what, places=listed(named))]


def _place(text: str) -> str:
    """`Entry.place` is plain text, a plugin's too, so one such as "row 12" becomes a message only here."""
    for key, form in _PLACES.items():
        if found := re.fullmatch(f"(.* |){form}", text):
            return message(key, within=found[1], at=found[2])
    return text


def shortened(text: str, most: int = 60) -> str:
    line = " ".join(text[: 4 * most].split())
    return line if len(line) <= most else f"{line[: most - 1]}…"
