"""From replies to results: assess, score, decide, diagnose."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from ragcheck.core.assessment import Assessment
from ragcheck.core.assessor import Assessor
from ragcheck.core.context import Context
from ragcheck.core.errors import StopRun, describe
from ragcheck.core.knowledge import Knowledge
from ragcheck.core.messages import message
from ragcheck.core.model import Answered, Case, Cause, Reply, Result, Score, Verdict
from ragcheck.core.parallel import sparing_collections
from ragcheck.facts.notices import is_only_notice
from ragcheck.facts.rules.reply_kind import is_handoff
from ragcheck.grading.diagnosis import Diagnosis, contradiction_evidence, explain_pass, explain_shortfall
from ragcheck.grading.expectation import check_expectation
from ragcheck.grading.scoring import Scorers
from ragcheck.grading.verdict import Rulings, decide, weights_for
from ragcheck.text.normal import nfc


@dataclass(slots=True)
class _Sheet:
    """One reply on its way to a result."""

    answered: Answered
    text: str
    assessment: Assessment
    scores: dict[str, Score] = field(default_factory=dict)


class Grading:
    """Grades a run's replies. `cases` is the whole question file, which the grader takes as the FAQ."""

    def __init__(self, context: Context, cases: Sequence[Case], knowledge: Knowledge | None = None) -> None:
        knowledge = knowledge or Knowledge.of(cases)
        self._context = replace(context, cases=tuple(cases), knowledge=knowledge, assessor=Assessor())
        self._settings = context.settings
        self._scorers = Scorers(self._context)
        self.chosen = self._context.chosen_grader
        self._grader = self.chosen.grader
        self._grader_stopped = ""

    @property
    def stopped(self) -> str:
        """The message, if the grader or a scorer raised `StopRun`."""
        return self._grader_stopped or next(iter(self._scorers.halted.values()), "")

    def usage(self) -> dict[str, Mapping[str, Any]]:
        return self._scorers.usage()

    def grade(self, answered: Sequence[Answered]) -> list[Result]:
        errors = [capture_error(item.case, item.reply) for item in answered]
        graded = iter(self._grade([a for a, error in zip(answered, errors, strict=True) if not error]))
        return [
            _error(item, error, item.reply.detail) if error else next(graded)
            for item, error in zip(answered, errors, strict=True)
        ]

    def _grade(self, answered: Sequence[Answered]) -> list[Result]:
        try:
            with sparing_collections():
                return self._results(self._assess(answered))
        except Exception as error:  # the grader's, since a scorer's is caught where it is called
            self._grader_stopped = describe(error) if isinstance(error, StopRun) else ""
            reason = message("reason.grader_failed", error=describe(error))
            return [_error(item, Cause.SCORER_ERROR, reason) for item in answered]
        finally:
            self._context.assessor.forget()

    def _assess(self, answered: Sequence[Answered]) -> list[_Sheet]:
        replies = [(item.case, nfc(item.reply.text)) for item in answered]
        assessments = self._grader.assess_all(replies, self._context.cases)
        sheets = []
        for item, (case, text), assessment in zip(answered, replies, assessments, strict=True):
            if not isinstance(assessment, Assessment):
                raise TypeError("`assess` must return a ragcheck.Assessment")
            if item.reply.handed_off:
                assessment = replace(assessment, kind=replace(assessment.kind, hands_off=True))
            self._context.assessor.keep(case, text, assessment)
            sheets.append(_Sheet(item, text, assessment))
        return sheets

    def _results(self, sheets: Sequence[_Sheet]) -> list[Result]:
        self._score(sheets, self._scorers.names(only_when_unsure=False))
        results = [self._result(sheet) for sheet in sheets]
        if later := self._scorers.names(only_when_unsure=True):
            doubtful = [index for index, result in enumerate(results) if not result.sure]
            self._score([sheets[index] for index in doubtful], later)
            for index in doubtful:
                results[index] = self._second_result(sheets[index], later)
        return results

    def _score(self, sheets: Sequence[_Sheet], names: Sequence[str]) -> None:
        replies = [(sheet.answered.case, sheet.text) for sheet in sheets]
        for name in names:
            for sheet, score in zip(sheets, self._scorers.score_all(name, replies), strict=True):
                if score:
                    sheet.scores[name] = score

    def _result(self, sheet: _Sheet) -> Result:
        case, reply, assessment = sheet.answered.case, sheet.answered.reply, sheet.assessment
        kind = assessment.kind
        weights = weights_for(case, self._settings)
        counted = {name: s for name, s in sheet.scores.items() if weights.get(name, 0) > 0 or s.ruling}
        expectation = check_expectation(case, kind)
        contradictions = [] if expectation else contradiction_evidence(case, sheet.text, assessment)
        evidence = (*assessment.forbidden, *contradictions)
        rulings = Rulings(bool(evidence), expectation.met if expectation else None)
        score, verdict = decide(sheet.scores, weights, self._settings.thresholds, rulings)
        ruled = {outcome.ruling for outcome in counted.values()}
        failed = next((name for name, outcome in counted.items() if outcome.failed), None)
        is_barred = bool(assessment.forbidden) or "fail" in ruled
        sure = True
        if expectation and not is_barred:
            diagnosis = Diagnosis(() if expectation.met else (Cause.EXPECTATION_UNMET,), expectation.reason)
            sure = expectation.sure
        elif failed and not expectation:
            score, verdict = None, Verdict.ERROR
            reason = message("reason.scorer_failed", scorer=failed, error=counted[failed].reason)
            diagnosis = Diagnosis((Cause.SCORER_ERROR,), reason)
        elif score is None:
            diagnosis = Diagnosis((Cause.NO_CRITERIA,), message("finding.no_criteria"))
        else:
            passed = verdict is Verdict.PASS
            diagnosis = explain_pass(counted) if passed else explain_shortfall(reply, assessment, counted)
            is_plain = is_barred or bool(assessment.other_entry) or (passed and "pass" in ruled)
            sure = is_plain or not self._grader.doubt(case, assessment, score, verdict)
        return Result(
            case,
            reply,
            verdict,
            score,
            sheet.answered.repeat,
            sure=sure,
            causes=diagnosis.causes,
            reason=diagnosis.reason,
            advice=diagnosis.advice,
            scores=dict(sheet.scores),
            evidence=evidence,
            handed_off=kind.hands_off or any(map(is_handoff, reply.earlier)),
            declined=kind.declines and not kind.answers,
            other_entry=assessment.other_entry if Cause.ANSWERED_OTHER_ENTRY in diagnosis.causes else "",
            weights=weights if case.weights else {},
        )

    def _second_result(self, sheet: _Sheet, asked: Sequence[str]) -> Result:
        """A doubt is settled by a ruling, or once a weighted second opinion agrees on passing."""
        result = self._result(sheet)
        weights = weights_for(result.case, self._settings)
        scores = {name: sheet.scores[name] for name in asked if name in sheet.scores}
        opinions = [
            score.value >= self._settings.thresholds.passing
            for name, score in scores.items()
            if score.value is not None and weights.get(name, 0) > 0
        ]
        if not opinions or result.score is None or any(score.ruling for score in scores.values()):
            return result
        passed = result.verdict is Verdict.PASS
        return replace(result, sure=all(opinion == passed for opinion in opinions))


def capture_error(case: Case, reply: Reply) -> Cause | None:
    """Why there is no reply to grade. A hand-off that the channel saw is one, even with no text."""
    if reply.error:
        return reply.error
    if not reply.text.strip() and not reply.handed_off:
        return Cause.NO_REPLY
    return Cause.SERVICE_NOTICE if is_only_notice(case, reply.text) else None


def was_handed_off(reply: Reply) -> bool:
    return reply.handed_off or any(map(is_handoff, (reply.text, *reply.earlier)))


def _error(answered: Answered, cause: Cause, detail: str) -> Result:
    diagnosis = Diagnosis((cause,), detail or message(f"finding.{cause}"))
    return Result(
        answered.case,
        answered.reply,
        Verdict.ERROR,
        None,
        answered.repeat,
        causes=diagnosis.causes,
        reason=diagnosis.reason,
        advice=diagnosis.advice,
        handed_off=was_handed_off(answered.reply),
    )
