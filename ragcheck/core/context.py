"""What a mode or a component is given to work with."""

import inspect
import os
import sys
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import Any

from platformdirs import user_cache_path

from ragcheck.core.assessment import Assessment
from ragcheck.core.assessor import Assessor, ChosenGrader, choose_grader
from ragcheck.core.components import Grader
from ragcheck.core.folders import new_folder
from ragcheck.core.knowledge import Knowledge
from ragcheck.core.model import Case, Parts
from ragcheck.core.nested import merged
from ragcheck.core.options import factory_arguments
from ragcheck.core.registry import COMBINING_GROUPS, GROUP_OF_KIND, Registry
from ragcheck.core.settings import Options, Settings
from ragcheck.core.terminal import Terminal


@dataclass(frozen=True)
class Context:
    """The settings and services of one run. A factory gets it by naming a parameter `context`."""

    settings: Settings = field(default_factory=Settings)
    registry: Registry = field(default_factory=Registry)
    terminal: Terminal = field(default_factory=Terminal)
    cases: tuple[Case, ...] = ()  # for a target or a scorer: every question of the file, selected or not
    sample: Path | None = None  # for a target: the sample's folder, if the questions are a sample's
    assessor: Assessor = field(default_factory=Assessor, compare=False, repr=False)
    # For a grader or a scorer: what the bot may truthfully say.
    knowledge: Knowledge = field(default_factory=Knowledge, compare=False, repr=False)
    grader_notice: str = ""  # set once `grader=auto` has had to take the rules, so that it tries only once

    def build(self, kind: str, name: str, options: Options | None = None) -> Any:
        """A component as its config file sets it up, such as `build("target", "channelio", options)`."""
        configured = self.registry.configured(kind, name)
        return self.create(kind, configured.name, merged(configured.options, options or {}))

    def create(self, kind: str, name: str, options: Options) -> Any:
        """A registered component with these options alone, for those that the settings hold whole."""
        factory = self.registry.load(kind, name)
        group = GROUP_OF_KIND[kind]
        key = f"{group}.{name}" if group in COMBINING_GROUPS else group
        arguments = factory_arguments(factory, options, key)
        if "context" in inspect.signature(factory).parameters:
            arguments["context"] = self
        with self.registry.blaming(kind, name):
            return factory(**arguments)

    def assess(self, case: Case, reply: str) -> Assessment:
        """What the grader finds in a reply's answer part. For a reply of the run, that is known already."""
        return self.assessor.kept(case, reply) or self.grader.assess(
            case, self.parts(reply).answer, self.cases
        )

    def parts(self, reply: str) -> Parts:
        """What the bot told the customer, apart from its reasoning, sources and citation marks."""
        return self.assessor.parts(reply)

    @property
    def grader(self) -> Grader:
        """The one that reads this run's replies."""
        return self.chosen_grader.grader

    @property
    def chosen_grader(self) -> ChosenGrader:
        """It is built at its first use, which may download a model."""
        if self.assessor.chosen is None:
            create = partial(self.create, "grader")
            self.assessor.chosen = choose_grader(
                self.settings.grader, create, self.terminal, self.grader_notice
            )
        return self.assessor.chosen

    def output_folder(self) -> Path:
        """Make the folder that a mode writes to: `out`, or a new one under `outputs/`. Call it once."""
        return new_folder(self.settings)

    @property
    def cache_folder(self) -> Path:
        """Where work worth keeping between runs goes: `RAGCHECK_CACHE`, or the user's cache folder."""
        if chosen := os.environ.get("RAGCHECK_CACHE"):
            return Path(chosen)
        if sys.platform == "darwin" and (earlier := Path.home() / ".cache" / "ragcheck").is_dir():
            return earlier  # it may hold a judge's answers, which were paid for
        return user_cache_path("ragcheck", appauthor=False, opinion=False)
