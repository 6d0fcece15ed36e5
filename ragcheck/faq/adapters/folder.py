"""A folder or a zip archive of FAQ files."""

from dataclasses import replace

from ragcheck.core.context import Context
from ragcheck.core.errors import InputError
from ragcheck.core.model import Entry, Faq
from ragcheck.core.wording import note
from ragcheck.faq.adapter import Adapter
from ragcheck.faq.adapters.markdown import read_article
from ragcheck.faq.cleaning import clean_question
from ragcheck.faq.reading import best_adapter, build_adapters
from ragcheck.faq.tables.columns import NoFaqError
from ragcheck.faq.titles import asks, is_faq_title
from ragcheck.faq.words import is_language, language_code, words
from ragcheck.files.names import fold_name
from ragcheck.files.source import KNOWN_SUFFIXES, Source

_OWN_FILES = ("test-questions.", "test-rag-", "faq-check.")
_MOST_FILES_DESCRIBED = 20


class Folder(Adapter):
    """`options` are handed to the adapter of each file."""

    def __init__(self, context: Context, **options: object) -> None:
        self._context = context
        self._options = options

    def detect(self, source: Source) -> float:
        return 0.4 * (source.kind == "folder")

    def read(self, source: Source) -> Faq:
        if source.kind != "folder":
            raise InputError(
                f"{source.path} is not a folder. Leave out adapter= to have its format detected."
            )
        adapters = build_adapters(self._context, self._options)
        read: dict[str, Faq] = {}
        skipped = []
        for member in source.members:
            name = member.path.relative_to(source.path).as_posix()
            if faq := self._read_file(replace(member), name, adapters):
                read[name] = faq
            else:
                skipped.append(name)
        entries: list[Entry] = []
        notes = []
        for name, faq in read.items():
            topic = _topic(name, single=len(faq.entries) == 1) if len(read) > 1 else ""
            entries += [
                replace(e, topic=e.topic or topic, place=f"{name} {e.place}".strip()) for e in faq.entries
            ]
            routine = ("Columns", "Keys", "Questions are") if len(read) > _MOST_FILES_DESCRIBED else ()
            notes += [f"{name}: {text}" for text in faq.notes if not text.startswith(routine)]
        return Faq(tuple(entries), (*notes, *note("Skipped {} with no FAQ to take", skipped, "file")))

    def _read_file(self, file: Source, name: str, adapters: dict[str, Adapter]) -> Faq | None:
        """None if the file is no FAQ. One that is broken is an error, since its entries would go missing."""
        known = file.path.suffix.lower() in KNOWN_SUFFIXES
        if (
            file.path.name.startswith(_OWN_FILES)
            or name.startswith("outputs/")
            or self._in_other_language(name)
        ):
            return None
        try:
            chosen = best_adapter(file, adapters, self._context)
        except InputError:
            if known:
                raise
            return None
        if chosen is None or (
            not known and self._context.registry.find("adapter", chosen).plugin == "ragcheck"
        ):
            return None
        try:
            with self._context.registry.blaming("adapter", chosen):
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
