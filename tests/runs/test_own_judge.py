"""A plugin's judge does all that `judge=openai` does."""

import json
from pathlib import Path

import pytest

from tests.runs.conftest import PLUGIN

JUDGE = """
import ragcheck


class Mine(ragcheck.Judge):
    model = "mine"

    def __init__(self, mark: int = 1):
        self.mark = mark

    def ask(self, instructions, data, schema):
        if "paraphrases" in schema["properties"]:
            return ragcheck.Judgement({"keywords": [], "conditions": [], "paraphrases": ["eta?"]})
        return ragcheck.Judgement({"reason": "So I say.", "score": self.mark})


@ragcheck.hookimpl
def ragcheck_register_judges(register):
    register("mine", Mine)
"""
PLUGINS = f"plugins=[{PLUGIN},judge.py]"
RUBRIC = "scorers.geval.rubric=faq"


@pytest.fixture(autouse=True)
def judge(project):
    project.write("judge.py", JUDGE)
    project.write(
        "q.json", [{**question, "expected": "alpha and beta"} for question in project.questions[:1]]
    )


def judged(project, folder):
    results = project.results(folder)
    return results["results"][0]["scores"]["geval"]["value"], results["run"]["weights"]["geval"]


@pytest.mark.parametrize(("content", "value"), [(None, 0), ("name: mine\nmark: 5\n", 1)])
def test_it_scores_with_the_rubric(project, content, value):
    if content:
        project.write("conf/judge/mine.yaml", content)
    assert project.ask(PLUGINS, "judge=mine", RUBRIC, "out=r").status == 0
    assert judged(project, "r") == (value, 1)


def test_it_comes_and_goes_in_a_rescore(project):
    project.ask("out=r")
    project.cli("mode=rescore", "run=r", PLUGINS, "judge=mine", "judge.mark=3", RUBRIC, "out=with")
    assert judged(project, "with") == (0.5, 1)
    assert project.cli("mode=rescore", "run=with", "judge=none", "out=without").status == 0
    assert "geval" not in project.results("without")["run"]["weights"]


def test_it_is_swept(project):
    project.write("team/judge/mine.yaml", "name: mine\nmark: 5\n")
    project.write("team/experiment/e.yaml", "# @package _global_\nweights: {geval: 1}\n")
    assert project.ask("-m", "-cd", "team", PLUGINS, "judge=none,mine", "+experiment=e", "out=s").status == 0
    assert "geval" not in project.results("s/0")["results"][0]["scores"]
    assert judged(project, "s/1") == (1, 1)


def test_it_writes_questions(project):
    project.write("faq.csv", "question,answer\nHow long is delivery?,Delivery takes 3 days.\n")
    assert project.cli("mode=generate", "faq=faq.csv", PLUGINS, "judge=mine", "out=made").status == 0
    [question] = json.loads(Path("made/test-questions.json").read_text("utf-8"))["questions"]
    assert question["paraphrases"] == ["eta?"]


@pytest.mark.parametrize(
    ("slip", "words"),
    [
        ('return ragcheck.Judgement({"score": 9})', "9 is greater than the maximum of 5"),
        ("return ragcheck.Judgement({})", "'score' is a required property"),
        ('return {"score": 5}', "must return a ragcheck.Judgement"),
        ('raise TimeoutError("too slow")', "TimeoutError: too slow"),
    ],
)
def test_a_bad_answer_costs_only_its_own_reply(project, slip, words):
    project.write(
        "q.json", [{**question, "expected": "alpha and beta"} for question in project.questions[:2]]
    )
    start = '        if "paraphrases"'
    project.write("judge.py", JUDGE.replace(start, f'        if "0" in data["question"]: {slip}\n{start}'))
    finished = project.ask(PLUGINS, "judge=mine", "judge.mark=5", RUBRIC, "out=r")
    assert project.verdicts("r") == ["ERROR", "PASS"]
    assert words in finished.text
