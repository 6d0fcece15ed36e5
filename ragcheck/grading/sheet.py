"""One reply on its way to a result."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace

from ragcheck.core.assessment import Assessment, Doubt
from ragcheck.core.assessor import WholeReply
from ragcheck.core.components import Revision
from ragcheck.core.context import Context
from ragcheck.core.messages import message
from ragcheck.core.model import Answered, Cause, Parts, Result, Score, Verdict
from ragcheck.grading.capture import handed_off_earlier, was_handed_off
from ragcheck.grading.diagnosis import Diagnosis, explain_pass, explain_shortfall, explain_unsupported
from ragcheck.grading.doubts import checked_doubt, disagreement, may_be_true
from ragcheck.grading.evidence import (
    claims_as_written,
    contradiction_evidence,
    disputed,
    distinct_contradictions,
    evidence_as_written,
)
from ragcheck.grading.expectation import Expectation, check_expectation
from ragcheck.grading.verdict import Rulings, decide, weights_for
from ragcheck.text.normal import nfc
from ragcheck.text.parts import reply_parts


@dataclass(frozen=True, slots=True)
class SecondLook:
    """What was done about a doubtful verdict."""

    doubt: Doubt
    scorers: Sequence[str]  # those that run only on doubts
    reviser: str = ""  # the last of them that gave a revision
    revision: Revision | None = None


@dataclass(slots=True)
class Sheet:
    """What is known of a reply so far."""

    answered: Answered
    text: WholeReply  # in NFC
    assessment: Assessment = field(default_factory=Assessment)
    scores: dict[str, Score] = field(default_factory=dict)
    second_look: SecondLook | None = None

    @staticmethod
    def of(answered: Answered) -> "Sheet":
        text = WholeReply(nfc(answered.reply.text))
        text.parts = reply_parts(answered.reply)
        return Sheet(answered, text)

    @property
    def parts(self) -> Parts:
        return self.text.parts

    @property
    def told(self) -> str:
        """The answer as it was written, with its citation marks. Quotes are cut from this."""
        return nfc(self.answered.reply.bot_text)

    def result(self, context: Context) -> Result:
        return _Decision(self, context).result()


class _Decision:
    """Decides on a sheet as it stands, and says why and how surely."""

    def __init__(self, sheet: Sheet, context: Context) -> None:
        case, assessment, settings = sheet.answered.case, sheet.assessment, context.settings
        self._sheet, self._context = sheet, context
        self._weights = weights_for(case, settings)
        self._counted = {n: s for n, s in sheet.scores.items() if self._weights.get(n, 0) > 0 or s.ruling}
        self._expectation: Expectation | None = check_expectation(case, assessment.kind)
        self._conflicts = [] if self._expectation else distinct_contradictions(assessment)
        self._claims = claims_as_written(assessment.claims, sheet.told)
        unsupported = [c for c in assessment.claims if c.status == "unsupported"]
        counts = context.knowledge.has_whole_faq and settings.unsupported != "show"
        self._inventions = [c for c in unsupported if counts and claims_as_written([c], sheet.told)]

        met = self._expectation.met if self._expectation else None
        rulings = Rulings(bool(assessment.forbidden or self._conflicts), met)
        self._score, self._verdict = decide(sheet.scores, self._weights, settings.thresholds, rulings)
        self._verdict_otherwise = self._verdict  # but for unsupported claims
        if self._inventions:
            rulings = replace(rulings, unsupported=settings.unsupported)
            self._score, self._verdict = decide(sheet.scores, self._weights, settings.thresholds, rulings)
        ruled = {score.ruling for score in self._counted.values()}
        self._is_barred = bool(assessment.forbidden) or "fail" in ruled
        self._is_excused = self._verdict is Verdict.PASS and "pass" in ruled and not self._expectation

    def result(self) -> Result:
        sheet = self._sheet
        case, reply, assessment = sheet.answered.case, sheet.answered.reply, sheet.assessment
        failed = next((name for name, outcome in self._counted.items() if outcome.failed), None)
        score, verdict = self._score, self._verdict
        if failed and not self._expectation:
            score, verdict = None, Verdict.ERROR
            reason = message("reason.scorer_failed", scorer=failed, error=self._counted[failed].reason)
            diagnosis = Diagnosis((Cause.SCORER_ERROR,), reason)
        else:
            diagnosis = self._diagnosis()
        doubt = None if score is None else self._doubt(score)
        evidence = (*assessment.forbidden, *(contradiction_evidence(case, c) for c in self._conflicts))
        return Result(
            case,
            reply,
            verdict,
            score,
            sheet.answered.repeat,
            sure=doubt is None,
            causes=diagnosis.causes,
            reason=diagnosis.reason,
            advice=diagnosis.advice,
            scores=self._shown_scores(),
            evidence=tuple(evidence_as_written(item, sheet.told) for item in evidence),
            handed_off=assessment.kind.hands_off or handed_off_earlier(reply),
            declined=assessment.kind.declines and not assessment.kind.answers,
            other_entry=assessment.other_entry if Cause.ANSWERED_OTHER_ENTRY in diagnosis.causes else "",
            weights=self._weights if case.weights else {},
            parts=sheet.parts,
            claims=self._claims,
            doubt=doubt.reason if doubt else "",
            risk=doubt.risk if doubt else 0.0,
            settled_by=self._settler() if score is not None else "",
        )

    @property
    def _rests_on_inventions(self) -> bool:
        return self._verdict is not self._verdict_otherwise

    def _diagnosis(self) -> Diagnosis:
        sheet, expectation = self._sheet, self._expectation
        if self._rests_on_inventions and self._verdict_otherwise is not Verdict.PARTIAL:
            return explain_unsupported(self._inventions)
        if expectation and not self._is_barred:
            return Diagnosis(() if expectation.met else (Cause.EXPECTATION_UNMET,), expectation.reason)
        if self._score is None:
            return Diagnosis((Cause.NO_CRITERIA,), message("finding.no_criteria"))
        if self._verdict is Verdict.PASS:
            return explain_pass(self._counted)
        return explain_shortfall(
            sheet.answered.reply, sheet.parts, sheet.assessment, self._counted, self._inventions
        )

    def _doubt(self, score: float) -> Doubt | None:
        look = self._sheet.second_look
        if look and look.revision and not look.revision.settles:
            return look.doubt
        if self._is_barred:
            return None
        doubt = self._doubt_on_reading(score)
        if not self._inventions:
            return doubt
        if self._context.settings.unsupported == "fail":
            return may_be_true(doubt) if doubt and self._rests_on_inventions else doubt
        return doubt if self._verdict_otherwise is Verdict.FAIL else may_be_true(doubt)

    def _doubt_on_reading(self, score: float) -> Doubt | None:
        sheet = self._sheet
        if self._is_excused:
            return None
        if sheet.second_look and sheet.second_look.revision:
            return self._disagreement()
        if self._expectation:
            return self._expectation.doubt
        if self._opinions():
            return self._disagreement()
        is_unasked = any(Cause.NO_FOLLOW_UP in outcome.causes for outcome in self._counted.values())
        if is_unasked and self._verdict is not Verdict.PASS and not self._conflicts:
            return None  # it falls short whatever it states
        return checked_doubt(
            self._context.grader.doubt(sheet.answered.case, sheet.assessment, score, self._verdict)
        )

    def _settler(self) -> str:
        look = self._sheet.second_look
        if not (look and look.revision and look.revision.settles):
            return ""
        return "" if self._disagreement() else look.reviser

    def _disagreement(self) -> Doubt | None:
        passed = self._verdict_otherwise is Verdict.PASS
        against = next((name for name, passes in self._opinions().items() if passes != passed), None)
        return disagreement(against, passes=not passed) if against else None

    def _opinions(self) -> Mapping[str, bool]:
        """Whether each weighted second opinion, and a reviser, would pass the reply."""
        look = self._sheet.second_look
        if look is None or self._expectation:
            return {}
        opinions = {
            name: score.value >= self._context.settings.thresholds.passing
            for name, score in self._counted.items()
            if name in look.scorers and score.value is not None and not score.ruling
        }
        if look.revision and look.revision.is_right is not None:
            opinions[look.reviser] = bool(look.revision.is_right)
        return opinions

    def _shown_scores(self) -> dict[str, Score]:
        sheet = self._sheet
        shown = {}
        for name, score in sheet.scores.items():
            evidence = score.evidence
            if self._conflicts:
                evidence = disputed(evidence, sheet.answered.case, sheet.assessment)
            if sheet.parts.answer != sheet.told:
                evidence = tuple(evidence_as_written(item, sheet.told, keep_strays=True) for item in evidence)
            shown[name] = score if evidence is score.evidence else replace(score, evidence=evidence)
        return shown


def error_result(answered: Answered, cause: Cause, detail: str) -> Result:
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
        parts=reply_parts(answered.reply),
    )
