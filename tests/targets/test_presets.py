"""Each preset against a stand-in that plays its vendor's formats."""

import json

import pytest

import ragcheck
from ragcheck import Cause, InputError
from ragcheck.core.paths import packaged_config
from ragcheck.text.parts import reply_parts
from tests.targets.api_server import ask, event, respond, stream

ANSWER = "환불은 7일 이내에 됩니다."
HALVES = ("환불은 7일 ", "이내에 됩니다.")
SOURCE = "구매 후 7일 이내 환불"
THOUGHT = "정책을 찾는다."
SECRET = "s3cr3t-0123456789"


def ask_preset(name, url, **options):
    preset = packaged_config(f"target/{name}")
    del preset["defaults"]
    return ask("http", url, **{**preset, "model": "m", **options})


def sse(*events, end="clean"):
    return stream(*map(event, events), end=end)


def lines(*items, kind="application/json", end="clean"):
    texts = (item if isinstance(item, str) else json.dumps(item) for item in items)
    return stream(*(text + "\n" for text in texts), kind=kind, end=end)


def dify(name, **fields):
    return {"event": name, "conversation_id": "c-1", **fields}


def n8n(kind, content=None, node="agent"):
    return {"type": kind, "metadata": {"nodeId": node}} | ({"content": content} if content else {})


def flowise(name, data):
    return "message:\n" + event({"event": name, "data": data})


def ragflow(answer, **fields):
    return {"code": 0, "data": {"answer": answer, "reference": {}, "id": "m", "session_id": "s-1", **fields}}


def anthropic(*events, stop="end_turn"):
    last = [{"type": "message_delta", "delta": {"stop_reason": stop}}, {"type": "message_stop"}]
    start = {"type": "message_start", "message": {"content": [], "stop_reason": None}}
    return stream(*(event(data, data["type"]) for data in (start, *events, *last)))


def block_delta(kind, **fields):
    return {"type": "content_block_delta", "delta": {"type": kind, **fields}}


def responses(name, **fields):
    return {"type": f"response.{name}", **fields}


DIFY_END = dify("message_end", metadata={"retriever_resources": [{"document_name": "a", "content": SOURCE}]})
DOCUMENTS = [{"pageContent": SOURCE, "metadata": {"source": "a.pdf"}}]
CHUNKS = {"chunks": [{"content": SOURCE, "document_name": "a"}], "doc_aggs": [{"doc_name": "a"}]}
RAGFLOW_END = {"code": 0, "data": True}
CITATION = {"type": "char_location", "cited_text": SOURCE, "document_title": "a"}
OUTPUT = [
    {"type": "reasoning", "summary": [{"type": "summary_text", "text": THOUGHT}]},
    {"type": "file_search_call", "results": [{"filename": "a.pdf", "text": SOURCE}]},
    {"type": "message", "content": [{"type": "output_text", "text": ANSWER, "annotations": []}]},
]

