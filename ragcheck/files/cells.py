"""Keeps text from turning into a formula in a spreadsheet."""

import re

# Where Excel's list separator is a semicolon, it ignores our quotes, so a cell can also start in mid-text.
_FORMULA = re.compile(r"(^|[;\t\r\n])(?=[ \"\u00a0\u200b\u3000\ufeff]{0,64}[=+\-@＝＋－＠])")
_LONGEST_CELL = 32_000  # Excel spills a longer one into the next row


def spreadsheet_cell(value: object) -> object:
    if isinstance(value, float):
        return round(value, 4)
    if not isinstance(value, str):
        return value
    text = _FORMULA.sub(r"\1'", value)
    text = f"'{text}" if text.startswith(("\t", "\r", "\n")) else text
    return text if len(text) <= _LONGEST_CELL else f"{text[:_LONGEST_CELL]}…"
