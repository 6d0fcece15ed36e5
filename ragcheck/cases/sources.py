"""Finds the questions that the settings name, and generates them where there are none yet."""

import shlex
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from ragcheck.cases.building import Draft, draft_questions, finished
from ragcheck.cases.file import QuestionFile, read_question_file, write_questions
from ragcheck.cases.origin import Origin, content_digest, lacks_if_needed
from ragcheck.core.context import Context
from ragcheck.core.errors import InputError, describe, suggestion
from ragcheck.core.folders import QUESTIONS
from ragcheck.core.messages import message
from ragcheck.core.model import Case
from ragcheck.core.paths import sample_folder
from ragcheck.core.settings import Settings
from ragcheck.core.wording import listed
from ragcheck.faq.reading import read_faq
from ragcheck.files.source import KNOWN_SUFFIXES

_SAMPLES = ("kamoa", "kmong")


@dataclass(frozen=True)
class QuestionSet:
    """The questions of a run, with their criteria, and where they came from."""

    cases: list[Case]
    name: str  # the company, else the file's stem
    own_file: Path | None = None  # the question file, if it is the user's own
    sample: bool = False
    generated: bool = False  # made afresh, and saved nowhere yet
    notes: tuple[str, ...] = ()
    origin: Origin | None = None
    faq: Path | None = None  # the FAQ behind a stored question file, which may hold more than the file

    def unedited(self, cases: Sequence[Case]) -> frozenset[str]:
        """The ids of those `cases` that have criteria as the first release generated them for this file."""
        origin, early = self.origin, filter(lacks_if_needed, self.cases)
        criteria = {case.criteria for case in early if origin and origin.has_generated_criteria(case)}
        return frozenset(case.id for case in cases if criteria and case.criteria in criteria)

    def save(self, path: Path) -> Path:
        """Write generated questions, with the record of their FAQ that an update needs."""
        return write_questions(path, self.cases, self.origin.as_extra(path) if self.origin else None)


@dataclass(frozen=True)
class Location:
    """The files that the settings lead to."""

    name: str
    file: Path | None = None  # the user's question file, or where it is to be saved
    faq: Path | None = None
    sample: bool = False


def load_questions(context: Context) -> QuestionSet:
    where = locate(context.settings)
    if where.file and (where.file.exists() or context.settings.questions or not where.faq):
        stored = read_stored(where, context.settings)
        recorded = Origin.read(stored.extra, where.file)
        return QuestionSet(
            finished([Draft(case) for case in stored.cases]),
            where.name,
            where.file,
            notes=tuple(file_notes(stored, where, context)),
            origin=recorded,
            faq=_faq_of(where, recorded),
        )
    assert where.faq
    cases, notes = generate_questions(where.faq, context)
    origin = Origin.of(where.faq, cases)
    if where.file:
        try:
            if not where.file.exists():  # a parallel job may have saved the same questions meanwhile
                write_questions(where.file, cases, origin.as_extra(where.file))
        except InputError:
            notes.append(message("generated.unsaved", file=where.file))
        else:
            count = message("count.question", n=len(cases))
            notes.append(message("generated.saved", count=count, file=where.file))
            return QuestionSet(cases, where.name, where.file, notes=tuple(notes), origin=origin)
    return QuestionSet(
        cases, where.name, None, where.sample, generated=True, notes=tuple(notes), origin=origin
    )


def announced_questions(context: Context) -> QuestionSet:
    """The questions, with their notes printed."""
    questions = load_questions(context)
    for note in questions.notes:
        context.terminal.say(note)
    return questions


def read_stored(where: Location, settings: Settings) -> QuestionFile:
    """`adapter.encoding` is that of the FAQ or the replies file. With neither, it is the question file's."""
    assert where.file
    encoding = None if where.faq or settings.replies else settings.adapter.options.get("encoding")
    return read_question_file(where.file, str(encoding) if encoding else None)


def uses_sample(settings: Settings) -> bool:
    """Whether the settings lead to a made-up sample."""
    try:
        return locate(settings).sample
    except InputError:
        return False


