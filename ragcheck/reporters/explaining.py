"""Says in the report's language what is wrong with a result, and what to do about it."""

from collections.abc import Iterable
from itertools import accumulate

from ragcheck.core.messages import Message
from ragcheck.core.model import Cause, Result, Score, Verdict
from ragcheck.reporters.evidence import GAPS, Shown, evidence_of, inventions, with_status
from ragcheck.reporters.headline import is_lowered, is_settled
from ragcheck.reporters.marking import one_line
from ragcheck.reporters.wording import Wording

_QUOTING_ROOM = 120  # characters
_COUNTS = ("reason.missing", "reason.missing_more")
_TOLD_IN_BRIEF = (*GAPS, Cause.EXPECTATION_UNMET, Cause.OTHER_LANGUAGE)


def findings(result: Result, t: Wording) -> list[str]:
    """A sentence for each cause, with the words that show it."""
    if result.causes:
        shown = Shown(result)
        told = (_finding(cause, result, shown, t) for cause in result.causes)
        return list(dict.fromkeys(filter(None, told))) or [t(f"finding.{result.causes[0]}")]
    if result.overruled and result.overruled.verdict is not result.verdict:
        return []
    if result.verdict is not Verdict.PASS:
        return [t.text(result.reason)] if result.reason else []
    if result.case.expect:
        return [t(f"passed.{result.case.expect}")]
    if ruled := [t.text(score.reason) for score in result.scores.values() if score.ruling and score.reason]:
        return ruled
    return [t("passed.mostly"), gaps] if (gaps := _gaps_of_a_pass(result, t)) else [t("passed.answered")]


def brief_reason(result: Result, t: Wording) -> str:
    """The main fault in one sentence, for where the marked sentences follow."""
    reason, main = result.reason or result.reply.detail, result.causes[:1]
    if isinstance(reason, Message) and reason.key == "contradiction.in_sentences":
        reason = reason.values["words"]
    key = reason.key if isinstance(reason, Message) else ""
    # A count of criteria hides part credit, and an entry's id means nothing to a reader.
    says_too_little = key in _COUNTS or key == "contradiction.elsewhere" or main == (Cause.UNSUPPORTED_CLAIM,)
    if main and says_too_little and not result.overruled:
        return findings(result, t)[0]
    return one_line(t.text(reason)) if key.startswith("contradiction.") else t.text(reason)


def doubt(result: Result, t: Wording) -> str:
    return one_line(t.text(result.doubt)) if result.doubtful else ""


def doubt_in_context(result: Result, t: Wording) -> list[str]:
    """For a list that shows no texts: what the grader found, and then why it is not sure."""
    found = findings(result, t)[0] if result.causes else _gaps_of_a_pass(result, t)
    return list(filter(None, (found, doubt(result, t))))


def settlement(result: Result, t: Wording) -> str:
    if not is_settled(result):
        return ""
    return t("results.settled", scorer=t.get(f"scorer.{result.settled_by}", result.settled_by))


def advice(result: Result, t: Wording) -> str:
    if result.stage:
        return t.text(result.advice)
    return t.get(f"advice.{result.causes[0]}", result.advice) if result.causes else ""


def cause_name(cause: str, t: Wording) -> str:
    return t.get(f"cause.{cause}", cause)


def grader_note(result: Result) -> str:
    """The grader's own reason, where it may say more than the findings and the scorers do."""
    repeats_a_scorer = any(score.reason == result.reason for score in result.scores.values())
    told_in_brief = result.causes and result.causes[0] in _TOLD_IN_BRIEF and not result.overruled
    return result.reason if told_in_brief and not repeats_a_scorer else ""


def score_notes(result: Result, t: Wording) -> list[str]:
    """Why the verdict does not follow from the scores, or a score from its count."""
    if {Cause.CONTRADICTION, Cause.FORBIDDEN_CLAIM}.intersection(result.causes):
        return [t("results.fails_apart")]
    notes = [t("results.lowered_apart")] if is_lowered(result) else []
    return [*notes, t("results.part_credit")] if any(map(_has_part_credit, result.scores.values())) else notes


def _has_part_credit(score: Score) -> bool:
    if not isinstance(score.reason, Message) or not score.evidence or score.value is None:
        return False
    return abs(score.value - len(with_status(score.evidence, "found")) / len(score.evidence)) >= 0.01


def _gaps_of_a_pass(result: Result, t: Wording) -> str:
    missed = [item.expected_quote or item.label for item in with_status(evidence_of(result), "missed")]
    return t("quoting.missing_keyword", quotes=_quoted(missed)) if missed else ""


def _finding(cause: Cause | str, result: Result, shown: Shown, t: Wording) -> str:
    """Empty where another cause tells it already."""
    match cause:
        case Cause.CONTRADICTION:
            for clash in shown.clashes:
                if clash.said.sentence and clash.expected.sentence:
                    said, expected = _quoted(clash.said.words), _quoted(clash.expected.words)
                    key = "evidence.differs_elsewhere" if clash.source else "quoting.contradiction"
                    return t(key, said=said, expected=expected)
            quotes = []
        case Cause.FORBIDDEN_CLAIM:
            quotes = [e.reply_quote or e.label for e in with_status(evidence_of(result), "forbidden")]
        case Cause.UNSUPPORTED_CLAIM if result.unsupported:
            words = [words for sentence in inventions(result) for words in sentence.words]
            return t("unsupported.finding", quotes=_quoted(words))
        case Cause.MISSING_KEYWORD | Cause.CONDITION_UNMET:
            quotes = _missed(result, shown, cause)
            if cause is Cause.MISSING_KEYWORD and Cause.CONDITION_UNMET in result.causes:
                branches = _missed(result, shown, Cause.CONDITION_UNMET)
                quotes = [quote for quote in quotes if not any(quote in branch for branch in branches)]
            if not quotes and with_status(_giver(result, cause).evidence, "missed"):
                return ""
        case Cause.ANSWERED_OTHER_ENTRY if result.other_entry:
            quotes = [result.other_entry]
        case Cause.EXPECTATION_UNMET if result.case.expect:
            return t(f"finding.no_{result.case.expect}")
        case Cause():
            quotes = []
        case _:
            return t.text(_giver(result, cause).reason) or cause
    return t(f"quoting.{cause}", quotes=_quoted(quotes)) if quotes else t(f"finding.{cause}")


def _giver(result: Result, cause: Cause | str) -> Score:
    """The first score that gives this cause."""
    return next((score for score in result.scores.values() if cause in score.causes), Score(None))


def _missed(result: Result, shown: Shown, cause: Cause | str) -> list[str]:
    return [item.expected_quote or item.label for item in shown.missed(_giver(result, cause).evidence)]


def _quoted(texts: Iterable[str]) -> str:
    """As many as fit on a line or two, and a count of the rest."""
    lines = list(dict.fromkeys(map(one_line, texts)))
    fitting = sum(length <= _QUOTING_ROOM for length in accumulate(len(line) + 4 for line in lines))
    quotes = [
        f"“{line}”" if len(line) <= _QUOTING_ROOM else f"“{line[:_QUOTING_ROOM]}…”"
        for line in lines[: max(fitting, 1)]
    ]
    return ", ".join(quotes) + (f" (+{len(lines) - len(quotes)})" if len(lines) > len(quotes) else "")
