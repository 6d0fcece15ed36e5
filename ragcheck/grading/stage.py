"""Gives a failed result its stage, and the advice that follows from it. No verdict changes."""

from dataclasses import replace

from ragcheck.core.assessment import Assessment
from ragcheck.core.messages import catalogue, message, sentences
from ragcheck.core.model import Cause, Result, Stage, StageEvidence, Verdict
from ragcheck.facts.retrieved import carries_text
from ragcheck.grading.faults import faults_of
from ragcheck.grading.source_reading import Finder, Readers
from ragcheck.grading.tracing import Finding, Tracer
from ragcheck.text.normal import language_of, squeeze

_OF_CONDUCT = (Cause.EXPECTATION_UNMET, Cause.OTHER_LANGUAGE)  # no document could have prevented these
_OF_ASKING = (Cause.NO_FOLLOW_UP, Cause.ASKED_BACK)


def may_have_stage(result: Result) -> bool:
    is_failure = result.verdict in (Verdict.PARTIAL, Verdict.FAIL)
    return is_failure and any(map(carries_text, result.parts.sources))


def with_stage(result: Result, assessment: Assessment, readers: Readers) -> Result:
    """For a result that `may_have_stage`."""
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
    finding = Tracer(faults, Finder(faults, texts, readers)).finding()
    wanted = language_of(faults.case.expected or faults.case.question)
    if finding.stage is Stage.RETRIEVAL and wanted not in ("", *map(language_of, texts.values())):
        return result  # they may well hold the fact, in words that cannot be compared
    return replace(
        result, stage=finding.stage, stage_evidence=finding.evidence, advice=_advice(result, finding)
    )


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
