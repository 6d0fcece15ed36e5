"""Weighs the rules against the entailment model, through a differentiable copy of `revise`."""

from collections.abc import Sequence

import numpy as np
import torch
from labelled import shape_of
from torch import Tensor
from torch.nn.functional import binary_cross_entropy_with_logits

from ragcheck.config.loading import Loader
from ragcheck.config.overrides import Override
from ragcheck.core.assessment import MOST_ESSENTIAL, OMISSION_COST, Assessment
from ragcheck.core.terminal import Terminal
from ragcheck.facts.model.classifiers import Classifiers
from ragcheck.facts.model.grader import certainty_signals
from ragcheck.facts.model.opinion import Signals
from ragcheck.facts.model.revision import MARGIN, MOST_LOST, PLAIN_CONFLICT, is_settled
from training.probes import Sample

SETTINGS = Loader(Terminal(quiet=True)).load([Override("scorers", "semantic")]).settings
SOFTNESS = 0.04  # of a threshold, in points of score
DECAY = 0.1
SHARES = {"support": 1.0, "pairs": 1.5, "binary": 0.4, "scored": 1.0}  # of a row in the loss
WRONG_COST = 1.3  # of passing a wrong fact, against rejecting a right reply
_FLOOR = 0.3  # about what a reply earns for answering at all


class Logistic:
    def __init__(self, rows: Sequence[Signals]) -> None:
        self.names = ["bias", *sorted({name for row in rows for name in row})]
        self.inputs = torch.tensor([[{"bias": 1.0, **row}.get(n, 0.0) for n in self.names] for row in rows])
        self.weights = torch.zeros(len(self.names), requires_grad=True)

    def logits(self) -> Tensor:
        return self.inputs @ self.weights

    def as_json(self) -> dict[str, float]:
        return {name: round(w, 3) for name, w in zip(self.names, self.weights.tolist(), strict=True)}


def minimise(loss, models: Sequence[Logistic]) -> None:
    for model in models:
        model.weights.data.zero_()
    optimiser = torch.optim.LBFGS([m.weights for m in models], max_iter=120, line_search_fn="strong_wolfe")

    def step() -> Tensor:
        optimiser.zero_grad()
        total = loss() + DECAY * sum(model.weights[1:].square().sum() for model in models)
        total.backward()
        return total

    optimiser.step(step)


