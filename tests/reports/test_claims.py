"""The pass rate, the evidence, the unsupported claims and the doubts, in each output."""

import csv
import re
from dataclasses import replace
from pathlib import Path
from xml.etree import ElementTree

import pytest
from selectolax.lexbor import LexborHTMLParser

import ragcheck
from ragcheck.analysis.compare import compare_runs
from ragcheck.analysis.trend import trend_of
from ragcheck.core.messages import message
from ragcheck.core.model import Cause, Claim, Overruling, Verdict
from ragcheck.core.terminal import Terminal
from ragcheck.modes.printing import describe_pass_rates, print_run
from ragcheck.reporters.comparison import write_comparison_page
from ragcheck.reporters.evidence import cited_entries
from ragcheck.reporters.explaining import findings
from ragcheck.reporters.headline import pass_rate
from ragcheck.reporters.sweep import write_sweep_page
from ragcheck.reporters.trend import write_trend_page
from ragcheck.reporters.wording import Wording
from ragcheck.store.results import read_results, write_results
from tests.reports.builders import MARKUP, claims_run, context, result, run_of, scored
from tests.reports.test_files import rendered, write

RELEASED = sorted((Path(__file__).parents[1] / "released" / "stored").rglob("test-rag-results.json"))
DOUBTS = [
    *("Nothing supports “WELCOME15”", "The claim may be true."),
    *("The reply leaves out “예약 확인서”", "An item may be worded otherwise."),
]


@pytest.fixture
def run(tmp_path):
    return claims_run(tmp_path)


def page_of(file):
    return LexborHTMLParser(file.read_text("utf-8"))


def texts(node, selector):
    return [found.text() for found in node.css(selector)]


def printed(run, capsys, language="auto"):
    print_run(run, [], Terminal(), language)
    return capsys.readouterr().out


@pytest.mark.parametrize(
    ("scores", "english", "korean"),
    [
        ([1, 1, 0.7, None], "2 of 3 right (67%)", "3개 중 2개 정답 (67%)"),
        ([1] * 299 + [0], "299 of 300 right (99%)", "300개 중 299개 정답 (99%)"),
        ([1] + [0] * 299, "1 of 300 right (1%)", "300개 중 1개 정답 (1%)"),
        ([0], "0 of 1 right (0%)", "1개 중 0개 정답 (0%)"),
        ([None], "No reply was scored", "채점한 답변 없음"),
    ],
)
def test_the_pass_rate_counts_scored_replies_and_never_rounds_to_all_or_none(scores, english, korean):
    assert [pass_rate(scored(scores).summary, Wording(code)) for code in ("en", "ko")] == [english, korean]


@pytest.mark.parametrize(
    ("language", "right", "score"), [("en", "1 of 5", "Score"), ("ko", "5개 중 1개", "점수")]
)
def test_every_headline_leads_with_the_pass_rate(run, capsys, language, right, score):
    folder, compared = run.folder, replace(run, comparison=compare_runs(run, run))
    pages = [
        write("html", run, folder, language),
        write_comparison_page(folder, run, compared, language),
        write_sweep_page(folder, [("w=1", run)], context(language)),
        write_trend_page(folder, {"acme": trend_of([run])}, [], language),
    ]
    for text in (page_of(page).css_first("main").text() for page in pages):
        assert text.index(right) < text.index("60.0")
    assert all("rules" in page_of(page).body.text() for page in pages)
    for text in (printed(run, capsys, language), write("markdown", run, folder, language).read_text("utf-8")):
        assert text.index(run.info.grader_notice) < text.index(right) < text.index(score)
    assert page_of(pages[0]).css_first("header p").text() == run.info.grader_notice
    junit = ElementTree.parse(write("junit", run, folder, language))
    first, second, third, *_ = (entry.get("value") for entry in junit.iter("property"))
    assert (first.startswith(right), second, third) == (True, "0.2000", "0.6000")


def test_the_terminal_needs_no_colour_and_keeps_its_released_words(run, capsys):
    text = printed(run, capsys)
    for words in (
        "1 of 5 right (20%). Score 0.60 (95%: ",
        "6 of 6 questions asked, 5 of 6 scored.",
        "FAQ: 환불은 [[5일]] 이내에 됩니다\n        Bot: 환불은 [[10일]] 이내에 돼요\nFAIL",
        "FAQ entry “몇 시까지 하나요?”: 오후 [[9시]]까지",
        "Missed: 운전면허증, 신용카드, [[예약 확인서]]를",
        "Unsupported claims: 2\n  PARTIAL 배달도 되나요? (Counts against the verdict)\n"
        "    지금 [[WELCOME15]]를",
        "PASS 몇 시까지 하나요? (Does not change the verdict)",
        "to read: 2\n  PARTIAL 배달도 되나요?\n    Nothing supports “WELCOME15”\n"
        "    The claim may be true.\n  PARTIAL 무엇을",
    ):
        assert words in text


