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
        self._unsure: list[str] | None = []  # the first pieces, while each has begun with the one before

    def take(self, piece: str, *, says_it_is_new: bool = False, closes: bool = False) -> None:
        if not piece:
            return
        if self._is_cumulative:
            self._capture.replace(piece)
        elif self._must_tell:
            self._tell(piece, says_it_is_new)
        elif closes:
            self._close_with(piece)
        elif not self._is_all_again(piece):
            self._capture.add(piece)

    def _close_with(self, piece: str) -> None:
        """Many streams send the whole text, or its last message, once more at their end."""
        text, again = _bare(self._capture.text), _bare(piece)
        if piece.strip() == self._capture.text or (len(text) >= _NO_ACCIDENT and again.startswith(text)):
            self._capture.replace(piece)
        elif not (len(again) >= _NO_ACCIDENT and text.endswith(again)):
            self._capture.add(piece)

    def _is_all_again(self, piece: str) -> bool:
        is_long = self._capture.is_in_pieces and len(piece) >= max(_NO_ACCIDENT, self._capture.size // 2)
        return is_long and piece.strip() == self._capture.text

    def _tell(self, piece: str, says_it_is_new: bool) -> None:
        """In "1", "1", "일" only the third piece shows that the second was new."""
        if not self._capture.text:
            self._capture.add(piece)
        elif self._repeats(piece, says_it_is_new or self._unsure is None):
            self._capture.replace(piece)
        else:
            if self._unsure and len(self._unsure) > 1:
                self._capture.replace("".join(self._unsure))
            self._capture.add(piece)
            self._unsure = None
        if self._unsure is not None:
            self._unsure.append(piece)

    def _repeats(self, piece: str, says_it_is_new: bool) -> bool:
        text = self._capture.text
        so_far = _bare(text[:_COMPARED])[: _COMPARED // 3]
        so_far = so_far[: max(_NO_ACCIDENT, len(so_far) - _HALF_A_MARK)]
        if len(so_far) < _NO_ACCIDENT and says_it_is_new:
            return False
        if not so_far:
            return piece.lstrip().startswith(text.removesuffix("</think>"))
        forms = (piece, _THOUGHT.sub("", piece))
        repeats = any(_bare(form[: 2 * _COMPARED]).startswith(so_far) for form in forms)
        self._is_cumulative = repeats and len(so_far) >= _NO_ACCIDENT and not says_it_is_new
        return repeats


def _bare(text: str) -> str:
    return _NOT_COMPARED.sub("", text)
