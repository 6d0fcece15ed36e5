"""Reads the files of `knowledge` as text."""

import sys
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from ragcheck.core.context import Context
from ragcheck.core.errors import InputError
from ragcheck.core.folders import MANIFEST, SWEEP_MANIFEST
from ragcheck.core.knowledge import Document
from ragcheck.core.model import Entry
from ragcheck.core.settings import Choice
from ragcheck.core.wording import counted, listed
from ragcheck.faq.cleaning import clean_faq, normal
from ragcheck.faq.documents.notation import unescaped
from ragcheck.faq.markup import parse_html, render, too_deep, without_html
from ragcheck.faq.pages.declared import declared_entries
from ragcheck.faq.reading import best_adapter, build_adapters, open_source
from ragcheck.faq.tables.headers import SURE, faq_header_fit
from ragcheck.files.limits import past_limit
from ragcheck.files.source import KNOWN_SUFFIXES, Source
from ragcheck.files.table import Table

MAX_CHARACTERS = 20_000_000  # of all the files together, since each run stores them
_SUFFIXES = (*KNOWN_SUFFIXES, ".text", ".rst", ".adoc")
_ROWS_ABOVE_HEADER = 10


def read_documents(context: Context) -> tuple[Document, ...]:
    """One document for each file, or for each entry of one that is an FAQ."""
    if not context.settings.knowledge:
        return ()
    try:
        reader = _Reader(context)
        for path in dict.fromkeys(context.settings.knowledge):
            reader.read(path)
    except InputError as error:
        raise InputError(f"knowledge: {error}") from error
    context.terminal.say(f"Read {counted(reader.files, 'file')} of knowledge.")
    return tuple(dict.fromkeys(reader.documents))


class _Reader:
    def __init__(self, context: Context) -> None:
        settings = context.settings
        # `adapter.*` describes the FAQ or the replies file.
        self._context = replace(context, settings=replace(settings, adapter=Choice("auto")))
        self._adapters = build_adapters(self._context, {})
        self._of_replies = {path.resolve() for path in (settings.replies, settings.overrules) if path}
        self._characters = self.files = 0
        self.documents: list[Document] = []

    def read(self, path: Path) -> None:
        source = open_source(path, {})
        if source.kind == "folder":
            self._read_folder(source)
        elif self._holds_replies(path):
            raise InputError(f"{path} holds the bot's replies, which cannot vouch for themselves.")
        elif not self._take(source, path.name):
            raise InputError(
                f"{path} holds no text that ragcheck reads. Save it as plain text, Markdown or HTML."
            )

    def _read_folder(self, folder: Source) -> None:
        before, skipped = self.files, []
        for member in folder.members:
            name = member.path.relative_to(folder.path).as_posix()
            is_known = member.path.suffix.lower() in _SUFFIXES
            # A copy, so that its bytes are not kept once it is read.
            if not self._holds_replies(member.path) and not (is_known and self._take(replace(member), name)):
                skipped.append(name)
        if self.files == before:
            raise InputError(f"{folder.path} holds no text, Markdown, HTML, table or FAQ file.")
        if skipped:
            self._context.terminal.warn(
                f"knowledge: skipped {counted(len(skipped), 'file')} in {folder.path} with no text that "
                f"ragcheck reads: {listed(skipped)}."
            )

    def _holds_replies(self, path: Path) -> bool:
        in_run = any((path.parent / name).exists() for name in (MANIFEST, SWEEP_MANIFEST))
        is_own = path.name.startswith("test-rag-") or path.name == "overrules.jsonl"
        return in_run or is_own or path.resolve() in self._of_replies

    def _take(self, source: Source, name: str) -> bool:
        # Interned, since each job of a sweep reads the same files.
        found = [Document(name, sys.intern(text), title) for title, text in self._texts(source) if text]
        self._characters += sum(len(document.text) for document in found)
        if self._characters > MAX_CHARACTERS:
            what = f"with it, the files hold more than {MAX_CHARACTERS:,} characters"
            raise past_limit(source.path, what, "Name only what the bot draws on.")
        self.documents += found
        self.files += bool(found)
        return bool(found)

    def _texts(self, source: Source) -> list[tuple[str, str]]:
        """Each with its title. Prose is taken whole, since an FAQ's reader drops what is no answer."""
        if source.kind == "html":
            return _page_texts(source)
        if source.kind == "text":
            return [("", normal(unescaped(without_html(source.text, source.path))))]
        if source.kind != "workbook" and source.kind != "binary" and not source.text.strip():
            return []
        if source.kind in ("csv", "workbook"):
            tables = [table for table in source.tables if table.rows and not table.hidden]
            others = [table for table in tables if not _is_faq(table)]
            entries = self._entries(source) if len(others) < len(tables) else ()
            plain = [(table.name, normal(_table_text(table))) for table in (others if entries else tables)]
        else:
            entries = self._entries(source)
            plain = [] if entries else [("", normal("\n".join(_lines(source.document))))]
        return [*((entry.question, entry.answer) for entry in entries), *plain]

    def _entries(self, source: Source) -> tuple[Entry, ...]:
        with suppress(InputError):  # then it is no FAQ, and is read as it stands
            if name := best_adapter(source, self._adapters, self._context):
                with self._context.registry.blaming("adapter", name):
                    faq = clean_faq(self._adapters[name].read(source), source.path)
                return tuple(entry for entry in faq.entries if entry.answer)
        return ()


def _page_texts(source: Source) -> list[tuple[str, str]]:
    page = parse_html(source.text, source.path)
    try:
        declared = clean_faq(declared_entries(page), source.path).entries
        shown = normal(render([page.body] if page.body else []))
    except RecursionError:
        raise too_deep(source.path) from None
    return [("", shown), *((e.question, e.answer) for e in declared if e.answer not in shown)]


def _is_faq(table: Table) -> bool:
    return any(faq_header_fit(row) == SURE for row in list(table.rows.values())[:_ROWS_ABOVE_HEADER])


def _table_text(table: Table) -> str:
    """As a Markdown table, which is how an FAQ's answers hold theirs."""
    rows = [[" ".join(cell.split()).replace("|", "/") for cell in row] for row in table.rows.values()]
    lines = [f"| {' | '.join(row)} |" for row in rows]
    return "\n".join([lines[0], "|" + "---|" * len(rows[0]), *lines[1:]])


def _lines(value: object, name: str = "") -> Iterator[str]:
    """A JSON or YAML value, with a line for each record."""
    if isinstance(value, list):
        for item in value:
            yield from _lines(item, name)
    elif isinstance(value, dict):
        plain = [f"{k}: {v}" for k, v in value.items() if v is not None and not isinstance(v, dict | list)]
        yield from _lines(", ".join(plain), name)
        for key, inner in value.items():
            if isinstance(inner, dict | list):
                yield from _lines(inner, f"{name} {key}".strip())
    elif value not in (None, ""):
        yield f"{name}: {value}" if name else str(value)
