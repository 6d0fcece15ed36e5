"""The scripts that train the graders, on the made-up FAQs."""

from random import Random

import numpy as np
import pytest

from tests.whole.test_design import ROOT


@pytest.fixture
def rows(monkeypatch):
    monkeypatch.syspath_prepend(ROOT / "benchmarks")
    from labelled import read_rows
    from production_rows import FOLDER, filled_in

    return [filled_in(row, FOLDER) for row in read_rows(FOLDER / "train" / "ko-mobile.jsonl")]


def test_labelled_rows_become_examples_for_the_rules(rows):
    from training.examples import Reading, credit_examples, word_uses

    from ragcheck.facts.rules.sources import NO_SOURCES

    readings = [Reading.of(row, NO_SOURCES) for row in rows[:20]]
    assert {bool(example.label) for r in readings for example in credit_examples(r)} == {False, True}
    assert {use.example.label for reading in readings for use in word_uses(reading)} == {False, True}


def test_the_rules_run_the_network_that_was_fitted(rows):
    from training.fitting import Example
    from training.networks import Shape, fit_network

    from ragcheck.facts.rules.learned import Network

    either_alone = [Example({"a": a, "b": b}, a != b) for a in (0, 1) for b in (0, 1)]
    network = Network(fit_network(either_alone, Shape(steps=300)))
    assert [round(chance) for chance in network.chances([e.signals for e in either_alone])] == [0, 1, 1, 0]
    assert network.chances([]) == []


def test_a_words_habit_is_learnt_from_other_faqs_only(rows):
    from training.fitting import Example
    from training.habits import Habits, Use

    from ragcheck.facts.rules.novelty import habit_signals

    uses = [Use("tip", faq, "1", Example({}, faq == "c")) for faq in "aabc"]
    habits = Habits([*uses, Use("acme", "a", "1", Example({}, True))])
    assert habits.table() == {"tip": [2, 1]}
    assert [example.signals for example in habits.examples()][3:] == [habit_signals(2, 0), habit_signals()]


def test_marks_follow_their_words_through_edits(rows):
    from finetuning import faults

    for seed, row in enumerate(rows):
        if row["swaps"]:
            marked = faults.swapped(row, 3, Random(seed))
            wrong = {marked.reply[slice(*mark.span)] for mark in marked.tagged("contradicts", "invented")}
            assert wrong and wrong <= {swap["text"] for swap in row["swaps"]}
        else:
            assert not faults.mended(row).tagged("contradicts", "invented")


@pytest.mark.slow
def test_the_grader_runs_the_network_that_was_trained(rows):
    import torch
    from finetuning.network import Network as Trained
    from safetensors.torch import load_file

    from ragcheck.facts.model.hub import TOKENIZER, WEIGHTS, model_folder
    from ragcheck.facts.model.inputs import input_of
    from ragcheck.facts.model.lines import LineCutter
    from ragcheck.facts.model.network import Network
    from ragcheck.facts.model.reader import ADAPTER
    from ragcheck.facts.model.windows import Framer
    from ragcheck.facts.retrieval import DocumentIndex

    folder = model_folder()
    framer = Framer(LineCutter(folder / TOKENIZER), DocumentIndex(()))
    read = input_of(framer.windows(*(rows[0][key] for key in ("question", "reference", "answer")))[0])
    trained = Trained(folder / WEIGHTS, torch.float32).eval()
    trained.load_state_dict(load_file(ADAPTER))
    wanted = trained(torch.from_numpy(read.ids), torch.from_numpy(read.hints))
    for found, exact in zip(
        Network(folder / WEIGHTS, ADAPTER).run(read.ids, read.hints), wanted, strict=True
    ):
        assert np.abs(found - exact.detach().numpy()).max() < 0.2
