"""The signals of how much of a statement a reply states."""

import re
from collections.abc import Sequence

from ragcheck.facts.rules.alignment import CLOSE, Alignment, Placement
from ragcheck.facts.rules.learned import Signals, saturating
from ragcheck.facts.rules.reply_kind import Act
from ragcheck.text.lexicon import pattern
from ragcheck.text.tokens import FREE
from ragcheck.text.values import VAGUE

_TINY = 1e-9
_ITEM_BREAK = re.compile(r"[,·/]|[와과] | (?:and|or|и|или|및|또는) ")


def share_found(placement: Placement, weights: Sequence[float]) -> float:
    found = sum(weight * match.likeness for weight, match in zip(weights, placement.matches, strict=True))
    return found / (sum(weights) + _TINY)


def reply_signals(alignment: Alignment, facts: Sequence[Placement]) -> Signals:
    """Of the reply as a whole. Other words leave content unexplained; an omission leaves none."""
    reference, reply = alignment.reference, alignment.reply
    stated = [token for token in reply.tokens if alignment.clause_acts[token.clause] is Act.STATES]
    mass = sum(token.weight for token in stated)
    unexplained = sum(t.weight * (1 - alignment.explained.get(t.stem, 0.0)) for t in stated)
    wanted = sum(p.statement.weight * sum(p.statement.news) for p in facts) + _TINY
    found = sum(p.statement.weight * sum(p.statement.news) * share_found(p, p.statement.news) for p in facts)
    asked = reference.question.passage.tokens
    on_topic = sum(token.weight * alignment.match(token).likeness for token in asked)
    topical = on_topic / (sum(token.weight for token in asked) + _TINY)
    strange = sum(
        bool(token.value and not token.value.is_idle) and token.stem != FREE and alignment.is_foreign(token)
        for token in stated
    )
    values = [
        (p.statement.weight, match.likeness)
        for p in facts
        for token, news, match in zip(p.statement.tokens, p.statement.news, p.matches, strict=True)
        if token.value and news > 1
    ]
    values_found = sum(weight * likeness for weight, likeness in values) / (sum(w for w, _ in values) + 0.2)
    statements = [placement.statement for placement in facts]
    is_lengthy = max(_ramp(len(reply.tokens), 24, 40), _ramp(len(reference.passage.tokens), 28, 45))
    # A support answer speaks to the customer, of prices and deadlines; an encyclopedia's does neither.
    passage = reference.passage
    with_units = sum(bool(token.value and token.value.dimension not in VAGUE) for token in passage.tokens)
    addresses = pattern("addressing", passage.languages).search(passage.folded) is not None
    unpriced = max(0.0, 1 - 12 * with_units / (len(passage.tokens) + 1))
    personal = pattern("personal", passage.languages)
    is_personal = (
        addresses or personal.search(passage.folded) or personal.search(reference.question.passage.folded)
    )
    impersonal = (not is_personal) * unpriced
    lengthy_prose = 0.4 * is_lengthy * unpriced if addresses else min(1.0, 2 * is_lengthy * unpriced)
    return {
        "overall": found / wanted,
        "nothing_found": max(0.0, 1 - 4 * found / wanted),
        "says_only": float(pattern("only", reply.languages).search(reply.folded) is not None),
        "stray": max(0.0, 1 - 4 * found / wanted) * unexplained / (mass + _TINY),
        "no_news_anywhere": float(
            not any(
                m.likeness >= CLOSE
                for p in facts
                for m, n in zip(p.matches, p.statement.news, strict=True)
                if n >= 0.2
            )
        ),
        "unexplained": unexplained / (mass + _TINY),
        "other_words": saturating(unexplained),
        "room": saturating(unexplained / (wanted - found + 0.5)),
        "reply_length": saturating(mass / (wanted + 1)),
        "on_topic": topical,
        "astray": (1 - topical) * (1 - found / wanted) * saturating(unexplained, 3),
        "strange_values": saturating(strange) * (1 - values_found),
        "values_overall": values_found,
        "long": saturating(max(0, len(reference.passage.tokens) - 45), 40),
        "impersonal": impersonal,
        "essay": max(impersonal * _ramp(len(passage.tokens), 12, 24), lengthy_prose),
        "one_sentence": float(
            len(reference.passage.sentences) == 1 and not any(s.condition for s in statements)
        ),
        "single_fact": float(len(facts) == 1),
        "brief": 1 - saturating(len(reference.passage.tokens), 4),
    }


