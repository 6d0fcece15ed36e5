"""Fits a logistic model over very many terms, of which each example has few, with numpy alone."""

from collections import Counter
from collections.abc import Sequence

import numpy as np

from training.fitting import Example

STEPS = 150


def fit_sparse(examples: Sequence[Example], decay: float, smallest: float = 0.08) -> dict[str, float]:
    """Adam on the log loss. A term that one example has, or that weighs under `smallest`, is left out."""
    counts = Counter(term for example in examples for term in example.signals)
    columns = {term: column for column, term in enumerate(["bias", *(t for t, n in counts.items() if n > 1)])}
    kept = [
        {0: 1.0} | {columns[term]: value for term, value in example.signals.items() if term in columns}
        for example in examples
    ]
    starts = np.cumsum([0, *map(len, kept)])[:-1]
    rows = np.repeat(np.arange(len(kept)), list(map(len, kept)))
    places = np.array([column for row in kept for column in row])
    values = np.array([value for row in kept for value in row.values()], np.float32)
    labels, shares = np.array([(example.label, example.weight) for example in examples], np.float32).T
    weights, mean, square = np.zeros((3, len(columns)), np.float32)
    for step in range(1, STEPS + 1):
        chances = (1 + np.tanh(np.add.reduceat(weights[places] * values, starts) / 2)) / 2
        gradient = np.bincount(places, ((chances - labels) * shares)[rows] * values) + decay * weights
        mean += 0.1 * (gradient - mean)
        square += 0.02 * (gradient**2 - square)
        rate = 0.15 * (1 + np.cos(np.pi * step / STEPS))
        weights -= rate * mean / (1 - 0.9**step) / (np.sqrt(square / (1 - 0.98**step)) + 1e-8)
    fitted = zip(columns, weights.astype(float).round(2).tolist(), strict=True)
    return {term: weight for term, weight in fitted if abs(weight) >= smallest or term == "bias"}
