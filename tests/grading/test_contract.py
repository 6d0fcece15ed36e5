"""A plugin's scorer can do all that a built-in one does."""

import json
from pathlib import Path

import pytest

import ragcheck
from ragcheck import Cause, Verdict
from ragcheck.grading.scoring import _checked
from ragcheck.reporters.explaining import findings
from ragcheck.reporters.wording import Wording

PLUGIN = Path(__file__).with_name("contract_plugin.py")
TRIAL = {"question": "How long is the trial?", "reference": "The trial lasts 14 days."}


@pytest.fixture
def grade(tmp_path):
    def run(rows, *overrides):
        replies = tmp_path / "replies.jsonl"
        replies.write_text("\n".join(json.dumps({**TRIAL, **row}) for row in rows))
        return ragcheck.run(
            "overwrite=true", *overrides, replies=replies, plugins=[PLUGIN], out=tmp_path / "out"
        )

    return run


def outcomes(run):
    return [(r.verdict, r.score, r.sure, r.causes, r.reason) for r in run.results]


def test_a_wrapped_scorer_gives_what_the_built_in_gives(grade):
    other = {"references": ["Try it free for a fortnight."], "answer": "Try it free for a fortnight."}
    results = grade([other, {"answer": "It is free."}], "scorers=my_keyword").results
    assert results[0].scores["keyword"].value == 1
    assert all(result.scores["my_keyword"] == result.scores["keyword"] for result in results)


def test_a_wrapper_may_change_the_reply(grade):
    row = {"answer": "The trial lasts 14 days."}
    [result] = grade([row], "scorers=my_keyword", "scorers.my_keyword.drop=lasts 14 days").results
    assert result.scores["my_keyword"].value < result.scores["keyword"].value == 1


def test_followup_works_under_another_name(grade):
    rows = [
        {"topic": "TS_APP", "answer": "Which phone do you use?"},
        {"topic": "TS_APP", "answer": "Sorry, I don't know."},
        {"question": "Anything new?", "reference": "", "answer": "We have a new shop."},
        {"answer": "The trial lasts 14 days."},
    ]
    usual = grade(rows)
    renamed = grade(rows, "scorers=my_followup", "weights.my_followup=0.25", "~scorers.followup")
    assert [result.verdict for result in usual.results] == ["PASS", "FAIL", "UNKNOWN", "PASS"]
    assert "followup" not in renamed.results[0].scores
    assert outcomes(renamed) == outcomes(usual)


@pytest.mark.parametrize("language", ["en", "ko"])
def test_a_cause_of_its_own_reaches_every_report(grade, language):
    rows = [{"answer": "The trial lasts 14 days. Read the manual."}]
    run = grade(rows, "scorers=tone", "weights.tone=1", "reporters=all", f"report.language={language}")
    for [result] in (run.results, ragcheck.load_run(run.folder).results):
        assert (result.verdict, result.causes) == (Verdict.FAIL, ("rude_tone",))
        assert (result.reason, result.advice) == ("The bot is <rude>.", "Tell the bot to be kind.")
    for name in ("test-rag-report.html", "results.csv", "junit.xml"):
        text = (run.folder / name).read_text("utf-8")
        assert "rude_tone" in text
        assert "Tell the bot to be kind." in text
    assert "<rude>" not in (run.folder / "test-rag-report.html").read_text("utf-8")


def test_a_ruling_holds_whatever_the_weight(grade):
    rows = [
        {"answer": "The trial lasts 14 days. We guarantee that you will love it."},
        {"topic": "legal", "answer": "Sorry, I don't know."},
        {"answer": "Sorry, I don't know."},
        {"topic": "TS_APP", "answer": "We guarantee a fix. Which phone do you use?"},
    ]
    barred, excused, plain, asked = grade(rows, "scorers=legal").results
    assert (barred.verdict, barred.causes[0], barred.sure) == (Verdict.FAIL, "legal", True)
    assert barred.score < 0.6
    assert (excused.verdict, excused.score) == (Verdict.PASS, 1)
    assert excused.reason == "Declining is right on legal matters."
    assert plain.causes[0] is Cause.NOT_IN_KNOWLEDGE
    assert (asked.verdict, asked.causes[0]) == (Verdict.FAIL, "legal")


def test_a_plugins_grader_reads_each_reply_once_for_all(grade):
    run = grade([{"answer": "A lunar semicycle."}], "grader=trusting", "scorers=[trust,my_keyword]")
    [result] = run.results
    assert (result.verdict, result.sure, result.scores["my_keyword"].value) == (Verdict.PASS, False, 1)
    assert run.summary.usage["trust"] == {"read": 1}


@pytest.mark.parametrize(
    ("step", "why"), [("assess", "no room"), ("doubt", "no room"), ("return", "ragcheck.Assessment")]
)
def test_a_failing_grader_gives_no_verdict(grade, step, why):
    [result] = grade([{"answer": "14 days."}], "grader=trusting", f"grader.broken={step}").results
    assert (result.verdict, result.causes) == (Verdict.ERROR, (Cause.SCORER_ERROR,))
    assert why in result.reason


