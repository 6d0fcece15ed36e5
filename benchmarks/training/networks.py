"""Fits the rules' networks, with numpy alone."""

import json
from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np

from ragcheck.facts.rules.learned import FOLDER, network, table
from training.fitting import Example

BATCH = 512


class Shape(NamedTuple):
    """A network that reads these signals, or all that it is given."""

    signals: str = ""
    hidden: int = 16
    decay: float = 3e-4
    steps: int = 2000


def fit_network(examples: Sequence[Example], shape: Shape, caution: float = 0) -> dict[str, list[float]]:
    """Adam on the log loss. `caution` is taken off the log odds."""
    names = shape.signals.split() or sorted(examples[0].signals)
    inputs = np.array([[example.signals[name] for name in names] for example in examples], np.float32)
    labels, shares = np.array([(example.label, example.weight) for example in examples], np.float32).T
    centre = inputs.mean(axis=0)
    inputs, shares = inputs - centre, shares / shares.mean() / BATCH
    random = np.random.default_rng(0)
    # The rows that `Network` reads: one for each signal, then the bias and the output.
    rows = random.normal(0, 0.3, (len(names) + 2, shape.hidden + 1)).astype(np.float32)
    rows[:, 0], rows[-2] = 0, 0
    rows[-2:, 0] = np.log(labels @ shares / ((1 - labels) @ shares)), 1
    mean, square, gradient = np.zeros((3, *rows.shape), np.float32)
    for step in range(1, shape.steps + 1):
        batch = random.integers(len(inputs), size=BATCH)
        given = inputs[batch]
        sums = given @ rows[:-2] + rows[-2]
        is_on = sums > 0
        is_on[:, 0] = True
        errors = ((1 + np.tanh(sums * is_on @ rows[-1] / 2)) / 2 - labels[batch]) * shares[batch]
        back = np.outer(errors, rows[-1]) * is_on
        gradient[:-2] = given.T @ back + shape.decay * rows[:-2]
        gradient[-2] = back.sum(axis=0)
        gradient[-1, 1:] = (errors @ (sums * is_on) + shape.decay * rows[-1])[1:]
        mean += 0.1 * (gradient - mean)
        square += 0.01 * (gradient**2 - square)
        rate = 0.01 * (1 + np.cos(np.pi * step / shape.steps))
        rows -= rate * mean / (1 - 0.9**step) / (np.sqrt(square / (1 - 0.99**step)) + 1e-8)
    rows[-2] -= centre @ rows[:-2]
    rows[-2, 0] -= caution
    in_use = rows[:, np.abs(rows[-1]) > 0.01].astype(float).round(3) + 0.0
    return dict(zip([*names, "bias", "output"], in_use.tolist(), strict=True))


def write_table(name: str, rows: Mapping[str, Sequence[float]]) -> None:
    lines = (f"{json.dumps(key, ensure_ascii=False)}: {json.dumps(row)}" for key, row in rows.items())
    (FOLDER / f"{name}.json").write_text("{\n" + ",\n".join(lines) + "\n}\n", encoding="utf-8")
    table.cache_clear()
    network.cache_clear()
