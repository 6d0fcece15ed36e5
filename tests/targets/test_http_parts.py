"""What plain `target=http` makes of errors, reasoning and sources, and its advice when it finds no reply."""

import json
import shlex

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import ragcheck
from ragcheck import Cause
from ragcheck.core.messages import worded
from ragcheck.targets import signs
from ragcheck.targets.advice import body_advice, stream_advice
from ragcheck.targets.conversation import Capture
from ragcheck.targets.http import stream as stream_module
from ragcheck.targets.http.growth import Growth
from ragcheck.targets.reply_path import ReplyPath
from ragcheck.targets.side_parts import SidePaths
from tests.targets.api_server import ask, event, respond, stream
from tests.targets.test_presets import ANSWER, SECRET, WHOLE, lines, sse

TEXT = {"delta": "7일"}
STOP = {"choices": [{"delta": {"content": "7일"}, "finish_reason": "stop"}]}
BLOCK = {"type": "text", "text": "7일"}
ASIDES = ("status", "function_result", "retrieval", "suggestions")
FLOWISE = (
    ("start", "7"),
    ("agentFlowEvent", "INPROGRESS"),
    ("token", "7"),
    ("token", "일"),
    ("end", "[DONE]"),
)
PING = event({"type": "ping"})


@pytest.mark.parametrize(
    "response",
    [
        sse(TEXT, {"event": "error", "message": "boom"}, end="hang"),
        sse(TEXT, {"type": "RUN_ERROR", "message": "boom"}, end="hang"),
        stream(event(TEXT), event({"type": "error", "errorText": "boom"}), PING, PING, end="hang"),
        sse(TEXT, {"type": "response.failed", "response": {"error": {"message": "boom"}}}),
        sse(TEXT, {"code": 500, "message": "boom"}, end="hang"),
        stream(event(STOP), 0.1, event({"error": {"message": "boom"}}), end="hang"),
        sse({"type": "tool_result", "error": "boom"}, "[DONE]"),
        lines({"type": "item", "content": "7일"}, {"type": "error", "content": "boom"}, end="hang"),
        lines('0:"7일"', '3:"boom"', kind="text/plain"),
        respond({"code": 102, "message": "boom", "data": None}),
        respond({"success": False, "answer": "Sorry.", "message": "boom"}),
        respond([{"status": "error", "detail": "boom"}]),
        respond({"errors": [{"message": "boom"}]}),
        respond({"answer": "boom", "code": 500, "data": "boom"}),
        sse(TEXT, {"type": "node_error", "message": "boom"}),
        sse(TEXT, {"type": "timeout", "message": "boom"}),
        sse(TEXT, {"data": {"error": "boom"}}),
    ],
)
def test_a_failure_inside_a_200_ends_the_chat_with_the_servers_message(api, response):
    api.play(response)

    reply = ask("http", api.url)

    assert (bool(reply.error), reply.ended_by) == (True, "error")
    assert reply.detail.endswith("It sent: boom")


@pytest.mark.parametrize(
    ("response", "options"),
    [
        *((respond({"answer": "7일", "code": code, "error": None}), {}) for code in (0, 1, 200, 20000, "OK")),
        (respond({"answer": "7일", "error": {"code": 0, "message": ""}, "status": "incomplete"}), {}),
        (respond({"answer": "7일", "error": {"code": "OK", "message": "success"}}), {}),
        (respond({"answer": "7일", "code": 500}), {"error": "failure"}),
        *(
            (respond({"answer": "7일", **label}), {})
            for label in ({"status": 404}, {"success": False}, {"type": "payment_failed"}, {"type": "item"})
        ),
        (sse(TEXT, {"type": "tool_error", "message": "x"}, "[DONE]"), {}),
        (sse({"choices": [{"delta": {"content": "7일"}, "finish_reason": "tool_calls"}]}), {}),
        (sse({"choices": [{"delta": {"role": "tool", "content": "doc"}}]}, STOP), {}),
        (sse(STOP), {"reply": "choices[0].message.content"}),
        (sse({"type": "done", "answer": "7일"}), {}),
        (respond({"output": [{"type": "reasoning"}, {"type": "message", "content": [BLOCK]}]}), {}),
        (
            sse(*({"type": kind, "t": "x"} for kind in ASIDES), {"t": "7일"}, {"type": "final", "t": "7일"}),
            {"reply": "t"},
        ),
        (
            sse(*({"event": name, "data": text} for name, text in FLOWISE)),
            {"stream": {"delta": "data"}},
        ),
        (
            stream(
                event({"type": "message_delta", "delta": {"stop_reason": "tool_use"}}),
                event({"type": "message_stop"}),
                0.2,
                event(TEXT),
            ),
            {},
        ),
        (sse({"type": "tool_result", "status": "failed", "error": "x"}, TEXT), {}),
        (sse({"type": "begin"}, {"type": "answer_with_sources", **TEXT}, {"type": "title_error"}), {}),
        (sse({"choices": [{"delta": {}, "finish_reason": "tool_calls"}]}, STOP, "[DONE]"), {}),
        (sse(STOP, end="hang"), {}),
        (sse(STOP, end="cut"), {}),
        (stream(event("7일"), event("bye", "done"), end="hang"), {}),
        (sse(TEXT, {"type": "response.completed"}, end="hang"), {}),
        (lines('0:"7일"', 'd:{"finishReason":"stop"}', kind="text/plain", end="hang"), {"reply": "x"}),
        (lines({"type": "begin"}, {"type": "item", "content": "7일"}, {"type": "end"}), {}),
        (sse({"type": "response.function_call_arguments.delta", "delta": "{}"}, TEXT), {}),
        (stream(event("Searching", "status"), event(TEXT)), {}),
        (stream('{"answer": "7일"}'), {}),
        (sse({"t": "30일"}, {"event": "message_replace", "t": "7일"}), {"reply": "t"}),
        (sse({"delta": "30일"}, {"type": "retract"}, TEXT), {}),
        (
            sse({"event": "log", "t": "x"}, {"event": "message", "t": "7일"}),
            {"stream": {"delta": "t", "event": "message"}},
        ),
    ],
)
def test_what_only_looks_like_a_failure_or_like_text_is_neither(api, monkeypatch, response, options):
    monkeypatch.setattr(stream_module, "WAIT_AFTER_END", 0.05)
    api.play(response)

    reply = ask("http", api.url, **options)

    assert (reply.text, reply.error, reply.detail) == ("7일", None, "")


