"""Brings a question, however it is spelt and nested, to the flat form of `QuestionFields`."""

import re
from collections.abc import Mapping
from difflib import get_close_matches
from functools import lru_cache
from typing import Any

from ragcheck.core.errors import InputError
from ragcheck.files.names import fold_name

# The first spelling that a question holds is taken; any other stays among its extra keys.
_SPELLINGS = {
    "id": "id question_id test_id case_id faq_id qid",
    "topic": "topic category cluster_label",
    "question": "question q query user_question question_text user_input input prompt 질문 вопрос",
    "expected": "expected expected_answer reference reference_answer ground_truth expected_response "
    "expected_output correct_answer ideal_answer model_answer faq_answer original_answer answer a 답변 ответ",
    "keywords": "keywords expected_keywords required_keywords must_include must_contain key_terms keyword",
    "conditions": "conditions expected_conditions required_conditions condition_branches branches condition",
    "should_ask": "should_ask should_ask_follow_up needs_follow_up",
    "forbidden": "forbidden forbidden_claims forbidden_keywords must_not_include must_not_contain",
    "expect": "expect",
    "references": "references",
    "turns": "turns",
    "paraphrases": "paraphrases",
    "frequency": "frequency",
    "entry_id": "entry_id",
    "weights": "weights scoring_weights",
}
_KEYS = {
    fold_name(spelling): (key, rank)
    for key, spellings in _SPELLINGS.items()
    for rank, spelling in enumerate(spellings.split())
}
_CRITERIA = ("keywords", "conditions", "forbidden", "should_ask", "weights")
_TEXT_LISTS = ("forbidden", "references", "turns", "paraphrases")
_FOLLOW_UP = ("followupinfo", "followup")
_GROUP = re.compile("scor|criteri|eval|expect|rubric|check|grad|valid|assert|answer|followup|require")
_PROVENANCE = re.compile("meta|source|origin|faq|generat|review|model")
_LOOK_ALIKES = {
    "keyword": "keywords",
    "condition": "conditions",
    "checkphrase": "conditions",
    "forbidden": "forbidden",
    "shouldask": "should_ask",
}
_YES_NO = ("true", "yes", "1", "false", "no", "0")


def known_key(name: str) -> str | None:
    return None if name.startswith("_") else _KEYS.get(fold_name(name), (None,))[0]


def flatten(raw: Mapping[str, Any], place: str) -> tuple[dict[str, Any], dict[str, Any]]:
    """The keys that ragcheck knows, under their own names, and all the others as they were."""
    known: dict[str, Any] = {}
    extra = _take(raw, known, place, nested=False)
    for key in _TEXT_LISTS:
        if isinstance(known.get(key), str):
            known[key] = [known[key]]
    expected, others = known.get("expected"), known.get("references", [])
    if isinstance(expected, list) and isinstance(others, list) and all(isinstance(e, str) for e in expected):
        known["expected"], known["references"] = expected[0], [*expected[1:], *others]
    return known, extra


def _take(raw: Mapping[str, Any], known: dict[str, Any], place: str, *, nested: bool) -> dict[str, Any]:
    """Move what is known from `raw` into `known`, and return the rest."""
    rest, groups = {}, {}
    for name in sorted(raw, key=lambda name: _KEYS.get(fold_name(name), ("", 0))[1]):
        value, key = raw[name], known_key(name)
        if nested and fold_name(name) == "text":
            key = "expected"
        if fold_name(name) in _FOLLOW_UP and str(value).lower() in _YES_NO:
            key = "should_ask"
        if isinstance(value, Mapping) and key in (None, "expected") and _is_group(name, value):
            groups[name] = value
        elif key is None or (nested and key not in (*_CRITERIA, *_TEXT_LISTS, "expected", "expect")):
            _refuse_lost_criterion(name, value, place)
            rest[name] = value
        elif value in (None, "", []):
            continue
        elif key not in known:
            known[key] = value
        elif key not in _CRITERIA:
            rest[name] = value
        elif isinstance(value, list) and isinstance(known[key], list):
            known[key] = [*known[key], *(item for item in value if item not in known[key])]
        elif value != known[key]:
            raise InputError(f"{place}: '{key}' is given twice, in different ways. Keep one.")
    for name, group in groups.items():
        follow_up = fold_name(name) in _FOLLOW_UP
        if follow_up and group and not any(known_key(key) == "should_ask" for key in group):
            raise InputError(
                f"{place}: '{name}' does not say whether to ask. Add \"should_ask\": true or false."
            )
        # What a follow-up should mention is no criterion of the answer.
        own = {k: v for k, v in group.items() if not follow_up or known_key(k) == "should_ask"}
        left = {k: v for k, v in group.items() if k not in own} | _take(own, known, place, nested=True)
        if left:
            rest[name] = left
    return {name: rest[name] for name in raw if name in rest}


def _is_group(name: str, value: Mapping[str, Any]) -> bool:
    """Named like a group of criteria, or holding some, unless it only says where the question came from."""
    if _GROUP.search(fold_name(name)):
        return True
    if name.startswith("_") or _PROVENANCE.search(fold_name(name)):
        return False
    return any(
        known_key(str(key)) in _CRITERIA or (isinstance(inner, Mapping) and _is_group(str(key), inner))
        for key, inner in value.items()
    )


def _refuse_lost_criterion(name: str, value: Any, place: str) -> None:
    if name.startswith("_") or not value:
        return
    if meant := _resembled_criterion(fold_name(name), isinstance(value, list | Mapping)):
        raise InputError(
            f"{place}: '{name}' looks like a criterion, but would not be scored. "
            f"Rename it to '{meant}', or to '_{name}' to keep it as a remark."
        )


@lru_cache(maxsize=1024)
def _resembled_criterion(name: str, is_collection: bool) -> str | None:
    """`keyword_count: 3` is no criterion, so only a collection is judged by a part of its name."""
    if misspelt := get_close_matches(name, _LOOK_ALIKES, 1, 0.8):
        return _LOOK_ALIKES[misspelt[0]]
    return next((meant for stem, meant in _LOOK_ALIKES.items() if is_collection and stem in name), None)
