"""The rows of `production/`, joined with the FAQ entries that they point to."""

import hashlib
import zlib
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from labelled import Row, read_rows

from ragcheck import Case, Knowledge, read_faq
from ragcheck.cases.building import draft_questions
from ragcheck.core.model import Entry

FOLDER = Path(__file__).parent / "production"
# The model never trains on these, nor on a share of the other entries. Its findings are weighed on them.
TUNING_FAQS = (
    *("ko-skrentacar", "ko-travel-agency", "ko-city", "ko-hotel"),
    *("en-rasa-demo", "en-mobile", "en-energy", "ru-clinic", "ru-railway"),
)
TUNING_SHARE = 0.08


@dataclass(frozen=True, eq=False)
class WholeFaq:
    """An FAQ as a run with `faq=` knows it. The cases have no criteria."""

    entries: tuple[Entry, ...]
    cases: tuple[Case, ...]
    knowledge: Knowledge


@cache
def whole_faq(name: str, faq_folder: Path) -> WholeFaq:
    own = FOLDER / "faq" / name
    entries = read_faq(own if own.exists() else faq_folder / name).entries
    cases = tuple(draft.case for draft in draft_questions(entries)[0])
    return WholeFaq(entries, cases, Knowledge.of(cases, has_whole_faq=True))


def read_production(part: str, faq_folder: Path) -> list[Row]:
    """The rows of `train`, `needs` or `aside`."""
    files = sorted((FOLDER / part).glob("*.jsonl"))
    return [filled_in(row, faq_folder) for file in files for row in read_rows(file)]


def filled_in(row: Row, faq_folder: Path) -> Row:
    """With `question` and `reference` from its FAQ."""
    entry = whole_faq(row["faq"], faq_folder).entries[row["entry"] - 1]
    if hashlib.sha256(f"{entry.question}\n{entry.answer}".encode()).hexdigest()[:8] != row["digest"]:
        raise SystemExit(f"{row['id']}: entry {row['entry']} of {row['faq']} is not the one it was.")
    return {**row, "question": row["question"] or entry.question, "reference": entry.answer}


def is_for_tuning(row: Row) -> bool:
    return row["id"].startswith(TUNING_FAQS) or falls_in(row["group"], TUNING_SHARE)


def falls_in(group: str, share: float) -> bool:
    """A fixed draw, by which all rows of one question land on the same side."""
    return zlib.crc32(group.encode()) % 1000 < 1000 * share


def with_swap(row: Row, swap: Row) -> Row:
    """A right reply, made wrong by one of its `swaps`."""
    start, end = swap["span"]
    answer = row["answer"][:start] + swap["text"] + row["answer"][end:]
    fault = {"span": [start, start + len(swap["text"])], "fix": row["answer"][start:end]}
    wrong = {"answer": answer, "faults": [fault], "kind": swap["kind"], "verdict": "FAIL"}
    return {**row, **wrong, "id": f"{row['id']}:{start}", "states": [], "others": [], "swaps": []}
