"""Gathers the replies that a team has judged: from a replies file, a report's decisions, or both."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from ragcheck.analysis.overrules import apply_overrules, read_overrules
from ragcheck.calibration.labels import VERDICTS, find_field, read_labels
from ragcheck.calibration.options import CalibrateOptions
from ragcheck.cases.matching import with_criteria_from
from ragcheck.cases.replies import RecordedRow, read_replies_file
from ragcheck.cases.selection import select
from ragcheck.cases.sources import announced_questions
from ragcheck.core.context import Context
from ragcheck.core.errors import InputError
from ragcheck.core.model import Answered, Case, Result, Verdict
from ragcheck.core.wording import counted
from ragcheck.files.names import squeeze
from ragcheck.store.chatlog import ChatLog, tidy
from ragcheck.store.manifest import read_manifest
from ragcheck.store.results import read_results


@dataclass(frozen=True)
class Example:
    """A reply, with the team's verdict if it has one."""

    answered: Answered
    label: Verdict | None = None
    group: str = ""  # as the file gives it


@dataclass(frozen=True)
class Examples:
    """The judged replies, and the questions around them."""

    answered: Sequence[Answered]
    labels: Sequence[Verdict]
    groups: Sequence[int]  # the same for all replies to one question
    cases: Sequence[Case]  # every question, judged or not, so that a reply to another entry is recognised
    notes: Sequence[str]


def gather(context: Context, options: CalibrateOptions) -> Examples:
    settings = context.settings
    notes: list[str] = []
    # A run that was made from a replies file still names it, but holds the replies itself.
    from_run = settings.run and settings.overrules and "replies" not in settings.typed
    if settings.run and from_run:
        examples = _stored(settings.run, options.accept_rest)
    elif settings.replies:
        examples = _recorded(context, settings.replies, options, notes)
    elif settings.overrules:
        examples = _decided_alone(settings.overrules)
    else:
        raise InputError(
            "mode=calibrate needs your own verdicts: replies= with a 'verdict' field, or overrules= with "
            "the decisions saved from a report (and run= with that report's folder)."
        )
    if settings.overrules and (from_run or settings.replies):
        examples = _with_decisions(examples, settings.overrules, context)
    if settings.overrules and not options.accept_rest:
        notes.append(
            "Decisions are mostly made on verdicts that looked wrong, so agreement over all replies is "
            "likely higher, and a fit leans towards those cases. If you read the whole report, "
            "set calibrate.accept_rest=true, with run=."
        )
    examples, others = _with_criteria(examples, context, stored=bool(from_run))
    cases = [example.answered.case for example in examples]
    if not settings.run:
        chosen = {case.id for case in select(cases, replace(settings.select, paraphrases=0), settings.count)}
        examples = [example for example in examples if example.answered.case.id in chosen]
    judged = [example for example in examples if example.label]
    if not judged:
        raise InputError("No reply has a verdict of yours, so there is nothing to compare the grader with.")
    if len(judged) < len(examples):
        notes.append(f"Left out, with no verdict of yours: {counted(len(examples) - len(judged), 'reply')}.")
    return Examples(
        [example.answered for example in judged],
        [example.label for example in judged if example.label],
        _groups(judged),
        [*cases, *others],
        notes,
    )


def _stored(run: Path, accept_verdicts: bool) -> list[Example]:
    cases = {case.id: case for case in read_manifest(run).cases}
    results = read_results(run).results if accept_verdicts else ()
    accepted = {(r.case.id, r.repeat): r.verdict for r in results if r.verdict in VERDICTS}
    return [
        Example(Answered(cases[case_id], logged.reply, repeat), accepted.get((case_id, repeat)))
        for (case_id, repeat), logged in ChatLog(run).replies.items()
        if case_id in cases
    ]


def _recorded(context: Context, path: Path, options: CalibrateOptions, notes: list[str]) -> list[Example]:
    rows, file_notes = read_replies_file(path, context.settings.adapter.options)
    notes += file_notes
    if context.settings.overrules and not options.label and not find_field([r.labels for r in rows], options):
        return [_example(row, None) for row in rows]
    labels = read_labels({row.case.id: row.labels for row in rows}, options, path)
    notes.append(labels.note)
    return [_example(row, label) for row, label in zip(rows, labels.verdicts, strict=True)]


def _decided_alone(path: Path) -> list[Example]:
    """A file of decisions is also a replies file. Of two decisions on one reply, the later wins."""
    overrules = read_overrules(path)
    if not overrules:
        raise InputError(f"{path} holds no decisions. Mark some verdicts in the report, and save them again.")
    rows, _ = read_replies_file(path, {})
    if len(rows) != len(overrules):
        raise InputError(
            f"{path} has a decision without a question. Save the decisions from the report again."
        )
    latest = {o.subject: _example(row, o.verdict) for row, o in zip(rows, overrules, strict=True)}
    return list(latest.values())


def _example(row: RecordedRow, label: Verdict | None) -> Example:
    group = row.labels.get("group")
    return Example(Answered(row.case, tidy(row.reply)), label, "" if group is None else str(group))


def _with_decisions(examples: Sequence[Example], path: Path, context: Context) -> list[Example]:
    ungraded = [Result(e.answered.case, e.answered.reply, Verdict.UNKNOWN, None) for e in examples]
    decided, unmatched = apply_overrules(ungraded, read_overrules(path))
    if unmatched:
        more = f" The same goes for {len(unmatched) - 1:,} more." if len(unmatched) > 1 else ""
        context.terminal.warn(unmatched[0] + more)
    return [
        replace(example, label=result.verdict) if result.overruled else example
        for example, result in zip(examples, decided, strict=True)
    ]


def _with_criteria(
    examples: Sequence[Example], context: Context, stored: bool
) -> tuple[list[Example], Sequence[Case]]:
    """The examples, graded as a run would grade them, and the questions that none of them answers."""
    settings = context.settings
    asked = [example.answered.case for example in examples]
    if settings.run and not settings.typed & {"questions", "faq"}:
        manifest = read_manifest(settings.run)
        if stored:
            return list(examples), manifest.others
        questions: Sequence[Case] = manifest.cases + manifest.others
    elif settings.questions or settings.faq or (settings.company and not any(c.expected for c in asked)):
        alone = replace(settings, questions=None) if "faq" in settings.typed and settings.run else settings
        questions = announced_questions(replace(context, settings=alone)).cases
    else:
        return list(examples), ()
    cases, others = with_criteria_from(questions, asked, context)
    joined = zip(examples, cases, strict=True)
    return [replace(e, answered=replace(e.answered, case=case)) for e, case in joined], others


def _groups(examples: Sequence[Example]) -> list[int]:
    """Replies belong together if they share a wording, an FAQ entry or a `group`, even by way of others."""
    parents = list(range(len(examples)))

    def root(index: int) -> int:
        while parents[index] != index:
            parents[index] = parents[parents[index]]
            index = parents[index]
        return index

    first_with: dict[tuple[int, str], int] = {}
    for index, example in enumerate(examples):
        case = example.answered.case
        for key in enumerate((squeeze(case.question), case.cluster, example.group)):
            if key[1]:
                parents[root(index)] = root(first_with.setdefault(key, index))
    numbers: dict[int, int] = {}
    return [numbers.setdefault(root(index), len(numbers)) for index in range(len(examples))]
