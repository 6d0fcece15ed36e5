"""The rules' fitted weights, which `benchmarks/train_grader.py` writes."""

from pathlib import Path

from ragcheck.facts.logistic import Models

MODELS = Models(Path(__file__).parent / "weights.json")
probability = MODELS.probability


def saturating(amount: float, half: float = 1.0) -> float:
    """From 0 towards 1, and a half at `half`: keeps a signal in the range that the models were fitted on."""
    return amount / (amount + half)
