"""How much of each fact a reply states."""

from collections.abc import Iterator

from ragcheck.core.assessment import FactCheck
from ragcheck.core.criteria import Criteria
from ragcheck.facts.logistic import Signals
from ragcheck.facts.rules.alignment import Placement
from ragcheck.facts.rules.learned import probability
from ragcheck.facts.rules.measurement import Measurement
from ragcheck.text.normal import nfc
from ragcheck.text.passage import Clause, Passage
from ragcheck.text.phrases import find_phrase
from ragcheck.text.variants import variants_of

_NOTHING, _EVERYTHING = 0.1, 0.8  # the chances that a fact is stated at which it earns 0, and 1
_BARE_LIST_CREDIT = 0.3
_PARTLY_CREDIT = 0.4  # for a fact without its figure, or without an item of its list
_KEY_FIGURE = 0.3  # of what a fact adds to the question
_IMPLIED_CREDIT = 0.8
_UNSEEN_CREDIT = 0.25  # the most for a fact of which the reply has no word


def check_facts(
    measurement: Measurement, criteria: Criteria, answers: bool, is_quotation: bool
) -> Iterator[FactCheck]:
    reference, reply = measurement.alignment.reference, measurement.alignment.reply
    accepted = _accepted_wordings(criteria, reply.text, reference.passage.languages[0])
    is_void = not answers or not measurement.shares_anything
    for placement in measurement.facts:
        statement = placement.statement
        signals = measurement.credit_signals(placement)
        quote = accepted.get(statement.text) or _nearest_quote(measurement, placement)
        signals["accepted"] = float(statement.text in accepted)
        is_whole = statement.text in accepted or (is_quotation and statement.passage is reference.passage)
        credit = 1.0 if is_whole else 0.0 if is_void else _credit(signals)
        yield FactCheck(statement.text, statement.weight, credit, quote, signals)


def _credit(signals: Signals) -> float:
    if signals["bare_list"]:
        return _BARE_LIST_CREDIT * signals["cover"]
    if signals["local_cover"] > 1 - 1e-6 and not signals["denial_absent"]:
        return 1.0
    credit = min(1.0, max(0.0, (probability("credit", signals) - _NOTHING) / (_EVERYTHING - _NOTHING)))
    if signals["results_lacked"] >= _KEY_FIGURE:
        credit = min(credit, _PARTLY_CREDIT)
    elif signals["converse"] or signals.get("stance_suffices"):
        return max(credit, _IMPLIED_CREDIT)
    elif signals["implied_by_only"] or signals.get("stance"):
        return credit
    credit = min(credit, _UNSEEN_CREDIT + 3 * signals["cover"])
    # No clause is chiefly about this branch: what it shares with the reply belongs to its siblings.
    is_placed = signals["own_clause"] and (signals["affinity"] >= 0.2 or not signals["result_missing"])
    if not is_placed and signals["own_cover"] < 0.25 and (signals["parallel"] or signals["result_missing"]):
        return min(credit, signals["own_cover"])
    return min(credit, _PARTLY_CREDIT) if signals["list_cut"] else credit


def quote_of(reply: Passage, clause: Clause) -> str:
    """A bare "Yes" is quoted with the rest of its sentence."""
    return reply.quote(clause) if clause.tokens else reply.text[clause.sentence.start : clause.sentence.end]


def _nearest_quote(measurement: Measurement, placement: Placement) -> str:
    reply = measurement.alignment.reply
    if placement.best is not None:
        return quote_of(reply, reply.clauses[placement.best])
    return quote_of(reply, measurement.stances[1].clause) if measurement.stances else ""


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
