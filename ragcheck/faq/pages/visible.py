"""The entries that a web page shows: in details, definition lists, accordions or under headings."""

import heapq
import re
from collections import Counter, defaultdict
from collections.abc import Iterator

from selectolax.lexbor import LexborNode

from ragcheck.core.model import Entry
from ragcheck.faq.cleaning import QUESTION_MARKER
from ragcheck.faq.markup import BLOCKS, HEADINGS, one_line, render
from ragcheck.faq.pages.boards import category_beside, cell_of, title_cells
from ragcheck.faq.pages.nodes import ancestors, neighbour
from ragcheck.faq.titles import asks, is_faq_title
from ragcheck.faq.words import pattern
from ragcheck.files.names import squeeze

_FURNITURE = (
    "script, style, noscript, template, svg, nav, body > footer, body > header, [role=navigation], "
    "[role=contentinfo], [class*=material-icons], [class*=material-symbols], .headerlink, "
    "i[aria-hidden=true], span[aria-hidden=true]"
)
_TITLE_TAGS = {"summary", "dt", *HEADINGS}
_TITLE_CLASS = re.compile(
    r"question|^(faq[-_]*)?q$|(faq|qna|accordion|toggle)[\w-]*(tit|head|button|trigger|name|subj)", re.I
)
_STATE_CLASS = re.compile(r"active|open|on$|collapsed|show|selected|first|last|odd|even|\d")
_BADGE_CLASS = re.compile(r"cate|badge|kind$|^(tag|label)$", re.I)
_LETTER = re.compile(r"\s*[QA]\d*[.:]?\s*")
_SIGNS = " +−–-▼▲▾▸▶›»⌄∨×¶#"
Signature = tuple[str, ...]
Members = list[tuple[LexborNode, bool]]  # each with whether it asks something


def visible_entries(body: LexborNode) -> list[Entry]:
    """Questions are the elements that look alike and mostly ask something; an answer is what follows one."""
    _remove_furniture(body)
    families = _families(body)
    # A table of contents asks as much as the questions do, but has no answers.
    likeliest = heapq.nlargest(3, families, key=lambda signature: _weight(signature, families[signature]))
    readings = [_titles(families, main) for main in likeliest if _weight(main, families[main])]
    titles = next((found for found in readings if _is_answered(found)), readings[0] if readings else {})
    holders = _holders(titles)
    panels = _panels(titles, holders)
    entries: list[Entry] = []
    in_answers: set[int] = set()
    topic = ""
    for node in body.traverse():
        if node.mem_id in titles:
            _drop_counter(node, len(entries) + 1)
            badge = _take_badge(node) or category_beside(node)
            parts = [panels[node.mem_id]] if panels else _answer_nodes(node, holders)
            elements = [part for part in parts if part.is_element_node]
            in_answers.update(inner.mem_id for part in elements for inner in part.css("h2,h3,h4,h5,h6"))
            question, place = one_line(node).strip(_SIGNS), f"question {len(entries) + 1}"
            entries.append(Entry(question, render(parts), topic=badge or topic, place=place))
        elif node.mem_id in holders or node.mem_id in in_answers:
            continue
        elif node.tag in HEADINGS and not any(parent.mem_id in titles for parent in ancestors(node, 4)):
            text = one_line(node)
            topic = "" if node.tag == "h1" or is_faq_title(text) else text
        elif node.tag == "summary" and node.parent and holders[node.parent.mem_id]:
            topic = one_line(node).strip(_SIGNS)
    return entries


def _remove_furniture(body: LexborNode) -> None:
    for node in reversed(body.css(_FURNITURE)):
        node.decompose()
    icons = [node for node in body.css("span, i, em, b, strong, div") if _is_icon(node)]
    if sum(node.text().strip().startswith("Q") for node in icons) > 1:
        for node in icons:
            node.replace_with("Q. " if node.text().strip().startswith("Q") else "")


def _is_icon(node: LexborNode) -> bool:
    """Whether `node` is the letter Q or A that opens a question or an answer."""
    only = node.first_child
    if only is None or only.next is not None or not _LETTER.fullmatch(only.text_content or ""):
        return False
    before = node.prev
    return before is None or (before.prev is None and (before.text_content or "").isspace())


