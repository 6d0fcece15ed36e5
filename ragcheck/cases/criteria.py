"""Criteria as a question file holds them."""

import math
from collections.abc import Callable, Mapping, Sequence
from typing import Any, TypeVar

from ragcheck.core.criteria import Condition, Criteria, Keyword
from ragcheck.core.errors import InputError, suggestion

KEYWORD_LISTS = ("keywords", "required_keywords", "expected_keywords")
CONDITION_LISTS = ("conditions", "condition_branches", "branches")
# Objects that other scripts nest the two lists in.
NESTS = ("criteria", "scoring", "scoring_criteria", "evaluation", "evaluation_criteria")

_TERM = ("term", "keyword", "word")
_VARIANTS = ("variants", "synonyms", "aliases", "alternatives", "variations")
_DESCRIPTION = ("description", "condition")
_PHRASES = ("check_phrases", "phrases", "check_phrase")

_Criterion = TypeVar("_Criterion")


def read_criteria(question: Mapping[str, Any], place: str) -> Criteria:
    """The criteria of one question of a question file. `place` opens any error message."""
    holders = [(f"{place}: ", question)]
    holders += [(f"{place}: {n}.", question[n]) for n in NESTS if isinstance(question.get(n), Mapping)]
    return Criteria(
        _read_lists(holders, KEYWORD_LISTS, _read_keyword),
        _read_lists(holders, CONDITION_LISTS, _read_condition),
    )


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
    return extras if criterion.weight == 1 else {**extras, "weight": criterion.weight}


def _read_lists(
    holders: Sequence[tuple[str, Mapping[str, Any]]],
    names: Sequence[str],
    read: Callable[[Any, str], _Criterion],
) -> tuple[_Criterion, ...]:
    criteria: list[_Criterion] = []
    for prefix, holder in holders:
        for name in names:
            items = holder.get(name)
            if items is None:
                continue
            if not isinstance(items, list | tuple):
                raise InputError(f'{prefix}{name} must be a list, such as ["…"], not {_shown(items)}.')
            criteria += (read(item, f"{prefix}{name}[{index}]") for index, item in enumerate(items))
    return tuple(criteria)


def _read_keyword(item: Any, place: str) -> Keyword:
    if isinstance(item, list | tuple) and item:
        term, *variants = _texts(item, place)
        return Keyword(term, tuple(variants))
    if not isinstance(item, Mapping):
        return Keyword(_text(item, place))
    _refuse_misspelt_keys(item, (*_TERM, *_VARIANTS), place)
    name = next((key for key in _TERM if item.get(key) is not None), None)
    if name is None:
        raise InputError(f'{place} has no "term". Write it as {{"term": "…", "variants": ["…"]}}.')
    return Keyword(
        _text(item[name], f"{place}.{name}"),
        _gathered(item, _VARIANTS, place),
        _fact(item, place),
        _weight(item, place),
    )


def _read_condition(item: Any, place: str) -> Condition:
    if not isinstance(item, Mapping):
        return Condition(_text(item, place))
    _refuse_misspelt_keys(item, (*_DESCRIPTION, *_PHRASES), place)
    phrases = _gathered(item, _PHRASES, place) or _gathered(item, ("keywords",), place)
    fact = _fact(item, place)
    name = next((key for key in _DESCRIPTION if item.get(key) not in (None, "")), None)
    if name is None and not phrases and not fact:
        raise InputError(
            f'{place} has no "description". Write it as {{"description": "…", "check_phrases": ["…"]}}.'
        )
    description = _text(item[name], f"{place}.{name}") if name else fact or phrases[0]
    return Condition(description, phrases, fact, _weight(item, place))


def _refuse_misspelt_keys(item: Mapping[str, Any], own: Sequence[str], place: str) -> None:
    """Notes and ids may stand beside a criterion; a list or a near miss was meant to be scored."""
    known = (*own, "fact", "weight")
    for key, value in item.items():
        if key in known or (key == "keywords" and "check_phrases" in own):
            continue
        hint = suggestion(str(key), known)
        is_slip = hint and not any(name in item for name in known if f"'{name}'" in hint)
        if is_slip or (value and isinstance(value, list | tuple)):
            raise InputError(f"{place} has an unknown key '{key}'.{hint} Known keys: {', '.join(known)}.")


def _gathered(item: Mapping[str, Any], names: Sequence[str], place: str) -> tuple[str, ...]:
    return tuple(text for name in names for text in _texts(item.get(name), f"{place}.{name}"))


def _texts(value: Any, place: str) -> list[str]:
    if value is None:
        return []
    if isinstance(value, list | tuple):
        return [_text(item, f"{place}[{index}]") for index, item in enumerate(value)]
    return [_text(value, place)]


def _text(value: Any, place: str) -> str:
    if isinstance(value, bool) or not isinstance(value, str | int | float):
        raise InputError(f"{place} must be text, not {_shown(value)}.")
    if not (text := str(value).strip()):
        raise InputError(f"{place} is empty. Fill it in, or remove it.")
    return text


def _fact(item: Mapping[str, Any], place: str) -> str:
    return "" if item.get("fact") in (None, "") else _text(item["fact"], f"{place}.fact")


def _weight(item: Mapping[str, Any], place: str) -> float:
    weight = item.get("weight")
    if weight is None:
        return 1.0
    if isinstance(weight, bool) or not isinstance(weight, int | float) or not 0 <= weight < math.inf:
        raise InputError(f"{place}.weight must be a number, 0 or more, not {_shown(weight)}.")
    return float(weight)


def _shown(value: Any) -> str:
    text = repr(value)
    return text if len(text) <= 60 else f"{text[:59]}…"
