"""The pages in a real browser."""

import json
import shutil
from concurrent.futures import ThreadPoolExecutor

import pytest
from playwright.sync_api import expect

import ragcheck
from ragcheck.analysis.overrules import apply_overrules, read_overrules
from ragcheck.analysis.trend import trend_of
from ragcheck.cases.replies import read_replies
from ragcheck.core.model import Verdict
from ragcheck.reporters.comparison import write_comparison_page
from ragcheck.reporters.masking import masked
from ragcheck.reporters.sweep import write_sweep_page
from ragcheck.reporters.trend import write_trend_page
from tests.reports.builders import MARKUP, claims_run, context, full_run, result, run_of, scored

PHONE = {"width": 360, "height": 740}
expect.set_options(timeout=20_000)


def report(run, language="en"):
    return context(language).build("reporter", "html").write(run, run.folder)


def visible(page):
    return page.locator(".result").evaluate_all("rows => rows.map(row => row.id)")


def decide(page, anchor, verdict):
    page.click(f"#{anchor} summary")
    page.click(f"#{anchor} button[value={verdict}]")


def saved(page):
    with page.expect_download() as download:
        page.click("#decisions button")
    return download.value.path()


@pytest.fixture
def run(tmp_path):
    return full_run(tmp_path)


def test_the_report_shows_everything_and_markup_stays_text(run, visit):
    page = visit(report(run))
    page.click("#expand")
    assert page.locator("header p").first.inner_text().startswith("This is a demo")
    text = page.inner_text("main")
    for words in (
        *("55.7", "95% interval", "8 of the file's 46 questions asked, 6 scored", "The weights differ"),
        *(
            "Doubtful verdicts",
            "Chats handed to staff",
            "Flaky questions",
            "gate.min_score",
            "7.25",
            "12,345",
        ),
        *("The bot says “14일” where the FAQ says “7일”", "The period is wrong.", "Waiting for the reply"),
        *("Which order?", "A person changed this verdict from FAIL. Same meaning."),
    ):
        assert words in text
    assert page.locator("#r1 .sides mark").all_inner_texts() == ["영수증", "앱", "7일", "앱", "14일"]
    assert page.locator("#r2 .text").all_inner_texts() == [MARKUP, MARKUP]
    assert page.evaluate("window.ran") is None
    assert page.locator("img").evaluate("image => image.decode().then(() => image.naturalWidth)") == 1


def test_search_filters_and_order(run, visit):
    page = visit(report(run))
    page.fill("[name=search]", "14일이내 영수증")
    assert visible(page) == ["r1"]
    page.fill("[name=search]", "no such words")
    expect(page.locator("#showing")).to_have_text("No result matches.")
    page.click(".tile.FAIL")
    assert visible(page) == ["r1", "r3", "r5"]
    page.select_option("[name=order]", "worst")
    assert visible(page) == ["r3", "r5", "r1"]
    for link, wanted in (("'=배송'", ["r4", "r5"]), ("handoff", ["r3"]), ("doubtful", ["r2"])):
        page.click(f"a[data-value={link}]")
        assert visible(page) == wanted
    page.click("#clear")
    assert len(visible(page)) == 9


def test_claims_and_doubts_lead_to_their_results(tmp_path, visit):
    page = visit(report(claims_run(tmp_path)))
    page.click("a[data-value=unsupported]")
    assert visible(page) == ["r3", "r4"]
    page.click("a[data-value=doubtful]")
    assert visible(page) == ["r4", "r2"]
    page.click("a[data-value=unsupported_claim]")
    assert visible(page) == ["r4"]
    assert page.evaluate("window.ran") is None


def test_a_verdict_can_be_overruled_by_keyboard_alone(run, visit):
    page = visit(report(run))
    page.locator(".mends a").first.press("Enter")
    expect(page.locator("#r2 summary")).to_be_focused()
    expect(page.locator("#r2 .decide")).to_be_visible()
    for key in ("Tab", "Space", "Tab", "Tab", "Tab", "o", "k"):
        page.keyboard.press(key)
    expect(page.locator("#r2 .yours")).to_have_text("You: PASS")
    page.reload()
    results, notes = apply_overrules(run.results, read_overrules(saved(page)))
    assert (results[1].verdict, results[1].overruled.note, notes) == (Verdict.PASS, "ok", [])
    assert results[6].overruled.note == "Same meaning."  # applied before, and still in the file