def test_the_hint_about_faq_is_given_only_where_a_claim_did_not_count(run, capsys):
    assert "faq=" in printed(run, capsys)
    counted = printed(replace(run, results=run.results[3:]), capsys)
    assert ("knowledge=" in counted, "faq=" in counted) == (True, False)


def test_a_wrong_figure_is_not_also_told_as_left_out(run):
    assert findings(run.results[0], Wording("en")) == ["The bot says “10일” where the FAQ says “5일”"]


def test_the_report_lists_claims_clashes_and_doubts(run):
    page = page_of(write("html", run, run.folder))
    claims = page.css_first("[aria-labelledby=unsupported]")
    assert texts(claims, "li a") == ["배달도 되나요?", "몇 시까지 하나요?"]
    assert texts(claims, "mark") == ["WELCOME15", "7*7"]
    assert texts(claims, ".tag") == ["Counts against the verdict", "Does not change the verdict"]
    assert MARKUP in claims.text()
    assert texts(page, "#r5 .clash dt") == ["FAQ entry “몇 시까지 하나요?”", "Bot"]
    assert texts(page, "#r5 .clash mark") == ["9시", "11시"]
    assert texts(page, ".lines p") == DOUBTS
    assert texts(page, "#r1 .reply") == [run.results[0].parts.answer]
    assert texts(page, "#r1 .bold") == ["환불 안내", "10일"]


def test_an_entry_that_was_not_asked_is_named_by_its_question_and_a_file_by_its_name(run, capsys):
    shuttle = run.results[4]
    entries = [ragcheck.Document("hours", "9시", "몇 시까지?"), ragcheck.Document("other", "x", "Not cited?")]
    alone = run_of([shuttle], run.folder, cited=cited_entries([shuttle], entries))
    assert "FAQ entry “몇 시까지?”: 오후 [[9시]]" in printed(read_results(write_results(alone)), capsys)
    assert alone.info.cited == (("hours", "몇 시까지?"),)
    from_file = replace(shuttle, evidence=(replace(shuttle.evidence[0], source="hours.md"),))
    assert "hours.md: 오후 [[9시]]" in printed(run_of([from_file]), capsys)


def test_markdown_marks_the_words_and_keeps_claims_as_text(run):
    mends, claims, doubts = rendered(write("markdown", run, run.folder)).css("tbody")[1:]
    assert texts(mends, "strong") == ["9시", "11시", "5일", "10일", "WELCOME15", "예약 확인서"]
    assert texts(claims, "strong") == ["WELCOME15", "7*7"]
    assert MARKUP.replace("7*7", "⟦7*7⟧") in claims.text()
    assert texts(doubts, "td:last-child") == ["".join(DOUBTS[:2]), "".join(DOUBTS[2:])]


def test_the_spreadsheet_and_junit_hold_claims_and_doubts(run):
    with write("csv", run, run.folder).open(encoding="utf-8-sig", newline="") as lines:
        refund, _, hours, delivery, *_ = csv.DictReader(lines)
    assert refund["evidence"] == "FAQ: 환불은 [[5일]] 이내에 됩니다\nBot: 환불은 [[10일]] 이내에 돼요"
    assert delivery["unsupported"] == "지금 [[WELCOME15]]를 입력하면 할인돼요"
    assert (delivery["doubt"], delivery["risk"], refund["risk"]) == ("The claim may be true.", "0.4", "")
    assert hours["unsupported_effect"].startswith("Does not change")
    cases = list(ElementTree.parse(write("junit", run, run.folder)).iter("testcase"))
    assert refund["evidence"] in cases[0].find("failure").text
    assert [child.tag for child in cases[2]] == ["system-out"]
    assert "[[7*7]]" in cases[2][0].text


def test_results_stored_by_the_release_still_draw(tmp_path, capsys):
    assert RELEASED
    for file in RELEASED:
        run = ragcheck.load_run(file.parent)
        right = f"{run.summary.counts['PASS']} of "
        for name in ("html", "junit", "markdown"):
            assert right in write(name, run, tmp_path).read_text("utf-8")
        assert right in printed(run, capsys)
        assert not page_of(tmp_path / "test-rag-report.html").css(".fold, #unsupported")


