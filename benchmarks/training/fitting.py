"""Fits one logistic model to labelled signals, with numpy alone."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np

from ragcheck import write_json
from ragcheck.facts.logistic import Models, Signals

STEPS = 400


class Example(NamedTuple):
    signals: Signals
    label: float
    weight: float = 1.0
    suspects: Sequence[tuple[str, Signals]] = ()  # of a wrong reply, where no span says which is true


class Prior(NamedTuple):
    """Which signals a model reads, and which way each may count.

    Left free, a model learns its authors' habits: that a reply on topic is more likely wrong, say, since
    wrong replies were written to stay on topic.
    """

    rising: str = ""
    falling: str = ""
    either: str = ""
    decay: float = 0.3

    @property
    def signs(self) -> dict[str, int]:
        sides = ((self.rising, 1), (self.falling, -1), (self.either, 0))
        return {name: sign for names, sign in sides for name in names.split()}


def fit(examples: Sequence[Example], prior: Prior) -> dict[str, float]:
    """Adam on the log loss, keeping each weight on its side of zero."""
    named = prior.signs
    inputs = np.array([[example.signals.get(name, 0.0) for name in named] for example in examples])
    centre = inputs.mean(axis=0)
    inputs = np.column_stack([np.ones(len(examples)), inputs - centre])
    labels, shares = np.array([(example.label, example.weight) for example in examples]).T
    signs, decay = np.array([0, *named.values()]), np.array([0, *[prior.decay] * len(named)])
    weights, mean, square = np.zeros((3, len(signs)))
    for step in range(1, STEPS + 1):
        chances = (1 + np.tanh(inputs @ weights / 2)) / 2
        gradient = ((chances - labels) * shares) @ inputs + decay * weights
        mean += 0.1 * (gradient - mean)
        square += 0.02 * (gradient**2 - square)
        rate = 0.08 * (1 + np.cos(np.pi * step / STEPS))
        weights -= rate * mean / (1 - 0.9**step) / (np.sqrt(square / (1 - 0.98**step)) + 1e-8)
        weights[weights * signs < 0] = 0
    weights[0] -= centre @ weights[1:]
    fitted = zip(["bias", *named], weights.round(2).tolist(), strict=True)
    return {name: weight for name, weight in fitted if weight or name == "bias"}


def write_models(models: Models, names: Iterable[str]) -> None:
    weights = {name: models.weights[name] for name in sorted(names)}
    write_json(models.file, {"format_version": 1, "models": weights})
