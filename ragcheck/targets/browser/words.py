"""The word lists of `words.yaml`."""

import re
from functools import cache, lru_cache
from importlib.resources import files

import yaml

from ragcheck.facts.rules.reply_kind import Act, acts_of
from ragcheck.text.layout import split_sentences
from ragcheck.text.normal import fold, nfc
from ragcheck.text.values import find_values
from ragcheck.text.words import stems

# No wildcard of a greeting may reach across one of these. `sentences_in` would leave
# "무료!무엇을 도와드릴까요?" whole, and that answer would be dropped as a greeting.
_STOPS = re.compile(r"[.!?。！？~\n]+")
_OUTER_MARKS = re.compile(r"^\W+|\W+$")
_LONGEST_PROMISE = 120  # characters; a longer line already holds an answer
_LONGEST_LEAD = 120


@cache
def patterns() -> dict[str, dict[str, str]]:
    sections = yaml.safe_load(files(__package__).joinpath("words.yaml").read_text(encoding="utf-8"))
    return {
        section: {name: "|".join(alternatives) for name, alternatives in lists.items()}
        for section, lists in sections.items()
    }


def _is_made_of(text: str, sentence: str) -> bool:
    run = re.compile(rf"(?:{sentence})(?:\W+(?:{sentence})){{0,2}}", re.IGNORECASE)
    sentences = [bare for part in _STOPS.split(text) if (bare := _OUTER_MARKS.sub("", part))]
    return bool(sentences) and all(len(part) < 100 and run.fullmatch(part) for part in sentences)


def is_greeting(text: str) -> bool:
    """Whether `text` greets and says nothing else."""
    return _is_made_of(text, patterns()["bot"]["greeting"])


def only_acknowledges(text: str) -> bool:
    """Whether `text` says that an answer is coming, and nothing else."""
    return promises_more(text.rpartition("\n")[2]) and _is_made_of(text, patterns()["bot"]["acknowledgement"])


def promises_more(line: str) -> bool:
    """Whether a reply that ends in this line has announced something that is still to come."""
    if line.endswith((":", "…", "...")):
        return True
    return len(line) <= _LONGEST_PROMISE and bool(re.search(patterns()["bot"]["promise"], line, re.I))


def points_onward(text: str) -> bool:
    return bool(re.search(patterns()["bot"]["pointer"], text, re.I))


def is_slight(text: str, cards: int) -> bool:
    """Whether `text` is too little for an answer. A count of the cards adds nothing to it."""
    return len(text) <= _LONGEST_LEAD and all(
        value.dimension in ("number", "count") and value.amount == cards for value in find_values(fold(text))
    )


def shares_a_word(text: str, other: str) -> bool:
    return any(stem.isalpha() for stem in set(stems(text)).intersection(stems(other)))


def thinks_aloud(text: str) -> bool:
    return bool(re.match(patterns()["bot"]["aloud"], text, re.I))


def answers_anyway(refusal: str) -> bool:
    return bool(re.search(patterns()["bot"]["anyway"], refusal, re.I | re.S))


@lru_cache(maxsize=256)
def acts_in(text: str) -> frozenset[Act]:
    """What the sentences of `text` do."""
    text = nfc(text)
    return frozenset(acts_of(fold(text), split_sentences(text, fold(text))))
