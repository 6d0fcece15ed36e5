"""Finds, for each word and value of a reference, what stands for it in a reply."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from ragcheck.facts.rules.reference import Reference
from ragcheck.facts.rules.reply_kind import Act, act_of_text, acts_of
from ragcheck.facts.rules.sources import NO_SOURCES, Sources, Support
from ragcheck.facts.rules.statement import Statement
from ragcheck.facts.specifics import Specific
from ragcheck.text.meaning import contrasts_of, pieces_of, related
from ragcheck.text.normal import squeeze
from ragcheck.text.passage import Clause, Passage
from ragcheck.text.tokens import FREE, Token
from ragcheck.text.values import VAGUE, Value

CLOSE = 0.78  # the same stem, a listed synonym or a compound; below this, only related
SAME_FIGURE = 0.77  # "Gate 4" for "4번": likely the same, yet it may count something else
_MOST_PLACES = 24  # of one stem: keeps the work linear in the length of a repetitive reply
_SHORT_CLAUSE = 4  # content words
_BEYOND = 0.5  # telling words that the reference lacks
_LEAST_SHARED = 1.2  # with another document, for that to be more than chance


@dataclass(slots=True)
class Match:
    """What the reply has for one stem."""

    likeness: float
    places: list[tuple[Token, float]]
    by_clause: dict[int, float]


_NO_MATCH = Match(0.0, [], {})


@dataclass(slots=True, eq=False)
class Placement:
    """Where the reply speaks of one statement."""

    statement: Statement
    matches: list[Match]  # one for each token
    affinity: dict[int, float]  # by the reply's clause: the share of the statement that it holds
    best: int | None


class Alignment:
    """A reply laid beside a reference, word by word."""

    def __init__(
        self,
        reference: Reference,
        reply: Passage,
        sources: Sources = NO_SOURCES,
        specifics: Sequence[Specific] = (),
    ) -> None:
        self.reference = reference
        self.sources = sources
        self._found = {place: s.found for s in specifics for place in range(s.start, s.end)}
        self.reply = reply
        self.acts = [
            Act.ECHOES
            if squeeze(reply.text[sentence.start : sentence.end]) in reference.question.wordings
            else act
            for sentence, act in zip(reply.sentences, acts_of(reply.folded, reply.sentences), strict=True)
        ]
        act_of = {id(sentence): act for sentence, act in zip(reply.sentences, self.acts, strict=True)}
        self.clause_acts = [_own_act(reply, clause, act_of[id(clause.sentence)]) for clause in reply.clauses]
        self._places: defaultdict[str, list[Token]] = defaultdict(list)
        self._by_piece: defaultdict[str, list[str]] = defaultdict(list)
        self._by_amount: defaultdict[float | str | None, list[str]] = defaultdict(list)
        # A refusal that repeats the question has said nothing with those words.
        asked = reference.question.synonyms
        self._index(
            t for t in reply.tokens if self.clause_acts[t.clause] is not Act.DECLINES or t.stem not in asked
        )
        self._matches: dict[str, Match] = {}
        self.explained: dict[str, float] = {}  # the reply's stems that stand for one of the reference's
        self.meanings: dict[str, list[tuple[str, float]]] = {}  # and for which ones, if closely
        self.placements = [self._place(statement) for statement in reference.statements]
        for token in (*reference.passage.tokens, *reference.question.passage.tokens):
            self.match(token)
        self.nearest: dict[int, Placement] = {}  # by the reply's clause: the statement that it holds most of
        self.claimed: dict[int, float] = {}  # and how much
        for placement in self.placements:
            for clause, affinity in placement.affinity.items():
                if affinity > self.claimed.get(clause, 0.0):
                    self.nearest[clause], self.claimed[clause] = placement, affinity
        self._supports: dict[int, Support | None] = {}

    def match(self, token: Token) -> Match:
        match = self._matches.get(token.stem)
        if match is None:
            likenesses = (
                self._equal_values(token.stem, token.value) if token.value else self._like_words(token.stem)
            )
            match = self._matches[token.stem] = (
                self._gather(token.stem, likenesses) if likenesses else _NO_MATCH
            )
        return match

    def places_of(self, stem: str) -> list[Token]:
        return self._places.get(stem, [])

    def places_holding(self, stem: str) -> list[Token]:
        """Also where a Korean compound holds the stem, as 등기우편 holds 우편."""
        holders = self._by_piece.get(stem[:2], ()) if "가" <= stem[0] <= "힣" else ()
        compounds = [other for other in holders if other != stem and stem in other]
        return [token for other in (stem, *compounds) for token in self._places.get(other, ())]

    def is_foreign(self, token: Token) -> bool:
        """Whether nothing in the reference or the question accounts for this token of the reply."""
        return self.explained.get(token.stem, 0.0) < CLOSE

    def is_known_elsewhere(self, token: Token) -> bool:
        """Whether another document has this token of the reply, among the words of its sentence."""
        support = self.support_of(token.clause)
        return support is not None and token.stem in support.stems

    def follows(self, token: Token) -> bool:
        """Whether this value of the reply can be worked out from the reference and the question."""
        return token.value is not None and self._found.get(token.end - 1) == "derived"

    def is_vouched_for(self, token: Token) -> bool:
        """Whether the exact check found this value of the reply somewhere."""
        return token.value is not None and self._found.get(token.end - 1, "nowhere") != "nowhere"

    def is_unaccounted(self, token: Token) -> bool:
        return self.is_foreign(token) and not self.is_known_elsewhere(token) and not self.follows(token)

    def support_of(self, clause: int) -> Support | None:
        """Where else the clause may come from, if it goes beyond the reference."""
        if clause not in self._supports:
            tokens = self.reply.clauses[clause].tokens
            new = {token.stem: token.weight for token in tokens if self.is_foreign(token)}
            if len(tokens) < _SHORT_CLAUSE:  # such as a label's outcome: the words before it name its subject
                tokens = (
                    [*self.reply.clauses[clause - 1].tokens[-_SHORT_CLAUSE:], *tokens] if clause else tokens
                )
            weights = {token.stem: token.weight / 2 for token in tokens} | new
            is_beyond = sum(new.values()) >= _BEYOND and self.asserts(clause)
            support = self.sources.support(weights, self.reference.text) if is_beyond else None
            held = sum(weight for stem, weight in weights.items() if support and stem in support.stems)
            self._supports[clause] = (
                support if held >= max(_LEAST_SHARED, sum(weights.values()) / 4) else None
            )
        return self._supports[clause]

    def backing(self, clause: int) -> float:
        """The share of the clause that another document has in one place."""
        support, tokens = self.support_of(clause), self.reply.clauses[clause].tokens
        held = sum(token.weight for token in tokens if token.stem in support.stems) if support else 0.0
        return held / (sum(token.weight for token in tokens) + 0.5)

    def states(self, clause: int) -> bool:
        return self.clause_acts[clause] is Act.STATES

    def asserts(self, clause: int) -> bool:
        """Whether this clause of the reply can state a fact, rightly or wrongly."""
        return self.clause_acts[clause] not in (Act.DECLINES, Act.ECHOES, Act.ASKS, Act.HANDS_OFF)

    def clause_of(self, token: Token) -> Clause:
        return self.reply.clauses[token.clause]

    def _index(self, tokens: Iterable[Token]) -> None:
        for token in tokens:
            places = self._places[token.stem]
            if not places and token.value:
                for amount in {token.value.amount, token.value.figure, token.value.other} - {None}:
                    self._by_amount[amount].append(token.stem)
            elif not places:
                for piece in pieces_of(token.stem):
                    self._by_piece[piece].append(token.stem)
            if len(places) < _MOST_PLACES:
                places.append(token)

    def _equal_values(self, stem: str, value: Value) -> dict[str, float]:
        if stem == FREE:
            return {stem: 1.0} if stem in self._places else {}
        return {
            other: 1.0 if place.value.dimension == value.dimension else SAME_FIGURE
            for amount in (value.amount, value.figure, value.other)
            for other in self._by_amount.get(amount, ())
            for place in self._places[other]
            if place.value and value.equals(place.value)
        }

    def _like_words(self, stem: str) -> dict[str, float]:
        likenesses = related(stem)
        found = {other: likenesses[other] for other in likenesses.keys() & self._places.keys()}
        for piece in pieces_of(stem):
            for other in self._by_piece.get(piece, ())[:_MOST_PLACES]:
                if other != stem and other not in contrasts_of(stem):
                    found[other] = max(found.get(other, 0.0), _overlap(stem, other))
        return found

    def _gather(self, wanted: str, likenesses: dict[str, float]) -> Match:
        match = Match(max(likenesses.values()), [], {})
        for stem, likeness in sorted(likenesses.items()):
            if likeness >= CLOSE:
                self.meanings.setdefault(stem, []).append((wanted, likeness))
            self.explained[stem] = max(likeness, self.explained.get(stem, 0.0))
            for token in self._places[stem]:
                match.places.append((token, likeness))
                if likeness > match.by_clause.get(token.clause, 0.0):
                    match.by_clause[token.clause] = likeness
        return match

    def _place(self, statement: Statement) -> Placement:
        matches = [self.match(token) for token in statement.tokens]
        # The question's words earn nothing, yet they do show which clause speaks of what.
        weights = [
            news + 0.4 * token.weight for token, news in zip(statement.tokens, statement.own, strict=True)
        ]
        total = sum(weights)
        affinity: dict[int, float] = {}
        for weight, match in zip(weights, matches, strict=True):
            for clause, likeness in match.by_clause.items():
                affinity[clause] = affinity.get(clause, 0.0) + weight * likeness / total
        best = min(affinity, key=lambda clause: (-round(affinity[clause], 9), clause), default=None)
        return Placement(statement, matches, affinity, best)


def _own_act(reply: Passage, clause: Clause, act: Act) -> Act:
    """In "It takes 3 days, but let me fetch an agent", the first clause still states a fact."""
    sentence = clause.sentence
    is_part = clause.end - clause.start < sentence.end - sentence.start - 8
    if act is Act.STATES or not any(
        token.value and token.value.dimension not in VAGUE for token in clause.tokens
    ):
        return act
    if act is Act.ASKS:  # "Tell us within 7 days" is an instruction
        return act if "?" in reply.folded[clause.start : sentence.end] else Act.STATES
    if not is_part:
        return act
    return act_of_text(reply.folded[clause.start : clause.end], reply.languages)


def _overlap(stem: str, other: str) -> float:
    """How well two stems that share a piece stand for each other: 배송비 and 배송, "cancel" and "cancell"."""
    if stem in other:
        return 0.8
    return 0.8 if other in stem and len(other) >= 0.6 * len(stem) else 0.55
