"""From replies to results: assess, let reviewers revise, score, decide, diagnose."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

from ragcheck.core.assessment import Assessment
from ragcheck.core.context import Context
from ragcheck.core.model import Answered, Case, Cause, Evidence, Result, Score, Verdict
from ragcheck.core.parallel import map_in_parallel
from ragcheck.facts.rules.assess import fact_of
from ragcheck.facts.rules.certainty import is_sure
from ragcheck.facts.rules.forbidden import forbidden_claims
from ragcheck.facts.rules.other_entry import EntryIndex
from ragcheck.facts.rules.references import best_reading
from ragcheck.facts.rules.reply_kind import is_handoff, is_service_notice
from ragcheck.grading.credit import AssessingScorer
from ragcheck.grading.diagnosis import ADVICE, ERROR_REASONS, Diagnosis, contradiction_evidence, diagnose
from ragcheck.grading.expectation import check_expectation
from ragcheck.grading.memory import sparing_collections, trimmed
from ragcheck.grading.panel import Panel
from ragcheck.grading.verdict import FOLLOWUP, Rulings, decide
from ragcheck.text.normal import nfc
from ragcheck.text.phrases import find_phrase

_OFF_TOPIC = 0.4  # a notice that states more of the answer than this is the answer
_STRAY_CREDIT = 0.2


class _Reading(NamedTuple):
    case: Case | None  # only if another reference than its own fits best
    assessment: Assessment
    other_entry: str


@dataclass(slots=True)
class _Sheet:
    """One reply on its way to a result."""

    answered: Answered
    text: str
    case: Case  # with the reference that fits the reply best as `expected`
    assessment: Assessment
    other_entry: str = ""
    scores: dict[str, Score] = field(default_factory=dict)


class Grader:
    """`cases` is the whole question file, so that a reply to another entry can be named."""

    def __init__(self, context: Context, cases: Sequence[Case]) -> None:
        self._settings = context.settings
        self._panel = Panel(context)
        self._entries = EntryIndex(cases)

    @property
    def stopped(self) -> str:
        """The message, if a scorer raised `StopRun`."""
        return self._panel.stopped

    def usage(self) -> dict[str, Mapping[str, Any]]:
        return self._panel.usage()

    def grade(self, answered: Sequence[Answered]) -> list[Result]:
        with sparing_collections():
            opened = list(map(_open, answered, map_in_parallel(self._read, answered)))
        sheets = {index: sheet for index, sheet in enumerate(opened) if isinstance(sheet, _Sheet)}
        first, later = (self._panel.names(only_when_unsure=unsure) for unsure in (False, True))
        self._score(list(sheets.values()), first)
        results = [self._result(item) if isinstance(item, _Sheet) else item for item in opened]
        if later:
            doubtful = {index: sheet for index, sheet in sheets.items() if not results[index].sure}
            self._score(list(doubtful.values()), later)
            for index, sheet in doubtful.items():
                results[index] = self._second_result(sheet, later)
        return results

    def _read(self, answered: Answered) -> _Reading | Cause:
        """The slow part of grading, which may run in another process. A cause means no reply."""
        text = nfc(answered.reply.text)
        if answered.reply.error or not text.strip():
            return answered.reply.error or Cause.NO_REPLY
        if is_only_notice(answered.case, text):
            return Cause.SERVICE_NOTICE
        case, assessment = best_reading(answered.case, text)
        other_entry = ""
        if assessment.facts and assessment.kind.answers:
            other_entry = self._entries.answered_by(text, answered.case, assessment)
        if other_entry:
            # Its values and denials are about that entry; what it shares with this one is chance.
            facts = tuple(
                replace(check, credit=min(check.credit, _STRAY_CREDIT)) for check in assessment.facts
            )
            assessment = replace(assessment, facts=facts, conflicts=())
        kept = assessment if self._panel.has_reviewer else trimmed(assessment)
        return _Reading(None if case is answered.case else case, kept, other_entry)

    def _score(self, sheets: Sequence[_Sheet], names: Sequence[str]) -> None:
        for name in names:
            self._panel.prepare(name, [(sheet.answered.case, sheet.text) for sheet in sheets])
            reviewed = self._panel.review(name, [(s.case, s.text, s.assessment) for s in sheets])
            for sheet, assessment in zip(sheets, reviewed, strict=True):
                sheet.assessment = assessment
        for name, scorer in self._panel.scorers.items():
            is_assessing = isinstance(scorer, AssessingScorer)  # run again, as a reviewer may have spoken
            for sheet in sheets if name in names or is_assessing else ():
                case = sheet.case if is_assessing else sheet.answered.case
                if score := self._panel.score(name, case, sheet.text, sheet.assessment):
                    sheet.scores[name] = score

    def _weights(self, case: Case) -> Mapping[str, float]:
        settings = self._settings
        if not case.weights or "weights" in settings.typed:
            return settings.weights
        own = {name: w for name, w in case.weights.items() if f"weights.{name}" not in settings.typed}
        return {**settings.weights, **own}

    def _result(self, sheet: _Sheet) -> Result:
        case, assessment, kind = sheet.answered.case, sheet.assessment, sheet.assessment.kind
        weights = self._weights(case)
        counted = {name: score for name, score in sheet.scores.items() if weights.get(name, 0) > 0}
        forbidden = forbidden_claims(case, sheet.text)
        expectation = check_expectation(case, kind)
        contradictions = [] if expectation else contradiction_evidence(case, sheet.text, assessment)
        rulings = Rulings(
            should_ask=case.should_ask and not case.turns,
            contradicted=bool(forbidden or contradictions),
            expectation_met=expectation.met if expectation else None,
        )
        values = {name: score.value for name, score in sheet.scores.items()}
        score, verdict = decide(values, weights, self._settings.thresholds, rulings)
        failed = next((name for name, outcome in counted.items() if outcome.failed), None)
        sure = True
        if expectation and not forbidden:
            diagnosis = Diagnosis(() if expectation.met else (Cause.EXPECTATION_UNMET,), expectation.reason)
            sure = expectation.sure
        elif failed and not expectation:
            score, verdict = None, Verdict.ERROR
            diagnosis = Diagnosis(
                (Cause.SCORER_ERROR,), f"The scorer '{failed}' failed. {counted[failed].reason}"
            )
        elif score is None:
            diagnosis = Diagnosis((Cause.NO_CRITERIA,), "There is nothing to judge this reply by.")
        else:
            asked = rulings.should_ask and values.get(FOLLOWUP) == 1
            diagnosis = self._diagnosis(sheet, verdict, counted, forbidden, asked)
            is_plain_case = bool(forbidden or sheet.other_entry or (asked and verdict is Verdict.PASS))
            sure = is_plain_case or is_sure(case, assessment, score, verdict, self._settings.thresholds)
        return Result(
            case,
            sheet.answered.reply,
            verdict,
            score,
            sheet.answered.repeat,
            sure=sure,
            causes=diagnosis.causes,
            reason=diagnosis.reason,
            advice=diagnosis.advice,
            scores={name: _quoting(outcome, case, sheet) for name, outcome in sheet.scores.items()},
            evidence=(*forbidden, *contradictions),
            handed_off=kind.hands_off or any(map(is_handoff, sheet.answered.reply.earlier)),
            declined=kind.declines and not kind.answers,
            other_entry=sheet.other_entry if Cause.ANSWERED_OTHER_ENTRY in diagnosis.causes else "",
        )

    def _diagnosis(
        self,
        sheet: _Sheet,
        verdict: Verdict,
        counted: Mapping[str, Score],
        forbidden: Sequence[Evidence],
        asked: bool,
    ) -> Diagnosis:
        if verdict is not Verdict.PASS:
            return diagnose(sheet.case, sheet.text, sheet.assessment, counted, forbidden, sheet.other_entry)
        if asked:
            return Diagnosis((), sheet.scores[FOLLOWUP].reason)
        return Diagnosis(
            (), " ".join(s.reason for name, s in counted.items() if name != FOLLOWUP and s.reason)
        )

    def _second_result(self, sheet: _Sheet, asked: Sequence[str]) -> Result:
        """A doubt is settled once a weighted second opinion lands on the verdict's side of passing."""
        result = self._result(sheet)
        weights = self._weights(result.case)
        opinions = [
            score.value >= self._settings.thresholds.passing
            for name in asked
            if (score := sheet.scores.get(name)) and score.value is not None and weights.get(name, 0) > 0
        ]
        if not opinions or result.score is None:
            return result
        passed = result.verdict is Verdict.PASS
        return replace(result, sure=all(opinion == passed for opinion in opinions))


