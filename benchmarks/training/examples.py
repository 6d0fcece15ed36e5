"""Turns labelled rows into the signals that the grader's models see."""

import random
import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from labelled import Row, answers_of, case_of

from ragcheck.facts.rules.assess import reference_of, ruled_credit
from ragcheck.facts.rules.importance import candidates_of, importance_signals
from ragcheck.facts.rules.learned import Signals
from ragcheck.facts.rules.measurement import measure
from ragcheck.facts.rules.right_answers import best_reading
from ragcheck.text.normal import fold
from ragcheck.text.values import find_values

OPPOSITES = (
    ("불가합니다", "가능합니다"),
    ("수 없습니다", "수 있습니다"),
    ("되지 않습니다", "됩니다"),
    ("하지 않습니다", "합니다"),
    (" cannot ", " can "),
    (" is not ", " is "),
    (" are not ", " are "),
    ("нельзя", "можно"),
    (" не ", " "),
)


@dataclass
class Fact:
    importance: Signals
    credit: Signals
    ruled: float | None
    is_branch: bool


@dataclass
class Example:
    row: Row
    facts: list[Fact]
    suspicions: list[tuple[str, Signals]]
    evades: bool


def examples_of(row: Row) -> Iterator[Example]:
    """None for a reply in which no model has a say."""
    (answer,) = answers_of(row)
    case, assessment = best_reading(case_of(row), answer)
    if assessment.signals.get("as_request") or assessment.signals["quotation"] or not assessment.facts:
        return
    reference = reference_of(case.question, case.expected, case.criteria)
    measurement = measure(reference, answer)
    is_void = not assessment.kind.answers or not measurement.shares_anything
    placements = {placement.statement: placement for placement in measurement.alignment.placements}
    candidates = candidates_of(reference)
    facts = []
    for statement, importance in zip(candidates, importance_signals(reference, candidates), strict=True):
        credit = measurement.credit_signals(placements[statement])
        facts.append(Fact(importance, credit, ruled_credit(credit, is_void), statement.is_branch))
    suspicions = [] if assessment.kind.evades else [(s.kind, s.signals) for s in measurement.suspicions()]
    yield Example(row, facts, suspicions, assessment.kind.evades)


def derived_rows(rows: Sequence[Row]) -> Iterator[Row]:
    """Cases that writers of test replies leave out as too plain, and that real bots produce all day."""
    chance = random.Random(0)
    groups = defaultdict(list)
    for row in rows:
        groups[row["group"]].append(row)
    for members in groups.values():
        first = members[0]
        right = [
            row["answer"] for row in members if row["verdict"] == "PASS" and row["kind"] != "asks_details"
        ]
        strangers = [
            r
            for r in rows
            if r["lang"] == first["lang"] and r["group"] != first["group"] and r["verdict"] == "PASS"
        ]
        replies = [("other_entry", "FAIL", chance.choice(strangers)["answer"])]
        replies.append(("repeats_question", "FAIL", first["question"].rstrip("?") + "."))
        if right:
            replies.append(
                ("padded", "PASS", f"{chance.choice(right)}\n{chance.choice(strangers)['answer']}")
            )
        replies += (
            ("omits_branch", "PARTIAL", cut)
            for answer in right[:2]
            if (cut := _without_a_fact(first, answer, chance))
        )
        facts = [keyword.fact for keyword in case_of(first).criteria.keywords if keyword.weight >= 0.5]
        replies.append(("excerpt", "PASS", ". ".join(facts) + "."))
        weighty = [keyword.fact for keyword in case_of(first).criteria.keywords if keyword.weight >= 0.9]
        if len(weighty) > 1:
            dropped = chance.choice(weighty)
            replies.append(("omits_branch", "PARTIAL", ". ".join(f for f in facts if f != dropped) + "."))
        for kind, verdict, edit in EDITS:
            edits = [(fact, edited) for fact in facts if (edited := edit(fact)) != fact]
            if edits:
                replies.append((kind, verdict, (". ".join(facts) + ".").replace(*chance.choice(edits), 1)))
        for kind, verdict, answer in replies:
            yield {**first, "kind": kind, "verdict": verdict, "answer": answer, "derived": True}


def _without_a_fact(row: Row, answer: str, chance: random.Random) -> str:
    facts = [check for check in best_reading(case_of(row), answer)[1].facts if check.weight >= 0.5]
    quotes = [check.reply_quote for check in facts]
    clear = [
        c.reply_quote
        for c in facts
        if c.weight >= 0.8 and c.signals["affinity"] > 0.3 and quotes.count(c.reply_quote) == 1
    ]
    return answer.replace(chance.choice(clear), "", 1) if clear and len(facts) > 1 else ""


def _with_other_value(fact: str) -> str:
    value = next((v for v in find_values(fold(fact)) if fact[v.start] in "123456789"), None)
    return (
        f"{fact[: value.start]}{int(fact[value.start]) % 9 + 1}{fact[value.start + 1 :]}" if value else fact
    )


def _flipped(fact: str) -> str:
    for pair in OPPOSITES:
        for said, opposite in (pair, pair[::-1]) if pair[1].strip() else (pair,):
            if said in fact:
                return fact.replace(said, opposite, 1)
    return fact


def _without_an_item(fact: str) -> str:
    return re.sub(r", [^,\d]{2,16}(?=, | and | и )", "", fact, count=1)


EDITS = (
    ("wrong_value", "FAIL", _with_other_value),
    ("flipped", "FAIL", _flipped),
    ("omits_branch", "PARTIAL", _without_an_item),
)
