"""Quotes `key=value` arguments for Hydra's parser, so that text needs no quoting, whatever it holds."""

import itertools
import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from hydra.core.override_parser.overrides_parser import OverridesParser
from hydra.core.override_parser.types import Glob, Quote, QuotedString
from hydra.core.override_parser.types import Override as HydraOverride
from hydra.errors import HydraException

from ragcheck.config.interpolation import with_environment, written_without_secrets
from ragcheck.core.errors import InputError

MAX_JOBS = 10_000
PATH_KEYS = ("faq_root", "questions", "faq", "replies", "out", "resume", "run", "baseline", "overrules")
PATH_LIST_KEYS = ("plugins", "knowledge")
OUT_KEYS = ("out", "hydra.run.dir", "hydra.sweep.dir")

_KEY = r"[^\W\d][\w@-]*(?:/[\w@-]+)*(?:\.[^=/?:#.]+)*"
_ARGUMENT = re.compile(rf"(?P<prefix>\+{{0,2}}|~)(?P<key>{_KEY})(?:=(?P<value>.*))?", re.DOTALL)
# Keys whose default is null, so that it does not show that they hold text.
_TEXT_KEY = re.compile(
    rf"company|url|grader\.folder|{'|'.join(PATH_KEYS + OUT_KEYS)}|.*\.(selectors|headers)\..*"
)
_SWEEP_FUNCTION = re.compile(r"(?:range|choice|glob|sort|shuffle|interval)\(.*\)")
_CLOSING = {"[": "]", "{": "}", "(": ")"}


@dataclass(frozen=True)
class Override:
    """One `key=value` argument."""

    key: str
    value: Any  # text as typed, or any value from the Python API
    prefix: str = ""  # "+" or "++" adds a key, "~" removes one

    @property
    def for_hydra(self) -> bool:
        return self.key.startswith(("hydra.", "hydra/"))

    def quoted(self, current: Any) -> str:
        """The typed value in Hydra's grammar. The key's `current` value shows whether it takes a list."""
        typed = self.value
        if _TEXT_KEY.fullmatch(self.key) and not isinstance(current, list):
            return typed if typed == "null" else quote(unquoted(typed))
        if self.key.startswith("notices.") and not re.fullmatch(r"\[.*\]|null", typed, re.DOTALL):
            return quote([unquoted(typed)])  # a sentence has commas, and "No" alone would match too much
        value = as_value(typed)
        is_nested = isinstance(value, list) and any(isinstance(item, dict | list) for item in value)
        if (isinstance(current, list) or self.key in PATH_LIST_KEYS) and not is_nested:
            return quote(as_list(typed))
        return quote(value) if isinstance(value, str) else typed

    def shown(self) -> str:
        """As typed, but for secrets."""
        if self.value is None and self.prefix == "~":
            return f"~{self.key}"
        value = as_value(str(self.value))
        safe = written_without_secrets(value, self.key)
        return f"{self.prefix}{self.key}={self.value if safe == value else safe}"


def parse_override(argument: str) -> Override | None:
    """None if the argument is neither `key=value` nor `~key`."""
    match = _ARGUMENT.fullmatch(argument)
    return (
        Override(**match.groupdict())
        if match and (match["value"] is not None or match["prefix"] == "~")
        else None
    )


def typed_text(overrides: Sequence[Override], key: str) -> str | None:
    """The last value given for a key that holds text."""
    value = next((o.value for o in reversed(overrides) if o.key == key), None)
    text: str | None = None if value in (None, "null") else with_environment({key: unquoted(str(value))})[key]
    return text


def typed_path(overrides: Sequence[Override], key: str) -> Path | None:
    text = typed_text(overrides, key)
    return Path(text).expanduser().absolute() if text else None


def quote(value: str | list[str]) -> str:
    if isinstance(value, list):
        return f"[{','.join(map(quote, value))}]"
    return QuotedString(value, Quote.single).with_quotes()


def unquoted(text: str) -> str:
    if match := re.fullmatch(r"""(['"])((?:\\.|(?!\1).)*)\1""", text, re.DOTALL):
        return match[2].replace(f"\\{match[1]}", match[1])
    return text


def as_list(typed: str) -> list[str]:
    """The items of `[a,b]` or `a,b`."""
    inner = typed[1:-1] if typed.startswith("[") and typed.endswith("]") else typed
    return [unquoted(item) for item in _split(inner) if item and typed != "null"]


def as_value(typed: str) -> Any:
    """What Hydra's grammar makes of the text, or the text itself where that grammar gives up."""
    parsed = _parse(typed)
    if parsed is None or parsed.is_sweep_override() or isinstance(parsed.value(), str):
        return unquoted(typed)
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
    if not isinstance(override.value, str) or (override.for_hydra and override.key not in OUT_KEYS):
        return [override.value]
    if not _SWEEP_FUNCTION.fullmatch(override.value):
        return list(_split(override.value))
    parsed = _parse(override.value)
    if parsed is None or not parsed.is_discrete_sweep():
        raise InputError(
            f"'{override.shown()}' is not a sweep. Write a,b,c or range(start,stop,step) or glob(*)."
        )
    if isinstance(glob := parsed.value(), Glob):
        values = glob.filter(sorted(choices_of(override.key)))
    else:
        listed = itertools.islice(parsed.sweep_string_iterator(), MAX_JOBS + 1)
        values = [_without_float_noise(value) for value in listed]
    if not values:
        raise InputError(f"'{override.shown()}' matches nothing, so the sweep has no jobs.")
    return list(values)


def _without_float_noise(value: str) -> str:
    return str(round(float(value), 12)) if re.fullmatch(r"-?\d+\.\d{13,}", value) else value


def _parse(typed: str) -> HydraOverride | None:
    try:
        return OverridesParser.create().parse_overrides([f"key={typed}"])[0]
    except HydraException:
        return None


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
