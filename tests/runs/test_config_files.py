"""A user's config files: experiments, defaults lists, and what wins over what."""

import shutil
from pathlib import Path

import pytest

from ragcheck.core.nested import flattened
from ragcheck.core.paths import PACKAGED_CONF
from tests.runs.configs import GLOBAL, config, saved
from tests.runs.conftest import PLUGIN


def test_the_packaged_experiment(project):
    assert project.ask("+experiment=strict", "out=r").status == 0
    assert project.results("r")["run"]["thresholds"] == {"pass": 0.95, "partial": 0.75}
    assert (project.folder / "r/junit.xml").exists()
    assert project.ask("+experiment=strict", "resume=r").status == 0


def test_an_experiment_can_name_the_plugin_the_company_and_the_target(project):
    project.write("conf/company/가게.yaml", GLOBAL + "timeout: 7\nrepeats: 2\n")
    project.write(
        "conf/experiment/mine.yaml",
        f"{GLOBAL}defaults:\n  - override /target: scripted\nplugins: [{PLUGIN}]\n"
        "company: 가게\nrepeats: 3\ncount: 1\n",
    )
    project.write("conf/ragcheck.yaml", "company: other\n")
    project.write("conf/company/other.yaml", GLOBAL + "timeout: 1\n")
    got = config(project, "+experiment=mine", "count=2")
    assert (got["target"]["name"], got["timeout"], got["repeats"], got["count"]) == ("scripted", 7, 3, 2)


def test_the_target_follows_a_url_in_an_experiment(project):
    project.write("conf/experiment/live.yaml", GLOBAL + "url: example.com\n")
    got = config(project, "company=kamoa", "+experiment=live", "target.buttons=예,아니요")["target"]
    assert (got["name"], got["buttons"], "documents" in got) == ("web", ["예", "아니요"], False)


def test_an_experiment_without_its_first_line_is_refused(project):
    project.write("conf/experiment/mine.yaml", "timeout: 5\n")
    assert "@package _global_" in project.ask("+experiment=mine").text


def test_experiments_are_swept_and_applied_to_a_stored_run(project):
    project.write("conf/experiment/usual.yaml", GLOBAL + "thresholds: {pass: 0.85}\ncount: 2\n")
    assert project.ask("-m", "+experiment=usual,strict", "out=s").status == 0
    assert [saved(project, f"s/{job}")["thresholds"]["pass"] for job in (0, 1)] == [0.85, 0.95]
    project.ask("thresholds.pass=0.99", "out=r")
    assert project.cli("mode=rescore", "run=r", "+experiment=usual", "out=again").status == 0
    assert (saved(project, "again")["thresholds"]["pass"], len(project.verdicts("again"))) == (0.85, 2)


@pytest.mark.parametrize(
    ("order", "timeout"), [("shared, _self_", 60), ("_self_, shared", 5), ("shared", 60)]
)
def test_a_defaults_list_in_a_partial_config(project, order, timeout):
    project.write("conf/shared.yaml", "timeout: 5\nrepeats: 2\n")
    project.write("conf/team/a.yaml", GLOBAL + "concurrency: 1\n")
    project.write("conf/team/b.yaml", GLOBAL + "concurrency: 2\n")
    project.write(
        "conf/ragcheck.yaml", f"defaults: [{order}, team: a, override /target: http]\ntimeout: 60\n"
    )
    got = config(project)
    assert (got["timeout"], got["repeats"], got["concurrency"]) == (timeout, 2, 1)
    assert got["target"]["name"] == "http"
    got = config(project, "team=b", "target=python")
    assert (got["concurrency"], got["target"]["name"]) == (2, "python")


