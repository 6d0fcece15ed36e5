"""Hydra's flags that print instead of running: `--cfg`, `--info`, `--hydra-help` and tab completion."""

import io
import logging
import re
import sys
from collections.abc import Sequence
from contextlib import redirect_stdout

import hydra
import yaml

from ragcheck.config.composer import HYDRA_VERSION, PRIMARY, Composer, choice_arguments
from ragcheck.config.interpolation import literal, written_without_secrets
from ragcheck.config.keys import ABSENT, lookup
from ragcheck.config.loading import Composition
from ragcheck.core.errors import InputError, suggestion
from ragcheck.core.paths import PACKAGED_CONF
from ragcheck.core.secrets import without_secrets

_CONFIG_HEADING = "Config\n******\n"


def config_text(
    composition: Composition, part: str = "job", package: str = "", *, resolve: bool = True
) -> str:
    """As Hydra would print it, but without secrets or the values of environment variables."""
    whole = {"hydra": composition.hydra, **composition.composed.config} if resolve else composition.written
    config = {
        key: value for key, value in whole.items() if part in ("all", "hydra" if key == "hydra" else "job")
    }
    shown, header = written_without_secrets(config), ""
    if package not in ("", "_global_"):
        shown, header = lookup(shown, package), f"# @package {package}\n"
        if shown is ABSENT:
            raise InputError(
                f"--package {package} is not in the config.{suggestion(package, map(str, config))}"
            )
    text = yaml.safe_dump(shown, allow_unicode=True, sort_keys=False)
    return header + text if isinstance(shown, dict | list) else text.removesuffix("...\n")


def info_text(composition: Composition, subject: str) -> str:
    text = hydra_output(composition.composer, ["--info", subject, *choice_arguments(composition.choices)])
    before, heading, _ = text.partition(_CONFIG_HEADING)
    return before + heading + config_text(composition, resolve=False) if heading else text


def completions(composition: Composition, arguments: Sequence[str]) -> str:
    """Hydra also completes a key with its value, so it is given the config without secrets."""
    composer = composition.composer
    with composer.active():
        composer.store_primary(over=literal(without_secrets(composition.composed.config)))
    return re.sub(r"[+~]?(implied|with_judge)\b\S*", "", hydra_output(composer, ["-sc", *arguments]))


def hydra_output(composer: Composer, arguments: Sequence[str]) -> str:
    """What a Hydra app prints for these arguments, with the primary config that was stored last."""
    log = logging.getLogger()
    before = sys.argv, log.handlers[:], log.level
    sys.argv = ["ragcheck", *arguments]
    try:
        with composer.active(), redirect_stdout(io.StringIO()) as output:
            hydra.main(str(PACKAGED_CONF), PRIMARY, HYDRA_VERSION)(lambda config: None)()
    except SystemExit as stop:
        if stop.code:
            raise InputError(f"Hydra refused {arguments[0]}.") from stop
    finally:
        sys.argv, log.handlers = before[:2]
        log.setLevel(before[2])
    return output.getvalue()
