"""Times the model grader on production-style replies, and how that grows with the FAQ and the reply.

python benchmarks/model_speed.py FAQ_FOLDER [--replies 100]
"""

import argparse
import random
import resource
import sys
import time
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from labelled import Row
from production_rows import read_production, whole_faq
from sets import Batch, production_batches

from ragcheck import Context, Knowledge, Settings
from ragcheck.core.settings import Choice
from ragcheck.core.terminal import Terminal

UNCACHED = Context(Settings(grader=Choice("model", {"cache": False})), terminal=Terminal(quiet=True))
LARGEST_FAQ = "ko-smartstore.csv"


def seconds(batches: Sequence[Batch]) -> float:
    start = time.perf_counter()
    for batch in batches:
        list(batch.graded(UNCACHED))
    return time.perf_counter() - start


def lengthened(rows: Sequence[Row], count: int) -> Row:
    return {**rows[0], "answer": "\n".join(row["answer"] for row in rows[:count])}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("faq_folder", type=Path)
    parser.add_argument("--replies", type=int, default=100)
    arguments = parser.parse_args()
    rows = read_production("train", arguments.faq_folder)
    random.Random(0).shuffle(rows)
    batches = production_batches(rows[: arguments.replies], arguments.faq_folder)
    print(f"Loading the model, with a first reply: {seconds([Batch.of(rows[-1:])]):.1f} s")
    print(f"One reply: {seconds(batches) / arguments.replies:.2f} s")
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
    print(f"Memory: {peak:.0f} MB")

    own = [row for row in rows if row["faq"] == LARGEST_FAQ]
    whole = whole_faq(LARGEST_FAQ, arguments.faq_folder).knowledge
    tenth: Knowledge = replace(whole, documents=whole.documents[::10])
    small, large = (seconds([Batch(own[:20], knowledge)]) for knowledge in (tenth, whole))
    print(f"Ten times the FAQ ({len(whole.documents)} entries): {large / small:.1f} times the time")
    short, long = (seconds([Batch([lengthened(own, count)], tenth)]) for count in (5, 50))
    print(f"Ten times the reply's length: {long / short:.1f} times the time")


if __name__ == "__main__":
    main()
