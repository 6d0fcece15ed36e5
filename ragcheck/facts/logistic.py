"""Small logistic models over named signals, by which both graders weigh what they find."""

import json
import math
from collections.abc import Mapping
from functools import cached_property
from itertools import repeat
from operator import mul
from pathlib import Path

Signals = dict[str, float]
_NEAR_CERTAIN = 0.002


class Models:
    """The models of one weights file, which a script in `benchmarks/` writes."""

    def __init__(self, file: Path) -> None:
        self.file = file

    @cached_property
    def weights(self) -> dict[str, dict[str, float]]:
        """Each model's bias, and the weights of the signals that it uses."""
        return dict(json.loads(self.file.read_text(encoding="utf-8"))["models"])

    def probability(self, model: str, signals: Mapping[str, float]) -> float:
        weights = self.weights[model]
        weighed: float = sum(map(mul, signals.values(), map(weights.get, signals, repeat(0.0))))
        return 1 / (1 + math.exp(-max(-30.0, min(30.0, weights["bias"] + weighed))))


def log_odds(chance: float) -> float:
    chance = min(1 - _NEAR_CERTAIN, max(_NEAR_CERTAIN, chance))
    return math.log(chance / (1 - chance))
