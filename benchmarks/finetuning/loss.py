"""How far the model's findings on one example are from its targets."""

from collections.abc import Collection

import torch
from torch import Tensor
from torch.nn import functional

from finetuning.examples import Example
from ragcheck.facts.model.shape import OfToken, OfWindow


def losses_of(example: Example, of_tokens: Tensor, of_window: Tensor) -> dict[str, Tensor]:
    wanted, wanted_of_window = torch.from_numpy(example.of_tokens), torch.from_numpy(example.of_window)
    errors = _errors(of_tokens, wanted)
    known = (~wanted.isnan()).sum(0).clamp(min=1)
    reply, expected = example.input.reply.values(), example.input.expected.values()

    needed = errors[:, OfToken.NEEDED].sum() / known[OfToken.NEEDED]
    if not reply:
        return {"needed alone": 3 * needed}

    def rare(finding: OfToken, lines: Collection[slice], in_any: Tensor) -> Tensor:
        return _rare_loss(of_tokens[:, finding], wanted[:, finding], lines, in_any)

    losses = {
        "window": 0.4 * _errors(of_window, wanted_of_window).sum(),
        "needed": needed,
        "stated": errors[:, OfToken.STATED].sum() / known[OfToken.STATED],
        "disputed": errors[:, OfToken.DISPUTED].sum() / 60,
        "contradicts": rare(OfToken.CONTRADICTS, reply, wanted_of_window[OfWindow.CONTRADICTS]),
        "invented": rare(OfToken.INVENTED, reply, wanted_of_window[OfWindow.INVENTS]),
    }
    if expected and example.is_complete is not None:
        losses["missing"] = 0.6 * rare(OfToken.MISSING, expected, torch.tensor(1.0 - example.is_complete))
    if expected and example.is_right is not None:
        contradicts = _by_line(of_tokens[:, OfToken.CONTRADICTS], reply).logsumexp(0)
        missing = _by_line(of_tokens[:, OfToken.MISSING], expected).logsumexp(0)
        right = (-contradicts).sigmoid() * (-missing).sigmoid()
        losses["right"] = -0.7 * ((right if example.is_right else 1 - right) + 0.01).log()
    return losses


def _rare_loss(said: Tensor, target: Tensor, lines: Collection[slice], in_any: Tensor) -> Tensor:
    """A fault is a few tokens, so each line is also judged by its most suspect ones.

    Where no token is marked, `in_any` says whether the text has such a fault anywhere.
    """
    by_line = _by_line(said, lines)
    if target.isnan().all():
        return 0.7 * _errors(by_line.logsumexp(0), in_any)
    errors, is_fault = _errors(said, target), target == 1
    by_token = errors[is_fault].sum() / is_fault.sum().clamp(min=1) + errors[target == 0].sum() / 8
    line_targets = torch.stack([_any(target[line]) for line in lines])
    return 0.7 * _errors(by_line, line_targets).sum() + 0.35 * by_token


def _by_line(said: Tensor, lines: Collection[slice]) -> Tensor:
    return torch.stack([said[line].logsumexp(0) for line in lines])


def _errors(log_odds: Tensor, targets: Tensor) -> Tensor:
    """0 where the target is not known."""
    errors = functional.binary_cross_entropy_with_logits(log_odds, targets.nan_to_num(), reduction="none")
    return errors * ~targets.isnan()


def _any(targets: Tensor) -> Tensor:
    return targets.new_ones(()) if (targets == 1).any() else targets.max()
