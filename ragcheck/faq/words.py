"""The word lists of words.yaml."""

import re
from functools import cache
from pathlib import Path
from typing import Any

from ragcheck.files.documents import parse_yaml


@cache
def _lists() -> Any:
    path = Path(__file__).with_suffix(".yaml")
    return parse_yaml(path.read_text("utf-8"), path)


@cache
def words(name: str) -> frozenset[str]:
    return frozenset(_lists()[name].split())


@cache
def ranked_names(section: str) -> dict[str, tuple[str, int]]:
    """Each name's role, and its position among the names of that role."""
    roles = _lists()[section].items()
    return {name: (role, position) for role, names in roles for position, name in enumerate(names.split())}


@cache
def pattern(name: str) -> re.Pattern[str]:
    return re.compile(_lists()["patterns"][name].replace("| ", "|"), re.IGNORECASE)


def language_code(name: str) -> str:
    """`ko` for ko-KR, kr or 한국어."""
    first = re.split("[-_]", name.strip().lower())[0]
    return str(_lists()["language_names"].get(first, first))


def is_language(name: str) -> bool:
    is_code = bool(re.fullmatch(r"[^\W_]+([-_][a-zA-Z]{2})?", name))
    return is_code and language_code(name) in words("languages")
