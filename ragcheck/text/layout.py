"""Cuts text into sentences, and notes how each is laid out: heading, list item, table row or footnote."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from ragcheck.text.normal import fold

_LINE = re.compile(r"[^\n]+")
_MARKER = re.compile(
    r" *(?:(?P<note>※|\*(?=[^ *])(?![^*]*\*))|(?P<heading>#{1,6} |[■◆▶●◎])"
    r"|(?P<item>[-–—•·▪◦○▣□▷►✓✔ㄴ☞→①-⑳]|[*+>] |\(?\d{1,2}[.)](?= |[가-힣])|\(?[a-h가나다라]\) ))? *"
)
_TABLE_RULE = re.compile(r"[ |:=-]+$")
_NOTES = r"\W*(?:참고|유의|주의|tips?\b|notes?\b|примечани)"
_NOTE_TITLE = re.compile(_NOTES)
_TITLE = re.compile(rf"(?:\[[^\]>]{{1,30}}\]|\*\*[^*]{{1,60}}\*\*:?|<[^>]{{1,30}}>|{_NOTES} ?(?:사항)?) *$")
# Many FAQs put the answer itself where a heading would stand.
_STATEMENT = re.compile(
    r": |[>→]|[.!다요]$|(?:가능|불가|필요|예정)$"
    r"|(?:[을를] |에서 |하여 ).*(?<!안내)(?<!방법)(?<!경우)(?<! 시)$"
)
_TITLES = {"mr", "mrs", "ms", "dr", "st", "vs", "e.g", "i.e", "ул", "г"}  # a capital follows these
_ABBREVIATED = _TITLES | {
    "etc",
    "approx",
    "inc",
    "a.m",
    "p.m",
    "u.s",
    "al",
    "тыс",
    "руб",
    "т.е",
    "т.д",
    "мин",
}
_SENTENCE_END = re.compile(
    r"[.!?…](?:[.!?…]{0,20}[\"'”)\]*]{0,3}(?= |$)|(?<=[다요].))|。"
    r"|다(?<=니다)(?= )|요(?<=[어아해세에예돼려네까게군와워져가]요)(?= )|죠(?= )"  # Korean needs no full stop
    r"|[\U0001f300-\U0001faff☀-➿](?<= .)\ufe0f?(?= )| (?=[※•▣■①-⑳])"
)
_HAS_TEXT = re.compile(r"[^\W_]")
_LONGEST = 1200  # an endless sentence is cut, which keeps the work on each one bounded


@dataclass(slots=True)
class Sentence:
    """Where a sentence stands in its text, and how it is laid out."""

    start: int
    end: int
    line: int
    form: str = "prose"  # or "item", "row", "heading", "columns"
    note: bool = False  # a footnote, or under a heading such as "Notes"
    heading: "Sentence | None" = None  # the nearest one above


def sentences_in(text: str) -> list[str]:
    """The sentences, headings, list items and table rows of Korean, English or Russian text."""
    return [text[sentence.start : sentence.end] for sentence in split_sentences(text, fold(text))]


def split_sentences(text: str, folded: str) -> list[Sentence]:
    """`folded` is `fold(text)`."""
    sentences: list[Sentence] = []
    heading: Sentence | None = None
    in_notes = False
    lines = [line for line in _LINE.finditer(folded) if not line[0].isspace()]
    for number, line in enumerate(lines):
        if _TABLE_RULE.match(line[0]):
            if sentences and sentences[-1].form == "row":
                heading = sentences[-1]
                heading.form = "columns"
            continue
        marker = _MARKER.match(folded, line.start(), line.end())
        assert marker  # every part of it is optional
        start, end = marker.end(), line.start() + len(line[0].rstrip())
        form = _form(folded[start:end], marker, lines[number + 1][0] if number + 1 < len(lines) else "")
        if form == "heading":
            in_notes = bool(_NOTE_TITLE.match(folded, start, end))
        spans = [(start, end)] if form in ("row", "heading") else _spans(text, folded, start, end)
        note = in_notes or marker.lastgroup == "note"
        for first, last in spans:
            if _HAS_TEXT.search(folded, first, last):
                note = note or folded[first] == "※"
                sentences += (
                    Sentence(cut, min(cut + _LONGEST, last), number, form, note, heading)
                    for cut in range(first, last, _LONGEST)
                )
        if form == "heading" and sentences:
            heading = sentences[-1]
    return sentences


def _form(line: str, marker: re.Match[str], sequel: str) -> str:
    """`sequel` is the next line."""
    if line.startswith("|"):
        return "row"
    kind, sign = marker.lastgroup, marker[0].strip()
    if sequel and len(line) <= 60:
        stands_out = kind == "heading" or (sign == "▣" and not sequel.lstrip().startswith(sign))
        if _TITLE.match(line) or line.endswith(":") or (stands_out and not _STATEMENT.search(line)):
            return "heading"
    return "item" if kind in ("item", "heading") else "prose"


def _spans(text: str, folded: str, start: int, end: int) -> Iterator[tuple[int, int]]:
    for stop in _SENTENCE_END.finditer(folded, start, end):
        if stop[0] == "." and _is_abbreviation(text, folded, start, stop.start()):
            continue
        yield start, stop.end()
        start = stop.end()
        while start < end and folded[start] == " ":
            start += 1
    if start < end:
        yield start, end


def _is_abbreviation(text: str, folded: str, start: int, dot: int) -> bool:
    word = folded[max(start, dot - 8) : dot].rpartition(" ")[2].lstrip("(")
    if len(word) == 1 and text[dot - 1].isupper() and word.isascii():  # an initial
        return True
    if word not in _ABBREVIATED:
        return False
    return word in _TITLES or not text[dot + 2 : dot + 3].isupper()