@pytest.mark.parametrize(
    "response",
    [
        sse(TEXT, {"type": "message_delta", "delta": {"stop_reason": "max_tokens"}}),
        sse(TEXT, {"type": "finish", "finishReason": "length"}),
        sse(TEXT, {"candidates": [{"finishReason": "MAX_TOKENS"}]}),
        sse(TEXT, {"type": "response.incomplete"}),
        sse(TEXT, {"type": "response.completed", "response": {"status": "incomplete"}}),
        sse(TEXT, {"type": "finish-step", "finishReason": "length"}, "[DONE]"),
        lines('0:"7일"', 'e:{"finishReason":"length","isContinued":false}', kind="text/plain"),
        respond({"answer": "7일", "finishReason": "length"}),
    ],
)
def test_a_stop_at_the_token_limit_is_incomplete(api, response):
    api.play(response)

    reply = ask("http", api.url)

    assert (reply.text, reply.error) == ("7일", Cause.INCOMPLETE_REPLY)


@pytest.mark.parametrize(
    ("response", "options"),
    [
        (respond({"answer": "7일", "reasoning": "hm", "sources": [{"title": "t", "text": "doc"}]}), {}),
        (
            respond({"answer": "7일", "x": {"why": "hm", "hits": [{"p": "doc"}]}, "sources": ["no"]}),
            {"reasoning": "x.why", "sources": "x.hits[*].p"},
        ),
        (
            sse({"why": "h"}, {"why": "m", "hits": ["doc"]}, TEXT, {"type": "end", "hits": ["doc"]}),
            {"reasoning": "why", "sources": "hits", "stream": {"done": "end"}},
        ),
        (stream(event("hm", "thinking"), event([{"content": "doc"}], "sources"), event("7일")), {}),
        (
            sse({"type": "reasoning-delta", "delta": "hm"}, TEXT, {"type": "source", "content": "doc"}),
            {"stream": {"delta": "delta"}},
        ),
        (sse({"channel": "analysis", "t": "hm"}, {"t": "7일", "documents": ["doc"]}), {"reply": "t"}),
        (
            respond({"parts": [{"thought": True, "text": "hm"}, {"text": "7일"}], "contexts": ["doc"]}),
            {"reply": "parts[*].text"},
        ),
    ],
)
def test_reasoning_and_sources_come_beside_the_text(api, response, options):
    api.play(response)

    reply = ask("http", api.url, **options)

    assert (reply.text, reply.reasoning, reply.sources, reply.told) == ("7일", "hm", ("doc",), None)


def test_a_key_is_hidden_in_every_part(api, monkeypatch):
    monkeypatch.setenv("BOT_TOKEN", SECRET)
    api.play(respond({"answer": "a", "reasoning": SECRET, "sources": [SECRET]}))

    reply = ask("http", api.url, query={"k": "{{env.BOT_TOKEN}}"})

    assert (reply.reasoning, reply.sources, api.requests[0].path) == ("***", ("***",), f"/?k={SECRET}")


