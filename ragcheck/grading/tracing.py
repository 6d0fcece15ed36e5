"""Traces a reply's faults to its sources: does one state the right fact, the wrong one, or neither?"""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

from ragcheck.core.assessment import STATED, Conflict
from ragcheck.core.model import Cause, Stage, StageEvidence
from ragcheck.facts.retrieved import Line, Sought
from ragcheck.facts.rules.forbidden import forbidden_claims
from ragcheck.grading.faults import Faults, Gap
from ragcheck.grading.source_reading import Finder, Passage
from ragcheck.text.phrases import find_phrase

# Of an invented sentence's words, for a source to state it: with its specific words, and without them.
_WITH_WORDS, _WITHOUT_WORDS = 0.45, 0.85
_CODE = re.compile(r"(?<![A-Za-z0-9])(?:[A-Z]{2,}\d[A-Z\d]*|[A-Z]{5,})")
_UNANSWERED = 0.3  # what a fact that no source holds weighs, if the bot did not even give those that one does


@dataclass(frozen=True, slots=True)
class Finding:
    """A stage, with what shows it."""

    stage: Stage
    evidence: StageEvidence
    cause: Cause | None = None  # the one that was traced, where it may not be the main one


class Tracer:
    """Follows the faults of one reply, the gravest first."""

    def __init__(self, faults: Faults, finder: Finder) -> None:
        self._faults, self._finder = faults, finder

    def finding(self) -> Finding:
        """A wrong document that the reply repeats is at fault, even beside a right one."""
        faults = self._faults
        if found := self._forbidden_in_source() or self._misled():
            return found
        if faults.contradictions:
            return self._contradicted()
        if found := self._invented_in_source():
            return found
        if faults.gaps and (faults.is_unanswered or not faults.claims):
            return self._lacked(faults.gaps)
        return self._made_up()

    def _forbidden_in_source(self) -> Finding | None:
        for claim in self._faults.forbidden:
            for passage in self._finder.nearest_to(claim):
                line = passage.nearest(claim)
                case = replace(self._faults.case, forbidden=(claim,))
                if _has_codes(line, claim) and forbidden_claims(case, line.text):
                    return _shown(Stage.KNOWLEDGE, claim, passage, line, Cause.FORBIDDEN_CLAIM)
        return None

    def _misled(self) -> Finding | None:
        """A source on the subject says the same wrong thing as the reply."""
        for conflict in self._faults.contradictions:
            for passage in self._bearing_on(conflict):
                line = self._echo(conflict, passage)
                if (
                    line
                    and passage.is_of(conflict.expected_quote, line)
                    and not self._is_mix_up(conflict, line)
                ):
                    return _shown(
                        Stage.KNOWLEDGE, conflict.expected_quote, passage, line, Cause.CONTRADICTION
                    )
        for gap in self._faults.gaps:  # the grader may have taken a wrong figure for a missing one
            for passage in self._finder.on_subject:
                line, words = passage.other_value(gap.fact)
                if line and find_phrase(words, self._faults.answer):
                    return _shown(Stage.KNOWLEDGE, gap.fact, passage, line, Cause.CONTRADICTION)
        return None

    def _is_mix_up(self, conflict: Conflict, line: Line) -> bool:
        """The reply took the figure of "return shipping" for that of shipping, which a source has right."""
        if not self._finder.entry.narrows_subject(line, unlike=self._faults.answer):
            return False
        return any(self._is_right(conflict, passage) for passage in self._bearing_on(conflict))

    def _bearing_on(self, conflict: Conflict) -> list[Passage]:
        """A side remark may go against another entry, whose subject is not the question's."""
        return (
            self._finder.worded_like(conflict.expected_quote) if conflict.source else self._finder.on_subject
        )

    def _echo(self, conflict: Conflict, passage: Passage) -> Line | None:
        line, right, wrong = (
            passage.nearest(conflict.reply_quote),
            conflict.expected_words,
            conflict.reply_words,
        )
        if passage.repeats(conflict.reply_quote):
            return line
        if self._is_right(conflict, passage):
            return None
        is_new = not _holds(Line.of(self._faults.case.expected), wrong)  # else it is right in another place
        if right and is_new and _holds(line, wrong) and not _holds(line, right):
            return line
        is_same = conflict.kind != "value" or _holds(line, wrong)
        return passage.disputing(conflict.expected_quote) if is_same else None

    def _is_right(self, conflict: Conflict, passage: Passage) -> bool:
        fact = conflict.expected_quote
        if passage.repeats(fact):
            return True
        return _holds(passage.nearest(fact), conflict.expected_words) and not passage.disputing(fact)

    def _contradicted(self) -> Finding:
        conflicts = self._faults.contradictions
        for conflict in conflicts:
            for passage in self._bearing_on(conflict):
                if self._is_right(conflict, passage):
                    fact = conflict.expected_quote
                    return _shown(Stage.GENERATION, fact, passage, passage.nearest(fact))
        return self._lacked([Gap(conflict.expected_quote, 1.0) for conflict in conflicts])

    def _invented_in_source(self) -> Finding | None:
        """A reply that is beside the point was not spoilt by a claim in the document that it strayed to."""
        faults = self._faults
        is_astray = 2 * len(faults.gaps) >= len(faults.facts) > 0
        for sentence, words in faults.inventions:
            for passage in self._finder.on_subject if is_astray else self._finder.nearest_to(sentence):
                line = passage.nearest(sentence)
                if _makes_claim(sentence, words, line, passage):
                    return _shown(Stage.KNOWLEDGE, words or sentence, passage, line, Cause.UNSUPPORTED_CLAIM)
        return None

    def _made_up(self) -> Finding:
        """No source has the claim. With the answer before it, the model added that; without, it guessed."""
        faults = self._faults
        claim = faults.claims[0] if faults.claims else ""
        if not faults.facts:
            return Finding(Stage.GENERATION, StageEvidence(claim))
        found = self._lacked(faults.facts, unheld=0.0)
        if found.stage is Stage.GENERATION and claim:
            return replace(found, evidence=replace(found.evidence, fact=claim))
        return found

    def _lacked(self, gaps: Sequence[Gap], unheld: float = 1.0) -> Finding:
        """The stage with the most weight; of equals, the earliest. `unheld` scales that of retrieval."""
        found = [(gap, self._traced(gap)) for gap in sorted(gaps, key=lambda gap: -gap.weight)]
        weights = {s: sum(gap.weight for gap, finding in found if finding.stage is s) for s in Stage}
        weights[Stage.RETRIEVAL] *= min(unheld, _UNANSWERED if self._faults.is_unanswered else 1.0)
        stage = max(Stage, key=weights.__getitem__)
        return next(finding for _, finding in found if finding.stage is stage)

    def _traced(self, gap: Gap) -> Finding:
        passages = self._finder.on_subject
        is_bare = not self._faults.case.expected.strip()  # then nothing tells what the subject is
        for passage in self._finder.nearest_to(gap.sought) if is_bare and gap.spellings else passages:
            if line := self._stating(gap, passage):
                return _shown(Stage.GENERATION, gap.label, passage, line)
        for passage in passages if gap.fact else ():
            line = passage.other_value(gap.fact)[0] or passage.disputing(gap.fact)
            if line and passage.is_of(gap.fact, line) and not passage.may_be_of_a_subtype(line):
                return _shown(Stage.KNOWLEDGE, gap.fact, passage, line, Cause.CONTRADICTION)
        return Finding(Stage.RETRIEVAL, StageEvidence(gap.lacking[0] if gap.lacking else gap.label))

    def _stating(self, gap: Gap, passage: Passage) -> Line | None:
        if gap.spellings:
            return next(filter(None, map(passage.spelling, gap.spellings)), None)
        line = passage.nearest(gap.fact)
        if passage.repeats(gap.fact):
            return line
        if passage.is_repeated_in(self._faults.answer):  # so it lacks what the reply lacks
            return None
        if gap.lacking and not any(map(passage.share_of, gap.lacking)):
            return None
        if passage.lacks_figures_of(gap.fact) or passage.may_match_by_chance(gap.fact):
            return None
        if self._faults.case.wants_question_back and passage.reading.kind.asks:
            return line
        is_stated = passage.credit(gap.fact) >= STATED and not passage.disputing(gap.fact)
        return line if is_stated and not passage.other_value(gap.fact)[0] else None


def _makes_claim(sentence: str, words: str, line: Line, passage: Passage) -> bool:
    """A promise may be reworded, but a figure or a code must be the same."""
    share, specific = Sought.of(sentence).share_in(passage.setting(line)), Sought.of(words)
    if not _has_codes(line, words) or not all(line.holds(token) for token in specific.tokens if token.value):
        return False
    has_words = _holds(line, words) or specific.share_in([line]) >= _WITHOUT_WORDS
    return share >= (_WITH_WORDS if has_words else _WITHOUT_WORDS)


def _has_codes(line: Line, claim: str) -> bool:
    return all(_holds(line, code) for code in _CODE.findall(claim))


def _holds(line: Line, words: str) -> bool:
    """A figure may be written in another way, as "10:00" is for "10 am"."""
    sought = Sought.of(words)
    is_figure = bool(sought.figures) and len(sought.figures) == len(sought.tokens)
    return bool(find_phrase(words, line.text)) or (is_figure and all(map(line.holds, sought.figures)))


def _shown(stage: Stage, fact: str, passage: Passage, line: Line, cause: Cause | None = None) -> Finding:
    return Finding(stage, StageEvidence(fact, passage.source, line.written), cause)
