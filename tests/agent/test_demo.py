"""The demo bot, through a real browser and over HTTP."""

import json
import re
import signal
import subprocess
import sys

import httpx
import pytest

import ragcheck
from ragcheck import InputError
from ragcheck_agent import Document
from ragcheck_agent.demo.bot import DemoBot, Pace
from ragcheck_agent.demo.server import DemoServer
from tests.targets.api_server import ask

QUICK = ("target.greeting_delay=0.3", "target.reply_delay=0.1", "target.word_delay=0.01")


@pytest.fixture
def server():
    bot = DemoBot([Document("Within 7 days.", "Refunds")], "<b>shop</b>")
    server = DemoServer(bot, Pace(0, 0, 0))
    server.start()
    yield server
    server.stop()


def test_a_sample_goes_through_the_browser_offline_though_there_is_a_key(tmp_path, openai_api):
    log = tmp_path / "chats.jsonl"

    run = ragcheck.run(
        f"target.chat_log={log}", "target=demo", company="kamoa", count=3, out=tmp_path / "demo"
    )

    offline = ("target=agent", "target.embedder=offline", "target.answerer=offline")
    direct = ragcheck.run(*offline, company="kamoa", count=3, out=tmp_path / "agent")
    asked = [json.loads(line)["question"] for line in log.read_text("utf-8").splitlines()]
    assert [result.reply.text for result in run.results] == [result.reply.text for result in direct.results]
    assert sorted(asked) == sorted(result.case.question for result in run.results)
    assert run.info.demo
    assert openai_api.requests == []


@pytest.mark.parametrize("embedded", ["false", "true"])
def test_lists_markup_and_turns_come_through_as_text(tmp_path, embedded):
    listed = "**Pay** by:\n\n- **card**\n- <b>cash</b> & <img src=x>\nThat is all."
    questions = [
        {"question": "How can I pay?", "expected": listed},
        {
            "question": "Is there <i>parking</i>?",
            "expected": "Parking is free.",
            "turns": ["And how do I pay?"],
        },
    ]
    (tmp_path / "q.json").write_text(json.dumps(questions))

    run = ragcheck.run(
        "target=demo",
        f"target.embedded={embedded}",
        *QUICK,
        questions=tmp_path / "q.json",
        out=tmp_path / "run",
    )

    for result in run.results:
        lines = [line.lstrip("-• ") for line in result.reply.text.splitlines() if line]
        assert lines == ["Pay by:", "card", "<b>cash</b> & <img src=x>", "That is all."]
    assert run.results[1].reply.earlier == ("Parking is free.",)


def test_a_chat_counts_once_from_its_first_question(server):
    page = httpx.get(server.url, trust_env=False).text
    body = {"chat": "{{chat}}", "text": "{{question}}"}

    reply = ask("http", server.url + "messages", "A refund?", ("Order 12",), body=body)

    assert "&lt;b&gt;shop" in page
    assert (reply.text, reply.ended_by) == ("Within 7 days.", "done")
    stats = httpx.get(server.url + "stats", trust_env=False).json()
    assert stats == {"chats": 1, "messages": 2, "questions": ["A refund?"]}


@pytest.mark.parametrize(
    ("method", "path", "arguments", "status"),
    [
        ("GET", "nothing", {}, 404),
        ("GET", "stats", {"headers": {"Host": "shop.example"}}, 403),
        ("POST", "messages", {"json": {"chat": "1", "text": 7}}, 400),
        ("POST", "messages", {"json": []}, 400),
        ("POST", "messages", {"content": '{"chat": "1", "text": "a"}'}, 400),
    ],
)
def test_a_bad_request_opens_no_chat(server, method, path, arguments, status):
    assert httpx.request(method, server.url + path, trust_env=False, **arguments).status_code == status
    assert server.bot.stats()["chats"] == 0


def test_bad_settings_are_refused(server, tmp_path):
    with pytest.raises(InputError, match="cannot listen"):
        DemoServer(server.bot, Pace(), server.server_address[1])
    with pytest.raises(InputError, match="0 to 65535"):
        DemoServer(server.bot, Pace(), 70_000)
    with pytest.raises(InputError, match="reply_delay"):
        Pace(reply_delay=-1)
    with pytest.raises(InputError, match="chat log"):
        DemoBot([], chat_log=tmp_path)


@pytest.mark.skipif(sys.platform == "win32", reason="sends SIGINT")
def test_the_bot_can_be_served_alone_and_asked_by_its_url(tmp_path, monkeypatch):
    monkeypatch.setenv("ZERO", "0")
    numbers = "port=${oc.env:ZERO}", "reply_delay=${oc.env:ZERO}"
    with subprocess.Popen(
        [sys.executable, "-m", "ragcheck", "mode=demo_bot", "company=kmong", *numbers],
        cwd=tmp_path,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),  # a background job ignores it
    ) as process:
        try:
            url = re.search(r"http://\S+", process.stdout.readline())[0]
            run = ragcheck.run("target=channelio", url=url, company="kmong", count=1, out=tmp_path / "run")
            process.send_signal(signal.SIGINT)
            output, warnings = process.communicate(timeout=60)
        finally:
            process.kill()

    assert "전액 환불" in run.results[0].reply.text
    assert (process.returncode, "Chats: 1." in output, warnings) == (0, True, "")
