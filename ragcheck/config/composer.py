"""Composes Hydra's config groups from the user's folder, the plugins' and the packaged one."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import yaml
from hydra import version
from hydra._internal.config_loader_impl import ConfigLoaderImpl
from hydra._internal.utils import create_config_search_path
from hydra.core.config_store import ConfigStore
from hydra.core.utils import JobRuntime, setup_globals
from hydra.errors import HydraException
from hydra.types import RunMode
from omegaconf import DictConfig, OmegaConf
from omegaconf.errors import OmegaConfBaseException

from ragcheck.core.errors import InputError, suggestion
from ragcheck.core.nested import map_text
from ragcheck.core.paths import PACKAGED_CONF
from ragcheck.core.registry import Registry

Choices = Mapping[str, str | list[str]]

COMBINING_GROUPS = ("scorers", "reporters")

_GROUP_OF_KIND = {
    "mode": "mode",
    "target": "target",
    "adapter": "adapter",
    "scorer": "scorers",
    "judge": "judge",
    "aggregator": "aggregate",
    "reporter": "reporters",
}
_PRIMARY = "ragcheck_primary"
_USER_DEFAULTS = "ragcheck_user"


class Composer:
    def __init__(self, registry: Registry, user_folders: Sequence[Path]) -> None:
        if version.getbase() is None or not version.base_at_least("1.3"):
            version.setbase("1.3")
        setup_globals()
        JobRuntime().set("name", "ragcheck")
        self._user_folders = user_folders
        search_path = create_config_search_path(None)
        folders = [*user_folders, PACKAGED_CONF, *registry.config_folders]
        for folder in reversed(folders):
            search_path.prepend("ragcheck", f"file://{folder}")
        _store_primary(find_file(user_folders, "ragcheck.yaml"))
        _store_bare_choices(registry, folders)
        self.loader = ConfigLoaderImpl(search_path)
        self._composed: dict[tuple[str, ...], dict[str, Any]] = {}

    def options(self, group: str) -> list[str]:
        return list(self.loader.get_group_options(group)) if "." not in group else []

    def compose(self, choices: Choices) -> dict[str, Any]:
        """The config that these choices give, with its interpolations still in it."""
        arguments = tuple(self._argument(group, choice) for group, choice in choices.items())
        if arguments not in self._composed:
            config: Any = OmegaConf.to_container(self.load(arguments))
            del config["hydra"]
            self._composed[arguments] = config
        return self._composed[arguments]

    def load(self, arguments: Iterable[str], run_mode: RunMode = RunMode.RUN) -> DictConfig:
        with config_errors("The config cannot be composed"):
            return self.loader.load_configuration(_PRIMARY, list(arguments), run_mode)

    def _argument(self, group: str, choice: str | list[str]) -> str:
        names, known = [choice] if isinstance(choice, str) else choice, self.options(group)
        for name in names:
            if name not in known:
                raise InputError(
                    f"There is no {group}={name}.{suggestion(name, known)} Choose from: {', '.join(known)}."
                )
            if file := find_file(self._user_folders, f"{group}/{name}.yaml"):
                read_config_file(file)
        quoted = ",".join("'" + name.replace("'", "\\'") + "'" for name in names)
        return f"{group}={quoted}" if isinstance(choice, str) else f"{group}=[{quoted}]"


def find_file(folders: Sequence[Path], name: str) -> Path | None:
    return next((folder / name for folder in folders if (folder / name).is_file()), None)


def read_config_file(path: Path) -> dict[str, Any]:
    try:
        text = path.read_text("utf-8-sig")
        config = yaml.safe_load(text) or {}
    except UnicodeDecodeError as error:
        raise InputError(f"{path} is not UTF-8. Save it again as UTF-8.") from error
    except (OSError, yaml.YAMLError) as error:
        raise InputError(f"{path} cannot be read as YAML: {error}") from error
    if not isinstance(config, dict):
        raise InputError(f"{path} must hold `key: value` lines.")
    if path.parent.name == "company" and not re.match(r"(\s*#.*\n)*?\s*#\s*@package\s+_global_", text):
        raise InputError(f"{path}, line 1: a company file must begin with the line `# @package _global_`.")
    return config


def resolve(config: Mapping[str, Any]) -> dict[str, Any]:
    """Fill in interpolations, but for those from the environment, which may be secrets."""
    kept = map_text(config, lambda key, text: re.sub(r"(?<!\\)\$\{oc\.env:", r"\\${oc.env:", text))
    with config_errors("The config cannot be resolved"):
        resolved: Any = OmegaConf.to_container(OmegaConf.create(kept), resolve=True, throw_on_missing=True)
    return dict(resolved)


def literal(value: Any) -> Any:
    """`value`, escaped so that `resolve` gives it back unchanged."""
    return map_text(value, lambda key, text: re.sub(r"(\\*)\$\{", r"\1\1\\${", text))


@contextmanager
def config_errors(subject: str) -> Iterator[None]:
    try:
        yield
    except (HydraException, OmegaConfBaseException, yaml.YAMLError, ValueError, OSError) as error:
        explanation = str(error) or str(error.__cause__)
        raise InputError(f"{subject}: {explanation.split('Config search path')[0].strip()}") from error


def _store_primary(users: Path | None) -> None:
    """The user's `ragcheck.yaml` is laid over the packaged one, so it need hold only what differs."""
    primary = read_config_file(PACKAGED_CONF / "ragcheck.yaml")
    own = read_config_file(users) if users else {}
    chosen = {
        group: name
        for entry in own.pop("defaults", ())
        if isinstance(entry, dict)
        for group, name in entry.items()
    }
    *groups, company = (
        {group: chosen.get(group, name) for group, name in entry.items()}
        if isinstance(entry, dict)
        else entry
        for entry in primary["defaults"]
    )
    # A default that was merely copied must not undo what a group sets.
    own = {key: value for key, value in own.items() if key not in primary or primary[key] != value}
    primary["defaults"] = [*groups, _USER_DEFAULTS, company]
    with config_errors(str(users)):
        ConfigStore.instance().store(_USER_DEFAULTS, own, package="_global_")
    ConfigStore.instance().store(_PRIMARY, primary)


def _store_bare_choices(registry: Registry, folders: Sequence[Path]) -> None:
    """Whatever is registered can be chosen by name, even with no YAML file."""
    store = ConfigStore.instance()
    for kind, group in _GROUP_OF_KIND.items():
        for name in registry.names(kind):
            if find_file(folders, f"{group}/{name}.yaml"):
                # Hydra would take a stored node of the same name for the file's schema.
                store.repo.get(group, {}).pop(f"{name}.yaml", None)
            elif kind == "mode":
                store.store(name, {"mode": name}, group=group, package="_global_")
            else:
                store.store(name, {name: {}} if group in COMBINING_GROUPS else {"name": name}, group=group)