def fact_signals(alignment: Alignment, placement: Placement, claimed: dict[int, float]) -> Signals:
    """`claimed`: for each clause of the reply, the most affinity that any statement has with it."""
    statement, matches = placement.statement, placement.matches
    tokens, news = statement.tokens, statement.news
    total = sum(news) + _TINY
    near = _neighbourhood(alignment, placement.best)
    close = local = 0.0
    words, labels, outcomes, values = _Tally(), _Tally(), _Tally(), _Tally()
    phrases: dict[int, _Tally] = {}
    gap = missing_results = 0.0
    for token, weight, own, match in zip(tokens, news, statement.own, matches, strict=True):
        likeness = match.likeness
        close += weight * (likeness >= CLOSE)
        local += weight * max((match.by_clause.get(clause, 0.0) for clause in near), default=0.0)
        (values if token.value else words).add(own if token.value else weight, likeness)
        (labels if token.phrase.conditional else outcomes).add(own, likeness)
        phrases.setdefault(id(token.phrase), _Tally()).add(weight, likeness)
        if token.value and not likeness and weight > 1:
            missing_results += not (token.phrase.conditional and token.value.bound)
        elif not token.value:
            gap = max(gap, own * (1 - likeness))
    cover, own_cover = share_found(placement, news), share_found(placement, statement.own)
    copied = sum(t.weight for t, m in zip(tokens, matches, strict=True) if m.likeness == 1) / (
        sum(token.weight for token in tokens) + _TINY
    )
    has_values = values.total > 0.9
    affinity = placement.affinity[placement.best] if placement.best is not None else 0.0
    return {
        "cover": cover,
        "some_cover": min(1.0, 3 * cover),
        "close_cover": close / total,
        "local_cover": local / total,
        "own_cover": own_cover,
        "some_own_cover": min(1.0, 3 * own_cover),
        "found_mass": saturating(cover * total, 1.5),
        "missing_mass": saturating((1 - cover) * total, 2),
        "little_news": 1 - saturating(total, 0.5),
        "word_gap": gap,
        "gap_in_copy": gap * copied,
        "item_missing": _item_missing(placement),
        "branch": float(statement.is_branch),
        "own_missing": saturating((1 - own_cover) * sum(statement.own)),
        "no_news": float(
            all(m.likeness < 0.5 for m, n in zip(matches, news, strict=True) if n >= 0.2) and total > 1
        ),
        "no_cover": max(0.0, 1 - 8 * own_cover),
        "branch_unnamed": float(labels.total > 0.3 and labels.missing > 0.8 and values.found < 0.5),
        "words_missing": words.missing if has_values else 0.0,
        "label_missing": labels.missing if labels.total > 0.3 else 0.0,
        "outcome_missing": outcomes.missing if outcomes.total > 0.3 else 0.0,
        "phrase_missing": max((p.missing for p in phrases.values() if p.total > 0.9), default=0.0),
        "values_found": float(has_values and values.missing < 0.1),
        "values_missing": values.missing if has_values else 0.0,
        "result_missing": min(1.0, missing_results),
        "free_missing": float(
            any(t.stem == FREE and not m.likeness for t, m in zip(tokens, matches, strict=True))
        ),
        "affinity": affinity,
        "own_clause": float(placement.best is not None and affinity >= claimed[placement.best] - _TINY),
        **_denial_signals(alignment, placement, near),
    }


def _ramp(count: int, low: int, high: int) -> float:
    return min(1.0, max(0.0, (count - low) / (high - low)))


class _Tally:
    __slots__ = ("found", "total")

    def __init__(self) -> None:
        self.found = self.total = 0.0

    def add(self, weight: float, likeness: float) -> None:
        self.found += weight * likeness
        self.total += weight

    @property
    def missing(self) -> float:
        return 1 - self.found / self.total if self.total else 0.0


def _item_missing(placement: Placement) -> float:
    """Of "a licence, a card and the booking", the reply names some items outright and one not at all."""
    statement = placement.statement
    text = statement.passage.folded
    items = [-1.0]  # the best likeness in each; -1 for one that adds nothing
    previous = None
    for token, news, match in zip(statement.tokens, statement.news, placement.matches, strict=True):
        if (
            previous
            and token.start > previous.start
            and _ITEM_BREAK.search(text, previous.end - 1, token.start)
        ):
            items.append(-1.0)
        if news >= 0.3:
            items[-1] = max(items[-1], match.likeness)
        previous = token
    named = sum(likeness >= CLOSE for likeness in items)
    absent = sum(0 <= likeness < 0.6 for likeness in items)
    return named / (named + absent) if len(items) > 2 and absent else 0.0


def _neighbourhood(alignment: Alignment, best: int | None) -> list[int]:
    if best is None:
        return []
    clauses = alignment.reply.clauses
    around = range(max(0, best - 2), min(len(clauses), best + 3))
    return [index for index in around if clauses[index].sentence is clauses[best].sentence]


def _denial_signals(alignment: Alignment, placement: Placement, near: Sequence[int]) -> Signals:
    if not placement.statement.clause.negative:
        return {}
    clauses = alignment.reply.clauses
    anywhere = any(token.denied for token in alignment.reply.tokens[:400]) or any(
        c.negative for c in clauses[:40]
    )
    return {
        "denial_echoed": float(any(clauses[index].negative for index in near)),
        "denial_elsewhere": float(anywhere),
        "denial_absent": float(not anywhere),
    }
