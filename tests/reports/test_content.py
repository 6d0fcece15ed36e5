"""What the report says, checked without a browser."""

from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from ragcheck import message
from ragcheck.analysis.compare import compare_runs
from ragcheck.analysis.gates import check_gates
from ragcheck.analysis.priorities import what_to_mend
from ragcheck.core.model import Cause, Evidence, Score
from ragcheck.core.settings import Gates
from ragcheck.reporters.charts import latency
from ragcheck.reporters.explaining import findings, score_notes
from ragcheck.reporters.wording import Wording, signed_points, whole_points, wording_for
from tests.reports.builders import PNG, context, result, run_of, scored


def test_warnings_and_gates_are_worded_in_korean():
    gates = Gates(min_score=0.5, max_regressions=1, no_decline=True, topics={"none": 0.5})
    runs = [scored([1, 0], weights={"keyword": 1}), scored([1, 0], subset="failed"), scored([None])]
    for run in runs:
        comparison = compare_runs(scored([1, 1]), run)
        details = [gate.detail for gate in check_gates(replace(run, comparison=comparison), gates)]
        for english in (*comparison.warnings, *details):
            assert Wording("ko").text(english) != english
            assert Wording("en").text(english) == english


@pytest.mark.parametrize(
    ("questions", "language"),
    [(["Apple Watch Ultra 되나요?"], "ko"), (["Где заказ?"], "en"), (["네", "a", "b"], "en")],
)
def test_the_language_is_that_of_most_questions(questions, language):
    run = run_of([result(question, case={"question": question}) for question in questions])
    assert wording_for("auto", [run]).language == language


def test_a_pass_with_a_gap_and_a_score_that_is_not_the_plain_share_are_explained():
    score = Score(
        0.82, message("reason.keywords", found=1, n=2), (Evidence("found", "a"), Evidence("missed", "b"))
    )
    row = result(score=0.87, scores={"keyword": score})
    english = Wording("en")
    assert "not all of it" in findings(row, english)[0]
    assert findings(row, english)[1] == "The reply leaves out “b”"
    (note,) = score_notes(replace(row, scores={"keyword": score, "condition": score}), english)
    assert "part credit" in note
    plain = replace(row, scores={"keyword": replace(score, value=0.5)})
    assert score_notes(plain, english) == []
    for cause, words in ((Cause.CONTRADICTION, "fails the reply"), (Cause.UNSUPPORTED_CLAIM, "from passing")):
        assert words in score_notes(replace(plain, causes=(cause,)), english)[0]


def test_a_gap_that_both_scorers_found_is_told_once():
    score = Score(0.0, evidence=(Evidence("missed", "5", "Premium gets 5"),))
    causes = (Cause.CONDITION_UNMET, Cause.MISSING_KEYWORD)
    row = result(score=0, causes=causes, scores={cause: replace(score, causes=(cause,)) for cause in causes})
    assert findings(row, Wording("en")) == ["The reply does not cover “Premium gets 5”"]


def test_rounding_never_shows_a_threshold_that_was_missed():
    assert [whole_points(score) for score in (0.8499, 0.85, 0.29, 0.6 - 1e-12)] == ["84", "85", "29", "60"]
    assert signed_points(-0.0001) == "0.0"


@pytest.mark.parametrize(
    "frequencies",
    [["very_high", "High", "보통", None, "low"], [1200, "300", 40.5, 9, 0], ["높음", 5, "rare"]],
)
def test_the_most_asked_is_mended_first(frequencies):
    rows = [result(f"q{n}", 0.7 - n / 10, case={"frequency": f}) for n, f in enumerate(frequencies)]
    assert [mend.worst.case.frequency for mend in what_to_mend(rows[::-1])] == frequencies


def test_an_entry_is_listed_once_and_only_if_it_was_wrong():
    rows = [
        *(result("partial", 0.7), result("doubt", 0, sure=False), result("error", None), result("pass")),
        *(
            result("entry", 0.85),
            result("entry-2", 0.1, case={"entry_id": "entry"}),
            result("entry", 0.7, repeat=1),
        ),
        result("clash", 0.59, causes=(Cause.CONTRADICTION,)),
        result("coupon", 0.8, sure=False, causes=(Cause.UNSUPPORTED_CLAIM,)),
    ]
    listed = [(mend.worst.case.id, mend.wrong, mend.scored) for mend in what_to_mend(rows)]
    once = [(name, 1, 1) for name in ("doubt", "coupon", "partial")]
    assert listed == [("clash", 1, 1), ("entry-2", 2, 3), *once]


@given(st.lists(st.floats(0, 10_000), min_size=1, max_size=40))
def test_every_whole_reply_is_in_one_latency_bin(seconds):
    rows = [result(reply={"total_seconds": value}) for value in seconds]
    found = latency([*rows, result(score=None, reply={"total_seconds": 60, "error": Cause.NO_REPLY})])
    assert sum(count for _, count in found.bins) == len(seconds)
    assert found.median <= found.slow <= max(seconds)


@pytest.mark.parametrize("name", ["../outside.png", "config.yaml", "missing.png"])
def test_only_the_runs_own_pictures_are_embedded(tmp_path, name):
    (tmp_path / "run").mkdir()
    (tmp_path / "outside.png").write_bytes(PNG)
    (tmp_path / "run/config.yaml").write_text("private")
    run = run_of([result(score=None, reply={"screenshot": name})], tmp_path / "run")
    assert "base64" not in context().build("reporter", "html").write(run, run.folder).read_text("utf-8")
