"""A yes for a no: one side denies what the other affirms."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence

from ragcheck.facts.logistic import Signals
from ragcheck.facts.rules import cues
from ragcheck.facts.rules.alignment import CLOSE, Alignment, Placement
from ragcheck.facts.rules.conflicts.suspicion import Suspicion
from ragcheck.facts.rules.learned import saturating
from ragcheck.text.lexicon import pattern
from ragcheck.text.meaning import axis_of
from ragcheck.text.passage import Clause, Passage
from ragcheck.text.tokens import FREE, Token
from ragcheck.text.values import AT_LEAST

_LEAST_AFFINITY = 0.1
_MOST_CLAUSES = 80
_AFTERWARDS = re.compile(r"[이가은]? ?(?:뒤|후|지[나난]| later| (?:has|have) passed)")
_ELAPSED = re.compile(r"(?:через|спустя|по истечении|once) $")


def flipped_statements(alignment: Alignment, placements: Sequence[Placement]) -> Iterator[Suspicion]:
    reply, reference = alignment.reply, alignment.reference.passage
    pairs = {(placement, placement.best): None for placement in placements if placement.best is not None}
    pairs.update(
        {(alignment.nearest[index], index): None for index in sorted(alignment.nearest)[:_MOST_CLAUSES]}
    )
    denials = (_denials(reference), _denials(reply))
    polarities: defaultdict[str, set[bool]] = defaultdict(set)
    for token in reference.tokens:
        polarities[token.stem].add(_is_negated(token))
    for placement, index in pairs:
        wanted, given = placement.statement.clause, reply.clauses[index]
        affinity = placement.affinity[index]
        if affinity < _LEAST_AFFINITY or not alignment.asserts(index) or placement.statement.is_courtesy:
            continue
        if given.sentence.form in ("heading", "columns") or is_converse(alignment, placement, index):
            continue
        signals = _word_flips(placement, index) | _wording(placement, reply, given)
        is_opposed = wanted.negative != given.negative
        if not (is_opposed or any(signals[name] for name in ("flipped", "other_order", "only_lost", "cost"))):
            continue
        is_lost = wanted.negative or (not given.negative and any(token.denied for token in wanted.tokens))
        mass = sum(token.weight for token in given.tokens)
        known = [token for token in given.tokens if not alignment.is_foreign(token)]
        never = [
            t for t in known if polarities.get(t.stem) == {not _is_negated(t)} and not t.phrase.conditional
        ]
        signals |= {
            "opening": float(index < 2),
            "affinity": affinity,
            "head_in_place": signals["head_flipped"] * min(1.0, 2 * affinity),
            "affirms": float(_affirms(given if is_lost else wanted)),
            "opposed_affinity": affinity * is_opposed,
            "precision": sum(token.weight for token in known) / mass,
            "never_so": saturating(sum(token.weight for token in never)),
            "never_denied": float(any(token.is_head for token in never)),
            "new_head": float(
                any(t.is_head and alignment.is_foreign(t) and not axis_of(t.stem) for t in given.tokens)
            ),
            "mutual": float(placement.best == index and alignment.nearest[index] is placement),
            "denial_lost": float(is_lost),
            "no_denial_left": float(is_lost and not denials[1]),
            "no_denial_wanted": float(not is_lost and not denials[0]),
            "courtesy": float(not alignment.states(index)),
        }
        yield Suspicion("polarity", placement, given, signals)


def is_converse(alignment: Alignment, placement: Placement, index: int) -> bool:
    """Whether the one denies outside a limit what the other affirms inside it: "only X" and "not Y"."""
    statement, reply = placement.statement, alignment.reply
    wanted, given = statement.clause, reply.clauses[index]
    if wanted.negative == given.negative:
        return False
    for token, match in zip(statement.tokens, placement.matches, strict=True):
        for place, _ in match.places if token.value else ():
            is_near = alignment.clause_of(place).sentence is given.sentence
            if is_near and _side(statement.passage, token) * _side(reply, place) < 0:
                return True
    # The denial must be about something else than what "only" allows.
    if given.negative:
        shared = {place for match in placement.matches for place, _ in match.places}
        others = [token for token in given.tokens if token not in shared]
        return _has("only", statement.passage, wanted) and _names_others(others, reply, given)
    others = [t for t, m in zip(statement.tokens, placement.matches, strict=True) if index not in m.by_clause]
    return _has("only", reply, given) and _names_others(others, statement.passage, wanted)


def _names_others(unshared: Sequence[Token], passage: Passage, clause: Clause) -> bool:
    is_named = any(
        token.weight >= 0.5 and not token.is_head and not axis_of(token.stem) for token in unshared
    )
    return is_named or cues.says(cues.OUTSIDERS, passage, clause)


def _side(passage: Passage, token: Token) -> int:
    if not token.value or token.value.bound:
        return token.value.bound if token.value else 0
    before = passage.folded[max(0, token.start - 14) : token.start]
    return AT_LEAST if _AFTERWARDS.match(passage.folded, token.end) or _ELAPSED.search(before) else 0


def _wording(placement: Placement, reply: Passage, given: Clause) -> Signals:
    passage, wanted = placement.statement.passage, placement.statement.clause

    def lead(cue: re.Pattern[str]) -> int:
        return cues.says(cue, reply, given) - cues.says(cue, passage, wanted)

    only = _has("only", reply, given) - _has("only", passage, wanted)
    return {
        "only_lost": float(only * lead(cues.ALSO) < 0),
        "also": float(cues.says(cues.ALSO, reply, given)),
        "other_order": float(lead(cues.EARLIER) * lead(cues.LATER) < 0),
        "demanded": float(cues.says(cues.DEMAND, reply, given)),
        "advice": float(cues.says(cues.ADVICE, reply, given)),
        "cost": float(_price(wanted) * _price(given) < 0),
    }


def _word_flips(placement: Placement, clause: int) -> Signals:
    flipped = kept = axis_flipped = axis_kept = heads = 0.0
    for token, match in zip(placement.statement.tokens, placement.matches, strict=True):
        places = [place for place, likeness in match.places if place.clause == clause and likeness >= CLOSE]
        if not places:
            continue
        axis = "" if token.value else axis_of(token.stem)
        if not all(_differ(token, place) for place in places):
            kept += token.weight * (token.denied or places[0].denied)
            axis_kept += bool(axis)
        elif not (token.phrase.conditional or places[0].phrase.conditional):
            flipped += token.weight
            heads += token.is_head or places[0].is_head
            axis_flipped += bool(axis)
    return {
        "flipped": saturating(flipped, 0.7),
        "head_flipped": min(1.0, heads),
        "kept": saturating(kept, 0.7),
        "axis_flipped": min(1.0, axis_flipped),
        "axis_kept": min(1.0, axis_kept),
    }


def _differ(first: Token, second: Token) -> bool:
    """One is plainly denied, and the other is nowhere near a denial."""
    if first.denied == second.denied or FREE in (first.stem, second.stem):
        return False
    return not (second if first.denied else first).phrase.negative


def _is_negated(token: Token) -> bool:
    return token.denied or token.phrase.negative


def _affirms(clause: Clause) -> bool:
    """It says "can" or "must" outright."""
    return any(
        not token.value and not token.denied and axis_of(token.stem) in ("can", "need")
        for token in clause.tokens
    )


def _price(clause: Clause) -> int:
    """-1 if the clause says that something is free, 1 if that it costs."""
    if any(token.stem == FREE for token in clause.tokens):
        return -1
    return any(
        (token.value.dimension == "money" if token.value else axis_of(token.stem) == "cost")
        and not (_is_negated(token) or token.phrase.conditional)
        for token in clause.tokens
    )


def _denials(passage: Passage) -> int:
    return sum(clause.negative or any(token.denied for token in clause.tokens) for clause in passage.clauses)


def _has(name: str, passage: Passage, clause: Clause) -> bool:
    return cues.says(pattern(name, passage.languages), passage, clause)
