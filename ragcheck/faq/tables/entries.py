"""Records to entries. Every row is used, or counted in a note."""

import math
import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise

from ragcheck.core.model import Entry, Faq
from ragcheck.core.wording import listed, note
from ragcheck.faq.options import ReadOptions
from ragcheck.faq.tables.columns import Columns
from ragcheck.faq.tables.records import ITEM_MARK, Record, Records
from ragcheck.faq.titles import SUBTOPIC_MARK, asks
from ragcheck.faq.words import language_code, words
from ragcheck.files.names import fold_name

_BETWEEN_WORDINGS = re.compile(rf"[{ITEM_MARK}\n|;]|(?<=[?？])\s*[,/]")
_HEADING = re.compile(r"[\[<【■□▶●◆#]|[IVX]+\.")
_NOTES = {
    "draft": "Left out {} marked as a draft or as not shown (adapter.drafts=true keeps them)",
    "language": "Left out {} in another language",
    "heading": "Took {} as the heading of a section",
    "empty": "Left out {} with no question",
    "continued": "Joined {} with no question to the answer above",
    "reworded": "Took {} as another wording of an earlier question",
    "formatted": "The answer is a fraction or a date, read without its cell's format, in {}",
}


def read_entries(records: Records, columns: Columns, options: ReadOptions) -> Faq:
    entries: list[Entry] = []
    places = defaultdict(list)
    by_identity: dict[tuple[str, str], int] = {}
    wordings: dict[int, list[str]] = defaultdict(list)
    languages: Counter[str] = Counter()
    section, last_row, first_row = "", None, Record("", {})
    for index, (row, topic) in enumerate(_with_topics(records, columns)):
        entry = _entry(row, columns, topic or section or row.topic)
        language = language_code(row.first(columns["language"]) or row.language)
        follows = records.tabular and last_row == index - 1
        if not options.drafts and _is_draft(row, columns):
            outcome = "draft"
        elif options.language and language not in ("", language_code(options.language)):
            outcome = "language"
        elif records.tabular and _is_heading(row, columns):
            outcome, section = "heading", next(iter(row.cells.values())).strip("[]<>【】■□▶●◆# ")
        elif follows and entry.answer and _continues(row, first_row, columns):
            outcome, last_row = "continued", index
            if not row.merged.intersection(columns["answer"]):
                entries[-1] = replace(entries[-1], answer=f"{entries[-1].answer}\n{entry.answer}")
        elif not entry.question:
            outcome = "empty"
        elif entry.id and (earlier := _same_entry(entry, entries, by_identity)) is not None:
            outcome = "reworded"
            wordings[earlier] += [entry.question, *entry.paraphrases]
        else:
            outcome, last_row = "formatted" if row.formatted.intersection(columns["answer"]) else "", index
            by_identity.setdefault((entry.id, entry.answer), len(entries))
            entries.append(entry)
            first_row = row
            languages[language] += 1
        places[outcome].append(row.place)
    for index, more in wordings.items():
        entries[index] = replace(entries[index], paraphrases=(*entries[index].paraphrases, *more))
    noun = "row" if records.tabular else "entry"
    notes = [text for outcome, sentence in _NOTES.items() for text in note(sentence, places[outcome], noun)]
    if len(found := sorted(languages.keys() - {""})) > 1:
        notes.append(f"The entries are in {listed(found)}. To take one, set adapter.language={found[0]}.")
    return Faq(tuple(entries), (*records.notes, *notes))


def _continues(row: Record, first_row: Record, columns: Columns) -> bool:
    """Whether `row` goes on with an answer: under a merged question, or unnumbered among numbered rows."""
    if row.merged.intersection(columns["question"]):
        return True
    numbered = next(iter(first_row.cells.values()), "").isdecimal()
    return numbered and row.cells.keys() - row.merged <= set(columns["answer"])


def _entry(row: Record, columns: Columns, topic: str) -> Entry:
    listed_only = columns["question"] == columns["paraphrases"][:1]
    question = row.first(columns["question"])
    wordings = _BETWEEN_WORDINGS.split(question) if listed_only else question.split(ITEM_MARK)
    for name in columns["paraphrases"][listed_only:]:
        cell = row.cells.get(name, "")
        wordings += [cell] if name[-1].isdigit() and ITEM_MARK not in cell else _BETWEEN_WORDINGS.split(cell)
    wordings = [
        text.strip().removeprefix("- ") if i or listed_only else text
        for i, text in enumerate(wordings)
        if text.strip()
    ]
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


def _frequency(text: str) -> str | float | None:
    try:
        number = float(re.sub(r"[,\s](?=\d{3}(?!\d))|(?<=\d) ?[회건%]$", "", text))
    except ValueError:
        return unicodedata.normalize("NFKC", text).casefold().rstrip(".") or None
    if not math.isfinite(number):
        return None
    return int(number) if number.is_integer() else number


def _same_entry(
    entry: Entry, entries: Sequence[Entry], by_identity: dict[tuple[str, str], int]
) -> int | None:
    """The earlier entry with this id and answer. Only its first row need give the answer."""
    if not entry.answer and entries and entries[-1].id == entry.id:
        return len(entries) - 1
    earlier = by_identity.get((entry.id, entry.answer))
    return None if earlier is None or entries[earlier].question == entry.question else earlier


def _with_topics(records: Records, columns: Columns) -> Iterator[tuple[Record, str]]:
    levels = [
        filled_down(records, columns["topic"]),
        filled_down(records, columns["subtopic"], columns["topic"]),
    ]
    for row, *parts in zip(records.rows, *levels, strict=True):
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
    records.notes.append(f"Empty cells of '{names[0]}' take the value above them.")
    return filled


def _is_draft(row: Record, columns: Columns) -> bool:
    return any(fold_name(row.cells.get(name, "")) in words("yes_values") for name in columns["draft"]) or any(
        fold_name(row.cells.get(name, "")) in words("unpublished_values") for name in columns["state"]
    )


def _is_heading(row: Record, columns: Columns) -> bool:
    if len(row.cells) != 1:
        return False
    [(name, text)] = row.cells.items()
    if (
        len(text) > 40
        or asks(text)
        or not re.search(r"[^\W\d]", text)
        or name in columns["answer"] + columns["id"]
    ):
        return False
    return name not in columns["question"] or row.banner or bool(_HEADING.match(text))
