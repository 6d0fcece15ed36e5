"""What the http target makes of a response."""

import asyncio

import pytest
from hypothesis import given
from hypothesis import strategies as st

from ragcheck import Cause
from ragcheck.targets.http.events import Event, events_in
from ragcheck.targets.reply_path import ReplyPath
from tests.targets.api_server import ask, event, respond, stream

NDJSON = "application/x-ndjson"


def chunk(text=None, finish=None):
    return event({"choices": [{"delta": {"content": text}, "finish_reason": finish}]})


@pytest.mark.parametrize(
    ("response", "options", "text"),
    [
        (respond({"message": "success", "answer": "7일"}), {}, "7일"),
        (respond({"data": {"items": [{"t": "a"}, {"t": "b"}]}}), {"reply": "$.data.items[-1].t"}, "b"),
        (respond([{"text": "a"}, {"image": "x"}, {"text": "b"}]), {"reply": "[*].text"}, "a\nb"),
        (respond({"lines": ["a", "b"]}), {"reply": "lines"}, "a\nb"),
        (respond({"a.b": 7}), {"reply": "['a.b']"}, "7"),
        (respond({"choices": [{"message": {"content": "a"}, "finish_reason": "stop"}]}), {}, "a"),
        (respond('\ufeff{"reply": "7일"}'.encode()), {}, "7일"),
        (respond("7일".encode("cp949"), kind="text/plain; charset=euc-kr"), {}, "7일"),
        (respond(b"3000", kind="text/plain"), {}, "3000"),
        (respond((event("a") + event("b")).encode(), kind="text/plain"), {}, "ab"),
        (
            stream(": hello\n\n", event("환불은"), event("x", "ping"), event(" 7"), event("일")),
            {},
            "환불은 7일",
        ),
        (stream(event("Say "), event('"no"'), event(" or "), event("[1]")), {}, 'Say "no" or [1]'),
        (stream(event('"a\\n"'), event('"b"')), {}, "a\nb"),
        (stream(*(bytes([byte]) for byte in event({"delta": "환\u2028불"}).encode())), {}, "환\u2028불"),
        (stream(chunk(""), chunk("a"), chunk("b"), chunk(finish="stop")), {}, "ab"),
        (stream(chunk("a"), event("[DONE]"), end="hang"), {}, "a"),
        (stream(chunk("a"), "data: [DONE]"), {}, "a"),
        (stream("data: a\r\r", "data: [DONE]\r\r", end="hang"), {}, "a"),
        (stream("\ufeff", event("a"), event("b")), {}, "ab"),
        (stream("id: 1\n" + event("a"), ": ping\n\n", "retry: 5\n\n", event("b"), ": bye"), {}, "ab"),
        (stream(event({"delta": "a"}), 'data: {"delta": "b"}'), {}, "ab"),
        (stream(event("a"), kind="Text/Event-Stream"), {}, "a"),
        (stream('{"t": "a\u2028"}\r', '\n \n{"t"', ': "b"}\n', kind=NDJSON), {"reply": "t"}, "a\u2028b"),
        (stream(event({"t": "a"}), event({"t": "ab"})), {"stream": {"delta": "t", "cumulative": True}}, "ab"),
        (
            stream(event("thinking", "status"), event("a", "token"), event("all", "end")),
            {"stream": {"event": "token", "done": "end"}},
            "a",
        ),
        (
            stream(*(event({"type": kind, "t": "a"}) for kind in ("thought", "text", "stop"))),
            {"stream": {"delta": "t", "event": "text", "done": "stop"}},
            "a",
        ),
        (
            stream(event({"type": "text", "t": "a"}), event({"type": "stop", "t": "a"})),
            {"stream": {"delta": "t", "done": "stop"}},
            "a",
        ),
        (
            stream('{"t": "a", "done": false}\n', '{"t": "b", "done": true}', kind=NDJSON),
            {"reply": "t"},
            "ab",
        ),
    ],
)
def test_a_whole_reply(api, response, options, text):
    api.play(response)

    reply = ask("http", api.url, **options)

    assert (reply.text, reply.error, reply.detail) == (text, None, "")


@pytest.mark.parametrize(
    ("response", "options"),
    [
        (stream(chunk("환불은"), end="cut"), {}),
        (stream(chunk("환불은")), {}),
        (stream(chunk("환불은"), chunk(finish="length"), event("[DONE]")), {}),
        (stream(chunk("환불은"), event({"error": {"message": "overloaded"}}), event("[DONE]")), {}),
        (stream(event("환불은"), event("oops", "error")), {}),
        (stream(event({"delta": "환불은"}), 'data: {"delta": "7'), {}),
        (stream(event({"delta": "환불은"}), "data: {"), {}),
        (stream(event({"delta": "환불은"}), "dat"), {}),
        (stream(event("환불은"), "data:"), {}),
        (stream(event("환불은"), "event: message\nid: 2\n"), {}),
        (stream('{"t": "환불은"}\n{"t', kind=NDJSON), {"reply": "t"}),
        (stream("data: 환불은"), {}),
        (stream(event("환불은")), {"stream": {"done": "[DONE]"}}),
        (stream('{"t": "환불은", "done": false}\n', kind=NDJSON), {"reply": "t"}),
        (respond({"choices": [{"message": {"content": "환불은"}, "finish_reason": "length"}]}), {}),
        (stream(chunk("환불은"), end="hang"), {"timeout": 2.0}),
    ],
)
def test_a_reply_that_is_cut_off_is_incomplete(api, response, options):
    api.play(response)

    reply = ask("http", api.url, **options)

    assert (reply.text, reply.error) == ("환불은", Cause.INCOMPLETE_REPLY)


