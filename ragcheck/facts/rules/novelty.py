"""Words of a reply that no text accounts for. Most are only other words; some are invented details."""

import math
from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from ragcheck.facts.logistic import Signals
from ragcheck.facts.rules import cues
from ragcheck.facts.rules.alignment import CLOSE, Alignment
from ragcheck.facts.rules.learned import network, saturating, table
from ragcheck.text.meaning import contrasts_of, related
from ragcheck.text.passage import Clause
from ragcheck.text.tokens import FREE, Token
from ragcheck.text.values import VAGUE
from ragcheck.text.words import script_of

_INVENTED = 0.5  # the chance from which a new word makes its sentence an unsupported claim
_MARKED = 0.3  # and from which a neighbour is marked with it
_REACH = 2  # words


class NewWord(NamedTuple):
    """A word or value of the reply, with what speaks for and against its being invented."""

    token: Token
    signals: Signals


def new_words(alignment: Alignment) -> Iterator[NewWord]:
    """Telling ones that neither the reference, the question nor a like place in another text holds."""
    reply = alignment.reply
    names = cues.names_in(reply)
    runs = [
        [list(run) for is_new, run in groupby(clause.tokens, alignment.is_unaccounted) if is_new]
        for clause in reply.clauses
    ]
    whole, new = _mass(reply.tokens), sum(_mass(run) for own in runs for run in own)
    for number, clause in enumerate(reply.clauses):
        if not (runs[number] and alignment.asserts(number)):
            continue
        own = [token for run in runs[number] for token in run]
        lost = _lost(alignment, number)
        around = _clause_signals(alignment, clause, own, lost)
        # In a reply that keeps to the FAQ's words elsewhere, a new one stands out.
        around["others_new"] = (new - _mass(own)) / (whole - _mass(clause.tokens) + 0.5)
        for run in runs[number]:
            for token in run:
                is_telling = token.weight >= cues.TELLING and (token.value or script_of(token.stem))
                if is_telling and not alignment.is_vouched_for(token):
                    signals = {"run": saturating(len(run) - 1, 2), "name": float(token in names)}
                    yield NewWord(token, around | signals | _word_signals(alignment, token, lost))


def chances_of(words: Sequence[NewWord]) -> list[float]:
    """That each is invented."""
    habits = table("habits")
    known = [word.signals | habit_signals(*habits.get(word.token.stem, ())) for word in words]
    return network("invention").chances(known)


def habit_signals(harmless: float = 0, faulty: float = 0) -> Signals:
    """From how often bots brought this word in by rewording, and how often by a fault."""
    return {"harmless_use": math.log1p(harmless) / 2, "faulty_use": math.log1p(faulty) / 2}


def inventions(words: Sequence[NewWord], chances: Sequence[float]) -> list[list[Token]]:
    """The runs of words around each that is likely invented, the likeliest first."""
    chance = {word.token: own for word, own in zip(words, chances, strict=True) if own >= _MARKED}
    runs: list[list[Token]] = []
    for token in chance:
        last = runs[-1][-1] if runs else None
        if not (last and last.clause == token.clause and token.position - last.position <= _REACH):
            runs.append([])
        runs[-1].append(token)
    ranked = sorted(((max(map(chance.__getitem__, run)), run) for run in runs), key=lambda pair: -pair[0])
    return [run for likeliest, run in ranked if likeliest >= _INVENTED]


def _mass(tokens: Sequence[Token]) -> float:
    return sum(token.weight for token in tokens)


def _lost(alignment: Alignment, clause: int) -> list[Token]:
    """What the reply lacks of the statement that is nearest to this clause."""
    placement = alignment.nearest.get(clause)
    pairs = zip(placement.statement.tokens, placement.matches, strict=True) if placement else ()
    return [token for token, match in pairs if match.likeness < CLOSE]


def _clause_signals(alignment: Alignment, clause: Clause, new: list[Token], lost: list[Token]) -> Signals:
    reply, reference, number = alignment.reply, alignment.reference.passage, new[0].clause
    return {
        "clause_new": _mass(new) / _mass(clause.tokens),
        "clause_size": saturating(len(clause.tokens), 8),
        "clause_fits": alignment.claimed.get(number, 0.0),
        "clause_value": float(any(map(_is_figure, new))),
        "new_things": saturating(_mass([token for token in new if cues.is_thing(reply, token)])),
        "lost_things": saturating(_mass([token for token in lost if cues.is_thing(reference, token)])),
        "beside_known": min(alignment.claimed.get(number + step, 0.0) for step in (-1, 1)),
        "backing": alignment.backing(number),
        "long": saturating(len(reference.tokens), 60),
        "title": float(clause.sentence.form in ("heading", "columns")),
        "opening": float(clause.sentence is reply.sentences[0]),
        "courtesy": float(not alignment.states(number)),
        "negative": float(clause.negative),
        "clause_offer": float(cues.says(cues.OFFER, reply, clause)),
        "promise": float(cues.says(cues.PROMISE, reply, clause)),
        "demand": float(cues.says(cues.DEMAND, reply, clause)),
        "also": float(cues.says(cues.ALSO, reply, clause)),
        "advice": float(cues.ADVICE.search(reply.folded, clause.start, clause.sentence.end) is not None),
    }


def _word_signals(alignment: Alignment, token: Token, lost: list[Token]) -> Signals:
    reply, stem = alignment.reply, token.stem
    word, likenesses = reply.folded[token.start : token.end], related(stem)
    beside = reply.tokens[max(0, token.position - 1) : token.position + 2]
    return {
        "weight": token.weight,
        "thing": float(cues.is_thing(reply, token)),
        "verb": float(stem.endswith("다")),
        "compound": float(sum(other.start == token.start for other in beside) > 1),
        "number": float(bool(token.value)),
        "figure": float(_is_figure(token) and not (token.value and token.value.dimension in VAGUE)),
        "offer": float(cues.OFFER.search(word) is not None),
        "in_condition": float(token.phrase.conditional),
        "repeated": float(len(alignment.places_of(stem)) > 1),
        "related": alignment.explained.get(stem, 0.0),
        "begins_alike": float(word[: 2 if word >= "가" else 4] in alignment.reference.passage.folded),
        "related_to_lost": max((likenesses.get(other.stem, 0.0) for other in lost), default=0.0),
        "excludes_lost": float(any(other.stem in contrasts_of(stem) for other in lost)),
        "holders": saturating(alignment.sources.holders_of(stem), 5),
    }


def _is_figure(token: Token) -> bool:
    return bool(token.value and not token.value.is_idle) and token.stem != FREE
