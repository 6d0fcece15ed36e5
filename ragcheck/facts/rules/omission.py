"""Whether a reply that lacks some of its facts still answers the question."""

from dataclasses import replace

from ragcheck.core.assessment import Assessment, FactCheck
from ragcheck.core.criteria import Criteria
from ragcheck.facts.logistic import Signals
from ragcheck.facts.rules.learned import network, probability

_MATTERS = 0.5  # the chance from which what is missing counts
_MAY_MATTER = 0.2
_MOSTLY = 0.5  # the credit of a fact that is more stated than not
_CLEARLY = 0.75  # below this, a fact is not shown as found beside a better one
_WHOLLY = 0.85
_NEAR_ENOUGH = 0.9  # of the needed words
_LACKED = 0.4
_PEERS = 0.9  # the weight of the leading facts
_SHORT_ENTRY = 0.4  # of the signal "long": about 45 content words


def astray_signals(assessment: Assessment) -> Signals:
    """For whether the reply is beside the point."""
    best = max(check.weight * check.credit for check in assessment.facts)
    return {**assessment.signals, "coverage": assessment.coverage, "best": best}


def omission_signals(assessment: Assessment) -> list[Signals]:
    """For whether each fact is needed and missing."""
    shared = astray_signals(assessment)
    return [{**shared, **c.signals, "weight": c.weight, "credit": c.credit} for c in assessment.facts]


def with_needs_settled(assessment: Assessment, criteria: Criteria) -> Assessment:
    """Sets the weights of the `if_needed` facts: 0 for those that an adequate reply lacks.

    In a reply that is not adequate, the fact that costs most counts in full, and as missing.
    """
    if not assessment.facts:
        return assessment
    facts = list(assessment.facts)
    omissions = network("omission").chances(omission_signals(assessment))
    chances = {"omission": max(omissions), "astray": probability("astray", astray_signals(assessment))}
    binding = {criterion.fact for criterion in criteria.every if not criterion.if_needed}
    optional = {criterion.fact for criterion in criteria.every} - binding
    lacked = [(own, check) for own, check in zip(omissions, facts, strict=True) if check.credit < _WHOLLY]
    gaps = [check for own, check in lacked if own >= _MATTERS or _cuts_a_list(check, own, assessment)]
    best = max(check.credit for check in facts)
    if lacked and not gaps and (chances["astray"] >= _MATTERS or best < _MOSTLY):
        gaps.append(max((check for _, check in lacked), key=_cost))
    for index, check in enumerate(facts):
        if check.fact not in optional:
            continue
        if check in gaps:
            facts[index] = replace(check, weight=1.0, credit=min(check.credit, _LACKED))
        elif not gaps and not assessment.contradictions:
            is_stated = check.credit >= min(_CLEARLY, best)
            facts[index] = (
                replace(check, credit=_earned(check, assessment)) if is_stated else replace(check, weight=0.0)
            )
    return replace(assessment, facts=tuple(facts), signals={**assessment.signals, **chances})


def _earned(check: FactCheck, assessment: Assessment) -> float:
    """Of two adequate replies, the one that keeps nearer to the expected answer scores more."""
    is_exact = check.signals["values_found"] or check.signals["accepted"] or assessment.signals["quotation"]
    if is_exact and assessment.coverage == 1:
        return 1.0
    return _WHOLLY + (1 - _WHOLLY) * min(1.0, assessment.signals["needed_cover"] / _NEAR_ENOUGH)


def _cost(check: FactCheck) -> float:
    return check.signals["need"] * (1 - check.credit)


def _cuts_a_list(check: FactCheck, omission: float, assessment: Assessment) -> bool:
    """A part of a list is missing, and there are two signs that the whole list was due."""
    signs = (
        assessment.signals["long"] < _SHORT_ENTRY,
        assessment.signals["miscounts"],
        omission >= _MAY_MATTER,
    )
    if check.weight < _PEERS or sum(signs) < 2:
        return False
    has_siblings = any(other.signals["parallel"] and other.credit >= _WHOLLY for other in assessment.facts)
    is_lost_sibling = check.signals["parallel"] and has_siblings and check.credit < _MOSTLY
    return bool(is_lost_sibling or check.signals["list_cut"])
