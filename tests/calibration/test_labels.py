from dataclasses import replace
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from ragcheck.calibration.labels import read_labels
from ragcheck.calibration.options import CalibrateOptions
from ragcheck.core.errors import InputError
from ragcheck.core.model import Verdict
from ragcheck.core.paths import packaged_config

LETTERS = {Verdict.PASS: "P", Verdict.PARTIAL: "H", Verdict.FAIL: "F", None: "."}
OPTIONS = CalibrateOptions(**packaged_config("mode/calibrate")["calibrate"])


def read(cells, field="verdict", **options):
    rows = {f"r{number}": {field: cell} for number, cell in enumerate(cells)}
    labels = read_labels(rows, replace(OPTIONS, **options), Path("mine.csv"))
    return "".join(LETTERS[verdict] for verdict in labels.verdicts)


@pytest.mark.parametrize(
    ("field", "cells", "expected"),
    [
        ("verdict", ["PASS", " partial ", "Fail.", "", None, "UNKNOWN"], "PHF..."),
        ("correct", [True, False, "TRUE", "no", 1, 0], "PFPFPF"),
        ("Is Correct", ["1", "0", "0.0"], "PFF"),
        ("판정", ["정답", "부분정답", "오답", "보류"], "PHF."),
        ("정답여부", ["O", "△", "X", "⭕️", "-"], "PHFP."),
        ("Вердикт", ["Верно", "частично верно", "не верно", "Незачёт"], "PHFF"),
        ("оценка", ["+", "±", "-"], "PHF"),
        ("human_score", [1.0, 0.75, 0.5, 0.25, float("nan")], "PPHF."),
        ("평점", ["5점", 4, 3, 2, "1/5"], "PPHFF"),
        ("rating", [2, 1, 0], "PHF"),
        ("rating", [1, 0, -1], "PHF"),
        ("балл", [10, "7,5", 5, 3], "PPHF"),
        ("score", ["100%", 60, 1], "PHF"),
    ],
)
def test_usual_spellings_are_read(field, cells, expected):
    assert read(cells, field) == expected


def test_own_words_and_cut_points_win():
    assert read(["A", "b", "ok", 1], pass_words=["a", 1], partial_words="B", fail_words=["ok"]) == "PHFP"
    assert read([900, 500, 10], pass_from=800, partial_from=400) == "PHF"
    assert read([5, 4], pass_from=5) == "PF"


def test_a_persons_column_wins_over_the_graders_unless_it_is_empty():
    def verdict(human):
        rows = {"1": {"verdict": "PASS", "grader_verdict": "PASS", "Human verdict": human}}
        return read_labels(rows, OPTIONS, Path("results.csv")).verdicts

    assert verdict("FAIL") == [Verdict.FAIL]
    assert verdict("") == [Verdict.PASS]


@pytest.mark.parametrize(
    ("cells", "field", "options", "message"),
    [
        (["PASS", "meh"], "verdict", {}, r"mine.csv, the row with id 'r1': 'meh'.*pass_words"),
        (["PASS"], "grader_verdict", {}, "holds no verdicts.*grader_verdict"),
        (["PASS"], "opinion", {"label": "opinoin"}, "Did you mean 'opinion'"),
        ([1, 900], "score", {}, "no usual scale.*pass_from"),
    ],
)
def test_unreadable_labels_name_the_place_and_the_fix(cells, field, options, message):
    with pytest.raises(InputError, match=message):
        read(cells, field, **options)


@given(st.lists(st.text() | st.floats() | st.integers() | st.booleans() | st.lists(st.none()), min_size=1))
def test_any_cells_give_verdicts_or_an_input_error(cells):
    try:
        assert len(read(cells)) == len(cells)
    except InputError as error:
        assert "mine.csv" in str(error)
