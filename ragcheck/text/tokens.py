"""Cuts a sentence into phrases of content words and values, and works out what each denial denies."""

import re
from dataclasses import dataclass, field
from enum import IntEnum
from typing import NamedTuple

from ragcheck.text import alphabetic
from ragcheck.text.layout import Sentence
from ragcheck.text.meaning import axis_of, may_precede_cost, weight_of
from ragcheck.text.morphology import Role, Word
from ragcheck.text.values import Value
from ragcheck.text.words import WORD, is_attached, read_word

FREE = "#money:0"  # the one stem of "free", "no fee" and "0원"
VALUE_MARK, VALUE_FILL = "\x01", "\x02"  # stand in for a value's characters
_PIECE = re.compile(rf"{WORD}|{VALUE_MARK}{VALUE_FILL}*|[,;:|()—→]| [-–/] ")
_OPENERS = Role.OPENS_CONDITION | Role.TURNS | Role.JOINS
_CLOSERS = Role.CLOSES_CONDITION | Role.ENDS_CLAUSE | Role.ENDS_PHRASE
_VALUE_WORD = Word(())
_REACH = 3  # content words that a denial covers


class Joint(IntEnum):
    """How firmly a phrase is parted from the one before."""

    NONE = 0
    PHRASE = 1
    AND = 2
    COMMA = 3
    LABEL = 4
    CLAUSE = 5


_PUNCTUATION = {
    **dict.fromkeys("()→", Joint.PHRASE),
    **dict.fromkeys((",", " / "), Joint.COMMA),
    **dict.fromkeys((":", "|", "—", " - ", " – "), Joint.LABEL),
    ";": Joint.CLAUSE,
}


@dataclass(slots=True, eq=False)
class Token:
    """One content word or value of a text."""

    stem: str  # for a value, its key
    start: int
    end: int
    weight: float
    phrase: "Phrase"
    value: Value | None = None
    denied: bool = False
    is_head: bool = False  # the very word that a denial is about
    clause: int = 0  # this and the next are set once the whole text is read
    position: int = 0


@dataclass(slots=True, eq=False)
class Phrase:
    """A run of words that a denial or a condition covers as a whole."""

    start: int
    joint: Joint
    end: int = 0
    tokens: list[Token] = field(default_factory=list)
    conditional: bool = False
    negative: bool = False  # it denies what it is about, as in "cannot be refunded"
    roles: int = 0  # of all its words
    words: int = 0
    grammar_words: int = 0


class _Denial(NamedTuple):
    phrase: Phrase
    first: int  # the denying word's own tokens are `phrase.tokens[first:last]`
    last: int
    roles: int


_Piece = tuple[int, int, Word | Value | Joint]


def read_phrases(sentence: Sentence, masked: str, values: dict[int, Value]) -> list[Phrase]:
    """`masked` is the folded text with each value blanked out; `values` maps their starts to them."""
    phrase = Phrase(sentence.start, Joint.CLAUSE)
    phrases = [phrase]
    denials: list[_Denial] = []
    joint, punctuated = Joint.NONE, False
    for start, end, piece in _pieces(sentence, masked, values):
        if type(piece) is Joint:  # `isinstance` is slow for an enum
            joint, punctuated = max(joint, piece), True
            continue
        stems, roles, _ = piece if isinstance(piece, Word) else _VALUE_WORD
        if roles & _OPENERS:
            joint = max(joint, _opening_joint(roles))
        # A Korean auxiliary stays with its verb, so that "받고 있지 않습니다" is one phrase.
        if joint and (stems or punctuated or masked[start] < "가" or not roles & Role.VERB):
            if phrase.tokens or phrase.roles & Role.DENIES:
                goes_on = joint is Joint.AND and all(earlier.conditional for earlier in phrases[-3:])
                phrase = Phrase(start, joint, conditional=goes_on)  # "if A and B, ..."
                phrases.append(phrase)
            joint, punctuated = Joint.NONE, False
        tokens = phrase.tokens
        first = len(tokens)
        if isinstance(piece, Value):
            is_free = piece.amount == 0 and piece.dimension in ("money", "percent")
            for token in tokens if is_free else ():  # "the fee is 0" denies the fee
                token.denied |= axis_of(token.stem) == "cost"
            tokens.append(Token(FREE if is_free else piece.key, start, end, 1.0, phrase, piece))
        for stem in stems:
            tokens.append(Token(stem, start, end, weight_of(stem), phrase))
        phrase.end = end
        phrase.words += 1
        if roles:
            phrase.roles |= roles
            phrase.grammar_words += roles & Role.GRAMMAR
            if roles & Role.DENIES:
                denials.append(_Denial(phrase, first, len(tokens), roles))
            if roles & (Role.OPENS_CONDITION | Role.CLOSES_CONDITION):
                phrase.conditional = True
            if roles & _CLOSERS:
                joint = Joint.CLAUSE if roles & Role.ENDS_CLAUSE else Joint.PHRASE
    if denials:
        _apply(denials)
    return phrases


