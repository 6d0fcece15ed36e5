"""Turns the figures, contacts, links, codes and menu paths that nothing holds into unsupported claims."""

from bisect import bisect_right
from collections.abc import Iterable

from ragcheck.core.model import Claim
from ragcheck.facts.specifics import Specific
from ragcheck.text.layout import split_sentences
from ragcheck.text.normal import fold


def unsupported_claims(answer: str, specifics: Iterable[Specific]) -> list[Claim]:
    """One for each sentence with a specific that is found nowhere. `words` is the first such in it."""
    invented = [specific for specific in specifics if specific.found == "nowhere"]
    sentences = split_sentences(answer, fold(answer)) if invented else []
    ends = [sentence.end for sentence in sentences]
    claims: dict[int, Claim] = {}
    for specific in invented:
        index = bisect_right(ends, specific.start)
        start, end = specific.start, specific.end
        if index < len(sentences):
            start, end = min(start, sentences[index].start), max(end, sentences[index].end)
        words = answer[specific.start : specific.end]
        claims.setdefault(index, Claim(answer[start:end], "unsupported", words=words))
    return list(claims.values())
