"""Measures the grader against labelled replies, at the default thresholds. Prints figures, never rows.

python benchmarks/accuracy.py FILE_OR_FOLDER... [--scorers semantic] [--pool] [--kinds]
"""

import argparse
from collections import defaultdict
from collections.abc import Callable, Sequence
from pathlib import Path

import numpy as np
from labelled import OWN_DATA, WRONG_FACTS, Row, answers_of, case_of, files_in, read_rows, shape_of

from ragcheck import Context, Reply, Result, Verdict
from ragcheck.config.loading import Loader
from ragcheck.config.overrides import Override
from ragcheck.core.model import Answered
from ragcheck.core.terminal import Terminal
from ragcheck.grading.pipeline import Grading

Graded = Sequence[tuple[Row, Result]]


def grade(rows: Sequence[Row], context: Context) -> list[Result]:
    answered = [Answered(case_of(row), Reply(answer)) for row in rows for answer in answers_of(row)]
    return Grading(context, [item.case for item in answered]).grade(answered)


def mean(values: Sequence[bool]) -> float:
    return sum(values) / len(values) if values else float("nan")


def passed(result: Result) -> bool:
    return result.verdict is Verdict.PASS


def scores(results: Sequence[Result]) -> np.ndarray:
    return np.array([result.score or 0.0 for result in results])


def auc(values: np.ndarray, is_right: np.ndarray) -> float:
    right, wrong = values[is_right][:, None], values[~is_right][None, :]
    return float((right > wrong).mean() + (right == wrong).mean() / 2)


def support_figures(graded: Graded) -> dict[str, float]:
    rejected = mean([not passed(result) for row, result in graded if row["verdict"] == "PASS"])
    let_through = mean([passed(result) for row, result in graded if row["verdict"] != "PASS"])
    sure = [(row, result) for row, result in graded if result.sure]
    return {
        "balanced accuracy": 1 - (rejected + let_through) / 2,
        "wrong facts passed": mean(
            [passed(result) for row, result in graded if row.get("kind") in WRONG_FACTS]
        ),
        "right rejected": rejected,
        "same verdict": mean([row["verdict"] == result.verdict for row, result in graded]),
        "sure": len(sure) / len(graded),
        "sure: right": mean([(row["verdict"] == "PASS") == passed(result) for row, result in sure]),
        "sure: same verdict": mean([row["verdict"] == result.verdict for row, result in sure]),
    }


def grouped(graded: Graded, key: Callable[[Row], str]) -> list[tuple[str, Graded]]:
    groups = defaultdict(list)
    for row, result in graded:
        groups[key(row)].append((row, result))
    return sorted(groups.items())


def show(name: str, count: int, figures: dict[str, float]) -> None:
    print(f"{name} ({count}): " + ", ".join(f"{label} {value:.3f}" for label, value in figures.items()))


def report(name: str, rows: Sequence[Row], results: Sequence[Result], kinds: bool) -> None:
    shape, values = shape_of(rows[0]), scores(results)
    if shape == "pairs":
        people = np.array([row["human"]["overall"] for row in rows])
        differences = np.repeat(values[1::2] - values[::2], people.shape[1])
        return show(name, len(rows), {"Pearson": np.corrcoef(differences, people.ravel())[0, 1]})
    graded = list(zip(rows, results, strict=True))
    if shape == "support":
        show(name, len(rows), support_figures(graded))
        for language, part in grouped(graded, lambda row: row.get("lang", "")):
            show(f"  {language}", len(part), support_figures(part))
        for kind, part in grouped(graded, lambda row: row.get("kind", "")) if kinds else ():
            shares = {v.value: mean([r.verdict is v for _, r in part]) for v in list(Verdict)[:3]}
            show(
                f"  {kind}", len(part), shares | {"contradiction": mean([bool(r.evidence) for _, r in part])}
            )
        return None
    figures = {}
    if shape == "scored":
        labels = [row.get("human_score", row.get("model_score")) for row in rows]
        figures["Pearson"] = np.corrcoef(values, labels)[0, 1]
    if "correct" in rows[0]:
        figures["AUC"] = auc(values, np.array([bool(row["correct"]) for row in rows]))
        figures["accuracy"] = mean([row["correct"] == passed(result) for row, result in graded])
    return show(name, len(rows), figures)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument(
        "paths", nargs="*", type=Path, default=[OWN_DATA], help="JSON Lines files, or folders"
    )
    parser.add_argument("--scorers", help="a member of the scorers group, such as semantic")
    parser.add_argument("--pool", action="store_true", help="report files with the same sort of label as one")
    parser.add_argument("--kinds", action="store_true", help="also report each kind of support reply")
    arguments = parser.parse_args()
    overrides = [Override("scorers", arguments.scorers)] if arguments.scorers else []
    context = Loader(Terminal(quiet=True)).load(overrides)
    sets: defaultdict[str, list[Row]] = defaultdict(list)
    for file in files_in(arguments.paths):
        if rows := read_rows(file):
            sets[shape_of(rows[0]) if arguments.pool else file.stem] += rows
    for name, rows in sets.items():
        report(name, rows, grade(rows, context), arguments.kinds)


if __name__ == "__main__":
    main()
