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
from ragcheck.core.secrets import without_secrets

# What follows the `${` of a variable: `oc.env:NAME`, perhaps inside `oc.decode`.
_VARIABLE = r"""\s*(oc\.env|oc\.decode(?=:\s*['"]?\$\{oc\.env:))\s*:"""
_DEFERRED = "ragcheck.deferred"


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
    return map_text(literal(value, rf"\$\{{(?!{_VARIABLE})"), lambda key, text: quoting_fallbacks(text))


def quoting_fallbacks(text: str) -> str:
    """OmegaConf needs quotes around Korean or a URL in `${oc.env:NAME,fallback}`."""
    unquoted = r"""(?<!\\)(\$\{oc\.env:\w+,)\s*([^'"${}\s][^'"${}]*)\}"""
    return re.sub(unquoted, lambda match: f"{match[1]}{_as_written(match[2].strip())}}}", text)


def written_without_secrets(value: Any, key: str = "") -> Any:
    """`without_secrets` spares all that holds a `${`, but only a variable shows that it is no secret."""
    masked = map_text(value, lambda _, text: re.sub(rf"\$\{{(?!{_VARIABLE})", "$\0{", text))
    return map_text(without_secrets(masked, key), lambda _, text: text.replace("$\0{", "${"))


def deferring_variables(config: Mapping[str, Any]) -> DictConfig:
    """A config in which a variable resolves to a stand-in, which `restoring_variables` turns back."""

    def defer(key: str, text: str) -> str:
        # An escaped variable needs its backslash once more, when the environment is filled in.
        text = re.sub(rf"\\(?=\$\{{{_VARIABLE})", r"\\\\\\", text)
        return re.sub(rf"\$\{{{_VARIABLE}", rf"${{{_DEFERRED}:\1,", text)

    OmegaConf.register_new_resolver(_DEFERRED, _stand_in, replace=True)
    return DictConfig(map_text(config, defer))


def restoring_variables(value: Any) -> Any:
    return map_text(value, lambda key, text: re.sub(rf"\$\{{{_DEFERRED}:([\w.]+),", r"${\1:", text))


def _stand_in(*arguments: Any) -> str:
    return f"${{{_DEFERRED}:{','.join(map(_as_written, arguments))}}}"


def _as_written(argument: Any) -> str:
    if isinstance(argument, str) and re.fullmatch(r"[\w./:-]+|\$\{.*\}", argument, re.ASCII):
        return argument
    return json.dumps(argument, ensure_ascii=False)


def with_environment(config: Mapping[str, Any]) -> dict[str, Any]:
    """A resolved config with its `${oc.env:NAME}` filled in."""

    def fill(key: str, text: str) -> Any:
        if not re.search(rf"\$\{{{_VARIABLE}", text):
            return text
        try:
            return OmegaConf.create([literal_but_variables(text)])[0]
        except OmegaConfBaseException as error:
            if unset := re.search(r"Environment variable '(.*)' not found", str(error)):
                raise InputError(f"'{key}' needs the environment variable {unset[1]}. Set it.") from error
            raise InputError(f"In '{key}', write a variable as ${{oc.env:NAME}}.") from error

    return dict(map_text(config, fill))
