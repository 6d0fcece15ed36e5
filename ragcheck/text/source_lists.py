"""Finds the lines of a reply that name its sources, or that suggest what to ask next."""

import re
from collections.abc import Iterator
from functools import cache
from itertools import takewhile

from ragcheck.text import lexicon
from ragcheck.text.marks import FILE_NAME, Cited, reference_pattern
from ragcheck.text.normal import Span
from ragcheck.text.reply_lines import (
    LINK_ITEM,
    RULE,
    URL,
    Line,
    any_language,
    is_closing,
    item_spans,
    list_after,
    read_lines,
)

_LABEL = re.compile(
    r"(?:<details>|<summary>|[\W_]){0,16}(?P<label>[^\W\d_][^:\n]{0,70}?)(?: ?\(\d{1,2}\w?\))?"
    r"(?:</summary>|[^\w:]|_){0,8}(?::[*_ ]{0,4}|$)"
)
_CITATION = re.compile(rf"https?://|www\.|\]\(|{FILE_NAME}|\bfaq|#\d|^\[\^?\d{{1,3}}\]")
_ENTRY_NUMBER = re.compile(r"(?:[^\s\d]{1,12} )?faq ?[#№]?\d[\d#, ]{0,40}[.)*_]{0,3}")
_CHIPS = re.compile(r"(?:\[[^\[\]>]{1,60}\][ ,|/]{0,3}){2,12}")
_HEADING_END = re.compile(r"(?::|(?<=\?)(?= \[))[*_ ]{0,4}(?=[^*_ ])")
_QUOTED = re.compile(r"[\[«\"“'‘]|.{1,200}\?\W{0,3}$")
_STATEMENT = re.compile(r"(?:니다|[어아해세에예돼]요)[.! :]|[a-zа-я]{3}\. \w")
_FIELD = re.compile(r"[^:\n]{1,30}: ?\S")
_MARK = re.compile(r"(?<=[^\n])\[\^?(\d{1,3})[\],]|(?<=, )(\d{1,3})\]|(?<=[^\n])([¹²³⁴-⁹])")
_LONGEST_HEADING = 4  # words


def source_lists(folded: str) -> Iterator[Cited]:
    """In order. A list of suggestions names no source."""
    lines = list(read_lines(folded))
    cited = {mark[mark.lastindex or 0] for mark in _MARK.finditer(folded)}
    tail = _tail_start(lines)
    has_answered = False
    index = 0
    while index < len(lines):
        line = lines[index]
        is_appended = has_answered and not lines[index - 1].body.rstrip("* ").endswith(":")
        found = _titled(lines, index, is_appended) or _footnotes(lines, index, cited, is_appended)
        if not found and is_appended:
            found = _small_print(line, lines[index - 1]) or _suggestions(lines, index)
            found = found or (_links(lines, index) if index >= tail else None)
        if found:
            count, sources = found
            is_ruled_off = index > 0 and RULE.fullmatch(lines[index - 1].body)
            start = lines[index - 1 if is_ruled_off else index].start
            yield Cited((start, lines[index + count - 1].end), tuple(sources))
            index += count
            continue
        if trailing := _trailing_source().search(folded, line.start, line.end):
            yield Cited(trailing.span(), (trailing.span("source"),))
        has_answered = has_answered or _says_something(line)
        index += 1


_Found = tuple[int, list[Span]]  # how many lines to cut, and the sources in them


def _says_something(line: Line) -> bool:
    is_greeting = len(line.body) < 25 and any_language("courtesy").search(line.body)
    return not is_greeting and not line.body.startswith("#") and any(map(str.isalnum, line.body))


@cache
def _trailing_source() -> re.Pattern[str]:
    """A source that is named after the last sentence of a line."""
    title = lexicon.pattern_source("source_title", lexicon.LANGUAGES)
    return re.compile(
        rf"(?<=[.!?]) [^\w\[(]{{0,6}}(?:{title})[*_ ]{{0,3}}:[*_ ]{{0,4}}"
        r"(?P<source>(?:(?![.!?] \w\w).){1,300})$"
    )


