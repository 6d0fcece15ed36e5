"""The agent: it finds the documents nearest to a question, and answers from them."""

import os
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Literal

from ragcheck import InputError
from ragcheck_agent.answering import OpenAIAnswerer, quote_or_decline
from ragcheck_agent.documents import Hit, as_documents

Embedder = Literal["auto", "offline", "local", "openai"]
Answerer = Literal["auto", "offline", "openai"]

CHAT_MODEL = "gpt-4o-mini"
MIN_SCORE = 0.25
NEAREST = 4  # documents in a prompt


def resolved(choice: str) -> str:
    """`auto` is OpenAI where there is a key, and offline elsewhere."""
    if choice != "auto":
        return choice
    return "openai" if os.environ.get("OPENAI_API_KEY", "").strip() else "offline"


class RAGAgent:
    """A bot that answers from its documents. It reopens the index in `vector_store_path`, if there is one.

    The offline answerer declines when no document scores `min_score`.
    """

    def __init__(
        self,
        vector_store_path: str | os.PathLike[str] | None = None,
        *,
        embedder: Embedder = "auto",
        embedding_model: str | None = None,
        answerer: Answerer = "auto",
        chat_model: str = CHAT_MODEL,
        min_score: float = MIN_SCORE,
    ) -> None:
        # Every command imports this package, and most need no FAISS.
        from ragcheck_agent.store import VectorStore

        if answerer not in ("auto", "offline", "openai"):
            raise InputError(f"There is no answerer '{answerer}'. Choose from: auto, offline, openai.")
        self.embedder = resolved(embedder)
        self.embedding_model = embedding_model
        self.vector_store_path = None if vector_store_path is None else Path(vector_store_path).expanduser()
        self._min_score = min_score
        self._model = OpenAIAnswerer(chat_model) if resolved(answerer) == "openai" else None
        self._store = VectorStore(self.embedder, embedding_model)
        if self.vector_store_path:
            self._store.load(self.vector_store_path)

    @property
    def document_count(self) -> int:
        return len(self._store)

    def add_documents(self, documents: Iterable[object], *, ids: Iterable[object] | None = None) -> list[str]:
        """Index the documents, save the index if there is a path, and return their ids.

        Each is a string, or an object or mapping with `page_content`, `text`, `content` or `answer`, and
        perhaps `title` or `question`. One with a known id replaces the earlier one.
        """
        added = as_documents(documents, ids)
        self._store.add(added)
        if self.vector_store_path and added:
            self._store.save(self.vector_store_path)
        return [document.id for document in added]

    def search(self, query: str, k: int = NEAREST) -> list[Hit]:
        """The `k` nearest documents, nearest first."""
        if k < 1:
            raise ValueError(f"k must be at least 1, not {k}.")
        return self._store.search(query, k)

    def query(self, query: str, k: int = NEAREST) -> str:
        return self.converse([query], k)

    def converse(self, messages: Sequence[str], k: int = NEAREST) -> str:
        """The answer to the last of a customer's messages."""
        return self.answer(messages, self.retrieve(messages, k))

    def retrieve(self, messages: Sequence[str], k: int = NEAREST) -> list[Hit]:
        """The documents that the last of a customer's messages is answered from."""
        hits = self.search(messages[-1], k)
        stands_alone = messages[-1].rstrip().endswith("?") or (hits and hits[0].score >= self._min_score)
        # A message such as an order number finds nothing without what came before it.
        if len(messages) > 1 and (self._model or not stands_alone):
            hits = self.search("\n".join(messages), k)
        return hits

    def answer(self, messages: Sequence[str], hits: Sequence[Hit]) -> str:
        """The answer to the last of a customer's messages, from these documents."""
        if self._model:
            return self._model("\n".join(messages), hits)
        return quote_or_decline(messages[0], hits, self._min_score)
