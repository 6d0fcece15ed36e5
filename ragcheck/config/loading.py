"""From overrides to a `Context`: for a new run from the config files, else from the stored run."""

import unicodedata
from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from ragcheck.cases.sources import uses_sample
from ragcheck.config.composer import (
    COMBINING_GROUPS,
    Choices,
    Composer,
    find_file,
    literal,
    read_config_file,
    resolve,
)
from ragcheck.config.overrides import Override, as_list, as_text
from ragcheck.config.validation import to_settings
from ragcheck.config.values import PATH_KEYS, changed_keys, typed_values, with_changes, with_values
from ragcheck.core.context import Context
from ragcheck.core.errors import InputError, suggestion
from ragcheck.core.nested import merged
from ragcheck.core.registry import Registry
from ragcheck.core.secrets import without_secrets
from ragcheck.core.settings import Composed, Settings
from ragcheck.core.terminal import Terminal
from ragcheck.store.manifest import read_composed

_SOURCES = {"questions", "faq"}
_OF_ONE_COMMAND = {"out": None, "overwrite": False, "resume": None, "run": None}
_FREE_ON_RESUME = (
    "resume", "timeout", "concurrency", "rate_limit", "max_chats", "max_handoffs", "headless", "confirm",
    "chat_cost", "target.browser", "judge.", "baseline",
)  # fmt: skip


def make_context(composed: Composed, terminal: Terminal, registry: Registry | None = None) -> Context:
    registry = registry or Registry(map(Path, composed.config["plugins"]))
    return Context(to_settings(composed, registry, interactive=terminal.interactive), registry, terminal)


def typed_text(overrides: Sequence[Override], key: str) -> str | None:
    """The last value given for a key that holds text."""
    value = next((o.value for o in reversed(overrides) if o.key == key), None)
    return as_text(value) if isinstance(value, str) else None if value is None else str(value)


def typed_path(overrides: Sequence[Override], key: str) -> Path | None:
    text = typed_text(overrides, key)
    return Path(text).expanduser().absolute() if text else None


class Loader:
    """Loads one context, or those of all the jobs of a sweep."""

    def __init__(self, terminal: Terminal, config_folders: Sequence[Path] = ()) -> None:
        self.terminal = terminal
        self._folders = [f.absolute() for f in (*config_folders, Path("conf")) if f.is_dir()]
        self._by_plugins: dict[tuple[str, ...], tuple[Registry, Composer]] = {}

    def composer(self, plugins: Sequence[str] = ()) -> Composer:
        return self._with_plugins(plugins)[1]

    def load(self, overrides: Sequence[Override]) -> Context:
        overrides = [override for override in overrides if not override.for_hydra]
        if folder := typed_path(overrides, "resume"):
            composed = self._resumed(read_composed(folder), overrides)
        elif typed_text(overrides, "mode") in ("rescore", "calibrate") and (
            folder := typed_path(overrides, "run")
        ):
            composed = self._stored_with(read_composed(folder), overrides)
        else:
            composed = self._fresh(overrides)
        return self._context(composed)

    def _context(self, composed: Composed) -> Context:
        config = dict(composed.config)
        config |= {key: _absolute(config[key]) for key in PATH_KEYS if config.get(key)}
        config["plugins"] = _plugin_paths(config.get("plugins"))
        registry, _ = self._with_plugins(config["plugins"])
        return make_context(replace(composed, config=config), self.terminal, registry)

    def _with_plugins(self, plugins: Sequence[str]) -> tuple[Registry, Composer]:
        key = tuple(plugins)
        if key not in self._by_plugins:
            registry = Registry(map(Path, plugins))
            self._by_plugins[key] = registry, Composer(registry, self._folders)
        return self._by_plugins[key]

    def _fresh(self, overrides: Sequence[Override]) -> Composed:
        defaults = self._user_config("ragcheck.yaml")
        company = unicodedata.normalize(
            "NFC", str(typed_text(overrides, "company") or defaults.get("company") or "")
        )
        own = self._user_config(f"company/{company}.yaml") if company else {}
        composer = self.composer(_plugins(overrides, {**defaults, **own}))
        choices, values = _partition(overrides, composer)
        if own:
            choices["company"] = company
        if typed_sources := _SOURCES & {override.key for override in overrides}:
            # A file that is typed wins over another kind of file in the user's config.
            values += [Override(key, None) for key in _SOURCES - typed_sources]
        if company:
            values.append(Override("company", f"'{company}'" if "'" not in company else company))
        typed = frozenset(override.key for override in overrides)
        if _target_name(composer.compose(choices)) == "auto":
            # The target's own keys exist only once it is known.
            general = [value for value in values if not value.key.startswith("target.")]
            draft = self._context(Composed(_composed(composer, choices, general), choices, typed))
            settings = draft.settings
            sample = (
                bool(settings.company) and not (settings.url or settings.replies) and uses_sample(settings)
            )
            if target := draft.registry.choose_target(settings, sample=sample):
                choices["target"] = target
        config = _composed(composer, choices, values)
        self._warn_of_misspelt_keys({**defaults, **own})
        return Composed(config, choices, typed)

    def _stored_with(self, stored: Composed, overrides: Sequence[Override]) -> Composed:
        composer = self.composer(_plugins(overrides, stored.config))
        choices, values = _partition(overrides, composer)
        # Keys that were added since the run was stored take their defaults.
        config = {**_composed(composer, {}, []), **stored.config, **_OF_ONE_COMMAND}
        if choices:
            replaced = {g: c for g, c in stored.choices.items() if g in choices and _exists(composer, g, c)}
            after = _composed(composer, choices, [])
            config = with_changes(config, _composed(composer, replaced, []), after)
            config |= {group: merged(config.get(group), after[group]) for group in choices if group in after}
        config = _with_weights(config)
        config = with_values(config, typed_values(config, values))
        weights = {key for key in stored.typed if key.startswith("weights")}
        return Composed(
            config, {**stored.choices, **choices}, frozenset(weights | {o.key for o in overrides})
        )

    def _resumed(self, stored: Composed, overrides: Sequence[Override]) -> Composed:
        """The same command may be typed again, but what it changes must be a limit or a secret."""
        kept = [
            o for o in overrides if o.key not in ("out", "overwrite") and (o.key, o.value) != ("mode", "run")
        ]
        out = typed_path(overrides, "out")
        if out and out not in (folder := typed_path(overrides, "resume") or out, folder.parent):
            raise InputError("'resume' finishes a run in its own folder. Leave out 'out'.")
        before, after = (
            without_secrets(self._context(self._stored_with(stored, given)).settings.composed.config)
            for given in ([], kept)
        )
        for key in changed_keys(before, after):
            if not key.startswith(_FREE_ON_RESUME):
                raise InputError(
                    f"A resumed run keeps its settings, so '{key}' cannot change. Resume without it. "
                    "Afterwards, mode=rescore can grade the replies with other settings."
                )
        return replace(self._stored_with(stored, kept), typed=stored.typed)

    def _user_config(self, name: str) -> dict[str, Any]:
        file = find_file(self._folders, name)
        return read_config_file(file) if file else {}

    def _warn_of_misspelt_keys(self, own: Mapping[str, Any]) -> None:
        """Only a warning, since an unknown key may be meant for another mode."""
        known = [*Settings.__dataclass_fields__, "defaults"]
        for key in map(str, own):
            if key not in known and (hint := suggestion(key, known)):
                self.terminal.warn(f"'{key}' in your config is not a setting.{hint}")


