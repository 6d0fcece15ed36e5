"""Measures a grader against labelled replies, at the default settings. Prints figures, never rows.

python benchmarks/accuracy.py DATA SET... [--grader rules] [--kinds] [--tuning]

DATA holds the folders faq/ and labelled/. A SET is "production" or the name of a file in labelled/. Only
its rows that nothing was trained or fitted on are taken; with --tuning, those that are kept for tuning.
A SET may also be the path of a JSON Lines file, which is taken whole. All of "support" is for tuning.
"""

import argparse
from collections import defaultdict
from collections.abc import Callable, Sequence
from pathlib import Path

import numpy as np
from labelled import WRONG_FACTS, Row, read_rows, shape_of
from production_rows import is_for_tuning, read_production
from sets import Batch, production_batches, public_rows

from ragcheck import Context, Result, Settings, Verdict
from ragcheck.core.settings import Choice
from ragcheck.core.terminal import Terminal
from ragcheck.facts.model.shares import word_overlap

Graded = Sequence[tuple[Row, Result]]


def mean(values: Sequence[bool]) -> float:
    return sum(values) / len(values) if values else float("nan")


def passed(result: Result) -> bool:
    return result.verdict is Verdict.PASS


def is_right(row: Row) -> bool:
    return row["verdict"] == "PASS" if "verdict" in row else bool(row["correct"])


def auc(values: np.ndarray, are_right: np.ndarray) -> float:
    right, wrong = values[are_right][:, None], values[~are_right][None, :]
    if not (right.size and wrong.size):
        return float("nan")
    return float((right > wrong).mean() + (right == wrong).mean() / 2)


def baseline_of(result: Result) -> float:
    case = result.case
    return max(
        word_overlap(case.question, text, result.parts.answer) for text in (case.expected, *case.references)
    )


def figures_of(graded: Graded) -> dict[str, float]:
    rows = [row for row, _ in graded]
    figures = ranking_figures(rows, np.array([result.score or 0.0 for _, result in graded]))
    baseline = ranking_figures(rows, np.array([baseline_of(result) for _, result in graded]))
    figures |= {f"{name} of word overlap": value for name, value in baseline.items()}
    if "AUC" in figures:
        figures |= verdict_figures(graded)
    return figures | {"unscored": mean([result.score is None for _, result in graded])}


def ranking_figures(rows: Sequence[Row], values: np.ndarray) -> dict[str, float]:
    if shape_of(rows[0]) == "pairs":
        people = np.array([row["human"]["overall"] for row in rows[::2]])
        differences = np.repeat(values[1::2] - values[::2], people.shape[1])
        return {"Pearson": np.corrcoef(differences, people.ravel())[0, 1]}
    figures = {}
    if shape_of(rows[0]) == "scored":
        labels = [row.get("human_score", row.get("model_score")) for row in rows]
        figures["Pearson"] = np.corrcoef(values, labels)[0, 1]
    if rows[0].keys() & {"verdict", "correct"}:
        figures["AUC"] = auc(values, np.array(list(map(is_right, rows))))
    return figures


def verdict_figures(graded: Graded) -> dict[str, float]:
    right = [result for row, result in graded if is_right(row)]
    rejected = mean([not passed(result) for result in right])
    let_through = mean([passed(result) for row, result in graded if not is_right(row)])
    sure = [(row, result) for row, result in graded if result.sure]

    def passing(*kinds: str) -> float:
        return mean([passed(result) for row, result in graded if row.get("kind") in kinds])

    return {
        "accuracy": mean([is_right(row) == passed(result) for row, result in graded]),
        "balanced accuracy": 1 - (rejected + let_through) / 2,
        "right rejected": rejected,
        "right accused": mean([bool(result.evidence) for result in right]),
        "wrong passed": let_through,
        "wrong facts passed": passing(*WRONG_FACTS),
        "inventions passed": passing("invention"),
        "sure": len(sure) / len(graded),
        "sure and right": mean([is_right(row) == passed(result) for row, result in sure]),
    }


def grouped(graded: Graded, key: Callable[[Row], str]) -> list[tuple[str, Graded]]:
    groups = defaultdict(list)
    for row, result in graded:
        groups[key(row)].append((row, result))
    return sorted(groups.items())


def show(name: str, count: int, figures: dict[str, float]) -> None:
    known = ", ".join(f"{label} {value:.3f}" for label, value in figures.items() if not np.isnan(value))
    print(f"{name} ({count}): {known}", flush=True)


def report(name: str, graded: Graded, kinds: bool) -> None:
    show(name, len(graded), figures_of(graded))
    languages = grouped(graded, lambda row: row.get("lang", ""))
    for language, part in languages if len(languages) > 1 else ():
        show(f"  {language}", len(part), figures_of(part))
    for kind, part in grouped(graded, lambda row: row.get("kind", "")) if kinds else ():
        shares = {v.value: mean([r.verdict is v for _, r in part]) for v in list(Verdict)[:3]}
        shares["contradiction"] = mean([bool(r.evidence) for _, r in part])
        shares["unsupported"] = mean([bool(r.unsupported) for _, r in part])
        show(f"  {kind}", len(part), shares)


def batches_of(name: str, data: Path, tuning: bool) -> list[Batch]:
    if name == "production":
        rows = read_production("train" if tuning else "aside", data / "faq")
        return production_batches(filter(is_for_tuning, rows) if tuning else rows, data / "faq")
    if name.endswith(".jsonl"):
        return [Batch.of(read_rows(Path(name)))]
    return [Batch.of(public_rows(data, name, "tuning" if tuning else "measuring"))]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("data", type=Path)
    parser.add_argument("sets", nargs="+")
    parser.add_argument("--grader", default="model")
    parser.add_argument("--kinds", action="store_true", help="also report each kind of reply")
    parser.add_argument("--tuning", action="store_true")
    arguments = parser.parse_args()
    context = Context(Settings(grader=Choice(arguments.grader)), terminal=Terminal(quiet=True))
    for name in arguments.sets:
        batches = batches_of(name, arguments.data, arguments.tuning)
        report(name, [pair for batch in batches for pair in batch.graded(context)], arguments.kinds)


if __name__ == "__main__":
    main()
