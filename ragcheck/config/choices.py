"""A typed choice against the user's files, whose values Hydra lays over those of any group."""

from collections.abc import Collection, Mapping
from typing import Any

from ragcheck.config.composer import Choices, Composer
from ragcheck.config.keys import ABSENT, lookup
from ragcheck.core.nested import flattened, merged
from ragcheck.core.registry import NAMED_GROUPS


def with_chosen_names(
    config: dict[str, Any], choices: Choices, typed: Collection[str], composer: Composer
) -> dict[str, Any]:
    """`mode=run` wins over a file's `mode: check`, and `judge=none` over its `judge: {name: openai}`."""
    for group, choice in choices.items():
        key = f"{group}.name" if group in NAMED_GROUPS else group
        if group not in ("mode", *NAMED_GROUPS) or f"{group}.name" in typed:
            continue
        if lookup(config, key) == choice or (group, choice) == ("target", "auto"):
            continue
        name = lookup(composer.compose({group: choice}, over={}), key)  # such as http for target=openai
        if name is not ABSENT:
            config = merged(config, {group: name if group == "mode" else {"name": name}})
    return config


def lost_weights(
    config: Mapping[str, Any], choices: Choices, typed: Collection[str], composer: Composer
) -> list[str]:
    """The keys that the file chosen with `weights=` sets in vain."""
    if "weights" not in choices:
        return []
    alone = composer.compose({"weights": choices["weights"]}, over={})
    values = flattened({key: alone[key] for key in ("weights", "thresholds") if key in alone})
    return [key for key, value in values if key not in typed and lookup(config, key) != value]
