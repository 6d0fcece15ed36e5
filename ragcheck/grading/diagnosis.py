"""Why a reply got its verdict, and what to fix."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from ragcheck.core.assessment import Assessment, Conflict
from ragcheck.core.messages import catalogue, message, sentences
from ragcheck.core.model import Cause, Claim, Parts, Reply, Score
from ragcheck.grading.capture import staff_took_over
from ragcheck.grading.evidence import distinct_contradictions, kind_shown

_OWN = "a scorer's own"
# The first of these that a result has is its main cause, unless a ruling gives another.
_RANKED = (
    Cause.FORBIDDEN_CLAIM,
    Cause.CONTRADICTION,
    Cause.EXPECTATION_UNMET,
    Cause.HANDOFF,
    Cause.NOT_IN_KNOWLEDGE,
    Cause.ASKED_BACK,
    Cause.OTHER_LANGUAGE,
    Cause.ANSWERED_OTHER_ENTRY,
    Cause.UNSUPPORTED_CLAIM,
    Cause.NO_FOLLOW_UP,
    Cause.CONDITION_UNMET,
    Cause.MISSING_KEYWORD,
    _OWN,
    Cause.LOW_SCORE,
)
_NO_FACT_SHARED = 0.1  # coverage below this
_LONGEST_QUOTE = 160


@dataclass(frozen=True, slots=True)
class Diagnosis:
    """A result's causes, the main one first, and the reason for that one."""

    causes: tuple[Cause | str, ...]
    reason: str
    own_advice: str = ""  # a scorer's, for a cause of its own

    @property
    def advice(self) -> str:
        key = f"advice.{self.causes[0]}" if self.causes else ""
        return message(key) if key in catalogue("en") else self.own_advice


def explain_pass(counted: Mapping[str, Score]) -> Diagnosis:
    """`counted` holds the scores that have a weight or a ruling."""
    ruled = [score for score in counted.values() if score.ruling]
    telling = ruled or [score for score in counted.values() if not score.supporting]
    return Diagnosis((), sentences(*(score.reason for score in telling)))


def explain_unsupported(inventions: Sequence[Claim]) -> Diagnosis:
    """For a reply that has no other fault."""
    claim, more = inventions[0], len(inventions) - 1
    if claim.words and claim.words != claim.quote:
        reason = message("reason.unsupported_words", words=_quoted(claim.words), quote=_quoted(claim.quote))
    else:
        reason = message("quoting.unsupported_claim", quotes=_quoted(claim.quote))
    return Diagnosis(
        (Cause.UNSUPPORTED_CLAIM,), sentences(reason, message("reason.more_claims", n=more) if more else "")
    )


def explain_shortfall(
    reply: Reply,
    parts: Parts,
    assessment: Assessment,
    counted: Mapping[str, Score],
    inventions: Sequence[Claim],
) -> Diagnosis:
    """For a reply that did not pass. `inventions` are its unsupported claims, where they count."""
    givers: dict[Cause | str, Score] = {}
    for score in sorted(counted.values(), key=lambda score: score.ruling != "fail"):
        for cause in score.causes:
            givers.setdefault(cause, score)
    reasons = _evasions(staff_took_over(reply, parts), assessment)
    reasons.update({cause: score.reason for cause, score in givers.items()})
    reasons.update(_faults(assessment))
    if inventions:
        reasons[Cause.UNSUPPORTED_CLAIM] = explain_unsupported(inventions).reason
    if not reasons:
        return _low_score(counted)

    def rank(cause: Cause | str) -> tuple[bool, int]:
        is_ruling = cause in givers and givers[cause].ruling == "fail"
        decides = is_ruling or cause in (Cause.FORBIDDEN_CLAIM, Cause.CONTRADICTION)
        return not decides, _RANKED.index(cause if cause in _RANKED else _OWN)

    causes = tuple(sorted(reasons, key=rank))
    main, reason = causes[0], reasons[causes[0]]
    if main in (Cause.CONDITION_UNMET, Cause.MISSING_KEYWORD):
        reason = sentences(_emptiness(parts, assessment), reason)
    return Diagnosis(causes, reason, givers[main].advice if main in givers else "")


def _evasions(is_with_staff: bool, assessment: Assessment) -> dict[Cause | str, str]:
    kind = assessment.kind
    reasons: dict[Cause | str, str] = {}
    if is_with_staff or (kind.hands_off and not kind.answers):
        reasons[Cause.HANDOFF] = message("reason.only_handoff")
    if kind.declines and (not kind.answers or assessment.coverage < 0.5):
        reasons[Cause.NOT_IN_KNOWLEDGE] = message("finding.not_in_knowledge")
    return reasons


def _faults(assessment: Assessment) -> dict[Cause | str, str]:
    reasons: dict[Cause | str, str] = {}
    if assessment.forbidden:
        claim = _quoted(assessment.forbidden[0].reply_quote)
        reasons[Cause.FORBIDDEN_CLAIM] = message("quoting.forbidden_claim", quotes=claim)
    if conflicts := distinct_contradictions(assessment):
        reasons[Cause.CONTRADICTION] = _contradiction(conflicts[0])
    if assessment.other_entry:
        entry = _quoted(assessment.other_entry)
        reasons[Cause.ANSWERED_OTHER_ENTRY] = message("quoting.answered_other_entry", quotes=entry)
    if assessment.other_language:
        given, wanted = (_language(code) for code in assessment.other_language)
        reasons[Cause.OTHER_LANGUAGE] = message("reason.other_language", given=given, wanted=wanted)
    return reasons


def _contradiction(conflict: Conflict) -> str:
    """Leads with the words that differ, and then gives their sentences."""
    expected = _quoted(conflict.expected_words or conflict.expected_quote)
    said = _quoted(conflict.reply_words or conflict.reply_quote)
    if conflict.source:
        reason = message("contradiction.elsewhere", source=conflict.source, expected=expected, said=said)
    else:
        reason = message(f"contradiction.{kind_shown(conflict)}", expected=expected, said=said)
    if not conflict.expected_words and not conflict.reply_words:
        return reason
    return message(
        "contradiction.in_sentences",
        words=reason,
        expected=_quoted(conflict.expected_quote, conflict.expected_words),
        said=_quoted(conflict.reply_quote, conflict.reply_words),
    )


def _language(code: str) -> str:
    return message(f"language.{code}") if f"language.{code}" in catalogue("en") else code


def _emptiness(parts: Parts, assessment: Assessment) -> str:
    if parts.sources and not parts.answer.strip():
        return message("reason.only_sources")
    if assessment.bare_list:
        return message("reason.bare_list")
    if assessment.facts and assessment.coverage < _NO_FACT_SHARED:
        return message("reason.no_fact")
    return ""


def _low_score(counted: Mapping[str, Score]) -> Diagnosis:
    values = {name: score.value for name, score in counted.items() if score.value is not None}
    name = min(values, key=values.__getitem__)
    lowest = message("reason.lowest", scorer=name, value=values[name])
    return Diagnosis((Cause.LOW_SCORE,), sentences(lowest, counted[name].reason))


def _quoted(text: str, words: str = "") -> str:
    """On one line. A long text is cut around `words`."""
    text, words = " ".join(text.split()), " ".join(words.split())
    start = max(0, min(text.find(words) - _LONGEST_QUOTE // 2, len(text) - _LONGEST_QUOTE))
    end = start + _LONGEST_QUOTE
    return f"“{'…' if start else ''}{text[start:end]}{'…' if end < len(text) else ''}”"
