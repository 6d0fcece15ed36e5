"""Words that the reference lacks: a wrong detail in the place of a right one, or an invention."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from ragcheck.facts.logistic import Signals
from ragcheck.facts.rules import cues
from ragcheck.facts.rules.alignment import CLOSE, Alignment, Placement
from ragcheck.facts.rules.conflicts.suspicion import Suspicion, fit, slot_signals
from ragcheck.facts.rules.learned import saturating
from ragcheck.text.meaning import contrasts_of
from ragcheck.text.tokens import FREE, Token
from ragcheck.text.values import VAGUE

_MOST_TRIED = 6
_SPECIFIC = ("value", "name", "offer", "promise", "demand")  # an addition with none of these is mere talk


def excluded_words(alignment: Alignment, placements: Sequence[Placement]) -> Iterator[Suspicion]:
    """The reply has, in a word's place, one that the word lists say excludes it."""
    for placement in placements:
        statement = placement.statement
        for index, (token, match) in enumerate(zip(statement.tokens, placement.matches, strict=True)):
            if token.value or not contrasts_of(token.stem):
                continue
            rivals = [p for stem in sorted(contrasts_of(token.stem)) for p in alignment.places_holding(stem)]
            options = [
                (rival, slot_signals(alignment, placement, index, rival))
                for rival in rivals[:_MOST_TRIED]
                if alignment.asserts(rival.clause) and match.by_clause.get(rival.clause, 0.0) < CLOSE
            ]
            if not options:
                continue
            rival, signals = max(options, key=lambda option: fit(option[1]) + alignment.is_foreign(option[0]))
            held = placement.affinity.get(rival.clause, 0.0)
            if not alignment.is_foreign(rival) and alignment.claimed.get(rival.clause, 0.0) > 1.3 * held:
                continue  # the clause is about the other branch, where that word is right
            clause = alignment.clause_of(rival)
            if rival.denied != token.denied or clause.negative != statement.clause.negative:
                continue  # "not the buyer" agrees with "the seller"
            signals |= {
                "foreign": float(alignment.is_foreign(rival)),
                "missing": float(match.likeness < CLOSE),
                "news": statement.news[index],
                "rival_weight": rival.weight,
            }
            yield Suspicion("word", placement, clause, signals, (token,), (rival,))


def new_words(alignment: Alignment, placements: Sequence[Placement]) -> Iterator[Suspicion]:
    """Each run of words that neither the reference, the question nor another document accounts for."""
    reply = alignment.reply
    names, wanted_names = cues.names_in(reply), cues.names_in(alignment.reference.passage)
    for number, clause in enumerate(reply.clauses):
        runs = [tuple(run) for is_new, run in groupby(clause.tokens, alignment.is_unaccounted) if is_new]
        runs = [run for run in runs if max(token.weight for token in run) >= cues.TELLING]
        if not (runs and placements and alignment.asserts(number)):
            continue
        placement = alignment.nearest.get(number, placements[0])
        lost = [
            t
            for t, m in zip(placement.statement.tokens, placement.matches, strict=True)
            if m.likeness < CLOSE
        ]
        around = _clause_signals(alignment, number)
        around["lost_name"] = around["clause_fits"] * any(token in wanted_names for token in lost)
        around["lost_value"] = around["clause_fits"] * any(token.value for token in lost)
        for run in runs:
            signals = around | _run_signals(alignment, run, names)
            if any(signals[name] for name in _SPECIFIC):
                yield Suspicion("invention", placement, clause, signals, (), run)


def _clause_signals(alignment: Alignment, number: int) -> Signals:
    reply, clause = alignment.reply, alignment.reply.clauses[number]
    mass = sum(token.weight for token in clause.tokens)
    known = sum(token.weight * _likeness(alignment, token) for token in clause.tokens)
    beside = [reply.clauses[i] for i in (number - 1, number + 1) if 0 <= i < len(reply.clauses)]
    return {
        "clause_known": known / mass,
        "clause_new": saturating(mass - known, 2),
        "clause_fits": alignment.claimed.get(number, 0.0),
        "beside_known": min(
            (alignment.claimed.get(c.tokens[0].clause, 0.0) for c in beside if c.tokens), default=0
        ),
        "title": float(clause.sentence.form in ("heading", "columns")),
        "item": float(clause.sentence.form in ("item", "row")),
        "opening": float(clause.sentence is reply.sentences[0]),
        "closing": float(clause.sentence is reply.sentences[-1]),
        "courtesy": float(not alignment.states(number)),
        "negative": float(clause.negative),
        "promise": float(cues.says(cues.PROMISE, reply, clause)),
        "demand": float(cues.says(cues.DEMAND, reply, clause)),
        "advice": float(cues.ADVICE.search(reply.folded, clause.start, clause.sentence.end) is not None),
        "also": float(cues.says(cues.ALSO, reply, clause)),
        "clause_value": float(any(_is_new_value(alignment, token) for token in clause.tokens)),
    }


def _run_signals(alignment: Alignment, run: Sequence[Token], names: set[Token]) -> Signals:
    reply, mass = alignment.reply, sum(token.weight for token in run)
    things = [token for token in run if cues.is_thing(reply, token)]
    support = alignment.support_of(run[0].clause)
    strange = [token for token in run if not (support and token.stem in support.whole)]
    values = [token.value for token in run if token.value and _is_new_value(alignment, token)]
    return {
        "mass": saturating(mass, 1.5),
        "things": saturating(sum(token.weight * (1 - _likeness(alignment, token)) for token in things)),
        "related": sum(token.weight * _likeness(alignment, token) for token in run) / mass,
        "name": float(any(token in names for token in strange)),
        "value": float(any(value.dimension not in VAGUE for value in values)),
        "number": float(bool(values)),
        "value_asked": float(
            bool(values) and any(t.value for t in alignment.reference.question.passage.tokens)
        ),
        "offer": float(any(cues.OFFER.search(reply.folded, token.start, token.end) for token in run)),
        "in_condition": float(run[0].phrase.conditional),
        "repeated": float(any(len(alignment.places_of(token.stem)) > 1 for token in things)),
    }


def _likeness(alignment: Alignment, token: Token) -> float:
    return 1.0 if alignment.is_known_elsewhere(token) else alignment.explained.get(token.stem, 0.0)


def _is_new_value(alignment: Alignment, token: Token) -> bool:
    return (
        bool(token.value and not token.value.is_idle)
        and token.stem != FREE
        and alignment.is_unaccounted(token)
    )
