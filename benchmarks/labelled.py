"""Labelled replies, as the accuracy benchmark and the training script read them."""

import json
from collections.abc import Iterable
from functools import cache
from pathlib import Path
from typing import Any

from ragcheck.core.model import Case
from ragcheck.facts.rules.generate import generate_criteria
from ragcheck.text.normal import nfc

Row = dict[str, Any]
OWN_DATA = Path(__file__).parent / "data"
HELD_OUT = Path(__file__).parent / "heldout"
# Kinds of reply, as the short sets and production/ name them.
WRONG_FACTS = ("wrong_value", "swapped_branches", "flipped", "value", "detail", "flip", "swap")
INCOMPLETE = ("omits_branch", "other_entry", "dont_know", "handoff", "repeats_question", "keyword_list")

criteria_for = cache(generate_criteria)


def files_in(paths: Iterable[Path]) -> list[Path]:
    return [file for path in paths for file in (sorted(path.glob("*.jsonl")) if path.is_dir() else [path])]


def read_rows(file: Path) -> list[Row]:
    with file.open(encoding="utf-8-sig") as lines:
        return [json.loads(line) for line in lines if line.strip()]


def shape_of(row: Row) -> str:
    """Which label a row has: a preference within a pair, a score, a verdict, or right and wrong."""
    if "human" in row:
        return "pairs"
    if "human_score" in row or "model_score" in row:
        return "scored"
    return "support" if "verdict" in row else "binary"


def answers_of(row: Row) -> list[str]:
    return [
        nfc(text) for text in ((row["answer_a"], row["answer_b"]) if "human" in row else (row["answer"],))
    ]


def case_of(row: Row) -> Case:
    """With no label and no topic: the labels go by content, not by the rule for troubleshooting topics."""
    question, expected = nfc(row["question"]), nfc(row["reference"])
    references = tuple(map(nfc, row.get("references", ())))
    return Case(
        row["id"], question, expected, criteria=criteria_for(question, expected), references=references
    )
