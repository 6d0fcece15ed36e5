"""Has Hydra compose the config from the user's folders, the packaged one and the plugins'."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path, PurePath
from threading import RLock
from typing import Any

from hydra import initialize_config_dir
from hydra.core.config_search_path import ConfigSearchPath
from hydra.core.config_store import ConfigStore
from hydra.core.global_hydra import GlobalHydra
from hydra.core.hydra_config import HydraConfig
from hydra.core.plugins import Plugins
from hydra.core.utils import JobRuntime
from hydra.errors import MissingConfigException
from hydra.plugins.search_path_plugin import SearchPathPlugin
from hydra.types import RunMode
from hydra.version import VersionBase
from omegaconf import DictConfig, OmegaConf
from packaging.version import Version

from ragcheck.config.files import UserFolder
from ragcheck.config.interpolation import config_errors, deferring_variables, literal, restoring_variables
from ragcheck.config.keys import ABSENT, lookup
from ragcheck.config.main_file import primary_config
from ragcheck.config.overrides import Override, as_list, as_value, quote, typed_text
from ragcheck.config.standby import with_standby_called
from ragcheck.core.errors import InputError, missing_extra, suggestion
from ragcheck.core.nested import merged, one_or_many
from ragcheck.core.parallel import sparing_collections
from ragcheck.core.paths import MAIN, PACKAGED_CONF, find_config
from ragcheck.core.registry import COMBINING_GROUPS, GROUP_OF_KIND, GROUPS, Registry
from ragcheck.core.settings import DEFAULTS

# By group, with the "+" or "~" of one that is not in the packaged defaults list.
Choices = Mapping[str, str | list[str]]

HYDRA_VERSION = "1.3"
PRIMARY = "ragcheck_primary"

_KEY_IN_HYDRAS_GRAMMAR = re.compile(r"[A-Za-z_][\w-]*(\.([A-Za-z_][\w-]*|0|[1-9]\d*))*", re.ASCII)
_HYDRA_IN_USE = RLock()


class MissingChoice(InputError):
    """No config file or registered component has the chosen name."""


class _SearchPath(SearchPathPlugin):
    """It has folders only while a composer is active, so other Hydra apps are left alone."""

    folders: tuple[Sequence[Path], Sequence[Path]] = (), ()

    def manipulate_search_path(self, search_path: ConfigSearchPath) -> None:
        of_user, of_plugins = self.folders
        for folder in reversed(of_user):
            search_path.prepend("user", f"{UserFolder.scheme()}://{folder}")
        for folder in of_plugins:
            search_path.append("plugin", f"file://{folder}")


class Composer:
    """A Hydra of our own, for one set of folders and plugins. `main` names the user's main file."""

    def __init__(self, registry: Registry, user_folders: Sequence[Path], main: str = MAIN) -> None:
        self.folders = [*user_folders, PACKAGED_CONF, *registry.config_folders]
        self._user_folders, self._plugin_folders, self._main = user_folders, registry.config_folders, main
        self._registered = {
            group: registry.names(kind) for kind, group in GROUP_OF_KIND.items() if group in GROUPS
        }
        self._groups = {path.name for folder in self.folders for path in folder.glob("*/")}
        self._settings: dict[str, dict[str, Any]] = {}
        self._resolver_cache: dict[str, Any] | None = None
        Plugins.instance().register(_SearchPath)
        Plugins.instance().register(UserFolder)
        # Hydra's own nodes, without those of an app that calls us.
        stored = ConfigStore.instance().repo
        self._nodes = {name: node for name, node in stored.items() if name.startswith(("hydra", "_dummy"))}
        with self.active():
            initialize_config_dir(str(PACKAGED_CONF), job_name=MAIN, version_base=HYDRA_VERSION)
            self.loader = GlobalHydra.instance().config_loader()

    @contextmanager
    def active(self) -> Iterator[None]:
        """Hydra keeps its state in singletons, which belong to the caller's own app before and after."""
        ours: list[tuple[Callable[[], object], str, object]] = [
            (GlobalHydra, "hydra", None),
            (HydraConfig, "cfg", None),
            (ConfigStore, "repo", self._nodes),
            (JobRuntime, "conf", DictConfig({"name": MAIN})),
            (VersionBase, "version_base", Version(HYDRA_VERSION)),
            (lambda: _SearchPath, "folders", (self._user_folders, self._plugin_folders)),
        ]
        with _HYDRA_IN_USE, sparing_collections():
            theirs = [(singleton, name, getattr(singleton(), name)) for singleton, name, _ in ours]
            try:
                for singleton, name, value in ours:
                    setattr(singleton(), name, value)
                yield
            finally:
                for singleton, name, value in theirs:  # a launcher may have replaced the instances
                    setattr(singleton(), name, value)

    def options(self, group: str) -> list[str]:
        files = {file.stem for folder in self.folders for file in (folder / group).glob("*.yaml")}
        return sorted({*files, *self._registered.get(group, ())})

    def partition(self, overrides: Sequence[Override]) -> tuple[dict[str, str | list[str]], list[Override]]:
        """The choices in groups, and the remaining overrides."""
        choices: dict[str, str | list[str]] = {}
        values = []
        for override in overrides:
            key, value = override.key, override.value
            group = key.partition("@")[0]
            # Not `company`, nor a folder that only happens to be named like a setting, such as `questions`.
            is_own_group = "/" in group or (
                group in self._groups and isinstance(DEFAULTS.get(group, {}), dict)
            )
            if (
                isinstance(value, Mapping)
                or str(value).startswith("{")
                or not (key in GROUPS or is_own_group)
            ):
                values.append(override)
                continue
            # Hydra refuses to add a group that the defaults list has.
            key = key if key in GROUPS and override.prefix != "~" else override.prefix[:1] + key
            choice: str | list[str]
            if isinstance(value, list | tuple):
                choice = list(value)
            elif key in COMBINING_GROUPS or str(value).startswith("["):
                choice = as_list(value or "")
            else:
                choice = typed_text([override], override.key) or "none"
            if override.prefix == "+" and key in choices and key in (*COMBINING_GROUPS, f"+{override.key}"):
                choice = list(dict.fromkeys([*one_or_many(choices[key]), *one_or_many(choice)]))
            choices[key] = choice
        return choices, values

    def settings(self, choices: Choices, auto_target: str | None = None) -> dict[str, Any]:
        """The config that these choices alone give, without Hydra's part."""
        key = repr((choices, auto_target))
        if key not in self._settings:
            self._settings[key] = self.compose(choices, auto_target=auto_target)
            del self._settings[key]["hydra"]
        return self._settings[key]

    def compose(
        self,
        choices: Choices,
        values: Sequence[Override] = (),
        known: Mapping[str, Any] = DEFAULTS,
        *,
        auto_target: str | None = None,
        over: Mapping[str, Any] | None = None,
    ) -> dict[str, Any]:
        """The config, with its interpolations still in it.

        `known` is what it holds before the values. `over` takes the place of the main config files.
        """
        for group, choice in choices.items():
            for name in one_or_many(choice):
                if "${" in name and group != "company":  # Hydra would look it up among the choices
                    raise self._missing(f"{group.lstrip('+')}/{name}")
        by_hydra = [value for value in values if self._hydra_takes(value, known)]
        arguments = [*choice_arguments(choices), *(_value_argument(value, known) for value in by_hydra)]
        with self.active(), config_errors("The config cannot be composed"):
            self.store_primary(over, auto_target)
            try:
                config = self.loader.load_configuration(PRIMARY, arguments, RunMode.RUN)
            except MissingConfigException as error:
                raise self._missing(str(error.missing_cfg_file)) from error
        composed: Any = OmegaConf.to_container(config, enum_to_str=True)
        for value in values:
            if value not in by_hydra:
                composed = _applied(composed, value, known)
        if isinstance(composed.get("scorers"), dict):
            composed = with_standby_called(composed, one_or_many(choices.get("scorers")))
            # A scorer that declares no weight is shown without being counted.
            composed["weights"] = merged(dict.fromkeys(composed["scorers"], 0.0), composed.get("weights"))
        return dict(composed)

    def resolve(self, config: Mapping[str, Any]) -> dict[str, Any]:
        """Fill in interpolations, but for those from the environment, which may be secrets."""
        if "${" not in repr(config) and "???" not in repr({**config, "hydra": None}):
            return dict(config)  # as most are, and this is quicker
        with self.active(), config_errors("The config cannot be resolved"):
            root: Any = deferring_variables(config)
            HydraConfig.instance().cfg = root
            if self._resolver_cache is not None:  # ${now:…} is the same for all the jobs of a sweep
                OmegaConf.set_cache(root, self._resolver_cache)
            resolved = {key: _resolved(root[key]) for key in config if key != "hydra"}
            # The rest of Hydra's part is not used, and may name what only a running Hydra job has.
            folders = {key: {"dir": root.hydra[key].get("dir")} for key in ("run", "sweep")}
            resolved["hydra"] = merged(
                config["hydra"], {**folders, "launcher": _resolved(root.hydra.launcher)}
            )
            self._resolver_cache = OmegaConf.get_cache(root)
        return dict(restoring_variables(resolved))

    def store_primary(self, over: Mapping[str, Any] | None = None, auto_target: str | None = None) -> None:
        """Give Hydra the configs that no file holds. The composer must be active."""
        store = ConfigStore.instance().store
        self._store_bare_choices()
        if over is not None:
            # Choices and experiments need the groups to be in the list.
            store(
                PRIMARY,
                {"defaults": ["hydra/ragcheck", *({group: None} for group in GROUPS), "_self_"], **over},
            )
            return
        primary, layers = primary_config(self._user_folders, self._main)
        for name, config in {PRIMARY: primary, **layers}.items():
            store(name, config)
        # What a choice brings in besides its own file: see the defaults list of `conf/ragcheck.yaml`.
        for target in ("auto", None):
            store(
                f"of_{target}",
                {"defaults": [f"/target/{auto_target}"] if auto_target else []},
                "implied/target",
            )
        with_judge = [f"/with_judge/{name}" for name in self.options("with_judge")]
        for judge in set(self.options("judge")) - {"none"}:
            store(f"of_{judge}", {"defaults": with_judge}, "implied/judge")

    def _hydra_takes(self, override: Override, known: Mapping[str, Any]) -> bool:
        if not _KEY_IN_HYDRAS_GRAMMAR.fullmatch(override.key):
            return False  # such as a Korean one
        if override.key in self._groups and override.key not in GROUPS:
            return False  # `company` is only a group to it
        current = lookup(known, override.key)
        if override.prefix == "~":
            return override.for_hydra or current not in (None, ABSENT)  # it cannot remove a null
        if not isinstance(override.value, str):
            return False  # from the Python API
        return not (isinstance(current, Mapping) and override.value.startswith("["))

    def _missing(self, file: str) -> InputError:
        group, _, name = file.rpartition("/")
        if group == "hydra/launcher" and name in ("joblib", "ray"):
            return missing_extra(f"{group}={name}", name)
        if not group or not (known := self.options(group) or self.loader.get_group_options(group)):
            return MissingChoice(f"The config needs {file}.yaml, which is not in conf/.")
        return MissingChoice(
            f"There is no {group}={name}.{suggestion(name, known)} Choose from: {', '.join(known)}."
        )

    def _store_bare_choices(self) -> None:
        """Whatever is registered can be chosen by name, even with no YAML file."""
        store = ConfigStore.instance().store
        for group, names in self._registered.items():
            for name in names:
                if find_config(self.folders, f"{group}/{name}"):
                    continue
                if group == "mode":
                    store(name, {"mode": name}, group, package="_global_")
                else:
                    store(name, {name: {}} if group in COMBINING_GROUPS else {"name": name}, group)


