"""Runs the entailment model over a reply and its expected answer, and keeps what it saw in each clause."""

import importlib.util
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from ragcheck.core.characters import writable
from ragcheck.core.errors import InputError, describe, missing_extra
from ragcheck.core.terminal import Terminal
from ragcheck.core.wording import shortened
from ragcheck.facts.model.clauses import Span
from ragcheck.facts.model.store import Store, Vectors, as_stored, key_of

MODEL = "MoritzLaurer/mDeBERTa-v3-base-xnli-multilingual-nli-2mil7"
LAYERS = (10, 12)  # the first knows best what is left unsaid, the last what is contradicted
WIDTH = 768
_LABELS = ("entailment", "neutral", "contradiction")
_MOST_TOKENS = 512
_BATCH_TOKENS = 1200
_QUIET_BELOW = 20  # pairs: fewer need no progress bar


@dataclass(frozen=True)
class Pair:
    """Two texts that the model reads together, with the places of their clauses."""

    premise: str  # the question and the expected answer
    hypothesis: str  # the reply
    premise_spans: tuple[Span, ...]
    hypothesis_spans: tuple[Span, ...]


@dataclass(frozen=True)
class Reading:
    """Each state is the mean over some tokens, in each of `LAYERS`."""

    logits: Vectors  # in the order of `_LABELS`
    summary: Vectors  # the state that the model's own verdict is read from
    premise: Vectors
    hypothesis: Vectors
    premise_clauses: Vectors
    hypothesis_clauses: Vectors

    @classmethod
    def unpack(cls, flat: Vectors, pair: Pair) -> "Reading":
        states = flat[len(_LABELS) :].reshape(-1, len(LAYERS) * WIDTH)
        summary, premise, hypothesis = states[:3]
        premise_clauses, hypothesis_clauses = np.split(states[3:], [len(pair.premise_spans)])
        return cls(flat[: len(_LABELS)], summary, premise, hypothesis, premise_clauses, hypothesis_clauses)


