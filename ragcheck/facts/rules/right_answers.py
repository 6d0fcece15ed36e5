"""Picks, of several right answers, the one that a reply is graded by."""

from dataclasses import replace
from functools import lru_cache

from ragcheck.core.assessment import Assessment
from ragcheck.core.criteria import Criteria, Keyword
from ragcheck.core.model import Case, Claim
from ragcheck.facts.rules.assess import assess, reference_of
from ragcheck.facts.rules.generate import generate_criteria
from ragcheck.facts.rules.reply_kind import Act, acts_of
from ragcheck.facts.rules.sources import NO_SOURCES, Sources
from ragcheck.text.normal import language_of

_SAME_DETAILS = 0.25  # of the words of the FAQ's own request

_criteria_for = lru_cache(maxsize=256)(generate_criteria)


def best_reading(case: Case, reply: str, sources: Sources = NO_SOURCES) -> tuple[Case, Assessment]:
    """The case with the best-fitting reference as its expected answer, and the reply's assessment by it."""
    graded, assessment = _best(case, reply, sources)
    return graded, replace(
        assessment,
        graded_as=None if graded is case else graded,
        other_language=_other_language(graded, reply),
        bare_list=bool(assessment.signals["bare_list"]),
    )


def _best(case: Case, reply: str, sources: Sources) -> tuple[Case, Assessment]:
    best = case, assess(case, reply, sources)
    is_plain = case.criteria and not any(keyword.fact for keyword in case.criteria.keywords)
    for reference in case.references:
        if reference == case.expected or not reference.strip():
            continue
        # Plain criteria hold whichever reference fits; a reference then only clears a contradiction.
        criteria = case.criteria if is_plain else _criteria_for(case.question, reference)
        other = replace(case, expected=reference, criteria=criteria)
        best = max(best, (other, assess(other, reply, sources)), key=lambda reading: _fit(reading[1]))
    if best[1].kind.asks and best[1].coverage < 0.8 and not is_plain and not best[1].contradictions:
        return _as_request(case, reply, best[1].claims) or best
    return best


def _fit(assessment: Assessment) -> float:
    return assessment.coverage - bool(assessment.contradictions) / 2 if assessment.facts else -1.0


def _as_request(case: Case, reply: str, claims: tuple[Claim, ...]) -> tuple[Case, Assessment] | None:
    """Where the FAQ itself asks the customer for details, asking for the same ones is a right reply too."""
    passage = reference_of(case.question, case.expected, case.criteria).passage
    acts = acts_of(passage.folded, passage.sentences)
    for sentence, act in zip(passage.sentences, acts, strict=True):
        if act is not Act.ASKS:
            continue
        request = passage.text[sentence.start : sentence.end]
        asking = replace(case, expected=request, criteria=Criteria((Keyword(request, fact=request),)))
        assessment = assess(asking, reply)
        if assessment.signals["overall"] >= _SAME_DETAILS:
            facts = tuple(replace(check, credit=1.0) for check in assessment.facts)
            kind = replace(assessment.kind, answers=True)
            signals = {**assessment.signals, "as_request": 1.0}
            return asking, replace(
                assessment, facts=facts, conflicts=(), kind=kind, claims=claims, signals=signals
            )
    return None


def _other_language(case: Case, reply: str) -> tuple[str, str] | None:
    wanted, given = language_of(case.expected or case.question), language_of(reply)
    is_other = wanted and given and given != wanted and given != language_of(case.question)
    return (given, wanted) if is_other else None
