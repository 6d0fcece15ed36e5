"""Sorts the command line into flags, overrides and positional arguments."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

from ragcheck.config.overrides import Override, parse_override
from ragcheck.core.errors import InputError, suggestion

_SWITCHES = {
    "-m": "sweep", "--multirun": "sweep", "-h": "help", "--help": "help", "--version": "version",
    "-c": "config", "--cfg": "config", "--resolve": "config",
}  # fmt: skip
_CONFIG_FOLDER = ("--config-dir", "-cd")


@dataclass
class Arguments:
    overrides: list[Override] = field(default_factory=list)
    switches: set[str] = field(default_factory=set)
    config_folders: list[Path] = field(default_factory=list)


def parse_arguments(argv: Sequence[str]) -> Arguments:
    arguments, positional = Arguments(), []
    remaining = list(argv)
    while remaining:
        argument = remaining.pop(0)
        flag, _, attached = argument.partition("=")
        if flag in _SWITCHES:
            arguments.switches.add(_SWITCHES[flag])
            if _SWITCHES[flag] == "config" and remaining[:1] in (["job"], ["all"]):
                remaining.pop(0)
        elif flag in _CONFIG_FOLDER:
            folder = Path(attached or (remaining.pop(0) if remaining else "\0")).expanduser()
            if not folder.is_dir():
                raise InputError(f"{flag} needs a folder that exists, laid out like conf/.")
            arguments.config_folders.append(folder)
        elif re.match(r"--?[^\W\d]", argument):
            hint = suggestion(flag, [*_SWITCHES, *_CONFIG_FOLDER])
            raise InputError(f"There is no flag {flag}.{hint} Settings are written key=value; see --help.")
        elif override := parse_override(argument):
            arguments.overrides.append(override)
        else:
            positional.append(argument)
    arguments.overrides[:0] = _by_position(positional, {override.key for override in arguments.overrides})
    return arguments


def source_override(text: str) -> Override:
    """A company's name, or the path of a question file."""
    is_file = text.lower().endswith(".json") or "/" in text or "\\" in text
    return Override("questions" if is_file else "company", text)


def _by_position(values: Sequence[str], named: set[str]) -> list[Override]:
    if len(values) > 3:
        raise InputError(f"'{values[3]}' is one argument too many: by position, give URL, COMPANY and COUNT.")
    overrides = [
        source_override(value) if key == "company" else Override(key, value)
        for key, value in zip(("url", "company", "count"), values, strict=False)
    ]
    for override in overrides:
        if override.key in named:
            raise InputError(
                f"'{override.value}' stands where the {override.key} goes, but {override.key}= is given too. "
                "Write it as key=value, and put a path with spaces in quotes."
            )
    return overrides
