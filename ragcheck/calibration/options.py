"""The keys under `calibrate` in config. `conf/mode/calibrate.yaml` says what each means."""

from dataclasses import dataclass
from typing import Annotated, Any

from annotated_types import Ge, Le

from ragcheck.core.errors import InputError
from ragcheck.core.nested import merged
from ragcheck.core.options import checked
from ragcheck.core.paths import packaged_config
from ragcheck.core.settings import Settings


@dataclass(frozen=True)
class CalibrateOptions:
    """How a team's verdicts are read, and how the fit is tested."""

    label: str | None
    pass_words: Any
    partial_words: Any
    fail_words: Any
    pass_from: float | None
    partial_from: float | None
    accept_rest: bool
    folds: Annotated[int, Ge(2), Le(100)]
    show: Annotated[int, Ge(0)]


def read_options(settings: Settings) -> CalibrateOptions:
    # A config file can say `mode: calibrate` without choosing the mode's own file.
    given = merged(packaged_config("mode/calibrate")["calibrate"], settings.config.get("calibrate") or {})
    options: CalibrateOptions = checked(given, CalibrateOptions, "calibrate")
    if options.partial_from is not None and (
        options.pass_from is None or options.partial_from > options.pass_from
    ):
        raise InputError("'calibrate.partial_from' needs a 'calibrate.pass_from' that is at least as high.")
    if options.accept_rest and not (settings.run and settings.overrules):
        raise InputError("'calibrate.accept_rest' needs both run= and overrules=.")
    return options
