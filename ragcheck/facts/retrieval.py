"""Finds the documents that share most with a text, by short runs of letters, in any language."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from ragcheck.core.knowledge import Document
from ragcheck.text.normal import fold

Grams = NDArray[np.int64]

_BUCKETS = 1 << 22
_FIRST_SYLLABLE = 0x3040  # kana, ideographs and Hangul: two of these say as much as four letters
_LETTERS = np.array([chr(code).isalnum() for code in range(0x10000)])
_MULTIPLIER = 40_503
_COMMON_FROM = 200  # documents: a run that more hold, and a fifth of all, is not looked up


def grams_of(text: str) -> Grams:
    """Hashes of each two syllables, and of each four letters or digits, of one word. Sorted, each once."""
    codes = np.frombuffer(f" {fold(text)}   ".encode("utf-32-le", "replace"), np.uint32).astype(np.int64)
    codes[~_LETTERS[np.minimum(codes, 0xFFFF)]] = 0
    first, second, third, fourth = (codes[shift : len(codes) - 3 + shift] for shift in range(4))
    pairs = first * _MULTIPLIER + second
    is_pair = (first > 0) & (second >= _FIRST_SYLLABLE)
    is_run = (second > 0) & (third > 0) & (np.maximum(second, third) < _FIRST_SYLLABLE)
    runs = (pairs % _BUCKETS * _MULTIPLIER + third) * _MULTIPLIER + fourth
    return np.unique(np.concatenate([pairs[is_pair], runs[is_run]]) % (_BUCKETS - 3))


class DocumentIndex:
    """An inverted index of documents, their titles included."""

    def __init__(self, documents: Sequence[Document]) -> None:
        self.documents = documents
        grams = [grams_of(f"{document.title}\n{document.text}").astype(np.int32) for document in documents]
        sizes = np.array([len(own) for own in grams], np.int64)
        everything = np.concatenate([np.zeros(0, np.int32), *grams])
        order = np.argsort(everything, kind="stable")
        self._grams = everything[order]
        self._holders = np.repeat(np.arange(len(documents), dtype=np.int32), sizes)[order]
        self._length_penalty = 0.7 + 0.3 * sizes / max(1.0, sizes.sum() / max(1, len(sizes)))

    def weights(self, grams: Grams) -> NDArray[np.float64]:
        """How telling each is: the fewer documents hold it, the more."""
        starts, ends = self._postings(grams)
        holders = np.maximum(ends - starts, 1)
        weights: NDArray[np.float64] = np.log((len(self.documents) + 4) / (holders + 1))
        return weights

    def nearest(self, grams: Grams, count: int) -> list[Document]:
        """The best first. Each holds at least one of `grams`."""
        scores = np.zeros(len(self.documents))
        most_holders = max(_COMMON_FROM, len(self.documents) // 5)
        for start, end, weight in zip(*self._postings(grams), self.weights(grams), strict=True):
            if end - start <= most_holders:
                scores[self._holders[start:end]] += weight
        best = np.argsort(-scores / np.sqrt(self._length_penalty), kind="stable")[:count]
        return [self.documents[index] for index in best if scores[index] > 0]

    def _postings(self, grams: Grams) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
        wanted = grams.astype(np.int32)
        return np.searchsorted(self._grams, wanted), np.searchsorted(self._grams, wanted, side="right")
