"""Reads a reply against a question's facts: what it states, contradicts or evades."""

import re
from functools import lru_cache

from ragcheck.core.assessment import CONTRADICTS, Assessment, Conflict, FactCheck
from ragcheck.core.criteria import Condition, Criteria, Keyword
from ragcheck.core.model import Case
from ragcheck.facts.rules.alignment import Placement
from ragcheck.facts.rules.importance import weigh
from ragcheck.facts.rules.learned import Signals, probability
from ragcheck.facts.rules.measurement import Measurement, measure
from ragcheck.facts.rules.reference import Reference, read_reference, read_statement, share_out
from ragcheck.facts.rules.reply_kind import Act, acts_of, kind_of
from ragcheck.text.normal import fold, nfc
from ragcheck.text.passage import Clause, Passage
from ragcheck.text.phrases import find_phrase
from ragcheck.text.variants import variants_of

MARGIN = 0.04  # the model never quite reaches 0 or 1; this near counts as there
BARE_LIST_CREDIT = 0.3
_SHORT_LIST_CREDIT = 0.5
_NO_OTHER_WORDS = 0.45  # less than one telling word
_ESSAY_DOUBT = 0.48  # two long explanations differ in many harmless ways, so only a near certainty counts
_FAINT = 0.05  # a suspicion below this is not kept
_SUBSTANCE = 4.5  # telling words: a reply with fewer, beside a hand-off, is only filler
_SHORTEST_QUOTATION = 20  # characters: a shorter answer may turn up inside its own denial
_LAYOUT = re.compile(r"[\s*#|•■※▣.,!:-](?:(?<![.,:-])|(?<!\d.)|(?!\d))")


def assess(case: Case, reply: str) -> Assessment:
    """`reply` is in NFC."""
    reference = reference_of(case.question, case.expected, case.criteria)
    measurement = measure(reference, reply)
    is_quotation = _quotes(reply, reference.passage.text)
    conflicts = () if is_quotation else _conflicts(measurement)
    contradicts = any(conflict.probability >= CONTRADICTS for conflict in conflicts)
    answers = is_quotation or _answers(measurement, case, contradicts)
    kind = kind_of(measurement.alignment.acts, answers)
    accepted = _accepted_wordings(case.criteria, reply, reference.passage.languages[0])
    is_void = not answers or not measurement.shares_anything
    checks = []
    for placement in measurement.facts:
        statement = placement.statement
        signals = measurement.credit_signals(placement)
        quote = _nearest_quote(measurement, placement)
        if statement.text in accepted:
            credit, quote = 1.0, accepted[statement.text]
        elif is_quotation and statement.passage is reference.passage:
            credit = 1.0
        elif (ruled := ruled_credit(signals, is_void)) is not None:
            credit = ruled
        else:
            credit = fitted_credit(signals)
        checks.append(
            FactCheck(statement.text, statement.weight, credit, quote, signals, _lacking(placement))
        )
    signals = {**measurement.signals, "quotation": float(is_quotation)}
    return Assessment(tuple(checks), () if kind.evades else conflicts, kind, signals=signals)


def fitted_credit(signals: Signals) -> float:
    """A support answer's fact is mostly stated or not; an essay's is stated more or less."""
    stated = min(1.0, max(0.0, (probability("credit", signals) - MARGIN) / (1 - 2 * MARGIN)))
    blend = max(signals["essay"], probability("blend", signals))
    return blend * worded_share(signals) + (1 - blend) * stated


def worded_share(signals: Signals) -> float:
    """Even a right answer has only about two thirds of the reference's words."""
    if signals.get("stance_suffices") and signals["single_fact"]:
        return 0.8 + 0.2 * signals["cover"]
    return min(1.0, (0.3 * signals["cover"] + signals["overall"]) * (1.2 - 0.35 * signals["unexplained"]))


def ruled_credit(signals: Signals, is_void: bool) -> float | None:
    """The credit of a fact that needs no model. `is_void`: the reply evades, or shares nothing."""
    if is_void:
        return 0.0
    if signals["bare_list"]:
        return BARE_LIST_CREDIT * signals["cover"]
    if signals["local_cover"] > 1 - 1e-6 and not signals.get("denial_absent"):
        return 1.0
    if signals["essay"] > 0.5 or signals.get("stance_suffices"):
        return None
    # A reply with no words of its own cannot be saying the missing part in other words.
    has_no_other_words = signals["other_words"] < _NO_OTHER_WORDS
    if has_no_other_words and signals["item_missing"] >= 0.6:
        return _SHORT_LIST_CREDIT
    # No clause is chiefly about this fact: what it shares with the reply belongs to its siblings.
    is_placed = signals["own_clause"] and (signals["affinity"] >= 0.2 or not signals["result_missing"])
    is_absent = not is_placed and signals["own_cover"] < 0.35 and not signals["implied_by_only"]
    is_lost_branch = signals["branch"] and (signals["own_cover"] < 0.25 or has_no_other_words)
    return signals["own_cover"] if is_absent and (is_lost_branch or signals["result_missing"]) else None