@pytest.mark.parametrize("share", [lambda run: run, masked], ids=["plain", "masked"])
def test_saved_decisions_find_their_replies_whatever_those_hold(run, visit, share):
    phones = [result("phone", 0, answer=f"Call 010-1234-567{n}", repeat=n) for n in range(2)]
    run = run_of([*run.results[:3], *phones, run.results[-1]], run.folder)
    page = visit(report(share(run)))
    for anchor in ("r1", "r2", "r3", "r4"):
        decide(page, anchor, "PASS")
    page.click("#r1 button[value=PASS]")  # takes it back
    page.click("#r6 summary")
    assert page.locator("#r6 .decide").count() == 0
    results, notes = apply_overrules(run.results, read_overrules(saved(page)))
    assert ([row.verdict for row in results], notes) == (
        ["FAIL", "PASS", "PASS", "PASS", "FAIL", "ERROR"],
        [],
    )


@pytest.mark.parametrize("mask", [False, True])
def test_a_saved_decision_is_applied_by_rescore_and_is_a_labelled_reply(tmp_path, visit, mask):
    row = {"question": "How do I cancel?", "reference": "Call 415-555-0132 to cancel.", "answer": "No idea."}
    (tmp_path / "replies.jsonl").write_text(json.dumps(row))
    with ThreadPoolExecutor(1) as thread:  # Playwright holds this thread's event loop
        first = thread.submit(
            ragcheck.run, f"report.mask={mask}", replies=tmp_path / "replies.jsonl", out=tmp_path / "first"
        ).result()
        page = visit(first.folder / "test-rag-report.html")
        decide(page, "r1", "PASS")
        file = shutil.copy(saved(page), tmp_path / "overrules.jsonl")
        second = thread.submit(
            ragcheck.run, mode="rescore", run=first.folder, overrules=file, out=tmp_path / "second"
        ).result()
    assert [run.results[0].verdict for run in (first, second)] == [Verdict.FAIL, Verdict.PASS]
    assert "Decided by a person" in visit(second.folder / "test-rag-report.html").inner_text("#r1")
    assert len(read_replies(file)) == 1


def test_a_long_run_is_paged_but_all_of_it_is_searched_linked_and_printed(tmp_path, visit):
    file = report(scored([1, 0] * 150, tmp_path))
    page = visit(file, "#r222")
    expect(page.locator("#r222 .body")).to_be_visible()
    page.fill("[name=search]", "q299")
    assert visible(page) == ["r300"]
    decide(page, "r300", "PASS")
    page.reload()
    page.fill("[name=search]", "q299")
    expect(page.locator("#r300 .yours")).to_be_visible()
    page.click("#clear")
    page.click("#more")
    assert visible(page) == [f"r{n}" for n in range(1, 201)]
    page.evaluate("dispatchEvent(new Event('beforeprint'))")
    assert (len(visible(page)), page.locator(".result[open]").count()) == (300, 150)
    page.evaluate("dispatchEvent(new Event('afterprint'))")
    assert (len(visible(page)), page.locator(".result[open]").count()) == (200, 0)
    assert visit(file, java_script_enabled=False).locator("#r300 summary").is_visible()


def test_markup_stays_text_in_a_result_that_is_built_later(tmp_path, visit):
    text = f"</noscript>{MARKUP}"
    rows = [*scored([1] * 100).results, result(answer=text, case={"question": text, "expected": text})]
    page = visit(report(run_of(rows, tmp_path)), "#r101")
    assert page.locator("#r101 :is(.question, .text)").all_inner_texts() == [text] * 3
    assert page.locator("img").count() == 0


def other_page(name, run):
    before = run_of([result(row.case.id, case=vars(row.case)) for row in run.results], run.folder)
    if name == "comparison":
        return write_comparison_page(run.folder, before, run, "ko")
    if name == "sweep":
        lenient = run_of([result(r.case.id, answer=r.reply.text, case=vars(r.case)) for r in run.results])
        return write_sweep_page(run.folder, [(MARKUP, run), ("w=1", lenient), ("w=2", None)], context("en"))
    return write_trend_page(run.folder, {MARKUP: trend_of([before, run])}, [MARKUP], "en")


@pytest.mark.parametrize(
    ("name", "options"),
    [
        ("en", {}),
        ("ko", {"viewport": PHONE, "color_scheme": "dark"}),
        ("claims", {"viewport": PHONE}),
        ("claims", {"color_scheme": "dark"}),
        ("comparison", {"viewport": PHONE}),
        ("sweep", {"viewport": PHONE}),
        ("trend", {"viewport": PHONE, "color_scheme": "dark"}),
    ],
)
def test_axe_finds_no_fault_and_nothing_runs_off_the_screen(run, visit, axe_source, name, options):
    if name == "claims":
        run, name = claims_run(run.folder), "en"
    is_report = name in ("en", "ko")
    page = visit(report(run, name) if is_report else other_page(name, run), **options)
    if is_report:
        decide(page, "r1", "PARTIAL")
        page.click("#expand")
    page.evaluate(axe_source)
    violations = page.evaluate("axe.run().then(found => found.violations)")
    assert [(fault["id"], fault["nodes"][0]["html"]) for fault in violations] == []
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
    assert page.locator("img[onerror]").count() == 0
