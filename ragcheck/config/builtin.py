"""Tells `Context.build` how a component's config file sets it up."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any
from weakref import WeakKeyDictionary

from ragcheck.config.files import GROUPS, USER_FOLDERS, find_file
from ragcheck.core.hookspecs import hookimpl
from ragcheck.core.paths import PACKAGED_CONF
from ragcheck.core.registry import COMBINING_GROUPS, GROUP_OF_KIND, Registry
from ragcheck.core.settings import Choice

# What the command line gave in place of `conf/`.
user_folders_of: WeakKeyDictionary[Registry, Sequence[Path]] = WeakKeyDictionary()
_resolved: dict[object, Any] = {}


@hookimpl
def ragcheck_configure(registry: Registry, kind: str, name: str) -> Choice:
    group = GROUP_OF_KIND[kind]
    user_folders = [folder.absolute() for folder in user_folders_of.get(registry, USER_FOLDERS)]
    folders = [*user_folders, PACKAGED_CONF, *registry.config_folders]
    if kind == "mode" or group not in GROUPS or not find_file(folders, f"{group}/{name}"):
        return Choice(name)
    from ragcheck.config.composer import Composer  # Hydra loads only when it is needed
    from ragcheck.config.interpolation import with_environment

    # Each job of a sweep has a registry of its own, and a notebook outlives edits to the files.
    files = [file for folder in folders for file in (folder / group).rglob("*.yaml")]
    key = group, name, *((file, file.stat().st_mtime_ns) for file in files)
    if key not in _resolved:
        composer = Composer(registry, user_folders)
        _resolved[key] = composer.resolve(composer.compose({group: name})).get(group) or {}
    options = with_environment({group: _resolved[key]})[group]
    if group in COMBINING_GROUPS:
        return Choice(name, options.get(name) or {})
    return Choice(options.pop("name", name), options)
