"""Turns the judge's checked findings into an assessment, from which the reply is scored again."""

from collections.abc import Sequence
from dataclasses import replace
from typing import TypeVar

from ragcheck import (
    Assessment,
    Case,
    Condition,
    Criteria,
    FactCheck,
    Keyword,
    ReplyKind,
    Revision,
    with_criteria_checked,
)
from ragcheck_geval.settling.findings import FactFinding, Findings
from ragcheck_geval.settling.prompt import Material

_Criterion = TypeVar("_Criterion", Keyword, Condition)

# What lacks something that matters earns so little that the reply does not pass at the default settings.
_CREDITS = {"stated": 1.0, "partly": 0.1, "missing": 0.0}


def revision(found: Findings, material: Material, before: Assessment) -> Revision | None:
    """A judge that slipped clears nothing. Only the faults that it did prove are added."""
    if found.slips:
        return _with_faults_added(found, before)
    needed = [fact for fact in found.facts.values() if fact.needed]
    states_something = any(fact.status != "missing" for fact in needed)
    kind = ReplyKind(
        asks="asks_back" in found.acts,
        declines="declines" in found.acts,
        hands_off="hands_off" in found.acts,
        offers_staff="offers_staff" in found.acts,
        refers="refers" in found.acts,
        answers=states_something or bool(found.conflicts or found.forbidden) or _only_tells(found),
    )
    after = replace(
        _with_facts(found, material, before),
        conflicts=tuple(found.conflicts),
        claims=tuple(found.claims),
        forbidden=tuple(found.forbidden),
        kind=kind,
        other_entry="" if states_something or kind.evades else before.other_entry,
        other_language=None if states_something else before.other_language,
        bare_list=before.bare_list and not states_something,
    )
    return Revision(after, is_right=_is_right(material.case, found, needed))


def _only_tells(found: Findings) -> bool:
    """Beside a refusal, a claim is an answer only where no fact says what an answer would be."""
    return bool(found.claims) and not (found.acts and found.facts)


def _is_right(case: Case, found: Findings, needed: Sequence[FactFinding]) -> bool | None:
    if found.conflicts or found.forbidden:
        return None if case.expect else False
    if case.wants_question_back or not needed:  # the question's own rule decides
        return None
    return all(fact.status == "stated" for fact in needed)


def _with_faults_added(found: Findings, before: Assessment) -> Revision | None:
    faults = [claim for claim in found.claims if claim.status != "supported"]
    if not faults and not found.forbidden:
        return None
    kept = [c for c in before.claims if not any(c.quote in f.quote or f.quote in c.quote for f in faults)]
    after = replace(
        before,
        conflicts=(*found.conflicts, *before.conflicts),
        claims=(*kept, *faults),
        forbidden=(*before.forbidden, *found.forbidden),
    )
    return Revision(after, settles=False)


def _with_facts(found: Findings, material: Material, before: Assessment) -> Assessment:
    case = before.graded_as or material.case
    criteria = _needed_criteria(case.criteria, found)
    heaviest = max((criterion.weight for criterion in criteria.every), default=0) or 1
    weights = {c.fact or c.label: c.weight / heaviest for c in criteria.every}
    facts = tuple(
        FactCheck(
            fact.fact,
            weights.get(fact.fact, float(fact.needed)),
            _CREDITS[fact.status],
            fact.reply_quote,
            lacking=fact.lacking,
        )
        for fact in found.facts.values()
    )
    graded = replace(before, facts=facts, graded_as=replace(case, criteria=criteria))
    return replace(with_criteria_checked(material.case, material.answer, graded), graded_as=before.graded_as)


def _needed_criteria(criteria: Criteria, found: Findings) -> Criteria:
    """The judge chooses only among `if_needed` criteria, and adds to them. The others are the user's own."""
    if not any(criterion.if_needed for criterion in criteria.every):
        return criteria
    essential = max(criterion.weight for criterion in criteria.every) or 1.0

    def chosen(given: Sequence[_Criterion]) -> list[_Criterion]:
        kept = []
        for criterion in given:
            finding = found.facts.get(criterion.fact) if criterion.if_needed else None
            if finding is None:
                kept.append(criterion)
            elif finding.needed:
                kept.append(replace(criterion, weight=essential, if_needed=False))
        return kept

    listed = {criterion.fact or criterion.label for criterion in criteria.every}
    added = [
        Keyword(fact.fact, fact=fact.fact, weight=essential)
        for fact in found.facts.values()
        if fact.needed and fact.fact not in listed
    ]
    return Criteria((*chosen(criteria.keywords), *added), tuple(chosen(criteria.conditions)))
