"""What claims are checked against when stored replies are graded again."""

from collections.abc import Sequence
from dataclasses import replace

from ragcheck.cases.documents import read_documents
from ragcheck.cases.known import Known, faq_behind
from ragcheck.cases.replies import read_replies
from ragcheck.cases.sources import QuestionSet, load_questions
from ragcheck.core.context import Context
from ragcheck.core.model import Case
from ragcheck.core.outcome import RunInfo
from ragcheck.core.settings import Settings
from ragcheck.store.manifest import Manifest, read_manifest


def typed_source(context: Context) -> Context | None:
    """For reading the `questions=` or `faq=` that was typed over a stored run's settings, if one was."""
    settings = context.settings
    questions = settings.questions if "questions" in settings.typed else None
    faq = settings.faq if "faq" in settings.typed else None
    if not questions and "faq" not in settings.typed:
        return None
    return replace(context, settings=replace(settings, questions=questions, faq=faq))


def known_again(stored: Known, questions: QuestionSet | None, context: Context) -> Known:
    """A stored run's FAQ and documents, each replaced if it was typed. `questions` are the typed ones."""
    documents = read_documents(context) if "knowledge" in context.settings.typed else stored.documents
    known = stored
    if questions and (source := typed_source(context)):
        known = faq_behind(questions, source)
        if stored.has_whole_faq and not known.has_whole_faq:  # such a file only changes the criteria
            known = replace(known.with_entries(stored.entries), has_whole_faq=True)
    return replace(known, documents=documents)


def manifest_for(context: Context, cases: Sequence[Case]) -> Manifest:
    """What a run with these settings would grade by, for a mode that grades replies outside one."""
    settings = context.settings
    if settings.run:
        stored, source = read_manifest(settings.run), typed_source(context)
        questions = load_questions(source) if source else None
        known, unedited = known_again(stored.known, questions, context), stored.unedited_among(cases)
    else:
        has_faq = settings.questions or settings.faq or _takes_company_questions(settings)
        questions = load_questions(context) if has_faq else None
        known = faq_behind(questions, context) if questions else Known()
        known, unedited = replace(known, documents=read_documents(context)), frozenset()
    unedited |= questions.unedited(cases) if questions else frozenset()
    return Manifest(RunInfo(), tuple(cases), known=known.with_answers_of(cases), unedited=unedited)


def _takes_company_questions(settings: Settings) -> bool:
    """A company's name only labels rows that bring references of their own."""
    if not (settings.company and settings.replies):
        return False
    return not any(row.case.expected for row in read_replies(settings.replies, settings.adapter.options))
