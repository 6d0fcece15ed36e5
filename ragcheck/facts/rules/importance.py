"""Tells the statements that answer the question from the asides around them."""

from collections import Counter
from collections.abc import Sequence

from ragcheck.facts.rules.learned import Signals, probability, saturating
from ragcheck.facts.rules.reference import Reference
from ragcheck.facts.rules.statement import Statement
from ragcheck.text.layout import Sentence
from ragcheck.text.lexicon import pattern

ASIDE_BELOW = 0.15  # of the most important statement
MOST_FACTS = 60
BRANCH_FROM = 0.5  # the least weight of a condition
_HINTED = 0.3


def weigh(reference: Reference, hints: Sequence[str] = ()) -> None:
    """Sets each statement's weight: 1 for the most important, 0 for an aside."""
    candidates = candidates_of(reference)
    chances = [probability("importance", signals) for signals in importance_signals(reference, candidates)]
    ranked = sorted(chances, reverse=True)[:MOST_FACTS]
    for statement, chance in zip(candidates, chances, strict=True):
        weight = (chance / ranked[0] - ASIDE_BELOW) / (1 - ASIDE_BELOW)
        if any(hint in statement.text.lower() for hint in hints):
            weight = max(weight, _HINTED)
        statement.weight = round(weight, 1) if weight > 0 and chance >= ranked[-1] else 0.0


def candidates_of(reference: Reference) -> list[Statement]:
    """All but the courtesies; and these too, if the answer is nothing else."""
    meaningful = [s for s in reference.statements if s.tokens]
    return [s for s in meaningful if not s.is_courtesy] or meaningful or reference.statements


def branches_of(facts: Sequence[Statement]) -> list[Statement]:
    """The weighty facts that hold only under a condition, if the answer has several such facts."""
    weighty = [fact for fact in facts if fact.weight >= BRANCH_FROM]
    branches = [fact for fact in weighty if fact.is_branch]
    return branches if len(branches) > 1 else []


def importance_signals(reference: Reference, candidates: list[Statement]) -> list[Signals]:
    question, passage = reference.question, reference.passage
    asked_mass = sum(token.weight for token in question.passage.tokens) or 1.0
    dimensions = Counter(d for s in candidates for d in {t.value.dimension for t in s.tokens if t.value})
    holders = Counter(stem for s in candidates for stem in {token.stem for token in s.tokens})
    sentences = list({id(s.clause.sentence): s.clause.sentence for s in candidates}.values())
    ranks = {id(sentence): rank for rank, sentence in enumerate(sentences)}
    marks = {id(sentence): _marks(reference, sentence) for sentence in sentences}
    has_list = any(sentence.form != "prose" and not sentence.note for sentence in sentences)
    length = saturating(max(0, len(passage.tokens) - 45), 40)
    only_notes = all(sentence.note for sentence in sentences)
    answered: set[str] = set()
    rows = []
    for statement in candidates:
        clause, sentence = statement.clause, statement.clause.sentence
        rank = ranks[id(sentence)]
        values = [t.value for t in clause.tokens if t.value and t.stem not in question.stems]
        topical = {t.stem: t.weight for t in clause.tokens if t.stem in question.synonyms}
        fresh = sum(weight for stem, weight in topical.items() if stem not in answered)
        answered.update(topical)
        shared = sum(t.weight for t in clause.tokens if holders[t.stem] > 1 and t.stem not in topical)
        in_list = sentence.form != "prose"
        is_last = rank == len(sentences) - 1 and rank > 0
        news = sum(statement.news)
        has_path = ">" in statement.text or "→" in statement.text
        is_sequel = clause.start > sentence.start + 3
        if sentence.note and not only_notes:  # a footnote's other marks would make it look essential
            rows.append({"note": 1.0, "note_topical": min(1.0, fresh / asked_mass)})
            continue
        rows.append(
            {
                **marks[id(sentence)],
                "first": float(rank == 0),
                "second": float(rank == 1),
                "last": float(is_last),
                "lateness": saturating(rank, 3) * (not in_list),
                "list_item": float(in_list),
                "table_row": float(sentence.form == "row"),
                "beside_list": float(has_list and not in_list),
                "before_list": float(has_list and not in_list and rank == 0),
                "value": float(bool(values)),
                "values": saturating(len(values), 2),
                "value_asked": float(bool(values) and question.asks_amount),
                "no_value_though_asked": float(not values and question.asks_amount and bool(dimensions)),
                "sibling_value": float(any(dimensions[value.dimension] > 1 for value in values)),
                "contact": float(any(value.dimension in ("phone", "link", "email") for value in values)),
                "path": float(has_path),
                "branch": float(statement.is_branch),
                "conditional": float(statement.condition is not None),
                "negative": float(clause.negative),
                "topical": min(1.0, sum(topical.values()) / asked_mass),
                "newly_topical": min(1.0, fresh / asked_mass),
                "answers_a_part": float(fresh >= 0.7),
                "how_asked": float(question.asks_how and has_path),
                "headed": float(sentence.heading is not None and sentence.line == sentence.heading.line + 1),
                "same_sentence": float(is_sequel),
                "opening_sequel": float(is_sequel and rank == 0),
                "topical_denial": float(clause.negative and bool(topical)),
                "off_topic": float(not topical),
                "cohesion": saturating(shared),
                "news": saturating(news, 3),
                "little_news": float(news < 1),
                "closed_first": float(question.is_closed and rank == 0),
                "closed_later": float(question.is_closed and rank > 0),
                "long": length,
                "long_late": length * saturating(rank, 3),
                "long_last": length * is_last,
                "long_value": length * bool(values),
                "long_off_topic": length * (not topical),
            }
        )
    return rows


def _marks(reference: Reference, sentence: Sentence) -> Signals:
    passage = reference.passage
    text = passage.folded[sentence.start : sentence.end]
    names = ("aside", "fallback", "exception", "preamble")
    return {name: float(pattern(name, passage.languages).search(text) is not None) for name in names}