def locate(settings: Settings) -> Location:
    """Where the questions are, or come from. Nothing is read or written."""
    if named := settings.questions or settings.faq:
        return Location(settings.company or named.absolute().stem, settings.questions, settings.faq)
    company = settings.company
    if not company:
        raise InputError("Say what to ask: company=NAME, questions=FILE or faq=FILE. Try company=kamoa.")
    if company in (".", "..") or {"/", "\\", "\0"} & set(company):
        raise InputError(f"company={company} is not a folder name. For a file, use questions= or faq=.")
    data = Path.cwd() / "data"
    folder = _company_folder(data, company)
    file = folder / QUESTIONS
    if not file.exists() and file.with_suffix(".xlsx").exists():
        file = file.with_suffix(".xlsx")
    faqs = [path for path in sorted(folder.glob("*")) if _is_faq(path)]
    if len(faqs) > 1 and not file.exists():
        raise InputError(
            f"{folder} holds several FAQs: {listed([path.name for path in faqs])}. Keep one, move them into "
            f"{folder / 'faq'} to read them all, or name one with faq=."
        )
    looked_in = [file, folder / "faq.*"]
    if settings.faq_root:
        extracted = _company_folder(settings.faq_root, company) / "02_extraction" / "faq.json"
        looked_in.append(extracted)
        faqs = faqs or ([extracted] if extracted.exists() else [])
    if faqs or file.exists():
        return Location(company, file, faqs[0] if len(faqs) == 1 else None)
    if sample := sample_folder(company):
        return Location(company, None, sample / "faq.json", sample=True)
    roots = [root for root in (data, settings.faq_root) if root]
    known = [path.name for root in roots for path in root.glob("*") if path.name not in (company, "samples")]
    raise InputError(
        f"There are no questions for the company '{company}'.{suggestion(company, [*known, *_SAMPLES])} "
        f"Looked for {', '.join(map(str, looked_in))}. Put its FAQ there, or name it with faq=FILE."
    )


def read_drafts(faq: Path, context: Context) -> tuple[list[Draft], list[str]]:
    read = read_faq(faq, context)
    drafts, notes = draft_questions(read.entries)
    if not drafts:
        raise InputError(f"No entry of {faq} has an answer. {' '.join(read.notes)}")
    return drafts, [*read.notes, *notes]


def generate_questions(faq: Path, context: Context) -> tuple[list[Case], list[str]]:
    drafts, notes = read_drafts(faq, context)
    return finished(drafts), notes


def file_notes(stored: QuestionFile, where: Location, context: Context) -> Sequence[str]:
    """What the user should know before relying on an existing question file."""
    from ragcheck.cases.update import REVIEW_KEY, describe_changes  # loads the word lists

    file = where.file
    assert file
    notes = (
        [message("question_file.encoding", file=file, encoding=stored.encoding)] if stored.encoding else []
    )
    origin = Origin.read(stored.extra, file)
    faq = _faq_of(where, origin)
    try:
        changed = faq and not (origin and origin.digest == content_digest(faq))
        if faq and changed and (changes := describe_changes(stored, origin, read_drafts(faq, context)[0])):
            keys = shlex.join([f"questions={file}", f"faq={faq}"])
            notes.append(message("question_file.faq_changed", faq=faq, file=file, changes=changes, keys=keys))
    except InputError as error:
        notes.append(message("question_file.faq_unreadable", faq=faq, file=file, error=describe(error)))
    if flagged := [case.id for case in stored.cases if case.extra.get(REVIEW_KEY)]:
        count = message("count.question", n=len(flagged))
        notes.append(message("question_file.needs_review", count=count, ids=listed(flagged)))
    if origin and (reworded := [case.id for case in stored.cases if origin.has_stale_criteria(case)]):
        notes.append(message("question_file.old_criteria", ids=listed(reworded)))
    workbook = file.with_suffix(".xlsx")
    if workbook.exists() and workbook.stat().st_mtime > file.stat().st_mtime:
        notes.append(message("question_file.newer_workbook", workbook=workbook, file=file))
    return notes


def _faq_of(where: Location, origin: Origin | None) -> Path | None:
    return where.faq or (origin.faq if origin and origin.faq.exists() else None)


def _company_folder(root: Path, company: str) -> Path:
    """A Korean folder name that came from macOS is in NFD."""
    decomposed = root / unicodedata.normalize("NFD", company)
    return decomposed if decomposed.is_dir() and not (root / company).is_dir() else root / company


def _is_faq(path: Path) -> bool:
    return path.stem.lower() == "faq" and (path.is_dir() or path.suffix.lower() in (*KNOWN_SUFFIXES, ".zip"))
