"""The entries of Markdown or plain text, whichever way its questions are set off."""

import re
import textwrap
from collections import Counter
from collections.abc import Callable, Container, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

from ragcheck.core.model import Entry, Faq
from ragcheck.core.wording import note
from ragcheck.faq.cleaning import clean_question
from ragcheck.faq.documents.arrows import LEADING_ARROW, titles_before_arrows
from ragcheck.faq.documents.title_lines import NO_LEVEL, RULE, Title, answer_follows, find_titles, is_answer
from ragcheck.faq.names import meaning
from ragcheck.faq.titles import is_faq_title, needs_topic

_BRACKETED = re.compile(r"\[([^\[\]]{1,30})\]|[■◆□]\s*([^.:]{1,30})|【(.{1,30})】")
_BARE_LABEL = re.compile(r"(?:\*\*)?(?:\d+\. *)?([^\W\d][^\d.!?:*]{0,24})(?<![다요])(?:\*\*)?")
_DIVIDER = re.compile(r"[-*_]{3,}\s*")
_FOLD_LABEL = re.compile(r"^\s*(?:<details>\s*)?<summary\b.*?</summary>")  # such as "Show the answer"
_FIELD = re.compile(
    r"[-*\s]*(category|카테고리|категория|keywords|키워드|tags|태그|теги)\**\s*:[*\s]*(\S.*)", re.I
)
# How much a question set off in each way says for that being the document's way.
_WEIGHTS = {
    "marker": 1.2,
    "heading": 1,
    "summary": 1,
    "bold": 0.9,
    "numbered": 0.6,
    "line": 0.45,
    "bullet": 0.4,
}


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
    titles = find_titles(lines)
    _describe(titles, lines)
    style = _main_style(titles)
    _choose_headings(titles, style)
    _choose_others(titles, style, lines)
    by_arrow = titles_before_arrows(lines, titles)
    titles = sorted({title.line: title for title in titles + by_arrow}.values(), key=lambda title: title.line)
    faq = _cut(lines, titles, place, style)
    taken = note("Took {} before an arrow as a question", [place(title.line) for title in by_arrow], "line")
    return Faq(faq.entries, (*faq.notes, *taken))


def _describe(titles: list[Title], lines: Sequence[str]) -> None:
    """Note which titles have text of their own, and which stand outside the document's FAQ section."""
    starts = {t.line for t in titles if t.style == "heading" or t.asking}
    sections = [t for t in titles if t.style == "heading" and is_faq_title(t.text)]
    whole = not sections or sections[0] is next(t for t in titles if t.style == "heading")
    depth = 0  # of the FAQ section that is open
    for title in titles:
        below = title.line + 1
        while below < len(lines) and (not lines[below].strip() or RULE.fullmatch(lines[below])):
            below += 1
        title.has_body = bool(title.rest.strip()) or (below < len(lines) and below not in starts)
        if title.level <= depth:
            depth = 0
        title.in_faq = whole or depth > 0
        if not depth and title.style == "heading" and is_faq_title(title.text):
            depth = title.level


def _main_style(titles: list[Title]) -> str:
    votes: dict[str, float] = dict.fromkeys(_WEIGHTS, 0)
    for title in titles:
        if title.has_body and title.asking:
            votes[title.style] += _WEIGHTS[title.style]
        elif title.has_body and title.in_faq and title.level > 1 and not is_faq_title(title.text):
            votes[title.style] += {"heading": 0.25, "summary": 0.3, "bold": 0.05}.get(title.style, 0)
    return max(votes, key=votes.__getitem__)


def _choose_headings(titles: list[Title], style: str) -> None:
    headings = [t for t in titles if t.style == "heading"]
    asking = [t for t in headings if t.asking and t.has_body]
    plain = Counter(t.level for t in headings if t.has_body and t.in_faq and not is_faq_title(t.text))
    levels = {level for level, n in Counter(t.level for t in asking).items() if n >= plain[level] / 5}
    if not levels and plain and max(plain.values()) > 1:
        levels = {max(plain, key=lambda level: (plain[level], level))}
    all_marked = bool(asking) and all(t.marked for t in asking)
    sections = _sections_with_questions(titles, style)
    under = NO_LEVEL  # the level of the question whose answer is being passed
    for title in headings:
        under = NO_LEVEL if title.level <= under else under
        if title.line in sections:
            title.chosen = title.asking and title.has_body and style == "heading" and title.level in levels
        elif title.asking:
            title.chosen = title.marked or style == "heading" or (title.has_body and title.in_faq)
        elif style == "heading" and under == NO_LEVEL and not all_marked:
            title.chosen = title.level in levels and title.in_faq and not is_faq_title(title.text)
        if title.chosen:
            under = min(under, title.level)


def _sections_with_questions(titles: list[Title], style: str) -> set[int]:
    """The lines of the headings that have questions below them."""
    sections: set[int] = set()
    path: list[Title] = []
    for title in titles:
        while path and path[-1].level >= title.level:
            path.pop()
        if title.asking and (title.style in (style, "heading") or title.style == "marker"):
            sections.update(parent.line for parent in path)
        if title.style == "heading":
            path.append(title)
    return sections


