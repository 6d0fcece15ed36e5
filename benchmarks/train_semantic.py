"""Fits what `scorers=semantic` adds to its entailment model, and prints figures cross-validated by question.

    pip install '.[semantic]'
    python benchmarks/train_semantic.py [FILE_OR_FOLDER...] [--cached]

It learns from benchmarks/data and from what is named. Run it again whenever the rules' weights
change. The model's outputs stay in ragcheck's cache, so only the first run is slow.
"""

import argparse
import zlib
from collections.abc import Sequence
from pathlib import Path

import numpy as np
import torch
from accuracy import auc
from labelled import OWN_DATA, WRONG_FACTS, Row, answers_of, case_of, files_in, read_rows, shape_of
from training.probes import Sample, fit_probes
from training.stacking import Stack, fit_certainty
from training.variations import variations

from ragcheck import Context
from ragcheck.facts.model.classifiers import Classifiers
from ragcheck.facts.model.entailment import MODEL, EntailmentModel
from ragcheck.facts.model.reading import opinions_on, plan
from ragcheck.facts.model.revision import revise
from ragcheck.facts.model.store import Store
from ragcheck.facts.rules.right_answers import best_reading

FOLDS = 5


def samples_of(rows: Sequence[Row], only_cached: bool) -> list[Sample]:
    context = Context()
    model = EntailmentModel(MODEL, "cpu", Store(context.cache_folder, print), context.terminal)
    owners, replies = [], []
    for row in rows:
        readings = [
            (*best_reading(case_of(row), answer), answer) for answer in answers_of(row) if answer.strip()
        ]
        assessed = [(case, answer, assessment) for case, assessment, answer in readings]
        windows = [plan(*reply)[1] for reply in assessed]
        if len(windows) < len(answers_of(row)) or not all(windows):
            continue
        if not only_cached or all(model.has_read(window.pair) for each in windows for window in each):
            owners += [row] * len(assessed)
            replies += assessed
    return [
        Sample(row, case, opinion, zlib.crc32(str(row.get("group", row["id"])).encode()) % FOLDS)
        for row, (case, _, _), opinion in zip(owners, replies, opinions_on(replies, model), strict=True)
    ]


def report(samples: Sequence[Sample], scores: np.ndarray, passed: np.ndarray) -> None:
    """Of the replies that reach the model: hand-offs and the like, which are easy, are not among them."""
    for name in sorted({sample.source for sample in samples}):
        chosen = np.array([sample.source == name for sample in samples])
        rows = [sample.row for sample in samples if sample.source == name]
        values, passes = scores[chosen], passed[chosen]
        if shape_of(rows[0]) == "pairs":
            people = np.array([row["human"]["overall"] for row in rows[::2]]).ravel()
            figures = f"Pearson {np.corrcoef(np.repeat(values[1::2] - values[::2], 2), people)[0, 1]:.3f}"
        elif shape_of(rows[0]) == "scored":
            labels = [row.get("human_score", row.get("model_score")) for row in rows]
            figures = f"Pearson {np.corrcoef(values, labels)[0, 1]:.3f}"
        else:
            right = np.array([row.get("correct", row.get("verdict") == "PASS") for row in rows])
            figures = (
                f"AUC {auc(values, right):.3f}, right rejected {1 - passes[right].mean():.3f}, "
                f"balanced accuracy {(passes[right].mean() + 1 - passes[~right].mean()) / 2:.3f}"
            )
            if wrong := [index for index, row in enumerate(rows) if row.get("kind") in WRONG_FACTS]:
                figures += f", wrong facts passed {passes[wrong].mean():.3f}"
        print(f"{name} ({len(rows)}): {figures}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("paths", nargs="*", type=Path, help="more labelled files, or folders")
    parser.add_argument(
        "--cached", action="store_true", help="use only the rows that the model has already read"
    )
    arguments = parser.parse_args()
    torch.set_num_threads(1)
    files = files_in([OWN_DATA, *arguments.paths])
    rows = [{**row, "source": file.stem} for file in files for row in read_rows(file)]
    support = [row for row in rows if shape_of(row) == "support"]
    samples = samples_of([*rows, *variations(support)], arguments.cached)

    # The stack must learn how far to trust the probes on questions that they have not seen.
    probes, without_fold = fit_probes(samples, FOLDS)
    stack = Stack(samples, [Classifiers(without_fold[sample.fold], {}) for sample in samples])
    folds = np.array([sample.fold for sample in samples])
    scores, passed = np.zeros(len(samples)), np.zeros(len(samples), bool)
    revised = {}
    for fold in range(FOLDS):
        classifiers = Classifiers(without_fold[fold], stack.fit(folds != fold))
        scores[folds == fold], passed[folds == fold] = (each[folds == fold] for each in stack.verdicts())
        revised |= {
            index: revise(s.opinion, classifiers) for index, s in enumerate(samples) if s.fold == fold
        }
    report(samples, scores, passed)
    models = stack.fit(np.ones(len(samples), bool))
    models["right"] = fit_certainty(samples, [revised[index] for index in range(len(samples))])
    Classifiers(probes, models).save()


if __name__ == "__main__":
    main()
