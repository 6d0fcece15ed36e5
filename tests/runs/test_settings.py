from pathlib import Path

import pytest
from hydra.core.override_parser.overrides_parser import OverridesParser
from hypothesis import given
from hypothesis import strategies as st

from ragcheck.cli.arguments import parse_arguments
from ragcheck.config.interpolation import (
    deferring_variables,
    literal_but_variables,
    with_environment,
)
from ragcheck.config.loading import Loader
from ragcheck.config.overrides import Override, as_list, expand_sweep, parse_override, quote
from ragcheck.core.terminal import Terminal


def settings(*argv):
    return Loader(Terminal()).load(parse_arguments(argv).overrides).settings


@pytest.mark.parametrize("company", ["크몽", "123", "true", "Ромашка и Ко", "a,b", "it's", "${x}"])
def test_a_company_needs_no_quotes(project, company):
    assert settings(f"company={company}").company == company


def test_urls_paths_and_selectors_need_no_quotes(project):
    got = settings(
        "url=https://x.test/?a=1&b=2,3#chat",
        "faq=./내 파일 (1).json",
        "target.selectors.input=[data-id=x]",
        "out=~/r",
    )
    assert got.url == "https://x.test/?a=1&b=2,3#chat"
    assert got.faq == project.folder / "내 파일 (1).json"
    assert got.target.options["selectors"]["input"] == "[data-id=x]"
    assert got.out == Path.home() / "r"


@pytest.mark.parametrize(
    ("argv", "url", "target"),
    [
        (["example.channel.io"], "https://example.channel.io", "channelio"),
        (["example.com/help?channel.io=1"], "https://example.com/help?channel.io=1", "web"),
        (["url=notchannel.io"], "https://notchannel.io", "web"),
        (["localhost:8000"], "http://localhost:8000", "web"),
        (["127.0.0.1:8000/?a=b"], "http://127.0.0.1:8000/?a=b", "web"),
        (["replies=r.jsonl"], None, "recorded"),
        (["company=kamoa"], None, "demo"),
        (["company=acme"], None, "auto"),
    ],
)
def test_the_target_follows_from_the_rest(project, argv, url, target):
    got = settings(*argv)
    assert (got.url, got.target.name) == (url, target)


def test_a_real_company_named_like_a_sample_gets_no_demo(project):
    project.write("data/kamoa/faq.json", [{"question": "a?", "answer": "b"}])
    finished = project.cli("company=kamoa")
    assert finished.status == 2
    assert "url=" in finished.text


def test_positions(project):
    got = settings("x.channel.io", "acme", "10")
    assert (got.company, got.count) == ("acme", 10)
    assert settings("x.channel.io", "q.json").questions == project.folder / "q.json"


def test_the_users_config_lies_over_the_packaged_one(project):
    project.write("conf/config.yaml", "unrelated: [")
    project.write("conf/ragcheck.yaml", "timeout: 5\nconcurrency: 2\n")
    project.write("conf/weights/strict.yaml", "keyword: 0.9\n")
    project.write("conf/company/크몽.yaml", "# @package _global_\nurl: k.channel.io\ntimeout: 7\n")
    got = settings("company=크몽", "weights=strict", "scorers=[exact,similarity]")
    assert (got.timeout, got.concurrency, got.target.name) == (7, 2, "channelio")
    assert got.weights["keyword"] == 0.9
    assert set(got.scorers) == {"keyword", "condition", "followup", "exact", "similarity"}
    assert settings("company=크몽", "timeout=9").timeout == 9


