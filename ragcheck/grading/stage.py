"""Gives a failed result its stage, and the advice that follows from it. No verdict changes."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from ragcheck.core.assessment import Assessment
from ragcheck.core.errors import describe
from ragcheck.core.messages import catalogue, message, sentences
from ragcheck.core.model import Case, Cause, Result, Stage, StageEvidence, Verdict
from ragcheck.core.terminal import Terminal
from ragcheck.core.wording import shortened
from ragcheck.facts.retrieved import Sought, carries_text
from ragcheck.grading.faults import faults_of
from ragcheck.grading.source_reading import Finder, Readers
from ragcheck.grading.tracing import Finding, Tracer
from ragcheck.text.normal import language_of, squeeze

_OF_CONDUCT = (Cause.EXPECTATION_UNMET, Cause.OTHER_LANGUAGE)  # no document could have prevented these
_OF_ASKING = (Cause.NO_FOLLOW_UP, Cause.ASKED_BACK)
_QUIET_BELOW = 20  # failures: fewer need no progress bar


def with_stages(
    results: Sequence[Result], assessments: Sequence[Assessment], readers: Readers, terminal: Terminal
) -> list[Result]:
    """Each result has its assessment at the same position."""
    staged = list(results)
    traced = [index for index, result in enumerate(results) if _may_have_stage(result)]
    shown_on = terminal if len(traced) >= _QUIET_BELOW else Terminal(quiet=True)
    with shown_on.progress("Reading sources", len(traced)) as advance:
        for index in traced:
            try:
                staged[index] = _with_stage(results[index], assessments[index], readers)
            except Exception as error:  # the verdict stands without a stage
                question = shortened(results[index].case.question)
                terminal.warn(f"The sources of '{question}' were not read: {describe(error)}")
            advance()
    return staged


def _may_have_stage(result: Result) -> bool:
    is_failure = result.verdict in (Verdict.PARTIAL, Verdict.FAIL)
    return is_failure and any(map(carries_text, result.parts.sources))


def _with_stage(result: Result, assessment: Assessment, readers: Readers) -> Result:
    texts = {
        position: source
        for position, source in enumerate(result.parts.sources)
        # "I cannot log in." reads as a statement, and is the title of an entry.
        if carries_text(source) and squeeze(source) not in readers.titles
    }
    if not texts:
        return result
    if _is_of_conduct(result):
        return replace(result, stage=Stage.GENERATION, stage_evidence=StageEvidence())
    faults = faults_of(result, assessment)
    finder = Finder(faults, texts, readers)
    finding = Tracer(faults, finder).finding()
    if finding.stage is Stage.RETRIEVAL and _may_hold_unseen(faults.case, finder, texts.values()):
        return result
    return replace(
        result, stage=finding.stage, stage_evidence=finding.evidence, advice=_advice(result, finding)
    )


def _may_hold_unseen(case: Case, finder: Finder, sources: Iterable[str]) -> bool:
    """Words cannot show that a source lacks the fact in another language, or lacks a bare "Yes"."""
    if language_of(case.expected or case.question) not in ("", *map(language_of, sources)):
        return True
    return bool(case.expected) and not Sought.of(case.expected).tokens and bool(finder.on_subject)


def _is_of_conduct(result: Result) -> bool:
    """The fault lies in how the bot behaved. A scorer's own cause, such as rudeness, counts as that."""
    main = result.causes[0]
    return main in _OF_CONDUCT or not isinstance(main, Cause) or result.causes == (Cause.NO_FOLLOW_UP,)


def _advice(result: Result, finding: Finding) -> str:
    cause = finding.cause or result.causes[0]
    if cause in _OF_ASKING and finding.stage is Stage.GENERATION:
        return result.advice
    key = f"advice_{finding.stage}.{cause}"
    advice = message(key if key in catalogue("en") else f"advice_{finding.stage}.any")
    return sentences(advice, result.advice if cause is Cause.NO_FOLLOW_UP else "")
