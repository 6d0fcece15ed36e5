"""The example plugin and the pages about plugins, used from the command line in a fresh environment."""

import importlib.util
import json
import os
import re
import shlex
import shutil
import site
import subprocess
import sys
import sysconfig
import venv
from pathlib import Path
from urllib.parse import urlsplit

import pytest

from benchmarks.widgets.script import Script
from benchmarks.widgets.server import Server

ROOT = Path(__file__).parents[2]
EXAMPLE = ROOT / "plugins" / "example"
TUTORIAL = ROOT / "docs" / "plugin-tutorial.md"
# A block that follows `NAME`: is that file. An sh block is run.
BLOCK = re.compile(r"(?:`(?P<file>[\w./]+)`:\n\n)?```(?P<language>\w+)\n(?P<text>.*?)^```", re.S | re.M)


class Environment:
    """A new virtual environment that sees the test environment's packages, so nothing is downloaded."""

    def __init__(self, folder):
        venv.create(folder, with_pip=not importlib.util.find_spec("pip"), symlinks=os.name != "nt")
        paths = sysconfig.get_paths("venv", {"base": str(folder), "platbase": str(folder)})
        lines = [f"import site; site.addsitedir({path!r})\n" for path in site.getsitepackages()]
        Path(paths["purelib"], "borrowed.pth").write_text("".join(lines))
        self.python = Path(paths["scripts"], "python")

    def run(self, command, folder, status=0):
        program, *arguments = shlex.split(command)
        assert program == "python"
        # pip reads 0 as "do not isolate".
        offline = {"PIP_NO_INDEX": "1", "PIP_NO_BUILD_ISOLATION": "0", "PIP_DISABLE_PIP_VERSION_CHECK": "1"}
        done = subprocess.run(
            [self.python, *arguments], cwd=folder, env=os.environ | offline, capture_output=True, text=True
        )
        assert done.returncode == status, done.stdout + done.stderr
        assert "Traceback" not in done.stderr
        return done.stdout + done.stderr

    def follow(self, page, folder):
        output = ""
        for block in BLOCK.finditer(page.read_text(encoding="utf-8")):
            if block["file"]:
                (folder / block["file"]).parent.mkdir(parents=True, exist_ok=True)
                (folder / block["file"]).write_text(block["text"], encoding="utf-8")
            elif block["language"] == "sh":
                output += "".join(self.run(line, folder) for line in block["text"].splitlines())
        return output


@pytest.fixture
def environment(tmp_path):
    return Environment(tmp_path / "environment")


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "work").mkdir()
    return tmp_path / "work"


def results(run):
    return json.loads((run / "test-rag-results.json").read_text(encoding="utf-8"))["results"]


def test_the_tutorial_works_from_an_empty_folder(environment, folder):
    output = environment.follow(TUTORIAL, folder)

    assert re.search(r"ragcheck_example.*brevity|brevity.*ragcheck_example", output)
    assert [row["scores"]["brevity"]["value"] for row in results(folder / "outputs/local")] == [1, 1, 1]
    installed = results(folder / "outputs/installed")
    assert [(row["id"], row["verdict"]) for row in installed] == [("refund", "PASS"), ("fee", "PASS")]
    assert "the limit is 80" in installed[0]["scores"]["brevity"]["reason"]

    (commands,) = (
        block["text"]
        for block in BLOCK.finditer(TUTORIAL.read_text("utf-8"))
        if block["language"] == "console"
    )
    with Server(Script.of({}), folder).running() as server:
        for command in commands.replace(":8000", f":{urlsplit(server.url).port}").splitlines():
            environment.run(f"{command} target.browser.loopback_only=true target.wait.late=0", folder)
    assert "desk: billing" in (folder / "outputs/seen/local.yaml").read_text("utf-8")
    refund, fee = results(folder / "outputs/channel")
    assert (refund["verdict"], fee["answer"]) == ("PASS", "That is a hard one.")
    assert "handoff" in fee["causes"]


def test_the_tutorial_builds_the_example():
    blocks = BLOCK.finditer(TUTORIAL.read_text(encoding="utf-8"))
    written = {block["file"]: block["text"] for block in blocks if block["file"] not in (None, "local.py")}
    shipped = {
        path.relative_to(EXAMPLE).as_posix(): path.read_text(encoding="utf-8")
        for path in EXAMPLE.rglob("*")
        if path.suffix in (".py", ".yaml", ".toml", ".ini", ".html")
    }
    assert written == shipped


def test_the_installed_example_works_away_from_its_source(environment, folder, tmp_path):
    source = shutil.copytree(EXAMPLE, tmp_path / "source")
    environment.run("python -m pip install .", source)
    shutil.rmtree(source)
    (folder / "shop.ini").write_text(
        "\ufeff[배송]\nq = 배송비는 얼마인가요?\nanswer = 배송비는 3,000원입니다.\n", "utf-8"
    )
    (folder / "bot.py").write_text(
        "def answer(question):\n    return '배송비는 3,000원입니다.' + '!' * 26\n", "utf-8"
    )
    command = "python -m ragcheck faq=shop.ini target=python target.function=bot.answer adapter=ini"

    assert "[배송]: add a line 'question = ...'" in environment.run(f"{command} out=bad", folder, status=2)
    options = "adapter.question_key=q scorers=brevity scorers.brevity.max_characters=20"
    environment.run(f"{command} {options} out=good", folder)

    [row] = results(folder / "good")
    assert row["scores"]["brevity"]["value"] == pytest.approx(20 / len(row["answer"]), abs=1e-3)
    listed = subprocess.run(
        [sys.executable, "-m", "ragcheck", "mode=plugins"], capture_output=True, cwd=folder
    )
    assert b"ragcheck_agent" in listed.stdout
    assert b"ragcheck_example" not in listed.stdout


def test_the_one_file_plugin_of_the_reference_works(environment, folder):
    environment.follow(ROOT / "docs" / "plugins.md", folder)

    assert [row["scores"]["no_links"]["value"] for row in results(folder / "outputs/links")] == [1, 1, 1]
