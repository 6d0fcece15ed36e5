import json
import sqlite3
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress

import httpx
import pytest
from hypothesis import given
from hypothesis import strategies as st

from ragcheck import InputError
from ragcheck_qp.formula import figures
from ragcheck_qp.leaderboard.options import read_options
from ragcheck_qp.leaderboard.store import Store
from ragcheck_qp.leaderboard.submission import read_submission
from tests.qp.board import Board, ragcheck

GOOD = figures(160, 74)


@pytest.fixture(scope="module")
def board(tmp_path_factory):
    with closing(Board(tmp_path_factory.mktemp("board"), "leaderboard.rating_weight=0.5")) as running:
        yield running


def test_bots_are_listed_by_qp_with_their_qe(board):
    for name, cp, qe in ("low", 10, 90), ("unscored", 900, None), ("high", 600, 35), ("tied", 14, 50):
        board.submit(board.token(name), cp, qe)
    rows = [row for name, row in board.rows().items() if name in ("low", "unscored", "high", "tied")]
    assert [
        (row["name"], row["total_qp"], row["quality_efficiency"], row["tier"], row["badge"]) for row in rows
    ] == [
        ("high", 510, 35, "Legendary", "grey"),
        ("low", 14, 90, "Common", "yellow"),
        ("tied", 14, 50, "Common", "blue"),
        ("unscored", None, None, None, None),
    ]
    assert rows[0]["rank"] < rows[1]["rank"] == rows[2]["rank"]


def test_a_bot_writes_only_its_own_row(board):
    board.submit(board.token("victim"), 1, 50)
    board.submit(board.token("o'brien; --"), 2, 50, name="victim", bot="victim", rank=1)
    assert (board.rows()["victim"]["cp"], board.rows()["o'brien; --"]["cp"]) == (1, 2)


def test_cp_is_worked_out_when_it_is_missing(board):
    body = {
        "quality_efficiency": 74,
        "total_qp": 198.4,
        "qp_ratio": 1.24,
        "top_items": {"skills": ["pdf\ud800"]},
    }
    stored = board.put(board.token("no cp"), content=json.dumps(body)).json()
    assert (stored["cp"], stored["top_items"]) == (160, [{"name": "pdf?", "kind": "skills"}])


def test_a_wrong_token_is_refused(board):
    old, rater = board.token("rotated"), board.token("rotated", "rater")
    board.token("rotated")
    assert [board.put(token, json=GOOD).status_code for token in ("wrong", old, rater)] == [401] * 3
    assert board.http.put("/api/bot/capabilities", json=GOOD).status_code == 401
    assert "rotated" not in board.rows()


@pytest.mark.parametrize(
    ("body", "message"),
    [
        (json.dumps(GOOD | {"total_qp": float("nan")}), "NaN"),
        (json.dumps(GOOD).replace("160", "1e999"), "finite"),
        (json.dumps(GOOD | {"total_qp": 1239}), "198.4"),
        (json.dumps(GOOD | {"qp_ratio": 1}), "1.24"),
        (json.dumps(GOOD | {"quality_efficiency": 101}), "quality_efficiency"),
        (json.dumps(GOOD | {"quality_efficiency": None}), "nothing scored"),
        (json.dumps(GOOD | {"cp": True}), "cp"),
        (json.dumps(GOOD | {"cp": None, "qp_ratio": 0}), "qp_ratio"),
        (json.dumps(GOOD | {"quality_scores": {"skills": 41}}), "skills"),
        (json.dumps(GOOD | {"counts": {"mcp": 1, "skills": 1, "agents": 1}}), "sum"),
        (json.dumps(GOOD | {"format_version": 2}), "format_version"),
        pytest.param("[" * 100_000, "not JSON", id="deep"),
        (b"\xff", "not JSON"),
    ],
)
def test_a_bad_body_is_refused_with_its_fault(board, body, message):
    response = board.put(board.token("sloppy"), content=body)
    assert response.status_code == 422
    assert message in response.json()["detail"]
    assert "sloppy" not in board.rows()


@pytest.mark.parametrize("declared", [True, False])
def test_a_huge_body_is_refused(board, declared):
    body = json.dumps(GOOD | {"padding": "x" * 3_000_000}).encode()
    assert board.put(board.token("huge"), content=body if declared else iter([body])).status_code == 413
    assert "huge" not in board.rows()


@given(st.integers(0, 100_000), st.floats(0, 100), st.integers(0, 6), st.integers(0, 6))
def test_honest_figures_pass_however_they_were_rounded(cp, qe, qe_digits, qp_digits):
    ratio = 1 + (qe - 50) / 100
    body = {
        "cp": cp,
        "quality_efficiency": round(qe, qe_digits or None),
        "total_qp": round(cp * ratio, qp_digits or None),
        "qp_ratio": round(ratio, 2),
    }
    assert read_submission(json.dumps(body).encode())["total_qp"] == body["total_qp"]


