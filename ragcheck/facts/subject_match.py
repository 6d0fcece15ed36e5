"""Whether some lines of a source are about an FAQ entry, whatever they say of it."""

from collections.abc import Iterable, Sequence
from functools import lru_cache

from ragcheck.core.model import Case
from ragcheck.facts.retrieval import DocumentIndex, grams_of
from ragcheck.facts.retrieved import Line, Sought
from ragcheck.text.layout import sentences_in
from ragcheck.text.normal import nfc
from ragcheck.text.tokens import Token

SAME_SUBJECT = 0.42
# Of the question's words that the lines hold, of the answer's, and of their own that the entry holds.
_ASKED, _ANSWERED, _OWN = 0.2, 0.25, 0.55
_FEW_WORDS = 0.7  # weight: a line of two words must not match wholly by chance
_BY_FIGURES, _ASKED_ENOUGH = 0.5, 0.45  # the likeness; and of the question's words, beside a single figure
_RIVALS = 3
_CLEAR_LEAD = 0.1
_NAMING_WORDS = 2  # a sentence names its subject first, in Korean, English and Russian

_line_of = lru_cache(maxsize=512)(Line.of)


class Entry:
    """A question with its answer, among the other entries of the FAQ."""

    def __init__(self, case: Case, others: DocumentIndex) -> None:
        question = nfc("\n".join((case.question, *case.turns)))
        self._expected = nfc(case.expected or " ".join(s for c in case.criteria.every for s in c.spellings))
        self._own = {case.expected, *case.references}
        self._others, self._question = others, case.question
        self._lines = _line_of(question), _line_of(self._expected)
        self._sentences = sentences_in(self._expected)
        self.asked = Sought.of(question, with_values=False)
        self._answered = Sought.of(self._expected, with_values=False)

    def holds(self, token: Token) -> bool:
        return any(line.holds(token) for line in self._lines)

    def likeness(self, lines: Sequence[Line], statements: Iterable[str] = ()) -> float:
        """From 0 to 1. Lines that another entry explains clearly better have none.

        The figures of one of `statements` show the subject even among quite other words.
        """
        text = "\n".join(line.text for line in lines)
        words = Sought.of(text, with_values=False)
        own, asked = words.share_in(self._lines), self.asked.share_in(lines)
        answered = self._answered.share_in(lines) if self._answered.tokens else asked  # such as "Yes."
        likeness = (
            _ASKED * asked + _ANSWERED * answered + _OWN * own * words.weight / (words.weight + _FEW_WORDS)
        )
        figures = max((_figures_shared(statement, lines) for statement in statements), default=0)
        if figures > 1 or (figures and asked >= _ASKED_ENOUGH):
            likeness = max(likeness, _BY_FIGURES)
        is_anothers = likeness >= SAME_SUBJECT and self._rival(text, words) > own + _CLEAR_LEAD
        return 0.0 if is_anothers else likeness

    def narrows_subject(self, line: Line, unlike: str = "") -> bool:
        """As "Return shipping costs $6" may, where the question and `unlike` speak only of shipping."""
        opening = _opening(line.text)
        if len(opening) <= 1 or self.holds(opening[0]) or _line_of(unlike).holds(opening[0]):
            return False
        return self._lines[0].holds(opening[1])

    def has_values_in(self, lines: Sequence[Line]) -> bool:
        """Whether the lines give several of the answer's own figures, which is no chance."""
        values = [token for token in Sought.of(self._expected).tokens if token.value]
        return sum(any(line.holds(token) for line in lines) for token in values) > 1

    def names_another_thing(self, fact: str, line: Line, setting: Sequence[Line]) -> bool:
        """As "Delivery takes 10 days" does, where the question is about refunds and they take 5."""
        named = _opening(next((sentence for sentence in self._sentences if fact in sentence), fact))
        is_lacking = any(self._lines[0].holds(t) and not any(own.holds(t) for own in setting) for t in named)
        return is_lacking and not all(map(self.holds, _opening(line.text)))

    def _rival(self, text: str, words: Sought) -> float:
        nearest = self._others.nearest(grams_of(text), _RIVALS)
        rivals = (d for d in nearest if d.title not in ("", self._question) and d.text not in self._own)
        return max((words.share_in([_line_of(d.title), _line_of(d.text)]) for d in rivals), default=0.0)


def _opening(sentence: str) -> Sequence[Token]:
    return Sought.of(sentence, with_values=False).tokens[:_NAMING_WORDS]


def _figures_shared(statement: str, lines: Sequence[Line]) -> int:
    """How many it has, if the lines give them all."""
    figures = Sought.of(statement).figures
    return len(figures) * all(any(line.holds(token) for line in lines) for token in figures)
