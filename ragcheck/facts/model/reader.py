"""Has the model read a window, unless it has read the same one before."""

import hashlib
from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path

import numpy as np

from ragcheck.core.errors import InputError, describe
from ragcheck.facts.model.hub import TOKENIZER, WEIGHTS
from ragcheck.facts.model.inputs import input_of
from ragcheck.facts.model.lines import Line, LineCutter
from ragcheck.facts.model.network import Floats, Network
from ragcheck.facts.model.shape import OfToken, OfWindow
from ragcheck.facts.model.store import Store, as_stored
from ragcheck.facts.model.windows import Window

ADAPTER = Path(__file__).parent / "adapter.safetensors"
_MOST_REMEMBERED = 20_000  # windows, of about 8 kB each


@dataclass(frozen=True, eq=False)
class Reading:
    """What the model says of a window, as log odds. Each line has `OfToken` for each token."""

    window: Window
    expected: dict[Line, Floats]
    reply: dict[Line, Floats]
    whole: Floats  # by `OfWindow`


# A sweep's jobs and a baseline each build a grader, and share these.
_network = cache(Network)
_cutter = cache(LineCutter)


class Reader:
    """Loads the model only when the store lacks something."""

    def __init__(self, folder: Path, store: Store, adapter: Path = ADAPTER) -> None:
        self._folder, self._store, self._adapter = folder, store, adapter
        self._remembered: dict[bytes, Floats] = {}
        self.computed = self.cached = 0
        try:
            self.cutter = _cutter(folder / TOKENIZER)
        except Exception as error:  # the library raises no narrower kind
            raise InputError(
                f"{folder / TOKENIZER} cannot be read: {describe(error)}. Copy it again."
            ) from error

    def read(self, window: Window) -> Reading:
        given = input_of(window)
        key = hashlib.sha256(self._digest + given.ids.tobytes() + given.hints.tobytes()).digest()
        flat = self._remembered.get(key)
        if flat is None:
            flat = self._store.get(key)
            if flat is None or len(flat) != len(OfWindow) + len(given.ids) * len(OfToken):
                of_tokens, of_window = _network(self._folder / WEIGHTS, self._adapter).run(
                    given.ids, given.hints
                )
                flat = as_stored(np.concatenate([of_window, of_tokens.ravel()]))
                self._store.put(key, flat)
                self.computed += 1
            else:
                self.cached += 1
            if len(self._remembered) < _MOST_REMEMBERED:
                self._remembered[key] = flat
        of_tokens = flat[len(OfWindow) :].reshape(-1, len(OfToken))
        return Reading(
            window,
            {line: of_tokens[place] for line, place in given.expected.items()},
            {line: of_tokens[place] for line, place in given.reply.items()},
            flat[: len(OfWindow)],
        )

    @cached_property
    def _digest(self) -> bytes:
        return hashlib.sha256(self._adapter.read_bytes()).digest()
