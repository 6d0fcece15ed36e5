"""Hydra's flags, keys and launchers, through the command line."""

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
from ragcheck.core.paths import PACKAGED_CONF
from tests.runs.configs import GLOBAL, config, printed
from tests.runs.conftest import BOT, PLUGIN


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