def choice_arguments(choices: Choices) -> list[str]:
    return [
        group if group.startswith("~") else f"{group}={quote(choice)}" for group, choice in choices.items()
    ]


def _resolved(node: Any) -> Any:
    return (
        OmegaConf.to_container(node, resolve=True, throw_on_missing=True)
        if OmegaConf.is_config(node)
        else node
    )


def _value_argument(override: Override, known: Mapping[str, Any]) -> str:
    if override.value is None:
        return f"~{override.key}"
    # We check our own keys, since some maps are open. Hydra checks its own.
    prefix = override.prefix if override.for_hydra or override.prefix == "~" else "++"
    return f"{prefix}{override.key}={override.quoted(lookup(known, override.key))}"


def _applied(config: dict[str, Any], override: Override, known: Mapping[str, Any]) -> Any:
    """For the few overrides that Hydra cannot take."""
    *parents, last = override.key.split(".")
    if override.prefix == "~":
        parent = lookup(config, ".".join(parents)) if parents else config
        if isinstance(parent, dict):
            parent.pop(last, None)
        return config
    is_typed = isinstance(override.value, str)
    change = as_value(override.quoted(lookup(known, override.key))) if is_typed else _plain(override.value)
    for name in reversed([*parents, last]):
        change = {name: change}
    return merged(config, change)


def _plain(value: Any) -> Any:
    if isinstance(value, list | tuple):
        return [_plain(item) for item in value]
    return literal(str(value)) if isinstance(value, PurePath) else value
