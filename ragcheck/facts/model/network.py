"""Runs the entailment model, a DeBERTa, with its adapter. It needs only NumPy."""

from collections.abc import Mapping
from pathlib import Path

import numpy as np
from numpy.lib.stride_tricks import as_strided
from numpy.typing import NDArray
from safetensors import safe_open
from safetensors.numpy import load_file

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
    position_rows,
)

Floats = NDArray[np.float32]
Weights = Mapping[str, Floats]

_WORDS = "deberta.embeddings.word_embeddings.weight"
_ROWS_AT_ONCE = 32  # these fit the processor's cache


class Network:
    """Holds the layers in memory. The word table is larger than they are, and stays on disk."""

    def __init__(self, weights_file: Path, adapter_file: Path) -> None:
        self._file = weights_file
        self._adapter = {name: part.astype(np.float32) for name, part in load_file(adapter_file).items()}
        self._word_norm = self._read("deberta.embeddings.LayerNorm.")
        self._pooler = self._read("pooler.dense.")
        table = self._read("deberta.encoder.rel_embeddings.")["weight"]
        positions = _normed(table, **self._read("deberta.encoder.LayerNorm."))
        self._layers = [
            _Layer(
                self._read(f"deberta.encoder.layer.{index}."),
                _under(self._adapter, f"layers.{index}."),
                positions,
            )
            for index in range(LAYERS)
        ]

    def run(self, ids: NDArray[np.int64], hints: Floats) -> tuple[Floats, Floats]:
        """The log odds of `OfToken` for each token, and those of `OfWindow`."""
        with safe_open(self._file, "np") as weights:
            table = weights.get_slice(_WORDS)
            words = np.concatenate([table[token : token + 1] for token in ids.tolist()]).astype(np.float32)
        states, rows = _normed(words, **self._word_norm), position_rows(len(ids))
        read = []
        for index, layer in enumerate(self._layers):
            if index == FIRST_TUNED:
                states = states + hints @ self._adapter["hints"]
            states = layer.run(states, rows)
            if index in READ_LAYERS:
                read.append(states)
        hidden = _gelu(self._head("token_hidden", np.concatenate([*read, hints], axis=1)))
        pooled = _gelu(_linear(states[:1], **self._pooler))
        return self._head("token_output", hidden), self._head("window_output", pooled)[0]

    def _head(self, name: str, states: Floats) -> Floats:
        return _linear(states, **_under(self._adapter, f"{name}."))

    def _read(self, prefix: str) -> Weights:
        """The file is opened afresh, so that the pages that were read do not stay in memory."""
        with safe_open(self._file, "np") as weights:
            names = [name for name in list(weights.keys()) if name.startswith(prefix)]
            return {name.removeprefix(prefix): weights.get_tensor(name).astype(np.float32) for name in names}


class _Layer:
    def __init__(self, weights: Weights, adapter: Weights, positions: Floats) -> None:
        self._maps = {
            name: {
                kind: np.concatenate([weights[f"{part}.{kind}"] for part in parts])
                for kind in ("weight", "bias")
            }
            for name, parts in PROJECTIONS.items()
        }
        self._norms = {name: _under(weights, f"{part}.") for name, part in NORMS.items()}
        # The adapter was trained with the position tables of the unchanged weights.
        queries, keys, _ = _by_head(_linear(positions, **self._maps["attend"]))
        self._position_queries, self._position_keys = queries * ATTENTION_SCALE, keys.copy()
        for name in PROJECTIONS if adapter else ():
            self._maps[name]["weight"] += adapter[f"{name}.up"] @ adapter[f"{name}.down"]

    def run(self, states: Floats, rows: NDArray[np.int64]) -> Floats:
        queries, keys, values = _by_head(_linear(states, **self._maps["attend"]))
        attended = [
            self._attend(head, queries[head] * ATTENTION_SCALE, keys[head], values[head], rows)
            for head in range(HEADS)
        ]
        merged = _linear(np.concatenate(attended, axis=1), **self._maps["merge"])
        states = _normed(states + merged, **self._norms["first_norm"])
        widened = _gelu(_linear(states, **self._maps["widen"]))
        return _normed(states + _linear(widened, **self._maps["narrow"]), **self._norms["last_norm"])

    def _attend(
        self, head: int, queries: Floats, keys: Floats, values: Floats, rows: NDArray[np.int64]
    ) -> Floats:
        scores = queries @ keys.T
        scores += _by_pair(queries @ self._position_keys[head, rows[::-1]].T)
        scores += _by_pair(keys @ self._position_queries[head, rows].T).T
        scores -= scores.max(axis=1, keepdims=True)
        np.exp(scores, out=scores)
        attended: Floats = scores @ values / scores.sum(axis=1, keepdims=True)
        return attended


def _by_pair(by_distance: Floats) -> Floats:
    """Each token's scores by other token: a slanted view of its scores by distance."""
    length = len(by_distance)
    row_step, step = by_distance.strides
    return as_strided(by_distance[:, length:], (length, length), (row_step - step, step))


def _by_head(joined: Floats) -> Floats:
    return joined.reshape(len(joined), 3, HEADS, WIDTH // HEADS).transpose(1, 2, 0, 3)


def _linear(states: Floats, weight: Floats, bias: Floats) -> Floats:
    output = states @ weight.T
    output += bias
    return output


def _normed(states: Floats, weight: Floats, bias: Floats) -> Floats:
    centred = states - states.mean(axis=1, keepdims=True)
    variance = np.einsum("ij,ij->i", centred, centred)[:, None] / WIDTH
    normed: Floats = centred / np.sqrt(variance + NORM_EPSILON) * weight + bias
    return normed


def _gelu(states: Floats) -> Floats:
    """In place, by the usual approximation, since NumPy has no error function."""
    for start in range(0, len(states), _ROWS_AT_ONCE):
        part = states[start : start + _ROWS_AT_ONCE]
        part *= 0.5 + 0.5 * np.tanh(part * (0.7978846 + 0.0356774 * part * part))
    return states


def _under(weights: Weights, prefix: str) -> Weights:
    return {name.removeprefix(prefix): part for name, part in weights.items() if name.startswith(prefix)}