def test_a_bot_that_marked_one_end_must_mark_the_next(api):
    api.play(stream(event("Which order?"), event("[DONE]")), stream(event("It ships")))

    assert ask("http", api.url, turns=("A-1",)).error is Cause.INCOMPLETE_REPLY


@pytest.mark.parametrize(
    ("response", "options", "cause", "words"),
    [
        (respond({"message": "ok", "data": {"text": "a"}}), {}, Cause.TARGET_ERROR, "message, data.text"),
        (respond({"answer": "a", "output": "b"}), {}, Cause.TARGET_ERROR, "not clear"),
        (respond({"data": {"text": "a"}}), {"reply": "data"}, Cause.TARGET_ERROR, "no text at 'data'"),
        (respond({"answer": "a", "error": "quota"}), {}, Cause.INCOMPLETE_REPLY, "quota"),
        (respond({"error": "quota"}), {}, Cause.TARGET_ERROR, "quota"),
        (respond(b"<!DOCTYPE html><p>Log in", kind="text/html"), {}, Cause.TARGET_ERROR, "web page"),
        (respond(b"<h1>Log in</h1>", kind="text/html"), {}, Cause.TARGET_ERROR, "web page"),
        (respond(b"\x89PNG", kind="image/png"), {}, Cause.TARGET_ERROR, "image/png"),
        (respond(b"Busy", kind="text/plain"), {"reply": "a"}, Cause.TARGET_ERROR, "not JSON"),
        (respond(b'{"answer": "a'), {}, Cause.INCOMPLETE_REPLY, "cut-off JSON"),
        (respond({"answer": "a" * 1_000_001}), {}, Cause.INCOMPLETE_REPLY, "over 1,000,000"),
        (respond({"answer": None}), {"reply": "answer"}, Cause.NO_REPLY, "empty"),
        (respond([]), {"reply": "[*].text"}, Cause.NO_REPLY, "empty"),
        (respond(b"", 204), {}, Cause.NO_REPLY, "empty"),
        (stream(event({"piece": "a"})), {}, Cause.TARGET_ERROR, "Text is at: piece"),
        (stream(event("a", "token")), {}, Cause.TARGET_ERROR, "target.stream.event"),
        (stream(": waiting\n\n", end="hang"), {"timeout": 0.3}, Cause.NO_REPLY, "0.3 s"),
    ],
)
def test_what_is_not_a_reply_is_a_named_error(api, response, options, cause, words):
    api.play(response)

    reply = ask("http", api.url, **options)

    assert reply.error is cause
    assert words in reply.detail


def test_the_first_text_is_timed_apart_from_the_whole(api):
    api.play(stream(chunk(""), 0.2, chunk("a"), 0.2, chunk("b", "stop")))

    reply = ask("http", api.url)

    assert 0.2 <= reply.first_text_seconds < reply.total_seconds
    assert reply.total_seconds >= 0.4


LINES = st.lists(st.text(st.characters(codec="utf-8", exclude_characters="\r\n")), min_size=1, max_size=3)


@given(st.lists(LINES, max_size=4), st.sampled_from(["\n", "\r\n", "\r"]), st.integers(1, 9))
def test_events_do_not_depend_on_how_the_stream_is_split(events, line_end, size):
    text = "".join("".join(f"data: {line}{line_end}" for line in e) + line_end for e in events)

    async def pieces():
        for start in range(0, len(text), size):
            yield text[start : start + size]

    async def read():
        return [item async for item in events_in(pieces())]

    assert asyncio.run(read()) == [Event("\n".join(lines)) for lines in events if lines != [""]]


@given(st.lists(st.from_regex(r"[a-z가-힣_]{1,5}", fullmatch=True) | st.integers(0, 3), max_size=5))
def test_a_path_finds_what_was_put_there(steps):
    data = "found"
    for step in reversed(steps):
        data = [None] * step + [data] if isinstance(step, int) else {step: data}

    dotted = ".".join(map(str, steps))
    bracketed = "$" + "".join(f"[{step}]" if isinstance(step, int) else f".{step}" for step in steps)
    assert ReplyPath(dotted).text(data) == ReplyPath(bracketed).text(data) == "found"
