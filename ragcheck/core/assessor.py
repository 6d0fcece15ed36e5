"""Chooses a run's grader, and holds what it found, so that each reply is read once for all scorers."""

import os
import pkgutil
import unicodedata
from collections.abc import Callable
from dataclasses import dataclass

from ragcheck.core.assessment import Assessment
from ragcheck.core.components import Grader
from ragcheck.core.errors import GraderUnavailableError, InputError
from ragcheck.core.messages import message
from ragcheck.core.model import Case, Parts
from ragcheck.core.settings import MODEL_OPTIONS, Choice, Options
from ragcheck.core.terminal import Terminal

_SPLITTER = "ragcheck.text.parts:parts_of"  # named as the registry names a factory, since it lies above


@dataclass(frozen=True)
class ChosenGrader:
    """The grader that `grader=` led to."""

    name: str  # never "auto"
    grader: Grader
    notice: str = ""  # why `auto` had to take the rules

    @property
    def identity(self) -> dict[str, str]:
        """What `summary.grader` holds."""
        return {"name": self.name, "version": str(getattr(self.grader, "version", Grader.version))}


class WholeReply(str):
    """A reply's whole text, as scorers get it. It carries its parts, which the text alone may not show."""

    parts: Parts


class Assessor:
    """The state behind `Context.grader` and `Context.assess`."""

    def __init__(self) -> None:
        self.chosen: ChosenGrader | None = None
        self._kept: dict[tuple[str, str, str, Parts], tuple[Case, Assessment]] = {}
        self.lookups = 0  # tells which scorers read assessments
        self._parts: dict[str, Parts] = {}

    def keep(self, case: Case, reply: WholeReply, assessment: Assessment) -> None:
        self._parts[reply] = reply.parts  # for a scorer that has made a plain string of it
        self._kept[case.id, case.question, reply, reply.parts] = case, assessment

    def forget(self) -> None:
        self._kept.clear()
        self._parts.clear()

    def parts(self, reply: str) -> Parts:
        if isinstance(reply, WholeReply):
            return reply.parts
        reply = unicodedata.normalize("NFC", reply)
        if reply not in self._parts:
            self._parts[reply] = pkgutil.resolve_name(_SPLITTER)(reply)
        return self._parts[reply]

    def kept(self, case: Case, reply: str) -> Assessment | None:
        """None also for a case that a scorer has changed."""
        self.lookups += 1
        key = case.id, case.question, unicodedata.normalize("NFC", reply), self.parts(reply)
        assessed, assessment = self._kept.get(key, (None, None))
        return assessment if assessed == case else None


def wanted_grader(choice: Choice) -> str:
    """The grader's name, or "auto" if that depends on whether the model can be had."""
    if choice.name != "auto":
        return choice.name
    preset = os.environ.get("RAGCHECK_GRADER") or "auto"
    if preset not in ("auto", "model", "rules"):
        raise InputError(f"RAGCHECK_GRADER must be rules or model, not '{preset}'. Change it, or unset it.")
    # Whoever names a folder wants to hear that it is wrong.
    return "model" if preset == "auto" and choice.options.get("folder") else preset


def choose_grader(
    choice: Choice, create: Callable[[str, Options], Grader], terminal: Terminal, notice: str = ""
) -> ChosenGrader:
    """With a `notice`, the model is known to be out of reach, and `auto` does not try it again."""
    name = wanted_grader(choice)
    if name == "auto" and not notice:
        try:
            return ChosenGrader("model", create("model", choice.options))
        except GraderUnavailableError as error:
            notice = message("run.without_model")
            terminal.warn(f"{notice}\n{error}\nTo take the rules without this warning, set grader=rules.")
    if name not in ("auto", "rules"):
        return ChosenGrader(name, create(name, choice.options))
    # The model's options may stand in a config file, or hold for a whole sweep.
    options = {key: value for key, value in choice.options.items() if key not in MODEL_OPTIONS}
    return ChosenGrader("rules", create("rules", options), notice if name == "auto" else "")
