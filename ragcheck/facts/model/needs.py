"""Decides which facts this question needs, and how much of each the reply states."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

import numpy as np

from ragcheck.core.assessment import MOST_ESSENTIAL, STATED, Conflict, FactCheck
from ragcheck.facts.differences import lacking_words
from ragcheck.facts.model.findings import Fact, Findings
from ragcheck.facts.model.shares import share_held
from ragcheck.facts.model.sights import EDGE
from ragcheck.facts.model.weighing import MODELS, omission_signals, stating_signals
from ragcheck.facts.retrieval import grams_of

OMITS = 0.5  # from this chance on, what the reply lacks counts
_MARGIN = 0.05  # a fitted chance never quite reaches 0 or 1; this near counts as there
_NEEDED = 0.35
_PLAINLY_STATED = 0.75  # the chance from which a binding fact earns its whole credit
_MOST_SHORTFALL_COSTS = 0.15  # of a stated fact's credit, which still passes
_BY_SHARE = 0.7  # how much of that rests on the share held, and not on the chance of an omission
# The most that a missing fact earns: so little that the reply does not pass, whatever else it states.
_MISSING_AMONG_OTHERS, _MISSING_ALONE = 0.2, 0.55


@dataclass(frozen=True, slots=True)
class Needs:
    """The facts with their credits. One that the question can do without has no weight."""

    checks: tuple[FactCheck, ...]
    omission: float  # the chance that the reply lacks something needed
    likeliest_gap: str = ""


def needs_of(findings: Findings, contradictions: Sequence[Conflict]) -> Needs:
    binding = [_binding(fact, findings) for fact in findings.facts if fact.is_binding]
    optional = [fact for fact in findings.facts if not fact.is_binding]
    signals = omission_signals(findings)
    chances = {fact: MODELS.probability("omits", signals[fact]) for fact in optional if fact in signals}
    disputed = [f for f in optional if f.by_rules and any(c.disputes(f.text) for c in contradictions)]
    are_all = not (binding or disputed)
    share = share_held(findings)
    omission = max(chances.values(), default=0.0)
    if omission >= OMITS:
        checks = _with_gaps(chances, share)
    else:
        shortfall = _BY_SHARE * (1 - share) + (1 - _BY_SHARE) * _stretched(omission) / OMITS
        checks = _without_gaps(optional, shortfall, findings.reply, are_all)
    checks |= {fact: _check(fact, _need(fact), 0.0) for fact in disputed}
    unneeded = [replace(f.by_rules, weight=0.0) for f in optional if f.by_rules and f not in checks]
    quoted = [replace(check, reply_quote=_quote(fact, findings)) for fact, check in checks.items()]
    gaps = {fact.text: chance for fact, chance in chances.items()} | {c.fact: 1 - c.credit for c in binding}
    likeliest = max(gaps, key=gaps.__getitem__, default="")
    return Needs((*binding, *quoted, *unneeded), gaps.get(likeliest, 0.0), likeliest)


def _binding(fact: Fact, findings: Findings) -> FactCheck:
    assert fact.by_rules
    if fact.sight is None or fact.by_rules.signals.get("accepted"):
        return fact.by_rules
    credit = min(1.0, _stretched(MODELS.probability("states", stating_signals(fact))) / _PLAINLY_STATED)
    return replace(fact.by_rules, credit=credit, reply_quote=_quote(fact, findings))


def _without_gaps(
    facts: Sequence[Fact], shortfall: float, reply: str, are_all: bool
) -> dict[Fact, FactCheck]:
    """The reply is enough, so what it lacks, wholly or in part, was not needed."""
    stated = [fact for fact in facts if _is_stated(fact) and not lacking_words(fact.text, reply)]
    shown = [fact for fact in stated if fact.by_rules]
    if facts and are_all and not shown:  # something must carry the score
        shown = [_stated_part(max(stated or facts, key=_worth), reply)]
    credit = 1 - _MOST_SHORTFALL_COSTS * shortfall
    return {fact: _check(fact, _need(fact), credit) for fact in shown}


def _stated_part(fact: Fact, reply: str) -> Fact:
    """The fact without the figures and items that the reply lacks, which must not be shown as found."""
    lacking = lacking_words(fact.text, reply)
    if not lacking:
        return fact
    parts = [part.strip(EDGE) for part in re.split("|".join(map(re.escape, lacking)), fact.text)]
    best = max(parts, key=lambda part: _shared(part, reply))
    return Fact(best, fact.sight) if _shared(best, reply) else fact


def _with_gaps(chances: Mapping[Fact, float], share: float) -> dict[Fact, FactCheck]:
    """`chances` are that each fact is needed and missing."""
    worst, *rest = sorted(chances, key=chances.__getitem__, reverse=True)
    lacked = [
        fact for fact in rest if chances[fact] >= OMITS and _need(fact) >= _NEEDED and not _is_stated(fact)
    ]
    missing = [worst, *lacked][: MOST_ESSENTIAL - 2]
    stated = [fact for fact in rest if _is_stated(fact) and _need(fact) >= _NEEDED]
    stated = sorted(stated, key=_worth, reverse=True)[: MOST_ESSENTIAL - len(missing)]
    most = _MISSING_ALONE if len(missing) + len(stated) == 1 else _MISSING_AMONG_OTHERS
    checks = {fact: _check(fact, _need(fact), _stated(fact)) for fact in stated}
    for fact in missing:
        credit = most * (share + max(_stated(fact), 1 - chances[worst])) / 2
        checks[fact] = _check(fact, 1.0 if fact is worst else _need(fact), credit)
    return checks


def _check(fact: Fact, weight: float, credit: float) -> FactCheck:
    return FactCheck(fact.text, max(0.1, round(weight, 1)), credit)


def _is_stated(fact: Fact) -> bool:
    """The model learnt this of needed facts. Of the others, the rules must agree."""
    if fact.by_rules and fact.by_rules.signals.get("accepted"):
        return True
    is_seen = _need(fact) >= _NEEDED or bool(fact.by_rules and fact.by_rules.stated)
    return is_seen and _stated(fact) >= STATED


def _quote(fact: Fact, findings: Findings) -> str:
    if fact.by_rules and fact.by_rules.stated and fact.by_rules.reply_quote:
        return fact.by_rules.reply_quote
    shared = {suspect.line.text: _shared(fact.text, suspect.line.text) for suspect in findings.suspects}
    nearest = max(shared, key=shared.__getitem__)
    return nearest if shared[nearest] or len(shared) == 1 else ""


def _shared(first: str, second: str) -> int:
    return len(np.intersect1d(grams_of(first), grams_of(second)))


def _stretched(chance: float) -> float:
    return min(1.0, max(0.0, (chance - _MARGIN) / (1 - 2 * _MARGIN)))


def _need(fact: Fact) -> float:
    return fact.sight.need if fact.sight else 0.0


def _stated(fact: Fact) -> float:
    if fact.sight:
        return fact.sight.stated
    return fact.by_rules.credit if fact.by_rules else 0.0


def _worth(fact: Fact) -> float:
    return _need(fact) * _stated(fact)
