"""The entries of Markdown or plain text, whichever way its questions are set off."""

import re
import textwrap
from collections.abc import Callable, Container, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

from ragcheck.core.messages import message
from ragcheck.core.model import Entry, Faq
from ragcheck.core.wording import noted
from ragcheck.faq.cleaning import clean_question
from ragcheck.faq.documents.arrows import LEADING_ARROW, titles_before_arrows
from ragcheck.faq.documents.choosing import choose_questions
from ragcheck.faq.documents.notation import code_lines
from ragcheck.faq.documents.title_lines import (
    NO_LEVEL,
    Title,
    find_titles,
    is_answer,
    is_text,
)
from ragcheck.faq.names import meaning
from ragcheck.faq.titles import is_faq_title, needs_topic

_BRACKETED = re.compile(r"\[([^\[\]]{1,30})\]|[■◆□]\s*([^.:]{1,30})|【(.{1,30})】")
_BARE_LABEL = re.compile(r"(?:\*\*)?(?:\d+\. *)?([^\W\d][^\d.!?:*]{0,24})(?<![다요])(?:\*\*)?")
_DIVIDER = re.compile(r"[-*_]{3,}\s*")
_FOLD_LABEL = re.compile(r"^\s*(?:<details>\s*)?<summary\b.*?</summary>")  # such as "Show the answer"
_FIELD = re.compile(
    r"[-*\s]*(category|카테고리|категория|keywords|키워드|tags|태그|теги)\**\s*:[*\s]*(\S.*)", re.I
)


_MOST_LONE_TOPICS = 4  # more headings than this, with one question each, are no topics


@dataclass(slots=True)
class _Block:
    """A question and the lines around it."""

    title: Title
    path: list[Title]  # the headings above it
    fields: list[int]  # the lines such as "Category: …" between its heading and itself
    body: list[str]


def read_outline(lines: Sequence[str], place: Callable[[int], str]) -> Faq:
    """`place` names the line at an index."""
    lines = list(lines)
    code = code_lines(lines)
    titles = find_titles(lines, code)
    style = choose_questions(titles, lines)
    by_arrow = titles_before_arrows(lines, titles, code)
    by_line = {title.line: title for title in titles + by_arrow if title.chosen or title.style == "heading"}
    if style != "heading":
        by_line |= _labels(lines, by_line)
    blocks, outside = _blocks(lines, by_line)
    outside.update(_take_footer(blocks, code))
    if _have_own_headings(blocks):
        for block in blocks:
            block.path = block.path if needs_topic(clean_question(block.title.text)) else block.path[:-1]
            block.body = [*(lines[index] for index in block.fields), *block.body]
            outside.difference_update(block.fields)
    entries = [_entry(block, place(block.title.line)) for block in blocks]
    entries, reworded = _with_stacked_wordings(entries, [block.title.line for block in blocks])
    notes = [
        message("outline.style", style=message(f"title_style.{style}")),
        *noted("outline.outside", [place(index) for index in sorted(outside)], "count.line"),
        *noted("outline.reworded", reworded, "count.line"),
        *noted("outline.before_arrow", [place(title.line) for title in by_arrow], "count.line"),
    ]
    return Faq(tuple(entries), tuple(notes))


def _blocks(lines: list[str], by_line: dict[int, Title]) -> tuple[list[_Block], set[int]]:
    """The questions with their answers, and the lines that belong to none."""
    top = [title for title in by_line.values() if title.level == 1]
    blocks: list[_Block] = []
    path: list[Title] = []
    fields: list[int] = []
    body: list[str] | None = None
    outside = set()
    depth = 0  # of the <details> that are open in an answer
    for index, line in enumerate(lines):
        title = by_line.get(index)
        if title and not title.chosen and body is not None and title.level > blocks[-1].title.level:
            body.append(title.text)
        elif title:
            path = [heading for heading in path if heading.level < title.level]
            body, depth = [title.rest] if title.chosen else None, 0
            line = title.rest
            if body is not None:
                blocks.append(_Block(title, list(path), fields, body))
            elif not is_faq_title(title.text) and top != [title]:
                path.append(title)
            fields = []
        elif body is not None:
            body.append(line)
        elif is_text(line):
            outside.add(index)
            fields += [index] if _FIELD.fullmatch(line) else []
        if body is not None and blocks[-1].title.style == "summary":
            depth += line.count("<details") - line.count("</details>")
            body = body if depth >= 0 else None
    return blocks, outside


def _take_footer(blocks: list[_Block], code: Container[int]) -> list[int]:
    """Cut what follows a rule in the last answer, unless other answers hold rules too. Gives its lines."""
    if len(blocks) < 2 or any(_inner_rule(block, code) for block in blocks[:-1]):
        return []
    last = blocks[-1]
    start = _inner_rule(last, code) or len(last.body)
    footer, last.body = last.body[start:], last.body[:start]
    return [index for index, line in enumerate(footer, last.title.line + start) if is_text(line)]


