"""The signals of how much of a statement, and of the whole reference, a reply states."""

from collections.abc import Sequence

from ragcheck.facts.differences import lacking_words
from ragcheck.facts.logistic import Signals
from ragcheck.facts.rules import cues
from ragcheck.facts.rules.alignment import Alignment, Placement
from ragcheck.facts.rules.conflicts.polarity import is_converse
from ragcheck.facts.rules.learned import saturating
from ragcheck.text.lexicon import pattern
from ragcheck.text.tokens import FREE, Token
from ragcheck.text.values import VAGUE

_TINY = 1e-9
_MOST_LACKING = 0.6  # of a list: with more, the reply does not set out to give it


def share_found(placement: Placement, weights: Sequence[float]) -> float:
    found = sum(weight * match.likeness for weight, match in zip(weights, placement.matches, strict=True))
    return found / (sum(weights) + _TINY)


def reply_signals(alignment: Alignment, facts: Sequence[Placement]) -> Signals:
    """Of the reply as a whole. Other words leave content unexplained; an omission leaves none."""
    reference, reply = alignment.reference, alignment.reply
    stated = [token for token in reply.tokens if alignment.states(token.clause)]
    mass = sum(token.weight for token in stated) + _TINY
    unexplained = sum(t.weight * (1 - alignment.explained.get(t.stem, 0.0)) for t in stated)
    foreign = [token for token in stated if alignment.is_foreign(token)]
    borrowed = sum(token.weight for token in foreign if alignment.is_known_elsewhere(token))
    echoed = sum(token.weight for token in stated if token.stem in reference.question.synonyms)
    wanted = sum(p.statement.weight * sum(p.statement.news) for p in facts) + _TINY
    found = sum(p.statement.weight * sum(p.statement.news) * share_found(p, p.statement.news) for p in facts)
    covers = [(p.statement.need**2, share_found(p, p.statement.news)) for p in alignment.placements]
    asked = reference.question.passage.tokens
    on_topic = sum(token.weight * alignment.match(token).likeness for token in asked)
    new_mass = sum(token.weight for token in foreign)
    return {
        "overall": found / wanted,
        "nothing_found": max(0.0, 1 - 4 * found / wanted),
        "stray": max(0.0, 1 - 4 * found / wanted) * unexplained / mass,
        "needed_cover": sum(need * cover for need, cover in covers) / (sum(n for n, _ in covers) + _TINY),
        "best_cover": max((cover for need, cover in covers if need), default=0.0),
        "answer_mass": saturating(max(0.0, mass - new_mass - echoed), 5),
        "borrowed": borrowed / mass,
        "unaccounted": (new_mass - borrowed) / (mass + 1),
        "unexplained": unexplained / mass,
        "other_words": saturating(unexplained),
        "reply_size": saturating(mass, 15),
        # With no question, nothing can be off its topic.
        "on_topic": on_topic / sum(token.weight for token in asked) if asked else found / wanted,
        "strange_values": saturating(sum(bool(t.value and t.stem != FREE) for t in foreign)),
        "long": saturating(max(0, len(reference.passage.tokens) - 20), 40),
        "brief": 1 - saturating(len(reference.passage.tokens), 4),
        "narrow": 1
        - sum(need for need, _ in covers) / (max(covers, default=(0, 0))[0] * len(covers) + _TINY),
        "miscounts": float(any(_is_count(token) for token in foreign)),
        "closed": float(reference.question.is_closed),
        "figure_asked": float(any(token.value for token in asked)),
        "says_only": float(pattern("only", reply.languages).search(reply.folded) is not None),
    }


