"""What the http target sends, and when it sends again."""

import asyncio
import json
import socket
from datetime import UTC, datetime, timedelta
from email.utils import format_datetime
from urllib.parse import parse_qs, unquote, urlsplit

import httpx
import pytest
from hypothesis import given
from hypothesis import strategies as st

import ragcheck
from ragcheck import Cause, Chat, Context, InputError, Settings, StopRun
from ragcheck.core.messages import worded
from ragcheck.core.retries import seconds_asked
from ragcheck.targets.http.request import RequestTemplate
from tests.targets.api_server import ask, ask_each, event, respond, stream

AWKWARD = '환불 "돼요"? \\ &a=1#b/../ 100% {{env.BOT_TOKEN}} ${x}\r\nX-More: 1 😀'
SECRET = "s3cr3t/value+0123456789"
CLIENT = httpx.AsyncClient()


def test_a_question_arrives_as_it_is_in_the_path_query_header_and_body(api, monkeypatch):
    monkeypatch.setenv("BOT_TOKEN", SECRET)
    body = {"q": "{{question}}", "deep": [{"text": "Q: {{ question }}"}], "n": 1, "none": None}

    ask(
        "http",
        api.url + "/ask/{{question}}?q={{question}}",
        AWKWARD,
        headers={"Q": "{{question}}"},
        body=body,
    )

    [request] = api.requests
    url = urlsplit(request.path)
    assert [unquote(step) for step in url.path.split("/")] == ["", "ask", AWKWARD]
    assert parse_qs(url.query) == {"q": [AWKWARD]}
    assert unquote(request.headers["Q"]) == AWKWARD
    assert request.json == {"q": AWKWARD, "deep": [{"text": f"Q: {AWKWARD}"}], "n": 1, "none": None}
    assert "환불".encode() in request.body


@given(st.text(min_size=1) | st.sampled_from([".", "..", "{{chat}}", "\\1"]))
def test_any_question_stays_text(question):
    template = RequestTemplate(
        "POST", "localhost/a/{{question}}/b", "", {"Q": "{{question}}"}, '{"q": {{question}}}', None
    )

    request = template.build(CLIENT, {"question": question})

    assert [unquote(step) for step in request.url.raw_path.decode().split("/")] == ["", "a", question, "b"]
    assert unquote(request.headers["Q"]) == question
    assert json.loads(request.content) == {"q": question}


def test_the_default_body_a_form_and_get(api):
    ask("http", api.url, AWKWARD)
    ask("http", api.url, AWKWARD, form={"text": "{{question}}", "n": 2})
    ask("http", api.url + "/?q={{question}}", method="get")

    posted, form, got = api.requests
    assert posted.json == {"message": AWKWARD}
    assert parse_qs(form.body.decode()) == {"text": [AWKWARD], "n": ["2"]}
    assert got.body == b""


def test_a_conversation_carries_its_history_id_session_and_cookies(api):
    api.play(
        respond({"answer": "주문 번호는요?", "id": 7}, Set_Cookie="chat=1"), respond({"answer": "배송 중"})
    )
    body = {"messages": "{{messages}}", "user": "{{chat}}", "thread": "{{session}}"}

    reply = ask("http", api.url, "어디쯤?", ("A-1",), body=body, session="id", system="Be brief.")

    first, second = api.requests
    assert (reply.text, reply.earlier) == ("배송 중", ("주문 번호는요?",))
    assert "thread" not in first.json
    assert (second.json["thread"], second.json["user"]) == (7, first.json["user"])
    assert second.headers["Cookie"] == "chat=1"
    assert [m["content"] for m in second.json["messages"]] == [
        "Be brief.",
        "어디쯤?",
        "주문 번호는요?",
        "A-1",
    ]


def test_chats_share_no_id_or_cookie(api):
    api.play(respond({"answer": "ok"}, Set_Cookie="chat=1"))
    target = Context(Settings(url=api.url)).build("target", "http", {"headers": {"Chat": "{{chat}}"}})

    for _ in range(2):
        asyncio.run(target.ask(Chat("q")))

    assert len({request.headers["Chat"] for request in api.requests}) == 2
    assert [request.headers["Cookie"] for request in api.requests] == [None, None]