def _absolute(path: Any) -> Any:
    return path if "${" in str(path) else str(Path(str(path)).expanduser().absolute())


def _plugin_paths(listed: Any) -> list[str]:
    return [_absolute(path) for path in (listed if isinstance(listed, list | tuple) else [listed]) if path]


def _plugins(overrides: Sequence[Override], config: Mapping[str, Any]) -> list[str]:
    """Read ahead of the rest, since plugins add choices and keys."""
    for _, listed in typed_values({"plugins": []}, [o for o in reversed(overrides) if o.key == "plugins"]):
        return _plugin_paths(listed)
    return _plugin_paths(config.get("plugins"))


def _partition(
    overrides: Sequence[Override], composer: Composer
) -> tuple[dict[str, str | list[str]], list[Override]]:
    """The choices in groups, and the remaining overrides."""
    choices: dict[str, str | list[str]] = {}
    values = []
    for override in overrides:
        key, value = override.key, override.value
        is_map = isinstance(value, Mapping) or (isinstance(value, str) and value.startswith("{"))
        if key == "company" or is_map or not composer.options(key):
            values.append(override)
        elif key in COMBINING_GROUPS:
            choices[key] = as_list(value) if isinstance(value, str) else list(value)
        else:
            choices[key] = typed_text([override], key) or "none"
    return choices, values


def _exists(composer: Composer, group: str, choice: str | list[str]) -> bool:
    return set([choice] if isinstance(choice, str) else choice) <= set(composer.options(group))


def _composed(composer: Composer, choices: Choices, values: Sequence[Override]) -> dict[str, Any]:
    config = _with_weights(composer.compose(choices))
    return resolve(with_values(config, ((o, literal(value)) for o, value in typed_values(config, values))))


def _with_weights(config: Mapping[str, Any]) -> dict[str, Any]:
    """A scorer that declares no weight is shown without being counted."""
    if not isinstance(config.get("scorers"), Mapping):
        return dict(config)
    return {**config, "weights": merged(dict.fromkeys(config["scorers"], 0.0), config.get("weights"))}


def _target_name(config: Mapping[str, Any]) -> Any:
    target = config.get("target")
    return target.get("name") if isinstance(target, Mapping) else target