def _inner_rule(block: _Block, code: Container[int]) -> int:
    """Where in the body the first rule with text on both sides stands; 0 if there is none."""
    filled = [index for index, line in enumerate(block.body) if is_text(line)] or [0]
    for index in range(filled[0], filled[-1]):
        is_rule = _DIVIDER.fullmatch(block.body[index]) and not block.body[index - 1].strip()
        if is_rule and block.title.line + index not in code:
            return index
    return 0


def _have_own_headings(blocks: list[_Block]) -> bool:
    """Whether each question stands alone under a heading, which is then its title and no topic."""
    headings = {block.path[-1].line: block.path[-1] for block in blocks if block.path}
    if not 1 < len(headings) == len(blocks):
        return False
    return len(blocks) > _MOST_LONE_TOPICS or all(h.asking or h.number for h in headings.values())


def _with_stacked_wordings(entries: list[Entry], starts: list[int]) -> tuple[list[Entry], list[str]]:
    """Where most answers have several questions straight above them, those are wordings of one."""
    stacked = {i for i in range(len(entries) - 1) if not entries[i].answer and starts[i] + 1 == starts[i + 1]}
    answered = [i for i, entry in enumerate(entries) if entry.answer]
    if sum(i - 1 in stacked for i in answered) <= max(1, len(answered) / 2):
        return entries, []
    joined, wordings = [], []
    for index, entry in enumerate(entries):
        wordings.append(entry.question)
        if index not in stacked:
            joined.append(replace(entry, question=wordings[0], paraphrases=tuple(wordings[1:])))
            wordings = []
    return joined, [entries[index].place for index in sorted(stacked)]


def _labels(lines: list[str], taken: dict[int, Title]) -> dict[int, Title]:
    """Section names that are no headings: a few words that stand alone above a question."""
    questions = sorted(line for line, title in taken.items() if title.chosen)
    labels: dict[int, Title] = {}
    for previous, question in pairwise([-1, *questions]):
        is_first = previous < 0
        filled = [index for index in range(previous + 1, question) if is_text(lines[index])]
        if len(filled) < (1 if is_first else 2) or filled[-1] in taken:
            continue
        if filled[-1] - 1 in filled and not (is_first and filled[-1] - 1 in taken):
            continue
        text = lines[filled[-1]].strip()
        # Bare words might end an answer, so they count only if the first question has such a label too.
        first_has_label = bool(labels) and next(iter(labels)) < questions[0]
        bare = _BARE_LABEL.fullmatch(text) if is_first or first_has_label else None
        if (label := _BRACKETED.fullmatch(text) or bare) and not is_faq_title(text):
            name = label[label.lastindex or 0]
            labels[filled[-1]] = Title(filled[-1], "heading", name, False, level=NO_LEVEL - 1)
    return labels if len(labels) > 1 or any(_BRACKETED.fullmatch(lines[i].strip()) for i in labels) else {}


def _entry(block: _Block, place: str) -> Entry:
    """Lines such as "Category: …" before or after the answer are about it, not part of it."""
    lines, about = block.body, {"topic": clean_question(block.path[-1].text) if block.path else ""}
    filled = [index for index, line in enumerate(lines) if is_text(line)]
    for run in (filled, filled[::-1]):
        for index in run:
            field = _FIELD.fullmatch(lines[index])
            if not field:
                break
            about[meaning(field[1]).role], lines[index] = field[2], ""
    keywords = tuple(filter(None, map(str.strip, about.get("keywords", "").split(","))))
    return Entry(block.title.text, _answer(lines), topic=about["topic"], keywords=keywords, place=place)


def _answer(lines: list[str]) -> str:
    if (top := next((i for i, line in enumerate(lines) if is_text(line)), None)) is not None:
        lines[top] = _FOLD_LABEL.sub("", lines[top])
    lines = [re.sub(r"^<details>|</details>\s*$|^:::+ ?\w*", "", line) for line in lines]
    while lines and not is_text(lines[-1]):
        lines.pop()
    filled = [line for line in lines if line.strip()]
    if all(line.lstrip().startswith(">") for line in filled):
        lines = [re.sub(r"^\s*> ?", "", line) for line in lines]
    indent = min((len(line) - len(line.lstrip()) for line in lines if line.strip()), default=0)
    text = "\n".join(line[indent:] for line in lines).strip()
    first, _, rest = text.partition("\n")
    if is_answer(first) and rest:  # the lines below a marker hang
        text = f"{first}\n{textwrap.dedent(rest)}"
    if (arrow := LEADING_ARROW.match(text)) and not any(map(LEADING_ARROW.match, filled[1:])):
        return f"{first[arrow.end() :]}\n{textwrap.dedent(rest)}".strip()
    only_item = text.startswith(("- ", "* ", "→ ")) and (len(filled) == 1 or is_answer(text[2:]))
    return text[2:].lstrip() if only_item or text.startswith(": ") else text
