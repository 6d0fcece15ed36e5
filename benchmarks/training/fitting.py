"""Fits the grader's models together, through a differentiable copy of its arithmetic.

No row says which statement is essential or which suspicion is true. Only the reply has a label, so the
models are fitted to make the reply's score and verdict come out right.
"""

from collections import defaultdict
from collections.abc import Callable, Sequence

import torch
from labelled import WRONG_FACTS, Row
from torch import Tensor
from torch.nn.functional import binary_cross_entropy_with_logits, softplus

from ragcheck import Settings
from ragcheck.core.assessment import MOST_ESSENTIAL, OMISSION_COST
from ragcheck.facts.rules.assess import MARGIN, worded_share
from ragcheck.facts.rules.importance import ASIDE_BELOW, BRANCH_FROM
from ragcheck.facts.rules.learned import Signals
from training.examples import Example
from training.priors import BLEND, CONFLICT, CREDIT, FREE, IMPORTANCE, Prior

DEFAULTS = Settings()
SOFTNESS = 0.05  # of a threshold, in points of score
DECAY = {"importance": 0.1, "credit": 0.1, "blend": 0.02}
CONFLICT_DECAY = 0.1
DERIVED = 0.3  # what a derived row counts for
GRADED = 6.0  # and a row with a score in place of a verdict
RIGHT = 1.15  # what rejecting a right reply costs, against passing a wrong one
WRONG = 1.0  # what missing a contradiction costs
OTHER_AUTHOR = 3.0  # the few support rows from outside the repository count for more
STEPS = 160


class Linear:
    def __init__(self, rows: Sequence[Signals], bias: float = 0.0, prior: Prior = FREE) -> None:
        self.names = sorted(filter(prior.admits, {name for row in rows for name in row}))
        self._signs = torch.tensor([float(prior.sign(name)) for name in self.names])
        self.inputs = torch.tensor([[row.get(name, 0.0) for name in self.names] for row in rows])
        self._first_bias = bias
        self.reset()

    def reset(self) -> None:
        self.weights = torch.zeros(len(self.names), requires_grad=True)
        self.bias = torch.tensor(self._first_bias, requires_grad=True)

    def constrain(self) -> None:
        with torch.no_grad():
            self.weights[self.weights * self._signs < 0] = 0

    def logits(self) -> Tensor:
        return self.inputs @ self.weights + self.bias

    def as_json(self) -> dict[str, float]:
        weights = {"bias": self.bias.item(), **dict(zip(self.names, self.weights.tolist(), strict=True))}
        return {name: round(weight, 2) for name, weight in weights.items()}


