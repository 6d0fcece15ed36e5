"""The shape of the model, which training and grading share."""

from enum import IntEnum

import numpy as np
from numpy.typing import NDArray

WIDTH, HEADS, LAYERS = 768, 12, 12
FIRST_TUNED = 4  # the hints enter before this layer, and the adapter changes no earlier one
READ_LAYERS = (8, 11)  # the findings are read from the outputs of these
NORM_EPSILON = 1e-7
ATTENTION_SCALE = (3 * WIDTH / HEADS) ** -0.5
_BUCKETS, _FARTHEST = 256, 511

# The hub's names for a layer's parts. "attend" joins its query, key and value.
PROJECTIONS = {
    "attend": ("attention.self.query_proj", "attention.self.key_proj", "attention.self.value_proj"),
    "merge": ("attention.output.dense",),
    "widen": ("intermediate.dense",),
    "narrow": ("output.dense",),
}
NORMS = {"first_norm": "attention.output.LayerNorm", "last_norm": "output.LayerNorm"}


class OfToken(IntEnum):
    """What the model says of each token, as log odds."""

    CONTRADICTS = 0  # of the reply
    INVENTED = 1
    NEEDED = 2  # of the expected answer
    STATED = 3
    DISPUTED = 4
    MISSING = 5  # needed, and not stated


class OfWindow(IntEnum):
    """What the model says of a whole window, as log odds."""

    CONTRADICTS = 0
    INVENTS = 1


def position_rows(length: int) -> NDArray[np.int64]:
    """The row of the position table for each distance between two tokens, from -length to length."""
    distance = np.arange(-length, length + 1)
    exact = _BUCKETS // 2
    far = np.ceil(np.log(np.maximum(abs(distance), exact) / exact) / np.log(_FARTHEST / exact) * (exact - 1))
    bucket = np.where(abs(distance) <= exact, distance, np.sign(distance) * (far + exact))
    return np.array(np.clip(bucket + _BUCKETS, 0, 2 * _BUCKETS - 1), np.int64)
