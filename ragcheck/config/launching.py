"""Runs a sweep's jobs under the chosen Hydra launcher: serially, on joblib or on Ray."""

import json
import os
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

from hydra.core.hydra_config import HydraConfig
from hydra.core.plugins import Plugins
from hydra.experimental.callback import Callback
from hydra.types import HydraContext, RunMode
from omegaconf import DictConfig

from ragcheck.config.interpolation import config_errors, literal, with_environment
from ragcheck.config.loading import Composition
from ragcheck.config.overrides import quote
from ragcheck.core.nested import flattened, merged
from ragcheck.core.secrets import without_secrets

# Hydra is to write nothing: the folders and the saved config are ragcheck's.
_SILENT = ("hydra.output_subdir=null", "hydra/job_logging=none", "hydra/hydra_logging=none")


def launcher_arguments(composition: Composition) -> list[str]:
    """The overrides that give this launcher again, whatever happens to the config files."""
    options = without_secrets(composition.hydra["launcher"])
    return [
        f"hydra/launcher={composition.hydra['runtime']['choices']['hydra/launcher']}",
        *(
            f"++hydra.launcher.{key}={json.dumps(value, ensure_ascii=False)}"
            for key, value in flattened(options)
            if key != "_target_"
        ),
    ]


def launch(composition: Composition, job: Callable[[int], None], count: int, folder: Path) -> None:
    """Call `job(0)`, `job(1)`, ... `job` must survive pickling."""
    options = with_environment(composition.hydra["launcher"])
    if options["_target_"].endswith(".BasicLauncher"):
        for number in range(count):
            job(number)
        return
    if options["_target_"].endswith(".RayLauncher"):
        os.environ.setdefault("RAY_USAGE_STATS_ENABLED", "0")
        options = merged({"ray": {"init": {"include_dashboard": False}}}, options)
    loader = composition.composer.loader
    no_callbacks: Any = Callback()
    with composition.composer.active():
        with config_errors("The launcher cannot start"):
            # The jobs carry their own settings, so the launcher gets an empty config.
            arguments = [*_SILENT, f"hydra.sweep.dir={quote(literal(str(folder)))}"]
            config = loader.load_configuration(None, arguments, RunMode.MULTIRUN)
            config.hydra.launcher = literal(options)
            context = HydraContext(loader, no_callbacks)
            launcher = Plugins.instance().instantiate_launcher(context, partial(_task, job), config)
        launcher.launch([[]] * count, initial_job_idx=0)


def _task(job: Callable[[int], None], config: DictConfig) -> None:
    job(HydraConfig.get().job.num)