WHOLE = {
    "dify-chat": (sse(*(dify("message", answer=half) for half in HALVES), DIFY_END), "", SOURCE),
    "dify-blocking": (respond({**DIFY_END, "event": "message", "answer": ANSWER}), "", SOURCE),
    "dify-agent": (
        sse(
            dify("agent_thought", thought=THOUGHT, tool="dataset", observation="x"),
            dify("agent_thought", thought=THOUGHT, tool="dataset", observation="y"),
            *(dify("agent_message", answer=half) for half in HALVES),
            dify("agent_thought", thought=ANSWER, tool=""),
            DIFY_END,
        ),
        THOUGHT,
        SOURCE,
    ),
    "dify-chatflow": (
        sse(
            dify("node_finished", data={"node_type": "http-request", "status": "exception", "error": "x"}),
            dify(
                "node_finished",
                data={"node_type": "knowledge-retrieval", "outputs": {"result": [{"content": SOURCE}]}},
            ),
            dify("message", answer="철회될 답"),
            dify("message_replace", answer=ANSWER),
            dify("message_end", metadata={}),
            dify("workflow_finished", data={"status": "partial-succeeded", "error": None}),
        ),
        "",
        SOURCE,
    ),
    "n8n-object": (respond({"output": ANSWER, "text": "echo"}), "", None),
    "n8n-list": (respond([{"text": ANSWER, "sources": [SOURCE]}]), "", SOURCE),
    "n8n-text": (respond(ANSWER.encode(), kind="text/html; charset=utf-8"), "", None),
    "n8n-steps": (
        respond(
            {
                "output": ANSWER,
                "intermediateSteps": [
                    {"observation": json.dumps([{"type": "text", "text": json.dumps(DOCUMENTS[0])}])},
                    {"observation": json.dumps([{"response": json.dumps(DOCUMENTS)}])},
                ],
            }
        ),
        "",
        SOURCE,
    ),
    "n8n-stream": (
        lines(
            *(n8n("begin"), n8n("end"), n8n("error", "timeout", "tool"), {"type": "keepalive"}, n8n("begin")),
            *(n8n("item", half) for half in HALVES),
            n8n("end"),
        ),
        "",
        None,
    ),
    "n8n-respond-node": (
        lines(n8n("item", ANSWER), n8n("item", json.dumps({"output": ANSWER}), "respond"), n8n("end")),
        "",
        None,
    ),
    "flowise-body": (respond({"text": ANSWER, "question": "q", "sourceDocuments": DOCUMENTS}), "", SOURCE),
    "flowise-stream": (
        stream(
            flowise("start", HALVES[0]),
            flowise("agentFlowEvent", "INPROGRESS"),
            flowise("thinking", THOUGHT),
            *(flowise("token", half) for half in HALVES),
            flowise("sourceDocuments", DOCUMENTS),
            flowise("metadata", {"chatId": "c-1"}),
            flowise("end", "[DONE]"),
        ),
        THOUGHT,
        SOURCE,
    ),
    "flowise-named-events": (
        stream(
            *(event(half, "token") for half in HALVES),
            event(DOCUMENTS, "sourceDocuments"),
            event("[DONE]", "end"),
        ),
        "",
        SOURCE,
    ),
    "dify-workflow-end": (
        sse(dify("message", answer=ANSWER), dify("workflow_finished", data={"status": "succeeded"})),
        "",
        None,
    ),
    "anthropic-no-last-event": (
        sse(block_delta("text_delta", text=ANSWER), {"delta": {"stop_reason": "end_turn"}}),
        "",
        None,
    ),
    "anthropic-no-types": (respond({"content": [{"text": ANSWER}]}), "", None),
    "openai_responses-no-types": (respond({"output": [{"content": [{"text": ANSWER}]}]}), "", None),
    "ragflow-body": (respond(ragflow(ANSWER + " ##0$$", reference=CHUNKS)), "", SOURCE),
    "ragflow-cumulative": (
        sse(
            ragflow("환"),
            ragflow(HALVES[0]),
            ragflow(ANSWER),
            ragflow("환불은 7일 [ID:0] 이내에 됩니다.", reference=CHUNKS),
            RAGFLOW_END,
        ),
        "",
        SOURCE,
    ),
    "ragflow-incremental": (
        sse(
            ragflow("", final=False, start_to_think=True),
            ragflow(THOUGHT, final=False),
            ragflow("", final=False, end_to_think=True),
            *(ragflow(half, final=False) for half in HALVES),
            ragflow("", final=True, reference=CHUNKS),
            RAGFLOW_END,
        ),
        THOUGHT,
        SOURCE,
    ),
    "ragflow-revised": (sse(ragflow("철회될 답", final=False), ragflow(ANSWER, final=True)), "", None),
    "ragflow-agent": (
        sse(
            *({"event": "message", "data": {"content": half}} for half in HALVES),
            {"event": "message_end", "data": {"reference": {"chunks": {"20": CHUNKS["chunks"][0]}}}},
            "[DONE]",
        ),
        "",
        SOURCE,
    ),
    "rasa-buttons": (
        respond([{"text": ANSWER, "buttons": [{"title": "상담원"}]}, {"image": "a.png"}]),
        "",
        None,
    ),
    "rasa-custom": (respond([{"custom": {"text": ANSWER, "sources": [SOURCE]}}]), "", SOURCE),
    "rasa-stream": (lines({"recipient_id": "a", "text": ANSWER}, kind="text/event-stream"), "", None),
    "vercel-5": (
        sse(
            {"type": "start"},
            {"type": "reasoning-delta", "delta": THOUGHT},
            {"type": "tool-output-error", "errorText": "timeout"},
            {"type": "tool-output-available", "output": [{"content": SOURCE, "similarity": 0.9}]},
            {"type": "start-step"},
            {"type": "text-delta", "delta": "철회될 답"},
            {"type": "reset-step"},
            *({"type": "text-delta", "delta": half} for half in HALVES),
            {"type": "finish", "finishReason": "stop"},
            "[DONE]",
        ),
        THOUGHT,
        SOURCE,
    ),
    "vercel-4": (
        lines(
            'f:{"messageId":"m"}',
            f'g:"{THOUGHT}"',
            'h:{"sourceType":"url","url":"https://a.example"}',
            *(f'0:"{half}"' for half in HALVES),
            'e:{"finishReason":"stop"}',
            'd:{"finishReason":"stop"}',
            kind="text/plain; charset=utf-8",
        ),
        THOUGHT,
        "https://a.example",
    ),
    "vercel-text": (stream(*HALVES, kind="text/plain; charset=utf-8"), "", None),
    "anthropic-stream": (
        anthropic(
            block_delta("thinking_delta", thinking=THOUGHT),
            block_delta("signature_delta", signature="x"),
            block_delta("text_delta", text=HALVES[0]),
            {"type": "content_block_start", "content_block": {"type": "text", "text": ""}},
            block_delta("citations_delta", citation=CITATION),
            block_delta("text_delta", text=HALVES[1]),
        ),
        THOUGHT,
        SOURCE,
    ),
    "anthropic-body": (
        respond(
            {
                "type": "message",
                "content": [
                    {"type": "thinking", "thinking": THOUGHT},
                    {"type": "text", "text": HALVES[0]},
                    {"type": "text", "text": HALVES[1], "citations": [CITATION]},
                ],
                "stop_reason": "end_turn",
            }
        ),
        THOUGHT,
        SOURCE,
    ),
    "openai_responses-stream": (
        sse(
            responses("created", response={"status": "in_progress", "error": None}),
            responses("reasoning_summary_text.delta", delta=THOUGHT),
            responses("reasoning_summary_text.done", text=THOUGHT),
            responses("mcp_call.failed"),
            responses("function_call_arguments.delta", delta="{}"),
            responses("output_item.done", item=OUTPUT[1]),
            *(responses("output_text.delta", delta=half) for half in HALVES),
            responses("output_text.done", text=ANSWER),
            responses("completed", response={"status": "completed", "output": OUTPUT}),
        ),
        THOUGHT,
        SOURCE,
    ),
    "openai_responses-last-event": (
        sse(responses("completed", response={"output": OUTPUT})),
        THOUGHT,
        SOURCE,
    ),
    "openai_responses-body": (
        respond({"status": "completed", "error": None, "reasoning": {"effort": "low"}, "output": OUTPUT}),
        THOUGHT,
        SOURCE,
    ),
    "openai_responses-refusal": (
        respond({"output": [{"type": "message", "content": [{"type": "refusal", "refusal": ANSWER}]}]}),
        "",
        None,
    ),
    "openai-stream": (
        sse(
            {"choices": [{"delta": {"reasoning": THOUGHT, "reasoning_content": THOUGHT}}]},
            {"choices": [{"delta": {"content": ANSWER}, "finish_reason": "stop"}]},
            {"choices": [{"delta": {"context": {"citations": [{"content": SOURCE}]}}}]},
            "[DONE]",
        ),
        THOUGHT,
        SOURCE,
    ),
    "openai-body": (
        respond({"choices": [{"message": {"content": ANSWER, "reasoning": THOUGHT}}], "citations": [SOURCE]}),
        THOUGHT,
        SOURCE,
    ),
}


