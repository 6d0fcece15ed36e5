"""`grader=`, its fallback, and grading that overlaps with asking."""

import os
import sys

import pytest

import ragcheck
from ragcheck.config.loading import Loader
from ragcheck.config.overrides import parse_override
from ragcheck.core.terminal import Terminal
from tests.runs.conftest import BOT, LITERAL, OWN_GRADER

WITHOUT_MODEL = "model could not be had"


@pytest.fixture
def offline(project, tmp_path):
    """Runs a command on a machine that has no model and no connection."""
    environment = {k: v for k, v in os.environ.items() if k != "RAGCHECK_GRADER" and not k.startswith("HF_")}
    environment |= {"HF_HUB_OFFLINE": "1", "HF_HOME": str(tmp_path / "hub")}

    def run(*arguments):
        process = project.start(*arguments, env=environment, encoding="utf-8")
        text = process.communicate(timeout=240)[0]
        assert "Traceback" not in text
        return process.returncode, text

    return run


def grader_of(*arguments):
    return Loader(Terminal(quiet=True)).load(list(map(parse_override, arguments))).settings.grader


def test_auto_takes_the_rules_without_the_model_and_says_so_once_in_a_sweep(project, offline):
    status, text = offline("-m", *BOT, "count=2", "weights.keyword=0.3,0.5", "out=s")
    assert (status, text.count(WITHOUT_MODEL)) == (0, 1), text
    for job in ("s/0", "s/1"):
        results = project.results(job)
        assert results["summary"]["grader"]["name"] == "rules"
        assert WITHOUT_MODEL in results["run"]["grader_notice"]


@pytest.mark.parametrize(
    ("wanted", "named"), [("grader=model", "grader.folder"), ("grader.folder=nowhere", "nowhere")]
)
def test_a_model_that_was_asked_for_and_cannot_be_had_costs_no_chat(project, offline, wanted, named):
    status, text = offline(*BOT, wanted)
    assert (status, project.asked) == (2, []), text
    assert named in text
    assert WITHOUT_MODEL not in text


def test_the_doctor_says_that_the_model_is_not_at_hand(offline):
    status, text = offline("mode=doctor", *BOT)
    assert status == 0, text
    assert "the model is not at hand" in text
    assert "Downloading" not in text


def test_the_environment_settles_auto_with_no_notice(project, monkeypatch):
    run = ragcheck.run(*BOT, count=1)
    assert (run.summary.grader["name"], run.info.grader_notice) == ("rules", "")
    assert ragcheck.load_run(run.folder).summary == run.summary
    monkeypatch.setenv("RAGCHECK_GRADER", "rule")
    assert "RAGCHECK_GRADER must be rules or model" in project.ask().text


@pytest.mark.parametrize("mode", ["generate", "check", "plugins"])
def test_a_mode_that_grades_nothing_builds_no_grader(project, mode):
    assert project.cli(f"mode={mode}", "company=kamoa", "grader.folder=nowhere", "grader=model").status == 0


def test_the_semantic_scorer_implies_the_model_and_hands_on_its_options(project):
    chosen = grader_of("scorers=semantic", "scorers.semantic.model=/m", "scorers.semantic.cache=false")
    assert (chosen.name, chosen.options) == ("model", {"folder": "/m", "cache": False})
    typed = grader_of("scorers=semantic", "scorers.semantic.model=/m", "grader.folder=모델")
    assert typed.options["folder"] == str(project.folder / "모델")
    assert "does not go with grader=rules" in project.ask("scorers=semantic", "grader=rules").text


def test_a_run_by_the_rules_can_be_rescored_with_the_semantic_scorer(project):
    project.ask("grader=rules", "count=1", "out=r")
    assert grader_of("mode=rescore", "run=r", "scorers=semantic").name == "model"


def test_the_api_takes_the_grader_and_its_options(project):
    run = ragcheck.run(*BOT, LITERAL[0], count=1, grader={"name": "literal", "version": "3"})
    assert run.summary.grader == {"name": "literal", "version": "3"}


def test_an_option_of_the_model_draws_a_warning_with_the_rules(project):
    finished = project.ask("grader=rules", "grader.cache=false", "count=1")
    assert (finished.status, "'grader.cache' is an option of the model" in finished.text) == (0, True)


def test_a_misspelt_grader_gets_a_suggestion(project):
    assert "Did you mean 'rules'?" in project.ask("grader=rule").text


def test_a_plugins_grader_is_stored_and_kept(project):
    project.ask(*LITERAL, "grader.version=7", "max_chats=2", "out=r")
    assert "'grader.name' cannot change" in project.cli("resume=r", "grader=rules").text
    assert project.cli("resume=r", "max_chats=9").status == 0
    assert project.results("r")["summary"]["grader"] == {"name": "literal", "version": "7"}


def test_a_run_that_named_no_grader_may_be_resumed_with_one(project):
    project.ask("max_chats=2", "out=r")
    assert project.cli("resume=r", "max_chats=9", "grader=rules").status == 0


@pytest.mark.parametrize(("interrupt", "status", "replies"), [("false", 0, 8), ("true", 130, 5)])
def test_the_grader_starts_while_chats_are_open_and_delays_none(project, interrupt, status, replies):
    settings = (f"plugins=[{OWN_GRADER}]", "grader=early", "target=watching", f"target.interrupt={interrupt}")
    assert project.cli(*settings, "questions=q.json", "concurrency=1", "out=r").status == status
    assert project.verdicts("r") == ["PASS"] * replies
    assert sys.modules["ragcheck_local_own_grader"].prepared[0] == ("alpha and beta, q0", False)
