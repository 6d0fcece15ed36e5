"""What the `hydra.*` keys mean here. Each is honoured, refused or warned about."""

import re
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import asdict
from typing import Any

from hydra.conf import HydraConf

from ragcheck.config.interpolation import literal
from ragcheck.config.keys import changed_keys, lookup
from ragcheck.config.overrides import OUT_KEYS, Override
from ragcheck.core.errors import InputError
from ragcheck.core.nested import merged
from ragcheck.core.paths import MAIN

_LAUNCHER = ("hydra.launcher", "hydra/launcher")
_HONOURED = ("hydra.mode", *OUT_KEYS, *_LAUNCHER)
_FILLED_IN = (
    "hydra.defaults",
    "hydra.runtime",
    "hydra.overrides",
    "hydra.job.config_name",
    "hydra.job.override_dirname",
)
# What a warning names, so that all of a logging config gets only one.
_SUBJECT = re.compile(r"hydra[./]((?:job\.|sweep\.)?\w+)")
_REFUSED = {
    (
        "hydra.sweeper",
        "hydra/sweeper",
    ): "ragcheck plans its own sweeps. Type the values with -m: -m repeats=1,3.",
    ("hydra.searchpath",): "Name the folder with --config-dir.",
}


def refuse_unsupported(keys: Collection[str]) -> None:
    for prefixes, advice in _REFUSED.items():
        for key in keys:
            if key.startswith(prefixes):
                raise InputError(f"'{key}' is not supported. {advice}")


def record_overrides(config: dict[str, Any], overrides: Sequence[Override]) -> None:
    """Hydra's record of the command line holds our quotes, and any secret that was typed."""
    task = [literal(override.shown()) for override in overrides if not override.for_hydra]
    own = [literal(override.shown()) for override in overrides if override.for_hydra]
    config["hydra"]["overrides"] = {"hydra": own, "task": task}
    config["hydra"]["job"]["override_dirname"] = ",".join(sorted(task))


def out_key(config: Mapping[str, Any], typed: Collection[str], *, sweep: bool) -> str:
    """The key that names the folder. A typed one wins, then `out`, then Hydra's for this kind of run."""
    out, run, multirun = OUT_KEYS
    keys = (out, multirun, run) if sweep else OUT_KEYS
    given = [key for key in keys if key in typed] or [
        key for key in keys if lookup(config, key) not in (None, "???")
    ]
    return given[0] if given else out


def idle_keys(config: Mapping[str, Any], typed: Collection[str], *, sweep: bool) -> Iterator[str]:
    """A warning for each key of Hydra's that is set in vain."""
    untouched = merged(asdict(HydraConf()), {"job": {"name": MAIN}})
    changed = changed_keys({"hydra": untouched}, {"hydra": config["hydra"]})
    refuse_unsupported(changed)
    if config["hydra"]["mode"] not in (None, "MULTIRUN" if sweep else "RUN"):
        advice = "Leave out -m." if sweep else "Add -m."
        raise InputError(f"The config sets hydra.mode={config['hydra']['mode']}. {advice}")
    interpolating = repr({**config, "hydra": [lookup(config, key) for key in OUT_KEYS]})
    for key in (*typed, *(key for key in changed if not key.startswith(_FILLED_IN))):
        match = _SUBJECT.match(key)
        if match and not key.startswith(_HONOURED) and f"{match[1]}}}" not in interpolating:
            yield f"'hydra.{match[1]}' has no effect: ragcheck keeps its own folders, logs and config."
    chosen = out_key(config, typed, sweep=sweep)
    for key in typed:
        if key in OUT_KEYS and key != chosen:
            yield f"'{key}' has no effect, since '{chosen}' names the folder."
        if key.startswith(_LAUNCHER) and not sweep:
            yield f"'{key}' has no effect without -m."
    if chosen == "out" and "out" not in typed and set(changed) & set(OUT_KEYS):
        yield "Hydra's folder in your config has no effect, since 'out' is set there too."
