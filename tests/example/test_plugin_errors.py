"""A broken plugin is named, whether it is a local file or an installed package."""

import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

import ragcheck
from ragcheck.core import hookspecs
from ragcheck.core.registry import Registry

HOOK = "import ragcheck\n{decorator}\ndef {hook}({parameter}):\n    {body}\n"


def plugin(
    hook="ragcheck_register_targets", body="pass", decorator="@ragcheck.hookimpl", parameter="register"
):
    return HOOK.format(hook=hook, body=body, decorator=decorator, parameter=parameter)


FAULTS = {
    "clash with the core": (plugin(body="register('http', object)"), ["'ragcheck'", "'http'"]),
    "clash with a plugin": (plugin(body="register('demo', object)"), ["'ragcheck_agent'", "'demo'"]),
    "misspelt hook": (plugin("ragcheck_register_scorer"), ["Did you mean 'ragcheck_register_scorers'"]),
    "no decorator": (plugin(decorator=""), ["hookimpl"]),
    "no decorator on the choice": (plugin("ragcheck_choose_target", decorator=""), ["hookimpl"]),
    "misspelt parameter": (plugin(parameter="registry"), ["registry"]),
    "failing import": ("import no_such_library\n", ["no_such_library"]),
    "syntax error": ("def broken(:\n", ["SyntaxError"]),
    "raising hook": (plugin(body="1 / 0"), ["ZeroDivisionError"]),
}


def install(folder, source):
    (folder / "acme_rules.py").write_text(source)
    metadata = folder / "acme_rules-1.dist-info"
    metadata.mkdir()
    (metadata / "METADATA").write_text("Metadata-Version: 2.1\nName: acme-rules\nVersion: 1\n")
    (metadata / "entry_points.txt").write_text("[ragcheck]\nacme_rules = acme_rules\n")


@pytest.mark.parametrize("installed", [False, True], ids=["file", "package"])
@pytest.mark.parametrize(("source", "words"), FAULTS.values(), ids=FAULTS)
def test_a_fault_names_the_plugin(tmp_path, monkeypatch, source, words, installed):
    install(tmp_path, source)
    if installed:
        monkeypatch.syspath_prepend(tmp_path)
    try:
        with pytest.raises(ragcheck.PluginError) as raised:
            Registry([] if installed else [tmp_path / "acme_rules.py"])
    finally:
        sys.modules.pop("acme_rules", None)

    for word in ["acme_rules", *words]:
        assert word in str(raised.value)


def test_a_lazy_import_that_fails_names_the_plugin(tmp_path):
    install(tmp_path, plugin(body="register('crm', 'no_such_library:Bot')"))
    context = ragcheck.Context(registry=Registry([tmp_path / "acme_rules.py"]))

    with pytest.raises(ragcheck.PluginError, match=r"acme_rules.*no_such_library"):
        context.build("target", "crm")


@pytest.mark.parametrize("installed", [False, True], ids=["file", "package"])
def test_the_command_line_reports_a_fault_without_a_traceback(tmp_path, installed):
    (tmp_path / "lib").mkdir()
    install(tmp_path / "lib", "import no_such_library\n")

    done = subprocess.run(
        [
            sys.executable,
            "-m",
            "ragcheck",
            "mode=plugins",
            *["plugins=[lib/acme_rules.py]"] * (not installed),
        ],
        cwd=tmp_path,
        env=os.environ | ({"PYTHONPATH": str(tmp_path / "lib")} if installed else {}),
        capture_output=True,
        text=True,
    )

    assert done.returncode == 2
    assert "acme_rules" in done.stderr
    assert "Traceback" not in done.stderr


def test_the_reference_lists_every_hook():
    page = (Path(__file__).parents[2] / "docs" / "plugins.md").read_text(encoding="utf-8")

    assert set(re.findall(r"ragcheck_register_\w+", page)) == {
        n for n in vars(hookspecs) if "_register_" in n
    }


def test_a_choice_of_target_that_raises_names_its_file(tmp_path):
    install(tmp_path, plugin("ragcheck_choose_target", "return settings.url.lower()", parameter="settings"))
    with pytest.raises(ragcheck.PluginError, match=r"AttributeError.*acme_rules.py, line 4"):
        ragcheck.run(company="kamoa", plugins=[tmp_path / "acme_rules.py"])
