"""Has the model and the rules read a reply, and gathers their signals. Nothing is decided here."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from ragcheck.core.assessment import Assessment, FactCheck
from ragcheck.core.model import Case
from ragcheck.facts.model.reader import Reader
from ragcheck.facts.model.sights import Sight, Sights
from ragcheck.facts.model.suspects import Suspect, suspects_in
from ragcheck.facts.model.windows import Framer
from ragcheck.facts.rules.generate import generate_criteria
from ragcheck.facts.rules.grader import RulesGrader
from ragcheck.text.normal import Span, overlap
from ragcheck.text.phrases import find_phrase


@dataclass(frozen=True, slots=True, eq=False)
class Fact:
    """A fact of the question's criteria, or another part of the expected answer that it may need."""

    text: str
    sight: Sight | None  # None if the model did not read it
    by_rules: FactCheck | None = None  # None for a fact that is no criterion
    is_binding: bool = False  # its criterion is not `if_needed`


@dataclass(frozen=True, slots=True)
class Findings:
    """All that the model and the exact checks show of one reply."""

    case: Case  # with the right answer that fits best
    reply: str
    by_rules: Assessment
    suspects: Sequence[Suspect]
    facts: Sequence[Fact]


class Examiner:
    """Reads replies against the FAQ that the rules hold."""

    def __init__(self, reader: Reader, rules: RulesGrader) -> None:
        self._reader, self._rules = reader, rules

    @property
    def framer(self) -> Framer:
        return Framer(self._reader.cutter, self._rules.sources.index)

    def findings(self, case: Case, reply: str, faq: Sequence[Case]) -> Findings | None:
        """None for a reply with no words, in another language, or with no text to read it against."""
        by_rules = self._rules.read(case, reply, faq)
        sources = self._rules.sources
        if by_rules.other_language or not (case.expected.strip() or sources.knowledge.documents):
            return None
        specifics = sources.specifics.of(reply, case)
        case = by_rules.graded_as or case
        spans = {check.fact: _span_of(check.fact, case.expected) for check in by_rules.facts}
        taken = [span for span in spans.values() if span]
        question = "\n".join((case.question, *case.turns))
        readings = list(map(self._reader.read, self.framer.windows(question, case.expected, reply, taken)))
        if not readings:
            return None
        suspects = [
            suspect
            for reading in readings
            for suspect in suspects_in(reading, by_rules, specifics, self.framer, self._reader)
        ]
        optional = {c.fact for c in case.criteria.every if c.if_needed and c.weight}
        optional -= {c.fact for c in case.criteria.every if not c.if_needed}
        alone = [self._reader.read(reading.window.without_reply()) for reading in readings if optional]
        sights, facts = Sights(readings, alone), []
        for check in by_rules.facts if _has_facts(case) else ():
            span, is_binding = spans[check.fact], check.fact not in optional
            sight = sights.of(span) if span else None
            if sight is None and (is_binding or not span) and check.credit < 1:
                sight = self._sight_alone(question, check.fact, reply)
            if sight and check.credit == 1 and find_phrase(check.fact, reply):  # word for word
                sight = replace(sight, stated=1.0, worst_stated=1.0, gap=0.0, missing=0.0)
            facts.append(Fact(check.fact, sight, check, is_binding))
        if optional:
            entry = sources.entry_answering(case.expected)
            struck = _struck_out(case, entry.title if entry else case.question, taken)
            for span in sights.beside(taken + struck, case.expected):
                facts.append(Fact(case.expected[slice(*span)], sights.of(span)))
        return Findings(case, reply, by_rules, suspects, facts)

    def _sight_alone(self, question: str, fact: str, reply: str) -> Sight | None:
        """Of a fact that someone wrote, or that a long answer had no room for."""
        windows = self.framer.windows(question, fact, reply)
        return Sights([self._reader.read(replace(window, excerpts=())) for window in windows]).of()


def _has_facts(case: Case) -> bool:
    return any(criterion.fact or not criterion.spellings for criterion in case.criteria.every)


def _span_of(fact: str, expected: str) -> Span | None:
    start = expected.find(fact)
    return (start, start + len(fact)) if start >= 0 else None


def _struck_out(case: Case, title: str, kept: Sequence[Span]) -> list[Span]:
    """The facts that a person took out of the generated criteria, or gave no weight: none is demanded."""
    # A reworded question may carry the criteria of its entry, or its own.
    own = generate_criteria(case.question, case.expected).keywords
    of_entry = own if title == case.question else generate_criteria(title, case.expected).keywords
    generated = [keyword for keyword in own if any(keyword.fact == other.fact for other in of_entry)]
    weightless = [criterion for criterion in case.criteria.every if not criterion.weight]
    spans = (_span_of(c.fact, case.expected) for c in (*generated, *weightless) if c.fact)
    return [span for span in spans if span and not any(overlap(span, other) for other in kept)]