class Stack:
    def __init__(self, samples: Sequence[Sample], classifiers: Sequence[Classifiers]) -> None:
        facts, signals = [], []
        for index, (sample, own) in enumerate(zip(samples, classifiers, strict=True)):
            branches = {condition.fact for condition in sample.case.criteria.conditions}
            for check in sample.opinion.assessment.facts:
                sight = sample.opinion.sight_of(check)
                is_fixed = sight is None or is_settled(check)
                facts.append((index, check.weight, check.credit, is_fixed, check.fact in branches))
                signals.append({} if is_fixed else sample.opinion.credit_signals(check, sight, own))
        self._owner, self._weight, self._ruled, self._is_fixed, self._is_branch = map(
            torch.tensor, zip(*facts, strict=True)
        )
        self._credit = Logistic(signals)
        self._conflict = Logistic(
            [s.opinion.conflict_signals(h) for s, h in zip(samples, classifiers, strict=True)]
        )
        self._samples = samples
        self._suspicion = self._each(lambda s: s.opinion.assessment.suspicion)
        self._unfamiliarity = self._each(lambda s: s.opinion.unfamiliarity)
        self._say = self._each(lambda s: s.opinion.say)[self._owner]
        is_pair = self._each(lambda s: shape_of(s.row) == "pairs")
        self._share = self._each(lambda s: SHARES[shape_of(s.row)] * (s.row.get("kind") != "asks_details"))
        self._right, self._wrong = self._each(lambda s: s.is_right), self._each(lambda s: s.is_wrong)
        self._scored = self._each(lambda s: shape_of(s.row) == "scored")
        self._target = self._each(lambda s: s.row.get("human_score", s.row.get("model_score", 0)))
        self._short = (1 - is_pair) * (1 - self._scored) * (1 - self._right) * (1 - self._wrong)
        self._partial = self._each(lambda s: s.row.get("verdict") == "PARTIAL")
        self._unrelated = self._short * self._each(lambda s: s.row.get("verdict") == "FAIL")
        self._second = is_pair * (is_pair.cumsum(0) % 2 == 0)  # the second answer of a pair follows the first
        self._preference = self._each(lambda s: np.mean(s.row.get("human", {}).get("overall", 0)))

    def fit(self, included: np.ndarray) -> dict[str, dict[str, float]]:
        shares = self._share * torch.from_numpy(included)
        minimise(lambda: (self._losses() * shares).sum(), [self._credit, self._conflict])
        return {"credit": self._credit.as_json(), "conflict": self._conflict.as_json()}

    def verdicts(self) -> tuple[np.ndarray, np.ndarray]:
        """Each reply's score by the latest fit, and whether it passes."""
        with torch.no_grad():
            score, conflict = self._outcomes()
            final = torch.where(conflict >= 0.5, _contradicted(score), score).numpy()
        return final, final >= SETTINGS.thresholds.passing

    def _each(self, read) -> Tensor:
        return torch.tensor([float(read(sample)) for sample in self._samples])

    def _sum(self, by_fact: Tensor) -> Tensor:
        return torch.zeros(len(self._samples)).index_add(0, self._owner, by_fact)

    def _mean(self, by_fact: Tensor, weight: Tensor) -> Tensor:
        return self._sum(weight * by_fact) / (self._sum(weight) + 1e-9)

    def _most(self, by_fact: Tensor) -> Tensor:
        return torch.zeros(len(self._samples)).scatter_reduce(0, self._owner, by_fact, "amax")

    def _share_met(self, credit: Tensor, weight: Tensor) -> Tensor:
        missing = self._most(weight * (1 - credit)) / (self._most(weight) + 1e-9)
        is_few = self._sum((weight > 0).float()) <= MOST_ESSENTIAL
        return torch.minimum(self._mean(credit, weight), 1 - OMISSION_COST * missing * is_few)

    def _outcomes(self) -> tuple[Tensor, Tensor]:
        """Each reply's score before any contradiction, and the chance of one."""
        credit = ((self._credit.logits().sigmoid() - MARGIN) / (1 - 2 * MARGIN)).clamp(0, 1)
        change = torch.where(self._is_fixed, 0.0, self._say * (credit - self._ruled))
        lost = -self._mean(change, self._weight)
        credit = self._ruled + change * (MOST_LOST / lost.clamp(min=MOST_LOST))[self._owner]
        weights = SETTINGS.weights
        of_facts = weights["keyword"] + weights["semantic"]
        of_branches = weights["condition"] * (self._sum(self._is_branch.float()) > 0)
        score = of_facts * self._share_met(credit, self._weight) + weights["followup"]
        score = score + of_branches * self._share_met(credit, self._weight * self._is_branch)
        chance = self._conflict.logits().sigmoid()
        chance = chance + self._unfamiliarity * (torch.minimum(self._suspicion, chance) - chance)
        chance = torch.where(
            self._suspicion >= PLAIN_CONFLICT, torch.maximum(chance, self._suspicion), chance
        )
        return score / (of_facts + of_branches + weights["followup"]), chance

    def _losses(self) -> Tensor:
        score, conflict = self._outcomes()
        limits, clear = SETTINGS.thresholds, 1 - conflict
        passes, halfway = (
            ((score - limit) / SOFTNESS).sigmoid() for limit in (limits.passing, limits.partial)
        )
        final = clear * score + conflict * _contradicted(score)
        return (
            self._right * (_surprise(clear) + _surprise(passes))
            + self._wrong * WRONG_COST * (0.6 * _surprise(1 - clear * passes) + 0.4 * _surprise(conflict))
            + self._short * _surprise(1 - clear * passes)
            + self._partial * (0.5 * _surprise(clear) + 0.2 * _surprise(halfway))
            + self._unrelated * (0.3 * _surprise(clear) + 0.3 * _surprise(1 - halfway))
            + self._scored * (final - _FLOOR - (1 - _FLOOR) * self._target).square() * 25
            + self._second * (4 * (final - final.roll(1)) - self._preference).square() * 0.5
        )


def fit_certainty(samples: Sequence[Sample], revised: Sequence[Assessment]) -> dict[str, float]:
    """The chance that a reply is right. `revised` must come from models that did not see the reply."""
    pairs = [(s, after) for s, after in zip(samples, revised, strict=True) if s.source == "support"]
    model = Logistic([certainty_signals(after) for _, after in pairs])
    right = torch.tensor([float(sample.is_right) for sample, _ in pairs])
    minimise(lambda: binary_cross_entropy_with_logits(model.logits(), right, reduction="sum"), [model])
    return model.as_json()


def _contradicted(score: Tensor) -> Tensor:
    return torch.minimum(score, SETTINGS.thresholds.partial * (0.5 + 0.4 * score))


def _surprise(chance: Tensor) -> Tensor:
    return -(chance + 0.01).log()  # the floor keeps one mislabelled row from ruling the fit
