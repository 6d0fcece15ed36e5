"""Every released route of the leaderboard, on its stored database, and of the demo bot."""

import json
import re
import sqlite3
from contextlib import closing

import pytest

import ragcheck
from tests.released.support import STORED, command, copy_stored, losses, read_json, serving

ANSWERS = read_json(STORED / "leaderboard-answers.json")
CAPABILITIES = "/api/bot/capabilities"
FIGURES = {"quality_efficiency": 80, "total_qp": 13, "qp_ratio": 1.3}


def bearer(name):
    return {"Authorization": f"Bearer {ANSWERS['tokens'][name]}"}


def rows_of(database):
    with closing(sqlite3.connect(database)) as connection:
        return list(connection.iterdump())


def test_the_stored_leaderboard_is_served(stored, capsys):
    """One story, since the later steps write to the database, and a server takes seconds to start."""
    rows = rows_of("leaderboard.db")
    with serving("mode=serve", "leaderboard.port=0", folder=stored) as board:
        check_reading(board)
        check_refusals(board)
        assert rows_of("leaderboard.db") == rows
        check_writing(board)

        command("mode=token", "bot=retired-bot", "overwrite=true")
        token = capsys.readouterr().out.strip()
        assert board.put(CAPABILITIES, json=FIGURES, headers={"Authorization": f"Bearer {token}"}).is_success
        assert len(board.get("/api/bots/retired-bot/history").json()) == 2


def check_reading(board):
    assert not losses(ANSWERS["leaderboard"], board.get("/api/bots/leaderboard").json())
    assert not losses(ANSWERS["history"], board.get("/api/bots/달빛봇/history").json())
    for language in ("en", "ko"):
        for page in (board.get(f"/?lang={language}"), board.get("/", headers={"Accept-Language": language})):
            assert f'lang="{language}"' in page.text
            assert "달빛봇" in page.text
    assert board.get("/style.css").headers["Content-Type"].startswith("text/css")


def check_refusals(board):
    assert board.put(CAPABILITIES, json=FIGURES).status_code == 401
    for name in ("retired-bot", "mina"):
        assert board.put(CAPABILITIES, json=FIGURES, headers=bearer(name)).status_code == 401
    as_bot = {"headers": bearer("plain-bot")}
    assert board.put(CAPABILITIES, json={**FIGURES, "cp": 500}, **as_bot).status_code == 422
    assert board.put(CAPABILITIES, content=b" " * 1_100_000, **as_bot).status_code == 413
    assert board.put("/api/bots/달빛봇/rating", json={"stars": 5}, **as_bot).status_code == 401
    assert board.put("/api/bots/달빛봇/rating", json={"stars": 6}, headers=bearer("mina")).status_code == 422
    assert board.get("/api/bots/nobody/history").status_code == 404


def check_writing(board):
    assert board.put(CAPABILITIES, json=FIGURES, headers=bearer("plain-bot")).status_code == 200
    assert board.put("/api/bots/달빛봇/rating", json={"stars": 2}, headers=bearer("mina")).status_code == 200
    assert not losses(
        [{"name": "달빛봇", "ratings": {"count": 1, "mean": 2}}, {"name": "plain-bot", "cp": 10, **FIGURES}],
        board.get("/api/bots/leaderboard").json(),
    )


@pytest.fixture(scope="module")
def demo_bot(tmp_path_factory):
    folder = tmp_path_factory.mktemp("demo")
    copy_stored(folder)
    pace = ("greeting_delay=0", "reply_delay=0", "word_delay=0")
    with serving("mode=demo_bot", "documents=data/moon/faq.json", "port=0", *pace, folder=folder) as client:
        yield client


@pytest.mark.parametrize("path", ["/", "/site"])
def test_the_demo_bot_serves_its_pages_and_their_files(demo_bot, path):
    page = demo_bot.get(path)

    assert page.headers["Content-Type"].startswith("text/html")
    files = re.findall(r'"/?(static/[^"]+)"', page.text)
    assert files
    assert all(demo_bot.get(file).status_code == 200 for file in files)


def test_the_demo_bot_streams_a_reply_and_counts_the_chat(demo_bot):
    before = demo_bot.get("/stats").json()

    response = demo_bot.post("/messages", json={"chat": "one", "text": "환불은 언제까지 되나요?"})

    *events, last = re.findall(r"^data: (.*)", response.text, re.MULTILINE)
    assert response.headers["Content-Type"].startswith("text/event-stream")
    assert "7일 이내" in "".join(json.loads(event)["delta"] for event in events)
    assert last == "[DONE]"
    stats = demo_bot.get("/stats").json()
    assert (stats["chats"], stats["messages"]) == (before["chats"] + 1, before["messages"] + 1)
    assert "환불은 언제까지 되나요?" in stats["questions"]


def test_the_http_target_asks_the_demo_bot(demo_bot, stored):
    body = 'target.body={"chat": "{{chat}}", "text": "{{question}}"}'

    command("company=moon", "count=1", "target=http", f"url={demo_bot.base_url}/messages", body, "out=new")

    assert "3,000원" in ragcheck.load_run("new").results[0].reply.text


def test_an_inspected_target_config_asks_the_demo_bot(demo_bot, stored):
    command("company=moon", "count=1", "target=local", f"url={demo_bot.base_url}", "out=new")

    assert "3,000원" in ragcheck.load_run("new").results[0].reply.text
