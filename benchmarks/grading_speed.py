"""Times the rules grader: generating criteria, grading, and how both grow with the input.

python benchmarks/grading_speed.py [FILE_OR_FOLDER...] [--replies 10000]
"""

import argparse
import itertools
import os
import random
import resource
import sys
import time
from collections.abc import Callable, Sequence
from pathlib import Path

from labelled import OWN_DATA, Row, files_in, read_rows, shape_of

from ragcheck import Case, Context, Reply, Settings
from ragcheck.cases.building import Draft, finished
from ragcheck.core.model import Answered
from ragcheck.core.settings import Choice
from ragcheck.grading.pipeline import Grading


def timed(work: Callable[[], object]) -> tuple[float, float]:
    """Seconds on the clock, and of the processor in this process and its workers."""
    wall, processor = time.perf_counter(), sum(os.times()[:4])
    work()
    return time.perf_counter() - wall, sum(os.times()[:4]) - processor


def answered(rows: Sequence[Row], count: int) -> list[Answered]:
    """Every question and expected answer is made unique, so that no cache of whole texts can help."""
    drafts, replies = [], []
    for number, row in zip(range(count), itertools.cycle(rows)):
        tag = format(number, "b").replace("0", " ").replace("1", "\t")
        drafts.append(Draft(Case(str(number), row["question"] + tag, row["reference"] + tag)))
        replies.append(Reply(row["answer"]))
    return list(map(Answered, finished(drafts), replies))


def grade(items: Sequence[Answered]) -> None:
    Grading(Context(Settings(grader=Choice("rules"))), [item.case for item in items]).grade(items)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument(
        "paths", nargs="*", type=Path, default=[OWN_DATA], help="JSON Lines files, or folders"
    )
    parser.add_argument("--replies", type=int, default=10_000)
    arguments = parser.parse_args()
    rows = [
        row for file in files_in(arguments.paths) for row in read_rows(file) if shape_of(row) == "support"
    ]
    random.Random(0).shuffle(rows)
    count, items = arguments.replies, []

    generating = timed(lambda: items.extend(answered(rows, count)))
    grading = timed(lambda: grade(items))
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
    print(f"{count} replies, cold: {generating[0] + grading[0]:.1f} s, {peak:.0f} MB in the main process")
    print(f"  criteria: {generating[0]:.1f} s ({generating[1] / count * 1000:.2f} ms of processor time each)")
    print(f"  grading: {grading[0]:.1f} s ({grading[1] / count * 1000:.2f} ms of processor time each)")

    tenth = timed(lambda: grade(items[::10]))[1]
    print(f"Ten times the replies: {grading[1] / tenth:.1f} times the processor time")

    text = " ".join(row["answer"] for row in rows) * 10
    short, long = (
        timed(lambda: grade([Answered(item.case, Reply(text[:size])) for item in items[:80:16]]))[1]  # noqa: B023
        for size in (10_000, 100_000)
    )
    print(f"Ten times the length: {long / short:.1f} times; {long / 5:.2f} s for 100,000 characters")


if __name__ == "__main__":
    main()