@pytest.mark.parametrize("case", WHOLE)
def test_a_reply_and_its_parts(api, case):
    response, reasoning, source = WHOLE[case]
    api.play(response)

    reply = ask_preset(case.partition("-")[0], api.url)

    parts = reply_parts(reply)
    assert (reply.error, reply.detail) == (None, "")
    assert (parts.answer, parts.reasoning, parts.sources) == (ANSWER, reasoning, (source,) if source else ())


FAILED = {
    "dify": sse(dify("error", status=400, code="quota", message="boom"), end="hang"),
    "dify-workflow": sse(
        dify("message", answer="a"),
        DIFY_END,
        dify("workflow_finished", data={"status": "failed", "error": "boom"}),
    ),
    "n8n": lines(n8n("error", "boom"), end="hang"),
    "n8n-agent": lines(n8n("begin"), n8n("item", "a"), n8n("error", "boom"), end="hang"),
    "n8n-last-node": lines(n8n("begin"), n8n("item", "a"), n8n("end"), n8n("error", "boom", "other")),
    "flowise": stream(flowise("token", "a"), flowise("error", "boom"), flowise("end", "[DONE]")),
    "ragflow": respond({"code": 102, "message": "boom"}),
    "ragflow-stream": sse({**ragflow("**ERROR**: boom"), "code": 500, "message": "boom"}, RAGFLOW_END),
    "ragflow-model": sse(ragflow("**ERROR**: boom"), RAGFLOW_END),
    "vercel": sse({"type": "text-delta", "delta": "a"}, {"type": "error", "errorText": "boom"}, "[DONE]"),
    "vercel-4": lines('3:"boom"', kind="text/plain", end="hang"),
    "anthropic": anthropic({"type": "error", "error": {"type": "overloaded_error", "message": "boom"}}),
    "openai_responses": sse(responses("failed", response={"error": {"message": "boom"}}), end="hang"),
    "openai_responses-body": respond({"status": "failed", "error": {"message": "boom"}, "output": []}),
}


