"""Reads `key=value` arguments. Text needs no quoting, whatever it holds."""

import itertools
import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Any

from hydra.core.override_parser.overrides_parser import OverridesParser
from hydra.core.override_parser.types import Glob
from hydra.core.override_parser.types import Override as HydraOverride
from hydra.errors import HydraException

from ragcheck.core.errors import InputError

MAX_JOBS = 10_000

_ARGUMENT = re.compile(r"(\+{0,2})([^\W\d][\w@-]*(?:/[\w@-]+)*(?:\.[^=/?:#.]+)*)=(.*)", re.DOTALL)
_REMOVAL = re.compile(r"~(\w+(?:\.[\w-]+)+)")
_SWEEP_FUNCTION = re.compile(r"(?:range|choice|glob|sort|shuffle|interval)\(.*\)")
_CLOSING = {"[": "]", "{": "}", "(": ")"}


@dataclass(frozen=True)
class Override:
    key: str
    value: Any  # text as typed, or any value from the Python API
    prefix: str = ""  # "+" or "++" adds a key, "~" removes one

    @property
    def for_hydra(self) -> bool:
        return self.key.startswith(("hydra.", "hydra/"))

    def __str__(self) -> str:
        return f"~{self.key}" if self.prefix == "~" else f"{self.prefix}{self.key}={self.value}"


def parse_override(argument: str) -> Override | None:
    """None if the argument is not of the form `key=value`."""
    if match := _ARGUMENT.fullmatch(argument):
        return Override(match[2], match[3], match[1])
    if match := _REMOVAL.fullmatch(argument):
        return Override(match[1], None, "~")
    return None


def as_text(typed: str) -> str | None:
    return None if typed == "null" else _unquoted(typed)


def as_list(typed: str) -> list[str]:
    """The items of `[a,b]` or `a,b`."""
    inner = typed[1:-1] if typed.startswith("[") and typed.endswith("]") else typed
    return [_unquoted(item) for item in _split(inner) if item and typed != "null"]


def as_value(typed: str) -> Any:
    """What Hydra's grammar makes of the text, or the text itself where that grammar gives up."""
    parsed = _parse(typed)
    if parsed is None or parsed.is_sweep_override() or isinstance(parsed.value(), str):
        return _unquoted(typed)
    return parsed.value()


def expand_sweep(
    overrides: Sequence[Override], choices_of: Callable[[str], Iterable[str]]
) -> list[tuple[list[Override], list[Override]]]:
    """Each job's swept overrides, and all of them. `choices_of` lists a group's members, for `glob`."""
    axes = [[replace(o, value=value) for value in _sweep_values(o, choices_of)] for o in overrides]
    jobs = list(itertools.islice(itertools.product(*axes), MAX_JOBS + 1))
    if len(jobs) > MAX_JOBS:
        raise InputError(f"A sweep has at most {MAX_JOBS:,} jobs. To search weights, use mode=calibrate.")
    return [([o for o, axis in zip(job, axes, strict=True) if len(axis) > 1], list(job)) for job in jobs]


def _sweep_values(override: Override, choices_of: Callable[[str], Iterable[str]]) -> list[Any]:
    if not isinstance(override.value, str) or override.for_hydra:
        return [override.value]
    if not _SWEEP_FUNCTION.fullmatch(override.value):
        return list(_split(override.value))
    parsed = _parse(override.value)
    if parsed is None or not parsed.is_discrete_sweep():
        raise InputError(f"'{override}' is not a sweep. Write a,b,c or range(start,stop,step) or glob(*).")
    if isinstance(glob := parsed.value(), Glob):
        values = glob.filter(sorted(choices_of(override.key)))
    else:
        listed = itertools.islice(parsed.sweep_string_iterator(), MAX_JOBS + 1)
        values = [_without_float_noise(value) for value in listed]
    if not values:
        raise InputError(f"'{override}' matches nothing, so the sweep has no jobs.")
    return list(values)


def _without_float_noise(value: str) -> str:
    return str(round(float(value), 12)) if re.fullmatch(r"-?\d+\.\d{13,}", value) else value


def _parse(typed: str) -> HydraOverride | None:
    try:
        return OverridesParser.create().parse_overrides([f"key={typed}"])[0]
    except HydraException:
        return None


def _unquoted(text: str) -> str:
    if match := re.fullmatch(r"""(['"])((?:\\.|(?!\1).)*)\1""", text, re.DOTALL):
        return match[2].replace(f"\\{match[1]}", match[1])
    return text


def _split(text: str) -> list[str]:
    """Split at the commas that stand outside brackets and quotes."""
    items, start = [], 0
    awaited: list[str] = []
    for index, character in enumerate(text):
        if awaited and character == awaited[-1]:
            awaited.pop()
        elif awaited and awaited[-1] in "'\"":
            continue
        elif character in _CLOSING:
            awaited.append(_CLOSING[character])
        elif character in "'\"" and (awaited or not text[start:index].strip()):
            awaited.append(character)
        elif character == "," and not awaited:
            items.append(text[start:index].strip())
            start = index + 1
    return [*items, text[start:].strip()]
