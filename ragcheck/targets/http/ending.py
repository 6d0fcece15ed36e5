"""Follows a stream's end marks, to tell a whole reply from one that was cut off."""

from typing import Any

from ragcheck.targets.reply_path import ReplyPath
from ragcheck.targets.signs import CLOSING, words_of

_FINISH_REASONS = ReplyPath(
    "choices.0.finish_reason", "candidates.0.finishReason", "done_reason", "stop_reason"
)
_CALLS_A_TOOL = ReplyPath(
    "choices.0[finish_reason=tool_calls,function_call]",
    "($|delta)[stop_reason=tool_use]",
    "$[type=finish][finishReason=tool-calls]",
    "response.output[-1][type=function_call]",
)
_USUAL_ENDS = ReplyPath(
    "$[type=message_stop,response.completed,finish,RUN_FINISHED].type",
    "delta[stop_reason=end_turn,stop_sequence]",
    "$[event=workflow_finished].data[status=succeeded,partial-succeeded]",
    "$[event=message_end].conversation_id",
    "$[event=end][data*=DONE].data",
    "$[code=0][data=true].data",
    "$[code=0].data[final=true].session_id",
)
_PROMISES_AN_END = ReplyPath(
    "$[choices!=]",
    "$[done=false]",
    "$[type=start-step,response.created]",
    "$[type=message_start].message[type=message]",
    "$[code=0].data[answer!=].session_id",  # RAGFlow, which ends with "data": true
)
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
        self._awaits_tool = False  # a server that runs the tool streams on, after any pause; another closes

    @property
    def is_missing(self) -> bool:
        return not (self.is_marked or self._awaits_tool) and (self._needs_mark or self._is_open)

    def is_last(self, text: str, names: list[str]) -> bool:
        """Whether this event is the one that `stream.done` names, or `[DONE]`."""
        return text.strip() in ("[DONE]", self._done) or self._done in names

    def note(self, text: str, names: list[str], data: Any, *, had_text: bool) -> None:
        self._has_begun |= "begin" in names
        opens = bool(_OPENERS.intersection(names)) or (self._has_begun and "item" in names)
        if had_text or opens:
            self.is_marked, self._awaits_tool = not self.takes_text, False
        self._is_open = opens or (self._is_open and not words_of(*names) & CLOSING)
        self.is_over = text.strip() == "[DONE]"
        is_final = self.is_last(text, names)
        if isinstance(data, dict):
            self._needs_mark |= bool(_PROMISES_AN_END.first(data))
            calls_a_tool = bool(_CALLS_A_TOOL.first(data))
            is_final |= data.get("done") is True or bool(_FINISH_REASONS.first(data) and not calls_a_tool)
            ends = bool(_USUAL_ENDS.first(data))
            self._awaits_tool |= calls_a_tool
            self.is_marked |= ends and not self._awaits_tool
        self.is_marked |= "done" in names
        if is_final:
            self.is_marked, self.takes_text = True, False