@pytest.mark.parametrize(
    ("argument", "message"),
    [
        ("cuont=3", "Did you mean 'count'"),
        ("weights.keywrod=1", "Did you mean 'weights.keyword'"),
        ("min_score=1", "gate.min_score"),
        ("weights.exact=1", "scorers=exact"),
        ("mode=rescor", "Did you mean 'rescore'"),
        ("weights.keyword=-1", "weights.keyword"),
        ("weights.keyword=nan", "must be a number"),
        ("weights.keyword=abc", "must be a number"),
        ("weights.keyword=0.3,0.4", "-m"),
        ("thresholds.pass=0.5", "must not be above"),
        ("thresholds=1", "thresholds.KEY"),
        ("count=0", "1 or more"),
        ("repeats=true", "'repeats' must be a number"),
        ("thresholds.pass=2", "'thresholds.pass' must be 1 or less"),
        ("+thresholds.pas=0.9", "Did you mean 'pass'"),
        ("select.only=all", "'failed' or 'changed'"),
        ("timeout=${oc.env:RAGCHECK_UNSET}", "needs the environment variable RAGCHECK_UNSET"),
        ("+experiment=strcit", "Did you mean 'strict'"),
        ("judge=${oops}", "There is no judge=${oops}"),
        ("experiment=strict", "+experiment=strict"),
        ("scorers=[exact,exakt]", "Did you mean 'exact'"),
        ("hydra.run.dri=x", "hydra.run.dri"),
        ("+hydra.sweeper.params.count=1,2", "-m"),
        ("hydra/sweeper=optuna", "not supported"),
        ("hydra.searchpath=[file://x]", "--config-dir"),
        ("--config-name=absent", "no absent.yaml"),
        ("--config-path=absent", "a folder that exists"),
        ("--cfg=jobs", "job or hydra or all"),
        ("--package=nowhere", "not in the config"),
        ("--experimental-rerun=x", "no flag"),
        ("concurrency=1.5", "whole number"),
        ("url=ftp://x", "not a web address"),
        ("gate.max_regressions=0", "baseline="),
        ("gate.topics.C=0.5", "no selected question"),
        ("target.flavor=x", "Did you mean 'flavour'"),
        ("--multi", "Did you mean '--multirun'"),
    ],
)
def test_a_bad_setting_costs_no_chat(project, argument, message):
    finished = project.ask(argument)
    assert (finished.status, project.asked) == (2, [])
    assert message in finished.text
    assert not (project.folder / "outputs").exists()


@pytest.mark.parametrize(
    ("content", "message"),
    [("url: x.test\n", "@package _global_"), ("# @package _global_\nurl: [", "line 2")],
)
def test_a_bad_company_file_is_named(project, content, message):
    project.write("conf/company/acme.yaml", content)
    finished = project.cli("company=acme")
    assert finished.status == 2
    assert "acme.yaml" in finished.text
    assert message in finished.text


def test_help_and_plugins_list_what_is_installed(project):
    assert "channelio" in project.cli("--help").text
    assert "ragcheck_agent" in project.cli("mode=plugins").text


@given(st.text(st.sampled_from("a${}\\:.,'\" 한")))
def test_stored_text_is_never_interpolated(text):
    assert deferring_variables({"key": literal_but_variables(text)})["key"] == text
    assert with_environment({"key": text}) == {"key": text}


@given(st.text(st.sampled_from("a$\\:.,=#[] 한'\"")))
def test_hydra_reads_back_what_is_quoted(text):
    [parsed] = OverridesParser.create().parse_overrides([f"key={quote(text)}"])
    assert parsed.value() == text


@given(st.text())
def test_any_value_is_taken_whole(text):
    assert parse_override(f"a.b={text}") == Override("a.b", text)


@given(st.lists(st.text(st.sampled_from("ab한я/.=?&#"), min_size=1), min_size=1, max_size=5))
def test_lists_and_sweeps_split_at_commas(items):
    assert as_list(f"[{','.join(items)}]") == items
    jobs = expand_sweep([Override("k", ",".join(items))], lambda group: ())
    assert [job[0].value for _, job in jobs] == items


def test_a_range_has_no_float_noise():
    jobs = expand_sweep([Override("w", "range(0.1,0.35,0.1)"), Override("s", "[a,b]")], lambda group: ())
    assert [[o.value for o in job] for _, job in jobs] == [[w, "[a,b]"] for w in ("0.1", "0.2", "0.3")]


def test_a_bad_address_is_shown_and_stored_without_its_secrets(project):
    finished = project.ask("-m", "url=localhost,htps://me:hunter2@x.test/?token=hunter2", "out=s")
    assert "'htps://***@x.test/?token=***' is not a web address" in finished.text
    assert "hunter2" not in finished.text + str(project.snapshot("s"))