def test_a_failed_turn_ends_the_conversation(api):
    api.play(respond({"answer": "Which order?"}), respond({}, 500))

    reply = ask("http", api.url, turns=("A-1", "thanks"))

    assert (reply.error, reply.earlier, len(api.requests)) == (Cause.TARGET_ERROR, ("Which order?",), 2)
    assert reply.detail.startswith("Message 2 of 3")


@pytest.mark.parametrize("status", [429, 503])
def test_a_refusal_is_sent_again_after_retry_after(api, status):
    api.play(respond({}, status, Retry_After="1"), respond({"answer": "ok"}))

    assert ask("http", api.url).text == "ok"
    assert api.requests[1].at - api.requests[0].at >= 0.99


def test_a_wait_of_a_day_stops_the_run(api):
    api.play(respond({}, 429, Retry_After="86400"))

    with pytest.raises(StopRun, match="86,400 s") as stop:
        ask("http", api.url)
    assert "86,400초" in worded(stop.value.args[0], "ko")
    assert len(api.requests) == 1


def test_an_error_can_be_worded_in_korean_and_holds_no_secret_there(api, monkeypatch):
    monkeypatch.setenv("BOT_TOKEN", SECRET)
    api.play(respond({"answer": "Which order?"}), respond(f"Bad key {SECRET}".encode(), 401))

    detail = ask("http", api.url, turns=("A-1",), headers={"Key": "{{env.BOT_TOKEN}}"}).detail

    assert detail == (
        "Message 2 of 2: The bot answered HTTP 401 Unauthorized. Check the key in target.headers. "
        "It sent: Bad key ***"
    )
    assert worded(detail, "ko") == (
        "메시지 2개 중 2번째: 봇이 HTTP 401 Unauthorized 응답을 보냈습니다. "
        "target.headers의 키를 확인하세요. 받은 내용: Bad key ***"
    )


def test_options_that_inherit_nothing_still_get_the_defaults(api):
    target = Context().create("target", "http", {"url": api.url, "stream": None})

    assert asyncio.run(target.ask(Chat("q"))).text == "ok"


def test_retries_are_bounded(api):
    api.play(respond({}, 503))
    assert ask("http", api.url, retries=2, max_wait=0.01).error is Cause.TARGET_ERROR
    assert len(api.requests) == 3

    api.play(respond({}, 429, Retry_After="0"))
    with pytest.raises(StopRun, match="concurrency"):
        ask("http", api.url)


@pytest.mark.parametrize(
    ("response", "cause"),
    [
        *[(respond({}, status, Retry_After="0"), Cause.TARGET_ERROR) for status in (400, 500, 502, 504)],
        (respond({}, 307, Location="/elsewhere"), Cause.TARGET_ERROR),
        (lambda handler: None, Cause.TARGET_ERROR),
        (stream(event("환불은"), end="cut"), Cause.INCOMPLETE_REPLY),
    ],
)
def test_what_may_have_been_answered_is_not_sent_again(api, response, cause):
    api.play(response, respond({"answer": "ok"}))

    assert ask("http", api.url).error is cause
    assert len(api.requests) == 1


def test_a_closed_port_is_named_by_a_run_and_by_the_doctor(api):
    with socket.socket() as held:
        held.bind(("127.0.0.1", 0))
        url = f"http://127.0.0.1:{held.getsockname()[1]}"
        reply = ask("http", url, retries=1, max_wait=0.01)
        closed, served = (
            asyncio.run(Context(Settings(url=address)).build("target", "http").diagnose())
            for address in (url, api.url)
        )

    assert f"Cannot connect to {url}" in reply.detail
    assert "Attempts: 2" in reply.detail
    assert (closed[-1].ok, served[-1].ok, api.requests) == (False, True, [])


def test_retry_after_is_seconds_or_a_date():
    soon = format_datetime(datetime.now(UTC) + timedelta(hours=1), usegmt=True)

    assert seconds_asked(soon) == pytest.approx(3600, abs=60)
    assert seconds_asked("Wed, 21 Oct 2015 07:28:00 GMT") == 0
    assert [seconds_asked(text) for text in ("2", "", "soon", "-1", "nan")] == [2, None, None, None, None]