def test_ratings_are_blended_in_once_for_each_rater(board):
    own, rater = board.token("평가 봇"), board.token("kim", "rater")
    board.submit(own, 100, 60)
    route = "/api/bots/평가 봇/rating"
    assert board.put(own, route, json={"stars": 5}).status_code == 401
    assert [board.put(rater, route, json={"stars": stars}).status_code for stars in (1, 6, 5)] == [
        200,
        422,
        200,
    ]
    row = board.rows()["평가 봇"]
    assert (row["quality_efficiency"], row["judged_quality_efficiency"], row["total_qp"]) == (80, 60, 130)
    assert row["ratings"] == {"count": 1, "mean": 5}


@pytest.mark.parametrize("body", ['{"stars": true}', '{"stars": "4"}', '{"stars": 4.5}', "[4]", "{", ""])
def test_a_bad_rating_is_refused_after_its_token_and_its_bot(board, body):
    rater = board.token("lee", "rater")
    board.token("rated")
    answers = [
        board.put(token, f"/api/bots/{name}/rating", content=body)
        for token, name in (("wrong", "nobody"), (rater, "nobody"), (rater, "rated"))
    ]
    assert [answer.status_code for answer in answers] == [401, 404, 422]
    assert "from 1 to 5" in answers[-1].json()["detail"]


def test_tokens_come_from_the_command_line_and_are_stored_hashed(board):
    token = ragcheck("mode=token", "bot=크몽", cwd=board.folder).strip()
    board.submit(token, 1, 50)
    assert not any(token.encode() in file.read_bytes() for file in board.folder.rglob("*") if file.is_file())
    assert "overwrite=true" in ragcheck("mode=token", "bot=크몽", cwd=board.folder, status=2)
    assert "크몽" in board.rows()
    ragcheck("mode=token", "bot=크몽", "revoke=true", cwd=board.folder)
    assert board.put(token, json=GOOD).status_code == 401
    assert "크몽" not in board.rows()


def test_no_acknowledged_write_is_lost_to_a_kill(tmp_path):
    with closing(Store(tmp_path / "leaderboard.db")) as store:
        tokens = [store.issue_token("bot", f"bot{number}") for number in range(20)]
    acknowledged, together = [], threading.Barrier(200)

    def write(writer):
        together.wait()
        with suppress(httpx.TransportError):
            for cp in (writer, writer + 1000):
                first.submit(tokens[writer % 20], cp, 50)
                acknowledged.append(cp)
                if len(acknowledged) >= 200:
                    first.process.kill()

    with closing(Board(tmp_path)) as first, ThreadPoolExecutor(200) as pool:
        list(pool.map(write, range(200)))
    with closing(Board(tmp_path)) as second:
        kept = {
            one["cp"] for name in second.rows() for one in second.http.get(f"/api/bots/{name}/history").json()
        }
    assert len(acknowledged) >= 200
    assert kept >= set(acknowledged)


def test_a_newer_or_foreign_database_is_left_alone(tmp_path):
    Store(tmp_path / "newer.db").close()
    for name, change in ("newer.db", "PRAGMA user_version = 99"), ("other.db", "CREATE TABLE notes (text)"):
        with closing(sqlite3.connect(tmp_path / name)) as db:
            db.execute(change)
    (tmp_path / "text.db").write_text("not a database, but long enough to be read as one")
    for name, message in (
        ("newer.db", "version 99"),
        ("other.db", "other program"),
        ("text.db", "cannot be opened"),
    ):
        before = (tmp_path / name).read_bytes()
        with pytest.raises(InputError, match=message):
            Store(tmp_path / name)
        assert (tmp_path / name).read_bytes() == before


@pytest.mark.parametrize(
    "change",
    [
        {"port": 70000},
        {"rating_weight": 2},
        {"tiers": {"A": "high"}},
        {"tiers": {"A": 1, "B": 1}},
        {"db": None},
        {"db": ""},
        {"rating_weight": True},
    ],
)
def test_a_bad_setting_is_named(change):
    settings = {"db": "a.db", "host": "127.0.0.1", "port": 0, "rating_weight": 0, "tiers": {}} | change
    with pytest.raises(InputError, match=f"leaderboard.{next(iter(change))}"):
        read_options({"leaderboard": settings})


def test_text_from_the_environment_fills_a_number():
    settings = {"db": "a.db", "host": "::1", "port": "80", "rating_weight": "0.3", "tiers": {"A": "5"}}
    options = read_options({"leaderboard": settings})
    assert (options.port, options.rating_weight, options.tiers) == (80, 0.3, {"A": 5})
