import json

import pytest

from ragcheck.analysis.overrules import apply_overrules, decision_row, read_overrules
from ragcheck.core.errors import InputError
from ragcheck.core.model import Cause, Overruling, Verdict
from ragcheck.core.settings import Thresholds
from ragcheck.reporters.masking import masked
from tests.reports.builders import result, run_of


@pytest.fixture
def saved(tmp_path):
    def save(*decisions):
        lines = [
            json.dumps(decision_row(row) | {"verdict": verdict, "note": "why"}) for row, verdict in decisions
        ]
        (tmp_path / "overrules.jsonl").write_text("\r\n".join(lines), "utf-8-sig")
        return read_overrules(tmp_path / "overrules.jsonl")

    return save


@pytest.mark.parametrize(
    ("score", "verdict", "new_score"),
    [(0.2, "PASS", 1), (1, "FAIL", 0), (1, "PARTIAL", 0.8), (0.2, "FAIL", 0.2)],
)
def test_a_decision_sets_the_verdict_and_keeps_the_graders(saved, score, verdict, new_score):
    row = result(score=score, sure=False)
    (decided,), notes = apply_overrules([row], saved((row, verdict)), Thresholds(0.9, 0.7))
    assert (decided.verdict, decided.score, decided.sure, notes) == (
        verdict,
        pytest.approx(new_score),
        True,
        [],
    )
    assert decided.overruled == Overruling(row.verdict, score, "why")
    assert bool(decided.causes) == (verdict != "PASS")


@pytest.mark.parametrize(
    "change",
    [
        {"answer": "The reply!"},
        {"case": {"question": "Other?"}},
        {"case": {"expected": "A new policy."}},
        {"case": {"turns": ("And then?",)}},
        {"reply": {"error": Cause.INCOMPLETE_REPLY}},
    ],
)
def test_a_decision_applies_only_to_what_was_judged(saved, change):
    other = result(score=0, **change)
    results, (note,) = apply_overrules([other], saved((result(score=0), "PASS")))
    assert results == [other]
    assert "line 1" in note


def test_the_id_may_change_and_the_later_decision_wins(saved):
    renamed = result("new-id", 0, case={"question": "Question q?"})
    (decided,), notes = apply_overrules([renamed], saved((result(), "PARTIAL"), (result(), "PASS")))
    assert (decided.verdict, notes) == (Verdict.PASS, [])


def test_a_decision_from_a_masked_report_finds_only_its_own_reply(saved):
    right, wrong = (result(score=0, answer=f"Call 02-123-456{digit}.") for digit in "78")
    results, notes = apply_overrules([right, wrong], saved((masked(run_of([right])).results[0], "PASS")))
    assert ([row.verdict for row in results], notes) == ([Verdict.PASS, Verdict.FAIL], [])


@pytest.mark.parametrize(
    ("content", "words"),
    [
        (b'\n{"question": ', "line 2 is not JSON"),
        (b"[]", "line 1"),
        (b'{"format_version": 2}', "newer ragcheck"),
        (b'{"question": "q", "reference": "", "answer": "a", "verdict": "OK"}', "at verdict"),
        (b'{"question": "q", "verdict": "PASS"}', "required"),
        (b"\xff\xfe", "not UTF-8"),
        (None, "cannot be read"),
    ],
)
def test_a_bad_file_names_the_place(tmp_path, content, words):
    if content:
        (tmp_path / "o.jsonl").write_bytes(content)
    with pytest.raises(InputError, match=words):
        read_overrules(tmp_path / "o.jsonl")
