"""The reports' words, in Korean or English, and how they show figures."""

import math
import re
from collections.abc import Iterable
from datetime import datetime
from functools import cache

from ragcheck.analysis.compare import WARNINGS, direction
from ragcheck.analysis.priorities import Frequency, as_count, word_level
from ragcheck.core.errors import InputError
from ragcheck.core.messages import LANGUAGES, catalogue, phrase
from ragcheck.core.outcome import Comparison, Run

NOTHING = "–"
_SCRIPTS = {"ko": "[가-힣ᄀ-ᇿ]", "ru": "[а-яА-Я]", "ja": "[ぁ-ヿ]"}


class Wording:
    """Call it with a key of `locales/{language}.yaml`. A list there holds the singular and the plural."""

    def __init__(self, language: str) -> None:
        self.language = language
        self._phrases = catalogue(language)

    def __call__(self, key: str, **values: object) -> str:
        return phrase(key, self.language, values)

    def get(self, key: str, otherwise: str) -> str:
        return self(key) if key in self._phrases else otherwise

    def translate(self, english: str) -> str:
        """A comparison's warning or a gate's detail, which a run stores in English."""
        for key, pattern in _stored_patterns().items():
            if key in self._phrases and (match := pattern.fullmatch(english)):
                return self(key, **match.groupdict())
        return english

    def frequency(self, frequency: Frequency) -> str:
        if (count := as_count(frequency)) is not None:
            return self("frequency.count", count=f"{count:,.10g}")
        if (level := word_level(frequency)) is not None:
            return self(f"frequency.{round(level * 10)}")
        return self("frequency.count", count=frequency) if frequency else ""


def wording_for(language: str, runs: Iterable[Run]) -> Wording:
    if language == "auto":
        language = "ko" if content_language(runs) == "ko" else "en"
    if language not in LANGUAGES:
        raise InputError(f"report.language must be auto, ko or en, not '{language}'.")
    return Wording(language)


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


def describe_change(comparison: Comparison) -> str:
    """For the terminal, which shows scores from 0 to 1."""
    if comparison.difference is None:
        return "no question in common"
    interval = " (95%: {:+.2f} to {:+.2f})".format(*comparison.interval) if comparison.interval else ""
    return f"{comparison.difference:+.2f}{interval}, {Wording('en')(f'trend.{direction(comparison)}')}"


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


@cache
def _stored_patterns() -> dict[str, re.Pattern[str]]:
    sentences = {f"warning.{key}": sentence for key, sentence in WARNINGS.items()}
    sentences |= {
        key: str(sentence) for key, sentence in catalogue("en").items() if key.startswith("stored.")
    }
    return {
        key: re.compile(re.sub(r"\\{(\w+)\\}", r"(?P<\1>.*)", re.escape(sentence)))
        for key, sentence in sentences.items()
    }
