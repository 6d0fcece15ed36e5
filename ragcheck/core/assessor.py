"""Holds a run's grader, and what it found, so that each reply is read once for all scorers."""

from collections.abc import Sequence

from ragcheck.core.assessment import Assessment
from ragcheck.core.components import Grader
from ragcheck.core.model import Case


class Assessor:
    """The state behind `Context.assess`."""

    def __init__(self) -> None:
        self.grader: Grader | None = None
        self._kept: dict[tuple[str, str, str], tuple[Case, Assessment]] = {}

    def keep(self, replies: Sequence[tuple[Case, str]], assessments: Sequence[Assessment]) -> None:
        self._kept = {
            (case.id, case.question, reply): (case, assessment)
            for (case, reply), assessment in zip(replies, assessments, strict=True)
        }

    def kept(self, case: Case, reply: str) -> Assessment | None:
        """None also for a case that a scorer has changed."""
        assessed, assessment = self._kept.get((case.id, case.question, reply), (None, None))
        return assessment if assessed is case or assessed == case else None
