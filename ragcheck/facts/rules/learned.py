"""The fitted weights: small logistic models over named signals. `benchmarks/train_grader.py` writes them."""

import json
import math
from collections.abc import Mapping
from functools import cache
from itertools import repeat
from operator import mul
from pathlib import Path

WEIGHTS_FILE = Path(__file__).parent / "weights.json"

Signals = dict[str, float]


@cache
def models() -> dict[str, dict[str, float]]:
    """Each model's bias, and the weights of the signals that it uses."""
    return dict(json.loads(WEIGHTS_FILE.read_text(encoding="utf-8"))["models"])


def probability(model: str, signals: Mapping[str, float]) -> float:
    weights = models()[model]
    logit: float = weights["bias"] + sum(map(mul, signals.values(), map(weights.get, signals, repeat(0.0))))
    return 1 / (1 + math.exp(-max(-30.0, min(30.0, logit))))


def saturating(amount: float, half: float = 1.0) -> float:
    """From 0 towards 1, and a half at `half`: keeps a signal in the range that the models were fitted on."""
    return amount / (amount + half)
