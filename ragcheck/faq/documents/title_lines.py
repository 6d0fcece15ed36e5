"""The lines of Markdown or plain text that may be questions."""

import re
from collections.abc import Container, Sequence
from dataclasses import dataclass
from itertools import chain, pairwise

from ragcheck.faq.cleaning import ANSWER_MARKER, NUMBERING, QUESTION_MARKER, clean_question, without_marker
from ragcheck.faq.titles import asks

_HEADING = re.compile(r" {0,3}(?:(?:\d+[.)]|[-*+]) +(?=##))?(#{1,6})(?:\s+|(?=[^\x00-\x7f]|Q))(\S.*)")
_HEADING_END = re.compile(r"\{(?: ?[#.:]|\w+[:=])[^{}]*\}$|(?<!\S)#+$|</?a\b[^<>]*>")
_UNDERLINE = re.compile(r"(=|-){3,}\s*")
_RULE = re.compile(  # or another line that only lays the page out, such as a link back to the top
    r"\s*(?:(?:[-*_=─━]\s*){3,}|</?(?:details|div|Accordion\w*(?! title))\b[^<>]*>"
    r"|\[[^\]]*\]\(#[^()]*\)|:::|<a [^<>]*>\s*</a>)\s*"
)
_SUMMARY = re.compile(
    r"<summary\b[^<>]*>(.*?)</summary>(.*)"
    r"|(?:^\?\?\?\+? +\w+ +|<Accordion\w* title=)\"([^\"]*)\"",
    re.IGNORECASE,
)
_BOLD = re.compile(r"(?:\d+[.)]\s*)?(\*\*|__)(.+?)\1([?？]?)(.*)")
_NESTED_BOLD = re.compile(r"\*\*([^*?？]+ \*\*.+[?？])\*\*")
_LEAD = re.compile(r"(?:>\s*)*(?:([-*+•])\s+)?")
_CONTENTS_LINK = re.compile(r"\]\(#[^()]*\)\W*$")
_INLINE_ANSWER = re.compile(
    r"(?:(?<=[?？*])\s+|\s(?:→|[-=]>|[/|—])\s+)(?=\**(?:A|답변?|Ответ|О|Answer)\d*\s?[:.])"
)
_ARROW = re.compile(r"(?<=[?？])\s*(?:→|[-=]>)\s*(?=\S)")
NO_LEVEL = 9
_LONGEST_LINE = 5000
_FULL_LINE = 55  # characters from which a line may have been wrapped
_MOST_WRAPPED = 6  # lines of one question


@dataclass(slots=True)
class Title:
    """A line that may be a question."""

    line: int
    style: str
    text: str
    asking: bool
    rest: str = ""  # the start of the answer, on the same line
    level: int = NO_LEVEL
    marked: bool = False
    number: int | None = None
    has_body: bool = False
    in_faq: bool = True
    chosen: bool = False


def _punctuate_markers(lines: list[str]) -> None:
    """A bare Q or A is a marker only where the two take turns."""
    marked = [index for index, line in enumerate(lines) if line.startswith(("Q ", "A "))]
    turns = [pair for pair in pairwise(marked) if (lines[pair[0]][0], lines[pair[1]][0]) == ("Q", "A")]
    if len(turns) > 1:
        for index in chain.from_iterable(turns):
            lines[index] = f"{lines[index][0]}:{lines[index][1:]}"


def find_titles(lines: list[str], code: Container[int]) -> list[Title]:
    """Lines that become part of a title, such as its underline, are emptied."""
    _punctuate_markers(lines)
    titles: list[Title] = []
    for index, line in enumerate(lines):
        if index in code or not line.strip():
            continue
        if title := _title(lines, index, titles[-1] if titles else None):
            title.text = title.text.strip()
            number, unnumbered = _numbered(title.text.strip("*_ "))
            title.number = title.number or number
            title.marked = without_marker(unnumbered, QUESTION_MARKER) is not None
            title.asking = title.asking or title.marked or asks(clean_question(title.text))
            titles.append(title)
    return titles


def _numbered(text: str) -> tuple[int | None, str]:
    """The number in digits that `text` opens with, and the text after any numbering."""
    found = NUMBERING.match(text)
    if not found:
        return None, text
    return int(found[1]) if found[1] else None, text[found.end() :]


def _title(lines: list[str], index: int, previous: Title | None) -> Title | None:
    line = lines[index].rstrip()
    if len(line) > _LONGEST_LINE:
        return None
    if heading := _HEADING.match(line):
        return _heading(lines, index, heading, after_question=bool(previous and previous.asking))
    if summary := _SUMMARY.search(line):
        if previous and previous.style == "heading" and clean_question(previous.text) == summary[1]:
            lines[index] = summary[2]  # it only repeats the heading
            return None
        return Title(index, "summary", summary[1] or summary[3] or "", False, summary[2] or "")
    lead = _LEAD.match(line.lstrip())
    assert lead
    text = line.lstrip()[lead.end() :]
    if text[:1] in ("", "|") or _CONTENTS_LINK.search(text) or is_answer(text) or _RULE.fullmatch(line):
        return None
    if not lead[0] and _is_underlined(lines, index):
        level = 1 if lines[index + 1][0] == "=" else 2
        lines[index + 1] = ""
        return Title(index, "heading", text, False, level=level)
    return _text_title(lines, index, text, bulleted=bool(lead[1]))