@pytest.mark.parametrize(
    ("response", "advice"),
    [
        (
            respond(
                {
                    "message": "success",
                    "data": {"query": "환불은?", "text": ANSWER, "docs": [{"text": "x" * 99}]},
                }
            ),
            "target.reply=data.text",
        ),
        (respond([{"say.it": "환불은"}, {"say.it": "7일"}]), """target.reply='[*]["say.it"]'"""),
        (
            sse(
                {"type": "status", "text": "찾는 중입니다"},
                *({"type": "piece", "text": text} for text in "7일"),
            ),
            "target.stream.delta=text target.stream.event=piece",
        ),
        (sse({"r": "7"}, {"r": "7일"}), "target.stream.delta=r target.stream.cumulative=true"),
        (stream(event("7", "token"), event("일", "token"), event("bye", "end")), "target.stream.event=token"),
    ],
)
def test_a_run_stops_early_and_resumes_with_the_settings_that_it_names(api, tmp_path, response, advice):
    api.play(response)
    questions = tmp_path / "questions.json"
    questions.write_text(
        json.dumps([{"question": "환불은?" + "?" * n, "keywords": ["7일"]} for n in range(9)])
    )
    common = {"url": api.url, "questions": questions, "concurrency": 1}

    lost = ragcheck.run("target=http", out=tmp_path / "lost", **common)
    paid = len(api.requests)
    found = ragcheck.run(*shlex.split(advice), resume=lost.folder)

    assert paid == 2
    assert all(
        worded(lost.results[0].reply.detail, tongue).endswith(f": {advice}") for tongue in ("en", "ko")
    )
    assert [result.verdict for result in found.results] == ["PASS"] * 9


@pytest.mark.parametrize(
    "case",
    ["dify-chat", "flowise-stream", "ragflow-body", "rasa-stream", "anthropic-stream", "anthropic-body"],
)
def test_a_presets_shape_is_named(api, case):
    api.play(WHOLE[case][0])

    assert f"target={case.partition('-')[0]} " in ask("http", api.url).detail


def test_one_odd_response_among_good_ones_does_not_stop_the_run(api, tmp_path):
    api.play(
        respond({"answer": "7일"}), respond({"card": "a"}), respond({"card": "b"}), respond({"answer": "7일"})
    )
    questions = tmp_path / "questions.json"
    questions.write_text(json.dumps([{"question": text, "keywords": ["7일"]} for text in "abcd"]))

    run = ragcheck.run("target=http", url=api.url, questions=questions, concurrency=1, out=tmp_path / "r")

    assert [result.verdict for result in run.results] == ["PASS", "ERROR", "ERROR", "PASS"]


@given(st.lists(st.text("환불은 7일.ab", min_size=1, max_size=12), min_size=1, max_size=8), st.booleans())
def test_pieces_join_alike_whether_they_are_new_or_repeat_the_text(pieces, repeats):
    pieces = [f"{number}{piece}" for number, piece in enumerate(pieces)]
    capture = Capture()
    growth = Growth(capture, "auto")

    for count, piece in enumerate(pieces, 1):
        growth.take("".join(pieces[:count]) if repeats else piece)

    assert capture.text == "".join(pieces).strip()


@pytest.mark.parametrize("pieces", [("1", "1", "일"), ("1", ". ", "1번 메뉴"), ("네", ", ", "네이버페이")])
def test_a_short_piece_that_begins_like_the_text_is_still_new(pieces):
    capture = Capture()
    growth = Growth(capture, "auto")

    for piece in pieces:
        growth.take(piece)

    assert capture.text == "".join(pieces)


@pytest.mark.parametrize(
    "last", [{"t": ANSWER}, {"done": True, "t": ANSWER}, {"type": "end", "t": ANSWER[1:]}]
)
def test_text_that_is_sent_again_is_not_doubled(api, last):
    api.play(sse({"t": ANSWER[:2]}, {"t": ANSWER[2:]}, last))

    assert ask("http", api.url, reply="t").text == ANSWER


KEYS = st.sampled_from(
    [
        *("type", "event", "error", "code", "data", "choices", "content", "text", "message", "delta"),
        *("sources", "reasoning", "response", "status", "finish_reason", "role", "0", "a.b", "", '"', "*"),
    ]
)
ANY_JSON = st.recursive(
    st.none() | st.booleans() | st.integers(0, 500) | st.sampled_from(["", "a b", "[", "text", "thinking"]),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(KEYS, inner, max_size=4),
    max_leaves=10,
)


@given(ANY_JSON)
@settings(max_examples=100)
def test_any_json_can_be_searched_and_the_advice_finds_text(data):
    assert isinstance(SidePaths().reasoning(data), str)
    assert all(isinstance(text, str) for text in SidePaths().of_source_event(data))
    assert isinstance(signs.failure(data, signs.words_of(*signs.names_in(data))), str | None)
    assert isinstance(stream_advice([("", data)], None, "q"), str)
    if typed := body_advice(data, None, "q").partition("add: ")[2]:
        assert ReplyPath(shlex.split(typed)[0].removeprefix("target.reply=")).text(data)
