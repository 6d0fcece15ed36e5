"""Turns labelled rows into examples for each of the rules' models."""

from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher

from labelled import WRONG_FACTS, Row, case_of

from ragcheck import Assessment
from ragcheck.facts.rules.alignment import Alignment, Placement
from ragcheck.facts.rules.assess import reference_of
from ragcheck.facts.rules.conflicts.suspicion import Suspicion
from ragcheck.facts.rules.coverage import share_found
from ragcheck.facts.rules.importance import candidates_of, importance_signals
from ragcheck.facts.rules.learned import probability
from ragcheck.facts.rules.measurement import Measurement, measure
from ragcheck.facts.rules.omission import omission_signals
from ragcheck.facts.rules.reference import read_reference
from ragcheck.facts.rules.sources import Sources
from ragcheck.facts.rules.statement import Statement
from ragcheck.text.parts import parts_of
from ragcheck.text.passage import read_passage
from training.fitting import Example

UNMARKED = "unmarked"
BY_REPLY = 3.0  # these rows are few, and alone show what a short answer needs
OMITTED = 2.0  # to pass an omission costs more than its share of the rows says
BLAME = 1.3
SWAPPED = 0.4  # what a reply that was made wrong mechanically counts for
NON_ANSWERS = (
    *("neighbour", "evasion", "other_entry", "dont_know", "handoff"),
    *("closing_question", "repeats_question", "keyword_list"),
)
OMISSIONS = ("omission", "omits_branch")
# The kinds of wrong reply that each kind of suspicion is meant to find.
FINDS = {
    "value": ("value", "swap", "detail", "flip"),
    "bound": ("value", "swap", "flip"),
    "swap": ("swap",),
    "polarity": ("flip", "swap"),
    "stance": ("flip",),
    "word": ("value", "swap", "detail", "flip"),
    "invention": ("value", "detail", "invention"),
}


def importance_examples(rows: Sequence[Row]) -> Iterator[Example]:
    for row in {(row["question"], row["reference"]): row for row in rows if "needs" in row}.values():
        reference = read_reference(row["question"], row["reference"])
        candidates = candidates_of(reference)
        for statement, signals in zip(candidates, importance_signals(reference, candidates), strict=True):
            yield Example(signals, bool(_needs_in(statement, row)), min(1.0, 8 / len(candidates)))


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


def reading_examples(row: Row, sources: Sources, is_swapped: bool = False) -> Iterator[tuple[str, Example]]:
    """For the credit of a fact and for each kind of suspicion, with that model's name."""
    case, answer = case_of(row), parts_of(row["answer"]).answer
    reference = reference_of(case.question, case.expected, case.criteria)
    measurement = measure(reference, answer, sources, sources.specifics.of(answer, case))
    for placement in () if is_swapped else measurement.alignment.placements:
        if (stated := _is_stated(placement, measurement, row)) is not None:
            yield (
                "credit",
                Example(
                    measurement.credit_signals(placement),
                    stated,
                    0.5 if row.get("kind") in NON_ANSWERS else 1.0,
                ),
            )
    if "verdict" not in row or row["kind"] in NON_ANSWERS:
        return
    suspicions = measurement.suspicions()
    if row["kind"] in WRONG_FACTS:  # no span is marked
        suspects = [(s.kind, s.signals) for s in suspicions if s.kind != "invention"]
        yield from [(UNMARKED, Example({}, 1, suspects=suspects))] if suspects else ()
        return
    faults = _faults(row, answer)
    for suspicion in suspicions:
        is_true = _is_true(suspicion, faults, row)
        if is_true or (is_true is not None and not is_swapped):  # its other sentences were counted already
            yield suspicion.kind, Example(suspicion.signals, is_true, SWAPPED if is_swapped else 1.0)


def completeness_examples(row: Row, assessment: Assessment) -> Iterator[tuple[str, Example]]:
    """For the models of whether a reply leaves out a need, and of whether it is beside the point."""
    for name, kinds, weight in (("omission", OMISSIONS, OMITTED), ("astray", NON_ANSWERS, 1.0)):
        is_lacking = row["kind"] in kinds
        if assessment.facts and not assessment.kind.evades and (is_lacking or row["verdict"] == "PASS"):
            yield name, Example(omission_signals(assessment), is_lacking, weight if is_lacking else 1.0)


def likeliest_suspects(unmarked: Sequence[Example]) -> Iterator[tuple[str, Example]]:
    """Each wrong reply's blame, shared among its suspicions by their odds under the present weights."""
    for example in unmarked:
        chances = [probability(kind, signals) for kind, signals in example.suspects]
        odds = [chance / (1.001 - chance) for chance in chances]
        for (kind, signals), own in zip(example.suspects, odds, strict=True):
            yield kind, Example(signals, True, BLAME * own / (sum(odds) + 0.1))


def _needs_in(statement: Statement, row: Row) -> list[int]:
    start, end = statement.clause.start, statement.clause.end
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
        needs, stated = _needs_in(statement, row), {state["need"] for state in row["states"]}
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
