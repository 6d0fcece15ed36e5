"""Reads a reply against a question's facts: what it states, contradicts or evades."""

import re
from dataclasses import replace
from functools import lru_cache

from ragcheck.core.assessment import CONTRADICTS, Assessment, Conflict
from ragcheck.core.criteria import Criteria
from ragcheck.core.model import Case
from ragcheck.facts.differences import differing_words
from ragcheck.facts.rules.alignment import Alignment
from ragcheck.facts.rules.claims import claims_of
from ragcheck.facts.rules.conflicts.suspicion import Suspicion
from ragcheck.facts.rules.credit import check_facts, quote_of
from ragcheck.facts.rules.criteria import fact_of
from ragcheck.facts.rules.importance import estimate_needs, weigh
from ragcheck.facts.rules.learned import probability
from ragcheck.facts.rules.measurement import Measurement, measure
from ragcheck.facts.rules.novelty import chances_of, inventions
from ragcheck.facts.rules.other_entry import entry_answered
from ragcheck.facts.rules.reference import Reference, read_reference, read_statement, share_out
from ragcheck.facts.rules.reply_kind import Act, acts_of, kind_of
from ragcheck.facts.rules.sources import NO_SOURCES, Sources
from ragcheck.facts.rules.substance import has_substance
from ragcheck.text.lexicon import pattern
from ragcheck.text.normal import fold
from ragcheck.text.passage import Passage

_ESSAY_TRUST = 0.55  # two impersonal explanations differ in many harmless ways
_STRAY_CREDIT = 0.2
_FAINT = 0.05  # a suspicion below this is not kept
_SHORTEST_QUOTATION = 20  # characters: a shorter answer may turn up inside its own denial
_LAYOUT = re.compile(r"(?!-\d)[\s*#|•■※▣.,!:-](?:(?<![.,:-])|(?<!\d.)|(?!\d))")


def assess(case: Case, reply: str, sources: Sources = NO_SOURCES) -> Assessment:
    """`reply` is in NFC."""
    return weighed(case, measured(case, reply, sources))


def measured(case: Case, reply: str, sources: Sources) -> Measurement:
    reference = reference_of(case.question, case.expected, case.criteria)
    return measure(reference, reply, sources, sources.specifics.of(reply, case))


def weighed(case: Case, measurement: Measurement) -> Assessment:
    reference, reply = measurement.alignment.reference, measurement.alignment.reply.text
    is_quotation = reply == reference.text or _quotes(
        _without_refusals(measurement.alignment), reference.passage.text
    )
    conflicts = [] if is_quotation else _conflicts(measurement)
    chances = chances_of(measurement.new_words)
    invented = inventions(measurement.new_words, chances)
    contradicts = any(conflict.probability >= CONTRADICTS for conflict in conflicts)
    answers = is_quotation or has_substance(measurement, case, contradicts)
    kind = kind_of(measurement.alignment.acts, answers)
    checks = list(check_facts(measurement, case.criteria, answers, is_quotation))
    other_entry = entry_answered(case, measurement) if checks and answers and not is_quotation else ""
    if other_entry:  # its values and denials are about that entry; what it shares with this one is chance
        checks = [replace(check, credit=min(check.credit, _STRAY_CREDIT)) for check in checks]
    if other_entry or kind.evades:
        conflicts, invented = [], []
    signals = {"quotation": float(is_quotation), "invention": max(chances, default=0.0)}
    return Assessment(
        tuple(checks),
        tuple(conflicts),
        kind,
        other_entry=other_entry,
        claims=claims_of(case, measurement.alignment, conflicts, invented, measurement.specifics),
        signals=measurement.signals | signals,
    )


@lru_cache(maxsize=32)
def reference_of(question: str, expected: str, criteria: Criteria) -> Reference:
    """The expected answer, weighed by the file's facts. Without any, it can still be contradicted."""
    reference = read_reference(question, expected)
    weights: dict[str, float] = {}
    for criterion in criteria.every:
        if (fact := fact_of(criterion)) and criterion.weight:
            weights[fact] = max(criterion.weight, weights.get(fact, 0.0))
    has_facts = any(criterion.fact for criterion in criteria.every)
    if reference.statements and not has_facts:
        weigh(reference)
    else:
        estimate_needs(reference)
    known = {statement.text: statement for statement in reference.statements}
    heaviest = max(weights.values(), default=1.0)
    for fact, weight in weights.items():
        if fact not in known:
            known[fact] = read_statement(fact, reference.question)
            known[fact].need = weight / heaviest
            reference.statements.append(known[fact])
        known[fact].weight = weight / heaviest
    if any(statement.passage is not reference.passage for statement in reference.statements):
        share_out(reference.statements)
    return reference


def _without_refusals(alignment: Alignment) -> str:
    """The reply, less each "I cannot say whether…" that is not the expected answer's own."""
    reply, expected = alignment.reply, alignment.reference.passage
    if Act.DECLINES not in alignment.acts or Act.DECLINES in acts_of(expected.folded, expected.sentences):
        return reply.text
    kept = (s for s, act in zip(reply.sentences, alignment.acts, strict=True) if act is not Act.DECLINES)
    return "\n".join(reply.text[sentence.start : sentence.end] for sentence in kept)


def _quotes(reply: str, expected: str) -> bool:
    """Whether the reply is the expected answer word for word, perhaps with other sentences around it."""
    if len(reply) < len(expected) // 2:
        return False
    wanted, given = (_LAYOUT.sub("", fold(text)) for text in (expected, reply))
    if wanted == given:
        return bool(wanted) or expected.strip() == reply.strip()
    return (
        len(wanted) >= _SHORTEST_QUOTATION
        and wanted in given
        and not given.partition(wanted)[2][:1].isdigit()
    )


def _conflicts(measurement: Measurement) -> list[Conflict]:
    conflicts = []
    trust = _ESSAY_TRUST if _is_essay(measurement.alignment.reference) else 1.0
    for suspicion in measurement.suspicions:
        chance = probability(suspicion.kind, suspicion.signals)
        # A list of words asserts nothing but its values.
        if chance >= _FAINT and (suspicion.kind == "value" or not measurement.signals["bare_list"]):
            chance *= 1.0 if suspicion.kind == "value" else trust
            conflicts.append(_conflict(suspicion, chance, measurement.alignment.reply))
    return conflicts


def _is_essay(reference: Reference) -> bool:
    """A support answer speaks to a customer, or of prices and deadlines. An encyclopedia's does neither."""
    passage = reference.passage
    texts = f"{reference.question.passage.folded}\n{passage.folded}"
    if len(passage.tokens) < 20 or any(t.value and t.value.dimension == "money" for t in passage.tokens):
        return False
    return not any(pattern(name, passage.languages).search(texts) for name in ("addressing", "personal"))


def _conflict(suspicion: Suspicion, chance: float, reply: Passage) -> Conflict:
    statement, wanted, given = suspicion.placement.statement, suspicion.wanted, suspicion.given
    expected, said = statement.text, quote_of(reply, suspicion.clause)
    words = ("", "")
    if suspicion.kind == "value":  # of several figures that differ, this is the one under suspicion
        words = (
            statement.passage.text[wanted[0].start : wanted[0].end],
            reply.text[given[0].start : given[0].end],
        )
    elif chance >= CONTRADICTS:
        words = differing_words(expected, said)
    return Conflict(suspicion.kind, chance, expected, said, suspicion.signals, *words)