def _choose_others(titles: list[Title], style: str, lines: Sequence[str]) -> None:
    own = [t for t in titles if t.style == style and t.asking]
    numbered = bool(own) and sum(t.number is not None for t in own) > len(own) / 2
    last_question = last_item = 0
    anywhere = not own or not all(title.in_faq for title in own)
    for title in titles:
        if title.style in ("heading", "marker"):
            title.chosen = title.chosen or title.style == "marker"
        elif title.style == "summary":
            title.chosen = title.asking or (style == "summary" and (title.in_faq or anywhere))
        elif title.style == style:
            # The next number is the next question, unless it goes on with a list inside the answer.
            in_turn = numbered and title.number == last_question + 1 and title.number != last_item + 1
            first = numbered and title.number == 1 and not last_question
            title.chosen = title.asking or in_turn or first or (not own and style == "bold")
            if (
                numbered
                and title.number
                and title.asking
                and last_item
                and title.number == last_item + 1 != last_question + 1
            ):
                title.chosen = False
        if not title.chosen and title.style == style != "heading":
            title.chosen = answer_follows(lines, title.line)
        if title.chosen:
            last_question, last_item = title.number or last_question, 0
        elif title.number and title.style == style:
            last_item = title.number


def _cut(lines: list[str], titles: list[Title], place: Callable[[int], str], style: str) -> Faq:
    by_line = {title.line: title for title in titles if title.chosen or title.style == "heading"}
    if style != "heading":
        by_line |= _labels(lines, [title.line for title in titles if title.chosen], by_line)
    blocks, outside = _blocks(lines, by_line)
    outside.update(_take_footer(blocks))
    own_headings = _have_own_headings(blocks)
    entries = []
    for block in blocks:
        path, body = block.path, block.body
        if own_headings:
            path = path if needs_topic(clean_question(block.title.text)) else path[:-1]
            body = [*(lines[index] for index in block.fields), *body]
            outside.difference_update(block.fields)
        topic = clean_question(path[-1].text) if path else ""
        entries.append(_entry(block.title.text, body, topic, place(block.title.line)))
    entries, reworded = _with_stacked_wordings(entries, [block.title.line for block in blocks])
    notes = [
        f"Questions are set off by: {style}.",
        *note("Skipped {} outside any entry", [place(index) for index in sorted(outside)], "line"),
        *note("Took {} as another wording of the question below it", reworded, "line"),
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
        elif _is_text(line):
            outside.add(index)
            fields += [index] if _FIELD.fullmatch(line) else []
        if body is not None and blocks[-1].title.style == "summary":
            depth += line.count("<details") - line.count("</details>")
            body = body if depth >= 0 else None
    return blocks, outside


def _take_footer(blocks: list[_Block]) -> list[int]:
    """Cut what follows a rule in the last answer, unless other answers hold rules too. Gives its lines."""
    if len(blocks) < 2 or any(_inner_rule(block.body) for block in blocks[:-1]):
        return []
    last = blocks[-1]
    start = _inner_rule(last.body) or len(last.body)
    footer, last.body = last.body[start:], last.body[:start]
    return [index for index, line in enumerate(footer, last.title.line + start) if _is_text(line)]


def _inner_rule(body: list[str]) -> int:
    """Where the first rule with text on both sides stands; 0 if there is none."""
    filled = [index for index, line in enumerate(body) if _is_text(line)]
    fenced = False
    for index in range(filled[0], filled[-1]) if filled else ():
        fenced ^= body[index].lstrip().startswith(("```", "~~~"))
        if not fenced and _DIVIDER.fullmatch(body[index]) and not body[index - 1].strip():
            return index
    return 0


def _is_text(line: str) -> bool:
    return bool(line.strip()) and not RULE.fullmatch(line)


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


def _labels(lines: list[str], questions: list[int], taken: Container[int]) -> dict[int, Title]:
    """Section names that are no headings: a few words that stand alone above a question."""
    labels: dict[int, Title] = {}
    for previous, question in pairwise([-1, *questions]):
        filled = [
            i for i in range(previous + 1, question) if lines[i].strip() and not RULE.fullmatch(lines[i])
        ]
        if len(filled) < 1 + (previous >= 0) or filled[-1] in taken:
            continue
        if filled[-1] - 1 in filled and (previous >= 0 or filled[-1] - 1 not in taken):
            continue
        text = lines[filled[-1]].strip()
        # Bare words might end an answer, so they count only if the first question has such a label too.
        bare = (
            _BARE_LABEL.fullmatch(text)
            if previous < 0 or next(iter(labels), question) < questions[0]
            else None
        )
        if (label := _BRACKETED.fullmatch(text) or bare) and not is_faq_title(text):
            name = label[label.lastindex or 0]
            labels[filled[-1]] = Title(filled[-1], "heading", name, False, level=NO_LEVEL - 1)
    return labels if len(labels) > 1 or any(_BRACKETED.fullmatch(lines[i].strip()) for i in labels) else {}


def _entry(question: str, lines: list[str], topic: str, place: str) -> Entry:
    """Lines such as "Category: …" before or after the answer are about it, not part of it."""
    about = {}
    filled = [index for index, line in enumerate(lines) if _is_text(line)]
    for run in (filled, filled[::-1]):
        for index in run:
            field = _FIELD.fullmatch(lines[index])
            if not field:
                break
            about[meaning(field[1]).role], lines[index] = field[2], ""
    keywords = tuple(filter(None, map(str.strip, about.get("keywords", "").split(","))))
    return Entry(question, _answer(lines), topic=about.get("topic", topic), keywords=keywords, place=place)


def _answer(lines: list[str]) -> str:
    if (top := next((i for i, line in enumerate(lines) if _is_text(line)), None)) is not None:
        lines[top] = _FOLD_LABEL.sub("", lines[top])
    lines = [re.sub(r"^<details>|</details>\s*$|^:::+ ?\w*", "", line) for line in lines]
    while lines and (not lines[-1].strip() or RULE.fullmatch(lines[-1])):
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
