"""What a response, an event or a returned value says of itself: its kind, a failure, or an early stop."""

import json
import re
from collections.abc import Mapping
from functools import lru_cache
from typing import Any

from ragcheck.core.messages import message
from ragcheck.core.model import Cause
from ragcheck.targets.conversation import CaptureError
from ragcheck.targets.reply_path import ReplyPath, is_reasoning_block

# Words in an event's name.
REASONING = frozenset({"reasoning", "thinking", "think", "thought", "thoughts"})
SOURCES = frozenset(
    {"source", "sources", "citation", "citations", "references", "context", "contexts", "documents", "docs"}
)
TOOL = frozenset({"tool", "tools", "call", "mcp"})
CLOSING = frozenset({"end", "stop", "done", "finish", "finished", "complete", "completed", "final"})
EXTRAS = frozenset({"title", "suggestion", "suggestions", "suggested", "followup", "tts", "audio", "image"})
NEWS = frozenset({"status", "ping", "heartbeat", "progress", "log", "debug", "flow", "metadata", "usage"})
_ANSWER = frozenset({"answer", "reply"})
_HELPER = TOOL | {"function", "retrieval"}
_STEP = _HELPER | EXTRAS | {"node", "step", "iteration", "loop", "search", "log", "retry"}
_FAILURE = frozenset({"error", "failed", "failure", "exception"})

EVENTS_TEXT = ReplyPath(
    *("delta", "textDelta", "text", "content", "thought", "thinking", "answer", "data", "data.content")
)

_MARKED_AS_REASONING = ReplyPath(
    *(f"$[{key}=reasoning,thinking,thought,analysis].{key}" for key in ("channel", "phase", "kind", "role")),
    *(f"$[{key}=true].{key}" for key in ("thinking", "is_thinking", "is_reasoning")),
)
_MARKED_AS_ASIDE = ReplyPath(
    "($|choices.0.delta)[role=tool,function].role",
    "$[event=start,nextAgent].data",  # Flowise, whose start repeats the first token
    "$[event=end][data*=DONE].data",
)
_TOOL_KEYS = ("tool", "tool_name", "toolName", "tool_call_id", "toolCallId")
_STATUS_KEYS = ("code", "status", "status_code", "statusCode")
_FAILED_INSIDE = ReplyPath(
    "choices.0.error", "response.error", "$[event=workflow_finished].data[status=failed,stopped]"
)
_MESSAGE_KEYS = ("message", "msg", "error_message", "errorMessage", "detail")
_MESSAGES = ReplyPath(
    *("error.message", "error", "errorText", "errors.0.message", *_MESSAGE_KEYS),
    *("response.error.message", "data.message", "data.error", "data", "content"),
)
_STOP_REASONS = ReplyPath(
    "($|choices.0|candidates.0|delta|data|metadata|messageMetadata|response_metadata)"
    ".(finish_reason|finishReason|stop_reason|stopReason|done_reason)",
    "($|response).incomplete_details.reason",
    "($[object=response]|$[type=response.completed].response)[status=incomplete,cancelled].status",
    "$[type=response.incomplete,abort].type",
    "$[event=abort].event",
)
_NODES_STOP_REASON = ReplyPath(  # Flowise, of the node that ran last
    "($[event=agentFlowExecutedData].data|agentFlowExecutedData)[-1].data.output.responseMetadata"
    ".(finish_reason|finishReason|stop_reason|done_reason)"
)
_CUT_SHORT = frozenset(
    {"length", "max_tokens", "max_output_tokens", "model_length", "model_context_window_exceeded"}
    | {"content_filter", "safety", "recitation", "refusal", "error", "abort", "pause_turn"}
    | {"incomplete", "response.incomplete", "cancelled"}
)


def names_in(data: Any) -> list[str]:
    """Many APIs name an event inside its JSON."""
    names = (data.get("event"), data.get("type")) if isinstance(data, Mapping) else ()
    return [name for name in names if isinstance(name, str)]


@lru_cache(maxsize=256)
def words_of(*names: str) -> frozenset[str]:
    """`sourceDocuments` and `response.reasoning_text.delta` as their words."""
    return frozenset(word.lower() for name in names for word in re.findall(r"[A-Z]?[a-z]+|[A-Z]+", name))


