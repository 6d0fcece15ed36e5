"""Fits ragcheck/facts/rules/weights.json, and prints figures that are cross-validated by question.

    pip install '.[semantic]'     # for torch
    python benchmarks/train_grader.py [FILE_OR_FOLDER...]

It learns from train_* and graded_en in benchmarks/data, and from the files named. Which statements count as
facts depends on the weights themselves, so after a change to the signals, run it twice.
"""

import argparse
import json
import zlib
from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path

import numpy as np
import torch
from labelled import (
    OWN_DATA,
    WRONG_FACTS,
    Row,
    answers_of,
    case_of,
    criteria_for,
    files_in,
    read_rows,
    shape_of,
)
from torch.nn.functional import binary_cross_entropy_with_logits
from training.examples import Example, derived_rows, examples_of
from training.fitting import DEFAULTS, Fit, Linear

from ragcheck import Context, write_json
from ragcheck.facts.rules import learned
from ragcheck.facts.rules.assess import reference_of
from ragcheck.facts.rules.certainty import certainty_signals
from ragcheck.grading.verdict import Rulings, decide


def cross_validate(fit: Fit, folds: int) -> tuple[np.ndarray, np.ndarray]:
    """Each reply's score and suspicion, by models that never saw its question."""
    fold_of = torch.tensor(
        [zlib.crc32(str(example.row["group"]).encode()) % folds for example in fit.examples]
    )
    outcomes = torch.zeros(2, len(fit.examples))
    for fold in range(folds):
        fit.train((fold_of != fold).float())
        with torch.no_grad():
            outcomes[:, fold_of == fold] = torch.stack(fit.outcomes(softly=False))[:, fold_of == fold]
    return outcomes[0].numpy(), outcomes[1].numpy()


def report(examples: Sequence[Example], score: np.ndarray, suspicion: np.ndarray) -> None:
    passed = (score >= DEFAULTS.thresholds.passing) & (suspicion < 0)
    sets = defaultdict(list)
    for index, example in enumerate(examples):
        row = example.row
        if shape_of(row) == "support" and not row.get("derived"):
            origin = "named files" if row["named"] else "benchmarks/data"
            sets[origin].append(index)
            sets[f"{origin}, {row['lang']}"].append(index)
    for name, indices in sorted(sets.items()):
        rows, passes = [examples[index].row for index in indices], passed[indices]
        right = np.array([row["verdict"] == "PASS" for row in rows])
        wrong = np.array([row["kind"] in WRONG_FACTS for row in rows])
        balanced = (passes[right].mean() + 1 - passes[~right].mean()) / 2
        print(
            f"{name} ({len(rows)}): balanced accuracy {balanced:.3f}, "
            f"wrong facts passed {passes[wrong].mean():.3f}, right rejected {1 - passes[right].mean():.3f}"
        )


def fit_certainty(rows: Sequence[Row]) -> dict[str, dict[str, float]]:
    """Models of whether a verdict is right. The grader's other weights must be in place."""
    seen, context = defaultdict(list), Context()
    scorers = {name: context.build("scorer", name) for name in DEFAULTS.scorers}
    for row in rows:
        case, answer = case_of(row), answers_of(row)[0]
        assessment = context.assess(case, answer)
        if assessment.kind.evades or assessment.signals.get("as_request"):
            continue
        context.assessor.keep(case, answer, assessment)
        scores = {name: score for name, scorer in scorers.items() if (score := scorer.score(case, answer))}
        rulings = Rulings(contradicted=bool(assessment.contradictions))
        score, verdict = decide(scores, DEFAULTS.weights, DEFAULTS.thresholds, rulings)
        name, signals = certainty_signals(assessment, score or 0.0, verdict, DEFAULTS.thresholds)
        seen[name].append((signals, float(verdict == row["verdict"])))
    models = {}
    for name, pairs in sorted(seen.items()):
        model, right = Linear([signals for signals, _ in pairs]), torch.tensor([label for _, label in pairs])
        optimiser = torch.optim.Adam([model.weights, model.bias], lr=0.05)
        for _ in range(400):
            optimiser.zero_grad()
            loss = binary_cross_entropy_with_logits(model.logits(), right, reduction="sum")
            (loss + 0.3 * model.weights.square().sum()).backward()
            optimiser.step()
        models[name] = model.as_json()
    return models


def save(models: dict[str, dict[str, float]]) -> None:
    stored = json.loads(learned.WEIGHTS_FILE.read_text(encoding="utf-8"))
    stored["models"] |= models
    write_json(learned.WEIGHTS_FILE, stored)
    for cached in (learned.models, reference_of, criteria_for):
        cached.cache_clear()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("paths", nargs="*", type=Path, help="more labelled files, or folders")
    parser.add_argument("--folds", type=int, default=3, help="0 skips the cross-validation")
    arguments = parser.parse_args()
    torch.set_num_threads(1)
    own, named = (
        [*sorted(OWN_DATA.glob("train_*.jsonl")), OWN_DATA / "graded_en.jsonl"],
        files_in(arguments.paths),
    )
    rows = [{**row, "named": file in named} for file in (*own, *named) for row in read_rows(file)]
    rows = [row for row in rows if shape_of(row) == "support" or "model_score" in row]
    support = [row for row in rows if shape_of(row) == "support"]
    derived = list(derived_rows(support))
    fit = Fit([example for row in (*rows, *derived) for example in examples_of(row)])
    fit.train(torch.ones(len(fit.examples)))
    save({name: model.as_json() for name, model in fit.models.items()})
    save(fit_certainty([*support, *derived[::3]]))
    print(f"Wrote {learned.WEIGHTS_FILE}", flush=True)
    if arguments.folds:
        report(fit.examples, *cross_validate(fit, arguments.folds))


if __name__ == "__main__":
    main()
