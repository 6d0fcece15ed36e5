"""Loads plugins, and keeps the factories that they register."""

import importlib
import importlib.util
import sys
import traceback
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from importlib.metadata import entry_points
from pathlib import Path
from types import ModuleType
from typing import Any

import pluggy

from ragcheck.core import hookspecs
from ragcheck.core.errors import InputError, PluginError, RagcheckError, describe, suggestion
from ragcheck.core.hookspecs import Factory
from ragcheck.core.settings import Choice, Settings

# Each kind of component, with the setting that chooses it.
GROUP_OF_KIND = {
    "adapter": "adapter",
    "generator": "generators",
    "target": "target",
    "grader": "grader",
    "scorer": "scorers",
    "judge": "judge",
    "aggregator": "aggregate",
    "reporter": "reporters",
    "mode": "mode",
}
KINDS = tuple(GROUP_OF_KIND)
# The groups of config.
GROUPS = ("mode", "target", "adapter", "grader", "scorers", "weights", "judge", "aggregate", "reporters")
COMBINING_GROUPS = ("generators", "scorers", "reporters")  # these hold several components, by name
NAMED_GROUPS = ("target", "adapter", "grader", "judge", "aggregate")  # these hold one, under the key `name`
CORE = "ragcheck"
_BUILT_IN = ("facts", "faq", "targets", "scorers", "reporters", "config", "modes")


@dataclass(frozen=True)
class Registration:
    """A named factory, and the plugin that registered it."""

    kind: str
    name: str
    plugin: str
    factory: Factory


class Registry:
    """The built-ins, every installed plugin, and the local plugin files in `files`."""

    def __init__(self, files: Iterable[Path] = ()) -> None:
        self.config_folders: list[Path] = []
        self._registered: dict[str, dict[str, Registration]] = {kind: {} for kind in KINDS}
        self._manager = pluggy.PluginManager("ragcheck")
        self._manager.add_hookspecs(hookspecs)
        for package in _BUILT_IN:
            self._add(CORE, partial(importlib.import_module, f"ragcheck.{package}.builtin"))
        for entry_point in sorted(entry_points(group="ragcheck"), key=lambda point: point.name):
            self._add(entry_point.name, entry_point.load)
        for file in files:
            self._add(str(file), partial(import_file, file))

    def names(self, kind: str) -> list[str]:
        return list(self._registered[kind])

    def find(self, kind: str, name: str) -> Registration:
        known = self._registered[kind]
        if name not in known:
            raise InputError(
                f"There is no {kind} '{name}'.{suggestion(name, known)} Choose from: {', '.join(known)}."
            )
        return known[name]

    def load(self, kind: str, name: str) -> Callable[..., Any]:
        factory = self.find(kind, name).factory
        if not isinstance(factory, str):
            return factory
        module, _, attribute = factory.partition(":")
        with self.blaming(kind, name):
            loaded: Callable[..., Any] = getattr(importlib.import_module(module), attribute)
        return loaded

    def configured(self, kind: str, name: str) -> Choice:
        """What choosing `name` in config gives: the registered name behind it, and its options."""
        choice: Choice = self._manager.hook.ragcheck_configure(registry=self, kind=kind, name=name)
        return choice

    def choose_target(self, settings: Settings, *, sample: bool) -> str | None:
        """What `target=auto` takes. The plugin that was loaded last is asked first."""
        try:
            name: str | None = self._manager.hook.ragcheck_choose_target(settings=settings, sample=sample)
        except RagcheckError:
            raise
        except Exception as error:
            place = traceback.extract_tb(error.__traceback__)[-1]
            raise PluginError(
                f"A plugin's ragcheck_choose_target raised {describe(error)} "
                f"({place.filename}, line {place.lineno})"
            ) from error
        return name

    @contextmanager
    def blaming(self, kind: str, name: str) -> Iterator[None]:
        """Turn an unexpected exception into an error that names the component and its plugin."""
        try:
            yield
        except RagcheckError:
            raise
        except Exception as error:
            plugin = self.find(kind, name).plugin
            raise PluginError(f"The {kind} '{name}' of plugin '{plugin}' raised {describe(error)}") from error

    def _add(self, plugin: str, load: Callable[[], object]) -> None:
        try:
            module = load()
            if self._manager.is_registered(module):
                return
            self._manager.register(module)
            self._refuse_unknown_hooks(plugin, module)
            others = [other for other in self._manager.get_plugins() if other is not module]
            # One plugin at a time, so that each name is known to be that plugin's.
            for kind in KINDS:
                hook = self._manager.subset_hook_caller(f"ragcheck_register_{kind}s", others)
                hook(register=partial(self._register, kind, plugin))
            hook = self._manager.subset_hook_caller("ragcheck_register_config", others)
            hook(register=lambda folder: self.config_folders.append(Path(folder).resolve()))
        except PluginError:
            raise
        except Exception as error:
            raise PluginError(
                f"Plugin '{plugin}' cannot be loaded: {describe(error)}\nMend it, or remove it."
            ) from error

    def _refuse_unknown_hooks(self, plugin: str, module: object) -> None:
        known = [name for name in vars(hookspecs) if name.startswith("ragcheck_")]
        implemented = [hook.name for hook in self._manager.get_hookcallers(module) or ()]
        for name in implemented:
            if name not in known:
                raise PluginError(f"Plugin '{plugin}' has an unknown hook '{name}'.{suggestion(name, known)}")
        for name in dir(module):
            if name.startswith(("ragcheck_register", "ragcheck_choose")) and name not in implemented:
                raise PluginError(f"Plugin '{plugin}': put @ragcheck.hookimpl above '{name}'.")

    def _register(self, kind: str, plugin: str, name: str, factory: Factory) -> None:
        if earlier := self._registered[kind].get(name):
            raise PluginError(
                f"Plugins '{earlier.plugin}' and '{plugin}' both register the {kind} '{name}'. Rename one."
            )
        self._registered[kind][name] = Registration(kind, name, plugin, factory)


def import_file(path: Path) -> ModuleType:
    if not path.is_file():
        raise InputError(f"{path} does not exist.")
    name = f"ragcheck_local_{path.stem}"
    spec = importlib.util.spec_from_file_location(name, path)
    if spec is None or spec.loader is None:
        raise InputError(f"{path} is not a Python file.")
    module = importlib.util.module_from_spec(spec)
    sys.modules[name] = module  # dataclasses look their module up here
    spec.loader.exec_module(module)
    return module
