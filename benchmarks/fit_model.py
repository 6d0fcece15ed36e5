"""Fits ragcheck/facts/model/weights.json: how the model grader weighs what its model and the rules find.

    python benchmarks/fit_model.py DATA

DATA holds the folders faq/ and labelled/. It learns from rows that the model was not trained on.
The first run has the model read them all, and later ones take them from the cache.
"""

import argparse
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np
from labelled import HELD_OUT, INCOMPLETE, WRONG_FACTS, Row, case_of, read_rows
from production_rows import is_for_tuning, read_production
from sets import Batch, production_batches
from training.fitting import Example, Prior, fit, write_models

from ragcheck import Context
from ragcheck.facts.logistic import log_odds
from ragcheck.facts.model.certainty import rightness_signals
from ragcheck.facts.model.findings import Findings
from ragcheck.facts.model.grader import ModelGrader
from ragcheck.facts.model.weighing import MODELS, line_signals, omission_signals, stating_signals
from ragcheck.text.normal import overlap
from ragcheck.text.parts import as_written, parts_of

_OF_LINES = "window_contradicts nowhere rules_value rules_words"
PRIORS = {
    "wrong": Prior(
        f"fault close_fault window_invents rules_invents {_OF_LINES}",
        "copied behind_worst all_expected derived",
        "invents elsewhere",
    ),
    "contradicts": Prior(
        f"contradicts close_contradicts {_OF_LINES}",
        "copied behind_worst invents close_invents window_invents all_expected derived",
        "elsewhere has_whole_faq",
    ),
    "omits": Prior(
        "gap missing need unstated criterion parallel rules_lacks value_lacked list_cut "
        "rules_omission rules_astray other_entry evades miscounts",
        "best behind many_facts",
        "share_stated",
    ),
    "states": Prior("stated worst_stated rules_credit"),
    "right": Prior(falling="flaw worst"),
}
# The share of right replies that each model may reject, where the whole FAQ is known.
FALSE_ALARMS = {"contradicts": 0.02, "wrong": 0.065, "omits": 0.055}
_LACKING = ("omission", "neighbour", "evasion", *INCOMPLETE)


@dataclass
class Read:
    """A labelled reply, read."""

    row: Row
    grader: ModelGrader
    findings: Findings
    has_whole_faq: bool

    @property
    def is_right(self) -> bool:
        return self.row["verdict"] == "PASS"


def tuning_batches(data: Path) -> list[Batch]:
    rows = [row for row in read_production("train", data / "faq") if is_for_tuning(row)]
    short = (read_rows(HELD_OUT / "check.jsonl"), read_rows(data / "labelled" / "support.jsonl"))
    return [*production_batches(rows, data / "faq"), *map(Batch.of, short)]


def read_all(batches: Sequence[Batch]) -> Iterator[Read]:
    for batch in batches:
        grader = ModelGrader(replace(Context(), knowledge=batch.knowledge))
        for row in batch.rows:
            if findings := grader.findings(case_of(row), parts_of(row["answer"]).answer, ()):
                yield Read(row, grader, findings, batch.knowledge.has_whole_faq)


def line_examples(read: Read) -> Iterator[tuple[str, Example]]:
    row, suspects = read.row, read.findings.suspects
    if "faults" in row and row["kind"] not in _LACKING:
        faulty = [
            s for s in suspects if any(overlap(_place(s.line.text, row), f["span"]) for f in row["faults"])
        ]
    else:
        faulty = suspects if row["kind"] in WRONG_FACTS else []
    # One line is enough to fail a reply, and what stands beside a fault may be wrong through it.
    if faulty:
        suspects = [max(faulty, key=lambda suspect: suspect.signals["fault"])]
    elif not read.is_right and row["kind"] not in _LACKING:
        return
    for suspect in suspects:
        signals = line_signals(suspect, read.has_whole_faq)
        yield "contradicts", Example(signals, bool(faulty) and row["kind"] != "invention")
        if read.has_whole_faq and (faulty or read.is_right):
            yield "wrong", Example(signals, bool(faulty))


def _place(text: str, row: Row) -> tuple[int, int]:
    written = as_written(text, row["answer"])
    start = row["answer"].find(written)
    return start, start + len(written)


def fact_examples(read: Read) -> Iterator[tuple[str, Example]]:
    row, findings = read.row, read.findings
    if not read.is_right and row["kind"] not in _LACKING:
        return
    signals = omission_signals(findings)
    stated = {item["need"] for item in row.get("states", ())}
    needs = {fact: _needs_in(fact.text, row) for fact in signals}
    if read.is_right:
        yield from (("omits", Example(of_fact, False)) for of_fact in signals.values())
    elif signals:  # one missing fact is enough
        lacked = [fact for fact in signals if needs[fact] - stated] or signals
        yield "omits", Example(signals[max(lacked, key=lambda fact: fact.sight.gap)], True)
    for fact in signals:
        if needs[fact] and fact.by_rules:
            is_stated = needs[fact] <= stated
            yield "states", Example(stating_signals(fact), is_stated, 1 if is_stated else 2)


def _needs_in(fact: str, row: Row) -> set[int]:
    start = row["reference"].find(fact)
    return {
        index for index, need in enumerate(row.get("needs", ())) if overlap(need, (start, start + len(fact)))
    }


def set_false_alarms(name: str, right: Sequence[Read]) -> None:
    """Moves a threshold. Without the whole FAQ only "contradicts" fails a line, so it stays as fitted."""
    chances = [
        max(
            (MODELS.probability(name, example.signals) for model, example in examples if model == name),
            default=0.0,
        )
        for read in right
        for examples in [(*line_examples(read), *fact_examples(read))]
    ]
    shift = log_odds(float(np.quantile(chances, 1 - FALSE_ALARMS[name])))
    weights, key = MODELS.weights[name], "has_whole_faq" if name == "contradicts" else "bias"
    weights[key] = round(weights.get(key, 0.0) - shift, 2)


def fit_all(reads: Sequence[Read]) -> None:
    examples = defaultdict(list)
    for read in reads:
        for name, example in (*line_examples(read), *fact_examples(read)):
            examples[name].append(example)
    MODELS.weights.update({name: fit(labelled, PRIORS[name]) for name, labelled in examples.items()})
    for name in FALSE_ALARMS:
        set_false_alarms(name, [read for read in reads if read.is_right and read.has_whole_faq])
    assessed = [
        (read.grader.assess(case_of(read.row), read.findings.reply, ()), read.is_right) for read in reads
    ]
    verdicts = [Example(rightness_signals(assessment), is_right) for assessment, is_right in assessed]
    MODELS.weights["right"] = fit(verdicts, PRIORS["right"])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("data", type=Path)
    fit_all(list(read_all(tuning_batches(parser.parse_args().data))))
    write_models(MODELS, PRIORS)
    print(f"Wrote {MODELS.file}")


if __name__ == "__main__":
    main()
