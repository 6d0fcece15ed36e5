"""`mode=doctor`: checks the set-up without sending a question."""

import platform
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from importlib.metadata import version

from ragcheck.cases.documents import read_documents
from ragcheck.cases.sources import QuestionSet, load_questions
from ragcheck.core.assessor import wanted_grader
from ragcheck.core.components import Check, Target
from ragcheck.core.context import Context
from ragcheck.core.errors import ExitStatus, GraderUnavailableError, RagcheckError
from ragcheck.core.settings import Choice
from ragcheck.core.terminal import Terminal
from ragcheck.grading.pipeline import Grading
from ragcheck.runs.asking import run_async
from ragcheck.runs.job import build_target


def doctor(context: Context) -> int:
    settings, terminal = context.settings, context.terminal
    terminal.say(f"ragcheck {version('ragcheck')} on Python {platform.python_version()}")
    checks, questions = [], None
    if settings.company or settings.faq or settings.questions:
        try:
            questions = load_questions(context)
            checks.append(Check("Questions", True, f"{len(questions.cases)} can be asked."))
        except RagcheckError as error:
            checks.append(Check("Questions", False, str(error)))
    checks += [
        _check_grader(context),
        _check_scorers(context),
        *_check_knowledge(context),
        *_check_target(context, questions),
    ]
    for check in checks:
        line = f"{'ok' if check.ok else 'FAILED':<7}{check.name}{': ' if check.detail else ''}{check.detail}"
        terminal.say(line, "" if check.ok else "red")
    if settings.target.name == "auto":
        terminal.say("To check that your bot's page loads as well, add url=.")
    return ExitStatus.OK if all(check.ok for check in checks) else ExitStatus.BAD_INPUT


def _check_grader(context: Context) -> Check:
    choice = context.settings.grader
    try:
        name = wanted_grader(choice)
        if name not in ("auto", "model"):
            return Check("Grader", True, context.chosen_grader.name)
        with _without_downloads():
            replace(context, terminal=Terminal(quiet=True)).create("grader", "model", choice.options)
    except GraderUnavailableError as error:
        if choice.options.get("folder"):
            return Check("Grader", False, str(error))
        otherwise = "takes the rules" if name == "auto" else "stops before its first chat"
        detail = f"the model is not at hand. A run downloads it once, and {otherwise} if it cannot."
        return Check("Grader", True, detail)
    except RagcheckError as error:
        return Check("Grader", False, str(error))
    return Check("Grader", True, "the model is at hand.")


@contextmanager
def _without_downloads() -> Iterator[None]:
    from huggingface_hub import constants  # slow to import

    before, constants.HF_HUB_OFFLINE = constants.HF_HUB_OFFLINE, True
    try:
        yield
    finally:
        constants.HF_HUB_OFFLINE = before


def _check_knowledge(context: Context) -> Sequence[Check]:
    try:
        size = sum(len(document.text) for document in read_documents(context))
    except RagcheckError as error:
        return [Check("Knowledge", False, str(error))]
    return [Check("Knowledge", True, f"{size:,} characters.")] if size else []


def _check_scorers(context: Context) -> Check:
    try:
        # With the rules, so that nothing is downloaded.
        Grading(replace(context, settings=replace(context.settings, grader=Choice("rules"))), ())
    except RagcheckError as error:
        return Check("Scorers", False, str(error))
    return Check("Scorers", True, ", ".join(context.settings.scorers))


def _check_target(context: Context, questions: QuestionSet | None) -> Sequence[Check]:
    if context.settings.target.name == "auto":
        # With no bot named, the browser can still be checked.
        web = context.registry.configured("target", "web")
        context = replace(context, settings=replace(context.settings, target=web))
    name = context.settings.target.name
    try:
        sample = context.settings.company if questions and questions.sample else None
        target = build_target(context, questions.cases if questions else (), sample)
        with context.registry.blaming("target", name):
            return run_async(_diagnose(target))
    except RagcheckError as error:
        return [Check(f"Target {name}", False, str(error))]


async def _diagnose(target: Target) -> Sequence[Check]:
    try:
        return await target.diagnose()
    finally:
        await target.close()
