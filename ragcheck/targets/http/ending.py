"""Follows a stream's end marks, to tell a whole reply from one that was cut off."""

from typing import Any

from ragcheck.targets.reply_path import ReplyPath
from ragcheck.targets.signs import CLOSING, words_of

_FINISH_REASONS = ReplyPath(
    "choices.0.finish_reason", "candidates.0.finishReason", "done_reason", "stop_reason"
)
_GOES_ON = ("tool_calls", "function_call", "tool_use")  # a server that runs the tool streams on
_USUAL_ENDS = ReplyPath(
    "$[type=message_stop,response.completed,finish,RUN_FINISHED].type",
    "$[event=message_end].conversation_id",
    "$[event=end][data*=DONE].data",
    "$[code=0][data=true].data",
    "$[code=0].data[final=true].session_id",
)
_MORE = ReplyPath("$[code=0].data[answer!=].session_id")  # RAGFlow, which ends with "data": true
_OPENERS = frozenset({"content_block_delta", "response.created", "start-step", "text-start"})


class Ending:
    """After an end mark an error or the sources may still come, but after `[DONE]` nothing does."""

    def __init__(self, done: str | None, *, needs_mark: bool) -> None:
        self.is_marked = False
        self.is_over = False
        self.takes_text = True
        self._done = done
        self._needs_mark = needs_mark or bool(done)
        self._is_open = self._has_begun = False

    @property
    def is_missing(self) -> bool:
        return not self.is_marked and (self._needs_mark or self._is_open)

    def is_last(self, text: str, names: list[str]) -> bool:
        """Whether this event is the one that `stream.done` names, or `[DONE]`."""
        return text.strip() in ("[DONE]", self._done) or self._done in names

    def note(self, text: str, names: list[str], data: Any, *, had_text: bool) -> None:
        self._has_begun |= "begin" in names
        opens = bool(_OPENERS.intersection(names)) or (self._has_begun and "item" in names)
        if had_text or opens:
            self.is_marked = not self.takes_text
        self._is_open = opens or (self._is_open and not words_of(*names) & CLOSING)
        self.is_over = text.strip() == "[DONE]"
        is_final = self.is_last(text, names)
        if isinstance(data, dict):
            self._needs_mark |= "choices" in data or data.get("done") is False or bool(_MORE.first(data))
            reason = _FINISH_REASONS.first(data)
            is_final |= data.get("done") is True or bool(reason and reason not in _GOES_ON)
            self.is_marked |= bool(_USUAL_ENDS.first(data))
        self.is_marked |= "done" in names
        if is_final:
            self.is_marked, self.takes_text = True, False
