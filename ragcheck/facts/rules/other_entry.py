"""Names the FAQ entry that a stray reply belongs to."""

import math
from collections import defaultdict
from collections.abc import Sequence
from functools import cached_property
from itertools import islice

from ragcheck.core.assessment import Assessment
from ragcheck.core.model import Case
from ragcheck.facts.rules.assess import assess
from ragcheck.text.words import stems

_STRAY_BELOW = 0.45  # with more of its own facts' words than this, a reply is at home
_AT_HOME_TOO = 0.65  # with this much, another entry's very answer may answer this one too
_RAREST = 10  # stems of the reply that are looked up
_MOST_POSTINGS = 30  # entries for each stem, so that a look-up costs the same in any size of FAQ
_TRIED = 2
_ENOUGH_STEMS = 0.2  # a cheap test before the real one
_ENOUGH_WORDS = 0.4  # of the other entry's facts
_CLEAR_LEAD = 0.25  # over the entry that was asked


class EntryIndex:
    """The FAQ's entries, by the stems of their facts."""

    def __init__(self, cases: Sequence[Case]) -> None:
        self.cases = cases

    def answered_by(self, reply: str, asked: Case, own: Assessment) -> str:
        """The question of the entry whose facts the reply states, or ""."""
        if own.signals["quotation"] or len(self.cases) < 2:
            return ""
        quoted = self._by_answer.get(reply.strip())
        if quoted and quoted.question != asked.question and own.signals["overall"] < _AT_HOME_TOO:
            return quoted.question
        if own.signals["overall"] >= _STRAY_BELOW:
            return ""
        said = set(stems(reply))
        own_share = _share_of(_fact_stems(asked), said)
        for case, wanted in self._likeliest(said, asked):
            if _share_of(wanted, said) < max(_ENOUGH_STEMS, own_share + 0.1):
                continue
            other = assess(case, reply)
            is_better = other.signals["overall"] >= max(_ENOUGH_WORDS, own.signals["overall"] + _CLEAR_LEAD)
            fits_question = other.signals["on_topic"] >= own.signals["on_topic"] - 0.1 or own.coverage < 0.4
            if is_better and fits_question and other.coverage >= 0.5 and not other.contradictions:
                return case.question
        return ""

    def _likeliest(self, said: set[str], asked: Case) -> list[tuple[Case, tuple[str, ...]]]:
        entries, postings = self._index
        votes: defaultdict[int, float] = defaultdict(float)
        for stem in sorted(said & postings.keys(), key=lambda stem: (len(postings[stem]), stem))[:_RAREST]:
            rarity = math.log(1 + len(entries) / len(postings[stem]))
            for index in postings[stem]:
                votes[index] += rarity
        ranked = (entries[index] for index in sorted(votes, key=votes.__getitem__, reverse=True))
        others = (e for e in ranked if e[0].expected != asked.expected and e[0].question != asked.question)
        return list(islice(others, _TRIED))

    @cached_property
    def _by_answer(self) -> dict[str, Case]:
        """Of entries with one answer, the first stands for all."""
        first: dict[str, Case] = {}
        for case in self.cases:
            if case.expected:
                first.setdefault(case.expected.strip(), case)
        return first

    @cached_property
    def _index(self) -> tuple[list[tuple[Case, tuple[str, ...]]], dict[str, list[int]]]:
        """Built on the first stray reply."""
        entries = [(case, _fact_stems(case)) for case in self._by_answer.values()]
        postings: dict[str, list[int]] = {}
        for index, (_, wanted) in enumerate(entries):
            for stem in wanted:
                if len(holders := postings.setdefault(stem, [])) < _MOST_POSTINGS:
                    holders.append(index)
        return entries, postings


def _fact_stems(case: Case) -> tuple[str, ...]:
    facts = " ".join(keyword.fact for keyword in case.criteria.keywords if keyword.fact)
    return tuple(set(stems(facts or case.expected)))


def _share_of(wanted: tuple[str, ...], said: set[str]) -> float:
    return len(said.intersection(wanted)) / (len(wanted) or 1)
