"""What was fitted on top of the entailment model. `benchmarks/train_semantic.py` writes both files."""

import json
import math
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np

from ragcheck.facts.model.store import Vectors
from ragcheck.files.writing import write_json

FORMAT_VERSION = 1
_PROBES = Path(__file__).with_name("probes.npz")
_WEIGHTS = Path(__file__).with_name("weights.json")


@dataclass(frozen=True)
class Classifiers:
    """Small fitted models that turn the entailment model's states into probabilities."""

    probes: Mapping[str, Vectors]  # linear read-outs of the model's states; the last number is the bias
    models: Mapping[str, Mapping[str, float]]  # logistic models over named signals

    def probe(self, name: str, states: Vectors) -> Vectors:
        return states @ self.probes[name][:-1] + self.probes[name][-1:]

    def probability(self, name: str, signals: Mapping[str, float]) -> float:
        weights = self.models[name]
        total = weights["bias"] + sum(weights.get(key, 0.0) * value for key, value in signals.items())
        return (1 + math.tanh(total / 2)) / 2

    def save(self) -> None:
        np.savez_compressed(_PROBES, allow_pickle=False, **self.probes)
        write_json(_WEIGHTS, {"format_version": FORMAT_VERSION, "models": self.models})


@cache
def fitted_classifiers() -> Classifiers:
    with np.load(_PROBES) as probes:
        return Classifiers(dict(probes), json.loads(_WEIGHTS.read_text("utf-8"))["models"])