def test_the_terminal_and_junit_name_an_entry_and_a_gap_in_a_readers_words(run, capsys):
    _, pickup, hours, _, shuttle, _ = run.results
    count = message("reason.missing", count=message("reason.keywords", found=0, n=1), missed=["예약 확인서"])
    elsewhere = message("contradiction.elsewhere", source="q-0123456789", expected="“9시”", said="“11시”")
    run = run_of([replace(pickup, reason=count), hours, replace(shuttle, reason=elsewhere)], run.folder)
    for text in (printed(run, capsys), write("junit", run, run.folder).read_text("utf-8")):
        assert "The reply leaves out “예약 확인서”" in text
        assert "The bot says “11시” where another entry or document says “9시”" in text
        assert not re.search("0 of 1|q-0123456789", text)


def test_the_terminal_does_not_repeat_a_sentence_and_counts_the_claims_that_it_leaves_out(tmp_path, capsys):
    sentences = [f"Offer {n} is yours." for n in range(5)]
    claims = tuple(Claim(sentence, "unsupported") for sentence in sentences)
    row = result(score=0.8, answer=" ".join(sentences), claims=claims, causes=(Cause.UNSUPPORTED_CLAIM,))
    listed, section = printed(run_of([row]), capsys).split("Unsupported claims")
    assert listed.count(sentences[0]) == 1
    for text in (section, write("markdown", run_of([row]), tmp_path).read_text("utf-8")):
        assert "and 2 more in the report" in text


@pytest.mark.parametrize("language", ["en", "ko"])
def test_a_doubt_quotes_a_reply_without_its_markdown(tmp_path, capsys, language):
    doubt = message("model_doubt.may_be_wrong", said="| Fee | **\\$5** |")
    run = run_of([result(sure=False, doubt=doubt)])
    files = (write(name, run, tmp_path, language) for name in ("html", "junit", "csv"))
    for text in (printed(run, capsys, language), *(file.read_text("utf-8") for file in files)):
        assert "“Fee | $5”" in text
        assert "**" not in text


def test_every_output_says_what_a_judge_settled_unless_a_person_decided(tmp_path, capsys):
    settled = result("a", settled_by="judge")
    run = run_of([settled, result("b", settled_by="judge", overruled=Overruling(Verdict.FAIL, 0.1))])
    page = page_of(write("html", run, tmp_path, "ko"))
    assert "평가 모델 채점으로 확정" in page.css_first("#r1 .why").text()
    assert "평가 모델" not in page.css_first("#r2").text()
    assert texts(page, "option[value=settled]") == ["평가 모델이 확정 (1)"]
    summaries = (write(name, run, tmp_path).read_text("utf-8") for name in ("html", "markdown"))
    for text in (printed(run, capsys), *summaries):
        assert "A judge settled 1 doubtful verdict." in text
    assert write("junit", run, tmp_path).read_text("utf-8").count("Judge settled this verdict") == 1
    with write("csv", run, tmp_path).open(encoding="utf-8-sig", newline="") as lines:
        assert [row["settled_by"] for row in csv.DictReader(lines)] == ["judge", ""]


def test_a_comparison_leads_with_the_pass_rate_of_the_questions_in_common(tmp_path, capsys):
    baseline, run = scored([1, 1, 0, 0]), scored([1, 0])
    run = replace(run, comparison=compare_runs(baseline, run))
    for text in (
        printed(run, capsys),
        write("markdown", run, tmp_path).read_text("utf-8"),
        page_of(write("html", run, tmp_path)).body.text(),
        page_of(write_comparison_page(tmp_path, baseline, run, "en")).body.text(),
    ):
        assert text.index("100% in the baseline, 50% now") < re.search(r"-0\.50|−50\.0", text).start()
    assert describe_pass_rates(baseline, run).endswith("100% in the baseline, 50% now.")
    alike = replace(run, comparison=compare_runs(run, run))
    assert describe_pass_rates(run, alike) == "1 of 2 right (50%) -> 1 of 2 right (50%)."


def test_the_trend_says_that_its_latest_run_fell_back_to_the_rules(run):
    page = page_of(write_trend_page(run.folder, {"acme": trend_of([run])}, [], "en"))
    assert texts(page, ".notice") == [run.info.grader_notice]


def test_the_spreadsheet_does_not_list_a_wrong_figure_as_missed(run):
    with write("csv", run, run.folder).open(encoding="utf-8-sig", newline="") as lines:
        assert [row["missed"] for row in csv.DictReader(lines)][:2] == ["", "예약 확인서"]