class EntailmentModel:
    """Loads only when the store lacks something."""

    def __init__(self, name: str, device: str, store: Store, terminal: Terminal) -> None:
        self._name, self._device, self._store, self._terminal = name, device, store, terminal
        self._loaded: tuple[Any, Any] | None = None
        self.computed = self.cached = 0

    def check(self) -> None:
        """Raises if the model cannot be had. The slow import of torch is spared if its files are at hand."""
        if not all(map(importlib.util.find_spec, ("torch", "transformers", "huggingface_hub"))):
            raise missing_extra("scorers=semantic", "semantic")
        from huggingface_hub import try_to_load_from_cache

        is_usual = self._name == MODEL and self._device == "cpu"
        if not (is_usual and isinstance(try_to_load_from_cache(MODEL, "model.safetensors"), str)):
            self.load()

    def key(self, pair: Pair) -> bytes:
        return key_of(self._name, LAYERS, *vars(pair).values())

    def has_read(self, pair: Pair) -> bool:
        return bool(self._store.get([self.key(pair)]))

    def read(self, pairs: Sequence[Pair]) -> list[Reading]:
        keys = {pair: self.key(pair) for pair in pairs}
        known = self._store.get(list(keys.values()))
        missing = [pair for pair, key in keys.items() if key not in known]
        self.cached += len(known)
        if missing:
            terminal = self._terminal if len(missing) >= _QUIET_BELOW else Terminal(quiet=True)
            batches = list(self._batches(missing))
            with terminal.progress("Entailment model, batches", len(batches)) as advance:
                for batch in batches:
                    fresh = dict(zip(map(keys.__getitem__, batch), self._run(batch), strict=True))
                    self._store.put(fresh)  # batch by batch, so that an interruption loses little
                    known |= fresh
                    self.computed += len(batch)
                    advance()
        return [Reading.unpack(known[keys[pair]], pair) for pair in pairs]

    def load(self) -> tuple[Any, Any]:
        if self._loaded is None:
            try:
                self._loaded = self._fetch(local_files_only=True)
            except (OSError, ValueError, TypeError):
                self._loaded = self._download()
        return self._loaded

    def _download(self) -> tuple[Any, Any]:
        if self._name == MODEL:
            self._terminal.say("Downloading the entailment model, once (about 600 MB).")
        try:
            return self._fetch(local_files_only=False)
        except Exception as error:  # the hub's client has errors of its own for each way to fail
            raise InputError(
                f"The entailment model '{self._name}' cannot be loaded. Its first use needs a connection to "
                "the Hugging Face hub; without one, set scorers.semantic.model to a folder that holds it.\n"
                f"{shortened(describe(error), 300)}"
            ) from error

    def _fetch(self, *, local_files_only: bool) -> tuple[Any, Any]:
        try:
            import torch
            from transformers import AutoModelForSequenceClassification, AutoTokenizer
            from transformers.utils import logging
        except ImportError as error:
            raise missing_extra("scorers=semantic", "semantic") from error
        if local_files_only:
            logging.disable_progress_bar()
        else:
            logging.enable_progress_bar()
        tokenizer = AutoTokenizer.from_pretrained(self._name, local_files_only=local_files_only)
        model = AutoModelForSequenceClassification.from_pretrained(
            self._name, local_files_only=local_files_only
        )
        config = model.config
        if (config.model_type, config.hidden_size, tuple(config.id2label.values())) != (
            "deberta-v2",
            WIDTH,
            _LABELS,
        ):
            raise InputError(f"'{self._name}' is not a copy of {MODEL}, which the scorer is fitted to.")
        try:
            # The file holds float16, which is slow on a CPU.
            return tokenizer, model.to(self._device, torch.float32).eval()
        except (RuntimeError, AssertionError) as error:
            raise InputError(
                f"scorers.semantic.device={self._device} cannot be used. Try cpu.\n{describe(error)}"
            ) from error

    def _encode(self, pairs: Sequence[Pair], **options: Any) -> Any:
        tokenizer, _ = self.load()
        sides = [writable(pair.premise) for pair in pairs], [writable(pair.hypothesis) for pair in pairs]
        return tokenizer(*sides, truncation=True, max_length=_MOST_TOKENS, **options)

    def _batches(self, pairs: Sequence[Pair]) -> Iterator[list[Pair]]:
        """Pairs of about one length go together, so that little work is spent on padding."""
        lengths = dict(zip(pairs, map(len, self._encode(pairs)["input_ids"]), strict=True))
        batch: list[Pair] = []
        for pair in sorted(pairs, key=lengths.__getitem__):
            if batch and (len(batch) + 1) * lengths[pair] > _BATCH_TOKENS:
                yield batch
                batch = []
            batch.append(pair)
        yield batch

    def _run(self, pairs: Sequence[Pair]) -> Iterator[Vectors]:
        import torch

        encoded = self._encode(pairs, padding=True, return_tensors="pt", return_offsets_mapping=True)
        ends = encoded.pop("offset_mapping")[..., 1].numpy()
        with torch.inference_mode():
            output = self.load()[1](**encoded.to(self._device), output_hidden_states=True)
        states = torch.cat([output.hidden_states[layer] for layer in LAYERS], dim=-1).cpu().numpy()
        for index, pair in enumerate(pairs):
            sides = np.array([-1 if side is None else side for side in encoded.sequence_ids(index)])
            yield pack(pair, output.logits[index].cpu().numpy(), states[index], sides, ends[index])


def pack(pair: Pair, logits: Vectors, states: Vectors, sides: Any, ends: Any) -> Vectors:
    """What `Reading.unpack` takes. `sides` says which text each token is of, and `ends` where it ends."""
    chosen = [np.arange(len(sides)) == 0, sides == 0, sides == 1]
    for side, spans in enumerate((pair.premise_spans, pair.hypothesis_spans)):
        for start, end in spans:
            inside = (sides == side) & (ends > start) & (ends <= end)
            chosen.append(inside if inside.any() else sides == side)  # truncation may have cut it off
    shares = np.array(chosen, np.float32)
    shares /= np.maximum(shares.sum(axis=1, keepdims=True), 1)
    return as_stored(np.concatenate([logits, (shares @ states).ravel()]))
