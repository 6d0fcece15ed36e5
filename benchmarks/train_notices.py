"""Fits the models that tell a notice from an answer, and writes ragcheck/facts/notices/weights.json.gz.

python benchmarks/train_notices.py DATA
"""

import gzip
import json
import sys
from collections import defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path

from training.fitting import Example, Prior, fit
from training.notice_rows import CANNED, FOLDS, Item, training_items
from training.sparse import fit_sparse

from ragcheck.facts.notices.chances import WEIGHTS, Weights, ending_signals, whole_signals

DECAY = 0.1
_OVERLAP = "of_question of_expected question_met expected_met shared_with_question shared_with_expected"
PRIORS = {
    "notice": Prior(
        "wording canned_wording", f"{_OVERLAP} subject supposes declines hands_off asks", "length"
    ),
    "repeated": Prior("wording canned_wording", "supposes declines hands_off asks"),
    "broken_off": Prior(
        "wording canned_wording after_unfinished own_line",
        "ending_asked goes_on supposes subject in_list declines",
    ),
}


def fit_terms(items: Sequence[Item]) -> Weights:
    whole = [item for item in items if item.kind not in ("cut", "with_remark")]
    canned = [item for item in whole if item.is_outage or item.kind in (*CANNED, "ordinary")]
    endings = [Example(item.reading.ending_at(item.joint).terms, True) for item in items if item.joint] + [
        Example(ending.terms, False, 0.5)
        for item in items
        if not item.is_outage
        for ending in item.reading.endings
    ]
    # An answer may well end with the hours, a hand-off or a refusal.
    endings += [Example(item.reading.terms, False, 0.5) for item in items if item.kind in (*CANNED, "closed")]
    return {
        "notice_terms": fit_sparse([_of_terms(item) for item in whole], DECAY),
        "canned_terms": fit_sparse([_of_terms(item) for item in canned], DECAY),
        "ending_terms": fit_sparse(endings, DECAY),
    }


def _of_terms(item: Item) -> Example:
    return Example(item.reading.terms, item.is_outage, 0.3 if item.kind == "ordinary" else 1.0)


def examples_of(item: Item, terms: Weights) -> Iterator[tuple[str, Example]]:
    whole = whole_signals(item.reading, terms)
    if item.kind != "cut":
        yield "notice", Example(whole, item.is_outage)
    if item.kind in (*CANNED, "ordinary") or (item.is_outage and item.kind != "cut"):
        yield "repeated", Example(whole, item.is_outage, 0.2 if item.kind == "ordinary" else 1.0)
    if item.is_outage == (item.kind == "cut"):
        endings = [ending_signals(ending, whole, terms) for ending in item.reading.endings]
        if endings and item.is_outage:
            endings = [max(endings, key=lambda signals: signals["wording"])]
        yield from (("broken_off", Example(signals, item.is_outage)) for signals in endings)


def fit_all(items: Sequence[Item]) -> Weights:
    """The terms' scores are weighed on rows that those terms were not fitted to."""
    examples = defaultdict(list)
    for fold in range(FOLDS):
        terms = fit_terms([item for item in items if item.fold != fold])
        for item in items:
            for model, example in examples_of(item, terms) if item.fold == fold else ():
                examples[model].append(example)
    return {**{model: fit(examples[model], prior) for model, prior in PRIORS.items()}, **fit_terms(items)}


if __name__ == "__main__":
    models = fit_all(training_items(Path(sys.argv[1]) / "faq"))
    stored = json.dumps({"format_version": 1, "models": models}, ensure_ascii=False, sort_keys=True)
    WEIGHTS.write_bytes(gzip.compress(stored.encode(), mtime=0))
