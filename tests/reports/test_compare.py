import json
import unicodedata
from dataclasses import replace

import pytest

from ragcheck import message
from ragcheck.analysis.compare import compare_runs, direction
from ragcheck.core.criteria import Criteria, Keyword
from ragcheck.core.errors import InputError
from ragcheck.core.model import Overruling, Verdict
from ragcheck.core.settings import Gates
from ragcheck.modes.compare import compare
from ragcheck.reporters.masking import masked
from ragcheck.store.results import write_results
from tests.reports.builders import context, result, run_of, scored


def test_changes_are_listed_and_errors_are_not_regressions():
    comparison = compare_runs(scored([1, 1, 0, 1, 0.7]), scored([1, 0.7, 1, None, 0]))
    assert (comparison.newly_failing, comparison.newly_passing) == (("q1",), ("q2",))
    assert (comparison.paired, comparison.difference) == (4, pytest.approx(0))
    assert comparison.warnings == (message("warning.unpaired", before=1, now=0),)


def test_questions_pair_by_wording_when_ids_shift():
    def asking(*questions):
        return run_of([result(f"q{n}", s, case={"question": q}) for n, (q, s) in enumerate(questions)])

    before = asking(("환불 되나요?", 1), ("Fee?", 0))
    after = asking(("New?", 0), (unicodedata.normalize("NFD", "환불  되나요?"), 0), ("fee?", 0))
    comparison = compare_runs(before, after)
    assert (comparison.paired, comparison.newly_failing) == (2, ("q1",))


def test_questions_of_one_wording_are_told_apart():
    rows = [result(name, score, case={"question": "Same?"}) for name, score in (("a", 1), ("b", 0))]
    comparison = compare_runs(run_of(rows), run_of(rows[::-1]))
    assert (comparison.paired, comparison.newly_failing, comparison.newly_passing) == (2, (), ())


@pytest.mark.parametrize(("repeats", "failing"), [([1, 1, 0], ()), ([1, 0], ("q0",)), ([1, None, None], ())])
def test_with_repeats_a_pass_takes_a_majority(repeats, failing):
    after = run_of([result("q0", score, repeat=n) for n, score in enumerate(repeats)])
    assert compare_runs(scored([1]), after).newly_failing == failing


def test_a_change_of_grading_is_not_credited_to_the_bot():
    assert direction(compare_runs(scored([0] * 25), scored([1] * 25, weights={"followup": 1}))) == "higher"


def test_direction():
    good, bad = scored([1] * 25), scored([1] * 15 + [0] * 10)
    assert [direction(compare_runs(*runs)) for runs in ((good, bad), (bad, good), (bad, bad))] == [
        *("worse", "better", "unclear")
    ]


@pytest.mark.parametrize(
    ("info", "words"),
    [
        ({"weights": {"keyword": 1}}, "weights differ"),
        ({"thresholds": {"pass": 0.9, "partial": 0.6}}, "thresholds differ"),
        ({"subset": "changed"}, "not the bot as a whole"),
        ({"stopped": "Interrupted."}, "cut short"),
        ({"version": "9"}, "graded by ragcheck 1"),
    ],
)
def test_differing_settings_are_warned_of(info, words):
    (warning,) = compare_runs(scored([1, 0], version="1"), scored([1, 0], **info)).warnings
    assert words in warning


def test_weights_in_the_same_proportion_are_the_same():
    doubled = {"keyword": 0.8, "condition": 0.7, "followup": 0.5, "exact": 0}
    assert compare_runs(scored([1, 0]), scored([1, 0], weights=doubled)).warnings == ()


def test_changed_criteria_and_overrules_are_warned_of():
    edited = result("q0", case={"criteria": Criteria((Keyword("fee"),))})
    decided = result("q1", overruled=Overruling(Verdict.FAIL, 0))
    assert compare_runs(scored([1, 0]), run_of([edited, decided])).warnings == (
        message("warning.criteria", count=1),
        message("warning.overruled", count=1),
    )


def test_asking_only_the_failures_again_never_shows_an_improvement():
    comparison = compare_runs(scored([0] * 30), scored([1, 0] * 15, subset="failed"))
    assert (comparison.difference, direction(comparison)) == (0.5, "untested")
    assert message("warning.asked_again") in comparison.warnings


@pytest.fixture
def stored(tmp_path):
    write_results(scored([1, 1, 0], tmp_path / "old"))
    write_results(scored([1, 0, 0], tmp_path / "new"))
    return {"baseline": tmp_path / "old", "run": tmp_path / "new", "out": tmp_path / "out"}


def files_in(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


@pytest.mark.parametrize(
    ("gate", "status"), [(Gates(), 0), (Gates(max_regressions=0), 1), (Gates(no_decline=True), 0)]
)
def test_the_mode_prints_writes_and_applies_gates(stored, capsys, gate, status):
    before = files_in(stored["run"]) | files_in(stored["baseline"])
    assert compare(context(gate=gate, **stored)) == status
    assert "Newly failing: 1\n  Question q1?" in capsys.readouterr().out
    assert json.loads((stored["out"] / "comparison.json").read_bytes())["newly_failing"] == ["q1"]
    assert "Question q1?" in (stored["out"] / "comparison.html").read_text("utf-8")
    assert files_in(stored["run"]) | files_in(stored["baseline"]) == before


def test_a_gate_is_not_passed_by_a_run_with_errors(stored):
    write_results(scored([1, None, 0], stored["run"]))
    assert compare(context(gate=Gates(max_regressions=0), **stored)) == 3


def test_a_masked_run_pairs_with_a_plain_one(stored):
    run = run_of([result(case={"question": "Is 010-1234-5678 yours?"})], stored["baseline"])
    write_results(run)
    write_results(
        masked(replace(run, folder=stored["run"], results=(replace(run.results[0], verdict=Verdict.FAIL),)))
    )
    assert compare(context(**stored)) == 0
    assert "1234-5678" not in (stored["out"] / "comparison.html").read_text("utf-8")


@pytest.mark.parametrize(
    ("content", "words"), [(None, "old"), ("{", "damaged"), ('{"format_version": 9}', "Upgrade")]
)
def test_an_unreadable_run_is_refused_and_nothing_is_written(stored, content, words):
    file = stored["baseline"] / "test-rag-results.json"
    file.unlink() if content is None else file.write_text(content)
    with pytest.raises(InputError, match=words):
        compare(context(**stored))
    assert not stored["out"].exists()


def test_unrelated_or_unnamed_runs_are_refused(stored):
    write_results(run_of([result("other")], stored["run"]))
    with pytest.raises(InputError, match="same questions"):
        compare(context(**stored))
    with pytest.raises(InputError, match="baseline="):
        compare(context(run=stored["run"]))
