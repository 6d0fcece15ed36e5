"""Joins a stream's pieces, where each is either new text or the whole text so far."""

import re
from typing import Literal

from ragcheck.targets.conversation import Capture

# A server may add citation marks or close a thinking block as it repeats the text.
_NOT_COMPARED = re.compile(r"</?think>|\[[^\[\]]{0,12}\]|##\d+\$\$|\W")
_THOUGHT = re.compile(r"(?s)^\s*<think>.*</think>")
_COMPARED = 300  # characters
_HALF_A_MARK = 4  # characters at the end of the text, such as "[ID:1"
_NO_ACCIDENT = 8  # characters that a new piece hardly repeats by chance


class Growth:
    """With `auto`, a piece that begins with the text so far takes its place."""

    def __init__(self, capture: Capture, cumulative: bool | Literal["auto"]) -> None:
        self._capture = capture
        self._is_cumulative = cumulative is True
        self._must_tell = cumulative == "auto"

    def take(self, piece: str, *, says_it_is_new: bool = False) -> None:
        if piece and (self._is_cumulative or (self._must_tell and self._repeats(piece, says_it_is_new))):
            self._capture.replace(piece)
        else:
            self._capture.add(piece)

    def _repeats(self, piece: str, says_it_is_new: bool) -> bool:
        text = self._capture.text
        so_far = _bare(text[:_COMPARED])[: _COMPARED // 3]
        so_far = so_far[: max(_NO_ACCIDENT, len(so_far) - _HALF_A_MARK)]
        if len(so_far) < _NO_ACCIDENT and says_it_is_new:
            return False
        if not so_far:
            return bool(text) and piece.lstrip().startswith(text.removesuffix("</think>"))
        forms = (piece, _THOUGHT.sub("", piece))
        repeats = any(_bare(form[: 2 * _COMPARED]).startswith(so_far) for form in forms)
        self._is_cumulative = repeats and len(so_far) >= _NO_ACCIDENT
        return repeats


def _bare(text: str) -> str:
    return _NOT_COMPARED.sub("", text)