def _heading(lines: list[str], index: int, heading: re.Match[str], *, after_question: bool) -> Title | None:
    text = _HEADING_END.sub("", heading[2]).strip()
    if QUESTION_MARKER.fullmatch(text) or QUESTION_MARKER.fullmatch(f"{text}:"):
        return _marked_title(lines, index, "")
    answer = "" if ANSWER_MARKER.fullmatch(f"{text}:") else without_marker(text, ANSWER_MARKER)
    if after_question and answer is not None:
        lines[index] = answer
        return None
    return Title(index, "heading", text, False, level=len(heading[1]))


def _text_title(lines: list[str], index: int, text: str, *, bulleted: bool) -> Title | None:
    number, unnumbered = _numbered(text)
    is_numbered = unnumbered != text
    if nested := _NESTED_BOLD.fullmatch(unnumbered):  # a bold question with bold words in it
        text = unnumbered = f"**{nested[1].replace('**', '')}**"
    bold = _BOLD.fullmatch(text)
    if (marked := without_marker(unnumbered, QUESTION_MARKER)) is not None:
        return _marked_title(lines, index, marked)
    if bold and (not bold[4].strip() or asks(bold[2] + bold[3])):
        return Title(index, "bold", bold[2] + bold[3], False, bold[4].lstrip(" :—–-"), number=number)
    if lines[index].startswith(("  ", "\t")) and (bulleted or is_numbered):
        return None  # an item of a list inside an answer
    style = "numbered" if is_numbered else "bullet" if bulleted else "line"
    if arrow := _ARROW.search(text):
        return Title(index, style, text[: arrow.start()], True, text[arrow.end() :])
    opens_long_paragraph = len(text) > _FULL_LINE and not lines[index - 1].strip()
    if is_numbered or (opens_long_paragraph and not answer_follows(lines, index)):
        text = _unwrapped(lines, index, text)
    if not (is_numbered or asks(text) or answer_follows(lines, index)):
        return None
    return Title(index, style, text, False)


def _is_underlined(lines: Sequence[str], index: int) -> bool:
    """Whether the line is a heading, and not the end of an answer with a rule straight below it."""
    text, below = lines[index].strip(), "".join(lines[index + 1 : index + 2])
    if not _UNDERLINE.fullmatch(below) or (index and lines[index - 1].strip()):
        return False
    return below[0] == "=" or asks(text) or (len(text) < 40 and not text.endswith((".", "!", "요", "다")))


def _marked_title(lines: list[str], index: int, text: str) -> Title:
    if not text.strip("*_ "):  # the marker stands on a line of its own
        below = next((i for i in range(index + 1, min(index + 3, len(lines))) if lines[i].strip()), index)
        text, lines[below] = lines[below].strip(), ""
    text, *rest = _INLINE_ANSWER.split(text, maxsplit=1)
    if not rest and (bold := _BOLD.fullmatch(text)) and asks(bold[2]):
        text, rest = bold[2], [bold[4]]
    if not rest:
        text = _unwrapped(lines, index, text)
    return Title(index, "marker", text, True, "".join(rest).strip())


def _unwrapped(lines: list[str], index: int, text: str) -> str:
    """A question may be wrapped: down to its answer's marker, or over full lines down to a question mark."""
    end = index + 1
    while end < len(lines) and lines[end].strip() and not is_answer(lines[end].strip().removeprefix("- ")):
        end += 1
        if end > index + _MOST_WRAPPED:
            return text
    more = [line.strip() for line in lines[index + 1 : end]]
    if not more or any(NUMBERING.match(line) or without_marker(line, QUESTION_MARKER) for line in more):
        return text
    full = all(len(line) > _FULL_LINE for line in lines[index : end - 1]) and not asks(text)
    if not (answer_follows(lines, end - 1) or (full and more[-1].endswith("?"))):
        return text
    lines[index + 1 : end] = [""] * len(more)
    return " ".join([text, *more])


def is_answer(text: str) -> bool:
    return without_marker(text, ANSWER_MARKER) is not None


def answer_follows(lines: Sequence[str], index: int) -> bool:
    below = next((line for line in lines[index + 1 : index + 3] if line.strip()), "")
    return is_answer(below.lstrip("> -"))


def is_text(line: str) -> bool:
    return bool(line.strip()) and not _RULE.fullmatch(line)
