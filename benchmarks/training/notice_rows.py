"""The replies that the models of notices learn from."""

import random
import re
import zlib
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from http import HTTPStatus
from pathlib import Path

from labelled import OWN_DATA, Row, files_in, read_rows
from production_rows import read_production

from ragcheck.facts.notices.reading import Reading
from ragcheck.text.layout import sentences_in
from ragcheck.text.normal import language_of, nfc
from ragcheck.text.parts import parts_of

FOLDER = Path(__file__).parents[1] / "notices"
FOLDS = 4
CANNED = ("decline", "handoff", "canned", "ask_back", "footer")  # a working bot gives these to any question
_NOT_SUDDEN = ("closed", "maintenance", "disabled", "oblique", "cut", "related")
_RULES = ("hours", "troubleshooting", "limits", "maintenance_schedule", "closed_answer", "lookalike")
_STRAYS = 900  # in each language
_ORDINARY_SUBJECT = 0.7  # the other notices are paired with a question on errors or hours


@dataclass(frozen=True)
class Item:
    """A labelled reply. `joint` is where a failure's text was joined to the start of an answer."""

    reading: Reading
    kind: str
    is_outage: bool
    fold: int
    joint: int = 0


def training_items(faq_folder: Path) -> list[Item]:
    chance = random.Random(0)
    ordinary = _by_language(_ordinary_rows(faq_folder))
    items = []
    for language in ("ko", "en", "ru"):
        written = read_rows(FOLDER / f"train_{language}.jsonl")
        written += _status_lines() if language == "en" else ()
        alike = [row for row in written if row.get("question")]
        for row in written:
            others = ordinary[language] if chance.random() < _ORDINARY_SUBJECT else alike
            items.append(_item(row if row.get("question") else chance.choice(others) | row))
        items += map(_item, ordinary[language])
        items += _joined(written, ordinary[language], chance)
        items += _misplaced(written, ordinary[language], chance)
        items += _strays(ordinary[language], chance)
    return items


def _status_lines() -> Iterator[Row]:
    for status in HTTPStatus:
        for line in (status.phrase, f"{status.value} {status.phrase}") if status >= 400 else ():
            yield {"label": "outage", "kind": "raw", "reply": line}


def _ordinary_rows(faq_folder: Path) -> Iterator[Row]:
    own = (row for file in files_in([OWN_DATA]) for row in read_rows(file))
    for row in (*read_production("train", faq_folder), *own):
        reply = parts_of(nfc(row["answer"])).answer
        yield {
            "label": "answer",
            "kind": "ordinary",
            "question": row["question"],
            "expected": row["reference"],
            "reply": reply,
        }


def _by_language(rows: Iterator[Row]) -> dict[str, list[Row]]:
    found = defaultdict(list)
    for row in rows:
        found[language_of(row["reply"])].append(row)
    return found


def _joined(written: Sequence[Row], ordinary: Sequence[Row], chance: random.Random) -> Iterator[Item]:
    """Half an answer with a failure's text; and a whole one with the hours or a footer."""
    for notice in written:
        row, fold = chance.choice(ordinary), _fold(notice)
        text = row["reply"]
        if notice["kind"] == "closed":
            both = "\n".join(chance.sample([text, notice["reply"]], 2))
            yield Item(Reading(row["question"], row["expected"], both), "with_remark", False, fold)
        elif notice["kind"] in ("footer", "canned", "handoff"):
            for answer in (row, chance.choice(ordinary))[: 2 if notice["kind"] == "footer" else 1]:
                both = answer["reply"] + chance.choice(["\n", "\n\n"]) + notice["reply"]
                yield Item(Reading(answer["question"], answer["expected"], both), "with_remark", False, fold)
        elif notice["label"] == "outage" and notice["kind"] not in _NOT_SUDDEN and len(notice["reply"]) < 120:
            if is_half := chance.random() < 0.6:
                text = text[: chance.randint(min(20, len(text)), len(text))]
            text += " " if chance.random() < (0.4 if is_half else 0.1) else chance.choice(["\n", "\n\n"])
            reading = Reading(row["question"], row["expected"], text + notice["reply"])
            yield Item(reading, "cut", True, fold, len(text))


def _misplaced(written: Sequence[Row], ordinary: Sequence[Row], chance: random.Random) -> Iterator[Item]:
    """A rule on hours or errors is an answer even to the wrong question. A short one may not be."""
    for row in written:
        if row["kind"] in _RULES and len(row["reply"].split()) > 4 and chance.random() < 0.4:
            yield _item(chance.choice(ordinary) | {"kind": "off_topic", "reply": row["reply"]})


def _strays(ordinary: Sequence[Row], chance: random.Random) -> Iterator[Item]:
    """A few words on another subject, or in no known language, are a wrong answer and no notice."""

    def scrambled(word: re.Match[str]) -> str:
        return "".join(chance.sample(word[0], len(word[0])))

    for number, row in enumerate(chance.sample(ordinary, _STRAYS)):
        other = chance.choice(ordinary)
        words = chance.choice(sentences_in(row["reply"]) or ["?"]).split()
        text = " ".join(words[: chance.choice([2, 4, 8, 30, 30, 30])])
        if number % 3 == 0:
            text = re.sub(r"\w+", scrambled, text)
        yield Item(Reading(other["question"], other["expected"], text), "ordinary", False, _fold(row))


def _item(row: Row) -> Item:
    reading = Reading(*(nfc(row[key]) for key in ("question", "expected", "reply")))
    return Item(reading, row["kind"], row["label"] == "outage", _fold(row))


def _fold(row: Row) -> int:
    return zlib.crc32(row["expected" if row["kind"] == "ordinary" else "reply"].encode()) % FOLDS
