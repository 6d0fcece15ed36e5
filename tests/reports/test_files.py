import csv
import re
from xml.etree import ElementTree

import pytest
from hypothesis import given
from hypothesis import strategies as st
from markdown_it import MarkdownIt
from selectolax.lexbor import LexborHTMLParser

from tests.reports.builders import MARKUP, context, full_run, result, run_of, scored


def write(name, run, folder, language="en"):
    return context(language).build("reporter", name).write(run, folder)


def test_junit_maps_each_verdict_and_gate(tmp_path):
    root = ElementTree.parse(write("junit", full_run(tmp_path), tmp_path)).getroot()
    questions, gates = root
    outcomes = [case[0].tag if len(case) else "" for case in questions.iter("testcase")]
    assert outcomes == ["failure", "failure", "failure", "", "failure", "", "", "skipped", "error"]
    assert [questions.get(key) for key in ("tests", "failures", "errors", "skipped")] == ["9", "4", "1", "1"]
    missed = {case.get("name"): len(case) for case in gates}
    assert missed == {"gate.min_score": 1, "gate.max_regressions": 0, "gate.min_scored": 1}
    assert (root.get("tests"), root.get("failures")) == ("12", "6")
    assert len({case.get("name") for case in root.iter("testcase")}) == 12
    assert MARKUP in questions.findall(".//failure")[1].text


def test_junit_of_a_run_that_stopped_is_not_green(tmp_path):
    root = ElementTree.parse(write("junit", scored([1], stopped="Over max_chats."), tmp_path)).getroot()
    assert root.get("errors") == "1"


def test_csv_keeps_korean_and_every_result(tmp_path):
    file = write("csv", full_run(tmp_path), tmp_path, "ko")
    assert file.read_bytes().startswith(b"\xef\xbb\xbf")
    with file.open(encoding="utf-8-sig", newline="") as lines:
        rows = list(csv.DictReader(lines))
    assert len(rows) == 9
    wanted = {
        "question": "환불은 언제까지 되나요?",
        "score": "0.2",
        "missed": "영수증",
        "score_keyword": "0.5",
    }
    assert wanted.items() <= rows[0].items()
    assert (rows[1]["answer"], rows[-1]["score"]) == (MARKUP, "")


@given(st.text('=+-@＝ \t\r\n;,"1a', min_size=1, max_size=12))
def test_no_csv_cell_is_a_formula_under_either_separator(tmp_path_factory, text):
    case = {"question": text, "expected": text, "topic": text, "frequency": text}
    file = write("csv", run_of([result(text, answer=text, case=case)]), tmp_path_factory.mktemp("csv"))
    for separator in ",;":
        with file.open(encoding="utf-8-sig", newline="") as lines:
            cells = [cell for row in csv.reader(lines, delimiter=separator) for cell in row]
        assert [cell for cell in cells if re.match(r"\s*[=+\-@＝]", cell)] == []


def rendered(file):
    return LexborHTMLParser(MarkdownIt().enable(["table", "strikethrough"]).render(file.read_text("utf-8")))


def test_markdown_has_the_headline_and_what_changed(tmp_path):
    text = rendered(write("markdown", full_run(tmp_path), tmp_path)).text()
    for words in (
        "This is a demo",
        "55.7",
        "8 of the file's 46",
        "UNKNOWN",
        "Missed: gate.min_score",
        "failing: 3",
    ):
        assert words in text


@pytest.mark.parametrize(
    "text",
    [
        MARKUP,
        "a | b \\| c",
        "![x](y) [a](b) **c** `d` ~~e~~",
        "# 1",
        "1. one",
        "- x",
        "@team #12 http://a.test",
    ],
)
def test_text_stays_text_in_markdown(tmp_path, text):
    rows = [result("a", 0, case={"question": text}), result("b", None, case={"question": text})]
    page = rendered(write("markdown", run_of(rows), tmp_path))
    for node in (page.css("tbody")[1].css("td")[1], page.css("li")[-1]):
        assert node.text().replace("\u2060", "").startswith(text)
        assert len(node.css("*")) == 1
        assert not re.search(r"@\w|#\d|://", node.text())


@pytest.mark.parametrize("name", ["html", "junit", "csv", "markdown"])
@pytest.mark.parametrize("scores", [[], [None], [1]])
def test_runs_with_little_in_them_are_written(tmp_path, name, scores):
    text = write(name, scored(scores), tmp_path).read_text("utf-8")
    assert text
    assert not re.search(r"\b(None|nan)\b", text)