def _signature(node: LexborNode) -> Signature:
    if node.tag in _TITLE_TAGS:
        return (str(node.tag),)
    classes = sorted(name for name in _classes(node) if not _STATE_CLASS.search(name))
    return (str(node.tag), str(node.parent.tag) if node.parent else "", *classes)


def _classes(node: LexborNode) -> list[str]:
    return (node.attributes.get("class") or "").split()


def _families(body: LexborNode) -> dict[Signature, Members]:
    """The elements that could be titles, by what they look like."""
    families = defaultdict(list)
    for node in body.traverse():
        if node.tag in _TITLE_TAGS or _is_line_of_text(node):
            text = one_line(node).strip(_SIGNS)
            if text and not _links_away(node):
                asking = len(text) < 300 and (asks(text) or bool(QUESTION_MARKER.match(text)))
                families[_signature(node)].append((node, asking))
    return families


def _is_line_of_text(node: LexborNode) -> bool:
    """Whether `node` opens a line with text of its own, and is no part of another title."""
    if not node.is_element_node or node.tag == "body":
        return False
    if node.tag != "button":
        own_text = any((child.text_content or "").strip() for child in node.iter(include_text=True))
        if not own_text or any(child.tag in BLOCKS or child.tag == "br" for child in node.iter()):
            return False
    if any(parent.tag in _TITLE_TAGS or parent.tag == "button" for parent in ancestors(node, 4)):
        return False
    return node.tag in BLOCKS or node.prev is None or (node.prev.text_content or "").strip() in ("", "Q.")


def _links_away(node: LexborNode) -> bool:
    """Whether `node` is a line of a table of contents, which links to a question elsewhere on the page."""
    target = (node.attributes.get("href") or "") if node.tag == "a" else ""
    item = node.parent
    return len(target) > 1 and item is not None and item.tag == "li" and one_line(item) == one_line(node)


def _is_declared(signature: Signature) -> bool:
    return signature[0] in ("summary", "dt") or any(map(_TITLE_CLASS.search, signature[2:]))


def _weight(signature: Signature, members: Members) -> float:
    """How much speaks for these elements being the page's questions."""
    asking = sum(is_asking for _, is_asking in members)
    if _is_declared(signature):
        return 1.5 * asking + 0.4 * (len(members) - asking)
    if signature[0] in HEADINGS:
        return 1.2 * asking + (0.05 * (len(members) - asking) if len(members) > 1 else 0)
    return asking * (0.4 + 0.6 * asking / len(members))


def _titles(families: dict[Signature, Members], main: Signature) -> dict[int, LexborNode]:
    """The questions, if `main` is how the page sets them off."""
    nodes = list(_own_titles(main, families[main]))
    for signature, members in families.items():
        asking = [node for node, is_asking in members if is_asking and not node.css_first('a[href^="#"]')]
        sets_off = signature[0] in ("summary", "dt") or (signature[0] in HEADINGS[1:] and len(asking) > 1)
        if signature != main and sets_off:
            nodes += asking
    titles = {node.mem_id: node for node in nodes}
    holders = _holders(titles)
    return {key: node for key, node in titles.items() if holders[key] == 1}


def _own_titles(signature: Signature, members: Members) -> Iterator[LexborNode]:
    """One that asks nothing is a question too if it is styled like those that do, and stands among them."""
    asking = [node for node, is_asking in members if is_asking]
    if on_board := title_cells(asking):
        for node, _ in members:
            if (cell := cell_of(node)) and cell.mem_id in on_board and not is_faq_title(one_line(node)):
                yield node
        return
    homes = {_home(node) for node in asking}
    plain = len(signature) == 2 and signature[0] != "button" and signature[1] != "li"
    # A bare <p> takes its look from a wrapper that holds nothing else.
    wrapped = all(node.parent and one_line(node.parent) == one_line(node) for node in asking[:5])
    rivals = sum(_home(node) in homes for node, _ in members) if plain and wrapped else len(members)
    styled = not plain or len(asking) > (0.6 if wrapped else 0.7) * rivals
    anywhere = not asking or (_is_declared(signature) and signature != ("dt",))
    in_cards = len(asking) > 1 and all(map(_opens_card, asking))
    for node, is_asking in members:
        looks_alike = styled or (in_cards and _opens_card(node))
        alike = (styled and anywhere) or (looks_alike and _home(node) in homes)
        if is_asking or (alike and not _is_section(node, homes)):
            yield node


