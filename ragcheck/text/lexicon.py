"""Loads a language's word lists from `data/{language}.toml`.

stop, light        words that carry no fact, and words that carry little
cost, need, can    words for paying, being required and being possible: what a yes or no is usually about
beside_cost        words that may stand between a denial and a cost, as in "no extra fee"
conditions         words that open a condition; turns and joins: words such as "but" and "and"
negators           words that deny their phrase; local_negators deny only the next word
denials            negative words, each with the word that it denies
synonyms           one meaning to a line
contrasts          one choice to a line: the words between bars exclude those between other bars
numbers, scales    number words; units: "dimension [currency] [factor]" with its words; idioms: their values
lone_units         units that mean one of themselves when no number stands before them
patterns           regular expressions, matched against folded text; one named before_X ends where X starts,
                   and one named after_X starts where X ends
"""

import re
import tomllib
from functools import cache
from pathlib import Path
from typing import Any

DATA = Path(__file__).parent / "data"
LANGUAGES = ("ko", "en", "ru")


@cache
def _file(language: str) -> dict[str, Any]:
    return tomllib.loads((DATA / f"{language}.toml").read_text(encoding="utf-8").replace("ё", "е"))


def word_list(language: str, name: str) -> list[str]:
    return str(_file(language).get(name, "")).split()


def lines(language: str, name: str) -> list[str]:
    return str(_file(language)[name]).strip().splitlines()


def table(language: str, name: str) -> dict[str, Any]:
    return dict(_file(language)[name])


def pattern_source(name: str, languages: tuple[str, ...]) -> str:
    sources = (_file(language)["patterns"].get(name) for language in languages)
    return "|".join(source for source in sources if source) or "(?!)"


@cache
def pattern(name: str, languages: tuple[str, ...]) -> re.Pattern[str]:
    """The named pattern of all these languages, as one."""
    return re.compile(pattern_source(name, languages))
