import json
import subprocess
import sys
import time
from dataclasses import dataclass
from pathlib import Path

import pytest

from ragcheck.cli.main import main

PLUGIN = Path(__file__).with_name("scripted_bot.py")
BOT = (f"plugins=[{PLUGIN}]", "target=scripted", "questions=q.json")


@dataclass
class Finished:
    status: int
    text: str


class Project:
    """A user's folder with eight questions, and a bot that answers them all rightly."""

    def __init__(self, folder, capsys):
        self.folder, self._capsys = folder, capsys
        self.questions = [
            {"id": f"q{n}", "topic": "AB"[n % 2], "question": f"Question {n}?", "keywords": ["alpha", "beta"]}
            for n in range(8)
        ]
        self.write("q.json", {"questions": self.questions})
        self.answer()

    def write(self, name, content):
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(content if isinstance(content, str) else json.dumps(content), "utf-8")

    def answer(self, **replies):
        self.write(
            "bot.json", {q["question"]: replies.get(q["id"], "alpha and beta") for q in self.questions}
        )

    def cli(self, *arguments):
        status = main(arguments)
        text = "".join(self._capsys.readouterr())
        assert "Traceback" not in text
        assert "RAGCHECK_DEBUG" not in text, text
        return Finished(status, text)

    def ask(self, *arguments):
        return self.cli(*BOT, *arguments)

    def start(self, *arguments, **options):
        command = [sys.executable, "-m", "ragcheck", *arguments]
        return subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, **options)

    @property
    def asked(self):
        log = self.folder / "asked.txt"
        return log.read_text("utf-8").splitlines() if log.exists() else []

    def results(self, folder):
        return json.loads((self.folder / folder / "test-rag-results.json").read_text("utf-8"))

    def verdicts(self, folder):
        return [result["verdict"] for result in self.results(folder)["results"]]

    def snapshot(self, folder):
        return {path: path.read_bytes() for path in (self.folder / folder).rglob("*") if path.is_file()}


def wait_until(condition):
    deadline = time.monotonic() + 180
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.05)


@pytest.fixture
def project(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    return Project(tmp_path, capsys)


OWN_GRADER = Path(__file__).with_name("own_grader.py")
LITERAL = (f"plugins=[{PLUGIN},{OWN_GRADER}]", "grader=literal")


def write_rows(project, name, *rows):
    project.write(name, "\n".join(json.dumps(row, ensure_ascii=False) for row in rows))
