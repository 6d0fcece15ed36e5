"""A Hydra user's habits, through the command line."""

import os
import re
import shutil
import subprocess
import sys
from datetime import datetime
from pathlib import Path

import hydra
import pytest
import yaml
from hydra.core.config_store import ConfigStore
from hydra.core.global_hydra import GlobalHydra

import ragcheck
from ragcheck.config.composer import Composer
from ragcheck.config.loading import Loader
from ragcheck.config.overrides import Override
from ragcheck.core.nested import flattened
from ragcheck.core.paths import PACKAGED_CONF
from ragcheck.core.terminal import Terminal
from tests.runs.conftest import BOT, PLUGIN

GLOBAL = "# @package _global_\n"


def printed(project, *arguments):
    finished = project.cli(*arguments)
    assert finished.status == 0, finished.text
    assert "Warning" not in finished.text
    return yaml.safe_load(finished.text)


def config(project, *arguments):
    return printed(project, *arguments, "--cfg")


def saved(project, folder):
    return yaml.safe_load((project.folder / folder / "config.yaml").read_text("utf-8"))["config"]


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
        ("judge/openai", [], {"weights.geval": 1}),
        ("judge: null", [], {"weights.geval": None}),
        ("judge: openai", ["~judge"], {"weights.geval": None}),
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


def test_parts_of_the_config_are_printed(project):
    typed = ["timeout=${concurrency}", "hydra.run.dir=r"]
    assert printed(project, *typed, "--cfg", "job")["timeout"] == "${concurrency}"
    assert printed(project, *typed, "--cfg", "job", "--resolve")["timeout"] == 3
    assert list(printed(project, *typed, "-c", "hydra")) == ["hydra"]
    whole = printed(project, *typed, "--cfg=all")
    assert (whole["hydra"]["run"]["dir"], whole["repeats"]) == ("r", 1)
    assert printed(project, "--cfg", "job", "--package", "thresholds") == {"pass": 0.85, "partial": 0.6}
    assert project.cli("-p", "thresholds.pass").text == "0.85\n"


@pytest.mark.parametrize(
    ("flags", "text"),
    [
        (["--info"], "company: 크몽"),
        (["--info", "defaults"], "experiment/strict"),
        (["-i", "searchpath"], str(PACKAGED_CONF)),
        (["--hydra-help"], "hydra/launcher"),
    ],
)
def test_information_is_printed(project, flags, text):
    finished = project.cli(*flags, "company=크몽", "+experiment=strict")
    assert finished.status == 0
    assert text in finished.text


@pytest.mark.parametrize("flags", ["--cfg", "--cfg all", "--cfg all --resolve", "--cfg hydra", "--info"])
def test_no_secret_is_printed(project, monkeypatch, flags):
    monkeypatch.setenv("TOKEN", "hunter1")
    project.write("conf/ragcheck.yaml", "target:\n  proxy:\n    password: hunter2\n")
    secrets = [
        "target.headers.A=${oc.env:TOKEN}",
        "target.headers.Cookie=hunter3",
        "url=x.test/${repeats}?key=hunter4",
    ]
    finished = project.cli(*secrets, *flags.split())
    assert finished.status == 0
    assert "${oc.env:TOKEN}" in finished.text
    assert "hunter" not in finished.text


def test_hydra_writes_nothing_of_its_own(project):
    sweep = ["-m", "repeats=1,2", "count=1", "hydra/launcher=joblib", "hydra.launcher.n_jobs=1"]
    assert project.ask(*sweep, "target.headers.Cookie=hunter2", "hydra.sweep.dir=s").status == 0
    files = project.snapshot(".")
    assert not [path for path, content in files.items() if b"hunter" in content]
    assert not [
        path for path in files if re.search(r"multirun|\.hydra|\.log$", str(path.relative_to(project.folder)))
    ]


def test_hydras_folders_mean_out(project):
    year = datetime.now().year
    project.ask("count=1", "hydra.run.dir=./내 결과 (1)/${now:%Y}")
    assert project.verdicts(f"내 결과 (1)/{year}") == ["PASS"]
    project.write("conf/ragcheck.yaml", "hydra:\n  run:\n    dir: one\n  sweep:\n    dir: many/${now:%f}\n")
    assert "Warning" not in project.ask("count=1").text + project.ask("hydra.mode=MULTIRUN", "count=1,2").text
    [sweep] = Path("many").iterdir()
    assert (project.verdicts("one"), len(project.verdicts(sweep / "1"))) == (["PASS"], 2)
    assert "already holds a run" in project.ask("count=1").text
    assert config(project, "out=typed")["out"] == str(project.folder / "typed")
    assert not Path("outputs").exists()