@pytest.mark.parametrize("case", FAILED)
def test_a_failure_inside_a_200_is_an_error_with_the_servers_message(api, case):
    api.play(FAILED[case])

    reply = ask_preset(case.partition("-")[0], api.url)

    assert (bool(reply.error), reply.ended_by) == (True, "error")
    assert reply.detail.endswith("boom")


CUT = {
    "dify": sse(dify("message", answer="a")),
    "n8n": lines(n8n("begin"), n8n("item", "a")),
    "flowise": stream(flowise("token", "a"), flowise("abort", "[DONE]"), flowise("end", "[DONE]")),
    "flowise-agentflow": respond(
        {
            "text": "a",
            "agentFlowExecutedData": [
                {"data": {"output": {"responseMetadata": {"finish_reason": "length"}}}}
            ],
        }
    ),
    "ragflow": sse(ragflow("a")),
    "vercel": sse({"type": "text-delta", "delta": "a"}, {"type": "finish", "finishReason": "length"}),
    "vercel-dropped": sse({"type": "text-start"}, {"type": "text-delta", "delta": "a"}),
    "vercel-dropped-at-a-tool": sse(
        {"type": "start-step"}, {"type": "text-delta", "delta": "a"}, {"type": "text-end"}
    ),
    "vercel-4": lines('0:"a"', 'd:{"finishReason":"length"}', kind="text/plain"),
    "vercel-4-dropped": lines('f:{"messageId":"m"}', '0:"a"', kind="text/plain"),
    "vercel-text": stream("a ", kind="text/plain", end="cut"),
    "anthropic": anthropic(block_delta("text_delta", text="a"), stop="max_tokens"),
    "anthropic-refusal": anthropic(block_delta("text_delta", text="a"), stop="refusal"),
    "openai_responses": sse(responses("output_text.delta", delta="a"), responses("incomplete", response={})),
    "openai_responses-body": respond({"object": "response", "status": "incomplete", "output_text": "a"}),
}


@pytest.mark.parametrize("case", CUT)
def test_a_reply_that_stops_early_is_incomplete(api, case):
    api.play(CUT[case])

    reply = ask_preset(case.partition("-")[0], api.url)

    assert (reply.text, reply.error) == ("a", Cause.INCOMPLETE_REPLY)


@pytest.mark.parametrize(
    ("name", "endpoint", "others"),
    [
        ("dify", "/v1/chat-messages", ["", "/", "/v1", "/v1/"]),
        ("dify", "/bots/v1/chat-messages?a=1", ["/bots?a=1"]),
        ("n8n", "/webhook/a-1/chat", ["/webhook/a-1/chat/"]),
        ("flowise", "/api/v1/prediction/a-1", ["/chatbot/a-1", "/v2/agentcanvas/a-1/"]),
        ("ragflow", "/api/v1/chats/a1/completions", ["/api/v1/chats/a1/", "/chats/a1"]),
        ("ragflow", "/api/v1/chat/completions", ["", "/api/v1"]),
        ("rasa", "/webhooks/rest/webhook", ["", "/", "/webhooks/rest"]),
        ("rasa", "/webhooks/shop/webhook", []),
        ("vercel", "/api/chat", ["", "/api/"]),
        ("vercel", "/api/support", []),
        ("anthropic", "/v1/messages", ["", "/v1/"]),
        ("openai_responses", "/v1/responses", ["", "/v1"]),
        ("openai_responses", "/api/v3/responses", ["/api/v3"]),
    ],
)
def test_any_of_a_services_addresses_leads_to_its_endpoint(api, monkeypatch, name, endpoint, others):
    monkeypatch.delenv("RASA_API_KEY", raising=False)

    for path in (endpoint, *others):
        ask_preset(name, api.url + path)

    assert {request.path for request in api.requests} == {endpoint}


