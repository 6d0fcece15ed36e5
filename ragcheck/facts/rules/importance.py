"""Finds the few statements that answer the question, among the asides around them."""

import math
from collections import Counter
from collections.abc import Sequence
from itertools import pairwise

from ragcheck.facts.logistic import Signals
from ragcheck.facts.rules import cues
from ragcheck.facts.rules.learned import network, saturating
from ragcheck.facts.rules.reference import Question, Reference
from ragcheck.facts.rules.statement import Statement, are_plainly_alternatives, parallel_lists
from ragcheck.text.layout import Sentence
from ragcheck.text.lexicon import pattern
from ragcheck.text.words import stems

MOST_FACTS = 4
BRANCH_FROM = 0.5  # the least weight of a condition
_FACT_FROM = 0.5  # of the chance of the likeliest statement
_SIBLING_FROM = 0.6  # of the chance of the likeliest row, branch or item of its list
_LEADING = 0.9  # the weight of a fact whose exception is needed too
_EXCEPTION = 0.7
_HINTED = 0.3


def estimate_needs(reference: Reference) -> list[Statement]:
    """Sets the chance that the question needs each statement. Returns those that could be facts."""
    candidates = candidates_of(reference)
    chances = network("importance").chances(importance_signals(reference, candidates))
    for statement, chance in zip(candidates, chances, strict=True):
        statement.need = chance
    return candidates


def weigh(reference: Reference, hints: Sequence[str] = ()) -> None:
    """Sets each statement's weight: 1 for the most important, 0 for an aside."""
    candidates = estimate_needs(reference)
    ranked = sorted(candidates, key=lambda statement: -statement.need)
    top = ranked[0].need if ranked else 1.0
    distinct = {frozenset(token.stem for token in s.tokens): s for s in reversed(ranked)}
    for statement in sorted(distinct.values(), key=lambda statement: -statement.need)[:MOST_FACTS]:
        if statement.need >= _FACT_FROM * top:
            statement.weight = round(statement.need / top, 1)
    _weigh_exceptions(candidates)
    for members in parallel_lists(candidates):
        _weigh_alike(members, reference.question)
    for hint in hints:
        holders = [statement for statement in ranked if hint in statement.text.lower()]
        if holders and not any(statement.weight for statement in holders):
            holders[0].weight = _HINTED


def _weigh_exceptions(candidates: Sequence[Statement]) -> None:
    """A "but" or a denial that follows a fact limits it, and takes the place of a lesser fact."""
    for fact, sequel in pairwise(candidates):
        is_limit = sequel.clause.negative or cues.says(cues.EXCEPTION, sequel.passage, sequel.clause)
        if fact.weight >= _LEADING and is_limit and not sequel.weight and not sequel.clause.sentence.note:
            facts = [statement for statement in candidates if statement.weight]
            least = min(facts, key=lambda statement: statement.weight)
            if len(facts) == MOST_FACTS and least.weight >= _LEADING:
                continue
            least.weight *= len(facts) < MOST_FACTS
            sequel.weight = _EXCEPTION


def _weigh_alike(members: Sequence[Statement], question: Question) -> None:
    """The rows, branches or items of a list are all needed, unless the question names some labels."""
    # What every member says, or their heading, is the subject of them all and picks none.
    heading, passage = members[0].clause.sentence.heading, members[0].passage
    subject = set.intersection(*({token.stem for token in statement.tokens} for statement in members))
    subject.update(stems(passage.text[heading.start : heading.end]) if heading else ())
    picked = [bool(_label_of(statement) & question.stems - subject) for statement in members]
    # In prose, what stands before the first branch is also the subject of them all.
    is_set_apart = members[0].clause.labelled or members[0].clause.sentence.form != "prose"
    is_narrow = any(picked[1:]) or (picked[0] and is_set_apart)
    likeliest = max(members, key=lambda statement: statement.need)
    weight, least = likeliest.weight, _SIBLING_FROM * likeliest.need
    for statement, is_picked in zip(members, picked, strict=True) if weight else ():
        if is_narrow:
            statement.weight = weight * is_picked
        elif statement.clause.sentence.form != "prose" or statement.need >= least:
            statement.weight = weight


def _label_of(statement: Statement) -> set[str]:
    start, end = statement.condition or (0, 0)
    return {token.stem for token in statement.tokens if start <= token.start < end and token.weight >= 0.3}


def candidates_of(reference: Reference) -> list[Statement]:
    """All but courtesies, questions, bare links and stray numbers, unless the answer is nothing else."""
    meaningful = [s for s in reference.statements if s.tokens]
    worded = [s for s in meaningful if not (s.is_courtesy or s.is_bare or s.is_question)]
    return worded or [s for s in meaningful if not s.is_courtesy] or meaningful or reference.statements


