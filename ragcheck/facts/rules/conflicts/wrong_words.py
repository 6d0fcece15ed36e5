"""A wrong detail that is no number: Tuesday for Monday, the seller for the buyer."""

import re
from collections.abc import Iterator, Sequence

from ragcheck.facts.rules.alignment import CLOSE, Alignment, Placement
from ragcheck.facts.rules.conflicts.suspicion import Suspicion, fit, neighbours, slot_signals
from ragcheck.facts.rules.learned import saturating
from ragcheck.text.meaning import contrasts_of
from ragcheck.text.passage import Passage
from ragcheck.text.tokens import Token

_TELLING = 0.5  # the least weight of a word whose change could matter
_LEAST_AFFINITY = 0.2
_MOST_TRIED = 6
_MOST_PAIRS = 15
_MADE_A_VERB = re.compile("[하해합했할한되돼됩됐될된]")
_SAME_PARTICLE = str.maketrans("를가는와", "을이은과", "으")


def excluded_words(alignment: Alignment, placements: Sequence[Placement]) -> Iterator[Suspicion]:
    """The reply has, in a word's place, one that the word lists say excludes it."""
    for placement in placements:
        statement = placement.statement
        for index, (token, match) in enumerate(zip(statement.tokens, placement.matches, strict=True)):
            if token.value or match.likeness >= CLOSE or not contrasts_of(token.stem):
                continue
            rivals = [p for stem in sorted(contrasts_of(token.stem)) for p in alignment.places_holding(stem)]
            options = [
                (rival, slot_signals(alignment, placement, index, rival))
                for rival in rivals[:_MOST_TRIED]
                if alignment.asserts(rival.clause)
            ]
            if not options:
                continue
            rival, signals = max(options, key=lambda option: fit(option[1]) + alignment.is_foreign(option[0]))
            held = placement.affinity.get(rival.clause, 0.0)
            if not alignment.is_foreign(rival) and any(
                p.affinity.get(rival.clause, 0.0) > 1.3 * held for p in placements
            ):
                continue  # the clause is about the other branch, where that word is right
            if not statement.weight and signals["same_sentence"] < 0.5:
                continue
            clause = alignment.clause_of(rival)
            signals |= {
                "foreign": float(alignment.is_foreign(rival)),
                "news": statement.news[index],
                "other_polarity": float(
                    rival.denied != token.denied or clause.negative != statement.clause.negative
                ),
                "in_condition": float(token.phrase.conditional),
                "same_role": float(token.phrase.conditional == rival.phrase.conditional),
                "rival_weight": rival.weight,
            }
            yield Suspicion("word", placement, clause, signals)


def substituted_words(alignment: Alignment, placements: Sequence[Placement]) -> Iterator[Suspicion]:
    """A clause follows a statement closely, but for one telling word."""
    reply = alignment.reply
    strange = [token for token in reply.tokens if _is_thing(reply, token) and alignment.is_foreign(token)]
    for placement in placements if strange else ():
        statement, best = placement.statement, placement.best
        if best is None or not statement.weight or placement.affinity[best] < _LEAST_AFFINITY:
            continue
        lost = [
            index
            for index, (token, match) in enumerate(zip(statement.tokens, placement.matches, strict=True))
            if _is_thing(statement.passage, token)
            and statement.news[index] >= _TELLING
            and match.likeness < CLOSE
        ]
        new = [
            token
            for token in reply.clauses[best].tokens
            if _is_thing(reply, token) and alignment.is_foreign(token)
        ]
        if not lost or not new or len(lost) * len(new) > _MOST_PAIRS or not alignment.asserts(best):
            continue
        options = [(index, rival, neighbours(placement, index, rival)) for index in lost for rival in new]
        index, rival, beside = max(options, key=lambda option: sum(option[2]))
        if max(beside) < 1:
            continue
        token = statement.tokens[index]
        same = sum(
            t.weight for t, m in zip(statement.tokens, placement.matches, strict=True) if m.likeness == 1
        )
        signals = slot_signals(alignment, placement, index, rival) | {
            "lost_words": saturating(len(lost) - 1),
            "new_words": saturating(len(new) - 1),
            "stands_out": len(new) / len(strange),
            "news": statement.own[index],
            "rival_weight": rival.weight,
            "related": placement.matches[index].likeness,
            "rival_explained": alignment.explained.get(rival.stem, 0.0),
            "same_marking": float(_marking(statement.passage, token) == _marking(reply, rival) != ""),
            "in_condition": float(token.phrase.conditional),
            "copied": same / sum(t.weight for t in statement.tokens),
            "has_value": float(any(t.value for t in statement.tokens)),
            "names": float(_is_name(statement.passage, token) and _is_name(reply, rival)),
        }
        yield Suspicion("substitute", placement, reply.clauses[best], signals)


def _is_thing(passage: Passage, token: Token) -> bool:
    if token.value or token.weight < _TELLING or token.stem.endswith("다"):
        return False
    return not _MADE_A_VERB.match(passage.folded[token.start : token.end].rpartition(token.stem)[2])


def _is_name(passage: Passage, token: Token) -> bool:
    return passage.text[token.start].isupper() and token.start > passage.clauses[token.clause].sentence.start


def _marking(passage: Passage, token: Token) -> str:
    """What shows a word's role: its Korean particle, or the short word before it."""
    word = passage.folded[token.start : token.end]
    if word >= "가":
        return word.rpartition(token.stem)[2].translate(_SAME_PARTICLE)
    before = passage.folded[max(0, token.start - 6) : token.start].split()
    return before[-1] if before and len(before[-1]) <= 4 else ""
