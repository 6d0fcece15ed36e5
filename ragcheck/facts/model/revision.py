"""Revises the rules' assessment of a reply in the light of the entailment model's opinion."""

from dataclasses import replace

from ragcheck.core.assessment import CONTRADICTS, STATED, Assessment, Conflict, FactCheck
from ragcheck.facts.model.classifiers import Classifiers
from ragcheck.facts.model.opinion import Opinion

MARGIN = 0.04  # a logistic model never quite reaches 0 or 1; this near counts as there
MOST_LOST = 0.25  # of coverage: low entailment can turn a PASS into a PARTIAL, never into a FAIL
PLAIN_CONFLICT = 0.95  # the rules have both sides in hand, and the model is weak at numbers
_ITEM_MISSING, _NO_OTHER_WORDS = 0.6, 0.45
_LOCATED = 0.15  # a suspicion of the rules that is strong enough to say where the fault lies
_OFF_TOPIC = 0.4  # coverage: the model takes a reply about something else for a contradiction


def revise(opinion: Opinion, classifiers: Classifiers) -> Assessment:
    before = opinion.assessment
    chance = conflict_chance(opinion, classifiers)
    facts = _within_limit(before, tuple(_revised(check, opinion, classifiers) for check in before.facts))
    if chance >= CONTRADICTS and before.coverage < _OFF_TOPIC and before.suspicion < _LOCATED:
        facts = tuple(min(pair, key=lambda c: c.credit) for pair in zip(facts, before.facts, strict=True))
        conflicts = before.conflicts
    else:
        conflicts = _conflicts(opinion, classifiers, chance)
    signals = {"semantic": chance, "rules_conflict": before.suspicion, "rules_coverage": before.coverage}
    return replace(before, facts=facts, conflicts=conflicts, signals={**before.signals, **signals})


def conflict_chance(opinion: Opinion, classifiers: Classifiers) -> float:
    """The less usual the texts, the less the model may add: in an essay, something always seems to clash."""
    rules = opinion.assessment.suspicion
    chance = classifiers.probability("conflict", opinion.conflict_signals(classifiers))
    chance += opinion.unfamiliarity * (min(rules, chance) - chance)
    return max(chance, rules) if rules >= PLAIN_CONFLICT else chance


def is_settled(check: FactCheck) -> bool:
    """A fact in its own words or in a wording that a person added; or a list that plainly lacks an item."""
    signals = check.signals
    lacks_item = signals.get("item_missing", 0.0) >= _ITEM_MISSING
    return check.credit == 1 or (lacks_item and signals.get("other_words", 1.0) < _NO_OTHER_WORDS)


def _revised(check: FactCheck, opinion: Opinion, classifiers: Classifiers) -> FactCheck:
    sight = opinion.sight_of(check)
    if sight is None or is_settled(check):
        return check
    chance = classifiers.probability("credit", opinion.credit_signals(check, sight, classifiers))
    credit = min(1.0, max(0.0, (chance - MARGIN) / (1 - 2 * MARGIN)))
    credit = check.credit + opinion.say * (credit - check.credit)
    quote = check.reply_quote or (opinion.nearest_clause(check, sight) if credit >= STATED else "")
    return replace(
        check, credit=credit, reply_quote=quote, signals={**check.signals, "by_rules": check.credit}
    )


def _within_limit(before: Assessment, facts: tuple[FactCheck, ...]) -> tuple[FactCheck, ...]:
    lost = before.coverage - replace(before, facts=facts).coverage
    if lost <= MOST_LOST:
        return facts
    return tuple(
        replace(new, credit=old.credit + (new.credit - old.credit) * MOST_LOST / lost)
        for old, new in zip(before.facts, facts, strict=True)
    )


def _conflicts(opinion: Opinion, classifiers: Classifiers, chance: float) -> tuple[Conflict, ...]:
    """The strongest conflict gets `chance`, and none gets more."""
    ranked = sorted(opinion.assessment.conflicts, key=lambda conflict: -conflict.probability)
    if ranked and ranked[0].probability >= _LOCATED:
        first = replace(ranked.pop(0), probability=chance)
    else:
        first = Conflict("meaning", chance, *opinion.disputed(classifiers))
    return first, *(replace(conflict, probability=min(conflict.probability, chance)) for conflict in ranked)
