"""The part of the grader's training that needs no torch."""

from tests.whole.test_design import ROOT


def test_labelled_rows_become_examples(monkeypatch):
    monkeypatch.syspath_prepend(ROOT / "benchmarks")
    from labelled import OWN_DATA, read_rows
    from training.examples import derived_rows, examples_of

    rows = read_rows(OWN_DATA / "train_en_1.jsonl")[:40]
    examples = [example for row in (*rows, *derived_rows(rows)) for example in examples_of(row)]
    assert len(examples) > len(rows)
