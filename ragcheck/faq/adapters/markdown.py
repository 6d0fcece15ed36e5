"""Markdown and plain text."""

import re
from contextlib import suppress
from dataclasses import replace
from itertools import groupby

from ragcheck.core.errors import InputError
from ragcheck.core.messages import message
from ragcheck.core.model import Entry, Faq
from ragcheck.core.wording import noted
from ragcheck.faq.adapters.base import FITS_TEXT, BuiltInAdapter
from ragcheck.faq.cleaning import clean_question, normal
from ragcheck.faq.documents.notation import unescaped, without_directives
from ragcheck.faq.documents.outline import read_outline
from ragcheck.faq.parts import joined, under_topic, with_notes
from ragcheck.faq.tables.columns import NoFaqError
from ragcheck.faq.tables.headers import SURE, faq_header_fit
from ragcheck.faq.tables.sheets import read_tables
from ragcheck.faq.tables.trees import read_tree
from ragcheck.faq.titles import asks, is_faq_title, question_key
from ragcheck.faq.words import words
from ragcheck.files.documents import parse_yaml
from ragcheck.files.limits import check_lines
from ragcheck.files.source import Source
from ragcheck.files.table import Table

_FRONT_MATTER = re.compile(r"---\n(?=[\w-]+:)(.*?)\n---(?=\n|\Z)", re.DOTALL)
_COMMENT = re.compile(r"<!--(?:(?!<!--).)*?-->", re.DOTALL)
_SUMMARY = re.compile(r"<summary\b(?:(?!<summary).)*?</summary>", re.DOTALL | re.IGNORECASE)


class Markdown(BuiltInAdapter):
    """Markdown or plain text, with any front matter."""

    kind, fit = "text", FITS_TEXT

    def read(self, source: Source) -> Faq:
        faq = self._read(source)
        return Faq(tuple(map(_unescaped, faq.entries)), faq.notes)

    def _read(self, source: Source) -> Faq:
        check_lines(source.path, source.text)
        about, lines = _split(source)
        if not self.drafts and _is_draft(about):
            return Faq((), (message("outline.draft"),))
        in_tables = self._take_tables(lines, source)
        faq = read_outline(lines, lambda index: f"line {index + 1}")
        answered = any(entry.answer for entry in faq.entries)
        if in_tables.entries:
            more = [entry for entry in faq.entries if entry.answer and asks(clean_question(entry.question))]
            return joined([in_tables, Faq(tuple(more), faq.notes)]) if more else in_tables
        if declared := self._declared(about, faq, source):
            return declared
        title = str(about.get("question") or about.get("title") or "")
        asking = any(asks(clean_question(entry.question)) for entry in faq.entries)
        if title and not is_faq_title(title) and (asks(title) or not answered) and not asking:
            topic = str(about.get("category") or "")
            return Faq((Entry(title, "\n".join(lines).strip(), topic=topic, place="line 1"),))
        if not answered and about:
            with suppress(InputError):
                return read_tree(about, source.path, self)
        return faq

    def _declared(self, about: dict[str, object], text: Faq, source: Source) -> Faq | None:
        """The FAQ that an article lists in its front matter, unless the text repeats it and has more."""
        lists = {key: value for key, value in about.items() if is_faq_title(str(key))}
        try:
            faq = read_tree(lists, source.path, self)
        except NoFaqError:
            return None
        known = {question_key(clean_question(entry.question)) for entry in faq.entries}
        others = [e.place for e in text.entries if question_key(clean_question(e.question)) not in known]
        if others and len(text.entries) - len(others) >= len(known):
            return None
        return with_notes(faq, *noted("outline.front_matter", others, "count.title"))

    def _take_tables(self, lines: list[str], source: Source) -> Faq:
        """The entries of tables that have a question and an answer column. Their lines are emptied."""
        parts, heading = [], ""
        for is_table, block in groupby(enumerate(lines), key=lambda pair: pair[1].lstrip().startswith("|")):
            numbered = dict(block)
            if not is_table:
                headings = [line.lstrip("# ") for line in numbered.values() if line.startswith("##")]
                heading = headings[-1] if headings else heading
                continue
            rows = {index + 1: _cells(line) for index, line in numbered.items() if line.strip("|-: \t")}
            fit = faq_header_fit(next(iter(rows.values()), []))
            if fit == SURE or (fit and sum(any(map(asks, row)) for row in rows.values()) > len(rows) / 2):
                faq = read_tables([Table(rows, separator="|")], source.path, self)
                parts.append(faq if is_faq_title(heading) else under_topic(faq, heading))
                for index in numbered:
                    lines[index] = ""
        return joined(parts)


def read_article(source: Source) -> Entry | None:
    """A page that is one entry: its only top heading is the question."""
    about, lines = _split(source)
    filled = [index for index, line in enumerate(lines) if line.strip()]
    if len(filled) < 2 or not lines[filled[0]].startswith("# ") or is_faq_title(lines[filled[0]]):
        return None
    if _is_draft(about) or any(line.startswith("# ") for line in lines[filled[1] :]):
        return None
    answer = "\n".join(lines[filled[1] :])
    return _unescaped(Entry(lines[filled[0]][2:], answer, place=f"line {filled[0] + 1}"))


def _unescaped(entry: Entry) -> Entry:
    question, answer, topic = map(unescaped, (entry.question, entry.answer, entry.topic))
    return replace(entry, question=question, answer=answer, topic=topic)


def _is_draft(about: dict[str, object]) -> bool:
    return str(about.get("draft")).lower() in words("yes_values")


def _split(source: Source) -> tuple[dict[str, object], list[str]]:
    """The front matter, and the lines of the rest at their own numbers."""
    text, about = source.text, {}
    if front := _FRONT_MATTER.match(text):
        with suppress(InputError):
            about = parse_yaml(front[1], source.path)
            text = "\n" * front[0].count("\n") + text[front.end() :]
    text = _COMMENT.sub(lambda comment: "\n" * comment[0].count("\n"), text)
    text = _SUMMARY.sub(lambda tag: tag[0].replace("\n", " ") + "\n" * tag[0].count("\n"), text)
    # The guards keep `normal` from trimming the first and last lines.
    text = normal("|" + re.sub("[\x0b\x0c\x85\u2028\u2029]", " ", text) + "|")[1:-1]
    return about if isinstance(about, dict) else {}, without_directives(text).split("\n")


def _cells(line: str) -> list[str]:
    inner = line.strip().removeprefix("|").removesuffix("|")
    return [cell.strip().replace("\\|", "|") for cell in re.split(r"(?<!\\)\|", inner)]
