"""Runs a sweep's jobs under the chosen Hydra launcher: serially, on joblib or on Ray."""

import os
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from hydra._internal.callbacks import Callbacks
from hydra.core.hydra_config import HydraConfig
from hydra.core.plugins import Plugins
from hydra.types import HydraContext, RunMode
from omegaconf import DictConfig, OmegaConf

from ragcheck.config.composer import Composer, config_errors, literal
from ragcheck.config.overrides import Override
from ragcheck.core.errors import missing_extra

# Hydra is to write nothing: the folders and the saved config are ragcheck's.
_SILENT = ("hydra.output_subdir=null", "hydra/job_logging=none", "hydra/hydra_logging=none")
_EXTRAS = ("joblib", "ray")


class Launcher:
    def __init__(self, composer: Composer, overrides: Sequence[Override]) -> None:
        for override in overrides:
            is_extra = override.key == "hydra/launcher" and override.value in _EXTRAS
            if is_extra and override.value not in composer.options(override.key):
                raise missing_extra(str(override), override.value)
        self._composer = composer
        self._arguments = [*(str(override) for override in overrides if override.for_hydra), *_SILENT]
        target = composer.load(self._arguments, RunMode.MULTIRUN).hydra.launcher["_target_"]
        self._serial = target.endswith(".BasicLauncher")
        if target.endswith(".RayLauncher"):
            os.environ.setdefault("RAY_USAGE_STATS_ENABLED", "0")
            self._arguments.insert(0, "++hydra.launcher.ray.init.include_dashboard=false")

    def launch(self, job: Callable[[int], None], count: int, folder: Path) -> None:
        """Call `job(0)`, `job(1)`, ... `job` must survive pickling."""
        if self._serial:
            for number in range(count):
                job(number)
            return
        place = "'" + literal(str(folder)).replace("'", "\\'") + "'"
        config = self._composer.load([*self._arguments, f"hydra.sweep.dir={place}"], RunMode.MULTIRUN)
        OmegaConf.set_readonly(config, False)
        hydra_context = HydraContext(config_loader=self._composer.loader, callbacks=Callbacks(config))
        with config_errors("The launcher cannot start"):
            launcher = Plugins.instance().instantiate_launcher(hydra_context, partial(_task, job), config)
        launcher.launch([[]] * count, initial_job_idx=0)


def _task(job: Callable[[int], None], config: DictConfig) -> None:
    job(HydraConfig.get().job.num)
