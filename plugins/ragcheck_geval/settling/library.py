"""Picks the passages of the FAQ and of `knowledge` that bear on a reply, as many as fit in a prompt."""

import re
from collections.abc import Collection, Sequence
from dataclasses import replace
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from ragcheck import Case, Document, Knowledge, embed

ROOM = 8000  # characters
_NEAREST = 3  # passages for each statement
_PASSAGE = re.compile(r".{1,800}(?:\n|(?<=[.!?])\s|\Z)|.{1,800}", re.DOTALL)
_LONGEST_TITLE = 200


class Library:
    """It is indexed when it is first asked, and only if it does not fit whole."""

    def __init__(self, knowledge: Knowledge) -> None:
        self._documents = knowledge.documents
        self._names = {document.text: document.name for document in reversed(self._documents)}

    def right_answers(self, case: Case) -> tuple[Document, ...]:
        """Each under its entry's id, which is not that of a row of a replies file."""
        texts = (case.expected, *case.references)
        return tuple(Document(self._names.get(text, case.cluster), text) for text in texts)

    def bearing_on(
        self, statements: Sequence[str], cited: Sequence[Document], shown: Collection[str]
    ) -> list[Document]:
        """`cited` comes first, then each statement's nearest passage, then its next. `shown` is left out."""
        own = [passage for passage in self._passages if not any(passage.text in text for text in shown)]
        if sum(map(_size, own)) <= ROOM:
            return own
        allowed, room = set(own), ROOM
        picked = []
        for passage in dict.fromkeys([*self._holding(cited), *self._nearest(statements, allowed)]):
            if passage in allowed and _size(passage) <= room:
                picked.append(passage)
                room -= _size(passage)
        return picked

    def _holding(self, quotes: Sequence[Document]) -> list[Document]:
        """A quote may run over two passages, so each of its ends is looked for."""
        return [
            passage
            for quote in quotes
            for passage in self._passages
            if passage.name == quote.name
            and (quote.text[:30] in passage.text or quote.text[-30:] in passage.text)
        ]

    def _nearest(self, statements: Sequence[str], allowed: Collection[Document]) -> list[Document]:
        if not statements:
            return []
        likeness = embed(statements) @ self._vectors.T
        likeness[:, [passage not in allowed for passage in self._passages]] = -1
        ranked = np.argsort(-likeness, axis=1, kind="stable")[:, :_NEAREST]
        return [self._passages[index] for index in ranked.T.flat]

    @cached_property
    def _passages(self) -> list[Document]:
        return [
            replace(document, text=text.strip(), title=document.title[:_LONGEST_TITLE])
            for document in self._documents
            for text in _PASSAGE.findall(document.text)
            if text.strip()
        ]

    @cached_property
    def _vectors(self) -> NDArray[np.float32]:
        return embed([f"{passage.title}\n{passage.text}" for passage in self._passages])


def _size(passage: Document) -> int:
    return len(passage.title) + len(passage.text)
