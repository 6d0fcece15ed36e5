"""Tells a stream that has failed from one where only a step has, and the bot may still answer."""

from typing import Any

from ragcheck.core.messages import message
from ragcheck.targets import signs
from ragcheck.targets.conversation import CaptureError
from ragcheck.targets.reply_path import ReplyPath

_NODE = ReplyPath("metadata.nodeId")  # n8n
_NESTED_ERROR = ReplyPath("data.error")
_GIVES_UP = frozenset({"timeout", "cancelled", "canceled", "aborted", "interrupted"})


class Failures:
    """Each holds the server's message, until text follows it."""

    def __init__(self, path: ReplyPath | None) -> None:
        self.of_node = ""  # fails the reply
        self._of_step = ""  # fails one that is empty or has no end mark
        self._of_extra = ""  # fails one that is empty
        self._path = path
        self._speaking_nodes: set[str] = set()

    def is_failure(self, data: Any, names: list[str], words: frozenset[str]) -> bool:
        """Raises, unless the bot may still answer."""
        node = str(_NODE.first(data) or "")
        if "begin" in names:
            self._speaking_nodes.add(node)
        failure = signs.failure(data, words, self._path)
        if words & _GIVES_UP or _NESTED_ERROR.first(data):
            self._of_step = signs.server_message(data)
        if failure is None or words & signs.EXTRAS:
            self._of_extra = failure or signs.likely_failure(data) or self._of_extra
        elif signs.is_about_a_step(data, words):
            self._of_step = failure
        elif node and self._speaking_nodes and node not in self._speaking_nodes:
            self.of_node = failure  # n8n reports an agent's tool and the workflow's end alike
        else:
            raise CaptureError(message("response.error_event"), failure)
        return failure is not None

    def forget(self) -> None:
        self.of_node = self._of_step = self._of_extra = ""

    def check(self, *, has_text: bool, has_end_mark: bool) -> None:
        of_step = "" if has_text and has_end_mark else self._of_step
        if failure := self.of_node or of_step or ("" if has_text else self._of_extra):
            raise CaptureError(message("response.error_event"), failure)
