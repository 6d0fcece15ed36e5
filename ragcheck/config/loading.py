"""From overrides to a `Context`: for a new run from the config files, else from the stored run."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from ragcheck.cases.sources import uses_sample
from ragcheck.config.builtin import user_folders_of
from ragcheck.config.choices import lost_weights, with_chosen_names
from ragcheck.config.composer import Choices, Composer, MissingChoice
from ragcheck.config.files import read_config
from ragcheck.config.hydra_keys import idle_keys, out_key, record_overrides, refuse_unsupported
from ragcheck.config.interpolation import literal, quoting_fallbacks, with_environment
from ragcheck.config.keys import ABSENT, changed_keys, lookup, require_setting, unknown_interpolations
from ragcheck.config.overrides import (
    OUT_KEYS,
    PATH_KEYS,
    PATH_LIST_KEYS,
    Override,
    as_list,
    quote,
    typed_path,
    typed_text,
)
from ragcheck.config.stored import with_choices, with_later_keys
from ragcheck.config.validation import READS_STORED_RUN, SETTING_NAMES, filled, sources, to_settings
from ragcheck.core.assessor import wanted_grader
from ragcheck.core.context import Context
from ragcheck.core.errors import InputError, suggestion
from ragcheck.core.nested import map_text, one_or_many
from ragcheck.core.paths import MAIN, USER_FOLDERS
from ragcheck.core.registry import CORE, GROUPS, Registry
from ragcheck.core.secrets import without_secrets
from ragcheck.core.settings import DEFAULT_CHOICES, DEFAULTS, MODEL_OPTIONS, READING_KEYS, Composed, Settings
from ragcheck.core.terminal import Terminal
from ragcheck.store.manifest import read_composed

_QUESTION_SOURCES = {"questions", "faq"}
_DECIDING_KEYS = ("mode", "company", "url", "faq_root", "questions", "faq", "replies")
_FREE_ON_RESUME = (
    "resume", "timeout", "concurrency", "rate_limit", "max_chats", "max_handoffs", "headless", "confirm",
    "chat_cost", "target.browser", "judge.", "baseline", "grader.folder", "grader.cache", *READING_KEYS,
)  # fmt: skip


@dataclass(frozen=True)
class Composition:
    """What Hydra made of one job's overrides."""

    composer: Composer
    composed: Composed
    written: dict[str, Any]  # with Hydra's part, and with its interpolations still in it
    hydra: dict[str, Any]  # Hydra's part, resolved
    choices: Choices  # as Hydra got them


@dataclass(frozen=True)
class _Premises:
    """What must be known to compose a config, though the config itself says it."""

    plugins: tuple[str, ...]
    company: str | None
    auto_target: str | None


