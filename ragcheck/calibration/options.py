"""The keys under `calibrate` in config."""

from dataclasses import dataclass
from typing import Any

from ragcheck.core.errors import InputError
from ragcheck.core.options import factory_arguments
from ragcheck.core.settings import Settings

_MOST_FOLDS = 100


@dataclass(frozen=True)
class CalibrateOptions:
    label: str | None = None
    pass_words: Any = ()
    partial_words: Any = ()
    fail_words: Any = ()
    pass_from: float | None = None
    partial_from: float | None = None
    accept_rest: bool = False
    folds: int = 10
    show: int = 10


def read_options(settings: Settings) -> CalibrateOptions:
    given = settings.config.get("calibrate") or {}
    if not isinstance(given, dict):
        raise InputError("'calibrate' holds several keys. Set one of them, such as calibrate.label=verdict.")
    options = CalibrateOptions(**factory_arguments(CalibrateOptions, given, "calibrate"))
    if not 2 <= options.folds <= _MOST_FOLDS:
        raise InputError(f"'calibrate.folds' must be from 2 to {_MOST_FOLDS}, not {options.folds}.")
    if options.show < 0:
        raise InputError(f"'calibrate.show' must be 0 or more, not {options.show}.")
    if options.partial_from is not None and (
        options.pass_from is None or options.partial_from > options.pass_from
    ):
        raise InputError("'calibrate.partial_from' needs a 'calibrate.pass_from' that is at least as high.")
    if options.accept_rest and not (settings.run and settings.overrules):
        raise InputError("'calibrate.accept_rest' needs both run= and overrules=.")
    return options
