"""Fills in `${…}`. What comes from the environment may be secret, so it waits until the config is saved."""

import json
import re
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import Any

import yaml
from hydra.errors import HydraException
from omegaconf import DictConfig, OmegaConf
from omegaconf.errors import OmegaConfBaseException

from ragcheck.core.errors import InputError
from ragcheck.core.nested import map_text

_VARIABLE = "${oc.env:"


@contextmanager
def config_errors(subject: str) -> Iterator[None]:
    try:
        yield
    except (HydraException, OmegaConfBaseException, yaml.YAMLError, ValueError, OSError) as error:
        explanation = f"{error} {error.__cause__ or ''}".split("Config search path")[0]
        raise InputError(f"{subject}: {explanation.strip()}") from error


def literal(value: Any, opening: str = r"\$\{") -> Any:
    """`value` with each `opening` escaped, so that it stays text."""
    return map_text(value, lambda key, text: re.sub(rf"(\\*)({opening})", r"\1\1\\\2", text))


def literal_but_variables(value: Any) -> Any:
    """For a config that was resolved once: only `${oc.env:NAME}` is still to be filled in."""
    return literal(value, r"\$\{(?!oc\.env:)")


def deferring_variables(config: Mapping[str, Any]) -> DictConfig:
    """A config in which `${oc.env:NAME}`, escaped or not, resolves to itself."""

    def defer(key: str, text: str) -> str:
        parts = text.split(f"\\{_VARIABLE}")
        return f"\\\\\\{_VARIABLE}".join(part.replace(_VARIABLE, "${ragcheck.env:") for part in parts)

    OmegaConf.register_new_resolver("ragcheck.env", _as_written, replace=True)
    return DictConfig(map_text(config, defer))


def _as_written(*arguments: Any) -> str:
    words = (
        word
        if isinstance(word, str) and re.fullmatch(r"[\w./:-]+", word)
        else json.dumps(word, ensure_ascii=False)
        for word in arguments
    )
    return f"{_VARIABLE}{','.join(words)}}}"


def with_environment(config: Mapping[str, Any]) -> dict[str, Any]:
    """A resolved config with its `${oc.env:NAME}` filled in."""

    def fill(key: str, text: str) -> Any:
        if _VARIABLE not in text:
            return text
        try:
            return OmegaConf.create([literal_but_variables(text)])[0]
        except OmegaConfBaseException as error:
            if unset := re.search(r"Environment variable '(.*)' not found", str(error)):
                raise InputError(f"'{key}' needs the environment variable {unset[1]}. Set it.") from error
            raise InputError(f"In '{key}', write a variable as {_VARIABLE}NAME}}.") from error

    return dict(map_text(config, fill))
