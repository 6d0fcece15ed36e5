"""The frozen entailment model in torch, with its adapter: low-rank changes, hints and heads."""

from pathlib import Path

import torch
from safetensors.torch import load_file
from torch import Tensor, nn
from torch.nn import functional

from ragcheck.facts.model.inputs import HINTS
from ragcheck.facts.model.shape import (
    ATTENTION_SCALE,
    FIRST_TUNED,
    HEADS,
    LAYERS,
    NORM_EPSILON,
    NORMS,
    PROJECTIONS,
    READ_LAYERS,
    WIDTH,
    OfToken,
    OfWindow,
    position_rows,
)

RANK = 16
HEAD_WIDTH = 192
LENGTH_STEP = 16  # torch compiles, and keeps, kernels for each length that it meets


class Projection(nn.Module):
    """A frozen linear map, plus `up @ down` where it is tuned."""

    def __init__(self, weight: Tensor, bias: Tensor, is_tuned: bool) -> None:
        super().__init__()
        self.frozen, self.bias = weight.T.contiguous(), bias
        self.is_tuned = is_tuned
        if is_tuned:
            self.down = nn.Parameter(torch.randn(RANK, weight.shape[1]) * weight.shape[1] ** -0.5)
            self.up = nn.Parameter(torch.zeros(weight.shape[0], RANK))

    def forward(self, states: Tensor) -> Tensor:
        states = states.to(self.frozen.dtype)
        output = torch.addmm(self.bias, states, self.frozen)
        if not self.is_tuned:
            return output
        return output.addmm_(states @ self.down.T.to(states.dtype), self.up.T.to(states.dtype))


class ByPair(torch.autograd.Function):
    """Turns each token's scores by distance into its scores by other token, with no gathering."""

    @staticmethod
    def forward(context, scores: Tensor) -> Tensor:
        return ByPair.view(scores)

    @staticmethod
    def backward(context, gradient: Tensor) -> Tensor:
        heads, length, _ = gradient.shape
        spread = gradient.new_zeros(heads, length, 2 * length + 1)
        ByPair.view(spread).copy_(gradient)
        return spread

    @staticmethod
    def view(scores: Tensor) -> Tensor:
        heads, length, distances = scores.shape
        return scores.as_strided((heads, length, length), (length * distances, distances - 1, 1), length)


class Layer(nn.Module):
    """One layer of DeBERTa. Its position tables stay as the hub's weights give them."""

    def __init__(self, weights: dict[str, Tensor], positions: Tensor, dtype: torch.dtype, is_tuned: bool):
        super().__init__()
        joined = {
            name: [torch.cat([weights[f"{part}.{kind}"] for part in parts]) for kind in ("weight", "bias")]
            for name, parts in PROJECTIONS.items()
        }
        for name, (weight, bias) in joined.items():
            self.add_module(name, Projection(weight.to(dtype), bias.to(dtype), is_tuned))
        self.norms = [(weights[f"{part}.weight"], weights[f"{part}.bias"]) for part in NORMS.values()]
        self.position_queries, self.position_keys, _ = _by_head(
            functional.linear(positions, *joined["attend"]).to(dtype)
        )

    def forward(self, states: Tensor, rows: Tensor, mask: Tensor) -> Tensor:
        queries, keys, values = _by_head(self.attend(states))
        queries = queries * ATTENTION_SCALE
        by_key_position = queries @ self.position_keys[:, rows.flip(0)].mT
        position_queries = self.position_queries[:, rows] * ATTENTION_SCALE
        by_query_position = torch.baddbmm(mask.to(keys.dtype), keys, position_queries.mT)
        by_position = ByPair.apply(by_key_position) + ByPair.apply(by_query_position).mT
        attention = torch.baddbmm(by_position, queries, keys.mT).softmax(-1)
        attended = (attention @ values).transpose(0, 1).reshape(-1, WIDTH)
        states = _normed(states + self.merge(attended), *self.norms[0])
        return _normed(states + self.narrow(functional.gelu(self.widen(states))), *self.norms[1])


class Network(nn.Module):
    """Reads one window. Its parameters are the adapter."""

    def __init__(self, weights_file: Path, dtype: torch.dtype) -> None:
        super().__init__()
        stored = load_file(weights_file)
        self.words = stored.pop("deberta.embeddings.word_embeddings.weight")

        def under(prefix: str) -> dict[str, Tensor]:
            return {
                key.removeprefix(prefix): t.float() for key, t in stored.items() if key.startswith(prefix)
            }

        self.word_norm = under("deberta.embeddings.LayerNorm.")
        table = stored["deberta.encoder.rel_embeddings.weight"].float()
        positions = _normed(table, **under("deberta.encoder.LayerNorm."))
        self.layers = nn.ModuleList(
            Layer(under(f"deberta.encoder.layer.{index}."), positions, dtype, index >= FIRST_TUNED)
            for index in range(LAYERS)
        )
        self.hints = nn.Parameter(torch.zeros(HINTS, WIDTH))
        self.token_hidden = nn.Linear(len(READ_LAYERS) * WIDTH + HINTS, HEAD_WIDTH)
        self.token_output = nn.Linear(HEAD_WIDTH, len(OfToken))
        self.pooler = under("pooler.dense.")
        self.window_output = nn.Linear(WIDTH, len(OfWindow))
        with torch.no_grad():  # start from the model's own labels
            entailed, neutral, contradicted = stored["classifier.weight"].float()
            start = [contradicted - entailed, neutral - entailed]
            self.window_output.weight.copy_(0.3 * torch.stack(start))
            rare = [OfToken.CONTRADICTS, OfToken.INVENTED, OfToken.DISPUTED, OfToken.MISSING]
            self.token_output.bias[rare] = -4.5

    def forward(self, ids: Tensor, hints: Tensor) -> tuple[Tensor, Tensor]:
        """The log odds of `OfToken` for each token, and those of `OfWindow`."""
        length, padding = len(ids), -len(ids) % LENGTH_STEP
        ids, hints = functional.pad(ids, (0, padding)), functional.pad(hints, (0, 0, 0, padding))
        mask = functional.pad(torch.zeros(length, 1), (0, 0, 0, padding), value=-1e4)
        states = _normed(self.words[ids].float(), **self.word_norm)
        rows = torch.from_numpy(position_rows(len(ids)))
        read = []
        for index, layer in enumerate(self.layers):
            if index == FIRST_TUNED:
                states = states + hints @ self.hints
            states = layer(states, rows, mask)
            if index in READ_LAYERS:
                read.append(states)
        hidden = self.token_hidden(functional.dropout(torch.cat([*read, hints], 1), 0.1, self.training))
        pooled = functional.gelu(functional.linear(states[0], **self.pooler))
        return self.token_output(functional.gelu(hidden))[:length], self.window_output(pooled)


def _normed(states: Tensor, weight: Tensor, bias: Tensor) -> Tensor:
    return functional.layer_norm(states, (WIDTH,), weight, bias, NORM_EPSILON)


def _by_head(joined: Tensor) -> tuple[Tensor, ...]:
    return joined.view(len(joined), 3, HEADS, -1).permute(1, 2, 0, 3).contiguous().unbind()
