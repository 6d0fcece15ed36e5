"""Finds the reasoning and the sources that come beside a reply's text."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from ragcheck.files.source_texts import field_of, source_texts
from ragcheck.targets.reply_path import ReplyPath, is_reasoning_block

_HOLDERS = "($|data|metadata|message|result|choices.0.message|choices.0.delta)"
_USUAL_SOURCES = ReplyPath(
    f"{_HOLDERS}.(sources|source_documents|sourceDocuments|source_nodes|retrieved_contexts|contexts"
    "|retriever_resources|documents|docs|chunks|citations|references|search_results)",
    f"{_HOLDERS}.(context|reference|retrieved_docs|retrieved_documents)[:]",
    f"{_HOLDERS}.(context.citations|reference.chunks)",
    "choices.0.(message|delta).annotations",
)
_USUAL_REASONING = ReplyPath(
    "($|data|message|additional_kwargs|choices.0.message|choices.0.delta)"
    ".(reasoning_content|reasoning|thinking|thinking_delta)"
)
_BLOCKS = ReplyPath(
    "($|content|output|parts|blocks|message.blocks|message.content|choices.0.message.content"
    "|choices.0.delta.content|candidates.0.content.parts|response.output)[:]",
    "delta",
)
_BLOCK_TEXT_KEYS = ("thinking", "reasoning", "reasoning_content", "text", "summary", "content")
_DEEPEST = 6


@dataclass(frozen=True)
class SidePaths:
    """`target.sources` and `target.reasoning`. Without one, the well-known keys are read."""

    sources_path: ReplyPath | None = None
    reasoning_path: ReplyPath | None = None

    def sources(self, data: Any) -> list[str]:
        if self.sources_path:
            return source_texts(self.sources_path.values(data))
        # LlamaIndex's `sources` are whole tool outputs, which repeat its nodes.
        found = source_texts(field_of(data, "source_nodes") or _USUAL_SOURCES.values(data))
        context = field_of(data, "context")  # without a space, it is a conversation's token
        return found or source_texts(context if isinstance(context, str) and " " in context else None)

    def of_source_event(self, data: Any) -> list[str]:
        """An event that is named for sources holds them, under any key or as itself."""
        found = self.sources(data)
        return found if found or self.sources_path else source_texts(data)

    def reasoning(self, data: Any) -> str:
        if self.reasoning_path:
            return "\n\n".join(dict.fromkeys(_texts(self.reasoning_path.values(data))))
        # Only the first: some servers send the same text under two names.
        keyed = next((text for text in _USUAL_REASONING.values(data) if text and isinstance(text, str)), "")
        return keyed or "\n\n".join(_texts(list(filter(is_reasoning_block, _BLOCKS.values(data)))))


def _texts(value: Any, depth: int = 0) -> Iterator[str]:
    if isinstance(value, str):
        yield from [value] if value else []
    elif value is None or depth > _DEEPEST:
        return
    elif isinstance(value, list | tuple):
        for item in value:
            yield from _texts(item, depth + 1)
    else:
        held = (list(_texts(field_of(value, key), depth + 1)) for key in _BLOCK_TEXT_KEYS)
        yield from next(filter(None, held), [])
