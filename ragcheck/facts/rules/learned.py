"""What the rules have learnt, which `benchmarks/train_grader.py` writes."""

import json
from collections.abc import Mapping, Sequence
from functools import cache
from pathlib import Path

import numpy as np

from ragcheck.facts.logistic import Models, Signals

FOLDER = Path(__file__).parent / "fitted"
MODELS = Models(FOLDER / "weights.json")
probability = MODELS.probability


class Network:
    """A logistic model with one hidden layer, for signals that tell only in combination.

    Each signal has a row: its own weight, and then its weight in each hidden unit. So has "bias".
    The row "output" weighs these columns.
    """

    def __init__(self, rows: Mapping[str, Sequence[float]]) -> None:
        self._names = [name for name in rows if name not in ("bias", "output")]
        self._weights = np.array([rows[name] for name in self._names])
        self._bias, self._output = np.array(rows["bias"]), np.array(rows["output"])

    def chances(self, examples: Sequence[Signals]) -> list[float]:
        inputs = np.array([[signals[name] for name in self._names] for signals in examples])
        sums = inputs.reshape(len(examples), len(self._names)) @ self._weights + self._bias
        sums[:, 1:] = np.maximum(sums[:, 1:], 0)
        return list(((1 + np.tanh((sums @ self._output).clip(-30, 30) / 2)) / 2).tolist())


@cache
def table(name: str) -> dict[str, list[float]]:
    return dict(json.loads((FOLDER / f"{name}.json").read_text(encoding="utf-8")))


@cache
def network(name: str) -> Network:
    return Network(table(name))


def saturating(amount: float, half: float = 1.0) -> float:
    """From 0 towards 1, and a half at `half`: keeps a signal in the range that the models were fitted on."""
    return amount / (amount + half)
