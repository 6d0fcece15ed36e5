"""Errors that reach the user as a message and an exit status, never as a traceback."""

from collections.abc import Iterable
from difflib import get_close_matches
from enum import IntEnum


class ExitStatus(IntEnum):
    """How a command ends."""

    OK = 0
    GATE_MISSED = 1
    BAD_INPUT = 2
    INCOMPLETE = 3
    INTERRUPTED = 130


class RagcheckError(Exception):
    """The message says what is wrong, where, and how to mend it."""

    exit_status = ExitStatus.BAD_INPUT


class InputError(RagcheckError):
    """A file or a setting cannot be used, or a prerequisite is missing."""


class GraderUnavailableError(InputError):
    """A grader's model cannot be had on this machine. `grader=auto` then takes the rules."""


class PluginError(RagcheckError):
    """A plugin cannot be loaded, or raised."""


class StopRun(RagcheckError):
    """Going on is pointless for now, such as over a quota. The run can be resumed."""

    exit_status = ExitStatus.INCOMPLETE


def missing_extra(feature: str, extra: str) -> InputError:
    return InputError(
        f"{feature} needs the '{extra}' extra. In your clone of ragcheck, run: pip install '.[{extra}]'"
    )


def suggestion(name: str, known: Iterable[str]) -> str:
    """A sentence, with a leading space, that offers the nearest known name; empty if none is near."""
    by_folded = {candidate.casefold(): candidate for candidate in known}
    nearest = get_close_matches(name.casefold(), by_folded, n=1)
    return f" Did you mean '{by_folded[nearest[0]]}'?" if nearest else ""


def describe(error: BaseException) -> str:
    """The error's text. One that was raised with a message of the catalogue gives that message back."""
    if not isinstance(error, RagcheckError):
        return f"{type(error).__name__}: {error}"
    return error.args[0] if len(error.args) == 1 and isinstance(error.args[0], str) else str(error)
