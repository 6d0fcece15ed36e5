"""Criteria as a question file holds them."""

from typing import Any

from ragcheck.core.criteria import Condition, Criteria, Keyword


def write_criteria(criteria: Criteria) -> dict[str, Any]:
    """The keys that `criteria` adds to a question of a question file."""
    return {
        "keywords": [{"term": k.term, "variants": list(k.variants), **_extras(k)} for k in criteria.keywords],
        "conditions": [
            {"description": c.description, "check_phrases": list(c.check_phrases), **_extras(c)}
            for c in criteria.conditions
        ],
    }


def _extras(criterion: Keyword | Condition) -> dict[str, Any]:
    extras: dict[str, Any] = {"fact": criterion.fact} if criterion.fact else {}
    if criterion.weight != 1:
        extras["weight"] = criterion.weight
    return extras | {"if_needed": True} if criterion.if_needed else extras
