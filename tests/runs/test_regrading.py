"""A baseline that was graded another way is regraded, so that only a change of the bot shows."""

import json
import shutil
from pathlib import Path

import pytest

import ragcheck
from ragcheck.analysis.compare import compare_runs
from ragcheck.analysis.overrules import decision_row
from ragcheck.analysis.trend import trend_of
from tests.geval.model_server import Answer, serving
from tests.runs.conftest import BOT, LITERAL, write_rows

STRICT = (*LITERAL, "grader.version=2", "grader.strict=true")  # it fails a reply that says "maybe"
HEDGED = "alpha and beta, maybe"
RESULTS = "test-rag-results.json"


def ask(*arguments):
    return ragcheck.run(*BOT, "count=3", *arguments)


def changes(run):
    comparison = run.comparison
    return comparison.regraded, comparison.newly_failing, comparison.newly_passing


def compared(project, *arguments):
    finished = project.cli("mode=compare", *arguments, "out=compared")
    assert finished.status == 0, finished.text
    return json.loads(Path("compared/comparison.json").read_text("utf-8"))


@pytest.mark.parametrize("baseline", ["old", f"old/{RESULTS}", "kept.json"])
def test_a_new_grader_shows_only_what_the_bot_changed(project, baseline):
    project.answer(q0=HEDGED, q1=HEDGED)
    assert ask(*LITERAL, "out=old").summary.pass_rate == 1
    shutil.copy(f"old/{RESULTS}", "kept.json")
    stored = project.snapshot("old")
    project.answer(q0=HEDGED, q1=f"Well, {HEDGED}", q2="alpha")

    run = ask(*STRICT, f"baseline={baseline}")

    assert changes(run) == (True, ("q2",), ())
    assert (run.comparison.baseline_pass_rate, run.comparison.pass_rate) == (1 / 3, 0)
    assert ["regraded" in warning for warning in run.comparison.warnings] == [True]
    assert project.snapshot("old") == stored


def test_the_same_grading_regrades_nothing(project):
    ask("out=old")
    assert changes(ask("baseline=old", "weights.keyword=0.9")) == (False, (), ())


@pytest.mark.parametrize(("before", "now"), [("knowledge=k.txt", "knowledge=null"), ("unsupported=show", "")])
def test_other_knowledge_or_another_rule_for_claims_is_no_regression(project, before, now):
    project.write("k.txt", "Parking is free.")
    project.write("faq.csv", "question,answer\nQuestion 0?,The trial lasts 14 days.\n")
    settings = (*LITERAL, "target=scripted", "faq=faq.csv")
    project.answer(q0="The trial lasts 14 days. Fact: Parking is free.")
    assert ragcheck.run(*settings, before, "out=old").summary.pass_rate == 1
    project.answer(q0="Yes, the trial lasts 14 days. Fact: Parking is free.")
    run = ragcheck.run(*settings, *now.split(), "baseline=old")
    assert (run.summary.pass_rate, changes(run)) == (0, (True, (), ()))


def test_a_bot_that_lags_behind_the_faq_is_a_regression(project):
    settings = ("target=scripted", "faq=faq.csv")
    project.answer(q0="The trial lasts 14 days.")
    project.write("faq.csv", "question,answer\nQuestion 0?,The trial lasts 14 days.\n")
    ragcheck.run(*LITERAL, *settings, "out=old")
    project.write("faq.csv", "question,answer\nQuestion 0?,The trial lasts 30 days.\n")
    run = ragcheck.run(*STRICT, *settings, "baseline=old")
    assert len(run.comparison.newly_failing) == 1
    assert any("expected answer" in warning for warning in run.comparison.warnings)


def test_a_persons_verdict_is_kept(project):
    project.answer(q0="alpha", q1=HEDGED, q2=HEDGED)
    rows = [{**decision_row(result), "verdict": "PASS"} for result in ask(*LITERAL).results]
    write_rows(project, "decided.jsonl", *rows)
    ask(*LITERAL, "overrules=decided.jsonl", "out=old")
    project.answer(q0="beta", q1=f"Well, {HEDGED}", q2=HEDGED)
    # The third reply is the same, and a person only agreed with the old grader on it.
    assert changes(ask(*STRICT, "baseline=old")) == (True, ("q0", "q1"), ())
    decided = ask(*STRICT, "overrules=decided.jsonl", "baseline=old")
    assert changes(decided) == (True, ("q0", "q1"), ())
    assert [(result.sure, bool(result.doubt)) for result in decided.results[1:]] == [(0, 1), (1, 0)]


