"""Holds a run's grader, and what it found, so that each reply is read once for all scorers."""

from ragcheck.core.assessment import Assessment
from ragcheck.core.components import Grader
from ragcheck.core.model import Case


class Assessor:
    """The state behind `Context.assess`."""

    def __init__(self) -> None:
        self.grader: Grader | None = None
        self.chosen: set[str] = set()  # the names of the graders that were asked for
        self._kept: dict[tuple[str, str, str], tuple[Case, Assessment]] = {}

    def use(self, name: str, grader: Grader) -> None:
        self.grader = grader
        self.chosen.add(name)
        self.forget()

    def keep(self, case: Case, reply: str, assessment: Assessment) -> None:
        self._kept[case.id, case.question, reply] = case, assessment

    def forget(self) -> None:
        self._kept.clear()

    def kept(self, case: Case, reply: str) -> Assessment | None:
        """None also for a case that a scorer has changed."""
        assessed, assessment = self._kept.get((case.id, case.question, reply), (None, None))
        return assessment if assessed == case else None
