"""The texts of a bot's retrieved documents, from the shapes that RAG libraries and APIs give them in."""

from collections.abc import Mapping

_TEXT_KEYS = (
    *("page_content", "pageContent", "content_with_weight", "content", "text", "cited_text"),
    *("snippet", "chunk", "passage", "excerpt", "quote", "body"),
)
_NAME_KEYS = ("title", "document_name", "document_title", "name", "filename", "file_name", "url", "source")
_HOLDER_KEYS = ("document", "node", "chunks", "documents", "results")
_DEEPEST = 6


def source_texts(found: object, depth: int = 0) -> list[str]:
    """One text for each document: its content, or else its title or address."""
    if isinstance(found, str):
        return [found.strip()] if found.strip() else []
    if depth > _DEEPEST:
        return []
    if isinstance(found, list | tuple):
        return [text for item in found for text in source_texts(item, depth + 1)]
    for key in (*_TEXT_KEYS, *_HOLDER_KEYS, *_NAME_KEYS, "metadata"):
        value = found.get(key) if isinstance(found, Mapping) else getattr(found, key, None)
        if value is not None and (texts := source_texts(value, depth + 1)):
            return texts
    return []
