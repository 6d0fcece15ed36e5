"""Fits linear read-outs of the model's states: is something wrong and where, and is each fact said?"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np
from labelled import WRONG_FACTS, Row, shape_of

from ragcheck.core.model import Case
from ragcheck.facts.model.opinion import Opinion, centred
from ragcheck.facts.model.windows import overlap

Probes = dict[str, np.ndarray]
DECAY = {
    "wrong": 0.3,
    "complete": 1.0,
    "stated": 1.0,
    "disputed": 2.0,
    "disputing": 2.0,
}  # for each number in a state
ESSENTIAL = 0.5  # a fact's weight


@dataclass(frozen=True)
class Sample:
    row: Row
    case: Case
    opinion: Opinion
    fold: int

    @property
    def source(self) -> str:
        if self.row.get("derived"):
            return "variations"
        return "support" if shape_of(self.row) == "support" else self.row["source"]

    @property
    def is_right(self) -> bool:
        is_scored = shape_of(self.row) == "scored"
        return not is_scored and bool(self.row.get("correct", self.row.get("verdict") == "PASS"))

    @property
    def is_wrong(self) -> bool:
        return self.row.get("kind") in WRONG_FACTS or self.row.get("label") == "contradiction"


def fit_probes(samples: Sequence[Sample], folds: int) -> tuple[Probes, list[Probes]]:
    """The probes by all samples, and by all but each fold."""
    lessons = [(*lesson, sample.fold) for sample in samples for lesson in _lessons(sample)]
    fitted: list[Probes] = [{} for _ in range(folds + 1)]
    for name, decay in DECAY.items():
        _, states, labels, fold = map(np.array, zip(*(x for x in lessons if x[0] == name), strict=True))
        centre, spread = states.mean(axis=0), states.std(axis=0)
        inputs, targets = (states - centre) / spread, 2.0 * labels - 1
        gram = inputs @ inputs.T
        for left_out, probes in enumerate(fitted):  # ridge regression in its dual form: rows are few
            kept = fold != left_out
            system = gram[kept][:, kept] + decay * inputs.shape[1] * np.eye(kept.sum(), dtype=np.float32)
            mean = targets[kept].mean()
            weights = (
                np.linalg.solve(system, (targets[kept] - mean).astype(np.float32)) @ inputs[kept] / spread
            )
            probes[name] = np.append(weights, mean - centre @ weights).astype(np.float32)
    return fitted[-1], fitted[:-1]


def _lessons(sample: Sample) -> Iterator[tuple[str, np.ndarray, bool]]:
    opinion, kind = sample.opinion, sample.row.get("kind")
    if shape_of(sample.row) not in ("support", "binary") or len(opinion.sights) > 1 or kind == "asks_details":
        return
    sight = opinion.sights[0]
    if kind or sample.is_right or sample.is_wrong:
        yield "wrong", sight.states, sample.is_wrong
    if sample.is_wrong:
        yield from _places(opinion)
        return
    yield "complete", sight.states, sample.is_right
    facts = [check for check in opinion.assessment.facts if opinion.sight_of(check)]
    facts = [check for check in facts if check.weight >= ESSENTIAL]
    if kind == "omits_branch":  # no label says which fact is left out, so the rules' guess is taken
        facts = sorted(facts, key=lambda check: check.credit)[:1]
    for check in facts:
        yield "stated", sight.state_of(opinion.texts.span_of(check)), sample.is_right


def _places(opinion: Opinion) -> Iterator[tuple[str, np.ndarray, bool]]:
    """Where the rules rightly found a contradiction, they teach the probes which clauses it lies in."""
    texts, sight, found = opinion.texts, opinion.sights[0], opinion.assessment.contradictions
    window, reading = sight.window, sight.reading
    sides = (
        ("disputed", texts.reference, window.reference_spans, reading.premise_clauses, "expected_quote"),
        ("disputing", texts.reply, window.reply_spans, reading.hypothesis_clauses, "reply_quote"),
    )
    for name, text, spans, states, field in sides:
        quotes = [quote for conflict in found if (quote := getattr(conflict, field)) in text]
        places = [(text.index(quote), text.index(quote) + len(quote)) for quote in quotes]
        marks = [any(overlap(span, place) for place in places) for span in spans]
        if any(marks) and not all(marks):
            yield from ((name, state, mark) for state, mark in zip(centred(states), marks, strict=True))