@pytest.mark.parametrize(("baseline", "failing"), [("old", ()), ("kept.json", ("q1",))])
def test_a_masked_baseline_is_regraded_by_its_real_text_where_that_can_be_had(project, baseline, failing):
    call = f"{HEDGED}. Call 010-0000-1234."
    project.answer(q0=call, q1=f"Or so: {call}", q2=f"• {HEDGED}")
    ask(*LITERAL, "report.mask=true", "out=old")
    shutil.copy(f"old/{RESULTS}", "kept.json")
    project.answer(q0=call, q1=HEDGED, q2=HEDGED)
    run = ask(*STRICT, f"baseline={baseline}", "out=new")
    assert changes(run) == (True, failing, ())
    assert any("1 masked reply" in warning for warning in run.comparison.warnings) == bool(failing)

    assert compared(project, "run=new", f"baseline={baseline}")["newly_failing"] == list(failing)
    assert "0000" not in Path("compared/comparison.html").read_text("utf-8").partition("</style>")[2]


@pytest.fixture
def two_runs(project):
    project.answer(q0=HEDGED)
    ask(*LITERAL, "out=old")
    project.answer(q0=f"Well, {HEDGED}", q2="alpha")
    ask(*STRICT, "out=new")
    return project


@pytest.mark.usefixtures("two_runs")
def test_comparing_regrades_the_baseline_with_the_runs_own_settings(project):
    stored = project.snapshot("old"), project.snapshot("new")
    figures = compared(project, "run=new", "baseline=old")
    assert (figures["regraded"], figures["newly_failing"]) == (True, ["q2"])
    assert figures["baseline_pass_rate"] == 2 / 3
    assert (project.snapshot("old"), project.snapshot("new")) == stored


@pytest.mark.parametrize("sources", [("run=new", "grader=rules"), ("run=kept.json",)])
@pytest.mark.usefixtures("two_runs")
def test_comparing_regrades_both_with_a_typed_grader_or_without_the_runs_folder(project, sources):
    shutil.copy(f"new/{RESULTS}", "kept.json")
    figures = compared(project, *sources, "baseline=old")
    assert (figures["newly_failing"], figures["baseline_pass_rate"]) == (["q2"], 1)
    assert "both runs were regraded" in figures["warnings"][0]


@pytest.mark.usefixtures("two_runs")
def test_a_trend_marks_a_change_of_grader(project):
    first, second = trend_of(map(ragcheck.load_run, ("old", "new")))
    assert (first.new_grader, second.new_grader) == (False, True)
    assert "The graders differ: literal 1 in the baseline, literal 2" in second.change.warnings[0]
    assert "new grader" in project.cli("mode=trend", "runs=.").text


@pytest.mark.usefixtures("two_runs")
def test_each_job_of_a_sweep_and_a_subset_are_compared_alike(project):
    project.ask("-m", *STRICT, "count=3", "baseline=old", "weights.keyword=0.3,0.5", "out=s")
    assert [changes(ragcheck.load_run(job)) for job in ("s/0", "s/1")] == [(True, ("q2",), ())] * 2
    project.answer()
    assert changes(ask(*LITERAL, "baseline=new", "select.only=failed")) == (True, (), ("q2",))


@pytest.mark.parametrize("judging", [(), ("weights.geval=1",)])
def test_regrading_asks_no_judge(project, judging):
    row = {"question": "How long is the trial?", "reference": "The trial lasts 14 days."}
    write_rows(project, "old.jsonl", {**row, "answer": "The trial lasts 14 days, maybe, says OLD."})
    write_rows(project, "new.jsonl", {**row, "answer": "The trial lasts 14 days."})
    ragcheck.run(*LITERAL, "replies=old.jsonl", "out=old")
    with serving() as server:
        judge = ("judge=openai", f"judge.base_url={server.url('openai')}", *judging)
        run = ragcheck.run(*STRICT, *judge, "replies=new.jsonl", "baseline=old", "out=new")
        figures = compared(project, "run=new", "baseline=old")
    assert not [request for request in server.requests if "OLD" in request.user]
    for warnings in (run.comparison.warnings, figures["warnings"]):
        assert any("judge was not asked about 1" in warning for warning in warnings)


