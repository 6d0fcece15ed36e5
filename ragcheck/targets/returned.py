"""Reads what a Python function returns or yields: text, a `Reply`, or a RAG library's dict or object."""

from collections.abc import AsyncIterator, Iterator
from dataclasses import replace
from typing import Any

from ragcheck.core.messages import message, sentences
from ragcheck.core.model import Reply
from ragcheck.files.source_texts import field_of, source_texts
from ragcheck.targets import signs
from ragcheck.targets.advice import ReplyNotFound, body_advice
from ragcheck.targets.conversation import Capture, CaptureError
from ragcheck.targets.reply_path import ReplyPath, blocks_text, reply_text
from ragcheck.targets.side_parts import SidePaths

_AI = "[type=ai,AIMessageChunk]"
# LangChain's and LlamaIndex's messages, by themselves or as the last of a graph's state or of a result.
_MESSAGES = ReplyPath(
    f"($|answer|response|output|messages.-1){_AI}",
    "($|message|response|messages.-1)[role=assistant]",
)
_CONTENT = ReplyPath("content")
_CHAIN_RESULT = ReplyPath("$[source_documents!=].result", "$[query!=].result", "output_text")
_PIECE = ReplyPath("delta", "choices.0.delta.content", "$[type=text,token].(text|content)")
# What a tool found since the customer's last message: its documents, or else its text.
_TOOL_RESULTS = (ReplyPath("artifact"), ReplyPath("content"))


def streamed(result: Any) -> Iterator[Any] | AsyncIterator[Any] | None:
    """The pieces of a LlamaIndex response that is still being written."""
    if field_of(result, "response"):
        return None
    is_async_chat = field_of(result, "achat_stream") is not None
    pieces = result.async_response_gen() if is_async_chat else field_of(result, "response_gen")
    return pieces if isinstance(pieces, Iterator | AsyncIterator) else None


class Returned:
    """Gathers one call's reply."""

    def __init__(self, path: ReplyPath | None, sides: SidePaths, question: str) -> None:
        self.capture = Capture()
        self._path = path
        self._sides = sides
        self._question = question
        self._given = Reply()
        self._unread: Any = None

    def take_whole(self, value: Any) -> None:
        if not self._path and _is_text_with_documents(value):
            value = {"answer": value[0], "sources": value[1]}
        self.take_beside(value)
        self._take_text(value, self._text(value))

    def take_beside(self, value: Any) -> None:
        if value is None or isinstance(value, str):
            return
        for holder in (value, *_MESSAGES.values(value)):
            self.capture.add_thought(self._sides.reasoning(holder))
        self._cite(value)

    def take_piece(self, piece: Any) -> None:
        if piece is None or isinstance(piece, str):
            self._take_text(piece, self._text(piece))
            return
        if isinstance(piece, tuple) and len(piece) == 2 and field_of(piece[1], "langgraph_node"):
            piece = piece[0]
        words = signs.words_of(*signs.names_in(piece))
        if signs.is_reasoning(piece, words):
            self.capture.think(self._sides.reasoning(piece) or signs.EVENTS_TEXT.text(piece) or "")
            return
        self.capture.think(self._sides.reasoning(piece))
        self._cite(piece)
        if signs.is_sources(words):
            self.capture.cite(self._sides.of_source_event(piece))
        elif not (words & signs.TOOL or field_of(piece, "type") == "tool"):
            text = None if self._path else _PIECE.text(piece, "")
            self._take_text(piece, self._text(piece) if text is None else text)

    def whole(self) -> Reply:
        given = self._given
        if given.error:
            return replace(self.capture.failed(given.error, given.detail), error=given.error)
        if self._unread is not None and not self.capture.text:
            kind = message("function.not_text", kind=type(self._unread).__name__)
            advice = body_advice(self._unread, self._path, self._question, presets=False)
            raise ReplyNotFound(sentences(kind, advice))
        reply = self.capture.whole("returned")
        if given.staff or given.handed_off:  # then the bot need not have said anything
            reply = replace(reply, error=None, detail="", ended_by="returned")
        return replace(
            reply, staff=given.staff, handed_off=given.handed_off, alert=given.alert, told=given.told
        )

    def _text(self, value: Any) -> str | None:
        if value is None:
            return ""
        if isinstance(value, Reply) and not self._path:
            return value.text
        text = reply_text(value, self._path)
        if text is not None or self._path:
            return text
        usual = (*map(_CONTENT.text, _MESSAGES.values(value)), _CHAIN_RESULT.text(value), blocks_text(value))
        return next((text for text in usual if text is not None), None)

    def _take_text(self, value: Any, text: str | None) -> None:
        if isinstance(value, Reply):
            self._given = value
        words = signs.words_of(*signs.names_in(value))
        # Beside a text, a status is the function's own business.
        failure = signs.failure(value, words, by_labels=text is None)
        if failure is not None and not signs.is_about_a_step(value, words):
            raise CaptureError(message("response.error"), failure)
        if text is None:
            self._unread = value
            return
        self.capture.add(text)
        if not isinstance(value, str):
            for holder in (value, *_MESSAGES.values(value)):
                signs.check_not_cut_short(holder)

    def _cite(self, value: Any) -> None:
        self.capture.cite(self._sides.sources(value))
        if self._sides.sources_path:
            return
        messages = field_of(value, "messages")
        for said in _since_the_question(messages if isinstance(messages, list) else [value]):
            if field_of(said, "type") == "tool" and field_of(said, "status") != "error":
                found = (source_texts(path.values(said)) for path in _TOOL_RESULTS)
                self.capture.cite(next(filter(None, found), []))


def _is_text_with_documents(value: Any) -> bool:
    return isinstance(value, tuple) and list(map(type, value)) == [str, list]


def _since_the_question(messages: list[Any]) -> list[Any]:
    asked = [index for index, said in enumerate(messages) if field_of(said, "type") == "human"]
    return messages[asked[-1] :] if asked else messages
