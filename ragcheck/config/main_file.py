"""Joins the user's main config file to the packaged one. It may hold only what differs, or be a copy."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

from ragcheck.config.files import read_config
from ragcheck.core.errors import InputError
from ragcheck.core.nested import merged
from ragcheck.core.paths import MAIN, find_config
from ragcheck.core.registry import GROUPS
from ragcheck.core.settings import DEFAULTS


def primary_config(folders: Sequence[Path], main: str) -> tuple[dict[str, Any], dict[str, Any]]:
    """The config for Hydra to start from, and by name the configs that hold the values of the user's files.

    It has one defaults list. A choice in a group takes the place of an earlier one, so that an experiment
    or the command line can override it, and the user need not know which groups are listed already.
    """
    layers: dict[str, Any] = {}
    *packaged, company = DEFAULTS["defaults"]
    entries = {_group(entry): entry for entry in [*packaged, *_entries(folders, main, layers), company]}
    order = list(entries)
    if (first := order[len(packaged)]) in layers:
        # A default that was merely copied must not undo what a group sets.
        layers[first] = {key: value for key, value in layers[first].items() if not _is_default(key, value)}
    if "experiment" in order[order.index(_layer_name(main)) :]:
        entries["experiment"] = entries.pop("experiment")  # it wins over the company's file too
    values = {key: value for key, value in DEFAULTS.items() if key not in GROUPS}
    return {**values, "defaults": list(entries.values())}, layers


def _entries(folders: Sequence[Path], name: str, layers: dict[str, Any]) -> Iterator[Any]:
    """A file's defaults list, with those of the files beside it that it names. Its values go to `layers`."""
    own = read_config(folders, name)
    listed = own.pop("defaults", None) or []
    if not isinstance(listed, list) or not all(map(_is_entry, listed)):
        raise InputError(f"In {find_config(folders, name)}, `defaults` must be a list of `- group: choice`.")
    if isinstance(own.get("hydra"), dict) and "searchpath" in own["hydra"]:
        raise InputError(
            f"In {find_config(folders, name)}, leave out hydra.searchpath, and use --config-dir."
        )
    layer = layers[_layer_name(name)] = {**own, "defaults": ["_self_"]}
    for entry in listed if "_self_" in listed else [*listed, "_self_"]:
        group = _group(entry)
        if entry == "_self_":
            yield _layer_name(name)
        elif isinstance(entry, dict):
            [(words, choice)] = entry.items()
            if group == "company":  # the setting, which brings in the company's file
                if choice:
                    layer.setdefault("company", choice)
            elif group.startswith("hydra/"):
                layer["defaults"].append({f"override /{group}": choice})
            else:
                yield {words.removeprefix("override "): choice}
        elif group.startswith(("target/", "judge/")):  # as a choice, it brings in what it implies
            yield dict([group.split("/", 1)])
        elif "/" in group or not (group == MAIN or find_config(folders, group)):
            yield entry
        elif _layer_name(group) not in layers:
            yield from _entries(folders, group, layers)


def _is_entry(entry: Any) -> bool:
    return isinstance(entry, str) or (isinstance(entry, dict) and [type(key) for key in entry] == [str])


def _group(entry: str | dict[str, Any]) -> str:
    """The group or the file that an entry of a defaults list names."""
    words = entry if isinstance(entry, str) else next(iter(entry))
    return words.removeprefix("override ").removeprefix("optional ").lstrip("/").removesuffix(".yaml")


def _layer_name(name: str) -> str:
    return f"user_{name.replace('/', '_')}"


def _is_default(key: str, value: Any) -> bool:
    return key in DEFAULTS and key not in GROUPS and merged(DEFAULTS[key], value) == DEFAULTS[key]
