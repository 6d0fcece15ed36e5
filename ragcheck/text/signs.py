"""Tells a sign from a dash: "-18 °C" and "영하 18도" have one, "2-8 °C" and a list's "-3일" do not."""

import re

from ragcheck.text import lexicon

TEMPERATURE = r"[\d.,]{1,5}(?: ?(?:~|to|до) ?[-+]?[\d.,]{1,5})? ?(?:[°℃℉˚º]|도(?!착|서)|degree|градус)"
_TEMPERATURE = re.compile(TEMPERATURE)
_SIGNS = {"-": -1, "–": -1, "+": 1}
_LONGEST_WORD = 12


def signed(
    folded: str, start: int, end: int, last_end: int, languages: tuple[str, ...]
) -> tuple[int, int, int]:
    """The sign of a value, or 0, and its span with the sign. The value before it ends at `last_end`."""
    if sign := _SIGNS.get(folded[start - 1 : start], 0):
        return (sign, start - 1, end) if _is_sign(folded, start - 1, last_end) else (0, start, end)
    for sign, name in ((-1, "minus"), (1, "plus")):
        before = lexicon.pattern(f"{name}_before", languages).search(
            folded, max(0, start - _LONGEST_WORD), start
        )
        if before and _TEMPERATURE.match(folded, start):
            return sign, before.start(), end
        if after := lexicon.pattern(f"{name}_after", languages).match(folded, end):
            return sign, start, after.end()
    return 0, start, end


def _is_sign(folded: str, position: int, last_end: int) -> bool:
    before = folded[max(0, position - 4) : position]
    if last_end and not folded[max(last_end, position - 4) : position].strip(" ") and position - last_end < 4:
        return False  # a range or a sum
    if _TEMPERATURE.match(folded, position + 1):
        return True
    opens_line = not before.rpartition("\n")[2].strip(" ")
    return not opens_line and before[-1] in " (~:=*|"
