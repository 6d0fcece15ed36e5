"""An expected answer, read as statements in the light of its question."""

from collections import Counter
from dataclasses import dataclass
from functools import lru_cache

from ragcheck.facts.rules.outline import is_title
from ragcheck.facts.rules.statement import Statement, mark_branches, stated_condition
from ragcheck.text.lexicon import pattern
from ragcheck.text.meaning import SYNONYM, pieces_of, related
from ragcheck.text.normal import nfc, squeeze
from ragcheck.text.passage import Clause, Passage, read_passage
from ragcheck.text.tokens import FREE
from ragcheck.text.values import scale_asked_for

ASKED = 0.12  # what a word is still worth if the question holds it: repeating the question must earn nothing
VALUE_WEIGHT = 1.8
_LINK_WEIGHT = 0.3  # a reply may say where to go without the address
_COMPOUND = 0.7


@dataclass(slots=True, eq=False)
class Question:
    """The customer's question, as words."""

    passage: Passage
    wordings: set[str]  # its sentences, squeezed
    stems: set[str]
    synonyms: set[str]
    denied: set[str]
    is_closed: bool  # it asks for a yes or a no
    asks_amount: bool
    asks_how: bool
    scale: float  # 1e6 if it asks for an amount "in millions"
    meanings: dict[str, list[tuple[str, float]]]  # the stems and pieces that may stand for its own

    def asked_as(self, stem: str) -> list[tuple[str, float]]:
        """The question's stems that this one stands for, each with how well."""
        shared = [pair for piece in pieces_of(stem) for pair in self.meanings.get(f"~{piece}", ())]
        return [*shared, *self.meanings.get(stem, ())]


@dataclass(slots=True, eq=False)
class Reference:
    """One right answer, cut into statements."""

    question: Question
    passage: Passage
    statements: list[Statement]
    text: str = ""  # as it was given


@lru_cache(maxsize=64)
def read_question(text: str) -> Question:
    passage = read_passage(nfc(text))
    stems = {token.stem for token in passage.tokens}
    synonyms = {other for stem in stems for other, likeness in related(stem).items() if likeness >= SYNONYM}

    def has(name: str) -> bool:
        return pattern(name, passage.languages).search(passage.folded) is not None

    is_plain_russian = "ru" in passage.languages and passage.folded.rstrip().endswith("?")
    is_closed = (has("closed_question") or is_plain_russian) and not has("open_question")
    denied = {token.stem for token in passage.tokens if token.denied}
    wordings = {squeeze(passage.text[sentence.start : sentence.end]) for sentence in passage.sentences}
    asks = (is_closed, has("asks_amount"), has("asks_how"))
    return Question(
        passage, wordings, stems, synonyms, denied, *asks, scale_asked_for(text), _meanings(stems)
    )


def _meanings(stems: set[str]) -> dict[str, list[tuple[str, float]]]:
    meanings: dict[str, list[tuple[str, float]]] = {}
    for stem in sorted(stems):
        pieces = {f"~{piece}": _COMPOUND for piece in pieces_of(stem)}
        for other, likeness in (pieces | related(stem)).items():
            meanings.setdefault(other, []).append((stem, likeness))
    return meanings


def read_reference(question_text: str, expected: str) -> Reference:
    question = read_question(question_text)
    passage = read_passage(nfc(expected), skip_markup=True, scale=question.scale)
    courtesy = pattern("courtesy", passage.languages)
    statements: dict[str, Statement] = {}
    for clause in [clause for clause in passage.clauses if not is_title(passage, clause)] or passage.clauses:
        statement = _statement(passage.quote(clause), passage, clause, question)
        statement.is_courtesy = bool(
            courtesy.search(passage.folded, clause.start, clause.end + 1)
        ) and not any(token.value for token in clause.tokens)
        statements.setdefault(statement.text, statement)
    reference = Reference(question, passage, list(statements.values()), expected)
    _discount_pleasantries(reference.statements)
    mark_branches(reference.statements)
    share_out(reference.statements)
    return reference


def read_statement(text: str, question: Question) -> Statement:
    """A fact that someone wrote or edited, as one statement however many clauses it has."""
    passage = read_passage(nfc(text), scale=question.scale)
    return _statement(text, passage, passage.as_one_clause(), question)


def share_out(statements: list[Statement]) -> None:
    """A word that every branch holds does not show which of them a reply covers."""
    holders = Counter(stem for s in statements if not s.is_courtesy for stem in {t.stem for t in s.tokens})
    for statement in statements:
        statement.own = [
            news / (holders[token.stem] or 1) ** 2
            for token, news in zip(statement.tokens, statement.news, strict=True)
        ]


def _discount_pleasantries(statements: list[Statement]) -> None:
    """A word that the greeting holds too, such as the company's name, is no news."""
    polite = {token.stem for statement in statements if statement.is_courtesy for token in statement.tokens}
    for statement in statements if polite else ():
        if not statement.is_courtesy:
            pairs = zip(statement.tokens, statement.news, strict=True)
            statement.news = [news / 2 if token.stem in polite else news for token, news in pairs]


def _statement(text: str, passage: Passage, clause: Clause, question: Question) -> Statement:
    news: list[float] = []
    seen: set[str] = set()
    for token in clause.tokens:
        weight = VALUE_WEIGHT if token.value and token.stem != FREE else token.weight
        if token.value and token.value.is_idle:
            weight = token.weight / 2
        elif token.value and token.value.dimension == "link" and len(passage.tokens) > 6:
            weight = _LINK_WEIGHT
        if token.stem in seen or (token.stem in question.stems and token.stem != FREE):
            weight *= 0.4 if token.denied and token.stem not in question.denied | seen else ASKED
        elif token.stem in question.synonyms and not token.value:
            weight *= 0.4
        seen.add(token.stem)
        news.append(weight)
    return Statement(text, passage, clause, clause.tokens, news, stated_condition(clause))