@pytest.mark.parametrize(
    ("name", "case", "carried"),
    [
        (
            "dify",
            "dify-chat",
            lambda first, second: (
                ("conversation_id" in first, second["conversation_id"]) == (False, "c-1")
                and first["user"] == second["user"]
            ),
        ),
        ("n8n", "n8n-object", lambda first, second: first["sessionId"] == second["sessionId"]),
        ("flowise", "flowise-stream", lambda first, second: second["chatId"] == "c-1"),
        ("ragflow", "ragflow-body", lambda first, second: second["session_id"] == "s-1"),
        ("rasa", "rasa-buttons", lambda first, second: first["sender"] == second["sender"]),
        ("vercel", "vercel-5", lambda first, second: second["messages"][1]["parts"][0]["text"] == ANSWER),
        ("anthropic", "anthropic-stream", lambda first, second: second["messages"][1]["content"] == ANSWER),
        ("openai_responses", "openai_responses-stream", lambda first, second: len(second["input"]) == 3),
    ],
)
def test_a_run_sends_the_key_and_keeps_the_conversation(api, monkeypatch, tmp_path, name, case, carried):
    monkeypatch.setenv(f"{name.upper()}_API_KEY", SECRET)
    api.play(WHOLE[case][0])
    questions = tmp_path / "questions.json"
    questions.write_text(json.dumps([{"question": "환불은?", "turns": ["언제까지요?"], "keywords": ["7일"]}]))

    run = ragcheck.run(
        f"target={name}", "target.model=m", url=api.url, questions=questions, out=tmp_path / "r"
    )

    first, second = api.requests
    assert run.results[0].verdict == "PASS"
    assert SECRET in first.headers["x-api-key" if name == "anthropic" else "Authorization"]
    assert (f"token={SECRET}" in first.path) == (name == "rasa")
    assert carried(first.json, second.json)
    assert not any(SECRET.encode() in path.read_bytes() for path in run.folder.rglob("*") if path.is_file())


def test_ragflows_greeting_is_not_the_reply(api):
    api.play(sse(ragflow("Hi! I'm your assistant.", id=None), RAGFLOW_END), respond(ragflow(ANSWER, id=None)))

    reply = ask_preset("ragflow", api.url)

    assert reply.text == ANSWER
    assert [request.json.get("session_id") for request in api.requests] == [None, "s-1"]


def test_an_answer_is_not_taken_for_ragflows_greeting_and_bought_again(api):
    api.play(respond(ragflow(ANSWER, id=None, reference=CHUNKS)))

    assert (ask_preset("ragflow", api.url).text, len(api.requests)) == (ANSWER, 1)


def test_text_on_either_side_of_a_tool_does_not_run_together(api):
    before, after = ({"type": "text", "text": text} for text in ("찾아볼게요.", ANSWER))
    api.play(respond({"content": [before, {"type": "server_tool_use"}, after]}))

    assert ask_preset("anthropic", api.url).text == f"찾아볼게요.\n\n{ANSWER}"


def test_rasa_may_say_several_things_or_nothing(api):
    api.play(
        respond([{"text": "a"}, {"custom": {"text": "b"}}, {"text": "c"}]),
        lines({"recipient_id": "x", "text": "a"}, {"recipient_id": "x", "text": "b"}),
        respond([{"buttons": [{"title": "환불"}, {"title": "교환"}]}]),
        respond([]),
    )

    replies = [ask_preset("rasa", api.url) for _ in range(4)]

    assert [reply.text.split() for reply in replies] == [["a", "b", "c"], ["a", "b"], ["환불", "교환"], []]
    assert replies[-1].error is Cause.NO_REPLY


def test_a_models_api_needs_its_name_and_takes_instructions_apart(api):
    with pytest.raises(InputError, match=r"target\.model=NAME"):
        ask_preset("anthropic", api.url, model=None)

    ask_preset("anthropic", api.url, system="Be brief.")

    [request] = api.requests
    assert (request.json["system"], len(request.json["messages"])) == ("Be brief.", 1)
