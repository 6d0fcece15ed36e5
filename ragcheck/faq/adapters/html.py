"""Web pages."""

from collections.abc import Iterator
from html import escape

from selectolax.lexbor import LexborHTMLParser, LexborNode

from ragcheck.core.messages import message
from ragcheck.core.model import Faq
from ragcheck.faq.adapters.base import BuiltInAdapter
from ragcheck.faq.cleaning import clean_question
from ragcheck.faq.documents.outline import read_outline
from ragcheck.faq.markup import HEADINGS, one_line, parse_html, render, table_rows, too_deep
from ragcheck.faq.pages.declared import combined, declared_entries
from ragcheck.faq.pages.visible import visible_entries
from ragcheck.faq.parts import joined
from ragcheck.faq.tables.columns import NoFaqError
from ragcheck.faq.tables.headers import SURE, faq_header_fit, find_header
from ragcheck.faq.tables.sheets import read_tables
from ragcheck.faq.titles import asks
from ragcheck.files.source import Source
from ragcheck.files.table import Table


class Html(BuiltInAdapter):
    """A saved web page."""

    kind = "html"

    def read(self, source: Source) -> Faq:
        page = parse_html(source.text, source.path)
        try:
            declared = declared_entries(page)
            in_tables = joined([read_tables([table], source.path, self) for table in self._tables(page)])
            shown = in_tables if in_tables.entries else _shown(page.body)
        except RecursionError:
            raise too_deep(source.path) from None
        if declared.entries:
            return combined(declared, shown)
        if not any(entry.answer for entry in shown.entries):
            problem = f"{source.path} shows no questions with answers."
            advice = "If a script loads them, open every answer in a browser and save the complete page."
            raise NoFaqError(" ".join([problem, *declared.notes, advice]))
        return joined([declared, shown])

    def _tables(self, page: LexborHTMLParser) -> Iterator[Table]:
        """Those with a question and an answer column."""
        for node in page.css("table"):
            if node.css_first("td table table"):
                continue
            table = Table(dict(enumerate(table_rows(node), 1)))
            heads = table.rows.get(find_header(table, self) or 0)
            if heads and len(table.rows) > 1 and (self.question or faq_header_fit(heads) == SURE):
                yield table


def _shown(body: LexborNode | None) -> Faq:
    if body is None:
        return Faq(())
    entries = visible_entries(body)
    shown = Faq(tuple(entries), (message("web_page.shown"),))
    if _asking(shown) > len(entries) / 2:
        return shown
    # Where no element sets the questions off, their text may.
    for heading in body.css(", ".join(HEADINGS)):
        heading.inner_html = f"{'#' * (HEADINGS.index(str(heading.tag)) + 1)} {escape(one_line(heading))}"
    text = read_outline(render([body]).split("\n"), lambda index: f"line {index + 1} of the text")
    return text if _asking(text) > _asking(shown) or not any(e.answer for e in entries) else shown


def _asking(faq: Faq) -> int:
    return sum(bool(entry.answer) and asks(clean_question(entry.question)) for entry in faq.entries)
