"""Gathers the signals about one reply, before any model weighs them."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from ragcheck.facts.logistic import Signals
from ragcheck.facts.rules.alignment import CLOSE, Alignment, Placement
from ragcheck.facts.rules.conflicts import find_suspicions
from ragcheck.facts.rules.conflicts.polarity import is_converse
from ragcheck.facts.rules.conflicts.suspicion import Suspicion
from ragcheck.facts.rules.coverage import fact_signals, reply_signals, share_found
from ragcheck.facts.rules.novelty import NewWord, new_words
from ragcheck.facts.rules.reference import Reference
from ragcheck.facts.rules.reply_kind import Act
from ragcheck.facts.rules.sources import Sources
from ragcheck.facts.rules.stance import Stance, implied_stance, stance_of
from ragcheck.facts.rules.statement import Statement
from ragcheck.facts.specifics import Specific
from ragcheck.text.meaning import axis_of
from ragcheck.text.morphology import Role
from ragcheck.text.passage import read_passage
from ragcheck.text.tokens import FREE

_NEWS = 0.2  # a word worth less is the question's own, or says next to nothing
_OFF_TOPIC = 0.15  # of the question's words
_BACKED = 0.6  # of a clause's words
_TERSE = 4  # content words
_LONGEST_TELEGRAM = 7  # words
_SHORTEST_BARE_LIST = 4  # words
_SHARED_WITH_CONFLICTS = ("unexplained", "long", "stray", "reply_size", "figure_asked")


@dataclass
class Measurement:
    """The signals that a reply gives when it is laid beside a reference."""

    alignment: Alignment
    specifics: Sequence[Specific]
    facts: list[Placement]
    signals: Signals  # of the reply as a whole
    stances: tuple[Stance, Stance] | None  # of the reference and of the reply

    @property
    def agrees(self) -> bool:
        return self.stances is not None and self.stances[0].is_yes == self.stances[1].is_yes

    @property
    def shares_anything(self) -> bool:
        """Whether the reply holds any of what the facts add to the question."""
        worded = [
            match.likeness
            for fact in self.facts
            for news, match in zip(fact.statement.news, fact.matches, strict=True)
            if news >= _NEWS
        ]
        if self.agrees and self._is_meant:
            return True
        if worded and max(worded) < CLOSE and self.signals["on_topic"] < _OFF_TOPIC:
            return False  # loosely related words prove nothing in a reply that is about something else
        return any(worded) if worded else self.signals["overall"] > 0

    @property
    def _is_meant(self) -> bool:
        """Whether the reply takes a stance at all: that it denies nothing is no yes."""
        given = self.stances[1] if self.stances else None
        return given is not None and (
            given.is_outright or not given.is_yes or len(self.alignment.reply.tokens) <= _TERSE
        )

    def credit_signals(self, placement: Placement) -> Signals:
        signals = fact_signals(self.alignment, placement) | self.signals
        if self.stances and self.agrees:
            is_the_answer = self.stances[0].clause.sentence is placement.statement.clause.sentence
            signals["stance"] = float(is_the_answer and self._is_meant)
            signals["stance_is_all"] = is_the_answer * signals["little_news"]
            signals["stance_suffices"] = float(is_the_answer and self._stance_suffices(placement.statement))
        return signals | {
            # "Only members can" also says that the others cannot.
            "implied_by_only": signals["says_only"] * signals["denial_absent"] * signals["overall"] ** 0.5,
        }

    def _stance_suffices(self, statement: Statement) -> bool:
        """A bare yes or no answers a closed question, unless the FAQ adds a value or a condition."""
        has_value = any(
            token.value and news > 1 for token, news in zip(statement.tokens, statement.news, strict=True)
        )
        is_simple = not has_value and sum(statement.news) < (1.5 if statement.condition else 3.5)
        return self.alignment.reference.question.is_closed and self._is_meant and is_simple

    @cached_property
    def new_words(self) -> list[NewWord]:
        """None in a reply in another language, where all are new."""
        reference, reply = self.alignment.reference, self.alignment.reply
        is_comparable = reference.statements and reply.languages[0] == reference.passage.languages[0]
        return list(new_words(self.alignment)) if is_comparable else []

    @cached_property
    def suspicions(self) -> list[Suspicion]:
        found = [*find_suspicions(self.alignment), *self._opposite_stance()]
        found = [suspicion for suspicion in found if not self._is_of_another_entry(suspicion)]
        shared = {name: self.signals[name] for name in _SHARED_WITH_CONFLICTS}
        for suspicion in found:
            statement = suspicion.placement.statement
            suspicion.signals.update(
                shared,
                need=statement.need,
                fact_cover=share_found(suspicion.placement, statement.news),
            )
        return found

    def _is_of_another_entry(self, suspicion: Suspicion) -> bool:
        """The reply speaks of the statement in one clause, and in this one adds what another entry says."""
        alignment, tokens = self.alignment, suspicion.clause.tokens
        if not tokens or suspicion.placement.best == tokens[0].clause:
            return False
        return alignment.backing(tokens[0].clause) > _BACKED and not any(
            map(alignment.is_unaccounted, tokens)
        )

    def _opposite_stance(self) -> list[Suspicion]:
        if not self.stances or self.agrees or not self.facts:
            return []
        wanted, given = self.stances
        clauses = self.alignment.reply.clauses
        placement = next((p for p in self.facts if p.statement.clause is wanted.clause), self.facts[0])
        if any(is_converse(self.alignment, placement, index) for index in list(placement.affinity)[:20]):
            return []
        echoed = placement.best is not None and clauses[placement.best].negative == wanted.clause.negative
        if echoed and wanted.clause.negative and not wanted.is_outright:
            return []  # "Yes, it means that you have not…" agrees with "You have not…"
        polarities = {fact.statement.clause.negative for fact in self.facts}
        signals = {
            "denial_kept": float(given.is_yes and any(c.negative for c in clauses[:20])),
            "both_outright": float(wanted.is_outright and given.is_outright),
            "wanted_outright": float(wanted.is_outright),
            "given_outright": float(given.is_outright),
            "yes_given": float(given.is_yes),
            "mixed_reference": float(len(polarities) > 1),
            "conditional": float(
                any(p.conditional for c in (wanted.clause, given.clause) for p in c.phrases)
            ),
            "affinity": placement.affinity.get(clauses.index(given.clause), 0.0),
        }
        return [Suspicion("stance", placement, given.clause, signals)]


def measure(reference: Reference, reply: str, sources: Sources, specifics: Sequence[Specific]) -> Measurement:
    alignment = Alignment(reference, read_passage(reply, scale=reference.question.scale), sources, specifics)
    facts = [placement for placement in alignment.placements if placement.statement.weight]
    signals = reply_signals(alignment, facts)
    signals["bare_list"] = float(_is_bare_list(alignment))
    only_echoes = Act.ECHOES in alignment.acts and signals["overall"] < 0.3  # an answer may open with one
    signals["evasive"] = float(
        only_echoes or Act.DECLINES in alignment.acts or Act.HANDS_OFF in alignment.acts
    )
    return Measurement(alignment, specifics, facts, signals, _stances(alignment, facts))


def _stances(alignment: Alignment, facts: list[Placement]) -> tuple[Stance, Stance] | None:
    reference, reply = alignment.reference, alignment.reply
    wanted = stance_of(
        reference.passage,
        [fact.statement.clause for fact in sorted(facts, key=lambda f: -f.statement.need)],
        reference.question,
    )
    if wanted is None:
        return None
    stating = [c for c, act in zip(reply.clauses, alignment.clause_acts, strict=True) if act is Act.STATES]
    # "Good choice!" takes no stance: the clause must be about the matter, or be all that the bot says.
    relevant = [
        clause
        for clause in stating[:8]
        if any(not alignment.is_foreign(token) for token in clause.tokens)
        or (
            len(reply.tokens) <= 2
            and (clause.tokens or clause.negative or clause.phrases[0].roles & Role.VERB)
        )
    ]
    given = stance_of(reply, relevant, reference.question) if stating else None
    if given is None or not alignment.asserts(reply.clauses.index(given.clause)):
        return None
    if wanted.is_outright and not given.is_outright and wanted.is_yes != given.is_yes:
        # "No, only one coupon" is rightly put as "Only one coupon".
        implied = implied_stance([fact.statement.clause for fact in facts], reference.question)
        if implied and implied.is_yes == given.is_yes:
            return None
    return wanted, given


def _is_bare_list(alignment: Alignment) -> bool:
    """Words in a row with no grammar, among them the question's own: a list of keywords, not an answer."""
    reply, question = alignment.reply, alignment.reference.question
    phrases = [phrase for clause in reply.clauses for phrase in clause.phrases]
    words, grammar = sum(p.words for p in phrases), sum(p.grammar_words for p in phrases)
    if words < _SHORTEST_BARE_LIST or grammar > words / 8 or any(clause.labelled for clause in reply.clauses):
        return False
    wanted = [phrase for clause in alignment.reference.passage.clauses for phrase in clause.phrases]
    if sum(p.grammar_words for p in wanted) <= sum(p.words for p in wanted) / 6:
        return False
    is_unpunctuated = len(phrases) <= 1 + words // 8 and reply.text.rstrip()[-1] not in ".!"
    if is_unpunctuated and words <= _LONGEST_TELEGRAM and reply.tokens and reply.languages[0] == "ko":
        last = reply.tokens[-1]
        is_unpunctuated = last.stem != FREE and not axis_of(
            last.stem
        )  # "7일 이내 가능" ends in its predicate
    is_word_by_word = words <= 1.5 * len(phrases) and any(
        token.stem in question.stems for token in reply.tokens
    )
    return is_unpunctuated or is_word_by_word
