"""Reads a team's verdicts from the spare fields of a replies file: words, marks or numbers."""

import math
import re
import tomllib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

from ragcheck.calibration.options import CalibrateOptions
from ragcheck.core.errors import InputError, suggestion
from ragcheck.core.model import Verdict
from ragcheck.core.wording import listed, shortened
from ragcheck.files.names import fold_name, squeeze

VERDICTS = (Verdict.PASS, Verdict.PARTIAL, Verdict.FAIL)

_NUMBER = re.compile(r"(-?\d{1,9}(?:[.,]\d{1,20})?) *(?:%|점|/ *\d+|балл\w*)?")
_SCALE_TOPS = (1, 2, 3, 4, 5, 10, 100)
_PASS_SHARE, _PARTIAL_SHARE = 0.75, 0.4  # of the way up a scale


@dataclass(frozen=True)
class Labels:
    """A team's verdicts, one for each row."""

    verdicts: Sequence[Verdict | None]  # None where nobody judged the row
    note: str  # how they were read


def find_field(rows: Sequence[Mapping[str, Any]], options: CalibrateOptions) -> str | None:
    """The field that holds the labels. One that is empty throughout does not count."""
    filled = {
        fold_name(str(name)): name for row in rows for name, value in row.items() if value not in (None, "")
    }
    wanted = [options.label] if options.label else _spellings()["fields"]
    return next((filled[key] for key in map(fold_name, wanted) if key in filled), None)


def read_labels(rows: Mapping[str, Mapping[str, Any]], options: CalibrateOptions, path: Path) -> Labels:
    """`rows` holds each row's spare fields, by its id."""
    field = find_field(list(rows.values()), options)
    if field is None:
        raise _no_field(rows, options, path)
    cells = [row.get(field) for row in rows.values()]
    words = _words(options, has_plus="+" in cells)
    numbers = [None if _key(cell) in words else _number(cell) for cell in cells]
    note = f"Your verdicts are taken from '{field}'."
    passing = partial = math.inf
    if given := [number for number in numbers if number is not None]:
        passing, partial = _cut_points(given, options, f"{path}: '{field}'")
        middle = f"PARTIAL from {partial:g}, " if any(partial <= n < passing for n in given) else ""
        note += f" Its numbers mean PASS from {passing:g}, {middle}else FAIL (calibrate.pass_from)."
    verdicts: list[Verdict | None] = []
    for row_id, cell, number in zip(rows, cells, numbers, strict=True):
        if number is not None:
            verdicts.append(VERDICTS[(number < passing) + (number < partial)])
        elif _key(cell) in words:
            verdicts.append(words[_key(cell)])
        else:
            raise InputError(
                f"{path}, the row with id '{row_id}': '{shortened(str(cell))}' in '{field}' is no verdict. "
                "Write PASS, PARTIAL or FAIL, name your own words with calibrate.pass_words, "
                ".partial_words and .fail_words, or choose another field with calibrate.label."
            )
    return Labels(verdicts, note)


@cache
def _spellings() -> dict[str, list[str]]:
    return tomllib.loads(Path(__file__).with_suffix(".toml").read_text("utf-8"))


def _key(cell: Any) -> str:
    """Words lose their case and punctuation; marks and numbers stay as they are."""
    text = "" if cell is None else str(cell).replace("\ufe0f", "").strip()
    return squeeze(text) if any(character.isalpha() for character in text) else text


def _words(options: CalibrateOptions, has_plus: bool) -> dict[str, Verdict | None]:
    spellings = _spellings()
    words: dict[str, Verdict | None] = dict.fromkeys(map(_key, spellings["none"]))
    words |= dict.fromkeys(spellings["dashes"], Verdict.FAIL if has_plus else None)
    for verdict in VERDICTS:
        words |= dict.fromkeys(map(_key, spellings[verdict]), verdict)
    own_words = options.pass_words, options.partial_words, options.fail_words
    for verdict, own in zip(VERDICTS, own_words, strict=True):
        if own is not None:
            words |= dict.fromkeys(map(_key, own if isinstance(own, list | tuple) else [own]), verdict)
    return words


def _number(cell: Any) -> float | None:
    if isinstance(cell, float):
        return cell if math.isfinite(cell) else None
    match = _NUMBER.fullmatch(str(cell).strip())
    return float(match[1].replace(",", ".")) if match else None


def _cut_points(numbers: Sequence[float], options: CalibrateOptions, place: str) -> tuple[float, float]:
    """The lowest numbers that mean PASS and PARTIAL."""
    if options.pass_from is not None:
        return options.pass_from, options.pass_from if options.partial_from is None else options.partial_from
    lowest, highest = min(numbers), max(numbers)
    top = next((top for top in _SCALE_TOPS if highest <= top), None)
    if top is None or lowest < -top:
        raise InputError(
            f"{place} runs from {lowest:g} to {highest:g}, which is no usual scale. "
            "Set calibrate.pass_from to the lowest number that means PASS."
        )
    bottom = -top if lowest < 0 else 1 if 2 <= top <= 5 and lowest >= 1 else 0
    passing, partial = (round(bottom + share * (top - bottom), 6) for share in (_PASS_SHARE, _PARTIAL_SHARE))
    return passing, partial


def _no_field(rows: Mapping[str, Mapping[str, Any]], options: CalibrateOptions, path: Path) -> InputError:
    names = list(dict.fromkeys(str(name) for row in rows.values() for name in row))
    spare = f" Its spare fields are: {listed(names, 10)}." if names else ""
    if options.label:
        hint = "" if options.label in names else suggestion(options.label, names)
        return InputError(f"{path} has nothing in a field '{options.label}'.{hint or spare}")
    return InputError(
        f"{path} holds no verdicts. Add a field 'verdict' with PASS, PARTIAL or FAIL, "
        f"or name yours with calibrate.label.{spare}"
    )
