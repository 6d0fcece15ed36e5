"""Finds the passages of a reply's sources that bear on its faults, and has a grader read them."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import replace
from functools import cached_property

from ragcheck.core.assessment import Assessment
from ragcheck.core.components import Grader
from ragcheck.core.context import Context
from ragcheck.core.criteria import Criteria, Keyword
from ragcheck.core.model import Case
from ragcheck.facts.retrieval import DocumentIndex
from ragcheck.facts.retrieved import Line, Section, Sought, sections_of
from ragcheck.facts.rules.grader import RulesGrader
from ragcheck.facts.subject_match import SAME_SUBJECT, Entry
from ragcheck.grading.faults import Faults
from ragcheck.text.normal import squeeze
from ragcheck.text.phrases import find_phrase
from ragcheck.text.values import VAGUE

_FIGURE = re.compile(r"\d+(?:[.,]\d+)*")
_MOST_COMPARED = 12  # sections, of all the sources
_MOST_READ = 3  # passages: the model takes seconds for each
_ROOM = 400  # characters that a passage may grow to, around its nearest lines
_REACH = 4  # lines
_OTHER_THING = 0.6  # what is left of the nearness of a line that opens with another subject
_TELLING = 3.0  # the weight of words from which a fact is in no other document by chance
_SAME_FRAME = 0.5  # of a fact's other words
_NEARLY_ALL = 0.9  # of a text's words
_OUT_OF_CONTEXT = 0.85  # what is left of the likeness of lines that are taken from their section


class Readers:
    """What a run reads sources with. Each is built when the first source needs it."""

    def __init__(self, context: Context) -> None:
        self._context = context

    def assess(self, case: Case, text: str) -> Assessment:
        """The rules stand in for a plugin's grader, which may be billed and is promised only replies."""
        chosen, faq = self._context.chosen_grader, self._context.cases
        by_rules = self._rules.assess(case, text, faq)
        if chosen.name != "model":
            return by_rules
        # The model has learnt from replies, and can miss a denial that is worded as a document is.
        by_model = chosen.grader.assess(case, text, faq)
        return by_model if by_model.contradictions else replace(by_model, conflicts=by_rules.conflicts)

    @cached_property
    def _rules(self) -> Grader:
        chosen = self._context.chosen_grader
        return chosen.grader if chosen.name == "rules" else RulesGrader(self._context)

    @cached_property
    def entries(self) -> DocumentIndex:
        return DocumentIndex([document for document in self._context.knowledge.documents if document.title])

    @cached_property
    def titles(self) -> set[str]:
        """The letters of each question of the FAQ."""
        return {squeeze(entry.title) for entry in self.entries.documents}


