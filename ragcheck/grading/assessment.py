"""What was found when a reply was read against its facts, and the seam for a second opinion on it."""

from abc import abstractmethod
from collections.abc import Sequence

from ragcheck.core.assessment import Assessment
from ragcheck.core.components import Scorer
from ragcheck.core.model import Case


class Reviewer(Scorer):
    """A scorer that may also revise the assessments, before any scorer runs."""

    @abstractmethod
    def review(self, replies: Sequence[tuple[Case, str, Assessment]]) -> Sequence[Assessment]:
        """One assessment for each reply, in order. An exception fails this scorer for all of them."""
