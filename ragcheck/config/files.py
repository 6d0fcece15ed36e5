"""Reads the user's config files, and makes their main one a layer over the packaged one."""

import re
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import yaml

from ragcheck.core.errors import InputError
from ragcheck.core.nested import merged
from ragcheck.core.settings import DEFAULTS

MAIN = "ragcheck"
USER_FOLDERS = (Path("conf"),)
GROUPS = ("mode", "target", "adapter", "scorers", "weights", "judge", "aggregate", "reporters")


def find_file(folders: Sequence[Path], name: str) -> Path | None:
    return next((file for folder in folders if (file := folder / f"{name}.yaml").is_file()), None)


def read_config(folders: Sequence[Path], name: str) -> dict[str, Any]:
    """Empty if there is no such file. Hydra would not name the file for most of these faults."""
    path = find_file(folders, name)
    if path is None:
        return {}
    try:
        text = path.read_text("utf-8")
        config = yaml.safe_load(text) or {}
    except UnicodeDecodeError as error:
        raise InputError(f"{path} is not UTF-8. Save it again as UTF-8.") from error
    except (OSError, yaml.YAMLError) as error:
        raise InputError(f"{path} cannot be read as YAML: {error}") from error
    if not isinstance(config, dict):
        raise InputError(f"{path} must hold `key: value` lines.")
    if name.startswith(("company/", "experiment/")) and not re.match(r"\s*#\s*@package\s+_global_", text):
        raise InputError(
            f"{path}, line 1: the file must begin with the line `# @package _global_`, "
            "with no comment or byte-order mark before it."
        )
    return config


def user_layer(folders: Sequence[Path], name: str) -> dict[str, Any]:
    """The user's main file, which may hold only what differs, or be a copy of the packaged one."""
    own = read_config(folders, name)
    listed = own.pop("defaults", None) or []
    if not isinstance(listed, list):
        raise InputError(f"In {find_file(folders, name)}, `defaults` must be a list of `- group: choice`.")
    if isinstance(own.get("hydra"), dict) and "searchpath" in own["hydra"]:
        raise InputError(f"In {find_file(folders, name)}, leave out hydra.searchpath, and use --config-dir.")
    entries, overrides = [], []
    for entry in listed:
        if entry != "_self_" and entry in DEFAULTS["defaults"]:
            continue
        if isinstance(entry, dict) and len(entry) == 1:
            [(words, choice)] = entry.items()
            group = str(words).rpartition(" ")[2].lstrip("/")
            if group in (*GROUPS, "company") or str(words).startswith("override "):
                overrides.append({f"override /{group}": choice})
                continue
        entries.append(layer_name(MAIN) if entry in (MAIN, f"/{MAIN}") and name != MAIN else entry)
    if "_self_" not in entries:
        entries.append("_self_")
    if entries[0] == "_self_":
        # A default that was merely copied must not undo what a group sets.
        own = {key: value for key, value in own.items() if not _is_default(key, value)}
    return {"defaults": entries + overrides, **own}


def layer_name(name: str) -> str:
    return f"user_{name.replace('/', '_')}"


def _is_default(key: str, value: Any) -> bool:
    return key in DEFAULTS and key not in GROUPS and merged(DEFAULTS[key], value) == DEFAULTS[key]