class Passage:
    """The few lines of one section of a source that are nearest to the facts in question."""

    def __init__(self, source: int, section: Section, finder: "Finder") -> None:
        self.source, self._section, self._finder = source, section, finder
        self._nearest: dict[str, Line] = {}

    def nearest(self, text: str) -> Line:
        if text not in self._nearest:
            sought, asked = Sought.of(text), self._finder.entry.asked

            def nearness(line: Line) -> float:
                near = self._section.around(line)
                return 4 * sought.share_in([line]) + sought.share_in(near) + asked.share_in([line])

            near = {line: nearness(line) for line in self._section.lines}
            least = _OTHER_THING * max(near.values())  # reading a line's subject is slow
            self._nearest[text] = max(
                (line for line in near if near[line] >= least),
                key=lambda line: near[line] * (1 if self.names_subject(text, line) else _OTHER_THING),
            )
        return self._nearest[text]

    def setting(self, line: Line) -> list[Line]:
        """The line with its neighbours and titles."""
        return [*self._section.titles, *self._section.around(line)]

    def share_of(self, text: str) -> float:
        """How many of its words stand anywhere in the section."""
        return Sought.of(text).share_in([*self._section.titles, *self._section.lines])

    @cached_property
    def likeness(self) -> float:
        """In a long chunk, a single sentence may be all that is about the entry."""
        if any(Sought.of(fact).weight >= _TELLING and self.repeats(fact) for fact in self._finder.facts):
            return 1.0
        likeness, titles = self._finder.entry.likeness, self._section.titles
        statements = (*self._finder.sought, *self._finder.said)
        alone = (likeness([*titles, self.nearest(statement)], [statement]) for statement in statements)
        least = SAME_SUBJECT if any(map(self._answers_as, self._finder.said)) else 0.0
        return max(likeness([*titles, *self.lines]), _OUT_OF_CONTEXT * max(alone), least)

    def _answers_as(self, said: str) -> bool:
        """One line has the words of the question and of the wrong answer, which the entry cannot have."""
        line, entry = self.nearest(said), self._finder.entry
        return min(Sought.of(said).share_in([line]), entry.asked.share_in([line])) >= _NEARLY_ALL

    @cached_property
    def lines(self) -> list[Line]:
        nearest = list(map(self.nearest, self._finder.sought))
        taken = set(nearest)
        for reach in range(1, _REACH + 1):
            for line in (line for own in nearest for line in self._section.around(own, reach)):
                fits = sum(len(other.text) for other in {line, *taken}) <= _ROOM
                if fits and not self._would_mislead(line):
                    taken.add(line)
        return [line for line in self._section.lines if line in taken]

    def _would_mislead(self, line: Line) -> bool:
        """A figure of something else would be read as a contradiction."""
        values = (token for token in Sought.of(line.text).tokens if token.value)
        entry, sought = self._finder.entry, self._finder.sought
        return not all(map(entry.holds, values)) and not any(self.names_subject(f, line) for f in sought)

    @cached_property
    def text(self) -> str:
        return "\n".join(line.text for line in self.lines)

    def repeats(self, text: str) -> bool:
        """Whether the section holds this word for word."""
        return _is_in(text, self._whole)

    @cached_property
    def _whole(self) -> str:
        return "\n".join(line.text for line in self._section.lines)

    def is_repeated_in(self, text: str) -> bool:
        return all(_is_in(line.text, text) for line in self.lines)

    @cached_property
    def reading(self) -> Assessment:
        return self._finder.read(self.text)

    def credit(self, fact: str) -> float:
        """How far it states a fact, from 0 to 1."""
        return next((check.credit for check in self.reading.facts if check.fact == fact), 0.0)

    def disputing(self, fact: str) -> Line | None:
        """The line that contradicts a fact."""
        conflict = next((c for c in self.reading.contradictions if c.disputes(fact)), None)
        if conflict is None:
            return None
        return next((line for line in self.lines if conflict.reply_quote in line.text), self.nearest(fact))

    def other_value(self, fact: str) -> tuple[Line | None, str]:
        """The line that says the fact with another figure or contact in place of its own, and that value."""
        line, sought = self.nearest(fact), Sought.of(fact)
        unheld = (
            t for t in sought.tokens if t.value and not any(own.holds(t) for own in self._section.lines)
        )
        kinds = {token.value.dimension for token in unheld if token.value} - VAGUE
        if not kinds or Sought.of(fact, with_values=False).share_in(self.setting(line)) < _SAME_FRAME:
            return None, ""
        for token in Sought.of(line.text).tokens:
            is_rival = token.value and token.value.dimension in kinds and not self._finder.entry.holds(token)
            if is_rival and self.is_of(fact, line):
                return line, line.text[token.start : token.end]
        return None, ""

    def lacks_figures_of(self, fact: str) -> bool:
        """Whether the fact has figures, and the section none of them."""
        figures = Sought.of(fact).figures
        return bool(figures) and not any(line.holds(t) for t in figures for line in self._section.lines)

    def may_match_by_chance(self, fact: str) -> bool:
        """The best lines of a long chunk share some words with any fact."""
        is_cut_out = len(self.lines) < len(self._section.lines)
        return is_cut_out and Sought.of(fact).share_in(self.setting(self.nearest(fact))) < _SAME_FRAME

    def spelling(self, words: str) -> Line | None:
        """The line that has a plain keyword."""
        return next((line for line in self._section.lines if find_phrase(words, line.text)), None)

    def is_of(self, fact: str, line: Line) -> bool:
        """Whether the line speaks of the same thing as the fact."""
        return self._finder.entry.has_values_in(self.lines) or self.names_subject(fact, line)

    def may_be_of_a_subtype(self, line: Line) -> bool:
        return not self._section.titles and self._finder.entry.narrows_subject(line)

    def names_subject(self, fact: str, line: Line) -> bool:
        return not self._finder.entry.names_another_thing(fact, line, [*self._section.titles, line])


class Finder:
    """Finds the passages for one reply's faults. A passage is read only when that is asked for."""

    def __init__(self, faults: Faults, sources: Mapping[int, str], readers: Readers) -> None:
        case = faults.case
        self.entry, self._assess = Entry(case, readers.entries), readers.assess
        wanted = _distinct(
            [*(c.expected_quote for c in faults.contradictions), *(g.sought for g in faults.gaps)]
        )
        self.facts = _distinct(gap.fact for gap in faults.facts)
        self.sought = wanted or self.facts or [case.question]
        self.said = _distinct(conflict.reply_quote for conflict in faults.contradictions)
        self._every = [
            Passage(position, section, self)
            for position, source in sources.items()
            for section in sections_of(source)
        ]
        disputed = (conflict.expected_quote for conflict in faults.contradictions if not conflict.source)
        facts = _distinct([*self.facts, *(gap.fact for gap in faults.gaps), *disputed])
        # None is `if_needed`, so that the grader tells of each whether it is stated.
        criteria = Criteria(tuple(Keyword(fact, fact=fact) for fact in facts))
        self._case = replace(case, criteria=criteria, references=(), forbidden=())

    def read(self, text: str) -> Assessment:
        return self._assess(self._case, text)

    def nearest_to(self, text: str) -> list[Passage]:
        """Those that hold most of its words, whatever they are about."""
        return sorted(self._every, key=lambda passage: -passage.share_of(text))[:_MOST_COMPARED]

    def worded_like(self, fact: str) -> list[Passage]:
        """Those with a line that has most of its words, its figures aside."""
        words, near = Sought.of(fact, with_values=False), self.nearest_to(fact)[:_MOST_READ]
        return [p for p in near if words.share_in(p.setting(p.nearest(fact))) >= _SAME_FRAME]

    @cached_property
    def on_subject(self) -> list[Passage]:
        """Those that are about the entry, the likeliest first."""
        near = self.nearest_to("\n".join((self._case.question, *self.sought)))
        ranked = sorted(near, key=lambda passage: -passage.likeness)[:_MOST_READ]
        return [passage for passage in ranked if passage.likeness >= SAME_SUBJECT]


def _is_in(part: str, text: str) -> bool:
    """But for spacing and signs. "5 days" is not in "15 days", nor in "1.5 days"."""
    figures = set(_FIGURE.findall(part))
    return squeeze(part) in squeeze(text) and figures <= set(_FIGURE.findall(text))


def _distinct(texts: Iterable[str]) -> list[str]:
    return list(dict.fromkeys(filter(None, texts)))
