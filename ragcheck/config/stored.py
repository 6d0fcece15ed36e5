"""Makes a stored run's config the primary one, for Hydra to apply overrides to."""

from collections.abc import Mapping
from typing import Any

from ragcheck.config.composer import Choices, Composer
from ragcheck.config.interpolation import literal_but_variables
from ragcheck.config.keys import ABSENT, lookup
from ragcheck.config.standby import KEY as STANDBY
from ragcheck.config.standby import without_lost_standby
from ragcheck.core.nested import merged, one_or_many
from ragcheck.core.registry import COMBINING_GROUPS, NAMED_GROUPS
from ragcheck.core.settings import Composed

OF_ONE_COMMAND = {"out": None, "overwrite": False, "resume": None, "run": None}


def with_later_keys(stored: Composed, packaged: Composer) -> dict[str, Any]:
    """Keys that were added since the run was stored take their defaults. Its text stays text."""
    config = stored.config
    choices: dict[str, str | list[str]] = _existing(packaged, _names(config))
    for group in ("scorers", "reporters"):
        choices[group] = [name for name in packaged.options(group) if name in (config.get(group) or ())]
    defaults = dict(packaged.settings(choices))
    defaults.pop(STANDBY, None)  # the run has its scorers
    for group in (*COMBINING_GROUPS, "weights"):
        # A component that the run lacks is not a missing key.
        defaults[group] = {
            name: value for name, value in defaults[group].items() if name in (config.get(group) or ())
        }
    return {**merged(defaults, literal_but_variables(config)), **OF_ONE_COMMAND}


def with_choices(config: dict[str, Any], stored: Composed, choices: Choices, composer: Composer) -> Any:
    """`config`, with what the new choices set in place of what the stored ones did."""
    earlier = {**_names(config), **stored.choices}
    replaced = _existing(composer, {group: earlier[group] for group in choices if group in earlier})
    before, after = composer.settings(replaced), composer.settings(choices)
    config = without_lost_standby(_with_changes(config, before, after), before, after)
    return config | {group: merged(config.get(group), after[group]) for group in choices if group in after}


def _names(config: Mapping[str, Any]) -> dict[str, str]:
    return {group: name for group in NAMED_GROUPS if isinstance(name := lookup(config, f"{group}.name"), str)}


def _existing(composer: Composer, choices: Choices) -> dict[str, str | list[str]]:
    return {
        group: choice
        for group, choice in choices.items()
        if set(one_or_many(choice)) <= set(composer.options(group.lstrip("+")))
    }


def _with_changes(config: Any, before: Any, after: Any) -> Any:
    """`config`, changed in whatever way `after` differs from `before`."""
    if not all(isinstance(node, Mapping) for node in (config, before, after)):
        return config if before == after else after
    result = {key: value for key, value in config.items() if key in after or key not in before}
    for key, value in after.items():
        if before.get(key, ABSENT) != value:
            result[key] = _with_changes(config.get(key), before.get(key, ABSENT), value)
    return result
