"""The reports' words, in Korean or English, and how they show figures."""

import math
import re
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime

from ragcheck.analysis.priorities import Frequency, as_count, word_level
from ragcheck.core.messages import catalogue, phrase, worded
from ragcheck.core.outcome import Run

NOTHING = "–"
_SCRIPTS = {"ko": "[가-힣ᄀ-ᇿ]", "ru": "[а-яА-Я]", "ja": "[ぁ-ヿ]"}


@dataclass(frozen=True)
class Wording:
    """Words the catalogue's keys, and the messages that a run holds, in one language."""

    language: str

    def __call__(self, key: str, **values: object) -> str:
        return phrase(key, self.language, values)

    def get(self, key: str, otherwise: str) -> str:
        return self(key) if key in catalogue(self.language) else otherwise

    def text(self, text: str) -> str:
        return worded(text, self.language)

    def frequency(self, frequency: Frequency) -> str:
        if (count := as_count(frequency)) is not None:
            return self("frequency.count", count=f"{count:,.10g}")
        if (level := word_level(frequency)) is not None:
            return self(f"frequency.{round(level * 10)}")
        return self("frequency.count", count=frequency) if frequency else ""


def wording_for(language: str, runs: Iterable[Run]) -> Wording:
    if language == "auto":
        language = "ko" if content_language(runs) == "ko" else "en"
    return Wording(language)


def log_wording(language: str) -> Wording:
    """For the terminal and JUnit, which scripts read: English, unless Korean is asked for by name."""
    return Wording("en" if language == "auto" else language)


def content_language(runs: Iterable[Run]) -> str:
    """That of most questions. Korean ones are full of Latin brand names, so questions count, not letters."""
    questions = [result.case.question for run in runs for result in run.results]
    for language, letter in _SCRIPTS.items():
        if 2 * sum(bool(re.search(letter, question)) for question in questions) > len(questions):
            return language
    return "en"


def points(score: float | None, decimals: int = 1) -> str:
    return NOTHING if score is None else f"{score * 100:.{decimals}f}"


def whole_points(score: float | None) -> str:
    """Rounded down, so that a score just short of a threshold never seems to reach it."""
    return NOTHING if score is None else str(math.floor(score * 100 + 1e-6))


def signed_points(difference: float | None) -> str:
    if difference is None:
        return NOTHING
    rounded = round(difference * 100, 1)
    return f"{rounded:+.1f}".replace("-", "−") if rounded else "0.0"


def figure(value: object) -> str:
    """Any JSON value that an aggregator or a scorer reports."""
    if isinstance(value, dict):
        return ", ".join(f"{key}: {figure(item)}" for key, item in value.items())
    if isinstance(value, list | tuple):
        return "; ".join(map(figure, value))
    if isinstance(value, int | float) and not isinstance(value, bool):
        return f"{round(value, 4):,.12g}"
    return NOTHING if value is None else str(value)


def moment(iso: str) -> str:
    try:
        return datetime.fromisoformat(iso).astimezone().strftime("%Y-%m-%d %H:%M %Z")
    except ValueError:
        return iso
