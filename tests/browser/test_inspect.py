"""`mode=inspect`, through the command line."""

import json
import shutil
import subprocess
import sys

import yaml

from tests.browser.support import ANSWER, QUESTION

QUICK = ["target.browser.loopback_only=true", "target.wait.greeting=0.5", "target.wait.late=1"]


def ragcheck(folder, *arguments):
    command = [sys.executable, "-m", "ragcheck", *arguments]
    return subprocess.run(command, cwd=folder, capture_output=True, encoding="utf-8", timeout=180)


def test_the_written_config_works_from_the_users_conf_folder(server, tmp_path, monkeypatch):
    monkeypatch.setenv("SHOP_TOKEN", "hunter22")
    url = f"url={server.url}widget?home&no-enter&closed&skin=korean"
    header = "target.headers.Authorization=${oc.env:SHOP_TOKEN}"
    done = ragcheck(tmp_path, "mode=inspect", url, f"question={QUESTION}", "out=seen", header, *QUICK)
    assert done.returncode == 0, done.stderr
    assert ANSWER in done.stdout
    assert (tmp_path / "seen/inspect.png").read_bytes().startswith(b"\x89PNG")
    written = (tmp_path / "seen/local.yaml").read_text(encoding="utf-8")
    assert "hunter22" not in written
    assert all(
        yaml.safe_load(written)["selectors"][part] for part in ("launcher", "new_chat", "input", "send")
    )

    (tmp_path / "conf/target").mkdir(parents=True)
    shutil.copy(tmp_path / "seen/local.yaml", tmp_path / "conf/target")
    (tmp_path / "q.json").write_text(json.dumps([{"question": QUESTION, "expected": ANSWER}]))
    done = ragcheck(tmp_path, "target=local", "target.fallback=false", "questions=q.json", "out=run")
    assert done.returncode == 0, done.stderr
    (result,) = json.loads((tmp_path / "run/test-rag-results.json").read_text(encoding="utf-8"))["results"]
    assert (result["answer"], result["verdict"]) == (ANSWER, "PASS")
    assert server.questions == [QUESTION] * 2


def test_it_looks_through_a_target_that_wraps_a_channel(tmp_path):
    done = ragcheck(tmp_path, "mode=inspect", "company=kmong", "out=seen", "target.greeting_delay=0")
    assert done.returncode == 0, done.stderr
    assert "전액 환불" in done.stdout

    shutil.copytree(tmp_path / "seen", tmp_path / "conf/target")
    done = ragcheck(tmp_path, "target=local", "company=kmong", "count=1", "out=run")
    assert done.returncode == 0, done.stderr


def test_a_target_with_no_widget_is_refused(tmp_path):
    done = ragcheck(tmp_path, "mode=inspect", "target=http", "url=127.0.0.1")
    assert (done.returncode, "looks at a chat widget" in done.stderr) == (2, True)


def test_without_a_chat_there_is_a_screenshot_and_no_config(server, tmp_path):
    done = ragcheck(
        tmp_path,
        "mode=inspect",
        f"url={server.url}widget?no-chat",
        "out=seen",
        "target.wait.startup=2",
        *QUICK,
    )
    assert done.returncode == 3
    assert "target.selectors.input" in done.stderr
    assert [path.suffix for path in (tmp_path / "seen").rglob("*.*")] == [".png"]
