"""How likely a reply is a notice, by the weights that `benchmarks/train_notices.py` writes."""

import gzip
import json
import math
from collections.abc import Mapping
from functools import cache, lru_cache
from pathlib import Path
from typing import NamedTuple

from ragcheck.facts.logistic import Signals
from ragcheck.facts.notices.reading import Ending, Reading

WEIGHTS = Path(__file__).parent / "weights.json.gz"
_ON_SUBJECT = 0.25
_RUN_ON_CAUTION = 2.5  # log odds: the middle of a sentence is seldom a joint

Weights = Mapping[str, Mapping[str, float]]  # by model, and then by term or signal


class Chances(NamedTuple):
    """The chances run from 0 to 1."""

    notice: float  # the whole reply is a notice
    broken_off: float  # an answer begins, and a failure's text ends it
    if_repeated: float  # it is a notice, given that unrelated questions got the same text
    is_on_subject: bool  # much of it is in the words of the question or its answer
    before_break: str  # the text before the likeliest failure's text, unless it is plainly cut off


@lru_cache(maxsize=4096)
def chances_of(question: str, expected: str, reply: str) -> Chances:
    return weighed(Reading(question, expected, reply), _shipped())


def weighed(reading: Reading, weights: Weights) -> Chances:
    whole = whole_signals(reading, weights)

    def chance_of(ending: Ending, caution: float = 0.0) -> tuple[float, int]:
        return _chance(weights["broken_off"], ending_signals(ending, whole, weights), caution), ending.place

    breaks = [chance_of(ending) for ending in reading.endings if not ending.is_on_subject]
    breaks += [chance_of(ending, _RUN_ON_CAUTION) for ending in reading.run_ons]
    broken_off, place = max(breaks, default=(0.0, 0))
    return Chances(
        _chance(weights["notice"], whole),
        broken_off,
        _chance(weights["repeated"], whole),
        max(whole["of_question"], whole["of_expected"]) >= _ON_SUBJECT,
        reading.reply[:place] if reading.may_go_on_at(place) else "",
    )


def whole_signals(reading: Reading, weights: Weights) -> Signals:
    subject = _weighted_sum(weights["notice_terms"], reading.subject_terms)
    return {
        **reading.signals,
        "wording": _weighted_sum(weights["notice_terms"], reading.terms),
        "canned_wording": _weighted_sum(weights["canned_terms"], reading.terms),
        "subject": subject,
    }


def ending_signals(ending: Ending, whole: Signals, weights: Weights) -> Signals:
    return {
        **ending.signals,
        "wording": _weighted_sum(weights["ending_terms"], ending.terms),
        "canned_wording": _weighted_sum(weights["canned_terms"], ending.terms),
        "subject": whole["subject"],
        "declines": whole["declines"],
    }


def _weighted_sum(weights: Mapping[str, float], signals: Signals) -> float:
    return weights["bias"] + sum(value * weights.get(name, 0.0) for name, value in signals.items())


def _chance(weights: Mapping[str, float], signals: Signals, caution: float = 0.0) -> float:
    return (1 + math.tanh((_weighted_sum(weights, signals) - caution) / 2)) / 2


@cache
def _shipped() -> Weights:
    return dict(json.loads(gzip.decompress(WEIGHTS.read_bytes()))["models"])
