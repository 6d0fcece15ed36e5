"""The texts of a bot's retrieved documents, from the shapes that RAG libraries and APIs give them in."""

from collections.abc import Iterable, Mapping
from typing import Any

from ragcheck.files.written_values import written_value

MOST_SOURCES = 100
LONGEST_SOURCE = 50_000  # characters
LONGEST_SOURCES = 200_000  # characters, of one reply

_TEXT_KEYS = (
    *("page_content", "pageContent", "content_with_weight", "content", "text", "cited_text", "citedText"),
    *("chunk_text", "snippet", "chunk", "passage", "excerpt", "quote", "body", "context"),
)
_HOLDER_KEYS = (
    *("document", "doc", "node", "chunks", "documents", "docs", "results", "sources", "citations"),
    *("citation", "url_citation", "annotation", "payload", "_source", "kwargs", "data", "source", "metadata"),
    *("providerMetadata", "response"),
)
_NAME_KEYS = (
    *("title", "document_name", "document_title", "doc_name", "name", "filename", "file_name"),
    *("url", "uri", "link", "source"),
)
_DEEPEST = 10


def source_texts(found: object) -> list[str]:
    """One text for each document: its content, or else its title or address."""
    return bounded(_texts(found, 0, or_names=True))


def bounded(texts: Iterable[str]) -> list[str]:
    """Each text once, and no more of them than a log and a report can carry for every reply."""
    kept: dict[str, None] = {}
    room = LONGEST_SOURCES
    for whole in texts:
        if len(kept) == MOST_SOURCES or not room:
            break
        text = whole[: min(LONGEST_SOURCE, room)]
        if text not in kept:
            kept[text] = None
            room -= len(text)
    return list(kept)


def field_of(value: object, name: str) -> Any:
    """A key or an attribute, or None."""
    if isinstance(value, Mapping):
        return value.get(name)
    try:
        attribute = getattr(value, name, None)
    except Exception:  # a library's property may raise anything, such as for the text of an image
        return None
    return None if callable(attribute) else attribute


def _texts(found: object, depth: int, *, or_names: bool) -> list[str]:
    if depth > _DEEPEST or found is None or isinstance(found, int | float):
        return []
    if isinstance(found, str):
        return _in_text(found.strip(), depth)
    if isinstance(found, list | tuple):
        return [text for item in found for text in _texts(item, depth + 1, or_names=or_names)]
    if texts := _content(found, depth):
        return texts
    return _names(found, depth) if or_names else []


def _content(document: object, depth: int) -> list[str]:
    question, answer = field_of(document, "question"), field_of(document, "answer")
    for key in _TEXT_KEYS:
        if texts := _texts(field_of(document, key), depth + 1, or_names=False):
            return texts
    if isinstance(answer, str) and answer.strip():  # an FAQ's entry
        return [f"{question}\n{answer}".strip() if isinstance(question, str) else answer.strip()]
    for key in _HOLDER_KEYS:
        held = field_of(document, key)
        is_name = key == "source" and isinstance(held, str)
        if not is_name and (texts := _texts(held, depth + 1, or_names=False)):
            return texts
    if isinstance(document, Mapping) and all(isinstance(item, Mapping) for item in document.values()):
        return _texts(list(document.values()), depth + 1, or_names=False)  # documents by their ids
    return []


def _names(document: object, depth: int) -> list[str]:
    for key in _NAME_KEYS:
        if isinstance(name := field_of(document, key), str) and name.strip():
            return [name.strip()]
    held = (_texts(field_of(document, key), depth + 1, or_names=True) for key in _HOLDER_KEYS)
    return next(filter(None, held), [])


def _in_text(text: str, depth: int) -> list[str]:
    """A table's cell or a tool's output holds its list as JSON, or as Python prints it."""
    written = written_value(text) if text.startswith(("[", "{", "array(")) and text[-1] in "]})" else None
    if isinstance(written, list | dict) and (texts := _texts(written, depth + 1, or_names=True)):
        return texts
    is_empty = written in ([], {}, [""], [None], [[]])
    return [text] if text and not is_empty else []
