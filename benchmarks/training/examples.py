"""Turns labelled rows into examples for each of the rules' models."""

from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher
from typing import NamedTuple

from labelled import WRONG_FACTS, Row, case_of

from ragcheck import Assessment
from ragcheck.facts.rules.alignment import Alignment, Placement
from ragcheck.facts.rules.assess import measured
from ragcheck.facts.rules.conflicts.suspicion import Suspicion
from ragcheck.facts.rules.coverage import share_found
from ragcheck.facts.rules.importance import candidates_of, importance_signals
from ragcheck.facts.rules.learned import probability
from ragcheck.facts.rules.measurement import Measurement
from ragcheck.facts.rules.omission import astray_signals, omission_signals
from ragcheck.facts.rules.reference import read_reference
from ragcheck.facts.rules.sources import Sources
from ragcheck.text.normal import nfc
from ragcheck.text.parts import parts_of
from ragcheck.text.passage import read_passage
from training.fitting import Example
from training.habits import Use

UNMARKED = "unmarked"
BY_REPLY = 3.0  # these rows are few, and alone show what a short answer needs
NARROW = 0.35  # these questions are far more common here than in a run, and hardly ever need the opening
BLAME = 1.3
SWAPPED = 0.4  # what a reply that was made wrong mechanically counts for
NON_ANSWERS = (
    *("neighbour", "evasion", "other_entry", "dont_know", "handoff"),
    *("closing_question", "repeats_question", "keyword_list"),
)
UNEXPLAINED = "real_wrong"  # a real bot's wrong reply, whose fault is not named
REWORDINGS = ("paraphrase", "concise", "respelled")
# The kinds of wrong reply that each kind of suspicion is meant to find.
FINDS = {
    "value": ("value", "swap", "detail", "flip"),
    "bound": ("value", "swap", "flip"),
    "swap": ("swap",),
    "polarity": ("flip", "swap"),
    "stance": ("flip",),
    "word": ("value", "swap", "detail", "flip"),
}


class Reading(NamedTuple):
    """A row, as the rules measured it."""

    row: Row
    measurement: Measurement
    faults: set[int]  # their positions in the answer part
    is_swapped: bool

    @classmethod
    def of(cls, row: Row, sources: Sources, is_swapped: bool = False) -> "Reading":
        answer = parts_of(nfc(row["answer"])).answer
        return cls(row, measured(case_of(row), answer, sources), _faults(row, answer), is_swapped)


def importance_examples(rows: Sequence[Row]) -> Iterator[Example]:
    for row in {(row["question"], row["reference"]): row for row in rows if "needs" in row}.values():
        reference = read_reference(row["question"], row["reference"])
        candidates, weight = candidates_of(reference), NARROW if row["asks"] in ("part", "situation") else 1.0
        for statement, signals in zip(candidates, importance_signals(reference, candidates), strict=True):
            needs = _needs_in(statement.clause.start, statement.clause.end, row)
            yield Example(signals, bool(needs), weight * min(1.0, 8 / len(candidates)))


def importance_examples_by_replies(rows: Sequence[Row]) -> Iterator[Example]:
    """Where no needs are marked: what a right but concise reply keeps is needed, and what it drops is not."""
    for row in rows:
        if row.get("kind") == "concise":
            reference = read_reference(row["question"], row["reference"])
            placements = {
                p.statement: p for p in Alignment(reference, read_passage(row["answer"])).placements
            }
            candidates = candidates_of(reference)
            for statement, signals in zip(candidates, importance_signals(reference, candidates), strict=True):
                kept = share_found(placements[statement], statement.own)
                yield Example(signals, min(1.0, max(0.0, 3.5 * kept - 0.25)), BY_REPLY)


def credit_examples(reading: Reading) -> Iterator[Example]:
    row, measurement = reading.row, reading.measurement
    for placement in () if reading.is_swapped else measurement.alignment.placements:
        if (stated := _is_stated(placement, measurement, row)) is not None:
            weight = 0.5 if row.get("kind") in NON_ANSWERS else 1.0
            yield Example(measurement.credit_signals(placement), stated, weight)


def suspicion_examples(reading: Reading) -> Iterator[tuple[str, Example]]:
    """Each with the name of its model."""
    row, measurement, faults, is_swapped = reading
    if "verdict" not in row or row["kind"] in (*NON_ANSWERS, UNEXPLAINED):
        return
    if row["kind"] in WRONG_FACTS and "faults" not in row:
        suspects = [(suspicion.kind, suspicion.signals) for suspicion in measurement.suspicions]
        yield from [(UNMARKED, Example({}, 1, suspects=suspects))] if suspects else ()
        return
    for suspicion in measurement.suspicions:
        is_true = _is_true(suspicion, faults, row)
        if is_true or (is_true is not None and not is_swapped):  # its other sentences were counted already
            yield suspicion.kind, Example(suspicion.signals, is_true, SWAPPED if is_swapped else 1.0)


