"""Which of a document's titles are its questions."""

from collections import Counter
from collections.abc import Sequence

from ragcheck.faq.documents.title_lines import NO_LEVEL, Title, answer_follows, is_text
from ragcheck.faq.titles import is_faq_title

# How much a question set off in each way says for that being the document's way.
_VOTES = {
    "marker": 1.2,
    "heading": 1,
    "summary": 1,
    "bold": 0.9,
    "numbered": 0.6,
    "line": 0.45,
    "bullet": 0.4,
}
_PLAIN_VOTES = {"heading": 0.25, "summary": 0.3, "bold": 0.05}  # of a title that asks nothing


def choose_questions(titles: list[Title], lines: Sequence[str]) -> str:
    """Mark the questions as chosen, and tell the style in which the document sets them off."""
    _describe(titles, lines)
    style = _main_style(titles)
    _choose_headings(titles, style)
    _choose_others(titles, style, lines)
    return style


def _describe(titles: list[Title], lines: Sequence[str]) -> None:
    """Note which titles have text of their own, and which stand outside the document's FAQ section."""
    starts = {t.line for t in titles if t.style == "heading" or t.asking}
    sections = [t for t in titles if t.style == "heading" and is_faq_title(t.text)]
    whole = not sections or sections[0] is next(t for t in titles if t.style == "heading")
    depth = 0  # of the FAQ section that is open
    for title in titles:
        below = title.line + 1
        while below < len(lines) and not is_text(lines[below]):
            below += 1
        title.has_body = bool(title.rest.strip()) or (below < len(lines) and below not in starts)
        if title.level <= depth:
            depth = 0
        title.in_faq = whole or depth > 0
        if not depth and title.style == "heading" and is_faq_title(title.text):
            depth = title.level


def _main_style(titles: list[Title]) -> str:
    votes: dict[str, float] = dict.fromkeys(_VOTES, 0)
    for title in titles:
        if title.has_body and title.asking:
            votes[title.style] += _VOTES[title.style]
        elif title.has_body and title.in_faq and title.level > 1 and not is_faq_title(title.text):
            votes[title.style] += _PLAIN_VOTES.get(title.style, 0)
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
        elif title.style == style and numbered:
            title.chosen = _is_numbered_question(title, last_question, last_item)
        elif title.style == style:
            title.chosen = title.asking or (not own and style == "bold")
        if not title.chosen and title.style == style and style != "heading":
            title.chosen = answer_follows(lines, title.line)
        if title.chosen:
            last_question, last_item = title.number or last_question, 0
        elif title.number and title.style == style:
            last_item = title.number


def _is_numbered_question(title: Title, last_question: int, last_item: int) -> bool:
    """`last_item` is the number of the list item that came last in the answer above; 0 if none did."""
    follows_question = title.number == last_question + 1
    continues_list_in_answer = last_item > 0 and title.number == last_item + 1
    if title.asking:
        return follows_question or not continues_list_in_answer
    return follows_question and (title.number == 1 or not continues_list_in_answer)