def fact_signals(alignment: Alignment, placement: Placement) -> Signals:
    statement, matches, best = placement.statement, placement.matches, placement.best
    tokens, news = statement.tokens, statement.news
    total = sum(news) + _TINY
    near = _neighbourhood(alignment, best)
    local = sum(
        weight * max((match.by_clause.get(clause, 0.0) for clause in near), default=0.0)
        for weight, match in zip(news, matches, strict=True)
    )
    values = [(t, weight, m.likeness) for t, weight, m in zip(tokens, news, matches, strict=True) if t.value]
    telling = [likeness for _, weight, likeness in values if weight > 1]
    values_missing = 1 - sum(telling) / len(telling) if telling else 0.0
    results = [  # a limit in a condition, as in "over 20 kg", may go without saying
        weight
        for token, weight, likeness in values
        if weight > 1
        and not likeness
        and not (token.phrase.conditional and token.value and token.value.bound)
    ]
    cover, own_cover = share_found(placement, news), share_found(placement, statement.own)
    affinity = placement.affinity[best] if best is not None else 0.0
    converse = best is not None and is_converse(alignment, placement, best)
    is_denial = statement.clause.negative and not converse
    denies = any(
        clause.negative or any(t.denied for t in clause.tokens) for clause in alignment.reply.clauses[:80]
    )
    statements = alignment.placements
    at = statements.index(placement)
    before, after = (
        share_found(statements[i], statements[i].statement.own) if 0 <= i < len(statements) else 0.0
        for i in (at - 1, at + 1)
    )
    return {
        "need": statement.need,
        "need_share": statement.need / (sum(other.statement.need for other in statements) + _TINY),
        "cover_before": before,
        "cover_after": after,
        "denial": float(is_denial),
        "conditional": float(statement.condition is not None),
        "cover": cover,
        "local_cover": local / total,
        "own_cover": own_cover,
        "some_own_cover": min(1.0, 3 * own_cover),
        "found_mass": saturating(cover * total, 1.5),
        "missing_mass": saturating((1 - cover) * total, 2),
        "little_news": 1 - saturating(total, 0.5),
        "list_cut": float(_is_list_cut(alignment, placement, near)),
        "parallel": float(statement.is_parallel),
        "values_found": float(bool(telling) and values_missing < 0.1),
        "values_missing": values_missing,
        "result_missing": float(bool(results)),
        "results_lacked": sum(results) / total,
        "affinity": affinity,
        "own_clause": float(best is not None and affinity >= alignment.claimed[best] - _TINY),
        "converse": float(converse),
        "denial_echoed": float(is_denial and any(alignment.reply.clauses[index].negative for index in near)),
        "denial_absent": float(is_denial and not denies),
    }


def _is_list_cut(alignment: Alignment, placement: Placement, near: Sequence[int]) -> bool:
    """Of "a licence, a card and the booking", the reply names some items outright and one not at all."""
    statement, reply = placement.statement, alignment.reply
    if not near or not cues.is_enumeration(statement.text) or not _names_no_more(alignment, near):
        return False
    lacking = lacking_words(statement.text, reply.text) if share_found(placement, statement.news) < 1 else []
    return 0 < sum(map(len, lacking)) < _MOST_LACKING * len(statement.text)


def _names_no_more(alignment: Alignment, clauses: Sequence[int]) -> bool:
    """The reply counts its items, or has no word here for a missing one, nor for "and so on"."""
    reply = alignment.reply
    if any(_is_count(token) and alignment.is_foreign(token) for token in reply.tokens[:200]):
        return True
    return not any(
        cues.says(cues.AND_SO_ON, reply, clause)
        or any(alignment.is_foreign(token) and cues.is_thing(reply, token, 0.7) for token in clause.tokens)
        for clause in map(reply.clauses.__getitem__, clauses)
    )


def _is_count(token: Token) -> bool:
    return token.value is not None and token.value.dimension in VAGUE and token.value.amount in range(2, 10)


def _neighbourhood(alignment: Alignment, best: int | None) -> list[int]:
    if best is None:
        return []
    clauses = alignment.reply.clauses
    around = range(max(0, best - 2), min(len(clauses), best + 3))
    return [index for index in around if clauses[index].sentence is clauses[best].sentence]
