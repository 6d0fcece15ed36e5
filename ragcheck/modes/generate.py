"""`mode=generate`: writes a question file, updates one from its FAQ, or converts one, and stops."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from ragcheck.cases.file import QuestionFile, write_questions
from ragcheck.cases.origin import Origin, content_digest
from ragcheck.cases.selection import select
from ragcheck.cases.sources import Location, file_notes, generate_questions, locate, read_drafts, read_stored
from ragcheck.cases.update import RETIRED_KEY, update_questions
from ragcheck.core.context import Context
from ragcheck.core.errors import ExitStatus, InputError, PluginError
from ragcheck.core.folders import QUESTIONS
from ragcheck.core.model import Case
from ragcheck.core.options import checked
from ragcheck.core.settings import Selection
from ragcheck.core.wording import counted, noted
from ragcheck.files.writing import write_bytes

_SUFFIXES = (".json", ".xlsx")


def generate(context: Context) -> int:
    settings = context.settings
    update = checked(settings.config.get("update", False), bool, "update")
    export = checked(settings.config.get("export"), str | None, "export")
    if export and f".{export.lower()}" not in _SUFFIXES and Path(export).suffix.lower() not in _SUFFIXES:
        raise InputError(f"export={export} must be xlsx, json, or a path that ends in .xlsx or .json.")
    where = locate(settings)
    stored = where.file is not None and (where.file.exists() or where.faq is None)
    if update and not stored:
        raise InputError("update=true needs a question file: add questions=FILE, or a company that has one.")
    afresh = not stored or (settings.overwrite and where.faq is not None and not update and not export)
    path = where.file or context.output_folder() / QUESTIONS
    target = _export_path(export, path) if export else path
    for written in {target, path} - ({path} if stored else set()):
        _refuse_overwriting(written, where, context)

    if (afresh or update) and path.suffix.lower() not in _SUFFIXES:
        raise InputError(f"{path} cannot be written: a question file ends in .json or .xlsx. See export=.")

    if afresh:
        questions = _fresh(where, path, context)
    elif update:
        questions = _updated(read_stored(where, settings), where, context)
    else:
        questions = read_stored(where, settings)
        _say(context, file_notes(questions, where, context))
    if afresh or update:
        _write(path, questions, context)
    elif target == path:
        context.terminal.say(
            f"{path} exists, with {counted(len(questions.cases), 'question')}, and is left as it is. "
            "update=true takes over the FAQ's changes, overwrite=true starts afresh, "
            "and export=xlsx makes a workbook."
        )
    if target != path:
        origin = Origin.read(questions.extra, path)
        extra = {**questions.extra, **(origin.as_extra(target) if origin else {})}
        _write(target, QuestionFile(questions.cases, extra), context)
    context.terminal.say(str(target))
    return ExitStatus.OK


def _export_path(export: str, path: Path) -> Path:
    named = f".{export.lower()}"
    return path.with_suffix(named) if named in _SUFFIXES else Path(export).expanduser().absolute()


def _refuse_overwriting(path: Path, where: Location, context: Context) -> None:
    if where.faq and path.resolve() == where.faq.resolve():
        raise InputError(f"{path} is the FAQ itself. Choose another name for the questions.")
    if path.exists() and not context.settings.overwrite:
        raise InputError(f"{path} exists, and may hold edits. Choose another place, or add overwrite=true.")


def _fresh(where: Location, path: Path, context: Context) -> QuestionFile:
    if where.faq is None:
        raise InputError(f"There is no FAQ to make {path} from. Name one with faq=.")
    settings = context.settings
    cases, notes = generate_questions(where.faq, context)
    if settings.count is not None or settings.select != Selection():
        if where.file:
            notes.append("The file holds every question; count and select apply when they are asked.")
        else:
            cases = select(cases, replace(settings.select, paraphrases=0), settings.count)
    _say(context, notes)
    # Marks are taken before the generators run, so that an update treats their work as it does a person's.
    origin = Origin.of(where.faq, cases)
    return QuestionFile(_refined(cases, context), origin.as_extra(path))


def _updated(stored: QuestionFile, where: Location, context: Context) -> QuestionFile:
    assert where.file
    origin = Origin.read(stored.extra, where.file)
    faq = where.faq or (origin.faq if origin else None)
    if faq is None:
        raise InputError(f"{where.file} does not say which FAQ it was made from. Name it with faq=.")
    drafts, notes = read_drafts(faq, context)
    update = update_questions(stored, origin, drafts)
    regenerated = {*update.added, *update.changed} - set(update.flagged)
    refined = {case.id: case for case in _refined([c for c in update.cases if c.id in regenerated], context)}
    changes = [
        *noted("updated.added", update.added, "count.question"),
        *noted("updated.changed", update.changed, "count.question"),
        *noted("updated.flagged", update.flagged, "count.question"),
        *noted("updated.retired", [question["id"] for question in update.retired], "count.question"),
    ]
    _say(context, [*notes, *(changes or ["No entry was added, removed or given another answer."])])
    extra = {**stored.extra, **Origin(faq, content_digest(faq), update.marks).as_extra(where.file)}
    if update.retired:
        earlier = extra.get(RETIRED_KEY)
        extra[RETIRED_KEY] = [*(earlier if isinstance(earlier, list) else ()), *update.retired]
    return QuestionFile([refined.get(case.id, case) for case in update.cases], extra)


def _refined(cases: Sequence[Case], context: Context) -> Sequence[Case]:
    for name, options in context.settings.generators.items() if cases else ():
        generator = context.create("generator", name, options)
        with context.registry.blaming("generator", name):
            cases = list(generator.refine(cases))
            unique = len({case.id for case in cases}) == len(cases)
        if not unique:
            raise PluginError(f"The generator '{name}' gave two questions the same id.")
    return cases


def _write(path: Path, questions: QuestionFile, context: Context) -> None:
    if path.is_file():
        previous = write_bytes(path.with_name(f"{path.stem}.previous{path.suffix}"), path.read_bytes())
        context.terminal.say(f"The file as it was is kept as {previous.name}.")
    write_questions(path, questions.cases, questions.extra)
    context.terminal.say(f"Wrote {counted(len(questions.cases), 'question')} to {path.name}.")


def _say(context: Context, notes: Sequence[str]) -> None:
    for text in notes:
        context.terminal.say(text)