@pytest.mark.parametrize(
    ("defaults", "arguments", "expected"),
    [
        ("base, _self_", [], {"target.name": "http", "timeout": 3}),
        ("base, sixty", [], {"timeout": 60}),
        ("base, override target: python, _self_", [], {"target.name": "python"}),
        ("ragcheck, base", ["target=web"], {"target.name": "web"}),
        ("company: a", [], {"company": "a", "timeout": 1}),
        ("optional company: a", ["company=b"], {"company": "b", "timeout": 60}),
        ("_self_, target: http, experiment: null", ["experiment=e"], {"target.name": "python"}),
        ("_self_, experiment: e", ["company=a"], {"timeout": 2}),
        ("experiment: e, _self_", [], {"timeout": 2, "repeats": 4}),
        ("optional weights: absent", [], {"weights.keyword": 0.4}),
        ("gate: hard", ["gate=soft"], {"gate.min_score": 0.1}),
        ("judge/openai", [], {"weights.judge": 0}),
        ("judge: null", [], {"weights.judge": None}),
        ("judge: openai", ["~judge"], {"weights.judge": None}),
        ("target: http", ["~target", "url=x.test"], {"target.name": "web"}),
        ("", ["+experiment=e", "+experiment=strict"], {"timeout": 2, "thresholds.pass": 0.95}),
        ("", ["scorers=exact", "+scorers=similarity"], {"weights.exact": 0, "weights.similarity": 0.25}),
    ],
)
def test_the_usual_forms_of_a_defaults_list(project, defaults, arguments, expected):
    project.write("conf/base.yaml", "defaults: [target: http, _self_]\ntimeout: 3\n")
    project.write("conf/sixty.yaml", "timeout: 60\n")
    project.write("conf/company/a.yaml", GLOBAL + "timeout: 1\n")
    project.write(
        "conf/experiment/e.yaml", GLOBAL + "defaults: [override /target: python]\ntimeout: 2\nrepeats: 2\n"
    )
    project.write("conf/gate/hard.yaml", "min_score: 0.9\n")
    project.write("conf/gate/soft.yaml", "min_score: 0.1\n")
    project.write("conf/ragcheck.yaml", f"defaults: [{defaults}]\nrepeats: 4\n")
    got = dict(flattened(config(project, *arguments)))
    assert {key: got.get(key) for key in expected} == expected


def test_a_listed_experiment_is_resumed_and_rescored(project):
    project.write("conf/ragcheck.yaml", "defaults: [_self_, experiment: null]\n")
    assert project.ask("experiment=strict", "max_chats=1", "out=r").status == 3
    assert project.ask("experiment=strict", "max_chats=null", "resume=r").status == 0
    project.ask("out=usual")
    assert project.cli("mode=rescore", "run=usual", "experiment=strict", "out=again").status == 0
    assert {saved(project, folder)["thresholds"]["pass"] for folder in ("r", "again")} == {0.95}


@pytest.mark.parametrize("start", ["\ufeff", "# Our limits\n\n", "\ufeff# 설명\r\n" + "# more\r\n" * 99])
@pytest.mark.parametrize("choice", ["company", "+experiment", "weights"])
def test_the_package_line_may_follow_a_comment_or_a_byte_order_mark(project, start, choice):
    project.write(f"conf/{choice.lstrip('+')}/ours.yaml", start + GLOBAL + "timeout: 7\n")
    assert config(project, f"{choice}=ours")["timeout"] == 7


def test_the_main_file_is_read_as_hydra_reads_any(project):
    project.write("conf/ragcheck.yaml", "out: 2025-01-02\nchat_cost: 1e-2\n")
    got = config(project)
    assert (Path(got["out"]).name, got["chat_cost"]) == ("2025-01-02", 0.01)


@pytest.mark.parametrize("content", ["timeout: [", "- timeout", "timeout", "url: ${"])
def test_a_faulty_file_is_named_wherever_it_is_listed(project, content):
    project.write("conf/experiment/mine.yaml", GLOBAL + "defaults: [/team: ours]\n")
    project.write("conf/team/ours.yaml", content)
    assert str(Path("conf/team/ours.yaml")) in project.cli("+experiment=mine").text


