from math import comb

import pytest
from hypothesis import given
from hypothesis import strategies as st

from benchmarks.intervals import SIZES, alarms, coverage
from ragcheck.analysis.beta import beta_quantile
from ragcheck.analysis.intervals import mean_interval, sample_size, score_interval
from ragcheck.core.errors import InputError
from tests.reports.builders import result, scored


@pytest.mark.parametrize("n", [2, 25, 5000])
def test_beta_quantiles_match_their_closed_forms(n):
    assert beta_quantile(0.025, n, 1) == pytest.approx(0.025 ** (1 / n), abs=1e-6)
    assert beta_quantile(0.975, 1, n) == pytest.approx(1 - 0.025 ** (1 / n), abs=1e-6)
    assert beta_quantile(0.5, n, n) == pytest.approx(0.5, abs=1e-6)


def test_zeros_and_ones_give_the_clopper_pearson_interval():
    assert scored([1] * 20 + [0] * 5).summary.interval == pytest.approx((0.5930, 0.9317), abs=1e-4)
    assert scored([1] * 25).summary.interval == pytest.approx((0.8628, 1), abs=1e-4)


@pytest.mark.parametrize("n", SIZES)
def test_exact_coverage_at_every_pass_rate(n):
    intervals = [scored([1] * k + [0] * (n - k)).summary.interval for k in range(n + 1)]
    for rate in (step / 200 for step in range(201)):
        holding = [k for k, (low, high) in enumerate(intervals) if low <= rate <= high]
        assert sum(comb(n, k) * rate**k * (1 - rate) ** (n - k) for k in holding) >= 0.95


@pytest.mark.parametrize("questions", SIZES)
@pytest.mark.parametrize(("bot", "wordings"), [("0.9 to 1, with 6% zeros", 1), ("skewed", 1), ("flaky", 4)])
def test_simulated_coverage(bot, wordings, questions):
    held, width, _ = coverage(bot, questions, 250, wordings)
    assert held >= 0.93
    assert width < 0.3


@pytest.mark.parametrize("questions", SIZES)
@pytest.mark.parametrize("bot", ["flaky", "a coin for each reply"])
def test_a_bot_compared_with_itself_rarely_raises_an_alarm(bot, questions):
    assert alarms(bot, questions, 300) <= 0.05


def test_a_real_decline_is_noticed():
    assert alarms("flaky", 46, 60, broken=0.3) >= 0.85


def test_repeats_and_paraphrases_that_agree_do_not_narrow_the_interval():
    scores = [1, 0.5, 0, 1, 1, 0.7]
    repeats = [result(f"q{n}", s, repeat=r) for n, s in enumerate(scores) for r in range(5)]
    reworded = [
        result(f"q{n}-{r}", s, case={"entry_id": f"q{n}"}) for n, s in enumerate(scores) for r in range(5)
    ]
    assert score_interval(repeats) == pytest.approx(scored(scores).summary.interval)
    assert score_interval(reworded) == pytest.approx(score_interval(repeats))


def test_one_scored_entry_has_no_interval():
    assert score_interval([result("a"), result("a", repeat=1), result("b", None)]) is None


@given(st.lists(st.tuples(st.sampled_from("abcdefgh"), st.floats(0, 1)), min_size=1, max_size=60))
def test_the_interval_holds_the_mean_and_stays_on_the_scale(values):
    values = [*values, ("other", values[0][1])]
    low, high = mean_interval(values)
    assert 0 <= low <= sum(value for _, value in values) / len(values) + 1e-6
    assert sum(value for _, value in values) / len(values) - 1e-6 <= high <= 1


@pytest.mark.parametrize(
    ("margin", "population", "needed"),
    [(0.05, 1000, 278), (0.05, 10**7, 385), (0.1, 227, 68), (0.01, 20, 20), (0.1, 0, 0)],
)
def test_sample_size(margin, population, needed):
    assert sample_size(margin, population) == needed


@pytest.mark.parametrize("margin", [0, 5, float("nan")])
def test_a_margin_off_the_scale_is_refused(margin):
    with pytest.raises(InputError, match="between 0 and 1"):
        sample_size(margin, 100)
