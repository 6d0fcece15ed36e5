import random
from statistics import fmean

import pytest
from hypothesis import given
from hypothesis import strategies as st

from ragcheck.calibration.agreement import balanced_interval, measure
from ragcheck.calibration.examples import Examples
from ragcheck.calibration.search import Tuning, deal_folds, search
from ragcheck.calibration.study import study
from ragcheck.core.model import Case, Cause, Evidence, Reply, Result, Score, Verdict
from ragcheck.core.settings import Settings, Thresholds
from ragcheck.grading.verdict import Rulings, decide

PASS, PARTIAL, FAIL = Verdict.PASS, Verdict.PARTIAL, Verdict.FAIL
DEFAULTS = Tuning(Settings().weights, Thresholds())


def graded(
    keyword, condition=None, followup=1.0, contradicted=False, should_ask=False, invents=False, **more
):
    values = {"keyword": keyword, "condition": condition, "followup": followup, **more}
    scores = {name: Score(value) for name, value in values.items()}
    ruling = "pass" if should_ask and followup == 1 else None
    scores["followup"] = Score(followup, ruling=ruling, supporting=not should_ask)
    score, verdict = decide(
        scores, DEFAULTS.weights, Thresholds(), Rulings(contradicted, None, "partial" if invents else "show")
    )
    return Result(
        Case("q", "Q?", should_ask=should_ask),
        Reply("A"),
        verdict,
        score,
        causes=(Cause.CONTRADICTION,) * contradicted + (Cause.UNSUPPORTED_CLAIM,) * invents,
        evidence=(Evidence("contradicted", "wrong value"),) if contradicted else (),
        scores=scores,
    )


def studied(results, labels, present=DEFAULTS):
    groups = [index // 4 for index in range(len(results))]
    return study(Examples([], labels, groups, [], []), results, present, 10)


def test_figures_match_a_table_worked_by_hand():
    found = measure([PASS] * 25 + [FAIL] * 25, [PASS] * 20 + [PARTIAL] * 5 + [PASS] * 10 + [FAIL] * 15)
    assert found.confusion[PASS] == {PASS: 20, PARTIAL: 5, FAIL: 0}
    assert (found.right_rejected, found.wrong_passed) == (0.2, 0.4)
    assert found.balanced_accuracy == pytest.approx(0.7)
    assert found.kappa == pytest.approx(0.4)


def test_partial_is_its_own_class_only_for_a_team_that_uses_it():
    assert measure([PASS, FAIL], [PASS, PARTIAL]).kappa == 1
    assert measure([PASS, FAIL, PARTIAL], [PASS, PARTIAL, PARTIAL]).kappa == pytest.approx(0.5)


def test_one_kind_of_label_leaves_figures_undefined():
    found = measure([PASS, PASS], [PASS, PASS])
    assert (found.balanced_accuracy, found.kappa, found.accuracy) == (None, None, 1)


def test_copies_of_a_reply_do_not_narrow_the_interval():
    labels, verdicts, groups = [PASS, FAIL] * 20, [PASS, FAIL, FAIL, FAIL, PASS] * 8, list(range(40))
    once = balanced_interval(labels, verdicts, groups)
    assert once[0] < measure(labels, verdicts).balanced_accuracy < once[1]
    assert balanced_interval(labels * 9, verdicts * 9, groups * 9) == pytest.approx(once)


@given(st.lists(st.tuples(st.integers(0, 30), st.sampled_from([PASS, FAIL])), min_size=1), st.integers(2, 10))
def test_no_question_is_split_and_no_fold_is_empty(rows, most):
    groups, labels = zip(*rows, strict=True)
    folds = deal_folds(groups, labels, most)
    assert len(set(zip(groups, folds, strict=True))) == len(set(groups))
    assert set(folds) == set(range(min(most, len(set(groups)))))


SHARE = st.sampled_from([0, 0.25, 1 / 3, 0.5, 0.75, 1])
RESULTS = st.builds(
    graded, SHARE, st.none() | SHARE, st.sampled_from([0, 1]), st.booleans(), st.booleans(), st.booleans()
)


@given(st.lists(st.tuples(RESULTS, st.sampled_from([PASS, PARTIAL, FAIL])), min_size=2, max_size=25))
def test_fitted_settings_are_valid_and_no_worse_by_the_graders_own_arithmetic(rows):
    results, labels = zip(*rows, strict=True)
    tuning, held_out = search(results, labels, [index % 2 for index in range(len(rows))], DEFAULTS)
    after = [tuning.verdict(result) for result in results]
    assert 0 < tuning.thresholds.partial <= tuning.thresholds.passing <= 1
    assert Verdict.UNKNOWN not in after + held_out
    before = measure(labels, [result.verdict for result in results]).balanced_accuracy
    assert before is None or measure(labels, after).balanced_accuracy >= before


def test_a_team_that_goes_by_conditions_is_found_out():
    dice = random.Random(1)
    results = [graded(dice.random(), dice.random()) for _ in range(400)]
    conditions = [result.scores["condition"].value for result in results]
    found = studied(results, [PASS if c > 0.6 else PARTIAL if c > 0.3 else FAIL for c in conditions])
    assert found.outcome == "better"
    assert found.fit.tuning.weights["keyword"] == 0.05
    assert found.fit.held_out.kappa > 0.9


def test_replies_that_an_unsupported_claim_holds_back_do_not_raise_the_threshold():
    results = [graded(0.7), graded(1.0, invents=True), graded(1.0, invents=True), graded(0.1)] * 30
    labels = [PASS, PARTIAL, PARTIAL, FAIL] * 30
    tuning = studied(results, labels).fit.tuning
    assert [tuning.verdict(result) for result in results] == labels
    assert Tuning(tuning.weights, tuning.thresholds, "fail").verdict(results[1]) is FAIL


def test_random_labels_are_seldom_sold_as_a_gain():
    dice = random.Random(2)
    results = [graded(dice.random(), dice.random()) for _ in range(120)]
    studies = [studied(results, [dice.choice([PASS, FAIL]) for _ in results]) for _ in range(30)]
    assert sum(found.outcome == "better" for found in studies) <= 1
    assert fmean(found.fit.on_own_rows.balanced_accuracy for found in studies) > 0.55
    assert fmean(found.fit.held_out.balanced_accuracy for found in studies) < 0.53


def test_settings_that_already_agree_are_kept():
    dice = random.Random(3)
    results = [graded(dice.random() ** 0.3, dice.random() ** 0.3) for _ in range(120)]
    found = studied(results, [result.verdict for result in results])
    assert (found.outcome, found.fit.tuning, found.disagreements) == ("no_better", DEFAULTS, [])


def test_a_shown_scorer_gains_weight_if_it_tells_right_from_wrong():
    dice = random.Random(4)
    labels = [dice.choice([PASS, FAIL]) for _ in range(200)]
    results = [graded(dice.random(), a=dice.random(), b=0.5, mine=float(label is PASS)) for label in labels]
    found = studied(results, labels, Tuning({**DEFAULTS.weights, "a": 0, "b": 0, "mine": 0}, Thresholds()))
    assert found.fit.tuning.weights["mine"] > 0.2
    assert found.fit.held_out.balanced_accuracy > 0.97
