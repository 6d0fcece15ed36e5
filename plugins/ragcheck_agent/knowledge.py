"""Chooses and reads the documents that the `agent` and `demo` targets index."""

from collections.abc import Iterable, Iterator
from pathlib import Path

from markdown_it import MarkdownIt

from ragcheck import Context, InputError, Source, read_faq
from ragcheck_agent.documents import Document

_PROSE = (".md", ".markdown", ".txt")
_LONGEST_SECTION = 2_000  # characters; the offline answerer quotes a document whole


def documents_for(context: Context, chosen: str | None) -> list[Document]:
    """`chosen`, else a sample's own documents, else the run's FAQ, else its questions' expected answers."""
    if chosen:
        return read_documents(Path(chosen).expanduser(), context)
    if context.sample:
        return read_documents(context.sample / "documents", context)
    if context.settings.faq and context.settings.faq.exists():
        return _from_faq(context.settings.faq, context)
    documents = [
        Document(case.expected, case.question)
        for case in context.cases
        if case.expected and not case.entry_id
    ]
    if context.cases and not documents:  # the doctor may be run with no questions at all
        raise InputError(
            "The bot has nothing to index, since no question has an expected answer. "
            "Set target.documents= to a folder of documents or an FAQ file."
        )
    return documents


def read_documents(path: Path, context: Context) -> list[Document]:
    if not path.exists():
        raise InputError(f"The bot's documents, {path}, do not exist. Give a folder or an FAQ file.")
    documents = _from_folder(path, context) if path.is_dir() else _from_file(path, context)
    if not documents:
        raise InputError(f"{path} holds no documents. Give Markdown, text or FAQ files.")
    return documents


def _from_faq(path: Path, context: Context) -> list[Document]:
    return [Document(entry.answer, entry.question) for entry in read_faq(path, context).entries]


def _from_file(path: Path, context: Context) -> list[Document]:
    try:
        return _from_faq(path, context)
    except InputError:
        if path.suffix.lower() not in _PROSE:
            raise
    return _from_prose(path, context)


def _from_folder(folder: Path, context: Context) -> list[Document]:
    documents, left_out = [], []
    for path in (member.path for member in Source(folder).members):
        if path.suffix.lower() in _PROSE:
            documents += _from_prose(path, context)
            continue
        try:
            documents += _from_faq(path, context)
        except InputError:
            left_out.append(str(path.relative_to(folder)))
    if left_out and not documents:
        return _from_faq(folder, context)  # some FAQ formats are spread over several files
    if left_out:
        names = ", ".join(left_out[:5]) + (", …" if len(left_out) > 5 else "")
        context.terminal.warn(
            f"Not indexed, since they are not Markdown, text or an FAQ: {names} in {folder}."
        )
    return documents


def _from_prose(path: Path, context: Context) -> list[Document]:
    source = Source(path)
    if source.unusual_encoding:
        context.terminal.say(f"Read {path} in {source.unusual_encoding}.")
    return [
        Document(text, title) for title, body in _sections(source.text) for text in _shortened(body, title)
    ]


def _sections(text: str) -> Iterator[tuple[str, str]]:
    """Each heading, with the text under it."""
    lines = text.split("\n")
    if lines[0] == "---" and "---" in lines[1:]:  # front matter
        lines = lines[lines.index("---", 1) + 1 :]
    tokens = MarkdownIt("commonmark").disable("inline").parse("\n".join(lines))
    title, start = "", 0
    for index, token in enumerate(tokens):
        if token.type == "heading_open" and token.map:
            yield title, "\n".join(lines[start : token.map[0]])
            title, start = tokens[index + 1].content, token.map[1]
    yield title, "\n".join(lines[start:])


def _shortened(body: str, title: str) -> Iterable[str]:
    """A short section whole. Of a long one, or of text with no heading, each paragraph."""
    parts = [body] if title and len(body) <= _LONGEST_SECTION else body.split("\n\n")
    return filter(None, map(str.strip, parts))