@pytest.mark.parametrize(
    ("arguments", "content", "message"),
    [
        (["hydra.job.chdir=true"], "", "'hydra.job.chdir' has no effect"),
        (["hydra/job_logging=disabled"], "", "'hydra.job_logging' has no effect"),
        (["-m", "hydra.sweep.subdir=${hydra.job.num}"], "", "'hydra.sweep.subdir' has no effect"),
        (["hydra/launcher=joblib"], "", "no effect without -m"),
        (["out=a", "hydra.run.dir=b"], "", "'hydra.run.dir' has no effect"),
        (["-m", "count=1,2"], "", "Give each key one value"),
        (["+colour=red"], "", "'colour' is not a setting"),
        ([], "timout: 5", "Did you mean 'timeout'"),
        ([], "hydra: {verbose: true}", "'hydra.verbose' has no effect"),
        ([], "defaults: [override hydra/job_logging: default]", "'hydra.job_logging' has no effect"),
        ([], "hydra: {mode: MULTIRUN}", "Error: The config sets hydra.mode=MULTIRUN. Add -m."),
        ([], "hydra: {sweeper: {params: {count: '1,2'}}}", "Type the values with -m"),
        ([], "defaults: [absent]", "absent.yaml"),
    ],
)
def test_nothing_is_ignored_in_silence(project, arguments, content, message):
    project.write("conf/ragcheck.yaml", content)
    assert message in project.cli(*arguments, "--cfg").text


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


def test_keys_that_hydras_grammar_refuses(project):
    project.write("conf/ragcheck.yaml", "gate:\n  topics: {배송: 0.1, 환불: 0.2}\n")
    got = config(
        project,
        "url=x.test",
        "gate.topics.배송=0.9",
        "gate.topics.[공지] 앱=1",
        "~gate.topics.환불",
        "target.form.휴대폰=010 1",
    )
    assert (got["gate"]["topics"], got["target"]["form"]) == (
        {"배송": 0.9, "[공지] 앱": 1},
        {"휴대폰": "010 1"},
    )


def test_a_component_without_yaml_takes_nested_options(project):
    got = config(project, *BOT, "target.selectors.input=[data-id=x]", "target.wait.quiet=2")["target"]
    assert got == {"name": "scripted", "selectors": {"input": "[data-id=x]"}, "wait": {"quiet": 2}}


def test_a_plugins_target_with_yaml_of_its_own_takes_the_runners_options(project):
    project.write("conf/target/scripted.yaml", "name: scripted\ndesk: support\n")
    assert config(project, *BOT, "target.wait.late=1")["target"]["wait"] == {"late": 1}
    assert project.cli(*BOT, "target.wait.lte=1", "--cfg").status == 2


def test_calibrate_can_be_the_mode_of_a_config_file(project):
    project.write("conf/ragcheck.yaml", "mode: calibrate\n")
    project.write("r.jsonl", '{"question": "Fee?", "reference": "$5.", "answer": "$5.", "verdict": "PASS"}')
    assert project.cli("replies=r.jsonl").status == 0


def test_a_stored_run_takes_the_packaged_defaults_of_later_keys(project):
    project.write("bot.py", "def answer(question):\n    return 'alpha'\n")
    project.cli(
        "questions=q.json", "target=python", "target.function=bot.answer", "~scorers.followup", "out=r"
    )
    stored = yaml.safe_load(Path("r/config.yaml").read_text("utf-8"))
    expected = config(project, "resume=r")
    del stored["config"]["chat_cost"], stored["config"]["report"]["mask"], stored["config"]["target"]["reply"]
    project.write("r/config.yaml", yaml.safe_dump(stored))
    project.write("conf/ragcheck.yaml", "chat_cost: 9\n")
    assert config(project, "resume=r") == expected
    assert "followup" not in expected["scorers"]


def test_a_sweep_keeps_the_launcher_of_its_experiment(project):
    launcher = "defaults:\n  - override /hydra/launcher: joblib\nhydra:\n  launcher:\n    n_jobs: 1\n"
    project.write("conf/experiment/wide.yaml", GLOBAL + launcher)
    assert project.ask("-m", "+experiment=wide", "count=1,2", "max_chats=1", "out=s").status == 3
    shutil.rmtree("conf")
    stored = Path("s/sweep.json").read_text("utf-8")
    assert "hydra/launcher=joblib" in stored
    assert "n_jobs=1" in stored
    finished = project.cli("resume=s", "max_chats=null")
    assert (finished.status, "Warning" in finished.text) == (0, False)


