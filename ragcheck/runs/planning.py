"""Works out what a run will ask, before anything is written or any chat is opened."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from importlib.metadata import version
from pathlib import Path

from ragcheck.analysis.intervals import sample_size
from ragcheck.cases.documents import read_documents
from ragcheck.cases.known import Known, faq_behind
from ragcheck.cases.matching import named_after, with_criteria_from
from ragcheck.cases.replies import read_replies_file
from ragcheck.cases.selection import select, uncovered_note
from ragcheck.cases.sources import QuestionSet, announced_questions
from ragcheck.core.context import Context
from ragcheck.core.errors import InputError
from ragcheck.core.folders import MANIFEST, QUESTIONS
from ragcheck.core.model import Case
from ragcheck.core.outcome import RunInfo
from ragcheck.core.secrets import redacted
from ragcheck.core.settings import Settings
from ragcheck.runs.asking import now
from ragcheck.runs.sharing import copy_captures, is_built_from_faq
from ragcheck.runs.subset import narrow_to_subset
from ragcheck.store.chatlog import ChatLog, Logged, Slot, tidy
from ragcheck.store.folder import clear
from ragcheck.store.known import known_again, typed_source
from ragcheck.store.manifest import Manifest, read_manifest, write_manifest

_LARGE_FAQ = 150


@dataclass(frozen=True)
class Plan:
    """A run that is ready to be stored and started."""

    manifest: Manifest
    replies: Mapping[Slot, Logged] = field(default_factory=dict)  # those that exist already
    generated: QuestionSet | None = None  # questions that are saved nowhere yet

    def store(self, folder: Path, settings: Settings) -> None:
        if (
            self.generated
            and (folder / QUESTIONS).exists()
            and not (folder / MANIFEST).exists()
            and not settings.overwrite
        ):
            raise InputError(
                f"{folder / QUESTIONS} exists and may hold edits. Use it with questions=, set another out=, "
                "or replace it with overwrite=true."
            )
        clear(folder)
        if self.generated:
            self.generated.save(folder / QUESTIONS)
        if self.manifest.info.rescored_from and settings.run:
            copy_captures([logged.reply for logged in self.replies.values()], settings.run, folder)
        write_manifest(folder, self.manifest, settings.composed)
        ChatLog(folder).store(self.replies.items())


def make_plan(context: Context) -> Plan:
    settings = context.settings
    if settings.mode == "rescore":
        return _plan_rescoring(context)
    if settings.run:
        raise InputError(
            "'run' names a stored run for mode=rescore or mode=compare. Add the mode, or use resume=."
        )
    if settings.replies:
        return _plan_recorded(context, settings.replies)
    return _plan_asking(context)


def _plan_asking(context: Context) -> Plan:
    settings = context.settings
    questions = announced_questions(context)
    everything = tuple(questions.cases)
    cases = _selected(context, everything)
    if len(cases) > _LARGE_FAQ and len(cases) == len(everything):
        sizes = ", ".join(f"±{margin} needs {sample_size(margin, len(cases))}" for margin in (0.1, 0.05))
        context.terminal.say(f"A sample may do: of these {len(cases)} questions, {sizes}. Set select.margin.")
    info = replace(
        _info(settings, questions.name),
        sample=questions.sample,
        demo=questions.sample and is_built_from_faq(context),
        notes=tuple(questions.notes),
    )
    copy_to = str(questions.own_file.absolute().parent) if questions.own_file and not settings.out else ""
    known = replace(faq_behind(questions, context), documents=read_documents(context))
    others, unedited = _others(everything, cases), questions.unedited(cases)
    manifest = Manifest(info, cases, others, copy_to, known=known, unedited=unedited)
    return Plan(manifest, generated=questions if questions.generated else None)


def _plan_recorded(context: Context, replies: Path) -> Plan:
    settings = context.settings
    if settings.target.name != "recorded":
        raise InputError(f"'replies' asks no bot, so it does not go with target={settings.target.name}.")
    if settings.repeats > 1:
        raise InputError(
            "'repeats' asks a bot afresh, so it does not go with 'replies'. Repeat the rows instead."
        )
    rows, notes = read_replies_file(replies, settings.adapter.options)
    for note in notes:
        context.terminal.say(note)
    everything = tuple(row.case for row in rows)
    unasked: tuple[Case, ...] = ()
    known, unedited = Known(), frozenset[str]()
    # A company's name alone only labels the run, unless the rows bring no references of their own.
    if settings.questions or settings.faq or (settings.company and not any(c.expected for c in everything)):
        questions = announced_questions(context)
        named = named_after(questions.cases, everything)
        everything, unasked = with_criteria_from(questions.cases, named, context)
        known, unedited = faq_behind(questions, context), questions.unedited(everything)
    known = replace(known.with_answers_of(everything), documents=read_documents(context))
    cases = _selected(context, everything, paraphrases=False)
    recorded = {case.id: row.reply for case, row in zip(everything, rows, strict=True)}
    info = replace(_info(settings, settings.company or replies.stem), url="")
    return Plan(
        Manifest(info, cases, _others(everything, cases) + unasked, known=known, unedited=unedited),
        {(case.id, 0): Logged(tidy(recorded[case.id])) for case in cases},
    )


def _plan_rescoring(context: Context) -> Plan:
    settings = context.settings
    if settings.run is None:
        raise InputError("mode=rescore needs a stored run. Name its folder with run=outputs/RUN.")
    stored = read_manifest(settings.run)
    replies = ChatLog(settings.run).replies
    if not replies:
        raise InputError(f"{settings.run} holds no replies yet. Ask them with resume={settings.run}.")
    cases, others = stored.cases, stored.others
    questions = None
    if source := typed_source(context):
        questions = announced_questions(source)
        cases, others = with_criteria_from(questions.cases, cases, source)
    known = known_again(stored.known, questions, context).with_answers_of(cases)
    unedited = stored.unedited_among(cases) | (questions.unedited(cases) if questions else frozenset())
    if any(key == "count" or key.startswith("select") for key in settings.typed):
        chosen = _selected(context, cases, paraphrases=False)
        cases, others = chosen, _others(cases, chosen) + others
    ids = {case.id for case in cases}
    info = replace(stored.info, rescored_from=str(settings.run), version=version("ragcheck"))
    return Plan(
        Manifest(info, cases, others, known=known, unedited=unedited),
        {slot: logged for slot, logged in replies.items() if slot[0] in ids},
    )


def _selected(context: Context, cases: Sequence[Case], *, paraphrases: bool = True) -> tuple[Case, ...]:
    settings = context.settings
    selection = settings.select if paraphrases else replace(settings.select, paraphrases=0)
    if selection.margin:
        population = len(select(cases, replace(selection, paraphrases=0), None))
        selection = replace(selection, sample=sample_size(selection.margin, population))
        context.terminal.say(
            f"A margin of ±{selection.margin:g} needs {selection.sample} of {population} questions."
        )
    if note := uncovered_note(cases, selection):
        context.terminal.warn(note)
    if selection.only and settings.mode != "rescore":
        return narrow_to_subset(select(cases, selection, None), settings)[: settings.count]
    chosen = tuple(select(cases, selection, settings.count))
    if not chosen:
        raise InputError("No question is selected. Loosen the 'select' settings.")
    return chosen


def _others(everything: Sequence[Case], selected: Sequence[Case]) -> tuple[Case, ...]:
    ids = {case.id for case in selected}
    return tuple(case for case in everything if case.id not in ids)


def _info(settings: Settings, name: str) -> RunInfo:
    return RunInfo(
        name=name,
        started_at=now(),
        target=settings.target.name,
        url=_shown_url(settings),
        subset=" or ".join(settings.select.only),
        repeats=settings.repeats,
        version=version("ragcheck"),
    )


def _shown_url(settings: Settings) -> str:
    """A URL that was filled in from the environment is shown as it was written."""
    written = str(settings.composed.config.get("url"))
    return written if "${" in written else redacted(settings.url or "")