class Fit:
    def __init__(self, examples: Sequence[Example]) -> None:
        self.examples = examples
        facts = [fact for example in examples for fact in example.facts]
        self._owner = torch.tensor([i for i, example in enumerate(examples) for _ in example.facts])
        self._ruled = torch.tensor([-1.0 if fact.ruled is None else fact.ruled for fact in facts])
        self._is_branch = torch.tensor([fact.is_branch for fact in facts])
        self._cover = torch.tensor([fact.credit["own_cover"] for fact in facts])
        self._worded = torch.tensor([worded_share(fact.credit) for fact in facts])
        self._essay = torch.tensor([fact.credit["essay"] for fact in facts])
        self._followup = torch.tensor([float(not example.evades) for example in examples])
        self.models = {
            "importance": Linear([fact.importance for fact in facts], 0.0, IMPORTANCE),
            "credit": Linear([fact.credit for fact in facts], 0.0, CREDIT),
            "blend": Linear([fact.credit for fact in facts], -1.5, BLEND),
        }
        suspicions = defaultdict(list)
        for index, example in enumerate(examples):
            for kind, signals in example.suspicions:
                suspicions[kind].append((index, signals))
        self._suspects = {
            kind: torch.tensor([index for index, _ in found]) for kind, found in suspicions.items()
        }
        self.models |= {
            kind: Linear([s for _, s in found], -2.0, CONFLICT) for kind, found in sorted(suspicions.items())
        }
        self._labels = _Labels(examples)

    def train(self, included: Tensor) -> None:
        for model in self.models.values():
            model.reset()
        parameters = [tensor for model in self.models.values() for tensor in (model.weights, model.bias)]
        optimiser = torch.optim.Adam(parameters, lr=0.15, fused=True)
        schedule = torch.optim.lr_scheduler.CosineAnnealingLR(optimiser, STEPS)
        for _ in range(STEPS):
            optimiser.zero_grad()
            loss = (self._labels.losses(*self.outcomes()) * included).sum() + self._hint_loss(included)
            for name, model in self.models.items():
                loss = loss + DECAY.get(name, CONFLICT_DECAY) * model.weights.square().sum()
            loss.backward()
            optimiser.step()
            schedule.step()
            for model in self.models.values():
                model.constrain()

    def outcomes(self, softly: bool = True) -> tuple[Tensor, Tensor]:
        """Each reply's score before any contradiction, and the logit of its strongest suspicion.

        `softly` takes a smooth maximum, so that every suspicion gets a gradient.
        """
        count = len(self.examples)
        chance = self.models["importance"].logits().sigmoid()
        top = torch.zeros(count).scatter_reduce(0, self._owner, chance, "amax")
        weight = softplus((chance / top[self._owner] - ASIDE_BELOW) / (1 - ASIDE_BELOW), beta=30)
        credit = (self.models["credit"].logits().sigmoid() - MARGIN) / (1 - 2 * MARGIN)
        blend = torch.maximum(self._essay, self.models["blend"].logits().sigmoid())
        credit = blend * self._worded + (1 - blend) * credit.clamp(0, 1)
        credit = torch.where(self._ruled < 0, credit, self._ruled)
        in_branch = (self._is_branch & (weight >= BRANCH_FROM)).float()
        keyword, condition = self._share(weight, credit), self._share(weight * in_branch, credit)
        shares = DEFAULTS.weights
        branching = shares["condition"] * (self._sum(in_branch) > 1)
        score = shares["keyword"] * keyword + branching * condition + shares["followup"] * self._followup
        owners = torch.cat(list(self._suspects.values()))
        logits = torch.cat([self.models[kind].logits() for kind in self._suspects])
        strongest = (
            torch.full((count,), 1e-9).index_add(0, owners, (2 * logits.clamp(-20, 20)).exp()).log() / 2
        )
        if not softly:
            strongest = torch.full((count,), -20.0).scatter_reduce(0, owners, logits, "amax")
        return score / (shares["keyword"] + branching + shares["followup"]), strongest

    def _share(self, weight: Tensor, credit: Tensor) -> Tensor:
        worst = torch.zeros(len(self.examples)).scatter_reduce(0, self._owner, weight * (1 - credit), "amax")
        is_few = self._sum((weight > 0.05).float()) <= MOST_ESSENTIAL
        return torch.minimum(
            self._sum(weight * credit) / (self._sum(weight) + 1e-9), 1 - OMISSION_COST * worst * is_few
        )

    def _sum(self, by_fact: Tensor) -> Tensor:
        return torch.zeros(len(self.examples)).index_add(0, self._owner, by_fact)

    def _hint_loss(self, included: Tensor) -> Tensor:
        """What a right but concise reply keeps is essential, and what it drops is an aside."""
        concise = (self._labels.is_concise * included)[self._owner]
        kept = (self._cover * 2.5 - 0.25).clamp(0, 1)
        losses = binary_cross_entropy_with_logits(self.models["importance"].logits(), kept, reduction="none")
        return 0.3 * (losses * concise).sum()


class _Labels:
    def __init__(self, examples: Sequence[Example]) -> None:
        def column(of_row: Callable[[Row], float]) -> Tensor:
            return torch.tensor([float(of_row(example.row)) for example in examples])

        self.share = column(
            lambda row: DERIVED if row.get("derived") else OTHER_AUTHOR if row["named"] else 1
        )
        self.is_concise = column(lambda row: row.get("kind") == "concise")
        self.right = column(lambda row: row.get("verdict") == "PASS")
        self.partial = column(lambda row: row.get("verdict") == "PARTIAL")
        self.wrong = column(lambda row: row.get("kind") in WRONG_FACTS)
        self.beside = column(lambda row: row.get("verdict") == "FAIL") * (1 - self.wrong)
        self.scored = column(lambda row: "model_score" in row)
        self.target = column(lambda row: row.get("model_score", 0))

    def losses(self, score: Tensor, suspicion: Tensor) -> Tensor:
        limits, weights = DEFAULTS.thresholds, DEFAULTS.weights
        clear = 1 - suspicion.sigmoid()
        passes = ((score - limits.passing) / SOFTNESS).sigmoid()
        halfway = ((score - limits.partial) / SOFTNESS).sigmoid()
        floor = weights["followup"] / (weights["followup"] + weights["keyword"])
        graded = clear * (score - floor) / (1 - floor)
        return self.share * (
            self.right * RIGHT * (_surprise(clear) + _surprise(passes))
            + self.partial * (0.7 * _surprise(clear) + _surprise(1 - passes) + 0.3 * _surprise(halfway))
            + self.wrong * (0.6 * _surprise(1 - clear * passes) + WRONG * _surprise(1 - clear))
            + self.beside
            * (_surprise(1 - clear * passes) + 0.4 * _surprise(1 - halfway) + 0.2 * _surprise(clear))
            + self.scored * GRADED * (graded - self.target).square()
        )


def _surprise(chance: Tensor) -> Tensor:
    return -(chance + 0.01).log()  # the floor keeps one mislabelled row from ruling the fit
