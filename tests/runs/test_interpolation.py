"""`${...}` in settings, and the text that it must leave alone."""

import pytest

from ragcheck.config.loading import Loader
from ragcheck.config.overrides import Override
from ragcheck.core.terminal import Terminal
from tests.runs.configs import saved


def test_a_variable_fills_a_number_and_is_saved_by_name(project, monkeypatch):
    monkeypatch.setenv("COUNT", "2")
    monkeypatch.setenv("MASK", "true")
    typed = {
        "count": "${oc.env:COUNT}",
        "overwrite": "${oc.env:MASK}",
        "timeout": "${oc.env:UNSET,7}",
        "repeats": "${oc.decode:${oc.env:COUNT}}",
        "max_chats": "${oc.env:UNSET,null}",
    }
    arguments = [f"{key}={value}" for key, value in typed.items()]
    assert project.ask(*arguments, "out=r").status == 0
    assert len(project.asked) == 4
    assert typed.items() <= saved(project, "r").items()
    assert project.ask(*arguments, "resume=r").status == 0


@pytest.mark.parametrize(
    ("value", "typed"), [("hunter2", "${oc.env:WORD}"), ("hunter222", "${oc.env:WORD}s")]
)
def test_a_variables_bad_value_is_neither_shown_nor_stored(project, monkeypatch, value, typed):
    monkeypatch.setenv("WORD", value)
    finished = project.ask("-m", f"count=1,{typed}", "out=s")
    assert "'count' must be a whole number" in finished.text
    assert "hunter" not in finished.text
    assert not [path for path, content in project.snapshot("s").items() if b"hunter" in content]


@pytest.mark.parametrize(
    ("typed", "text", "warns"),
    [
        ("${company}, ${target.name}", "가게, scripted", False),
        ("${price} for ${company}", "${price} for 가게", True),
        ("${no.such:thing} ${", "${no.such:thing} ${", True),
        (r"\${company}", "${company}", False),
    ],
)
def test_typed_text_is_interpolated_once(project, typed, text, warns):
    finished = project.ask("company=가게", f"target.flavour={typed}", "max_chats=1", "out=r")
    assert ("stays text" in finished.text) == warns
    assert project.cli("resume=r", "max_chats=null").status == 0
    assert project.cli("mode=rescore", "run=r", "out=again").status == 0
    assert {saved(project, folder)["target"]["flavour"] for folder in ("r", "again")} == {text}


def test_a_variables_fallback_needs_no_quotes(project):
    project.ask("target.flavour=${oc.env:UNSET,기본 값} ${oc.env:UNSET,http://a/?b=1}", "count=1", "out=r")
    resumed = Loader(Terminal()).load([Override("resume", "r")])
    assert resumed.settings.target.options["flavour"] == "기본 값 http://a/?b=1"


def test_an_escaped_variable_stays_text(project, monkeypatch):
    monkeypatch.setenv("TOKEN", "hunter2")
    project.ask(r"target.flavour=\${oc.env:TOKEN}", "count=1", "out=r")
    resumed = Loader(Terminal()).load([Override("resume", "r")])
    assert resumed.settings.target.options["flavour"] == "${oc.env:TOKEN}"


def test_questions_and_replies_are_never_interpolated(project):
    project.questions[0]["question"] = "${company}?"
    project.write("q.json", project.questions)
    project.answer(q0="${oc.env:HOME}")
    project.ask("count=1", "out=r")
    project.cli("mode=rescore", "run=r", "out=again")
    [result] = project.results("again")["results"]
    assert (result["question"], result["answer"]) == ("${company}?", "${oc.env:HOME}")
