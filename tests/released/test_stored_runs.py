"""Runs and sweeps that the release stored open whole, and serve for all that they served for."""

import re
import socket
from dataclasses import asdict
from pathlib import Path

import pytest

import ragcheck
from tests.released import shop_bot
from tests.released.support import REPORT, RESULTS, STORED, command, losses, read_json, unchanged

pytestmark = pytest.mark.usefixtures("stored")

RUNS = sorted(path.parent.relative_to(STORED).as_posix() for path in STORED.rglob(RESULTS))
IDS = ["shipping", "refund", "phone", "wrapping", "login", "staff"]
PHONE = "010-0000-1234"
JUDGE_PORT = 28417


def results_of(folder):
    return {result.case.id: result for result in ragcheck.load_run(folder).results}


def verdicts_of(folder):
    return {id: result.verdict for id, result in results_of(folder).items()}


@pytest.mark.parametrize("folder", RUNS)
def test_a_run_loads_whole(folder):
    file = read_json(Path(folder, RESULTS))
    with unchanged("runs"):
        run = ragcheck.load_run(folder)

    loaded = asdict(run)
    assert not losses(file["run"], loaded["info"])
    for part in ("summary", "comparison", "gates"):
        assert not losses(file[part], loaded[part])
    for written, result in zip(file["results"], loaded["results"], strict=True):
        case = {key: written.pop(key) for key in ("id", "topic", "question", "expected")}
        reply = {"text": written.pop("answer"), **written.pop("capture")}
        criteria = written.pop("criteria")
        case["criteria"] = {key: criteria[key] for key in ("keywords", "conditions")}
        case["should_ask"] = criteria["follow_up_info"]["should_ask"]
        optional = ("forbidden", "expect", "references", "turns", "paraphrases", "frequency")
        case |= {key: criteria[key] for key in optional if key in criteria}
        assert not losses({**written, "case": case, "reply": reply}, result)


@pytest.mark.parametrize(
    ("folder", "status"), [("runs/baseline", 0), ("runs/finished", 3), ("runs/cut-short", 3)]
)
def test_a_loaded_run_has_its_exit_status(folder, status):
    assert ragcheck.load_run(folder).exit_status == status


def report_of(folder, context):
    reporter = context.build("reporter", "html")
    return reporter.write(ragcheck.load_run(folder), Path.cwd()).read_text("utf-8")


def test_the_korean_report_words_a_stored_comparison_and_gates_in_korean(context_of):
    run, page = ragcheck.load_run("runs/finished"), report_of("runs/finished", context_of())

    assert 'lang="ko"' in page
    for english in (*run.comparison.warnings, *(gate.detail for gate in run.gates)):
        assert english not in page
    for korean in ("가중치가 다", "비교에서 뺀", "미통과 2개"):
        assert korean in page


def test_the_english_report_shows_a_stored_comparison_gates_and_notes(context_of):
    page = report_of("runs/finished", context_of("report.language=en"))

    for text in ("weights differ", "2 newly failing", "1 new entry", "The shop is unreachable"):
        assert text in page


def test_rescoring_keeps_the_replies_criteria_and_settings():
    with unchanged("runs", "data"):
        command(
            "mode=rescore", "run=runs/finished", "weights.condition=0.5", "reporters=all", "out=new", status=3
        )

    before, now = results_of("runs/finished"), results_of("new")
    assert list(now) == IDS
    assert [(r.case, r.reply) for r in now.values()] == [(r.case, r.reply) for r in before.values()]
    assert [now[id].verdict for id in IDS[1:]] == ["FAIL", "PASS", "ERROR", "PASS", "PASS"]
    run = ragcheck.load_run("new")
    assert run.info.weights == {"keyword": 0.4, "condition": 0.5, "followup": 0.25, "exact": 0}
    assert "qp" in run.summary.aggregates
    assert not losses(
        {"gate.min_score": False, "gate.topics.HT_CONTACT": True, "gate.max_regressions": False},
        {gate.name: gate.met for gate in run.gates},
    )
    for name in (REPORT, "junit.xml", "results.csv", "summary.md"):
        assert Path("new", name).is_file()
    assert shop_bot.asked == []


def test_a_masked_run_stays_masked_and_is_graded_by_the_real_text():
    with unchanged("runs"):
        command("mode=rescore", "run=runs/masked", "out=masked")
        command("mode=rescore", "run=runs/masked", "report.mask=false", "out=plain")

    assert verdicts_of("masked") == {"shipping": "PASS", "phone": "PASS"}
    for name in (RESULTS, REPORT):
        assert PHONE not in Path("masked", name).read_text("utf-8")
    assert PHONE in results_of("plain")["phone"].reply.text


def test_a_run_cut_short_resumes_with_its_own_questions_and_settings():
    Path("data/moon/test-questions.json").unlink()

    command("resume=runs/cut-short", "max_chats=10")

    assert shop_bot.asked == shop_bot.QUESTIONS[2:]
    assert verdicts_of("runs/cut-short") == dict.fromkeys(IDS, "PASS")
    assert ragcheck.load_run("runs/cut-short").info.weights["keyword"] == 0.5


def test_a_killed_run_resumes():
    log = Path("runs/cut-short/chats.jsonl")
    log.write_bytes(log.read_bytes()[:-40])
    Path("runs/cut-short", RESULTS).unlink()

    run = ragcheck.run(resume="runs/cut-short", max_chats=10)

    assert shop_bot.asked == shop_bot.QUESTIONS[1:]
    assert run.exit_status == 0


