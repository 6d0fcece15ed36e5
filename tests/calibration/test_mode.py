import csv
import json
import shlex
from pathlib import Path

import pytest

from ragcheck import load_run
from ragcheck.analysis.overrules import decision_row
from ragcheck.cli.main import main

WORDS = ["alpha", "beta", "gamma", "delta"]


def write_rows(name, rows):
    Path(name).write_text("".join(json.dumps(row, ensure_ascii=False) + "\n" for row in rows), "utf-8")


def figures(folder="fit"):
    return json.loads(Path(folder, "calibration.json").read_text("utf-8"))


@pytest.fixture
def cli(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)

    def call(*arguments, status=0):
        returned = main(arguments)
        text = "".join(capsys.readouterr())
        assert returned == status, text
        return text

    return call


@pytest.fixture
def rows(cli):
    """A lenient team: two of four keywords are enough for it."""
    questions = [{"id": f"q{n}", "question": f"Question {n}?", "keywords": WORDS} for n in range(15)]
    Path("q.json").write_text(json.dumps({"questions": questions}))
    rows = [
        {
            "question": question["question"],
            "reference": "It is alpha, beta, gamma and delta.",
            "answer": f"It is {' and '.join(WORDS[:found]) or 'omega'}.",
            "verdict": "PASS" if found >= 2 else "FAIL",
        }
        for question in questions
        for found in range(5)
    ]
    write_rows("our replies.jsonl", rows)
    return rows


CALIBRATE = ("mode=calibrate", "replies=our replies.jsonl", "questions=q.json", "out=fit")


def printed_command(text):
    return shlex.split(text.strip().splitlines()[-1])[3:]


def test_the_printed_command_grades_as_the_team_does(cli, rows):
    text = cli(*CALIBRATE, "scorers=exact", "scorers.exact.ignore_case=false")
    found = figures()
    assert (found["outcome"], found["replies"], found["questions"]) == ("better", 75, 15)
    assert found["present"]["confusion"]["PASS"] == {"PASS": 15, "PARTIAL": 30, "FAIL": 0}
    assert found["fitted"]["held_out"]["balanced_accuracy"] == 1
    assert "30 disagreements" in text
    cli(*printed_command(text), "out=again")
    again = load_run("again")
    assert [r.verdict == "PASS" for r in again.results] == [row["verdict"] == "PASS" for row in rows]
    assert "exact" in again.info.weights


def test_decisions_on_a_stored_run(cli, rows):
    cli("replies=our replies.jsonl", "questions=q.json", "thresholds.pass=0.8", "out=run")
    results = load_run("run").results
    write_rows("d.jsonl", [decision_row(r) | {"verdict": "PASS"} for r in results if r.verdict == "PARTIAL"])
    before = {path: path.read_bytes() for path in Path("run").iterdir() if path.is_file()}
    decided = "mode=calibrate", "run=run", "overrules=d.jsonl", "out=fit"

    text = cli(*decided, "calibrate.accept_rest=true")
    assert (figures()["replies"], figures()["present"]["thresholds"]["pass"]) == (75, 0.8)
    cli(*printed_command(text), "out=again")
    assert load_run("again").summary.counts["PASS"] == 45

    assert "accept_rest" in cli(*decided)
    assert (figures()["replies"], figures()["outcome"], figures()["fitted"]) == (15, "too_few", None)
    assert not Path("fit/conf/weights/calibrated.yaml").exists()
    assert before == {path: path.read_bytes() for path in before}


def test_a_stored_run_lends_its_criteria_to_other_replies(cli, rows):
    cli("replies=our replies.jsonl", "questions=q.json", "out=run")
    write_rows("new.jsonl", [row | {"reference": "Something else."} for row in rows[:10]])
    cli("mode=calibrate", "run=run", "replies=new.jsonl", "out=fit")
    assert figures()["present"]["confusion"]["PASS"] == {"PASS": 2, "PARTIAL": 4, "FAIL": 0}


def test_decisions_alone_count_each_reply_once(cli, rows):
    write_rows("d.jsonl", [rows[4], rows[0], rows[4] | {"verdict": "FAIL"}])
    cli("mode=calibrate", "overrules=d.jsonl", "out=fit")
    assert figures()["replies"] == 2
    assert not any(figures()["present"]["confusion"]["PASS"].values())


def test_a_decision_replaces_the_files_label(cli, rows):
    write_rows("d.jsonl", [rows[4] | {"verdict": "FAIL"}])
    cli("mode=calibrate", "replies=our replies.jsonl", "overrules=d.jsonl", "out=fit")
    assert sum(figures()["present"]["confusion"]["FAIL"].values()) == 31


def test_few_rows_are_called_few(cli, rows):
    assert "Too few rows" in cli(*CALIBRATE, "count=5")
    assert figures()["fitted"]["held_out"] is None
    assert "Too few rows" in Path("fit/conf/weights/calibrated.yaml").read_text("utf-8")


def test_groups_join_questions(cli, rows):
    write_rows("our replies.jsonl", [row | {"group": index // 15} for index, row in enumerate(rows)])
    cli(*CALIBRATE)
    assert figures()["questions"] == 5


def test_a_korean_table(cli):
    table = "질문,기대 답변,봇 답변,판정\n" + "".join(
        f"배송은 얼마나 걸리나요?,배송은 3일 걸립니다,{answer},{label}\n"
        for answer, label in [("배송은 3일 걸립니다", "O"), ("모르겠습니다", "X"), ("글쎄요", "")]
    )
    Path("검수.csv").write_text(table, "cp949")
    assert "no verdict of yours: 1 reply" in cli("mode=calibrate", "replies=검수.csv", "out=fit")
    assert figures()["present"]["kappa"] == 1


def test_disagreements_stay_text_and_can_be_masked(cli, rows):
    answer = "=1+1 ${oops} [red] kim@example.com"
    write_rows("our replies.jsonl", [*rows, rows[4] | {"answer": answer}, rows[4] | {"answer": " "}])
    text = cli(*CALIBRATE, "report.mask=true", "calibrate.show=99")
    table = Path("fit/disagreements.csv").read_text("utf-8-sig")
    assert any(row["answer"].startswith("'=1+1 ${oops}") for row in csv.DictReader(table.splitlines()))
    assert "[red]" in text
    assert "kim@example.com" not in text + table + json.dumps(figures())
    assert len(figures()["ungraded"]) == 1


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["mode=calibrate"], "needs your own verdicts"),
        ([*CALIBRATE, "calibrate.folds=1"], "calibrate.folds"),
        ([*CALIBRATE, "calibrate.pass_from=high"], "must be a number"),
        ([*CALIBRATE, "calibrate.partial_from=1"], "needs a 'calibrate.pass_from'"),
        ([*CALIBRATE, "calibrate.accept_rest=true"], "needs both"),
        ([*CALIBRATE, "calibrate.label=nope"], "nothing in a field 'nope'"),
        (["mode=calibrate", "overrules=missing.jsonl"], "cannot be read"),
    ],
)
def test_bad_input_is_explained_and_writes_nothing(cli, rows, arguments, message):
    assert message in cli(*arguments, status=2)
    assert not Path("fit").exists()
    assert not Path("outputs").exists()


def test_the_printed_command_leaves_out_a_scorer_that_was_left_out(cli, rows):
    cli(*printed_command(cli(*CALIBRATE, "~scorers.followup")), "out=again")
    assert "followup" not in load_run("again").info.weights
