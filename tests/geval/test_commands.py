import json
import subprocess
import sys
import threading

import pytest

from tests.geval.model_server import Answer


@pytest.fixture
def command(server, tmp_path):
    rows = [
        {
            "id": f"q{n}",
            "question": f"배송 {n}?",
            "reference": f"배송은 {n}일 걸립니다.",
            "answer": f"배송은 {n}일 걸립니다.",
        }
        for n in range(1, 11)
    ]
    (tmp_path / "replies.jsonl").write_text("\n".join(map(json.dumps, rows)))

    def start(*arguments, provider="openai", weighted=True):
        judge = [f"judge={provider}", f"judge.base_url={server.url(provider)}"] if provider else []
        judge += ["scorers.geval.rubric=faq"] * bool(provider and weighted)
        return subprocess.Popen(
            [sys.executable, "-m", "ragcheck", *judge, *arguments],
            cwd=tmp_path,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
        )

    return start


def finish(process, status=0):
    output = process.communicate(timeout=240)[0]
    assert process.returncode == status, output
    return output


def results(folder):
    return json.loads((folder / "test-rag-results.json").read_text("utf-8"), parse_constant=pytest.fail)


def test_setting_an_option_switches_on_the_weighted_scorer(server, command, tmp_path, provider):
    server.play(Answer('{"reason": "Wrong.", "score": 1}'))
    finish(command("replies=replies.jsonl", "count=2", "out=run", provider=provider))
    run = results(tmp_path / "run")
    assert [(one["scores"]["geval"]["value"], one["verdict"]) for one in run["results"]] == [(0, "FAIL")] * 2
    assert run["summary"]["usage"]["geval"]["input_tokens"] == 200


def test_time_outs_on_nine_of_ten(server, command, tmp_path):
    server.respond = lambda request: Answer(hang=request.data["question"] != "배송 1?")
    limits = "judge.timeout=4", "judge.retries=0", "judge.concurrency=10"
    output = finish(command("replies=replies.jsonl", "out=run", *limits), status=3)
    summary = results(tmp_path / "run")["summary"]
    assert "1 of 10 scored" in output
    assert (summary["score"], summary["counts"]["ERROR"], summary["counts"]["FAIL"]) == (1, 9, 0)


def test_a_day_long_pause_stops_the_run_and_resume_pays_only_for_the_rest(server, command, tmp_path):
    server.play(*[Answer()] * 4, Answer("Slow down", 429, {"Retry-After": "86400"}))
    assert "resume=" in finish(command("replies=replies.jsonl", "out=run", "judge.concurrency=1"), status=3)
    server.play(Answer())
    finish(command("resume=run", provider=None))
    assert results(tmp_path / "run")["summary"]["counts"]["PASS"] == 10
    assert len(server.requests) == 11


@pytest.mark.parametrize(
    ("answer", "english", "korean"),
    [
        (Answer("Looks right."), "is not JSON", "JSON이 아닙니다"),
        (Answer('{"score": 11}'), "does not fit the schema", "정해진 형식에 맞지 않습니다"),
        (Answer("Oops", 500), "did not answer", "응답하지 않았습니다"),
    ],
)
def test_a_korean_report_says_in_korean_why_the_judge_failed(
    server, command, tmp_path, answer, english, korean
):
    server.play(answer)
    finish(command("replies=replies.jsonl", "count=1", "out=run", "judge.retries=0"), status=3)
    assert english in results(tmp_path / "run")["results"][0]["reason"]
    assert korean in (tmp_path / "run" / "test-rag-report.html").read_text("utf-8")


def test_processes_that_run_together_pay_once(server, command):
    server.respond = lambda request: threading.Event().wait(0.3) or Answer()
    for process in [command("replies=replies.jsonl", f"out={job}", "judge.concurrency=1") for job in "ab"]:
        finish(process)
    finish(command("-m", "replies=replies.jsonl", "out=sweep", "weights.geval=0.5,2"))
    assert len(server.requests) == 10


def test_only_unsure_spares_the_sure_verdicts(server, command):
    finish(command("replies=replies.jsonl", "out=run", "scorers.geval.only_unsure=true", weighted=False))
    assert not server.requests


def test_generate_marks_what_the_model_wrote(server, command, tmp_path):
    (tmp_path / "faq.csv").write_text("question,answer\nHow long is delivery?,Delivery takes 3 days.\n")
    written = {"keywords": [{"term": "3 days", "variants": []}], "conditions": [], "paraphrases": ["eta?"]}
    server.play(Answer(json.dumps(written)))
    finish(command("mode=generate", "faq=faq.csv", "out=made", "judge.model=m", weighted=False))
    (question,) = json.loads((tmp_path / "made" / "test-questions.json").read_text("utf-8"))["questions"]
    assert question["paraphrases"] == ["eta?"]
    assert question["model_written"] == {"model": "m", "criteria": True, "paraphrases": ["eta?"]}
