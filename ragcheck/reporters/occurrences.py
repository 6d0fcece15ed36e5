"""Tells which occurrence a contradiction is about, where its words stand more than once in their sentence."""

from itertools import islice, pairwise, product

from ragcheck.core.model import Evidence
from ragcheck.facts.retrieval import grams_of
from ragcheck.reporters.marking import Text
from ragcheck.text.passage import read_passage

_MOST_WEIGHED = 20


def occurrences_meant(item: Evidence) -> tuple[int, int]:
    """In the expected sentence and in the reply's, counted from 0: the two whose clauses are most alike."""
    sides = (item.expected_sentence, item.expected_quote), (item.reply_sentence, item.reply_quote)
    texts = [Text(sentence or words) for sentence, words in sides]
    spans = [
        list(islice(text.find_all(words), _MOST_WEIGHED))
        for text, (_, words) in zip(texts, sides, strict=True)
    ]
    if not all(spans) or max(map(len, spans)) == 1:
        return 0, 0
    expected, said = (_surroundings(text.text, found) for text, found in zip(texts, spans, strict=True))
    pairs = product(range(len(expected)), range(len(said)))
    return max(pairs, key=lambda pair: len(expected[pair[0]] & said[pair[1]]))


def _surroundings(sentence: str, spans: list[range]) -> list[set[str]]:
    """What each span's clause holds beside it. Two in one clause each take the words that lead up to them."""
    breaks = [clause.start for clause in read_passage(sentence).clauses[1:]]
    for first, second in pairwise(sorted(spans, key=lambda span: span.start)):
        if not any(first.stop <= place <= second.start for place in breaks):
            breaks.append(first.stop)
    around = []
    for span in spans:
        start = max((place for place in breaks if place <= span.start), default=0)
        end = min((place for place in breaks if place >= span.stop), default=len(sentence))
        around.append(set(grams_of(f"{sentence[start : span.start]} {sentence[span.stop : end]}")))
    return around
