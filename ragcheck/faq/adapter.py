"""The class that a plugin implements to add an FAQ format."""

from abc import ABC, abstractmethod

from ragcheck.core.model import Faq
from ragcheck.files.source import Source


class Adapter(ABC):
    """Reads one FAQ format."""

    @abstractmethod
    def detect(self, source: Source) -> float:
        """How well the content fits, from 0 to 1. `adapter=auto` takes the best fit."""

    @abstractmethod
    def read(self, source: Source) -> Faq: ...
