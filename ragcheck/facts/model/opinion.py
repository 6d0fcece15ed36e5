"""What the entailment model makes of one reply, as signals beside those of the rules."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from ragcheck.core.assessment import Assessment, FactCheck
from ragcheck.facts.model.classifiers import Classifiers
from ragcheck.facts.model.clauses import Span
from ragcheck.facts.model.entailment import Reading
from ragcheck.facts.model.store import Vectors
from ragcheck.facts.model.windows import Texts, Window, overlap

Signals = dict[str, float]

# In characters of both texts: the probes, fitted on support replies, count for less on longer ones.
_USUAL_LENGTH, _LONG_LENGTH = 700, 1600
_SAY_IN_ESSAYS = 0.25
_FROM_FACT = ("cover", "values_missing", "values_found")
_FROM_REPLY = ("overall", "unexplained", "brief", "impersonal")


@dataclass(frozen=True)
class Sight:
    """One window, and what the model saw in it."""

    window: Window
    reading: Reading

    @property
    def states(self) -> Vectors:
        return np.concatenate([self.reading.summary, self.reading.premise, self.reading.hypothesis])

    def share_of(self, fact: Span) -> Vectors:
        return np.array([overlap(fact, span) for span in self.window.reference_spans], np.float32)

    def state_of(self, fact: Span) -> Vectors:
        shares = self.share_of(fact)
        return np.asarray(shares @ self.reading.premise_clauses / shares.sum())

    def log_odds(self, label: int) -> float:
        logits = self.reading.logits
        return float(logits[label] - np.logaddexp.reduce(np.delete(logits, label)))

    def likeness(self) -> Vectors:
        """The cosine of each clause of the expected answer with each of the reply."""
        first, second = centred(self.reading.premise_clauses), centred(self.reading.hypothesis_clauses)
        norms = np.outer(np.linalg.norm(first, axis=1), np.linalg.norm(second, axis=1))
        return np.asarray(first @ second.T / np.maximum(norms, 1e-6))


@dataclass(frozen=True)
class Opinion:
    """The model's readings of one reply, beside the rules' assessment of it."""

    texts: Texts
    assessment: Assessment  # by the rules
    sights: Sequence[Sight]

    @cached_property
    def unfamiliarity(self) -> float:
        """0 for a support reply of usual length, rising to 1 for a very long one or an essay."""
        text = self.texts.reference + self.texts.reply
        size = len(text) + sum("가" <= character <= "힣" for character in text)  # a syllable says more
        length = (size - _USUAL_LENGTH) / (_LONG_LENGTH - _USUAL_LENGTH)
        return min(1.0, max(length, self.assessment.signals.get("essay", 0.0)))

    @property
    def say(self) -> float:
        """The model's share in a fact's credit. An essay is unlike anything that it was fitted on."""
        return 1 - (1 - _SAY_IN_ESSAYS) * self.assessment.signals.get("essay", 0.0)

    def sight_of(self, check: FactCheck) -> Sight | None:
        """None for a fact in a part of a very long expected answer that was not read."""
        span = self.texts.span_of(check)
        sight = max(self.sights, key=lambda sight: float(sight.share_of(span).sum()))
        return sight if sight.share_of(span).any() else None

    def credit_signals(self, check: FactCheck, sight: Sight, classifiers: Classifiers) -> Signals:
        signals = {
            "rules": check.credit,
            "rules_odds": log_odds(check.credit),
            "rules_coverage": self.assessment.coverage,
            **{name: check.signals.get(name, 0.0) for name in _FROM_FACT},
            **{name: self.assessment.signals.get(name, 0.0) for name in _FROM_REPLY},
            "stated": _bounded(classifiers.probe("stated", sight.state_of(self.texts.span_of(check)))),
            "complete": _bounded(classifiers.probe("complete", sight.states)),
            "entailed": sight.log_odds(0) / 4,
            "neutral": sight.log_odds(1) / 4,
        }
        # An answer of one fact is right by degrees, where a fact among several is stated or not.
        lone = float(len(self.texts.facts) == 1)
        return {**signals, "lone": lone, **{f"lone_{name}": lone * value for name, value in signals.items()}}

    def conflict_signals(self, classifiers: Classifiers) -> Signals:
        assessment, sight = self.assessment, self._most_suspect(classifiers)
        signals = {
            "rules": assessment.suspicion,
            "rules_odds": log_odds(assessment.suspicion),
            "rules_coverage": assessment.coverage,
            "rules_in_all": math.log1p(sum(conflict.probability for conflict in assessment.conflicts)),
            **{name: assessment.signals.get(name, 0.0) for name in _FROM_REPLY},
            "wrong": _bounded(classifiers.probe("wrong", sight.states)),
            "complete": _bounded(classifiers.probe("complete", sight.states)),
            "entailed": sight.log_odds(0) / 4,
            "contradicted": sight.log_odds(2) / 4,
        }
        for conflict in assessment.conflicts:
            name = f"rules_{conflict.kind}"
            signals[name] = max(conflict.probability, signals.get(name, 0.0))
        return signals

    def nearest_clause(self, check: FactCheck, sight: Sight) -> str:
        likeness = sight.share_of(self.texts.span_of(check)) @ sight.likeness()
        return self.texts.reply[slice(*sight.window.reply_spans[int(likeness.argmax())])]

    def disputed(self, classifiers: Classifiers) -> tuple[str, str]:
        """The clauses of the expected answer and of the reply that are likeliest to be at odds."""
        sight = self._most_suspect(classifiers)
        reading, window = sight.reading, sight.window
        odds = np.add.outer(
            classifiers.probe("disputed", centred(reading.premise_clauses)),
            classifiers.probe("disputing", centred(reading.hypothesis_clauses)),
        )
        facts = [self.texts.span_of(check) for check in self.texts.facts]
        is_fact = sum(sight.share_of(span) for span in facts) > np.zeros(1)
        odds = np.where(is_fact[:, np.newaxis], odds + sight.likeness(), -np.inf)
        first, second = divmod(int(odds.argmax()), odds.shape[1])
        return (
            self.texts.reference[slice(*window.reference_spans[first])],
            self.texts.reply[slice(*window.reply_spans[second])],
        )

    def _most_suspect(self, classifiers: Classifiers) -> Sight:
        return max(self.sights, key=lambda sight: classifiers.probe("wrong", sight.states).item())


def centred(clauses: Vectors) -> Vectors:
    """What sets each clause apart from the others of its text."""
    return np.asarray(clauses - clauses.mean(axis=0))


def log_odds(probability: float) -> float:
    return math.log((probability + 0.02) / (1.02 - probability)) / 4


def _bounded(score: Vectors) -> float:
    """Text unlike any that a probe was fitted on can give a wild score."""
    return math.tanh(score.item() / 2) * 2