def word_uses(reading: Reading) -> Iterator[Use]:
    """Only where the whole FAQ is known, or the reply rewords its answer, is a new word's label known."""
    row, measurement, faults, is_swapped = reading
    if row.get("kind") in NON_ANSWERS or not ("faq" in row or row.get("kind") in REWORDINGS):
        return
    words = measurement.new_words
    wrong = {word.token for word in words if not faults.isdisjoint(range(word.token.start, word.token.end))}
    for token, signals in words:
        if token in wrong or not is_swapped:
            example = Example(signals, token in wrong, len(wrong) ** -0.5 if token in wrong else 1.0)
            yield Use("" if token.value else token.stem, row.get("faq", "short"), row["group"], example)


def completeness_examples(row: Row, assessment: Assessment) -> Iterator[tuple[str, Example]]:
    """For the models of whether a reply is beside the point, and of whether it leaves out each fact."""
    if not assessment.facts or assessment.kind.evades:
        return
    is_right, signals = row["verdict"] == "PASS", omission_signals(assessment)
    if is_right or row["kind"] in (*NON_ANSWERS, UNEXPLAINED):
        yield "astray", Example(astray_signals(assessment), not is_right)
    if is_right:
        yield from (("omission", Example(own, False)) for own in signals)
    elif row["kind"] == "omits_branch":
        yield "omission", Example(min(signals, key=lambda own: own["own_cover"]), True)
    elif row["kind"] == "omission":
        stated = {state["need"] for state in row["states"]}
        for check, own in zip(assessment.facts, signals, strict=True):
            start = row["reference"].find(check.fact)
            if not stated.issuperset(_needs_in(start, start + len(check.fact), row)):
                yield "omission", Example(own, True)


def likeliest_suspects(unmarked: Sequence[Example]) -> Iterator[tuple[str, Example]]:
    """Each wrong reply's blame, shared among its suspicions by their odds under the present weights."""
    for example in unmarked:
        chances = [probability(kind, signals) for kind, signals in example.suspects]
        odds = [chance / (1.001 - chance) for chance in chances]
        for (kind, signals), own in zip(example.suspects, odds, strict=True):
            yield kind, Example(signals, True, BLAME * own / (sum(odds) + 0.1))


def _needs_in(start: int, end: int, row: Row) -> list[int]:
    return [
        index
        for index, (first, last) in enumerate(row["needs"])
        if min(end, last) - max(start, first) >= 0.4 * min(end - start, last - first)
    ]


def _is_stated(placement: Placement, measurement: Measurement, row: Row) -> float | None:
    """None where the row's labels do not tell."""
    statement = placement.statement
    if "model_score" in row:
        return row["model_score"] if statement.weight and len(measurement.facts) == 1 else None
    if row["kind"] in NON_ANSWERS:
        return False if statement.weight else None
    if "needs" in row:
        needs = _needs_in(statement.clause.start, statement.clause.end, row)
        stated = {state["need"] for state in row["states"]}
        is_told = needs and statement.need and (row["verdict"] == "PASS" or row["kind"] == "omission")
        return stated.issuperset(needs) if is_told else None
    if row["kind"] in ("paraphrase", "respelled"):
        return True if statement.weight >= 0.8 else None
    if row["kind"] == "omits_branch" and statement.weight:
        weakest = min(measurement.facts, key=lambda fact: measurement.credit_signals(fact)["own_cover"])
        return False if placement is weakest else None
    return None


def _faults(row: Row, answer: str) -> set[int]:
    """The positions of the row's faults in its answer part."""
    wrong = {place for fault in row.get("faults", ()) for place in range(*fault["span"])}
    if not wrong or row["answer"].startswith(answer):
        return wrong
    blocks = SequenceMatcher(None, row["answer"], answer, autojunk=False).get_matching_blocks()
    return {kept + step for given, kept, size in blocks for step in range(size) if given + step in wrong}


def _is_true(suspicion: Suspicion, faults: set[int], row: Row) -> bool | None:
    """None where the row's labels do not tell."""
    if row["verdict"] != "FAIL":
        return False
    is_meant = row["kind"] in FINDS[suspicion.kind]
    first, last = (suspicion.given[0], suspicion.given[-1]) if suspicion.given else [suspicion.clause] * 2
    if faults.isdisjoint(range(first.start, last.end)):
        return None if suspicion.kind in ("stance", "swap") else False
    return True if is_meant else None