def test_a_weighted_judges_stored_scores_are_used_again(project):
    row = {"question": "How long is the trial?", "reference": "The trial lasts 14 days."}
    write_rows(project, "old.jsonl", {**row, "answer": "The trial lasts 14 days, says OLD."})
    write_rows(project, "new.jsonl", {**row, "answer": "The trial lasts 14 days."})
    with serving() as server:
        judge = (
            "judge=openai",
            f"judge.base_url={server.url('openai')}",
            "judge.cache=false",
            "weights.geval=1",
        )
        server.play(Answer('{"reason": "Vague.", "score": 3}'), Answer())
        old = ragcheck.run(*LITERAL, *judge, "replies=old.jsonl", "out=old")
        run = ragcheck.run(*STRICT, *judge, "replies=new.jsonl", "baseline=old")
    assert ["OLD" in request.user for request in server.requests] == [True, False]
    assert run.comparison.baseline_score == old.summary.score < 1
    assert len(run.comparison.warnings) == 1


TRIAL = "The trial lasts 14 days."
PARKING = "Fact: Parking is free."


@pytest.fixture
def trial(project):
    """Grades one reply against a whole FAQ."""
    project.write(
        "faq.csv", f"question,answer\nHow long is the trial?,{TRIAL}\nWhere?,Our shop is in Seoul.\n"
    )

    def grade(answer, *arguments):
        write_rows(project, "replies.jsonl", {"question": "How long is the trial?", "answer": answer})
        return ragcheck.run(*STRICT, "replies=replies.jsonl", "faq=faq.csv", *arguments)

    return grade


@pytest.fixture
def judge():
    """It finds every fact stated, and nothing else to check."""

    def respond(request):
        statements = [{"number": item["number"], "status": "general"} for item in request.data["statements"]]
        if PARKING in request.data["reply"]:
            statements[-1] |= {"status": "unsupported", "reply_words": "Parking"}
        stated = {"needed": True, "status": "stated", "reply_quote": "14 days"}
        facts = [{"number": item["number"], **stated} for item in request.data["facts"]]
        return Answer(json.dumps({"statements": statements, "facts": facts}))

    with serving() as server:
        server.respond = respond
        yield "judge=openai", f"judge.base_url={server.url('openai')}", "judge.cache=false"


def test_adding_or_dropping_a_judge_is_no_change_of_the_bot(trial, judge):
    hedged = "The trial lasts 14 days, maybe."
    plain = trial(hedged, "out=plain")
    judged = trial(hedged, *judge, "baseline=plain", "out=judged")
    assert (plain.summary.pass_rate, judged.summary.pass_rate) == (0, 1)
    assert changes(judged) == changes(trial(hedged, "baseline=judged")) == (True, (), ())
    assert "outright: judge" in compare_runs(plain, judged).warnings[0]


@pytest.mark.parametrize("hedge", ["", ", maybe"])
def test_a_judged_baseline_follows_the_new_rule_for_claims(trial, judge, hedge):
    reply = f"The trial lasts 14 days{hedge}. {PARKING}"
    old = trial(reply, *judge, "unsupported=show", "out=old")
    assert (old.summary.pass_rate, bool(old.results[0].settled_by)) == (1, bool(hedge))
    run = trial(f"Well. {reply}", *judge, "baseline=old")
    assert (run.summary.pass_rate, changes(run)) == (0, (True, (), ()))


@pytest.mark.parametrize(("setting", "failing"), [("unsupported=partial", 1), ("unsupported=show", 0)])
def test_a_results_file_alone_still_shows_a_new_invention(project, setting, failing):
    project.write("faq.csv", f"question,answer\nQuestion 0?,{TRIAL}\nQuestion 1?,{TRIAL}\n")
    project.write("k.txt", "Our number is 555-0100.")
    settings = (BOT[0], "target=scripted", "faq=faq.csv")
    project.answer(q0=TRIAL, q1=TRIAL)
    ragcheck.run(*settings, "out=old")
    project.answer(q0=f"{TRIAL} Enter WELCOME15 for 15% off.", q1=f"{TRIAL} Our number is 555-0100.")
    run = ragcheck.run(*settings, "knowledge=k.txt", setting, "out=new")
    shutil.copy(f"new/{RESULTS}", "kept.json")
    figures = compared(project, "run=kept.json", "baseline=old")
    assert (len(figures["newly_failing"]), figures["pass_rate"]) == (failing, run.summary.pass_rate)
    assert "does not hold its run's FAQ" in figures["warnings"][1]