def _pieces(sentence: Sentence, masked: str, values: dict[int, Value]) -> list[_Piece]:
    pieces: list[_Piece] = []
    base = ""
    for match in _PIECE.finditer(masked, sentence.start, sentence.end):
        text = match[0]
        start, end = match.span()
        if mark := _PUNCTUATION.get(text) or values.get(start):
            pieces.append((start, end, mark))
            base = ""
        elif text >= "가":
            if text == "안" and any(isinstance(p, Value) and p.bound for _, _, p in pieces[-2:]):
                continue  # a bound, as in "14일 안" and "2시간이 안 되면"
            pieces.append((start, end, read_word(text, is_attached(masked, start))))
        else:
            word = read_word(text)
            if base and (pair := _pairs(text).get((base, word.base))):
                start, word = pieces.pop()[0], pair
            pieces.append((start, end, word))
            base = word.base
    return pieces


def _pairs(word: str) -> dict[tuple[str, str], Word]:
    return (alphabetic.russian() if "а" <= word[0] <= "я" else alphabetic.english()).pairs


def _opening_joint(roles: int) -> Joint:
    if roles & Role.TURNS:
        return Joint.CLAUSE
    return Joint.AND if roles & Role.JOINS else Joint.PHRASE


def _apply(denials: list[_Denial]) -> None:
    inherent: set[Token] = set()  # such as "free": a denial over it makes it a fee again
    for phrase, first, last, roles in denials:
        if roles & Role.INHERENT:
            inherent.update(phrase.tokens[first:last])
            for token in phrase.tokens[first:last]:
                token.denied = True
    free: dict[Phrase, Token] = {}
    for phrase, first, last, roles in sorted(denials, key=lambda denial: not denial.roles & Role.INHERENT):
        tokens = phrase.tokens
        own = tokens[first:last] if roles & Role.DENIES_ITSELF else []
        reach = 2 if roles & Role.LOCAL else _REACH
        near = tokens[last : last + reach] if roles & Role.DENIES_NEXT else []
        is_open = not own and all(may_precede_cost(token.stem) for token in near)
        if roles & Role.DENIES_PREVIOUS or is_open:  # "costs nothing", "комиссии нет"
            near += tokens[max(0, first - reach) : first][::-1]
        scope = [*own[::-1], *near]
        head = next((token for token in scope if not may_precede_cost(token.stem)), None)
        undone = head in inherent and head not in own
        for token in scope[: scope.index(head) + 1] if head and undone else scope:
            token.denied = not undone
        for token in scope[:2] if scope and axis_of(scope[0].stem) else scope[:1]:
            token.is_head = not undone
        if undone:
            free.pop(phrase, None)
        elif head and axis_of(head.stem) == "cost":
            free.setdefault(phrase, head)
        elif not roles & Role.LOCAL:
            phrase.negative = True
    for phrase, cost in free.items():
        if cost.denied:
            nothing = Value(cost.start, cost.end, "money", 0.0)
            phrase.tokens.insert(
                phrase.tokens.index(cost) + 1, Token(FREE, cost.start, cost.end, 1.0, phrase, nothing)
            )
