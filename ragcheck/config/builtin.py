"""Tells `Context.build` how a component's config file sets it up."""

from collections.abc import Hashable, Sequence
from pathlib import Path
from typing import Any
from weakref import WeakKeyDictionary

from ragcheck.core.hookspecs import hookimpl
from ragcheck.core.nested import merged
from ragcheck.core.paths import PACKAGED_CONF, USER_FOLDERS, find_config
from ragcheck.core.registry import COMBINING_GROUPS, GROUP_OF_KIND, GROUPS, Registry
from ragcheck.core.settings import DEFAULTS, Choice

# What the command line gave in place of `conf/`.
user_folders_of: WeakKeyDictionary[Registry, Sequence[Path]] = WeakKeyDictionary()
_resolved: dict[object, Any] = {}


@hookimpl
def ragcheck_configure(registry: Registry, kind: str, name: str) -> Choice:
    """The user's file is laid over the packaged one, so that no option is left without a default."""
    group, chosen = GROUP_OF_KIND[kind], Choice(name)
    user_folders = [folder.absolute() for folder in user_folders_of.get(registry, USER_FOLDERS)]
    for own in ([], user_folders) if _files(user_folders, group) else ([],):
        folders = [*own, PACKAGED_CONF, *registry.config_folders]
        if group in GROUPS and group != "mode" and find_config(folders, f"{group}/{name}"):
            options = _options(registry, own, group, name, _files(folders, group))
            behind = name if group in COMBINING_GROUPS else options.pop("name", name)
            chosen = Choice(behind, merged(chosen.options if behind == chosen.name else {}, options))
    return chosen


def _files(folders: Sequence[Path], group: str) -> frozenset[tuple[Path, int]]:
    """With their times, since a notebook outlives edits to them."""
    files = [file for folder in folders for file in (folder / group).rglob("*.yaml")]
    return frozenset((file, file.stat().st_mtime_ns) for file in files)


def _options(registry: Registry, user_folders: Sequence[Path], group: str, name: str, files: Hashable) -> Any:
    """Composed once for each state of the files, though each job of a sweep has a registry of its own."""
    from ragcheck.config.composer import Composer  # Hydra loads only when it is needed
    from ragcheck.config.interpolation import with_environment

    if (group, name, files) not in _resolved:
        composer = Composer(registry, user_folders)
        config = composer.compose({group: name}, over={})
        settings = {key: value for key, value in DEFAULTS.items() if key != "defaults"}  # for `${timeout}`
        section = composer.resolve(merged(settings, config)).get(group) or {}
        _resolved[group, name, files] = (section.get(name) or {}) if group in COMBINING_GROUPS else section
    return with_environment({group: _resolved[group, name, files]})[group]
