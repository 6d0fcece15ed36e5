"""Cuts text into pieces that each make one claim. The model's states are kept for each piece."""

import re
from collections.abc import Iterator

from ragcheck.text.layout import split_sentences
from ragcheck.text.normal import fold

Span = tuple[int, int]

# Only joints between equals: cutting at every comma would part a claim from its condition.
_JOINT = re.compile(
    r"; +|,? +(?=(?:but|while|whereas) )|, +(?=(?:and|а|но|зато|однако) )"
    r"|(?<=[고며나요]), +|(?<=지만),? +|(?<=[으이되하]며) +|(?<=[되하이있없않]고) +(?![있싶계나])"
)
_SHORTEST_BYTES = 20


def clause_spans(text: str) -> list[Span]:
    return [
        span
        for sentence in split_sentences(text, fold(text))
        for span in _clauses(text, sentence.start, sentence.end)
    ]


def _clauses(text: str, start: int, end: int) -> Iterator[Span]:
    for joint in _JOINT.finditer(text, start, end):
        sides = text[start : joint.start()], text[joint.end() : end]
        if all(len(side.encode(errors="replace")) >= _SHORTEST_BYTES for side in sides):
            yield start, joint.start()
            start = joint.end()
    yield start, end