def test_a_copy_of_the_packaged_folder(project):
    expected = config(project, "company=kamoa")
    shutil.copytree(PACKAGED_CONF, "conf")
    assert config(project, "company=kamoa") == expected
    text = Path("conf/ragcheck.yaml").read_text("utf-8").replace("- target: auto", "- target: http")
    project.write("conf/shared.yaml", "repeats: 2\n")
    project.write("conf/weights/fit.yaml", GLOBAL + "thresholds: {pass: 0.7}\n")
    text = text.replace("  - optional company", "  - shared\n  - optional company")
    project.write("conf/ragcheck.yaml", text.replace("timeout: 60", "timeout: 9"))
    got = config(project, "weights=fit")
    assert (got["target"]["name"], got["timeout"], got["repeats"]) == ("http", 9, 2)
    assert got["thresholds"]["pass"] == 0.7


@pytest.mark.parametrize(
    ("flags", "expected"),
    [
        (["--config-name", "alone"], (1, 3, 4)),
        (["-cn", "on_top.yaml"], (2, 3, 4)),
        (["--config-dir", "other"], (1, 5, None)),
        (["-cd", "other", "--config-name=alone"], (1, 3, 4)),
        (["--config-path", "other"], (1, 5, None)),
        (["-cp", "empty"], (1, 3, None)),
    ],
)
def test_other_config_files(project, flags, expected):
    project.write("conf/ragcheck.yaml", "repeats: 2\n")
    project.write("conf/alone.yaml", "count: 4\n")
    project.write("conf/on_top.yaml", "defaults: [ragcheck, _self_]\ncount: 4\n")
    project.write("other/ragcheck.yaml", "concurrency: 5\n")
    (project.folder / "empty").mkdir()
    got = config(project, *flags)
    assert (got["repeats"], got["concurrency"], got["count"]) == expected


@pytest.mark.parametrize("file", ["conf/ragcheck.yaml", "conf/experiment/e.yaml"])
@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("scorers: [exact]", "`- override /scorers: NAME`"),
        ("reporters: all", "`- override /reporters: NAME`"),
        ("target: http", "`- override /target: NAME`"),
        ("select: [a]", "'select' must have indented"),
        ("hydra:", "'hydra' must have indented"),
    ],
)
def test_a_value_in_place_of_a_section_names_its_file(project, file, line, words):
    project.write("conf/experiment/e.yaml", GLOBAL)
    project.write(file, GLOBAL + line)
    finished = project.cli("+experiment=e", "--cfg")
    assert finished.status == 2
    assert file in finished.text
    assert words in finished.text


@pytest.mark.parametrize("file", ["conf/ragcheck.yaml", "conf/company/acme.yaml"])
@pytest.mark.parametrize(
    ("content", "typed", "key", "value"),
    [
        ("mode: check", "mode=run", "mode", "run"),
        ("judge: {name: openai}", "judge=none", "judge.name", "none"),
        ("target: {name: python}", "target=openai", "target.name", "http"),
        ("defaults: [/adapter/csv, _self_]", "adapter=json", "adapter.name", "json"),
    ],
)
def test_a_typed_choice_wins_over_a_name_in_a_file(project, file, content, typed, key, value):
    project.write(file, GLOBAL + content)
    assert dict(flattened(config(project, "company=acme", typed)))[key] == value


def test_chosen_weights_that_a_file_undoes_are_warned_of(project):
    project.write("conf/weights/fit.yaml", GLOBAL + "weights: {keyword: 0.1}\nthresholds: {pass: 0.7}")
    assert config(project, "weights=fit", "weights.keyword=1")["thresholds"]["pass"] == 0.7
    project.write("conf/ragcheck.yaml", "thresholds: {pass: 0.9}")
    assert "Your config sets thresholds.pass, and wins" in project.cli("weights=fit", "--cfg").text