def branches_of(facts: Sequence[Statement]) -> list[Statement]:
    """The weighty facts that hold only under a condition, if the answer has several such facts."""
    weighty = [fact for fact in facts if fact.weight >= BRANCH_FROM]
    branches = [fact for fact in weighty if fact.is_branch]
    return [
        branch
        for branch in branches
        if any(other is not branch and are_plainly_alternatives(branch, other) for other in branches)
    ]


def importance_signals(reference: Reference, candidates: list[Statement]) -> list[Signals]:
    question = reference.question
    sentences = list({id(s.clause.sentence): s.clause.sentence for s in candidates}.values())
    ranks = {id(sentence): rank for rank, sentence in enumerate(sentences)}
    marks = [_marks(reference, sentence) for sentence in sentences]
    hits = _question_words(reference, candidates)
    topical = [sum(found.values()) for found in hits]
    by_sentence: list[dict[str, float]] = [{} for _ in sentences]
    for statement, found in zip(candidates, hits, strict=True):
        by_sentence[ranks[id(statement.clause.sentence)]].update(found)
    around = [sum(found.values()) for found in by_sentence]
    most, most_around = max(topical, default=0.0) + 0.05, max(around, default=0.0) + 0.05
    focus = max(range(len(around)), key=around.__getitem__, default=0)
    # A question that is about the opening is about the whole answer; one about a later part is narrow.
    narrow = most_around - 0.05 - max(around[:1], default=0.0)
    has_values = any(token.value for statement in candidates for token in statement.tokens)
    has_list = any(sentence.form != "prose" and not sentence.note for sentence in sentences)
    length = saturating(len(candidates) - 1, 6)
    first_note = next((rank for rank, sentence in enumerate(sentences) if sentence.note), len(sentences))
    answered: set[str] = set()
    said: set[str] = set()
    rows = []
    for index, statement in enumerate(candidates):
        clause, sentence = statement.clause, statement.clause.sentence
        rank = ranks[id(sentence)]
        values = [t.value for t in clause.tokens if t.value and t.stem not in question.stems]
        has_value = any(value.dimension != "link" for value in values)
        fresh = sum(share for stem, share in hits[index].items() if stem not in answered)
        answered.update(hits[index])
        news = sum(statement.news)
        repeated = sum(n for t, n in zip(statement.tokens, statement.news, strict=True) if t.stem in said)
        said.update(token.stem for token in statement.tokens)
        has_path = ">" in statement.text or "→" in statement.text
        rows.append(
            {
                **marks[rank],
                "second": float(rank == 1),
                "last": float(rank == len(sentences) - 1 > 0),
                "lateness": saturating(rank, 4),
                "long": length,
                "note": float(sentence.note),
                "after_note": float(rank > first_note),
                "goes_on": float(index > 0 and candidates[index - 1].clause.sentence is sentence),
                "labelled": float(clause.labelled),
                "negative": float(clause.negative),
                "repeated": repeated / (news + 0.1),
                "list_item": float(sentence.form != "prose"),
                "value": float(has_value),
                "no_value_though_asked": float(not has_value and question.asks_amount and has_values),
                "link": float(any(value.dimension == "link" for value in values)),
                "path": float(has_path),
                "branch": float(statement.is_branch),
                "conditional": float(statement.condition is not None),
                "demand": float(cues.says(cues.DEMAND, reference.passage, clause)),
                "topical": topical[index],
                "most_topical": topical[index] / most,
                "sentence_topical": around[rank] / most_around,
                "newly_topical": fresh,
                "before_focus": narrow * (rank < focus),
                "news": saturating(news, 2),
                "beside_list": float(has_list and sentence.form == "prose"),
                "parallel": float(statement.is_parallel),
                "closed": float(question.is_closed),
            }
        )
    return rows


def _question_words(reference: Reference, candidates: Sequence[Statement]) -> list[dict[str, float]]:
    """For each statement, the question's words that it holds, each with its share of the question.

    A word that every statement holds does not show which of them is asked about.
    """
    question = reference.question
    held = [
        {asked: likeness for token in statement.tokens for asked, likeness in question.asked_as(token.stem)}
        for statement in candidates
    ]
    holders = Counter(stem for found in held for stem in found)
    weights = {
        token.stem: token.weight * math.log(1 + len(candidates) / holders[token.stem])
        for token in question.passage.tokens
        if token.stem in holders
    }
    total = sum(weights.values()) + 0.5
    return [{stem: likeness * weights[stem] / total for stem, likeness in found.items()} for found in held]


def _marks(reference: Reference, sentence: Sentence) -> Signals:
    passage = reference.passage
    text = passage.folded[sentence.start : sentence.end]
    names = ("aside", "fallback", "exception", "preamble")
    return {name: float(pattern(name, passage.languages).search(text) is not None) for name in names}
