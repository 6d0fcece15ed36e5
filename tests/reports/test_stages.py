"""Stages and a reply's parts, in every output."""

import csv
import json
from dataclasses import replace

import pytest
from selectolax.lexbor import LexborHTMLParser

from ragcheck import Cause, Parts, Stage, StageEvidence, message
from ragcheck.core.terminal import Terminal
from ragcheck.modes.printing import print_run
from ragcheck.reporters.masking import masked
from ragcheck.store.results import read_results, write_results
from tests.reports.builders import MARKUP, context, result, run_of

OLD = "Refunds take 10 days, so call 010-2345-6789."
WRONG_ADVICE = "Add this answer"  # for `not_in_knowledge` without a stage


def staged(name, stage, sources, evidence, key="any", **fields):
    advice = message(f"advice_{stage}.{key}")
    parts = Parts("The reply.", sources=sources)
    return result(name, 0.2, stage=stage, stage_evidence=evidence, advice=advice, parts=parts, **fields)


@pytest.fixture
def run(tmp_path):
    on_page = {
        "told": "It takes 5 days [1].",
        "reasoning": f"Ask a@b.example {MARKUP}",
        "staff": "I am on 010-1111-2222.",
    }
    results = [
        staged("search", Stage.RETRIEVAL, (MARKUP,), StageEvidence("The answer")),
        staged("old", Stage.KNOWLEDGE, ("Other.", "x " * 500_000 + OLD), StageEvidence("5 days", 1, OLD)),
        staged(
            "model",
            Stage.GENERATION,
            (f"The answer. {MARKUP}",),
            StageEvidence("The answer", 0, MARKUP),
            "not_in_knowledge",
            causes=(Cause.NOT_IN_KNOWLEDGE,),
        ),
        result("untraced", 0.2),
        result(
            "page",
            answer="\n".join(on_page[part] for part in ("reasoning", "told", "staff")),
            reply=on_page,
            parts=Parts("It takes 5 days.", on_page["reasoning"], ("Doc.",), on_page["staff"]),
        ),
        result(
            "cut",
            None,
            answer="<think>Half a thou",
            reply={"alert": "Quota used up"},
            parts=Parts("", "Half a thou", ("Doc.",)),
        ),
    ]
    return run_of(results, tmp_path)


def written(run, reporter, language="en"):
    return context(language).build("reporter", reporter).write(run, run.folder)


def test_the_page_counts_filters_and_folds(run, visit):
    path = written(run, "html")
    assert path.stat().st_size < 150_000
    page = visit(path, viewport={"width": 360, "height": 740})
    assert page.locator(".stages b").all_inner_texts() == ["1", "1", "1"]
    assert "1 more failure could not be traced" in page.inner_text("[aria-labelledby=stages]")
    page.click(".stages [data-value=knowledge]")
    assert page.locator(".result").evaluate_all("rows => rows.map(row => row.id)") == ["r2"]
    page.click("#r2 > summary")
    assert OLD in page.inner_text("#r2 .stage") and not page.is_visible("#r2 mark.quoted")
    page.click("#r2 .sources summary")
    assert page.inner_text("#r2 mark.quoted") == OLD and "Shortened" in page.inner_text("#r2 .sources")
    page.click("#clear")
    page.click("#expand")
    assert page.inner_text("#r5 .reply") == "It takes 5 days."
    folded = page.locator("#r5 .fold .text").all_text_contents()
    assert folded == [f"Ask a@b.example {MARKUP}", "Doc.", "I am on 010-1111-2222."]
    assert page.inner_text("#r6 .reply") == "<think>Half a thou" and "Quota used up" in page.inner_text("#r6")
    assert page.locator("#r6 .fold").count() == 1
    assert page.evaluate("[window.ran, document.documentElement.scrollWidth]") == [None, 360]


def test_a_run_without_stages_says_nothing_of_them(tmp_path):
    page = LexborHTMLParser(written(run_of([result(score=0.2)], tmp_path), "html").read_text("utf-8"))
    assert not page.css("#stages, select[name=stage], .stage, .fold")


@pytest.mark.parametrize("reporter", ["html", "markdown", "junit", "csv", "terminal"])
def test_the_advice_follows_from_the_stage(run, reporter, capsys):
    if reporter == "terminal":
        print_run(run, [], Terminal())
    text = capsys.readouterr().out or written(run, reporter).read_text("utf-8")
    text = " ".join(text.split())
    assert "The answer was among its sources." in text and WRONG_ADVICE not in text
    assert "Refunds take 10 days" in text


def test_the_counts_and_korean(run):
    assert "검색 1건, 오래된 문서 1건, 모델 1건" in written(run, "markdown", "ko").read_text("utf-8")
    with written(run, "csv", "ko").open(encoding="utf-8-sig") as file:
        rows = list(csv.DictReader(file))
    assert [row["stage"] for row in rows] == ["retrieval", "knowledge", "generation", "", "", ""]
    assert rows[2]["advice"].startswith("출처에 답이 있었습니다.")


def test_stages_are_stored_and_read_back(run):
    data = json.loads(write_results(run).read_text("utf-8"))
    assert data["summary"]["stages"] == {"retrieval": 1, "knowledge": 1, "generation": 1}
    assert [row["stage"] for row in data["results"]][1:4] == ["knowledge", "generation", None]
    loaded = read_results(run.folder)
    assert (loaded.results, loaded.summary) == (run.results, run.summary)
    assert loaded.results[0].stage is Stage.RETRIEVAL


def test_every_part_and_the_quote_are_masked(run):
    half = replace(
        run.results[1], parts=Parts("", sources=(OLD,)), stage_evidence=StageEvidence("", 0, OLD[:-6])
    )
    hidden = masked(replace(run, results=(half, *run.results[2:])))
    assert hidden.results[0].stage_evidence.quote == "Refunds take 10 days, so call •••-••••"
    for path in (written(hidden, "html"), write_results(hidden)):
        text = path.read_text("utf-8")
        assert not [secret for secret in ("010-2345", "6789", "a@b.example", "1111-2222") if secret in text]


def test_no_right_source_is_claimed_where_none_was_found(tmp_path):
    fields = {"key": "forbidden_claim", "causes": (Cause.FORBIDDEN_CLAIM,)}
    claim = staged("claim", Stage.GENERATION, ("Other.",), StageEvidence("a coupon"), **fields)
    text = written(run_of([claim], tmp_path), "markdown").read_text("utf-8")
    assert "how the bot replied" in text and "had the right source" not in text
