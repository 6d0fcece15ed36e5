"""Finds where else in the FAQ and `knowledge` a sentence of a reply may come from."""

from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property, lru_cache

from ragcheck.core.knowledge import Document, Knowledge
from ragcheck.facts.retrieval import DocumentIndex
from ragcheck.facts.specifics import Specifics
from ragcheck.text.layout import sentences_in
from ragcheck.text.normal import fold, nfc
from ragcheck.text.values import find_values
from ragcheck.text.words import stems

# These keep the cost of a look-up the same in any size of FAQ.
_RAREST = 8
_MOST_POSTINGS = 80
_SHORTLIST = 16
_TRIED = 3
_LONGEST_PART = 3000  # characters: a longer document is indexed in parts


@dataclass(frozen=True, slots=True)
class Support:
    """The place in another document that shares the most with a sentence."""

    document: Document
    quote: str  # its nearest sentence
    stems: frozenset[str]  # of that sentence, its neighbours and the title, with the keys of their values
    whole: frozenset[str]  # and of the document


class Sources:
    """All that is known. Nothing is indexed before a reply goes beyond its expected answer."""

    def __init__(self, knowledge: Knowledge) -> None:
        self.knowledge = knowledge

    @cached_property
    def specifics(self) -> Specifics:
        return Specifics(self.knowledge)

    @cached_property
    def index(self) -> DocumentIndex:
        return DocumentIndex(self.knowledge.documents)

    def entry_answering(self, text: str) -> Document | None:
        """The first entry with this very answer."""
        return self._by_answer.get(text.strip())

    def holders_of(self, stem: str) -> int:
        """How many documents hold it, up to a limit."""
        return len(self._index[1].get(stem, ()))

    def support(self, weights: Mapping[str, float], expected: str) -> Support | None:
        """`weights` are a sentence's stems. The document that is `expected` is passed over."""
        parts, postings = self._index
        votes: Counter[int] = Counter()
        for stem in sorted(weights.keys() & postings.keys(), key=lambda s: (len(postings[s]), s))[:_RAREST]:
            votes.update(postings[stem])

        def held(known: frozenset[str]) -> float:
            return sum(weight for stem, weight in weights.items() if stem in known)

        others = [parts[i] for i, _ in votes.most_common(_SHORTLIST) if parts[i][0].text != expected]
        best, most = None, 0.0
        for document, text, whole in sorted(others, key=lambda part: -held(part[2]))[:_TRIED]:
            for quote, own, around in _windows(text, document.title):
                if (mass := held(own) + 2 * held(around)) > most:
                    best, most = Support(document, quote, around, whole), mass
        return best

    @cached_property
    def _by_answer(self) -> dict[str, Document]:
        return {entry.text.strip(): entry for entry in reversed(self.knowledge.documents) if entry.title}

    @cached_property
    def _index(self) -> tuple[list[tuple[Document, str, frozenset[str]]], dict[str, list[int]]]:
        parts = [
            (document, text, _terms(f"{document.title}\n{text}"))
            for document in self.knowledge.documents
            for text in _parts_of(nfc(document.text))
        ]
        postings: dict[str, list[int]] = {}
        for index, (_, _, known) in enumerate(parts):
            for stem in known:
                if len(holders := postings.setdefault(stem, [])) < _MOST_POSTINGS:
                    holders.append(index)
        return parts, postings


NO_SOURCES = Sources(Knowledge())


def _parts_of(text: str) -> Iterator[str]:
    start = 0
    while len(text) - start > _LONGEST_PART:
        limit = start + _LONGEST_PART
        end = max(text.rfind(stop, start + _LONGEST_PART // 2, limit) for stop in ("\n", ". ")) + 1 or limit
        yield text[start:end]
        start = end
    yield text[start:]


def _terms(text: str) -> frozenset[str]:
    return frozenset((*stems(text), *(value.key for value in find_values(fold(text)))))


@lru_cache(maxsize=1024)
def _windows(text: str, title: str) -> list[tuple[str, frozenset[str], frozenset[str]]]:
    sentences = sentences_in(text)
    own = list(map(_terms, sentences))
    subject = frozenset(stems(title))
    return [
        (sentence, own[index], subject.union(*own[max(0, index - 1) : index + 2]))
        for index, sentence in enumerate(sentences)
    ]
