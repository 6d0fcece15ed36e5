"""Finds the questions that the settings name, and generates them where there are none yet."""

import shlex
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from ragcheck.cases.building import Draft, draft_questions, finished
from ragcheck.cases.file import QuestionFile, read_question_file, write_questions
from ragcheck.cases.origin import Origin, content_digest
from ragcheck.core.context import Context
from ragcheck.core.errors import InputError, suggestion
from ragcheck.core.model import Case
from ragcheck.core.paths import sample_folder
from ragcheck.core.settings import Settings
from ragcheck.core.wording import counted, listed
from ragcheck.faq.reading import read_faq
from ragcheck.files.source import KNOWN_SUFFIXES

QUESTION_FILE = "test-questions.json"
_SAMPLES = ("kamoa", "kmong")


@dataclass(frozen=True)
class QuestionSet:
    cases: list[Case]
    name: str  # the company, else the file's stem
    own_file: Path | None = None  # the question file, if it is the user's own
    sample: bool = False
    generated: bool = False  # made afresh, and saved nowhere yet
    notes: tuple[str, ...] = ()
    origin: Origin | None = None

    def save(self, path: Path) -> Path:
        """Write generated questions, with the record of their FAQ that an update needs."""
        return write_questions(path, self.cases, self.origin.as_extra(path) if self.origin else None)


@dataclass(frozen=True)
class Location:
    name: str
    file: Path | None = None  # the user's question file, or where it is to be saved
    faq: Path | None = None
    sample: bool = False


def load_questions(context: Context) -> QuestionSet:
    where = locate(context.settings)
    if where.file and (where.file.exists() or context.settings.questions or not where.faq):
        stored = read_question_file(where.file)
        cases = finished([Draft(case) for case in stored.cases])
        return QuestionSet(cases, where.name, where.file, notes=tuple(file_notes(stored, where, context)))
    assert where.faq
    cases, notes = generate_questions(where.faq, context)
    origin = Origin.of(where.faq, cases)
    if where.file:
        try:
            if not where.file.exists():  # a parallel job may have saved the same questions meanwhile
                write_questions(where.file, cases, origin.as_extra(where.file))
        except InputError:
            notes.append(f"{where.file} cannot be written, so the questions are kept with the run only.")
        else:
            notes.append(f"Saved {counted(len(cases), 'question')} to {where.file}, where you can edit them.")
            return QuestionSet(cases, where.name, where.file, notes=tuple(notes))
    return QuestionSet(
        cases, where.name, None, where.sample, generated=True, notes=tuple(notes), origin=origin
    )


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
    file = folder / QUESTION_FILE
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
    from ragcheck.cases.update import REVIEW_KEY, describe_changes

    assert where.file
    notes = []
    origin = Origin.read(stored.extra, where.file)
    faq = where.faq or (origin.faq if origin and origin.faq.exists() else None)
    try:
        changed = faq and not (origin and origin.digest == content_digest(faq))
        if faq and changed and (changes := describe_changes(stored, origin, read_drafts(faq, context)[0])):
            files = shlex.join([f"questions={where.file}", f"faq={faq}"])
            notes.append(
                f"{faq} has changed since {where.file} was made: {changes}. To take that over and keep your "
                f"edits, run: ragcheck mode=generate update=true {files}"
            )
    except InputError as error:
        notes.append(f"{faq} may have changed since {where.file} was made, but cannot be read. {error}")
    if flagged := [case.id for case in stored.cases if case.extra.get(REVIEW_KEY)]:
        notes.append(
            f"The FAQ's answer changed for {counted(len(flagged), 'question')}: {listed(flagged)}. "
            f"Check the criteria, then clear '{REVIEW_KEY}'."
        )
    if origin and (reworded := [case.id for case in stored.cases if origin.has_stale_criteria(case)]):
        notes.append(
            f"'expected' was edited, but not the criteria that are scored, in: {listed(reworded)}. "
            "Edit them too, or delete them to have new ones generated."
        )
    workbook = where.file.with_suffix(".xlsx")
    if workbook.exists() and workbook.stat().st_mtime > where.file.stat().st_mtime:
        notes.append(
            f"{workbook} is newer than {where.file}, which is used. To use it, set questions={workbook}."
        )
    return notes


def _company_folder(root: Path, company: str) -> Path:
    """A Korean folder name that came from macOS is in NFD."""
    decomposed = root / unicodedata.normalize("NFD", company)
    return decomposed if decomposed.is_dir() and not (root / company).is_dir() else root / company


def _is_faq(path: Path) -> bool:
    return path.stem.lower() == "faq" and (path.is_dir() or path.suffix.lower() in (*KNOWN_SUFFIXES, ".zip"))
