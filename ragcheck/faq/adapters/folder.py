"""A folder or a zip archive of FAQ files."""

from dataclasses import replace

from ragcheck.core.context import Context
from ragcheck.core.errors import InputError
from ragcheck.core.messages import Message, message
from ragcheck.core.model import Faq
from ragcheck.core.wording import noted
from ragcheck.faq.adapter import Adapter
from ragcheck.faq.adapters.base import FITS_FOLDER
from ragcheck.faq.adapters.markdown import read_article
from ragcheck.faq.cleaning import clean_question
from ragcheck.faq.parts import joined, under_topic, with_notes
from ragcheck.faq.reading import best_adapter, build_adapters, encoding_notes
from ragcheck.faq.tables.columns import NoFaqError
from ragcheck.faq.titles import asks, is_faq_title
from ragcheck.faq.words import is_language, language_code, words
from ragcheck.files.names import fold_name
from ragcheck.files.source import KNOWN_SUFFIXES, Source

_OWN_FILES = ("test-questions.", "test-rag-", "faq-check.")
_MOST_FILES_DESCRIBED = 20
_ROUTINE_NOTES = ("read.columns", "read.unnamed_columns", "read.keys", "outline.style")


class Folder(Adapter):
    """Reads each file with the adapter that fits it. `options` are handed to those."""

    def __init__(self, context: Context, **options: object) -> None:
        self._context = context
        self._options = options

    def detect(self, source: Source) -> float:
        return FITS_FOLDER if source.kind == "folder" else 0

    def read(self, source: Source) -> Faq:
        if source.kind != "folder":
            raise InputError(
                f"{source.path} is not a folder. Leave out adapter= to have its format detected."
            )
        adapters = build_adapters(self._context, self._options)
        read, encodings, skipped = {}, {}, []
        for member in source.members:
            name = member.path.relative_to(source.path).as_posix()
            file = replace(member)  # a copy, so that its text is not kept once it is read
            if faq := self._read_file(file, name, adapters):
                read[name], encodings[name] = faq, file.unusual_encoding
            else:
                skipped.append(name)
        parts = [_as_part(faq, name, len(read)) for name, faq in read.items()]
        unread = noted("read.skipped_files", skipped, "count.file")
        return with_notes(joined(parts), *encoding_notes(encodings), *unread)

    def _read_file(self, file: Source, name: str, adapters: dict[str, Adapter]) -> Faq | None:
        """None if the file is no FAQ. One that is broken is an error, since its entries would go missing."""
        is_own = file.path.name.startswith(_OWN_FILES) or name.startswith("outputs/")
        if is_own or self._in_other_language(name):
            return None
        known = file.path.suffix.lower() in KNOWN_SUFFIXES
        try:
            chosen = best_adapter(file, adapters, self._context)
        except InputError:
            if known:
                raise
            return None
        registry = self._context.registry
        if chosen is None or (not known and registry.find("adapter", chosen).plugin == "ragcheck"):
            return None
        try:
            with registry.blaming("adapter", chosen):
                faq = adapters[chosen].read(file)
        except NoFaqError:
            return None
        asking = any(asks(clean_question(entry.question)) for entry in faq.entries)
        if chosen == "markdown" and not asking:
            if file.path.stem.lower() in ("readme", "license", "changelog"):
                return None
            if article := read_article(file):
                return Faq((article,))
        return faq

    def _in_other_language(self, name: str) -> bool:
        wanted = self._options.get("language")
        found = {language_code(part) for part in name.replace(".", "/").split("/") if is_language(part)}
        return bool(wanted and found and language_code(str(wanted)) not in found)


def _as_part(faq: Faq, name: str, files: int) -> Faq:
    """What was read from one of a folder's `files`, with its name in each place and note."""
    if files > 1:
        faq = under_topic(faq, _topic(name, single=len(faq.entries) == 1))
    entries = (replace(entry, place=f"{name} {entry.place}".strip()) for entry in faq.entries)
    routine = _ROUTINE_NOTES if files > _MOST_FILES_DESCRIBED else ()
    notes = (note for note in faq.notes if not (isinstance(note, Message) and note.key in routine))
    return Faq(tuple(entries), tuple(message("read.in_file", name=name, note=note) for note in notes))


def _topic(name: str, *, single: bool) -> str:
    """A file of several entries is named for their topic; a single article's folder is."""
    parts = name.rpartition(".")[0].split("/")[: -1 if single else None]
    telling = [
        part
        for part in parts
        if fold_name(part).rstrip("0123456789") not in words("containers") | {"", "index", "readme"}
        and not (is_language(part) or is_faq_title(part))
    ]
    return telling[-1] if telling else ""
