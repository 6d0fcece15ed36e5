"""The keys of a question and of its criteria, as pydantic checks them."""

from collections.abc import Mapping, Sequence
from typing import Annotated, Any, Literal

import pydantic
from pydantic import AliasChoices, BeforeValidator, Field, PlainValidator

from ragcheck.core.criteria import Condition, Criteria, Keyword
from ragcheck.core.errors import InputError, suggestion
from ragcheck.core.wording import shortened
from ragcheck.files.names import fold_name

_TERM = ("term", "keyword", "word")
_VARIANTS = ("variants", "synonyms", "aliases", "alternatives", "variations")
_DESCRIPTION = ("description", "condition")
_PHRASES = ("check_phrases", "phrases", "check_phrase")
_WANTED = {  # by the first word of the type of pydantic's error
    "string": "text",
    "bool": "true or false",
    "tuple": 'a list, such as ["…"]',
    "dict": 'an object, such as {"keyword": 0.5}',
    "literal": "'handoff' or 'decline'",
    **dict.fromkeys(("float", "finite", "greater"), "a number, 0 or more"),
}


def _filled(value: Any) -> str:
    if type(value) not in (str, int, float):
        raise ValueError(f"must be text, not {shortened(repr(value))}.")
    if not str(value).strip():
        raise ValueError("is empty. Fill it in, or remove it.")
    return str(value)


def _gathered(item: Mapping[str, Any], names: Sequence[str]) -> list[Any]:
    values = (item[name] for name in names if name in item)
    return [text for value in values for text in (value if isinstance(value, list | tuple) else [value])]


def _given(item: Mapping[str, Any], own: Sequence[str], tolerated: str = "") -> dict[str, Any]:
    """The keys that hold something. Notes may stand among them; a list or a near miss was meant to count."""
    known = (*own, "fact", "weight", "if_needed")
    for key in sorted(item.keys() - {*known, tolerated}):
        hint = suggestion(key, known)
        is_slip = hint and not any(name in item for name in known if f"'{name}'" in hint)
        if is_slip or (item[key] and isinstance(item[key], list | tuple)):
            raise ValueError(f"has an unknown key '{key}'.{hint} Known keys: {', '.join(known)}.")
    return {key: value for key, value in item.items() if value not in (None, "")}


def _keyword_keys(item: Any) -> dict[str, Any]:
    if isinstance(item, list | tuple) and item:
        return {"term": item[0], "variants": item[1:]}
    if not isinstance(item, Mapping):
        return {"term": _filled(item)}
    given = _given(item, (*_TERM, *_VARIANTS))
    if given.keys().isdisjoint(_TERM):
        raise ValueError('has no "term". Write it as {"term": "…", "variants": ["…"]}.')
    return given | {"variants": _gathered(given, _VARIANTS)}


def _condition_keys(item: Any) -> dict[str, Any]:
    if not isinstance(item, Mapping):
        return {"description": _filled(item)}
    given = _given(item, (*_DESCRIPTION, *_PHRASES), tolerated="keywords")
    phrases = _gathered(given, _PHRASES) or _gathered(given, ["keywords"])
    if not phrases and given.keys().isdisjoint((*_DESCRIPTION, "fact")):
        raise ValueError('has no "description". Write it as {"description": "…", "check_phrases": ["…"]}.')
    return given | {"check_phrases": phrases}


_Filled = Annotated[str, PlainValidator(_filled)]
_Trimmed = Annotated[str, PlainValidator(lambda value: _filled(value).strip())]
_FOLDED = BeforeValidator(lambda value: fold_name(value) if isinstance(value, str) else value)
# YAML's numbers come as text, so text must pass; but pydantic would then take `true` for 1.
_NO_BOOL = BeforeValidator(lambda value: str(value) if isinstance(value, bool) else value)
_Weight = Annotated[float, Field(ge=0, allow_inf_nan=False), _NO_BOOL]


class _Keyword(pydantic.BaseModel, defer_build=True):
    term: _Trimmed = Field(validation_alias=AliasChoices(*_TERM))
    variants: tuple[_Trimmed, ...] = ()
    fact: _Trimmed = ""
    weight: _Weight = 1.0
    if_needed: Annotated[bool, _FOLDED] = False


class _Condition(pydantic.BaseModel, defer_build=True):
    description: _Trimmed = Field("", validation_alias=AliasChoices(*_DESCRIPTION))
    check_phrases: tuple[_Trimmed, ...] = ()
    fact: _Trimmed = ""
    weight: _Weight = 1.0
    if_needed: Annotated[bool, _FOLDED] = False


class QuestionFields(pydantic.BaseModel, coerce_numbers_to_str=True, defer_build=True):
    """A question once its keys are flat and have their own names. `schemas/questions.json` publishes it."""

    question: _Filled
    id: str = ""
    topic: str = ""
    expected: str = ""
    keywords: tuple[Annotated[_Keyword, BeforeValidator(_keyword_keys)], ...] = ()
    conditions: tuple[Annotated[_Condition, BeforeValidator(_condition_keys)], ...] = ()
    should_ask: Annotated[bool | None, _FOLDED] = None
    forbidden: tuple[str, ...] = ()
    expect: Annotated[Literal["handoff", "decline"] | None, _FOLDED] = None
    references: tuple[str, ...] = ()
    turns: tuple[_Filled, ...] = ()
    paraphrases: tuple[_Filled, ...] = ()
    frequency: str | pydantic.StrictInt | pydantic.StrictFloat | None = None
    entry_id: str = ""
    weights: dict[str, _Weight] = Field(default_factory=dict)

    @property
    def criteria(self) -> Criteria:
        return Criteria(
            tuple(Keyword(k.term, k.variants, k.fact, k.weight, k.if_needed) for k in self.keywords),
            tuple(
                Condition(
                    c.description or c.fact or c.check_phrases[0],
                    c.check_phrases,
                    c.fact,
                    c.weight,
                    c.if_needed,
                )
                for c in self.conditions
            ),
        )


def checked_fields(known: Mapping[str, Any], place: str) -> QuestionFields:
    """`place` opens any error message, which goes on to name the key."""
    try:
        return QuestionFields.model_validate(known)
    except pydantic.ValidationError as errors:
        error = errors.errors()[0]
    steps = [step for step in error["loc"] if step != "str"]  # pydantic also names the member of a union
    key = "".join(f"[{step}]" if isinstance(step, int) else f".{step}" for step in steps).lstrip(".")
    if error["type"] == "missing":
        raise InputError(f"{place}: '{key}' is a required key. Add it, or check its spelling.")
    if error["type"] == "value_error":
        raise InputError(f"{place}: {key} {error['ctx']['error']}")
    wanted = _WANTED.get(error["type"].partition("_")[0], "another value")
    raise InputError(f"{place}: {key} must be {wanted}, not {shortened(repr(error['input']))}.")