def is_only_notice(case: Case, text: str) -> bool:
    """Whether the channel sent a notice in place of an answer. The right answer may read like one."""
    if not is_service_notice(text):
        return False
    text = nfc(text)
    plain = [criterion for criterion in case.criteria.every if not fact_of(criterion)]
    found = sum(any(find_phrase(spelling, text) for spelling in criterion.spellings) for criterion in plain)
    if plain and found / len(plain) >= _OFF_TOPIC:
        return False
    signals = best_reading(case, text)[1].signals
    return signals["overall"] < _OFF_TOPIC and not signals["quotation"]


def _open(answered: Answered, reading: _Reading | Cause) -> _Sheet | Result:
    if isinstance(reading, Cause):
        return _error(answered, reading)
    case = reading.case or answered.case
    return _Sheet(answered, nfc(answered.reply.text), case, reading.assessment, reading.other_entry)


def _quoting(score: Score, case: Case, sheet: _Sheet) -> Score:
    """Graded by another reference, a score may quote text that `expected` does not hold."""
    if sheet.case is case:
        return score
    evidence = (
        e if e.expected_quote in case.expected else replace(e, expected_quote="") for e in score.evidence
    )
    return replace(score, evidence=tuple(evidence))


def _error(answered: Answered, cause: Cause) -> Result:
    reply = answered.reply
    return Result(
        answered.case,
        reply,
        Verdict.ERROR,
        None,
        answered.repeat,
        causes=(cause,),
        reason=reply.detail or ERROR_REASONS.get(cause, "The bot could not be asked."),
        advice=ADVICE[cause],
        handed_off=any(map(is_handoff, (reply.text, *reply.earlier))),
    )
