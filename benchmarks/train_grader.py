"""Fits ragcheck/facts/rules/weights.json.

    python benchmarks/train_grader.py FAQ_FOLDER

FAQ_FOLDER holds the real FAQs that production/README.md lists. It learns from production/train, but for
the rows that are kept for tuning, and from benchmarks/data. It takes about three minutes.
"""

import argparse
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from pathlib import Path

from labelled import OWN_DATA, Row, case_of, criteria_for, read_rows
from production_rows import is_for_tuning, read_production, with_swap
from sets import Batch, production_batches
from training.examples import (
    UNMARKED,
    completeness_examples,
    importance_examples,
    importance_examples_by_replies,
    likeliest_suspects,
    reading_examples,
)
from training.fitting import Example, fit, write_models
from training.priors import CAUTION, PRIORS

from ragcheck import Assessment, Context, Settings, Verdict
from ragcheck.core.settings import Choice
from ragcheck.facts.rules.assess import reference_of
from ragcheck.facts.rules.certainty import certainty_signals
from ragcheck.facts.rules.criteria import with_criteria_checked
from ragcheck.facts.rules.learned import MODELS
from ragcheck.facts.rules.omission import with_needs_settled
from ragcheck.facts.rules.right_answers import best_reading
from ragcheck.facts.rules.sources import Sources
from ragcheck.grading.verdict import Rulings, decide
from ragcheck.text.parts import parts_of

RULES = Context(Settings(grader=Choice("rules")))


def own_batches() -> list[Batch]:
    files = map(read_rows, sorted(OWN_DATA.glob("*.jsonl")))
    return [Batch.of(rows) for rows in files]


def save(examples: Mapping[str, Sequence[Example]]) -> None:
    for name, labelled in examples.items():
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


def fit_readings(examples: dict[str, list[Example]]) -> None:
    """Where no span marks a wrong reply's fault, the models and the guess at it improve in turn."""
    unmarked = examples.pop(UNMARKED)
    save(examples)
    for _ in range(3):
        guessed = grouped(likeliest_suspects(unmarked))
        save({name: [*examples[name], *more] for name, more in guessed.items()})


def examples_of_readings(batches: Sequence[Batch]) -> Iterator[tuple[str, Example]]:
    for batch in batches:
        sources = Sources(batch.knowledge)
        for row in batch.rows:
            for variant in (row, *(with_swap(row, swap) for swap in row.get("swaps", ()))):
                yield from reading_examples(variant, sources, is_swapped=variant is not row)


def readings(batches: Sequence[Batch]) -> Iterator[tuple[Row, Assessment]]:
    for batch in batches:
        sources = Sources(batch.knowledge)
        for row in batch.rows:
            if "verdict" in row:
                yield row, best_reading(case_of(row), parts_of(row["answer"]).answer, sources)[1]


def examples_of_verdicts(read: Iterable[tuple[Row, Assessment]]) -> dict[str, list[Example]]:
    """Whether each verdict is right about passing. Unsupported claims have a doubt of their own."""
    examples, context = defaultdict(list), RULES
    settings = context.settings
    scorers = {name: context.build("scorer", name) for name in settings.scorers}
    for row, assessment in read:
        if assessment.kind.evades or assessment.signals.get("as_request"):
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


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("faq_folder", type=Path)
    folder = parser.parse_args().faq_folder
    rows = read_production("train", folder)
    taught = [row for row in rows if not is_for_tuning(row)]
    own = own_batches()
    batches = [*production_batches(taught, folder), *own]
    # Each model reads what those before it found.
    save(
        {
            "importance": [
                *importance_examples(taught),
                *importance_examples_by_replies([row for batch in own for row in batch.rows]),
            ]
        }
    )
    fit_readings(grouped(examples_of_readings(batches)))
    read = list(readings(batches))
    save(grouped(example for pair in read for example in completeness_examples(*pair)))
    save(examples_of_verdicts(read))
    print(f"Wrote {MODELS.file}")


if __name__ == "__main__":
    main()