class Loader:
    """Loads one context, or those of all the jobs of a sweep. `main` names the user's main config file."""

    def __init__(
        self,
        terminal: Terminal,
        folders: Sequence[Path] = USER_FOLDERS,
        main: str = MAIN,
        *,
        sweep: bool = False,
    ) -> None:
        self.terminal, self.sweep = terminal, sweep
        self.folders = [folder.absolute() for folder in folders]
        self._main = main
        self._registries: dict[tuple[str, ...], Registry] = {}
        self._composers: dict[tuple[tuple[str, ...], bool], Composer] = {}
        self._warned: set[str] = set()

    def load(self, overrides: Sequence[Override]) -> Context:
        return self.context(self.compose(overrides).composed)

    def context(self, composed: Composed) -> Context:
        registry = self._registry(_plugins((), composed.config))
        settings = to_settings(composed, registry, interactive=self.terminal.interactive)
        idle = sorted(composed.typed & {f"grader.{key}" for key in MODEL_OPTIONS})
        if idle and wanted_grader(settings.grader) == "rules":
            self.warn(f"'{idle[0]}' is an option of the model, so it has no effect with the rules.")
        return Context(settings, registry, self.terminal)

    def compose(self, overrides: Sequence[Override]) -> Composition:
        refuse_unsupported([override.key for override in overrides])
        if folder := typed_path(overrides, "resume"):
            return self._resumed(folder, overrides)
        if typed_text(overrides, "mode") in READS_STORED_RUN and (folder := typed_path(overrides, "run")):
            return self._stored_with(read_composed(folder), overrides)
        return self._fresh(overrides)

    def composer(self, overrides: Sequence[Override] = ()) -> Composer:
        """One that knows the plugins that are typed, or named in the user's main file."""
        return self._composer(_plugins(overrides, read_config(self.folders, self._main)))

    def warn(self, text: str) -> None:
        """Once, however many jobs give cause."""
        if text not in self._warned:
            self._warned.add(text)
            self.terminal.warn(text)

    def _registry(self, plugins: tuple[str, ...]) -> Registry:
        if plugins not in self._registries:
            self._registries[plugins] = Registry(map(Path, plugins))
            user_folders_of[self._registries[plugins]] = self.folders
        return self._registries[plugins]

    def _composer(self, plugins: tuple[str, ...], *, packaged: bool = False) -> Composer:
        if (plugins, packaged) not in self._composers:
            own = ((), MAIN) if packaged else (self.folders, self._main)
            self._composers[plugins, packaged] = Composer(self._registry(plugins), *own)
        return self._composers[plugins, packaged]

    def _fresh(self, overrides: Sequence[Override]) -> Composition:
        """Composing is slow, so the premises are guessed. Only a wrong guess costs another try."""
        premises, tried = self._guess(overrides), []
        while premises not in tried:
            tried.append(premises)
            try:
                composition, known = self._assuming(premises, overrides)
            except MissingChoice:
                # With the packaged choices, the config can show which plugins it names.
                packaged = [Override(group, DEFAULT_CHOICES[group] or "default") for group in GROUPS]
                composition, known = self._assuming(premises, [*overrides, *packaged])
                if _plugins((), composition.composed.config) in (earlier.plugins for earlier in tried):
                    raise
            config = composition.composed.config
            premises = self._premises(_plugins((), config), config)
        self._check(composition, overrides, known)
        keys = [override.key for override in overrides]
        if lost := lost_weights(composition.written, composition.choices, keys, composition.composer):
            self.warn(f"Your config sets {', '.join(lost)}, and wins over weights=. Take that out of it.")
        return composition

    def _guess(self, overrides: Sequence[Override]) -> _Premises:
        typed = {
            o.key: typed_text(overrides, o.key)
            for o in overrides
            if o.key in _DECIDING_KEYS and "${" not in str(o.value)
        }
        main = read_config(self.folders, self._main)
        company = sources({"company": {**main, **typed}.get("company")})["company"]
        config = {**main, **self._company_file(company), **typed}
        plain = {key: value for key, value in config.items() if "${" not in str(value)}
        return self._premises(_plugins(overrides, plain), plain)

    def _company_file(self, company: str | None) -> dict[str, Any]:
        return read_config(self.folders, f"company/{company}") if company else {}

    def _premises(self, plugins: tuple[str, ...], config: Mapping[str, Any]) -> _Premises:
        settings = Settings(**sources(filled({key: config.get(key) for key in _DECIDING_KEYS})))
        sample = bool(settings.company) and not (settings.url or settings.replies) and uses_sample(settings)
        return _Premises(
            plugins, settings.company, self._registry(plugins).choose_target(settings, sample=sample)
        )

    def _assuming(
        self, premises: _Premises, overrides: Sequence[Override]
    ) -> tuple[Composition, Mapping[str, Any]]:
        """The composition, and the settings that there were before the typed values."""
        composer = self._composer(premises.plugins)
        choices, values = composer.partition(overrides)
        keys = {override.key for override in overrides}
        if premises.company and (own := self._company_file(premises.company)):
            choices["company"] = premises.company
            if "company" in own:  # its file cannot name another company
                values.append(Override("company", quote(literal(premises.company))))
        if keys & _QUESTION_SOURCES:
            # A file that is typed wins over another kind of file in the user's config.
            values += [Override(key, "null") for key in _QUESTION_SOURCES - keys]
        known = DEFAULTS
        if any("${" in str(o.value) or not (o.for_hydra or _is_packaged(o.key)) for o in values):
            known = composer.settings(choices, premises.auto_target)
        written = composer.compose(choices, _escaped(values, known), known, auto_target=premises.auto_target)
        written = with_chosen_names(written, choices, keys, composer)
        return self._resolved(composer, written, choices, overrides), known

    def _stored_with(self, stored: Composed, overrides: Sequence[Override]) -> Composition:
        if self._main != MAIN:
            self.warn("--config-name has no effect on a stored run, which keeps its own settings.")
        plugins = _plugins(overrides, stored.config)
        composer = self._composer(plugins)
        choices, values = composer.partition(overrides)
        known = unchanged = with_later_keys(stored, self._composer(plugins, packaged=True))
        if choices:
            known = with_choices(known, stored, choices, composer)
        # An experiment goes over the stored config as it would over any.
        added = {group: choice for group, choice in choices.items() if group.startswith(("+", "hydra/"))}
        written = composer.compose(added, _escaped(values, known), known, over=known)
        composition = self._resolved(composer, written, {**stored.choices, **choices}, overrides)
        self._check(composition, overrides, known)
        typed = {key for key in stored.typed if key.startswith("weights")} | composition.composed.typed
        typed |= {
            key
            for key in changed_keys(unchanged, known)
            if key.startswith(("questions", "faq", "knowledge", "count", "select"))
        }
        return replace(composition, composed=replace(composition.composed, typed=frozenset(typed)))

    def _resumed(self, folder: Path, overrides: Sequence[Override]) -> Composition:
        """The same command may be typed again, but what it changes must leave the questions as they are."""
        stored = read_composed(folder)
        for key in OUT_KEYS:
            if typed_path(overrides, key) not in (None, folder, folder.parent):
                raise InputError(f"'resume' finishes a run in its own folder. Leave out '{key}'.")
        kept = [
            o
            for o in overrides
            if o.key not in (*OUT_KEYS, "overwrite") and (o.key, o.value) != ("mode", "run")
        ]
        composition = self._stored_with(stored, [*kept, Override("out", "null")])
        # A run that named no grader leaves the choice open: every reply is graded when it ends.
        is_implied = lookup(stored.config, "scorers.semantic") is not ABSENT
        is_open = lookup(stored.config, "grader.name") in (ABSENT, "auto") and not is_implied
        free = (*_FREE_ON_RESUME, "grader") if is_open else _FREE_ON_RESUME
        if not all(override.for_hydra or override.key.startswith(free) for override in kept):
            before = self._stored_with(stored, [o for o in kept if o.for_hydra]).composed.config
            for key in changed_keys(without_secrets(before), without_secrets(composition.composed.config)):
                if not key.startswith(free):
                    raise InputError(
                        f"A resumed run keeps its settings, so '{key}' cannot change. Resume without it. "
                        "Afterwards, mode=rescore can grade the replies with other settings."
                    )
        return replace(composition, composed=replace(composition.composed, typed=stored.typed))

    def _resolved(
        self, composer: Composer, written: dict[str, Any], choices: Choices, overrides: Sequence[Override]
    ) -> Composition:
        record_overrides(written, overrides)
        folder_key = out_key(written, [override.key for override in overrides], sweep=self.sweep)
        config = composer.resolve(written)
        if folder_key != "out":
            config["out"] = lookup(config, folder_key)
        hydra = config.pop("hydra")
        config |= {key: _absolute(config[key]) for key in PATH_KEYS if config.get(key)}
        for key in PATH_LIST_KEYS:
            config[key] = [_absolute(path) for path in one_or_many(config.get(key)) if path]
        if lookup(config, "grader.folder") not in (ABSENT, None, ""):
            config["grader"] = {**config["grader"], "folder": _absolute(config["grader"]["folder"])}
        own = {group: choice for group, choice in choices.items() if "hydra/" not in group}
        typed = frozenset(override.key for override in overrides if not override.for_hydra)
        return Composition(composer, Composed(config, own, typed), written, hydra, choices)

    def _check(
        self, composition: Composition, overrides: Sequence[Override], known: Mapping[str, Any]
    ) -> None:
        """No override is ignored in silence."""
        keys = [override.key for override in overrides]
        for override in composition.composer.partition(overrides)[1]:
            if not override.for_hydra:
                require_setting(override, known)
            if any(unknown_interpolations(str(override.value), known, keys)):
                self.warn(f"In '{override.key}', a ${{…}} names no setting or resolver, so it stays text.")
        for warning in idle_keys(composition.written, keys, sweep=self.sweep):
            self.warn(warning)
        self._warn_of_unknown_keys(composition, keys)

    def _warn_of_unknown_keys(self, composition: Composition, typed: Sequence[str]) -> None:
        """Only a warning, since an unknown key may be meant for another mode or a plugin."""
        config = composition.composed.config
        mode, registry = str(config.get("mode")), self._registry(_plugins((), config))
        of_mode = read_config(composition.composer.folders, f"mode/{mode}")
        is_built_in = mode in registry.names("mode") and registry.find("mode", mode).plugin == CORE
        added = {key.partition(".")[0] for key in typed}
        for key in map(str, config):
            if key in SETTING_NAMES or key in of_mode or f"${{{key}" in repr(composition.written):
                continue
            hint = suggestion(key, SETTING_NAMES)
            if key in added and is_built_in:
                self.warn(f"'{key}' is not a setting, so only a plugin can read it.{hint}")
            elif key not in added and (hint or key == "experiment"):
                self.warn(f"'{key}' in your config is not a setting.{hint}")


def _is_packaged(key: str) -> bool:
    """Whether the key is there whatever is chosen, so that nothing need be composed to look it up."""
    return lookup(DEFAULTS, key) is not ABSENT


def _escaped(values: Sequence[Override], known: Mapping[str, Any]) -> list[Override]:
    """A typed `${…}` that names nothing stays text."""

    def escape(key: str, text: str) -> str:
        unknown = "|".join(unknown_interpolations(text, known, [value.key for value in values]))
        return quoting_fallbacks(literal(text, unknown) if unknown else text)

    return [replace(value, value=map_text(value.value, escape)) for value in values]


def _absolute(path: Any) -> Any:
    return path if "${" in str(path) else str(Path(str(path)).expanduser().absolute())


def _plugins(overrides: Sequence[Override], config: Mapping[str, Any]) -> tuple[str, ...]:
    paths = config.get("plugins")
    for override in overrides:
        if override.key == "plugins":
            paths = as_list(override.value) if isinstance(override.value, str) else override.value
    filled = with_environment({"plugins": [str(path) for path in one_or_many(paths) if path]})["plugins"]
    return tuple(_absolute(path) for path in filled if "${" not in path)