@cache
def _dashed_label() -> re.Pattern[str]:
    """With no colon: "[출처] …", "Sources — …", or the header of a table."""
    title = lexicon.pattern_source("source_title", lexicon.LANGUAGES)
    return re.compile(rf"(?:<\w+>|\W){{0,8}}(?P<label>{title})\**(?:\] | [-–—] |: | \|.*)")


@cache
def _small_print_line() -> re.Pattern[str]:
    statistic, see, page = (
        lexicon.pattern_source(name, lexicon.LANGUAGES) for name in ("statistic", "see", "page")
    )
    return re.compile(
        rf"[\W_]{{0,8}}(?=(?:{see}): |.{{0,99}}(?:{page}))(?P<source>{reference_pattern()})[\W_]{{0,4}}"
        r"|(?=[^\w*]|.{0,99}(?:[%|·]|\d[.,]\d\d?(?!\d)))"  # a plain "Latency: 20 ms" may be the answer
        rf"(?:[\W_]{{0,8}}(?:{statistic})\W{{1,5}}\d[\d.,]{{0,8}} ?(?:%|초|m?s|м?с)?){{1,5}}[\W_]{{0,4}}"
    )


def _small_print(line: Line, before: Line) -> _Found | None:
    """ "근거: FAQ 12번", or figures about the reply itself, such as "Confidence: 0.92"."""
    is_in_table = line.body.startswith("|") and before.body.startswith("|") and not line.follows_gap
    found = None if line.is_item or is_in_table else _small_print_line().fullmatch(line.body)
    if not found:
        return None
    start, end = found.span("source")
    return 1, [(line.body_start + start, line.body_start + end)] if found["source"] else []


def _titled(lines: list[Line], index: int, is_appended: bool) -> _Found | None:
    """ "출처: FAQ #227", or "Sources" over a list."""
    line = lines[index]
    label = _dashed_label().match(line.body) or _LABEL.match(line.body)
    if not label:
        return None
    rest = line.body[label.end() :]
    own = [(line.body_start + label.end(), line.end)]
    if (
        _ENTRY_NUMBER.fullmatch(rest or line.body[label.start("label") :])
        and is_appended
        and not line.is_item
    ):
        return 1, own if rest else [(line.body_start + label.start("label"), line.end)]
    if not any_language("source_title").fullmatch(label["label"]):
        return None
    if not rest:
        items = list_after(lines, index)
        is_prose = items and not items[0].is_item and items[0].body.endswith((".", "!"))
        is_list = items and (
            (is_appended and not is_prose) or all(_CITATION.search(item.body) for item in items)
        )
        return (1 + len(items), item_spans(items)) if is_list else None
    if not _CITATION.search(rest) and (
        not is_appended or _is_field(lines, index) or any_language("instruction").search(rest)
    ):
        return None
    items = [item for item in list_after(lines, index) if item.number] if rest.startswith("[") else []
    items = items if items == lines[index + 1 : index + 1 + len(items)] else []
    return 1 + len(items), own + item_spans(items)


def _is_field(lines: list[Line], index: int) -> bool:
    """One of several lines of the form "name: value", which tell how to fill something in."""
    line, before, after = lines[index], lines[index - 1], lines[index + 1 : index + 2]
    if (
        after
        and not after[0].follows_gap
        and _FIELD.match(after[0].body)
        and not _CITATION.search(after[0].body)
    ):
        return True
    return line.is_item and before.is_item and not line.follows_gap


def _footnotes(lines: list[Line], index: int, cited: set[str], is_appended: bool) -> _Found | None:
    """Lines such as "[1] FAQ #176". Steps may be numbered so too, but nothing refers to them."""
    line = lines[index]
    if not line.number or (index and lines[index - 1].number):
        return None
    items = [line]
    for item in list_after(lines, index):
        if not item.number and (item.is_item or item.body_start == item.start):
            break
        items.append(item)
    is_last = index + len(items) == len(lines) and line.follows_gap
    are_titles = all(_is_title(item.body.partition("]")[2].lstrip(": ")) for item in items if item.number)
    is_cited = any(item.number in cited for item in items)
    return (len(items), item_spans(items)) if is_appended and (is_cited or (is_last and are_titles)) else None


