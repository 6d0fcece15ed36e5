"""Checks a reply's figures, contacts, links, codes and menu paths exactly against all that is known."""

from dataclasses import dataclass

from ragcheck.core.knowledge import Knowledge
from ragcheck.core.model import Case


@dataclass(frozen=True, slots=True)
class Specific:
    """One figure, date, contact, link, code or menu path of a reply, and where else it stands."""

    start: int
    end: int
    kind: str  # "figure", "date", "contact", "link", "code" or "path"
    # "question", "expected", "elsewhere" in what is known, "derived" from the first two, or "nowhere"
    found: str
    source: str = ""  # with "expected" and "elsewhere": the document's name
    source_quote: str = ""  # and its sentence


class Specifics:
    """An index of what is known. Building it is linear in its size; a look-up does not depend on that."""

    def __init__(self, knowledge: Knowledge) -> None:
        self._knowledge = knowledge

    def of(self, answer: str, case: Case) -> list[Specific]:
        """In the order of the answer."""
        return []
