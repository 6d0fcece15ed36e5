"""Which questions mean the same, and whether their answers agree."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from difflib import SequenceMatcher
from functools import cached_property, lru_cache

from ragcheck.core.model import Entry
from ragcheck.faq.words import pattern
from ragcheck.text.layout import sentences_in
from ragcheck.text.meaning import synonyms_of, weight_of
from ragcheck.text.normal import fold
from ragcheck.text.values import Value, find_values
from ragcheck.text.words import stems

_LIGHT = 0.4  # words that weigh less, such as "방법", tell no two questions apart
_MOST_WORDS = 12  # longer questions are near-duplicates only if all their words match
_NEIGHBOURS = 6  # how many of those that share a key each question is compared with; keeps the work linear
_MOST_SENTENCES = 12
_LONGEST_COMPARED = 5000  # characters of an answer


@dataclass
class Profile:
    """An entry, with what is worked out about it on demand."""

    entry: Entry

    @cached_property
    def subject(self) -> frozenset[str]:
        return _concepts(self.entry.question)

    @cached_property
    def negated(self) -> bool:
        return _is_negated(self.entry.question)

    @cached_property
    def asks_for(self) -> str | None:
        found = pattern("asks_for").search(self.entry.question)
        return found.lastgroup if found else None

    @cached_property
    def context(self) -> frozenset[str]:
        return _concepts(f"{self.entry.topic}\n{self.entry.answer[:2000]}")

    @cached_property
    def values(self) -> list[tuple[Value, str]]:
        answer = self.entry.answer[:_LONGEST_COMPARED]
        return [(value, answer[value.start : value.end]) for value in find_values(fold(answer))]

    @cached_property
    def statements(self) -> list[tuple[str, frozenset[str], bool]]:
        """The first sentences, each with its words and whether it denies."""
        sentences = sentences_in(self.entry.answer[:_LONGEST_COMPARED])[:_MOST_SENTENCES]
        return [(s, _concepts(pattern("polar").sub(" ", s[:500])), _is_negated(s)) for s in sentences]


def near_duplicates(profiles: Sequence[Profile]) -> Iterator[tuple[Profile, Profile]]:
    """Pairs of differently worded questions that ask the same thing."""
    buckets: dict[int, list[int]] = defaultdict(list)
    for index, profile in enumerate(profiles):
        whole = sum(map(hash, profile.subject))
        less_one = [whole - hash(word) for word in profile.subject if 1 < len(profile.subject) <= _MOST_WORDS]
        candidates: set[int] = set()
        for key in [whole, *less_one] if profile.subject else []:
            bucket = buckets[key]
            candidates.update(bucket[:1], bucket[-_NEIGHBOURS:])
            bucket.append(index)
        for other in sorted(candidates - {index}):
            if _ask_the_same(profiles[other], profile):
                yield profiles[other], profile


def disagreement(first: Profile, second: Profile) -> str:
    """What the two answers differ on, such as "7일 / 14일"; empty if nothing is found."""
    only_first, only_second = _own_values(first, second), _own_values(second, first)
    for value, text in only_first:
        for other, other_text in only_second:
            if value.dimension == other.dimension:
                return f"{text} / {other_text}"
    if found := _price_against_free(first, second):
        return " / ".join(found)
    if found := _price_against_free(second, first):
        return " / ".join(reversed(found))
    return _opposite_statements(first, second)


def _price_against_free(paid: Profile, free: Profile) -> tuple[str, str] | None:
    price = next((text for value, text in paid.values if value.dimension == "money" and value.amount), "")
    gratis = pattern("free").search(free.entry.answer)
    if price and gratis and not free.values and not pattern("free").search(paid.entry.answer):
        return price, gratis[0]
    return None


def _own_values(profile: Profile, other: Profile) -> list[tuple[Value, str]]:
    return [pair for pair in profile.values[:50] if not any(pair[0].equals(v) for v, _ in other.values)]


def _opposite_statements(first: Profile, second: Profile) -> str:
    openings = [pattern("yes_or_no").match(profile.entry.answer) for profile in (first, second)]
    if openings[0] and openings[1] and openings[0].lastgroup != openings[1].lastgroup:
        return f"{first.statements[0][0]} / {second.statements[0][0]}"
    for text, concepts, denies in first.statements:
        alike = [
            (other_text, other_denies)
            for other_text, others, other_denies in second.statements
            if len(concepts & others) > 0.6 * len(concepts | others)
            or ((concepts | others) <= first.subject and pattern("polar").search(text + other_text))
        ]
        if alike and all(other_denies != denies for _, other_denies in alike):
            return f"{text} / {alike[0][0]}"
    return ""


def _ask_the_same(first: Profile, second: Profile) -> bool:
    own, others = first.subject - second.subject, second.subject - first.subject
    if first.negated != second.negated or len(own) > 1 or len(others) > 1:
        return False
    if any(word[0].isdigit() for word in own | others) or len({first.asks_for, second.asks_for} - {None}) > 1:
        return False
    if (own or others) and first.entry.topic != second.entry.topic:
        return False
    if own and others:
        return _is_misspelling(*own, *others)
    # One more word narrows nothing if the other entry is about that too.
    if own:
        return own <= second.context
    return not others or others <= first.context


def _is_misspelling(first: str, second: str) -> bool:
    return min(len(first), len(second)) > 4 and SequenceMatcher(None, first, second).ratio() > 0.85


def _is_negated(text: str) -> bool:
    return bool(pattern("negation").search(text))


def _concepts(text: str) -> frozenset[str]:
    return frozenset(filter(None, map(_concept, stems(text))))


@lru_cache(maxsize=100_000)
def _concept(stem: str) -> str:
    """One name for a word and its listed synonyms; empty for a word that says little."""
    return min(synonyms_of(stem), default=stem) if weight_of(stem) >= _LIGHT or stem[0].isdigit() else ""
