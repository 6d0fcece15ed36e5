"""Sorts the command line into flags, overrides and positional arguments."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

from ragcheck.config.loading import Loader
from ragcheck.config.overrides import Override, parse_override, typed_path, typed_text
from ragcheck.core.errors import InputError, suggestion
from ragcheck.core.folders import SWEEP_MANIFEST
from ragcheck.core.paths import MAIN, USER_FOLDERS, find_config
from ragcheck.core.terminal import Terminal

_SHORT = {
    "-m": "--multirun", "-r": "--run", "-h": "--help", "-c": "--cfg", "-p": "--package", "-i": "--info",
    "-cd": "--config-dir", "-cp": "--config-path", "-cn": "--config-name", "-sc": "--shell-completion",
}  # fmt: skip
_FLAGS = (*_SHORT.values(), "--version", "--resolve", "--hydra-help")
_NEED_A_VALUE = ("--package", "--config-dir", "--config-path", "--config-name")
_MAY_TAKE = {
    "--cfg": ("job", "hydra", "all"),
    "--info": ("all", "config", "defaults", "defaults-tree", "plugins", "searchpath"),
}
_EXCLUSIVE = (("--run", "--multirun"), ("--info", "--cfg"), ("--info", "--package"), ("--info", "--resolve"))


@dataclass
class Arguments:
    """The command line, sorted."""

    overrides: list[Override] = field(default_factory=list)
    flags: dict[str, str] = field(default_factory=dict)  # by long name, with any value
    config_folders: list[Path] = field(default_factory=list)

    def loader(self, terminal: Terminal) -> Loader:
        """`--config-dir` goes before `conf/`, and `--config-path` takes its place."""
        folders = [*self.config_folders, *(() if "--config-path" in self.flags else USER_FOLDERS)]
        main = self.flags.get("--config-name", MAIN).removesuffix(".yaml")
        if main != MAIN and not find_config(folders, main):
            hint = suggestion(main, [file.stem for folder in folders for file in folder.glob("*.yaml")])
            raise InputError(
                f"--config-name: there is no {main}.yaml in {' or '.join(map(str, folders))}.{hint}"
            )
        return Loader(terminal, folders, main, sweep=self._is_sweep())

    def _is_sweep(self) -> bool:
        if resume := typed_path(self.overrides, "resume"):
            return (resume / SWEEP_MANIFEST).is_file()
        return "--multirun" in self.flags or typed_text(self.overrides, "hydra.mode") == "MULTIRUN"


def parse_arguments(argv: Sequence[str]) -> Arguments:
    arguments, positional = Arguments(), []
    remaining = list(argv)
    while remaining:
        argument = remaining.pop(0)
        if re.match(r"--?[^\W\d]", argument):
            flag, value = _flag(argument, remaining)
            arguments.flags[flag] = value
            if flag in ("--config-dir", "--config-path"):
                arguments.config_folders.append(Path(value).expanduser())
                if not arguments.config_folders[-1].is_dir():
                    raise InputError(f"{flag} needs a folder that exists, laid out like conf/.")
        elif override := parse_override(argument):
            arguments.overrides.append(override)
        else:
            positional.append(argument)
    for one, other in _EXCLUSIVE:
        if one in arguments.flags and other in arguments.flags:
            raise InputError(f"Give {one} or {other}, not both.")
    arguments.overrides[:0] = _by_position(positional, {override.key for override in arguments.overrides})
    return arguments


def source_override(text: str) -> Override:
    """A company's name, or the path of a question file."""
    is_file = text.lower().endswith(".json") or "/" in text or "\\" in text
    return Override("questions" if is_file else "company", text)


def _flag(argument: str, remaining: list[str]) -> tuple[str, str]:
    """The flag's long name and its value, which it may take from the remaining arguments."""
    typed, _, value = argument.partition("=")
    flag = _SHORT.get(typed, typed)
    if flag not in _FLAGS:
        hint = suggestion(flag, [*_FLAGS, *_SHORT])
        raise InputError(f"There is no flag {flag}.{hint} Settings are written key=value; see --help.")
    if not value and remaining and (flag in _NEED_A_VALUE or remaining[0] in _MAY_TAKE.get(flag, ())):
        value = remaining.pop(0)
    if flag in _NEED_A_VALUE:
        if not value:
            raise InputError(f"{typed} needs a value. See --help.")
    elif value and value not in _MAY_TAKE.get(flag, ()):
        raise InputError(f"{typed} takes {' or '.join(_MAY_TAKE.get(flag, ['no value']))}, not '{value}'.")
    return flag, value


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