def fact_of(criterion: Keyword | Condition) -> str:
    """The statement that a criterion is scored by; "" if it is scored by its spellings alone."""
    if not criterion.spellings:
        return criterion.fact or criterion.label
    if not criterion.fact or any(spelling in criterion.fact for spelling in criterion.spellings[:1]):
        return criterion.fact
    # A term that is no longer in its fact was edited, and must then be found as it is written.
    return criterion.fact if find_phrase(criterion.spellings[0], criterion.fact) else ""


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
    known = {statement.text: statement for statement in reference.statements}
    heaviest = max(weights.values(), default=1.0)
    for fact, weight in weights.items():
        if fact not in known:
            known[fact] = read_statement(fact, reference.question)
            reference.statements.append(known[fact])
        known[fact].weight = weight / heaviest
    if any(statement.passage is not reference.passage for statement in reference.statements):
        share_out(reference.statements)
    return reference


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


def _conflicts(measurement: Measurement) -> tuple[Conflict, ...]:
    reply = measurement.alignment.reply
    trust = 1 - _ESSAY_DOUBT * measurement.signals["essay"]
    return tuple(
        Conflict(kind, chance, placement.statement.text, _quote(reply, clause), signals)
        for kind, placement, clause, signals in measurement.suspicions()
        if (kind == "value" or not measurement.signals["bare_list"])  # a list of words asserts nothing else
        and (chance := trust * probability(kind, signals)) >= _FAINT
    )


def _quote(reply: Passage, clause: Clause) -> str:
    """A bare "Yes" is quoted with the rest of its sentence."""
    return reply.quote(clause) if clause.tokens else reply.text[clause.sentence.start : clause.sentence.end]


def _lacking(placement: Placement) -> str:
    statement = placement.statement
    triples = zip(statement.tokens, statement.own, placement.matches, strict=True)
    absent = [
        (own - token.stem.endswith("다") / 2, token) for token, own, match in triples if match.likeness < 0.6
    ]
    if not absent:
        return ""
    token = max(absent, key=lambda pair: pair[0])[1]
    word = statement.passage.text[token.start : token.end]
    return token.stem if word >= "가" and token.stem in word else word


def _nearest_quote(measurement: Measurement, placement: Placement) -> str:
    reply = measurement.alignment.reply
    if placement.best is not None:
        return _quote(reply, reply.clauses[placement.best])
    return _quote(reply, measurement.stances[1].clause) if measurement.stances else ""


def _answers(measurement: Measurement, case: Case, contradicts: bool) -> bool:
    """Whether the reply says something of substance beside any asking back, declining or handing off."""
    alignment = measurement.alignment
    reference, reply, acts = alignment.reference, alignment.reply, alignment.clause_acts
    if all(act in (Act.STATES, Act.COURTESY, Act.ECHOES) for act in alignment.acts):
        is_telling = measurement.signals["overall"] > 0.3 and (Act.STATES in acts or Act.ECHOES not in acts)
        return Act.STATES in alignment.acts or is_telling
    own_acts = set(acts_of(reference.passage.folded, reference.passage.sentences)) - {
        Act.STATES,
        Act.COURTESY,
    }
    if own_acts and measurement.signals["overall"] >= 0.3 and own_acts & {*acts, Act.REFERS}:
        return True  # the FAQ itself asks, declines or sends the customer on
    stated = [
        t for t in reply.tokens if acts[t.clause] is Act.STATES and t.stem not in reference.question.synonyms
    ]
    if not reference.statements:
        return sum(token.weight for token in stated) >= 1.5 or _states_a_criterion(case.criteria, measurement)
    relevant = sum(token.weight for token in stated if not alignment.is_foreign(token))
    return (
        (contradicts and bool(stated))
        or (relevant >= 0.8 and measurement.signals["overall"] >= 0.2)
        or (measurement.signals["overall"] >= 0.6 and not {Act.ASKS, Act.ECHOES, Act.DECLINES} >= set(acts))
        or sum(token.weight for token in stated) >= _SUBSTANCE
        or bool(
            measurement.stances
            and measurement.agrees
            and Act.DECLINES not in acts
            and Act.HANDS_OFF not in acts
        )
        or _states_a_criterion(case.criteria, measurement)
    )


def _states_a_criterion(criteria: Criteria, measurement: Measurement) -> bool:
    alignment = measurement.alignment
    reply = alignment.reply
    stating = (s for s, act in zip(reply.sentences, alignment.acts, strict=True) if act is Act.STATES)
    text = "\n".join(reply.text[sentence.start : sentence.end] for sentence in stating)
    plain = (criterion for criterion in criteria.every if not criterion.fact)
    return any(find_phrase(spelling, text) for criterion in plain for spelling in criterion.spellings)


def _accepted_wordings(criteria: Criteria, reply: str, language: str) -> dict[str, str]:
    """The facts that the reply states in a wording that someone added to the file, each with that wording."""
    accepted = {}
    for criterion in criteria.every:
        if criterion.fact and len(criterion.spellings) > 1:
            usual = variants_of(criterion.spellings[0], language)
            for spelling in criterion.spellings[1:]:
                is_added = spelling not in usual and nfc(spelling) not in criterion.fact
                if is_added and (quote := find_phrase(spelling, reply)):
                    accepted[criterion.fact] = quote
    return accepted
