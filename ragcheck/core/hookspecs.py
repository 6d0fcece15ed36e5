"""The hooks that plugins implement. Most register named factories."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

import pluggy

from ragcheck.core.settings import Settings

hookspec = pluggy.HookspecMarker("ragcheck")
hookimpl = pluggy.HookimplMarker("ragcheck")

# A factory may be given as "module:name", so that its imports wait until it is used.
Factory = Callable[..., Any] | str
Register = Callable[[str, Factory], None]


@hookspec
def ragcheck_register_adapters(register: Register) -> None:
    """FAQ formats: factories of `Adapter`."""


@hookspec
def ragcheck_register_generators(register: Register) -> None:
    """Further steps of `mode=generate`: factories of `Generator`."""


@hookspec
def ragcheck_register_targets(register: Register) -> None:
    """Ways to reach a bot: factories of `Target`."""


@hookspec
def ragcheck_register_graders(register: Register) -> None:
    """Factories of `Grader`."""


@hookspec
def ragcheck_register_scorers(register: Register) -> None:
    """Factories of `Scorer`."""


@hookspec
def ragcheck_register_judges(register: Register) -> None:
    """Factories of `Judge`."""


@hookspec
def ragcheck_register_aggregators(register: Register) -> None:
    """Factories of `Aggregator`."""


@hookspec
def ragcheck_register_reporters(register: Register) -> None:
    """Factories of `Reporter`."""


@hookspec
def ragcheck_register_modes(register: Register) -> None:
    """Functions that take a `Context` and return an exit status."""


@hookspec
def ragcheck_register_config(register: Callable[[Path], None]) -> None:
    """Folders of Hydra config, laid out like `conf/`."""


@hookspec(firstresult=True)
def ragcheck_choose_target(settings: Settings, sample: bool) -> str | None:
    """The target that `target=auto` is to take, or None. `sample`: the questions are a made-up sample's."""


@hookspec(firstresult=True)
def ragcheck_configure(registry: Any, kind: str, name: str) -> Any:
    """The `Choice` that a component's config file describes. The config layer answers; plugins need not."""