def test_resuming_a_finished_run_asks_only_its_error():
    command("resume=runs/finished", status=1)

    assert shop_bot.asked == ["선물 포장이 되나요?"]
    assert verdicts_of("runs/finished")["wrapping"] == "PASS"


def test_the_command_of_a_run_may_be_typed_again_to_resume_it():
    typed = ("company=moon", *shop_bot.SETTINGS, "concurrency=1", "weights.keyword=0.5", "max_chats=2")

    command(*typed, "resume=runs/cut-short", status=3)

    assert shop_bot.asked == shop_bot.QUESTIONS[2:4]


def test_a_sweep_cut_short_resumes_and_its_jobs_share_replies():
    command("resume=runs/sweep-cut-short", "max_chats=10")

    assert shop_bot.asked == shop_bot.QUESTIONS[1:3]
    for job, weight in enumerate((0.3, 0.6)):
        assert verdicts_of(f"runs/sweep-cut-short/{job}") == dict.fromkeys(IDS[:3], "PASS")
        assert ragcheck.load_run(f"runs/sweep-cut-short/{job}").info.weights["keyword"] == weight
    assert "weights.keyword=0.6" in Path("runs/sweep-cut-short/sweep.html").read_text("utf-8")


def test_resuming_a_finished_sweep_asks_nothing():
    command("resume=runs/sweep")

    assert shop_bot.asked == []


@pytest.mark.parametrize("folder", ["runs/finished", "runs/cut-short", "runs/sweep"])
def test_a_new_run_does_not_replace_a_stored_one(folder):
    with unchanged("runs"):
        command("company=moon", *shop_bot.SETTINGS, f"out={folder}", status=2)


def test_two_stored_runs_compare():
    with unchanged("runs"):
        command("mode=compare", "run=runs/finished", "baseline=runs/baseline", "out=compared")

    file = read_json("compared/comparison.json")
    assert not losses({"paired": 5, "newly_failing": ["shipping", "refund"], "newly_passing": []}, file)
    assert "30일" in Path("compared/comparison.html").read_text("utf-8")


def test_a_stored_run_is_a_baseline():
    with unchanged("runs", "data"):
        command(
            "company=moon", *shop_bot.SETTINGS, "baseline=runs/finished", "gate.max_regressions=0", "out=new"
        )

    comparison = ragcheck.load_run("new").comparison
    assert (comparison.paired, comparison.newly_passing) == (5, ("shipping", "refund"))


def test_a_stored_run_tells_what_to_ask_again():
    selection = ("baseline=runs/finished", "select.only=failed,changed")

    command("company=moon", *shop_bot.SETTINGS, *selection, "out=new")

    assert list(results_of("new")) == ["shipping", "refund", "wrapping"]


def test_the_trend_lists_every_stored_run(capsys):
    with unchanged("runs"):
        command("mode=trend", "company=moon", "runs=runs", "out=trend")

    printed = capsys.readouterr()
    assert printed.err == ""
    assert set(RUNS) <= set(re.findall(r"runs/\S+", printed.out))
    assert Path("trend/trend.html").is_file()


def test_saved_decisions_apply():
    command("mode=rescore", "run=runs/finished", "overrules=overrules.jsonl", "out=new", status=3)

    shipping, refund = (results_of("new")[id] for id in ("shipping", "refund"))
    assert (shipping.verdict, shipping.score, shipping.overruled.note) == ("PASS", 1, "금액만 맞으면 됩니다.")
    assert (refund.verdict, refund.overruled.verdict) == ("FAIL", "FAIL")


@pytest.mark.parametrize(
    "source", [("run=runs/masked", "overrules=overrules-masked.jsonl"), ("run=runs/overruled",)]
)
def test_decisions_from_a_masked_report_apply(source):
    command("mode=rescore", *source, "out=new")

    phone = results_of("new")["phone"]
    assert (phone.verdict, phone.overruled.verdict, phone.overruled.note) == (
        "FAIL",
        "PASS",
        "옛 번호입니다.",
    )


@pytest.mark.parametrize("source", [(), ("run=runs/finished",)])
def test_saved_decisions_calibrate(source):
    with unchanged("runs"):
        command("mode=calibrate", *source, "overrules=overrules.jsonl", "out=fit")

    assert read_json("fit/calibration.json")["outcome"] == "too_few"
    assert "배송비는 3,000원입니다." in Path("fit/disagreements.csv").read_text("utf-8")


def test_saved_decisions_are_a_replies_file():
    command("replies=overrules.jsonl", "out=new")

    assert list(results_of("new")) == ["shipping", "refund"]


def test_the_judges_cached_answers_are_not_paid_for_again(stored, monkeypatch):
    monkeypatch.setenv("RAGCHECK_CACHE", str(stored / "cache"))
    # The server's address is part of the cache's key. Holding its port without listening refuses any request.
    with socket.socket() as held:
        try:
            held.bind(("127.0.0.1", JUDGE_PORT))
        except OSError:
            pytest.skip(f"Port {JUDGE_PORT} is in use.")
        with unchanged("runs", "cache/judge"):
            command("mode=rescore", "run=runs/judged", "weights.geval=1.0", "judge.retries=0", "out=new")

    run = ragcheck.load_run("new")
    assert [result.scores["geval"].value for result in run.results] == pytest.approx([0.875, 0.875])
    assert not losses({"requests": 0, "cached": 2}, dict(run.summary.usage["geval"]))
