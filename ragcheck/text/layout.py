"""Cuts text into sentences, and notes how each is laid out: heading, list item, table row or footnote."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise

from ragcheck.text.normal import Span, fold
from ragcheck.text.signs import TEMPERATURE

_LINE = re.compile(r"[^\n]+")
_NUMBERED = r"\(?\d{1,2}[.)](?= |[가-힣])|\(?[a-h가나다라]\) "
_MARKER = re.compile(
    r" *(?:> (?=[-*#>\d]))?(?:(?P<note>※|\*(?=[^ *])(?![^*]*\*))"
    r"|(?P<heading>#{1,6} (?:\d{1,2}[.)] )?|[■◆▶●◎])"
    rf"|(?P<item>[-–—](?!{TEMPERATURE})|[•·▪◦○▣□▷▸►›✓✔ㄴ☞→①-⑳]"
    rf"|[*+>] |\d\ufe0f?\u20e3|{_NUMBERED}|[a-h]\. ))? *"
)
# Where a line break was lost, as in FAQs that were copied from a web page.
_RUN_IN = re.compile(
    r"(?<![(\[\s])(?: {0,9}[※■▣]| {1,9}•|(?:(?<=[^\w\s])| ) {0,9}[①-⑳](?![,~번의을를과와은는에①-⑳]))"
    r"|(?<=[^\s·])(?:(?: {2,9})?· | · (?=[^:·\n]{1,15} : ))"
)
_RUN_IN_STEP = re.compile(r"(?<![\d,~/#№-])(?<!\d\.)(?<!\d\. )(\d{1,2})[.)] (?!\d{1,2}\.)")
_FENCE = re.compile(r" *```\w* *$")
_TABLE_RULE = re.compile(r"[ |:=-]+$")
_NOTES = r"\W*(?:참고|유의|주의|tips?\b|notes?\b|примечани)"
_NOTE_TITLE = re.compile(_NOTES)
_TITLE = re.compile(
    rf"(?:[^\w\s*\[<]{{1,3}} )?(?:\[[^\]>]{{1,30}}\]"
    rf"|\*\*[^*]{{1,60}}\*\*:?|<[^>]{{1,30}}>|{_NOTES} ?(?:사항)?) *$"
)
# Many FAQs put the answer itself where a heading would stand.
_STATEMENT = re.compile(
    r": |[>→]|[.!다요]$|(?:가능|불가|필요|예정)$"
    r"|(?:[을를] |에서 |하여 ).*(?<!안내)(?<!방법)(?<!경우)(?<! 시)$"
)
_TITLES = {"mr", "mrs", "ms", "dr", "st", "vs", "e.g", "i.e", "ул", "г", "им"}  # a capital follows these
_ABBREVIATED = re.compile(
    r"etc|approx|in[cs]|ltd|co|al|(?:in|ex)cl|m(?:in|ax)|ext|hrs?|mo|[a-zа-я](?:\.[a-zа-я])?"
    r"|jan|feb|aug|sept?|oct|nov|dec|mon|fri|тыс|млн|руб|коп|мин|мес|дн|сек|стр|см|ст|пп|др|шт|тел|доб|напр|раб"
)
_DOTTED_DATE = re.compile(r"(?:19|20)?\d\d\. ?[01]?\d\. ?[0-3]?\d\.")
_STEP_NAME = re.compile(r"[*_ ]{0,3}(?:(?:step|шаг|option|вариант|q|a) ?)?\d{0,2}")
_RUN_IN_TITLE = re.compile(r"\*\*(?:[^\s*]{1,30} ){0,2}[^\s*]{1,30}(?<![다요죠])\.\*\*")
# What is quoted or bracketed stays whole, such as the name of a button.
_ENCLOSED = re.compile(
    r"\[[^\[\]]{1,120}\]|\([^()]{1,120}\)|«[^«»]{1,120}»|“[^“”]{1,120}”|「[^「」]{1,120}」|`[^`]{1,120}`"
    r"|(?<!\w)\"[^\"]{1,120}\"|(?<!\w)'[^']{1,60}'(?![a-z])"
)
_GOES_ON = re.compile(r" +(?:[a-zа-я]|아이콘|버튼|모양|표시|메뉴|링크|문구|메시지|[이라]?라[고는] )")
_SENTENCE_END = re.compile(
    r"[.!?…](?:[.!?…]{0,20}[\"'”»)\]*]{0,3}(?= |$)|(?<=[다요].))|。"
    r"|다(?<=니다)(?= )|요(?<=[어아해세에예돼려네까게군와워져가]요)(?= )|죠(?= )"  # Korean needs no full stop
    r"|(?P<emoji>[\U0001f300-\U0001faff⏰-⏳☀-➓⭐](?<= .)(?<!👉)\ufe0f?(?= ))"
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
    lines = list(_lines(folded))
    for number, (opening, end) in enumerate(lines):
        if _TABLE_RULE.match(folded, opening, end):
            if sentences and sentences[-1].form == "row":
                heading = sentences[-1]
                heading.form = "columns"
            continue
        marker = _MARKER.match(folded, opening, end)
        assert marker  # every part of it is optional
        start = marker.end()
        sequel = folded[slice(*lines[number + 1])] if number + 1 < len(lines) else ""
        form = _form(folded[start:end], marker, sequel)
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


def _lines(folded: str) -> Iterator[Span]:
    """The lines that hold text. Each item of a list that was run into one line counts as a line."""
    for line in _LINE.finditer(folded):
        if _FENCE.match(line[0]):
            continue
        breaks = [] if line[0].lstrip().startswith("|") else _run_in_breaks(line[0])
        for first, last in pairwise([0, *breaks, len(line[0])]):
            if piece := line[0][first:last].rstrip():
                yield line.start() + first, line.start() + first + len(piece)


def _run_in_breaks(line: str) -> list[int]:
    steps: list[int] = []
    last = 0
    for step in _RUN_IN_STEP.finditer(line):
        follows = int(step[1]) == last + 1 or int(step[1]) == last == 1  # "1. Title 1) First 2) Second"
        if follows and not line.endswith(("step ", "шаг "), 0, step.start()):
            steps.append(step.start() - line.endswith("(", 0, step.start()))
            last = int(step[1])
    return sorted([*(found.start() for found in _RUN_IN.finditer(line)), *(steps if last > 1 else ())])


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


def _spans(text: str, folded: str, start: int, end: int) -> Iterator[Span]:
    enclosed = {
        position: found.end()
        for found in _ENCLOSED.finditer(folded, start, end)
        for position in range(found.start() + 1, found.end())
    }
    title = _RUN_IN_TITLE.match(folded, start, end)
    for stop in _SENTENCE_END.finditer(folded, title.end() if title else start, end):
        closes_at = enclosed.get(stop.start(), 0)
        if closes_at > stop.end() or ((closes_at or stop["emoji"]) and _GOES_ON.match(text, stop.end())):
            continue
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
    following = text[dot + 2 : dot + 3]
    if word in _TITLES or _STEP_NAME.fullmatch(folded, start, dot):
        return True
    if len(word) == 1 and text[dot - 1].isupper() and word.isascii():  # an initial
        return True
    if word == "no":
        return following.isdigit()
    if word[-1:].isdigit():
        dates = _DOTTED_DATE.finditer(folded, max(start, dot - 12), dot + 10)
        return not following.isupper() and any(date.start() < dot < date.end() for date in dates)
    return bool(_ABBREVIATED.fullmatch(word.lstrip("0123456789"))) and not following.isupper()
