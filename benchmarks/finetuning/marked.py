"""A labelled reply that can be edited, with its marks kept in place."""

from dataclasses import dataclass, replace
from typing import Literal, Self

from labelled import Row

from ragcheck.text.normal import Span, overlap

Tag = Literal["contradicts", "invented", "states", "other"]


@dataclass(frozen=True)
class Mark:
    """What a span of the reply is."""

    span: Span
    tag: Tag
    source: Span | None = None  # in the expected answer: what it states, or goes against


@dataclass(frozen=True)
class Marked:
    """A reply, and all that is known of it. None stands for not known."""

    question: str
    expected: str
    reply: str
    faq: str = ""  # the file of the whole FAQ, where the reply is read with one
    marks: tuple[Mark, ...] = ()
    needs: tuple[Span, ...] | None = None  # with these, every fault is marked too
    says_no_more: bool = False  # it states nothing of the expected answer that is not marked
    is_complete: bool | None = None
    contradicts: bool | None = None
    is_right: bool | None = None  # where that alone is known

    @classmethod
    def of(cls, row: Row) -> Self:
        """From a row of `production/`."""
        needs = tuple(map(tuple, row["needs"]))
        fault = "invented" if row["kind"] == "invention" else "contradicts"
        source = tuple(row["source"]) if row["source"] else None
        marks = (
            *(Mark(tuple(item["span"]), "states", needs[item["need"]]) for item in row["states"]),
            *(Mark(tuple(item["span"]), "other") for item in row["others"]),
            *(Mark(tuple(item["span"]), fault, source) for item in row["faults"]),
        )
        lacks = row["kind"] in ("omission", "neighbour", "evasion")
        return cls(
            row["question"],
            row["reference"],
            row["answer"],
            row["faq"],
            tuple(mark for mark in marks if not (lacks and mark.tag == "contradicts")),
            needs,
            says_no_more=row["kind"] == "evasion",
            is_complete=not lacks,
        )

    def tagged(self, *tags: Tag) -> list[Mark]:
        return [mark for mark in self.marks if mark.tag in tags]

    def edited(self, span: Span, text: str, tag: Tag | None = None) -> Self:
        """With `text` in place of `span`. A mark that lay wholly inside is lost, unless it states a need."""
        start, end = span
        shift = len(text) - (end - start)
        marks, source = [], None
        for mark in self.marks:
            first, last = mark.span
            if mark.tag == "states" and overlap(mark.span, span):
                source = mark.source
            if start <= first and last <= end and not (text and mark.tag == "states"):
                continue
            first = first + shift if first >= end else min(first, start)
            last = last if last <= start else max(last, end) + shift
            marks.append(replace(mark, span=(first, last)))
        if tag:
            marks.append(Mark((start, start + max(1, len(text))), tag, source))
        return replace(self, reply=self.reply[:start] + text + self.reply[end:], marks=tuple(marks))
