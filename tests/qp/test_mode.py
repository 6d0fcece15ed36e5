import json
from contextlib import closing

import pytest

from ragcheck import Context, InputError, Settings
from ragcheck.core.settings import Choice
from ragcheck_qp.capabilities import MAX_FILE_BYTES, find_capabilities, read_text
from ragcheck_qp.folder import list_files
from ragcheck_qp.mode import qp
from tests.geval.model_server import Answer, serving
from tests.qp.board import Board, ragcheck

SKILL = "---\nname: refunds\ndescription: Use when: a customer wants money back\n---\nRun scripts/refund.py."
AGENT = "---\nname: triage\ndescription: 문의를 분류합니다\n---\n문의를 읽고 담당자를 정합니다."
FILES = {
    "mcp-servers/shop/index.js": "server.tool('order', run); server.tool('cancel', run)",
    ".claude/skills/refunds/SKILL.md": SKILL,
    ".claude/skills/refunds/scripts/refund.py": "print('refunded')",
    ".claude/skills/refunds/.env": "KEY=do-not-send",
    ".claude/skills/refunds/credentials.json": "do-not-send",
    ".claude/skills/refunds/logo.png": b"\x89PNG\0\0",
    ".claude/agents/triage.md": AGENT,
}
SKILL_SCORES = {"completeness": 8, "code_quality": 7, "documentation": 9, "practicality": 8}
AGENT_SCORES = dict.fromkeys(
    ("autonomy", "problem_solving", "context_awareness", "error_recovery", "scalability"), 6
)


@pytest.fixture
def judge():
    def respond(request):
        scores = SKILL_SCORES if "completeness" in request.system else AGENT_SCORES
        return Answer(json.dumps({**scores, "total": 99, "reasoning": "Sound."}))

    with serving() as server:
        server.respond = respond
        yield server


def run(root, judge=None, **config):
    choice = judge and Choice("anthropic", {"base_url": judge.url("anthropic"), "retries": 0})
    out = root.parent / "out"
    status = qp(Context(Settings(mode="qp", out=out, judge=choice, config={"bot_dir": str(root), **config})))
    return status, json.loads((out / "qp.json").read_text("utf-8"))


def test_the_three_levels_make_up_qp(bot, judge):
    status, report = run(bot(FILES), judge)
    assert status == 0
    assert [report[key] for key in ("cp", "quality_efficiency", "total_qp", "qp_ratio")] == [4, 70, 4.8, 1.2]
    assert report["quality_scores"] == {"mcp": 2, "skills": 32, "agents": 30}
    assert [(item["name"], item["total"]) for item in report["top_items"]] == [
        ("refunds", 32),
        ("triage", 30),
    ]
    skill = judge.requests[0]
    assert list(skill.data["files"]) == ["SKILL.md", "scripts/refund.py"]
    assert "do-not-send" not in skill.user


def test_without_a_judge_there_is_only_a_count(bot):
    root = bot(FILES)
    status, report = run(root)
    assert (status, report["cp"], report["quality_efficiency"], report["total_qp"]) == (0, 4, None, None)
    with pytest.raises(InputError, match="overwrite=true"):
        run(root)


def test_an_item_that_the_judge_fails_on_is_not_a_zero(bot, judge):
    judge.play(Answer(json.dumps(SKILL_SCORES | {"practicality": 11})), Answer(json.dumps(AGENT_SCORES)))
    status, report = run(bot(FILES), judge)
    assert (status, report["cp"], report["quality_efficiency"]) == (3, 4, 60)
    assert '"practicality": 11' in report["items"][0]["raw"]


def test_only_real_skills_and_agents_count_and_each_once(bot):
    root = bot(
        {
            "skills/refunds/SKILL.md": SKILL,
            "skills/refunds/reference.md": AGENT.replace("triage", "part-of-a-skill"),
            "skills/zcopy/SKILL.md": SKILL.replace("name: refunds", "name: renamed"),
            "skills/test/SKILL.md": "Run the tests.",
            "agents/triage.md": AGENT.replace("\n", "\r\n").encode("utf-8-sig"),
            "agents/old.md": "---\ndescription: 오래된 인코딩으로 저장된 상담 에이전트입니다\n---\n".encode(
                "cp949"
            ),
            "agents/README.md": "---\nname: about\n---\n",
            "agents/notes.md": "No front matter.",
            "backup/agents/triage.md": AGENT + " 다른 내용.",
            "commands/deploy.md": "---\nname: deploy\ndescription: Deploys\n---\n",
            "posts/hello.md": "---\ntitle: Hello\n---\n",
            "tests/skills/fixture/SKILL.md": "A fixture.",
            "node_modules/other/SKILL.md": "Someone else's.",
        }
    )
    found = find_capabilities(root, list_files(root))
    assert sorted(one.name for one in found.capabilities) == ["old", "refunds", "test", "triage"]
    assert "오래된" in next(one.text for one in found.capabilities if one.name == "old")
    assert len(found.notes) == 2


@pytest.mark.parametrize("encoding", ["utf-8", "cp949", "utf-16"])
def test_only_the_start_of_a_huge_file_is_read(tmp_path, encoding):
    with (tmp_path / "orders.csv").open("wb") as file:
        file.write(("주문을 취소하면 환불됩니다\n" * 50_000).encode(encoding))
        file.truncate(300 * MAX_FILE_BYTES)
    assert set(read_text(tmp_path / "orders.csv").splitlines()) == {"주문을 취소하면 환불됩니다"}


@pytest.mark.parametrize(
    ("config", "message"),
    [
        ({"bot_dir": None}, "bot_dir=PATH"),
        ({"bot_dir": "no/such/folder"}, "not a folder"),
        ({"publish": "ftp://localhost"}, "publish="),
        ({"publish": "localhost:8765"}, "RAGCHECK_LEADERBOARD_TOKEN"),
    ],
)
def test_bad_settings_are_refused_before_the_judge_is_paid(bot, judge, monkeypatch, config, message):
    monkeypatch.delenv("RAGCHECK_LEADERBOARD_TOKEN", raising=False)
    with pytest.raises(InputError, match=message):
        run(bot(FILES), judge, **config)
    assert not judge.requests


def test_a_folder_is_published_from_the_command_line(bot, judge, tmp_path, monkeypatch):
    root = bot(FILES)
    with closing(Board(tmp_path)) as board:
        monkeypatch.setenv("RAGCHECK_LEADERBOARD_TOKEN", "wrong")
        with pytest.raises(InputError, match="401"):
            run(root, publish=board.url)
        monkeypatch.setenv("RAGCHECK_LEADERBOARD_TOKEN", token := board.token("shop"))
        settings = "judge=openai", f"judge.base_url={judge.url('openai')}", f"publish={board.url}"
        output = ragcheck("mode=qp", "bot_dir=bot", "out=published", *settings, cwd=tmp_path)
        assert "QP 4.8   QE 70.0" in output
        assert board.rows()["shop"]["total_qp"] == 4.8
        assert board.put(token, content=(tmp_path / "published" / "qp.json").read_bytes()).is_success
