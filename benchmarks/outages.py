"""Counts how often an outage notice is told from a real answer that resembles one.

python benchmarks/outages.py [final|tuning] [--show] [--data DATA]
"""

import argparse
from collections import Counter
from pathlib import Path

from labelled import Row, criteria_for, read_rows
from production_rows import read_production

from ragcheck import Case, Reply
from ragcheck.core.settings import Notices
from ragcheck.grading.capture import Capture, Captures


def captured(row: Row) -> Capture:
    """By its wording alone: no status, alert or repetition helps."""
    question, expected = row["question"], row["expected"]
    case = Case("row", question, expected, criteria=criteria_for(question, expected))
    return Captures(Notices()).of(case, Reply(row["reply"]))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("name", nargs="?", default="final", choices=["final", "tuning"])
    parser.add_argument("--show", action="store_true", help="print the rows that are told wrongly")
    parser.add_argument("--data", type=Path, help="also count the errors among production/aside's replies")
    arguments = parser.parse_args()
    counts: Counter[tuple[str, str, str]] = Counter()
    for row in read_rows(Path(__file__).parent / "notices" / f"{arguments.name}.jsonl"):
        capture = captured(row)
        is_right = bool(capture.error) == (row["label"] == "outage")
        for language in (row["language"], "all"):
            counts[row["label"], language, "rows"] += 1
            counts[row["label"], language, "right"] += is_right
            counts[row["label"], language, "doubted"] += bool(capture.doubt)
        if arguments.show and not is_right:
            print(f"{row['label']}, {capture.error}: {row['question']!r} -> {row['reply']!r}")
    for label in ("outage", "answer"):
        for language in ("ko", "en", "ru", "all"):
            right, rows, doubted = (counts[label, language, what] for what in ("right", "rows", "doubted"))
            print(f"{label:7}{language:4}{right:4} of {rows} right ({right / rows:.1%}), {doubted} doubted")
    if arguments.data:
        aside = read_production("aside", arguments.data / "faq")
        captures = [captured(row | {"expected": row["reference"], "reply": row["answer"]}) for row in aside]
        print(f"ordinary replies taken for outages: {sum(bool(c.error) for c in captures)} of {len(aside)}")


if __name__ == "__main__":
    main()
