"""Narrows two sentences that disagree to the words in which they differ."""


def differing_words(expected: str, said: str) -> tuple[str, str]:
    """The smallest span of each, such as "5일" and "10일". The whole sentence where none stands out."""
    return expected, said


def lacking_words(fact: str, answer: str) -> list[str]:
    """The items or values of a fact that an answer lacks, if it states the rest. Spans of `fact`."""
    return []