@pytest.mark.parametrize("arguments", [["company=kamoa", "count=10"], ["company=acme", "weights.keyword=1"]])
def test_an_ordinary_command_is_composed_once(project, monkeypatch, arguments):
    project.write("conf/company/acme.yaml", GLOBAL + "url: example.com\n")
    calls, compose = [], Composer.compose
    monkeypatch.setattr(
        Composer, "compose", lambda *args, **kwargs: calls.append(1) or compose(*args, **kwargs)
    )
    config(project, *arguments)
    assert len(calls) == 1


def test_a_run_inside_another_hydra_app_leaves_it_alone(project, monkeypatch):
    project.write("app/main.yaml", "defaults: [target: http, _self_]\n")
    monkeypatch.setattr(ConfigStore.instance(), "repo", dict(ConfigStore.instance().repo))
    ConfigStore.instance().store("http", {"theirs": True}, group="target")
    with hydra.initialize_config_dir(str(project.folder / "app"), version_base="1.2"):
        for out in ("one", "two"):
            assert ragcheck.run(*BOT, count=1, out=out).exit_status == 0
        assert ragcheck.Context().registry.configured("target", "http").options["method"] == "POST"
        theirs = hydra.compose("main", return_hydra_config=True)
        assert (theirs.target, theirs.hydra.job.name) == ({"theirs": True}, "app")
        assert theirs.hydra.runtime.version_base == "1.2"
    with hydra.initialize_config_dir(str(project.folder / "app"), version_base="1.3"):
        assert GlobalHydra.instance().config_loader().list_groups("") == ["hydra", "target"]


def test_a_built_component_takes_the_users_file_over_the_packaged_one(project):
    def options():
        got = ragcheck.Context().registry.configured("target", "http").options
        return got["method"], got["retries"], got["max_wait"]

    assert options() == ("POST", 3, 60)
    project.write("conf/target/http.yaml", "name: http\nmethod: GET\nmax_wait: ${concurrency}\n")
    assert options() == ("GET", 3, 3)


def test_a_worker_builds_from_the_config_dir(project):
    project.write("team/target/scripted.yaml", "name: scripted\nflavour: ours\n")
    project.write(
        "probe.py",
        "import ragcheck\n"
        "def probe(context):\n"
        "    bot = context.build('target', 'scripted')\n"
        "    ragcheck.write_text(context.output_folder() / 'got', bot.flavour)\n"
        "@ragcheck.hookimpl\n"
        "def ragcheck_register_modes(register):\n"
        "    register('probe', probe)\n",
    )
    sweep = ["-m", "count=1,2", "hydra/launcher=joblib", "hydra.launcher.n_jobs=2", "out=s"]
    process = project.start(*sweep, "-cd", "team", f"plugins=[{PLUGIN},probe.py]", "mode=probe")
    output, _ = process.communicate()
    assert process.returncode == 0, output.decode()
    assert Path("s/1/got").read_text("utf-8") == "ours"


@pytest.mark.skipif(not shutil.which("bash"), reason="needs bash")
@pytest.mark.parametrize("command", ["ragcheck", "python -m ragcheck"])
def test_tab_completion_in_bash(project, command):
    lines = ["company=크몽 +experiment=s", "x.test target.selectors.in", "url=x.test?key=hunter2 url="]
    script = f"""
        eval "$({command} -sc install=bash)"
        function=$(complete -p {command.split()[0]} | sed 's/.*-F \\([^ ]*\\).*/\\1/')
        for line in "$@"; do
            COMP_LINE="{command} $line"; COMP_POINT=${{#COMP_LINE}}; words=($COMP_LINE)
            COMP_CWORD=$((${{#words[@]}} - 1)); $function; echo "${{COMPREPLY[*]}}"
        done
    """
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    shell = subprocess.run(
        ["bash", "-c", script, "bash", *lines],
        env={**os.environ, "PATH": path},
        capture_output=True,
        text=True,
    )
    assert shell.stdout.split() == ["+experiment=strict", "target.selectors.input=", "url=x.test?key=***"], (
        shell.stderr
    )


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
