"""Works out the settings that would find a reply which was not found."""

import itertools
import re
import shlex
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from ragcheck.core.errors import StopRun
from ragcheck.core.messages import message, sentences
from ragcheck.files.source_texts import field_of
from ragcheck.targets.conversation import CaptureError
from ragcheck.targets.reply_path import ReplyPath, is_reasoning_block
from ragcheck.targets.signs import CLOSING, NEWS, REASONING, SOURCES, TOOL, words_of

_PATHS_SHOWN = 8
_PATHS_WEIGHED = 500
_DEEPEST = 8
_REPLY_WORDS = {"answer", "reply", "response", "output", "text", "content", "delta", "token", "completion"}
_ASIDE = REASONING | SOURCES | TOOL | {"reference", "page", "prompt", "query", "question", "input", "debug"}
_NEWS = NEWS | {"node", "workflow", "created"}  # in an event's name
_LABELS = {"id", "type", "event", "role", "status", "model", "object", "at", "name", "url", "code", "reason"}
_PRESETS = {
    "dify": ReplyPath("$[event=message,agent_message].answer"),
    "flowise": ReplyPath("$[event=token].data", "chatMessageId"),
    "ragflow": ReplyPath("$[code=0].data[session_id!=].answer"),
    "rasa": ReplyPath("($|[:]).recipient_id"),
    "anthropic": ReplyPath("$[type=content_block_delta].delta", "$[type=message].stop_reason"),
    "openai_responses": ReplyPath("$[object=response].output"),
}

Named = tuple[str, Any]  # an event's name, or "", and its data


class ReplyNotFound(CaptureError):
    """The bot answered, but not where the settings look."""


class Misses:
    """Tells a wrong setting from one odd response, so that a run does not pay for many chats to learn it."""

    def __init__(self) -> None:
        self._count = 0
        self._has_found = False

    def found(self) -> None:
        self._has_found = True

    def missed(self, advice: str) -> None:
        self._count += 1
        if self._count > 1 and not self._has_found:
            raise StopRun(sentences(message("reply_path.keeps_missing"), advice))


def body_advice(data: Any, path: ReplyPath | None, question: str, *, presets: bool = True) -> str:
    """Says where `data` has text, but not what text: it may hold anything."""
    places = _places(data)
    weights = {place: _weight(place, [text], question) for place, text in places.items()}
    best = max(weights, key=weights.__getitem__, default=None)
    settings = {"target.reply": _widened(best, data)} if best and weights[best] else {}
    return _advice(path, "target.reply", settings, list(places), [data] if presets else [])


def stream_advice(events: Sequence[Named], path: ReplyPath | None, question: str) -> str:
    """Empty if no event holds anything like a reply."""
    pieces: dict[tuple[str, str], list[str]] = {}
    for name, data in events:
        for place, text in _places(data).items():
            pieces.setdefault((name, place), []).append(text)
    weights = {key: _weight(key[1], texts, question, key[0]) for key, texts in pieces.items()}
    best = max(weights, key=weights.__getitem__, default=None)
    if not (best and weights[best]):
        return ""
    name, place = best
    texts = list(filter(None, pieces[best]))
    grows = [later.startswith(earlier) for earlier, later in itertools.pairwise(texts)]
    settings = {
        "target.stream.delta": place if place != "$" or path else "",
        "target.stream.event": name,
        "target.stream.cumulative": "true" if sum(grows) > len(grows) / 2 else "",
    }
    places = list(dict.fromkeys(place for _, place in pieces))
    return _advice(path, "target.stream.delta", settings, places, [data for _, data in events])


def _advice(
    path: ReplyPath | None, option: str, settings: dict[str, str], places: list[str], samples: list[Any]
) -> str:
    typed = " ".join(f"{key}={shlex.quote(value)}" for key, value in settings.items() if value)
    preset = next((name for name, sign in _PRESETS.items() if any(map(sign.first, samples))), None)
    return sentences(
        message("reply_path.no_text", path=path.path) if path else message("reply_path.unclear"),
        message("reply_path.text_at", paths=places[:_PATHS_SHOWN]) if places else "",
        message("reply_path.preset", name=preset) if preset else "",
        message("reply_path.try", settings=typed) if typed else message("reply_path.set_it", option=option),
    )


def _weight(place: str, texts: list[str], question: str, event: str = "") -> float:
    """How likely it is to be the reply; 0 for a label, an echo of the question, reasoning or a source."""
    text = "".join(dict.fromkeys(texts)).strip()
    key = re.sub(r"(\.\d+)+$", "", place).rpartition(".")[2]
    last = words_of(key)
    is_aside = words_of(place, event) & _ASIDE and not words_of(key, event) & {"answer", "reply"}
    if is_aside or words_of(event) & _NEWS or last & _LABELS or text == question.strip():
        return 0
    weight = min(len(text), 200) * len(set(texts))
    weight *= 10 if (last | words_of(event)) & _REPLY_WORDS else 1
    # A last event may repeat the whole text, or only sum it up.
    return weight / (2 if words_of(event) & CLOSING else 1)


def _widened(place: str, data: Any) -> str:
    """A reply in several bubbles is all of them, and in a conversation it is the last message."""
    position = re.fullmatch(r"(.*)(?:^|\.)\d+([.\[].*|)", place)
    if not position or '"' in position[1]:
        return place
    start, rest = position.groups()
    items = ReplyPath(f"{start}[:]").values(data)
    step = "[-1]" if any(field_of(item, "role") for item in items) else "[*]"
    are_variants = words_of(start) & {"choices", "candidates"}
    return start + step + rest if ReplyPath(start + step + rest).text(data) and not are_variants else place


def _places(data: Any) -> dict[str, str]:
    return dict(itertools.islice(_texts(data, "", 0), _PATHS_WEIGHED))


def _texts(value: Any, place: str, depth: int) -> Iterator[tuple[str, str]]:
    if isinstance(value, str):
        yield place.lstrip(".") or "$", value
    elif depth < _DEEPEST and not (depth and is_reasoning_block(value)):
        fields = value if isinstance(value, Mapping) else getattr(value, "__dict__", {})
        for key, child in enumerate(value) if isinstance(value, list | tuple) else fields.items():
            if re.search(r"""["']|^\*?$""", str(key)):  # no path can name it
                continue
            step = f".{key}" if re.fullmatch(r"[\w-]+", str(key)) else f'["{key}"]'
            yield from _texts(child, place + step, depth + 1)
