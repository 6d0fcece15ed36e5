"""From replies to results: assess, score, decide, diagnose."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any

from ragcheck.core.assessment import Assessment, Doubt
from ragcheck.core.assessor import Assessor
from ragcheck.core.context import Context
from ragcheck.core.errors import StopRun, describe
from ragcheck.core.knowledge import Knowledge
from ragcheck.core.messages import message
from ragcheck.core.model import Answered, Case, Cause, Result, Score
from ragcheck.core.parallel import sparing_collections
from ragcheck.grading.capture import Captures, staff_took_over
from ragcheck.grading.doubts import with_doubt
from ragcheck.grading.evidence import with_criteria_disputed
from ragcheck.grading.scoring import Scorers
from ragcheck.grading.sheet import SecondLook, Sheet, error_result
from ragcheck.grading.source_reading import Readers
from ragcheck.grading.stage import with_stages
from ragcheck.text.parts import reply_parts


class Grading:
    """Grades a run's replies. `cases` is the whole question file, which the grader takes as the FAQ."""

    def __init__(self, context: Context, cases: Sequence[Case], knowledge: Knowledge | None = None) -> None:
        knowledge = knowledge or Knowledge.of(cases)
        self._context = replace(context, cases=tuple(cases), knowledge=knowledge, assessor=Assessor())
        self._scorers = Scorers(self._context)
        self.chosen = self._context.chosen_grader
        self._grader = self.chosen.grader
        self._readers = Readers(self._context)
        self._grader_stopped = ""

    @property
    def stopped(self) -> str:
        """The message, if the grader or a scorer raised `StopRun`."""
        return self._grader_stopped or next(iter(self._scorers.halted.values()), "")

    def usage(self) -> dict[str, Mapping[str, Any]]:
        return self._scorers.usage()

    def prepare(self, answered: Answered) -> None:
        """Let the grader start on a reply while other chats are open. It may be called on another thread."""
        with suppress(Exception, SystemExit):  # a fault that lasts shows when the reply is graded
            answer = reply_parts(answered.reply).answer
            if answer.strip() and not answered.reply.error:
                self._grader.prepare(answered.case, answer, self._context.cases)

    def grade(self, answered: Sequence[Answered]) -> list[Result]:
        together = Captures(self._context.settings.notices, answered)
        captures = [(item, together.of(item.case, item.reply)) for item in answered]
        graded = iter(self._grade([item for item, capture in captures if not capture.error]))
        return [
            error_result(item, capture.error, capture.detail)
            if capture.error
            else with_doubt(next(graded), capture.doubt)
            for item, capture in captures
        ]

    def _grade(self, answered: Sequence[Answered]) -> list[Result]:
        try:
            with sparing_collections():
                read = self._read(answered)
                results = iter(self._results([item for item in read if isinstance(item, Sheet)]))
                return [next(results) if isinstance(item, Sheet) else item for item in read]
        except Exception as error:  # the grader's, since a scorer's is caught where it is called
            self._grader_stopped = describe(error) if isinstance(error, StopRun) else ""
            return [_grader_failed(item, error) for item in answered]
        finally:
            self._context.assessor.forget()

    def _read(self, answered: Sequence[Answered]) -> Sequence[Sheet | Result]:
        """If the batch fails, each reply is read alone: one that breaks the grader costs only its verdict."""
        try:
            return self._assess(answered)
        except StopRun:
            raise
        except Exception as error:
            if len(answered) == 1:
                return [_grader_failed(answered[0], error)]
        return [read for item in answered for read in self._read([item])]

    def _assess(self, answered: Sequence[Answered]) -> list[Sheet]:
        sheets = [Sheet.of(item) for item in answered]
        answers = [(sheet.answered.case, sheet.parts.answer) for sheet in sheets]
        for sheet, assessment in zip(
            sheets, self._grader.assess_all(answers, self._context.cases), strict=True
        ):
            if not isinstance(assessment, Assessment):
                raise TypeError("`assess` must return a ragcheck.Assessment")
            self._adopt(sheet, assessment)
        return sheets

    def _adopt(self, sheet: Sheet, assessment: Assessment) -> None:
        """Make this the assessment that the reply is scored and decided by."""
        case = sheet.answered.case
        if staff_took_over(sheet.answered.reply, sheet.parts):
            assessment = replace(assessment, kind=replace(assessment.kind, hands_off=True))
        sheet.assessment = with_criteria_disputed(case, assessment)
        self._context.assessor.keep(case, sheet.text, sheet.assessment)

    def _results(self, sheets: Sequence[Sheet]) -> list[Result]:
        readers = [name for name in self._scorers.names(only_when_unsure=False) if self._score(sheets, name)]
        results = [sheet.result(self._context) for sheet in sheets]
        if later := self._scorers.names(only_when_unsure=True):
            doubtful = {index: sheets[index] for index, result in enumerate(results) if not result.sure}
            for index, sheet in doubtful.items():
                sheet.second_look = SecondLook(Doubt(results[index].doubt, results[index].risk), later)
            for name in later:
                self._score(list(doubtful.values()), name)
                revised = self._revise(list(doubtful.values()), name)
                for reader in readers:  # the others would give the same score, perhaps at a price
                    self._score(revised, reader)
            for index, sheet in doubtful.items():
                results[index] = sheet.result(self._context)
        return with_stages(results, [s.assessment for s in sheets], self._readers, self._context.terminal)

    def _score(self, sheets: Sequence[Sheet], name: str) -> bool:
        """Whether the scorer read an assessment."""
        lookups = self._context.assessor.lookups
        scores = self._scorers.score_all(name, [(sheet.answered.case, sheet.text) for sheet in sheets])
        for sheet, score in zip(sheets, scores, strict=True):
            if score:
                sheet.scores[name] = score
            else:
                sheet.scores.pop(name, None)
        return self._context.assessor.lookups > lookups

    def _revise(self, sheets: Sequence[Sheet], name: str) -> list[Sheet]:
        """Those that it revised. None changes before all are asked: repeats share an assessment."""
        sheets = [sheet for sheet in sheets if not (name in sheet.scores and sheet.scores[name].failed)]
        outcomes = [self._scorers.revise(name, sheet.answered.case, sheet.text) for sheet in sheets]
        revised = []
        for sheet, outcome in zip(sheets, outcomes, strict=True):
            if isinstance(outcome, Score):
                sheet.scores[name] = outcome
            elif outcome and sheet.second_look:
                self._adopt(sheet, outcome.assessment)
                sheet.second_look = replace(sheet.second_look, reviser=name, revision=outcome)
                revised.append(sheet)
        return revised


def _grader_failed(answered: Answered, error: Exception) -> Result:
    return error_result(answered, Cause.SCORER_ERROR, message("reason.grader_failed", error=describe(error)))