def _is_title(text: str) -> bool:
    return bool(LINK_ITEM.fullmatch(text) or re.search(rf"^faq|^{URL} \"|{FILE_NAME}$", text))


def _suggestions(lines: list[Line], index: int) -> _Found | None:
    """Questions and buttons that are offered for later. A question put to the customer stays."""
    line = lines[index]
    if line.is_item:
        return None
    if _CHIPS.fullmatch(line.body):
        before = lines[index - 1]
        is_choice = not line.follows_gap or _leads_on(before.body) or _asks(before.body)
        return (1, []) if index == len(lines) - 1 and (is_closing(before) or not is_choice) else None
    heading, *rest = _HEADING_END.split(line.body, 1)
    if len(heading) > 60 or any_language("request_details").search(heading):
        return None
    is_announced = bool(any_language("suggestion").search(heading))
    if rest:
        is_offer = (
            is_announced and _QUOTED.match(rest[0]) and not _STATEMENT.search(rest[0].partition("[")[0])
        )
        return (1, []) if is_offer or (line.follows_gap and _are_for_later(heading, rest)) else None
    items = list_after(lines, index) if is_announced or line.follows_gap else []
    if not items or not all(item.is_item or _QUOTED.match(item.body) for item in items):
        return None
    if not all(map(is_closing, lines[index + 1 + len(items) : index + 4 + len(items)])):
        return None
    texts = [item.body for item in items]
    is_offer = is_announced and all(len(text) <= 100 and not text.endswith(".") for text in texts)
    return (1 + len(items), []) if is_offer or _are_for_later(heading, texts) else None


def _asks(text: str) -> bool:
    return "?" in text[-5:] or bool(any_language("request_details").search(text[-160:]))


def _are_for_later(heading: str, items: list[str]) -> bool:
    """Under any heading: questions in the customer's own voice, or buttons that lead on to other things."""
    if all(any_language("customer_question").search(item) for item in items):
        return True
    if len(items) > 1 or not _CHIPS.fullmatch(items[0]):
        return False
    return "?" in items[0] or bool(any_language("further").search(heading))


def _tail_start(lines: list[Line]) -> int:
    """From here on there are only links, short lines over them, and a farewell."""
    start = len(lines)
    while start and (
        _is_heading(lines[start - 1]) or _is_link(lines[start - 1]) or is_closing(lines[start - 1])
    ):
        start -= 1
    return start


def _is_heading(line: Line) -> bool:
    words = [word for word in line.body.split() if any(map(str.isalnum, word))]
    return not line.is_item and len(words) <= _LONGEST_HEADING and not _STATEMENT.search(f"{line.body} ")


def _is_link(line: Line) -> bool:
    return bool(LINK_ITEM.fullmatch(line.body)) and not _STATEMENT.search(line.body)


def _leads_on(text: str) -> bool:
    return bool(any_language("points_below").search(text[-160:]))


def _links(lines: list[Line], index: int) -> _Found | None:
    """A closing list of links under a short heading, unless the answer sends the customer to it.

    After a refusal it needs no heading: the links are what the search found.
    """
    line, before = lines[index], lines[index - 1]
    if _is_link(line) and any_language("decline").search(before.body[-160:]):
        items = list(takewhile(_is_link, list_after(lines, index - 1)))
        # After "…cannot find it. Please apply on the site", a lone link is the answer.
        ends_refusing = any_language("decline").search(re.split(r"[.!?] ", before.body[-160:])[-1])
        return (len(items), item_spans(items)) if len(items) > 1 or (line.is_item and ends_refusing) else None
    if not line.follows_gap or _is_link(line) or not _is_heading(line) or line.body.endswith((".", "!")):
        return None
    if _leads_on(line.body) or (not before.is_item and _leads_on(before.body)):
        return None
    items = list_after(lines, index)
    is_list = len(items) > 1 or (items and items[0].is_item)
    return (1 + len(items), item_spans(items)) if is_list and all(map(_is_link, items)) else None
