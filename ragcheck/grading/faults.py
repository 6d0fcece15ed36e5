"""What a failed reply got wrong, left out or made up: the things to look for in its sources."""

from collections.abc import Sequence
from dataclasses import dataclass

from ragcheck.core.assessment import Assessment, Conflict
from ragcheck.core.model import Case, Cause, Result
from ragcheck.facts.rules.criteria import fact_of
from ragcheck.facts.rules.generate import generate_criteria
from ragcheck.grading.evidence import distinct_contradictions
from ragcheck.text.layout import sentences_in
from ragcheck.text.normal import nfc
from ragcheck.text.phrases import find_phrase

_UNANSWERED = (Cause.HANDOFF, Cause.NOT_IN_KNOWLEDGE, Cause.ASKED_BACK, Cause.ANSWERED_OTHER_ENTRY)


@dataclass(frozen=True, slots=True)
class Gap:
    """A fact that the reply lacks."""

    fact: str  # of a plain keyword: its sentence in the expected answer, if it has one
    weight: float
    spellings: tuple[str, ...] = ()  # of a plain keyword or condition
    lacking: tuple[str, ...] = ()  # its figures or items that the reply lacks, if it states the rest

    @property
    def label(self) -> str:
        return self.spellings[0] if self.spellings else self.fact

    @property
    def sought(self) -> str:
        return self.fact or " ".join(self.spellings)


@dataclass(frozen=True, slots=True)
class Faults:
    """All that is wrong with one reply."""

    case: Case  # with the right answer that it was graded by
    answer: str
    is_unanswered: bool  # it declines, hands off, asks back or answers something else
    facts: Sequence[Gap]  # all that a right reply states, whether this one lacks them or not
    gaps: Sequence[Gap]
    contradictions: Sequence[Conflict]
    forbidden: Sequence[str]  # the claims, as the question names them
    inventions: Sequence[tuple[str, str]]  # each sentence, with its specific words

    @property
    def claims(self) -> list[str]:
        """What it should not have said."""
        return [*self.forbidden, *(words or sentence for sentence, words in self.inventions)]


def faults_of(result: Result, assessment: Assessment) -> Faults:
    case = assessment.graded_as or result.case
    criteria = [c for c in case.criteria.every if c.weight and fact_of(c)]
    criteria = criteria or list(generate_criteria(case.question, case.expected).every)
    facts = list({fact_of(c): Gap(fact_of(c), c.weight) for c in criteria if fact_of(c)}.values())
    is_unanswered = any(cause in _UNANSWERED for cause in result.causes)
    counts = Cause.UNSUPPORTED_CLAIM in result.causes
    return Faults(
        case,
        result.parts.answer,
        is_unanswered,
        facts,
        facts if is_unanswered and facts else _gaps(case, assessment),
        distinct_contradictions(assessment) if Cause.CONTRADICTION in result.causes else [],
        [item.label for item in assessment.forbidden],
        [(c.quote, c.words) for c in assessment.claims if counts and c.status == "unsupported"],
    )


def _gaps(case: Case, assessment: Assessment) -> list[Gap]:
    gaps: dict[str, Gap] = {}
    for check in (*assessment.keywords, *assessment.conditions):
        criterion, missed = check.criterion, (check.evidence, *check.also_missed)
        if check.evidence.status != "missed" or not criterion.weight:
            continue
        if fact := fact_of(criterion):
            lacking = tuple(item.expected_quote for item in missed if item.expected_sentence)
            gap = Gap(fact, criterion.weight, lacking=lacking)
        else:
            gap = Gap(
                _sentence_with(criterion.spellings, case.expected), criterion.weight, criterion.spellings
            )
        gaps.setdefault(gap.label, gap)
    return list(gaps.values())


def _sentence_with(spellings: Sequence[str], expected: str) -> str:
    sentences = sentences_in(nfc(expected))
    return next((s for s in sentences if any(find_phrase(spelling, s) for spelling in spellings)), "")
