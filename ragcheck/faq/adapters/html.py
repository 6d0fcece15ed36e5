"""Web pages."""

from collections.abc import Iterator
from html import escape
from typing import Any

from selectolax.lexbor import LexborHTMLParser, LexborNode

from ragcheck.core.errors import InputError
from ragcheck.core.model import Entry, Faq
from ragcheck.core.wording import counted
from ragcheck.faq.adapters.base import BuiltInAdapter
from ragcheck.faq.cleaning import clean_question
from ragcheck.faq.documents.outline import read_outline
from ragcheck.faq.markup import HEADINGS, one_line, parse_html, render, table_rows, too_deep
from ragcheck.faq.pages.visible import visible_entries
from ragcheck.faq.tables.columns import NoFaqError
from ragcheck.faq.tables.headers import faq_header_fit, find_header
from ragcheck.faq.tables.sheets import read_tables
from ragcheck.faq.titles import asks
from ragcheck.files.documents import parse_json
from ragcheck.files.names import squeeze
from ragcheck.files.source import Source
from ragcheck.files.table import Table


class Html(BuiltInAdapter):
    def detect(self, source: Source) -> float:
        return 0.5 * (source.kind == "html")

    def read(self, source: Source) -> Faq:
        page = parse_html(source.text, source.path)
        try:
            declared = _json_ld(page)
            if microdata := _microdata(page):
                declared = declared if len(declared.entries) >= len(microdata) else Faq(tuple(microdata))
            shown = self._tables(page, source) or _shown(page.body)
        except RecursionError:
            raise too_deep(source.path) from None
        if not declared.entries:
            if not any(entry.answer for entry in shown.entries):
                advice = "If a script loads them, open every answer in a browser and save the complete page."
                raise NoFaqError(
                    " ".join([f"{source.path} shows no questions with answers.", *declared.notes, advice])
                )
            return Faq(shown.entries, (*declared.notes, *shown.notes))
        return _combined(declared, shown)

    def _tables(self, page: LexborHTMLParser, source: Source) -> Faq | None:
        entries: list[Entry] = []
        notes: dict[str, None] = {}
        for node in page.css("table"):
            if node.css_first("td table table"):
                continue
            table = Table(dict(enumerate(table_rows(node), 1)))
            header = find_header(table, self)
            if (
                header in table.rows
                and len(table.rows) > 1
                and (self.question or faq_header_fit(table.rows[header or 0]) > 2)
            ):
                faq = read_tables([table], source.path, self)
                entries += faq.entries
                notes |= dict.fromkeys(faq.notes)
        return Faq(tuple(entries), tuple(notes)) if entries else None


def _shown(body: LexborNode | None) -> Faq:
    if body is None:
        return Faq(())
    entries = visible_entries(body)
    shown = Faq(tuple(entries), ("Took the questions that the page shows.",))
    if _asking(shown) > len(entries) / 2:
        return shown
    # Where no element sets the questions off, their text may.
    for heading in body.css(", ".join(HEADINGS)):
        heading.inner_html = f"{'#' * (HEADINGS.index(str(heading.tag)) + 1)} {escape(one_line(heading))}"
    text = read_outline(render([body]).split("\n"), lambda index: f"line {index + 1} of the text")
    return text if _asking(text) > _asking(shown) or not any(e.answer for e in entries) else shown


def _asking(faq: Faq) -> int:
    return sum(bool(entry.answer) and asks(clean_question(entry.question)) for entry in faq.entries)


def _combined(declared: Faq, shown: Faq) -> Faq:
    """Pages often declare only some of their questions for search engines."""
    known = {_key(entry) for entry in declared.entries}
    answered = [entry for entry in shown.entries if entry.answer]
    overlap = sum(_key(entry) in known for entry in answered)
    if len(answered) > len(known) and overlap > len(known) / 2:
        on_page = {_key(entry) for entry in shown.entries}
        hidden = [entry for entry in declared.entries if _key(entry) not in on_page]
        both = f"Its schema.org data has only {len(known)} of them; {len(hidden)} of these are not shown."
        return Faq((*shown.entries, *hidden), (*declared.notes, *shown.notes, both))
    topics = {_key(entry): entry.topic for entry in answered}
    entries = (
        Entry(e.question, e.answer, topic=topics.get(_key(e), ""), place=e.place) for e in declared.entries
    )
    notes = [*declared.notes, "Took the page's schema.org questions."]
    if others := len(answered) - overlap:
        notes.append(f"Skipped {counted(others, 'title')} on the page that these do not match.")
    return Faq(tuple(entries), tuple(notes))


def _key(entry: Entry) -> str:
    return squeeze(clean_question(entry.question))


def _json_ld(page: LexborHTMLParser) -> Faq:
    pairs: list[tuple[str, str]] = []
    notes = []
    for script in page.css('script[type*="ld+json" i]'):
        try:
            pairs += _declared_pairs(parse_json(script.text(), "A JSON-LD block"))
        except InputError as error:
            notes.append(f"Skipped: {error}")
    entries = (Entry(q, a, place=f"question {number}") for number, (q, a) in enumerate(pairs, 1))
    return Faq(tuple(entries), tuple(notes))


def _declared_pairs(value: Any) -> Iterator[tuple[str, str]]:
    if (
        isinstance(value, dict)
        and "Question" in str(value.get("@type"))
        and (value.get("name") or value.get("text"))
    ):
        answer = value.get("acceptedAnswer") or value.get("suggestedAnswer") or ""
        answer = answer[0] if isinstance(answer, list) else answer
        text = answer.get("text") or "" if isinstance(answer, dict) else answer
        yield (
            str(value.get("name") or value["text"]),
            "\n".join(map(str, text)) if isinstance(text, list) else str(text),
        )
    elif isinstance(value, dict | list):
        for child in value.values() if isinstance(value, dict) else value:
            yield from _declared_pairs(child)


def _microdata(page: LexborHTMLParser) -> list[Entry]:
    entries: list[Entry] = []
    for node in page.css('[itemtype$="/Question"], [typeof="Question"]'):
        name = node.css_first('[itemprop="name"], [property="name"]')
        answer = node.css_first('[itemprop~="acceptedAnswer"], [property~="acceptedAnswer"]')
        if name:
            text = (answer.css_first('[itemprop="text"], [property="text"]') or answer) if answer else None
            question = name.attributes.get("content") or one_line(name)
            reply = (text.attributes.get("content") or render([text])) if text else ""
            entries.append(Entry(question, reply, place=f"question {len(entries) + 1}"))
    return entries
