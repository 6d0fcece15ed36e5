"""Knowledge bases of QnA Maker and of Azure's question answering: TSV, workbook, JSON and .qna."""

import re
import textwrap
from dataclasses import replace

from ragcheck.core.model import Entry, Faq
from ragcheck.faq.adapters.base import FITS_PRODUCT, BuiltInAdapter
from ragcheck.faq.adapters.tabular import has_headers
from ragcheck.faq.tables.sheets import read_tables
from ragcheck.faq.tables.trees import read_tree
from ragcheck.files.source import Source

_QUESTION = re.compile(r"^[ \t]*#+[ \t]*\?[ \t]*(\S.*)", re.MULTILINE)
_ANSWER = re.compile(r"```(?:markdown)?(.*)```", re.DOTALL)
_TOPIC_FILTER = re.compile(r"- (?:category|topic) *=(.+)", re.IGNORECASE)
_LISTS = ("qnaDocuments", "qnaList", "qnas")


class QnaMaker(BuiltInAdapter):
    """A knowledge base, whose metadata may name each entry's category."""

    fit = FITS_PRODUCT

    def recognises(self, source: Source) -> bool:
        if source.kind in ("csv", "workbook"):
            return any(has_headers(table, "question", "answer", "qnaid") for table in source.tables)
        if source.kind == "text":
            return bool(_QUESTION.search(source.text)) and "```" in source.text
        return isinstance(source.document, dict) and any(key in source.document for key in _LISTS)

    def read(self, source: Source) -> Faq:
        if source.document is not None:
            return read_tree(source.document, source.path, self)
        if source.kind == "text" and _QUESTION.search(source.text):
            return _read_qna(source.text)
        faq = read_tables(source.tables, source.path, self)
        categories = {
            table.place(number): found[1]
            for table in source.tables
            for number, row in table.rows.items()
            for cell in row[2:]
            if (found := re.search(r"(?:^|\|)(?:category|topic):([^|]+)", cell, re.IGNORECASE))
        }
        entries = (replace(e, topic=e.topic or categories.get(e.place, "")) for e in faq.entries)
        return Faq(tuple(entries), faq.notes)


def _read_qna(text: str) -> Faq:
    before, *parts = _QUESTION.split(text)
    entries, line = [], before.count("\n") + 1
    for question, block in zip(parts[::2], parts[1::2], strict=True):
        wordings = re.split(r"```|\*\*Filters", block, maxsplit=1)[0]
        paraphrases = tuple(re.findall(r"^[ \t]*[-*+] +(.+)", wordings, re.MULTILINE))
        answer = textwrap.dedent(found[1]).strip() if (found := _ANSWER.search(block)) else ""
        topic = found[1].strip() if (found := _TOPIC_FILTER.search(block.partition("```")[0])) else ""
        entries.append(Entry(question, answer, topic=topic, paraphrases=paraphrases, place=f"line {line}"))
        line += block.count("\n")
    return Faq(tuple(entries))