def is_reasoning(data: Any, words: frozenset[str]) -> bool:
    is_named = bool(words & REASONING) and not words & _ANSWER
    return is_named or is_reasoning_block(data) or bool(_MARKED_AS_REASONING.first(data))


def is_sources(words: frozenset[str]) -> bool:
    return bool(words & SOURCES) and not words & (_ANSWER | {"text", "token"})


def is_aside(data: Any, words: frozenset[str]) -> bool:
    """A tool's output, a status or a suggested question may hold its text under the same key as the reply."""
    is_named = bool(words & (_HELPER | EXTRAS | NEWS)) and not words & _ANSWER
    return is_named or bool(_MARKED_AS_ASIDE.first(data))


def is_about_a_step(data: Any, words: frozenset[str]) -> bool:
    """A tool or a node may fail, and the bot still answer."""
    return bool(words & _STEP) or (isinstance(data, Mapping) and any(map(data.get, _TOOL_KEYS)))


def failure(
    data: Any, words: frozenset[str], path: ReplyPath | None = None, *, by_labels: bool = True
) -> str | None:
    """The server's message, if the data reports a failure. `path` takes the place of the status fields.

    Labels are those fields, and a name such as `payment_failed`: beside a reply, they may be its topic.
    """
    if path and (found := path.first(data)):
        return server_message(found if found is not True else data)
    if words & _FAILURE and (by_labels or words <= _FAILURE):
        return server_message(data)
    if not isinstance(data, Mapping):
        return None
    if _is_filled(data.get("error")) or (by_labels and not path and _has_bad_status(data)):
        return server_message(data)
    inside = _FAILED_INSIDE.first(data)
    return server_message(inside) if inside else None


def labels_count(data: Any) -> bool:
    """Beside a reply, 404 or `"success": false` may mean "no entry found". A 500 or a message says more."""
    if not isinstance(data, Mapping):
        return False
    is_down = any(re.fullmatch(r"5\d\d|40[138]|429|error", status) for status in _statuses(data))
    return is_down or any(isinstance(data.get(key), str) and data[key] for key in _MESSAGE_KEYS)


def likely_failure(data: Any) -> str | None:
    """For data with no reply in it. Beside a reply these prove nothing: some APIs' code for success is 1."""
    if not isinstance(data, Mapping):
        return None
    code = data.get("code")
    has_no_result = not any(isinstance(value, Mapping | list) and value for value in data.values())
    is_bad_code = isinstance(code, int) and code != 0 and not 200 <= code < 300
    is_bare_code = is_bad_code and has_no_result and (data.get("message") or data.get("msg"))
    return server_message(data) if is_bare_code or data.get("errors") else None


def server_message(data: Any) -> str:
    if isinstance(data, str):
        return data
    texts = (value for value in _MESSAGES.values(data) if isinstance(value, str) and value.strip())
    return next(texts, None) or json.dumps(data, ensure_ascii=False, default=str)


def check_not_cut_short(data: Any, *, has_text: bool = True) -> None:
    """Before any text, a node that stops early is only a step, such as a classifier with one token."""
    last = data[-1] if isinstance(data, list) and data else data
    for reason in _STOP_REASONS.values(last) + (_NODES_STOP_REASON.values(last) if has_text else []):
        if isinstance(reason, str) and reason.lower().replace("-", "_") in _CUT_SHORT:
            raise CaptureError(message("response.stopped_early", reason=reason), cause=Cause.INCOMPLETE_REPLY)


def _is_filled(error: Any) -> bool:
    """Some APIs always send the field, as {"code": 0, "message": ""}."""
    if isinstance(error, Mapping):
        code, said = str(error.get("code")).lower(), str(error.get("message") or "").lower()
        is_success = code in ("0", "200", "ok", "success") and said in ("", "ok", "success")
        return any(error.values()) and not is_success
    return bool(error) and str(error).lower() not in ("0", "none", "null", "false", "ok")


def _statuses(data: Mapping[str, Any]) -> list[str]:
    return [str(data[key]).lower() for key in _STATUS_KEYS if key in data]


def _has_bad_status(data: Mapping[str, Any]) -> bool:
    is_bad = any(re.fullmatch(r"[45]\d\d|error|fail(ed|ure)?", status) for status in _statuses(data))
    return is_bad or data.get("success") is False or data.get("ok") is False
