"""Gathers what speaks for and against each line of a reply: the model's reading, and the exact checks."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from ragcheck.core.assessment import Assessment, Conflict
from ragcheck.facts.logistic import Signals, log_odds
from ragcheck.facts.model.lines import Line
from ragcheck.facts.model.network import Floats
from ragcheck.facts.model.reader import Reader, Reading
from ragcheck.facts.model.shape import OfToken, OfWindow
from ragcheck.facts.model.windows import Framer
from ragcheck.facts.specifics import Specific
from ragcheck.text.normal import squeeze

CLOSE_UPS = 2  # for each window: its most suspect lines are read again, alone
_WORTH_A_CLOSE_UP = -2.5  # log odds
_CLEAR = 6.0  # log odds beyond this tell no more
_OF_VALUES = ("value", "bound", "swap", "crossing")


@dataclass(frozen=True, eq=False)
class Suspect:
    """A line of the reply, with all that is known of it."""

    line: Line
    reading: Reading
    tokens: Floats  # what the model says of each, by `OfToken`
    specifics: tuple[Specific, ...]
    by_rules: Conflict | None  # their likeliest conflict in this line
    signals: Signals


def suspects_in(
    reading: Reading, by_rules: Assessment, specifics: Sequence[Specific], framer: Framer, reader: Reader
) -> list[Suspect]:
    faults = {line: max(_faults(tokens)) for line, tokens in reading.reply.items()}
    ranked = sorted(faults, key=faults.__getitem__, reverse=True)
    suspects = []
    for line, tokens in reading.reply.items():
        signals = _reading_signals(reading, line, faults[ranked[0]])
        if line in ranked[:CLOSE_UPS] and faults[line] > _WORTH_A_CLOSE_UP:
            closer = reader.read(framer.close_up(reading.window, line))
            signals |= _close_up_signals(closer, line)
            tokens = (tokens + closer.reply[line]) / 2
        own = tuple(specific for specific in specifics if line.overlaps((specific.start, specific.end)))
        conflicts = [conflict for conflict in by_rules.conflicts if _is_in(line, conflict)]
        signals |= _exact_signals(own, conflicts)
        sources = (*reading.expected, *(excerpt.line for excerpt in reading.window.found_for(line)))
        signals["copied"] = float(squeeze(line.read) in squeeze("".join(other.read for other in sources)))
        signals["rules_invents"] = _invention(line, by_rules)
        conflict = max(conflicts, key=lambda conflict: conflict.probability, default=None)
        suspects.append(Suspect(line, reading, tokens, own, conflict, signals))
    return suspects


def _faults(tokens: Floats) -> tuple[float, float]:
    """The log odds that a line contradicts, and that it invents."""
    pooled = np.logaddexp.reduce(tokens[:, [OfToken.CONTRADICTS, OfToken.INVENTED]], axis=0)
    contradicts, invents = np.clip(pooled, -_CLEAR, _CLEAR).tolist()
    return contradicts, invents


def _reading_signals(reading: Reading, line: Line, worst: float) -> Signals:
    contradicts, invents = _faults(reading.reply[line])
    fault = max(contradicts, invents)
    return {
        "contradicts": contradicts,
        "invents": invents,
        "fault": fault,
        "behind_worst": worst - fault,
        "window_contradicts": float(reading.whole[OfWindow.CONTRADICTS]),
        "window_invents": float(reading.whole[OfWindow.INVENTS]),
        # Without a close-up, the first reading stands for it.
        "close_contradicts": contradicts,
        "close_invents": invents,
        "close_fault": fault,
    }


def _close_up_signals(closer: Reading, line: Line) -> Signals:
    contradicts, invents = _faults(closer.reply[line])
    return {
        "close_contradicts": contradicts,
        "close_invents": invents,
        "close_fault": max(contradicts, invents),
    }


def _exact_signals(specifics: Sequence[Specific], conflicts: Sequence[Conflict]) -> Signals:
    found = {specific.found for specific in specifics}
    of_values = max((c.probability for c in conflicts if c.kind in _OF_VALUES), default=0.0)
    of_words = max((c.probability for c in conflicts if c.kind not in _OF_VALUES), default=0.0)
    return {
        "nowhere": float("nowhere" in found),
        "elsewhere": float("elsewhere" in found),
        "derived": float("derived" in found),
        "all_expected": float(found == {"expected"}),
        "rules_value": max(0.0, 3 + log_odds(of_values)),
        "rules_words": max(0.0, 3 + log_odds(of_words)),
    }


def _invention(line: Line, by_rules: Assessment) -> float:
    is_claimed = any(c.status == "unsupported" and line.text in c.quote for c in by_rules.claims)
    return is_claimed * max(0.0, 1 + log_odds(by_rules.signals["invention"]))


def _is_in(line: Line, conflict: Conflict) -> bool:
    quote = conflict.reply_quote
    return bool(quote) and (quote in line.text or (line.text in quote and conflict.reply_words in line.text))
