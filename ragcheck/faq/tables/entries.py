"""Records to entries. Every row is used, or counted in a note."""

import math
import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise

from ragcheck.core.messages import message
from ragcheck.core.model import Entry, Faq
from ragcheck.core.wording import listed, noted
from ragcheck.faq.options import ReadOptions
from ragcheck.faq.tables.columns import Columns
from ragcheck.faq.tables.records import ITEM_MARK, Record, Records
from ragcheck.faq.titles import SUBTOPIC_MARK, asks
from ragcheck.faq.words import language_code, words
from ragcheck.files.names import fold_name

_BETWEEN_WORDINGS = re.compile(rf"[{ITEM_MARK}\n|;]|(?<=[?？])\s*[,/]")
_HEADING = re.compile(r"[\[<【■□▶●◆#]|[IVX]+\.")


def read_entries(records: Records, columns: Columns, options: ReadOptions, heading: str) -> Faq:
    """`heading` is the message that names the columns taken."""
    entries: list[Entry] = []
    places = defaultdict(list)  # of the rows that each note is about
    by_identity: dict[tuple[str, str], int] = {}
    wordings: dict[int, list[str]] = defaultdict(list)
    languages = set()
    section, last_row, first_row = "", None, Record("", {})
    for index, (row, topic) in enumerate(_with_topics(records, columns)):
        entry = _entry(row, columns, topic or section or row.topic)
        language = language_code(row.first(columns["language"]) or row.language)
        follows = records.tabular and last_row == index - 1
        if not options.drafts and _is_draft(row, columns):
            places["rows.draft"].append(row.place)
        elif options.language and language not in ("", language_code(options.language)):
            places["rows.other_language"].append(row.place)
        elif records.tabular and _is_heading(row, columns):
            places["rows.heading"].append(row.place)
            section = next(iter(row.cells.values())).strip("[]<>【】■□▶●◆# ")
        elif follows and entry.answer and _continues(row, first_row, columns):
            places["rows.continued"].append(row.place)
            last_row = index
            if not row.merged.intersection(columns["answer"]):
                entries[-1] = replace(entries[-1], answer=f"{entries[-1].answer}\n{entry.answer}")
        elif not entry.question:
            places["read.no_question"].append(row.place)
        elif entry.id and (earlier := _same_entry(entry, entries, by_identity)) is not None:
            places["rows.reworded"].append(row.place)
            wordings[earlier] += [entry.question, *entry.paraphrases]
        else:
            if row.formatted.intersection(columns["answer"]):
                places["rows.formatted"].append(row.place)
            by_identity.setdefault((entry.id, entry.answer), len(entries))
            entries.append(entry)
            first_row, last_row = row, index
            languages.add(language)
    for index, more in wordings.items():
        entries[index] = replace(entries[index], paraphrases=(*entries[index].paraphrases, *more))
    unit = "count.row" if records.tabular else "count.entry"
    notes = [note for key in places for note in noted(key, places[key], unit)]
    if len(found := sorted(languages - {""})) > 1:
        notes.append(message("rows.languages", languages=listed(found), first=found[0]))
    return Faq(tuple(entries), (message(heading, columns=columns.describe()), *records.notes, *notes))


def _continues(row: Record, first_row: Record, columns: Columns) -> bool:
    """Whether `row` goes on with an answer: under a merged question, or unnumbered among numbered rows."""
    if row.merged.intersection(columns["question"]):
        return True
    numbered = next(iter(first_row.cells.values()), "").isdecimal()
    return numbered and row.cells.keys() - row.merged <= set(columns["answer"])


def _entry(row: Record, columns: Columns, topic: str) -> Entry:
    wordings = _wordings(row, columns)
    keywords = re.split(rf"[{ITEM_MARK}\n;|]|,(?!\d{{3}})", row.first(columns["keywords"]))
    return Entry(
        question=wordings[0] if wordings else "",
        answer=row.first(columns["answer"]).replace(ITEM_MARK, "\n"),
        id=re.sub(r"^(\d+)\.0$", r"\1", row.first(columns["id"])),  # data frames write 12 as 12.0
        topic=topic,
        paraphrases=tuple(wordings[1:]),
        keywords=tuple(filter(None, (keyword.strip(" []'\"#") for keyword in keywords))),
        frequency=_frequency(row.first(columns["frequency"])),
        place=row.place,
    )


def _wordings(row: Record, columns: Columns) -> list[str]:
    """The question, and then its paraphrases. A table may have only a column of the latter."""
    question = []
    if columns["question"] != columns["paraphrases"][:1]:
        question = row.first(columns["question"]).split(ITEM_MARK)
    others = question[1:]
    for name in columns["paraphrases"]:
        cell = row.cells.get(name, "")
        holds_one = name[-1].isdigit() and ITEM_MARK not in cell and [name] != columns["question"]
        others += [cell] if holds_one else _BETWEEN_WORDINGS.split(cell)
    wordings = [*question[:1], *(text.strip().removeprefix("- ") for text in others)]
    return [text for text in wordings if text.strip()]


def _frequency(text: str) -> str | float | None:
    try:
        number = float(re.sub(r"[,\s](?=\d{3}(?!\d))|(?<=\d) ?[회건%]$", "", text))
    except ValueError:
        return unicodedata.normalize("NFKC", text).casefold().rstrip(".") or None
    if not math.isfinite(number):
        return None
    return int(number) if number.is_integer() else number


def _same_entry(entry: Entry, entries: list[Entry], by_identity: dict[tuple[str, str], int]) -> int | None:
    """The earlier entry with this id and answer. Only its first row need give the answer."""
    if not entry.answer and entries and entries[-1].id == entry.id:
        return len(entries) - 1
    earlier = by_identity.get((entry.id, entry.answer))
    return None if earlier is None or entries[earlier].question == entry.question else earlier


def _with_topics(records: Records, columns: Columns) -> Iterator[tuple[Record, str]]:
    topics = filled_down(records, columns["topic"])
    subtopics = filled_down(records, columns["subtopic"], columns["topic"])
    for row, *parts in zip(records.rows, topics, subtopics, strict=True):
        names = dict.fromkeys(part.split(ITEM_MARK)[0] for part in parts if part)
        yield row, SUBTOPIC_MARK.join(names)


def filled_down(records: Records, names: Sequence[str], parent: Sequence[str] = ()) -> list[str]:
    """A category that stands only on the first row of each block, as merged cells leave it, holds for all."""
    values = [row.first(names) for row in records.rows]
    given = [value for value in values if value]
    if not records.tabular or not given or len(given) == len(values) or not values[0]:
        return values
    if any(above == below for above, below in pairwise(given)):
        return values
    filled, current = [], ""
    for row, value in zip(records.rows, values, strict=True):
        new_parent = row.first(parent) and not row.merged
        current = value or ("" if new_parent else current)
        filled.append(current)
    records.notes.append(message("rows.filled_down", column=names[0]))
    return filled


def _is_draft(row: Record, columns: Columns) -> bool:
    def says(role: str, values: str) -> bool:
        return any(fold_name(row.cells.get(name, "")) in words(values) for name in columns[role])

    return says("draft", "yes_values") or says("state", "unpublished_values")


def _is_heading(row: Record, columns: Columns) -> bool:
    if len(row.cells) != 1:
        return False
    [(name, text)] = row.cells.items()
    is_label = len(text) <= 40 and not asks(text) and re.search(r"[^\W\d]", text)
    if not is_label or name in columns["answer"] + columns["id"]:
        return False
    return name not in columns["question"] or row.banner or bool(_HEADING.match(text))