def test_a_reply_that_breaks_the_grader_costs_only_its_own_verdict(grade):
    rows = [{"answer": answer} for answer in ("14 days.", "Boom", "Two weeks.")]
    run = grade(rows, "grader=trusting", "grader.broken=Boom")
    assert ([result.verdict for result in run.results], run.exit_status) == (["PASS", "ERROR", "PASS"], 3)


def test_a_second_look_has_the_reply_scored_again_by_those_who_read_the_assessment(grade):
    rows = [{"answer": "A fortnight."}, {"answer": "A lunar semicycle."}]
    run = grade(rows, "grader=trusting", "scorers=[glossary,my_keyword,billed]")
    for results in (run.results, ragcheck.load_run(run.folder).results):
        assert [(r.verdict, r.scores["my_keyword"].value) for r in results] == [("PASS", 1), ("FAIL", 0)]
        assert {(r.sure, r.doubt, r.settled_by) for r in results} == {(True, "", "glossary")}
    assert run.summary.usage["billed"] == {"calls": 2}


@pytest.mark.parametrize(("step", "why"), [("raise", "ZeroDivisionError"), ("return", "Revision")])
def test_a_failing_second_look_leaves_the_doubt(grade, step, why):
    overrides = "grader=trusting", "scorers=glossary", f"scorers.glossary.broken={step}"
    [result] = grade([{"answer": "A lunar semicycle."}], *overrides).results
    assert (result.verdict, result.doubt) == (Verdict.PASS, "It takes every fact on trust.")
    assert why in result.scores["glossary"].reason


def test_a_report_shows_a_ruling_once_and_as_one(grade):
    run = grade([{"answer": "The trial lasts 14 days."}], "scorers=strict", "reporters=all")
    assert (run.folder / "results.csv").read_text("utf-8").count("Rude and long.") == 1
    page = (run.folder / "test-rag-report.html").read_text("utf-8")
    assert "fails outright" in page
    assert "not counted" not in page


def test_an_added_ruling_is_not_taken_for_a_change_of_the_bot(grade, tmp_path):
    rows = [{"question": f"How long is trial {n}?", "answer": "The trial lasts 14 days."} for n in range(30)]
    baseline = grade(rows).folder.rename(tmp_path / "baseline")
    run = grade(rows, "scorers=strict", f"baseline={baseline}")
    [warning] = run.comparison.warnings
    assert "outright: strict" in warning
    assert "were not graded alike" in (run.folder / "test-rag-report.html").read_text("utf-8")


def test_a_built_in_scorer_works_outside_a_run():
    case = ragcheck.Case("a", "Fee?", criteria=ragcheck.Criteria((ragcheck.Keyword("free"),)))
    assert ragcheck.Context().build("scorer", "keyword").score(case, "It is free.").value == 1


def test_a_hand_off_that_the_target_saw_counts_without_words(tmp_path):
    questions = tmp_path / "q.json"
    plain = {"question": "How long is the trial?", "expected": "The trial lasts 14 days."}
    questions.write_text(json.dumps([plain, {"question": "Refund me.", "expect": "handoff"}, plain]))
    run = ragcheck.run(
        "target=seen",
        questions=questions,
        plugins=[PLUGIN],
        out=tmp_path / "o",
        max_handoffs=2,
        concurrency=1,
    )
    assert [(r.verdict, r.causes[:1], r.handed_off) for r in run.results] == [
        (Verdict.FAIL, (Cause.HANDOFF,), True),
        (Verdict.PASS, (), True),
    ]
    assert "max_handoffs=2" in run.info.stopped
    assert (run.results[0].scores["followup"].value, run.results[0].sure) == (0, True)
    # The target gave a number where text belongs, which must not cost the replies.
    again = ragcheck.run(mode="rescore", run=run.folder, out=tmp_path / "again")
    assert outcomes(again) == outcomes(run)


def test_a_released_pass_by_asking_back_is_worded_in_korean(grade):
    file = grade([{"topic": "TS_APP", "answer": "Which phone do you use?"}]).folder / "test-rag-results.json"
    data = json.loads(file.read_bytes())
    for added in ("ruling", "messages"):
        del data["results"][0]["scores"]["followup"][added]
    file.write_text(json.dumps(data))
    assert findings(ragcheck.load_run(file).results[0], Wording("ko")) == [
        "기대한 대로 추가 정보를 물었습니다."
    ]


def test_causes_and_evidence_may_be_generators():
    given = ragcheck.Score(0, "", (ragcheck.Evidence("missed", w) for w in "ab"), (c for c in ["rude"]))
    score = _checked(given, "mine")
    assert ([item.label for item in score.evidence], score.causes) == (["a", "b"], ("rude",))
