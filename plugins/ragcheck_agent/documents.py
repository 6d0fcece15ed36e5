"""What the agent indexes, and what a search finds."""

import hashlib
import textwrap
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, replace

from ragcheck import InputError, sentences_in

_PASSAGE_CHARACTERS = 200
_SHORT_LINE = 60  # such as an item of a list, which says little without its neighbours


@dataclass(frozen=True)
class Document:
    """A text that the agent can answer from."""

    text: str
    title: str = ""  # a heading, or the question that `text` answers: searched, but not quoted
    id: str = ""

    def passages(self) -> list[str]:
        """Each is indexed apart, since a short question is never near the whole of a long text."""
        bodies = [f"{self.title}\n{passage}".strip() for passage in _passages(self.text)]
        return [self.title, *bodies] if self.title.strip() else bodies


@dataclass(frozen=True)
class Hit:
    """A document that a search found."""

    document: Document
    score: float  # the cosine between the query and the document's nearest passage


def as_sources(hits: Iterable[Hit]) -> tuple[str, ...]:
    """For `Reply.sources`: each document under its title."""
    return tuple(f"{hit.document.title}\n{hit.document.text}".strip() for hit in hits)


def as_documents(items: Iterable[object], ids: Iterable[object] | None) -> list[Document]:
    """Documents with ids. Without a given id, equal documents share one, and so are indexed once."""
    single = isinstance(items, str | Mapping) or hasattr(items, "page_content")
    documents = [_as_document(item, number) for number, item in enumerate([items] if single else items, 1)]
    if ids is None:
        return [replace(document, id=document.id or _digest(document)) for document in documents]
    names = [ids] if isinstance(ids, str) else [str(name) for name in ids]
    if len(names) != len(documents):
        raise ValueError(f"There are {len(documents)} documents but {len(names)} ids. Give one id for each.")
    if len(set(names)) != len(names):
        raise ValueError("Two documents have the same id. Give each its own.")
    return [replace(document, id=name) for document, name in zip(documents, names, strict=True)]


def _as_document(item: object, number: int) -> Document:
    if isinstance(item, Document):
        return item
    if isinstance(item, str):
        return Document(item)

    def first(*names: str) -> object:
        values = (
            item.get(name) if isinstance(item, Mapping) else getattr(item, name, None) for name in names
        )
        return next((value for value in values if value is not None and not callable(value)), None)

    text = first("page_content", "text", "content", "answer")
    if not isinstance(text, str):
        raise InputError(
            f"Document {number} is a {type(item).__name__} with no text. Give a string, "
            "or something with 'page_content', 'text', 'content' or 'answer'."
        )
    name = first("id")
    return Document(text, str(first("title", "question") or ""), "" if name is None else str(name))


def _digest(document: Document) -> str:
    return hashlib.sha256(f"{document.title}\0{document.text}".encode(errors="replace")).hexdigest()[:16]


def _passages(text: str) -> Iterator[str]:
    passage = ""
    for line in text.splitlines():
        for sentence in sentences_in(line) or [line]:  # a line of signs alone has none
            for part in textwrap.wrap(sentence, _PASSAGE_CHARACTERS):
                if passage and len(passage) + len(part) > _PASSAGE_CHARACTERS:
                    yield passage
                    passage = ""
                passage = f"{passage} {part}".strip()
        if len(passage) > _SHORT_LINE:
            yield passage
            passage = ""
    if passage:
        yield passage
