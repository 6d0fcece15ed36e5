"""What a bot may truthfully say: the FAQ, and the documents of `knowledge`."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Self

from ragcheck.core.model import Case


@dataclass(frozen=True, slots=True)
class Document:
    """An FAQ entry, or a file of `knowledge`."""

    name: str  # the entry's id, or the file's name
    text: str
    title: str = ""  # the entry's question


@dataclass(frozen=True, eq=False)
class Knowledge:
    """The texts that a reply's claims are checked against."""

    documents: tuple[Document, ...] = ()
    has_whole_faq: bool = False  # without it, an unsupported claim is shown and lowers no verdict

    @classmethod
    def of(cls, cases: Iterable[Case], *, has_whole_faq: bool = False) -> Self:
        """The cases' own answers, each once."""
        documents: dict[str, Document] = {}
        for case in cases:
            for answer in filter(str.strip, (case.expected, *case.references)):
                documents.setdefault(answer, Document(case.id, answer, case.question))
        return cls(tuple(documents.values()), has_whole_faq)
