"""Reads a text into clauses: the units that facts are made of and compared by."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from ragcheck.text.layout import Sentence, split_sentences
from ragcheck.text.morphology import Role
from ragcheck.text.normal import fold, languages_in
from ragcheck.text.tokens import VALUE_FILL, VALUE_MARK, Joint, Phrase, Token, read_phrases
from ragcheck.text.values import Value, find_values

_MARKUP = re.compile(
    r"!\[[^\]\n]{0,200}\]\([^)\n]{0,2000}\)|(?<=\])\([^)\s]{0,2000}[/.][^)\s]{0,200}\)|~~[^~\n]{1,500}~~"
)
_LONGEST_LABEL = 8  # content words
_CLOSING = {")": "(", "]": "[", "»": "«", "”": "“", '"': '"', "'": "'"}


@dataclass(slots=True, eq=False)
class Clause:
    """A part of a sentence that states one thing."""

    start: int
    end: int
    sentence: Sentence
    phrases: list[Phrase]
    tokens: list[Token]
    negative: bool  # a denial inside a condition does not count
    labelled: bool = False  # laid out as "label: outcome"


@dataclass(slots=True, eq=False)
class Passage:
    """A text, cut into sentences, clauses and tokens."""

    text: str
    folded: str
    languages: tuple[str, ...]
    sentences: list[Sentence]
    clauses: list[Clause]
    tokens: list[Token]

    def quote(self, clause: Clause) -> str:
        return self.text[clause.start : clause.end]

    def as_one_clause(self) -> Clause:
        sentence = self.sentences[0] if self.sentences else Sentence(0, len(self.text), 0)
        phrases = [phrase for clause in self.clauses for phrase in clause.phrases]
        negative = any(clause.negative for clause in self.clauses)
        return Clause(0, len(self.text), sentence, phrases, self.tokens, negative)


def read_passage(text: str, *, skip_markup: bool = False, scale: float = 1.0) -> Passage:
    """`text` is in NFC. `skip_markup` leaves out images, the addresses of links, and struck text.

    `scale` is what `scale_asked_for` gives for the question.
    """
    folded = fold(text)
    if skip_markup and ("](" in folded or "~~" in folded):
        folded = _MARKUP.sub(lambda match: " " * len(match[0]), folded)
    values = find_values(folded, scale)
    masked = _masked(folded, values)
    by_start = {value.start: value for value in values}
    sentences = split_sentences(text, folded)
    clauses: list[Clause] = []
    tokens: list[Token] = []
    for sentence in sentences:
        for phrases in _grouped(read_phrases(sentence, masked, by_start), sentence):
            clause = _clause(phrases, sentence, folded)
            for token in clause.tokens:
                token.clause, token.position = len(clauses), len(tokens)
                tokens.append(token)
            clauses.append(clause)
    return Passage(text, folded, languages_in(folded), sentences, clauses, tokens)


def _masked(folded: str, values: list[Value]) -> str:
    parts: list[str] = []
    position = 0
    folded = folded.replace(VALUE_MARK, " ")
    for value in values:
        parts += (folded[position : value.start], VALUE_MARK, VALUE_FILL * (value.end - value.start - 1))
        position = value.end
    return "".join(parts) + folded[position:]


def _grouped(phrases: list[Phrase], sentence: Sentence) -> Iterator[list[Phrase]]:
    if not phrases[-1].words:
        return
    first = 0
    if sentence.form not in ("row", "columns", "heading"):
        for index in range(1, len(phrases)):
            if _starts_clause(phrases, first, index):
                yield phrases[first:index]
                first = index
    yield phrases[first:]


def _starts_clause(phrases: list[Phrase], first: int, index: int) -> bool:
    """A comma or an "and" parts two clauses only if each side could stand alone."""
    joint = phrases[index].joint
    if joint not in (Joint.CLAUSE, Joint.COMMA, Joint.AND):
        return False
    left = [phrase for phrase in phrases[first:index] if not phrase.conditional]
    if joint is Joint.CLAUSE:
        rest = phrases[index : index + 3]
        return bool(left) and (_size(rest) > 1 or _has_value(rest) or any(phrase.negative for phrase in rest))
    right = [phrases[index]]
    for phrase in phrases[index + 1 : index + 4]:
        if phrase.joint in (Joint.CLAUSE, Joint.COMMA, Joint.AND) and not right[-1].conditional:
            break
        right.append(phrase)
    main = [phrase for phrase in right if not phrase.conditional]
    if not main or _size(phrases[first:index]) < 2:
        return False
    if joint is Joint.COMMA and _is_headed(phrases[first:index]) and _is_headed(right):
        return True
    if _has_verb(left):
        return _has_verb(main) or (_has_value(main) and _has_value(left) and _size(right) > 1)
    is_setting = first == 0 and _has_verb(main) and not _has_value(main) and len(left) == index
    is_preamble = first == 0 and index == 1 and _has_verb(main[:1]) and _is_bounded(left)
    return _has_value(left) and (_has_value(right) or _has_verb(main)) and not is_setting and not is_preamble


def _size(phrases: list[Phrase]) -> int:
    return sum(len(phrase.tokens) for phrase in phrases)


def _is_headed(phrases: list[Phrase]) -> bool:
    """It names what it is about and goes on to say something of it: "국제선은 지하", "в городе — даром"."""
    has_topic = any(phrase.roles & Role.TOPIC and phrase.words > 1 for phrase in phrases)
    has_outcome = len(phrases) > 1 and phrases[0].conditional and not phrases[-1].conditional
    return has_topic or has_outcome or any(phrase.joint is Joint.LABEL for phrase in phrases[1:])


def _has_verb(phrases: list[Phrase]) -> bool:
    return any(phrase.roles & Role.VERB or phrase.negative for phrase in phrases)


def _has_value(phrases: list[Phrase]) -> bool:
    return any(token.value for phrase in phrases for token in phrase.tokens)


def _is_bounded(phrases: list[Phrase]) -> bool:
    return all(token.value.bound for phrase in phrases for token in phrase.tokens if token.value)


def _clause(phrases: list[Phrase], sentence: Sentence, folded: str) -> Clause:
    label_end = next((index for index, p in enumerate(phrases) if index and p.joint is Joint.LABEL), 0)
    label = phrases[:label_end]
    labelled = 0 < _size(label) <= _LONGEST_LABEL
    if labelled and (sentence.form != "prose" or not _has_verb(label) or label[-1].words <= 4):
        for phrase in label:
            phrase.conditional = True
    else:
        labelled = False
    if all(phrase.conditional for phrase in phrases):
        phrases[-1].conditional = False
    start, end = phrases[0].start, phrases[-1].end
    while folded[start] in " |※*•" and start < end - 1:
        start += 1
    if start and folded[start - 1] in "[«“'\"":
        start -= 1
    if folded[end : end + 1] in _CLOSING and folded.count(_CLOSING[folded[end]], start, end):
        end += 1
    tokens = [token for phrase in phrases for token in phrase.tokens]
    negative = any(phrase.negative and not phrase.conditional for phrase in phrases)
    return Clause(start, end, sentence, phrases, tokens, negative, labelled)