def _opens_card(node: LexborNode) -> bool:
    """Whether `node` comes first in an element that holds more."""
    first = next(node.parent.iter(), None) if node.parent else None
    return first is not None and first.mem_id == node.mem_id and neighbour(node) is not None


def _is_answered(titles: dict[int, LexborNode]) -> bool:
    holders, sample = _holders(titles), list(titles.values())[:50]
    return sum(bool(_answer_nodes(node, holders)) for node in sample) > len(sample) / 2


def _home(node: LexborNode) -> tuple[Signature, ...]:
    return tuple(map(_signature, ancestors(node, 3)))


def _is_section(node: LexborNode, homes: set[tuple[Signature, ...]]) -> bool:
    if node.tag == "summary" and node.parent:
        return len(node.parent.css("summary")) > 1 and _home(node) not in homes
    return is_faq_title(one_line(node))


def _holders(titles: dict[int, LexborNode]) -> Counter[int]:
    """How many questions each element is or holds."""
    return Counter(holder.mem_id for node in titles.values() for holder in (node, *ancestors(node)))


def _drop_counter(title: LexborNode, number: int) -> None:
    """A number in an element of its own would run into the question's first word."""
    first = title.css_first("span")
    if first is None:
        return
    text = one_line(first)
    counts = re.fullmatch(r"0\d", text) or (text == str(number) and first.attributes.get("class"))
    if counts and one_line(title).startswith(text):
        first.decompose()


def _take_badge(title: LexborNode) -> str:
    for node in title.css("span, em, b, strong, div"):
        text = one_line(node) if any(map(_BADGE_CLASS.search, _classes(node))) else ""
        if 0 < len(text) < 30 and not asks(text) and text != one_line(title):
            node.decompose()
            return text.strip("[]")
    return ""


def _answer_nodes(title: LexborNode, holders: Counter[int]) -> list[LexborNode]:
    """What follows the title, or else the smallest element around it that anything follows."""
    beside: list[LexborNode] = []  # a few words on the title's own line: a date, unless nothing else follows
    for node in (title, *ancestors(title)):
        if holders[node.mem_id] > 1 or node.tag == "body":
            break
        parts = list(_following(node, title, holders))
        text = render(parts)
        if not squeeze(text) and not any(sign not in _SIGNS for sign in text):
            continue
        is_label = len(text) < 60 and pattern("board_label").fullmatch(text) and _opens_row(node, holders)
        is_whole = len(text) > 25 or text.endswith((".", "!")) or any(part.tag in BLOCKS for part in parts)
        if is_whole and not is_label:
            return parts
        beside = beside or parts
    return beside


def _opens_row(node: LexborNode, holders: Counter[int]) -> bool:
    """Whether the question's row is followed by an element that is not the next question's."""
    row = node.parent
    after = neighbour(row) if row is not None and holders[row.mem_id] == 1 else None
    return after is not None and not holders[after.mem_id]


def _following(node: LexborNode, title: LexborNode, holders: Counter[int]) -> Iterator[LexborNode]:
    # In an element of its own, all that follows is the answer. Elsewhere a heading opens the next section.
    enclosed = node.parent is not None and holders[node.parent.mem_id] == 1 and node.parent.tag != "body"
    if title.tag in HEADINGS:
        closing = HEADINGS[: HEADINGS.index(title.tag) + 1]
    else:
        closing = () if enclosed else HEADINGS
    sibling = node.next
    while sibling and not holders[sibling.mem_id] and sibling.tag not in (*closing, "footer", "dt"):
        if (
            sibling.tag in HEADINGS
            and not enclosed
            and (after := neighbour(sibling))
            and holders[after.mem_id]
        ):
            return  # it heads the next questions
        yield sibling
        sibling = sibling.next


def _panels(titles: dict[int, LexborNode], holders: Counter[int]) -> dict[int, LexborNode]:
    """Each question's answer, where a list of questions is followed by a list of as many answers."""
    if len(titles) < 2 or _is_answered(titles):
        return {}
    first = next(iter(titles.values()))
    for holder in ancestors(first):
        if holders[holder.mem_id] == len(titles) and (after := neighbour(holder)):
            alike = defaultdict(list)
            for child in after.iter():
                alike[_signature(child)].append(child)
            panels = max(alike.values(), key=len, default=[])
            return dict(zip(titles, panels, strict=True)) if len(panels) == len(titles) else {}
    return {}
