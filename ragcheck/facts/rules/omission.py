"""Whether a reply that lacks some of its facts still answers the question."""

from dataclasses import replace

from ragcheck.core.assessment import Assessment, FactCheck
from ragcheck.core.criteria import Criteria
from ragcheck.facts.logistic import Signals
from ragcheck.facts.rules.learned import probability

_OF_THE_WORST = ("own_clause", "parallel", "denial_absent")
_MATTERS = 0.5  # the chance from which what is missing counts
_MOSTLY = 0.5  # the credit of a fact that is more stated than not
_CLEARLY = 0.75  # below this, a fact is not shown as found beside a better one
_WHOLLY = 0.85
_LACKED = 0.4
_PEERS = 0.9  # the weight of the leading facts
_SHORT_ENTRY = 0.4  # of the signal "long": about 45 content words


def omission_signals(assessment: Assessment) -> Signals:
    facts = assessment.facts
    worst = max(facts, key=_cost)

    return {
        **assessment.signals,
        **{f"worst_{name}": worst.signals[name] * (1 - worst.credit) for name in _OF_THE_WORST},
        "worst_of_few": _cost(worst) * (1 - assessment.signals["long"]),
        "words_lacked": max(check.signals["need"] * (1 - check.signals["own_cover"]) for check in facts),
        "value_lacked": max(check.signals["need"] * check.signals["values_missing"] for check in facts),
        "coverage": assessment.coverage,
        "best": max(check.weight * check.credit for check in facts),
    }


def with_needs_settled(assessment: Assessment, criteria: Criteria) -> Assessment:
    """Sets the weights of the `if_needed` facts: 0 for those that an adequate reply lacks.

    In a reply that is not adequate, the fact that costs most counts in full, and as missing.
    """
    if not assessment.facts:
        return assessment
    signals = omission_signals(assessment)
    chances = {name: probability(name, signals) for name in ("omission", "astray")}
    binding = {criterion.fact for criterion in criteria.every if not criterion.if_needed}
    optional = {criterion.fact for criterion in criteria.every} - binding
    facts = list(assessment.facts)
    gaps = [check for check in facts if _is_gap(check, assessment)]
    best = max(check.credit for check in facts)
    is_adequate = max(chances.values()) < _MATTERS and best >= _MOSTLY
    if not is_adequate and (worst := max(facts, key=_cost)).credit < _WHOLLY:
        gaps.append(worst)
    for index, check in enumerate(facts):
        if check.fact not in optional:
            continue
        if check in gaps:
            facts[index] = replace(check, weight=1.0, credit=min(check.credit, _LACKED))
        elif is_adequate and not gaps and not assessment.contradictions:
            is_stated = check.credit >= min(_CLEARLY, best)
            facts[index] = (
                replace(check, credit=max(check.credit, _WHOLLY)) if is_stated else replace(check, weight=0.0)
            )
    return replace(assessment, facts=tuple(facts), signals={**assessment.signals, **chances})


def _cost(check: FactCheck) -> float:
    return check.signals["need"] * (1 - check.credit)


def _is_gap(check: FactCheck, assessment: Assessment) -> bool:
    """A part of a list is missing, where the list is most of the answer, or the reply miscounts it."""
    is_whole_list_due = assessment.signals["long"] < _SHORT_ENTRY or assessment.signals["miscounts"]
    if check.weight < _PEERS or check.credit >= _WHOLLY or not is_whole_list_due:
        return False
    has_siblings = any(other.signals["parallel"] and other.credit >= _WHOLLY for other in assessment.facts)
    is_lost_sibling = check.signals["parallel"] and has_siblings and check.credit < _MOSTLY
    return bool(is_lost_sibling or check.signals["list_cut"])