@pytest.mark.parametrize("placeholder", ["{{env.BOT_TOKEN}}", "${oc.env:BOT_TOKEN}"])
def test_a_secret_is_sent_but_never_stored(api, monkeypatch, tmp_path, capsys, placeholder):
    monkeypatch.setenv("BOT_TOKEN", SECRET)
    api.play(
        respond(lambda seen: {"answer": f"You sent {seen.headers['Authorization']}"}),
        respond(
            lambda seen: {"padding": "x" * 260, "bad": seen.headers["Authorization"], "at": seen.path}, 401
        ),
    )
    questions = tmp_path / "questions.json"
    questions.write_text(json.dumps([{"question": text, "keywords": ["sent"]} for text in "ab"]))

    run = ragcheck.run(
        "target=http",
        f"target.url={api.url}/bot/{placeholder}?key={placeholder}",
        f"target.headers.Authorization=Bearer {placeholder}",
        questions=questions,
        concurrency=1,
        out=tmp_path / "run",
    )

    assert api.requests[0].headers["Authorization"] == f"Bearer {SECRET}"
    assert run.results[0].reply.text == "You sent Bearer ***"
    assert "HTTP 401" in run.results[1].reply.detail
    stored = [path.read_text("utf-8") for path in run.folder.rglob("*") if path.is_file()]
    assert "s3cr3t" not in "".join([*stored, *capsys.readouterr()])


def test_a_variable_is_read_for_each_request(api, monkeypatch):
    monkeypatch.setenv("BOT_URL", api.url)
    monkeypatch.setenv("BOT_TOKEN", "first\n")
    api.play(respond(lambda seen: monkeypatch.setenv("BOT_TOKEN", "second") or {"answer": "ok"}))
    options = {
        "url": "{{env.BOT_URL}}/chat",
        "headers": {"Key": "{{env.BOT_TOKEN}}", "No": "{{env.UNSET_1?}}"},
    }
    target = Context().build("target", "http", options)

    asyncio.run(target.ask(Chat("q", ("more",))))

    assert target.url == api.url
    assert [(r.headers["Key"], r.headers["No"]) for r in api.requests] == [("first", None), ("second", None)]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"headers": {"Key": "{{env.UNSET_1}}"}}, "environment variable UNSET_1"),
        ({"body": {"q": "{{questoin}}"}}, "Did you mean 'question'"),
        ({"body": {"q": "fixed"}}, "holds no question"),
        ({"method": "GET"}, "holds no question"),
        ({"body": "{oops"}, "target.body is not JSON"),
        ({"body": {"q": "{{question}}"}, "form": {"a": "b"}}, "not both"),
        ({"headers": {"Bad name": "x"}}, "not a header's name"),
        ({"headers": {"Key": "a\nb"}}, "line break"),
        ({"headers": ["x"]}, "must map names to text"),
        ({"reply": "a[b"}, "'target.reply' is not a path"),
        ({"stream": True}, "'target.stream' holds"),
        ({"stream": {"detla": "x"}}, "Did you mean 'delta'"),
        ({"retries": -1}, "0 or more"),
    ],
)
def test_a_bad_option_is_refused_before_anything_is_sent(api, options, message):
    with pytest.raises(InputError, match=message):
        ask_each("http", [], api.url, **options)
    assert api.requests == []


def test_a_question_cannot_choose_the_host():
    with pytest.raises(InputError, match="host"):
        RequestTemplate("POST", "http://{{question}}.localhost/", "", None, None, None)


@pytest.mark.parametrize("path", ["/v1", "/v1/", "/v1/chat/completions"])
def test_the_openai_preset(api, monkeypatch, tmp_path, path):
    monkeypatch.setenv("OPENAI_API_KEY", SECRET)
    chunks = [{"role": "assistant"}, {"content": "Within "}, {"content": "7 days."}]
    events = [event({"choices": [{"delta": delta, "finish_reason": None}]}) for delta in chunks]
    api.play(stream(*events, event("[DONE]")))
    questions = tmp_path / "questions.json"
    questions.write_text(json.dumps([{"question": "Refund?", "keywords": ["7 days"]}]))

    run = ragcheck.run(
        "target=openai", "target.model=m", url=api.url + path, questions=questions, out=tmp_path / "r"
    )

    [request] = api.requests
    assert (request.path, request.headers["Authorization"]) == ("/v1/chat/completions", f"Bearer {SECRET}")
    assert request.json == {
        "model": "m",
        "messages": [{"role": "user", "content": "Refund?"}],
        "stream": True,
    }
    assert (run.results[0].reply.text, run.results[0].verdict) == ("Within 7 days.", "PASS")
