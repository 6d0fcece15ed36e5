"""Fits the files in ragcheck/facts/rules/fitted.

    python benchmarks/train_grader.py DATA

DATA holds the folders faq/ and labelled/. It learns from production/train and production/needs, but for
the rows that are kept for tuning, from benchmarks/data, and from the training share of real bots' replies.
It takes about three minutes.
"""

import argparse
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from pathlib import Path

from labelled import OWN_DATA, Row, case_of, criteria_for, read_rows
from production_rows import is_for_tuning, read_production, with_swap
from sets import Batch, production_batches, public_rows
from training.examples import (
    UNMARKED,
    Reading,
    completeness_examples,
    credit_examples,
    importance_examples,
    importance_examples_by_replies,
    likeliest_suspects,
    suspicion_examples,
    word_uses,
)
from training.fitting import Example, fit, write_models
from training.habits import Habits
from training.networks import fit_network, write_table
from training.priors import CAUTION, PRIORS, SHAPES

from ragcheck import Assessment, Context, Settings, Verdict
from ragcheck.core.parallel import sparing_collections
from ragcheck.core.settings import Choice
from ragcheck.facts.rules.assess import reference_of, weighed
from ragcheck.facts.rules.certainty import certainty_signals
from ragcheck.facts.rules.criteria import with_criteria_checked
from ragcheck.facts.rules.learned import FOLDER, MODELS
from ragcheck.facts.rules.omission import with_needs_settled
from ragcheck.facts.rules.sources import Sources
from ragcheck.grading.verdict import Rulings, decide

RULES = Context(Settings(grader=Choice("rules")))
REAL_BOTS = ("kdic_ko", "course_faq_en", "financebench_en")


def real_batch(data: Path, name: str) -> Batch:
    """Its labels say only whether a reply is right."""
    labels = {True: {"verdict": "PASS", "kind": "real"}, False: {"verdict": "FAIL", "kind": "real_wrong"}}
    return Batch.of([row | labels[bool(row["correct"])] for row in public_rows(data, name, "training")])


def save(examples: Mapping[str, Sequence[Example]]) -> None:
    for name, labelled in examples.items():
        if name in SHAPES:
            write_table(name, fit_network(labelled, SHAPES[name], CAUTION.get(name, 0)))
        else:
            weights = MODELS.weights[name] = fit(labelled, PRIORS[name])
            weights["bias"] = round(weights["bias"] - CAUTION.get(name, 0), 2)
    write_models(MODELS, PRIORS)
    for cached in (reference_of, criteria_for):
        cached.cache_clear()


def grouped(examples: Iterable[tuple[str, Example]]) -> dict[str, list[Example]]:
    by_model = defaultdict(list)
    for name, example in examples:
        by_model[name].append(example)
    return dict(by_model)


def readings_of(batches: Sequence[Batch]) -> Iterator[Reading]:
    for batch in batches:
        sources = Sources(batch.knowledge)
        for row in batch.rows:
            yield Reading.of(row, sources)
            for swap in row.get("swaps", ()):
                yield Reading.of(with_swap(row, swap), sources, is_swapped=True)


def fit_suspicions(readings: Sequence[Reading]) -> None:
    """Where no span marks a wrong reply's fault, the models and the guess at it improve in turn."""
    examples = grouped(example for reading in readings for example in suspicion_examples(reading))
    unmarked = examples.pop(UNMARKED)
    save(examples)
    for _ in range(3):
        guessed = grouped(likeliest_suspects(unmarked))
        save({name: [*examples[name], *more] for name, more in guessed.items()})


def fit_inventions(readings: Sequence[Reading]) -> None:
    habits = Habits(use for reading in readings for use in word_uses(reading))
    write_table("habits", habits.table())
    save({"invention": list(habits.examples())})


def examples_of_verdicts(read: Iterable[tuple[Row, Assessment]]) -> dict[str, list[Example]]:
    """Whether each verdict is right about passing. Unsupported claims have a doubt of their own."""
    examples, context = defaultdict(list), RULES
    settings = context.settings
    scorers = {name: context.build("scorer", name) for name in settings.scorers}
    for row, assessment in read:
        if assessment.kind.evades:
            continue
        case, answer = case_of(row), row["answer"]
        assessment = with_criteria_checked(case, answer, with_needs_settled(assessment, case.criteria))
        context.assessor.keep(case, answer, assessment)
        scores = {name: score for name, scorer in scorers.items() if (score := scorer.score(case, answer))}
        rulings = Rulings(contradicted=bool(assessment.contradictions))
        is_passed = decide(scores, settings.weights, settings.thresholds, rulings)[1] is Verdict.PASS
        name, signals = certainty_signals(assessment, is_passed)
        examples[name].append(Example(signals, is_passed == (row["verdict"] == "PASS")))
    return examples


def train(data: Path) -> None:
    """Each model reads what those before it found."""
    taught, needs = (
        [row for row in read_production(part, data / "faq") if not is_for_tuning(row)]
        for part in ("train", "needs")
    )
    own = [read_rows(file) for file in sorted(OWN_DATA.glob("*.jsonl"))]
    by_replies = importance_examples_by_replies([row for rows in own for row in rows])
    save({"importance": [*importance_examples(taught + needs), *by_replies]})
    others = [*map(Batch.of, own), *(real_batch(data, name) for name in REAL_BOTS)]
    readings = list(readings_of([*production_batches(taught, data / "faq"), *others]))
    save({"credit": [example for reading in readings for example in credit_examples(reading)]})
    fit_suspicions(readings)
    fit_inventions(readings)
    whole = (reading for reading in readings if "verdict" in reading.row and not reading.is_swapped)
    read = [(reading.row, weighed(case_of(reading.row), reading.measurement)) for reading in whole]
    save(grouped(example for pair in read for example in completeness_examples(*pair)))
    save(examples_of_verdicts(read))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("data", type=Path)
    with sparing_collections():
        train(parser.parse_args().data)
    print(f"Wrote {FOLDER}")


if __name__ == "__main__":
    main()
