"""The labelled sets, each as replies with the FAQ that they are graded against."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from labelled import Row, answers_of, case_of, read_rows
from production_rows import falls_in, whole_faq

from ragcheck import Context, Knowledge, Reply, Result
from ragcheck.core.model import Answered
from ragcheck.grading.pipeline import Grading


@dataclass
class Batch:
    """Rows that are graded in one run."""

    rows: list[Row]
    knowledge: Knowledge

    @classmethod
    def of(cls, rows: Sequence[Row]) -> "Batch":
        """As `replies=` without `faq=`: only the rows' own references are known."""
        return cls(list(rows), Knowledge.of(map(case_of, rows)))

    def graded(self, context: Context) -> Iterator[tuple[Row, Result]]:
        """A row with a pair of answers comes twice."""
        pairs = [(row, answer) for row in self.rows for answer in answers_of(row)]
        answered = [Answered(case_of(row), Reply(answer)) for row, answer in pairs]
        results = Grading(context, [item.case for item in answered], self.knowledge).grade(answered)
        return zip((row for row, _ in pairs), results, strict=True)


def production_batches(rows: Iterable[Row], faq_folder: Path) -> list[Batch]:
    """As with `faq=`."""
    by_faq = defaultdict(list)
    for row in rows:
        by_faq[row["faq"]].append(row)
    return [Batch(members, whole_faq(name, faq_folder).knowledge) for name, members in by_faq.items()]


def public_rows(data: Path, name: str, use: Literal["tuning", "training", "measuring"]) -> list[Row]:
    """A set of labelled/ is split by question: 15% for tuning, 35% for training, and half for measuring."""

    def use_of(group: str) -> str:
        return "tuning" if falls_in(group, 0.15) else "training" if falls_in(group, 0.5) else "measuring"

    rows = read_rows(data / "labelled" / f"{name}.jsonl")
    return [row for row in rows if use_of(row.get("group", row["id"])) == use]
