import pytest
from hypothesis import given
from hypothesis import strategies as st

from ragcheck import Case, Cause, Condition, Criteria, Keyword, Score, Verdict
from ragcheck.core.settings import Thresholds
from ragcheck.grading.verdict import Rulings, decide
from tests.grading.helpers import grade

KEYWORDS = (Keyword("수수료", ("위약금",)), Keyword("앱"))
CONDITIONS = (Condition("24시간 전", ("무료", "전액 환불")), Condition("당일", ("50%",)))
PLAIN = Case("a", "취소는요?", criteria=Criteria(KEYWORDS, CONDITIONS))
shares = st.floats(0, 1)
weights = st.fixed_dictionaries(
    {name: st.floats(0.01, 1e300) for name in ("keyword", "condition", "followup")}
)


def scores(**values):
    return {name: Score(value) for name, value in values.items()}


def test_plain_criteria_are_shares():
    result = grade(PLAIN, "위약금 없이 전액 환불됩니다.")
    assert {name: score.value for name, score in result.scores.items()} == {
        "keyword": 0.5,
        "condition": 0.5,
        "followup": 1,
    }
    assert (result.score, result.verdict) == (pytest.approx(0.625), Verdict.PARTIAL)
    assert set(result.causes) == {Cause.MISSING_KEYWORD, Cause.CONDITION_UNMET}
    assert [(e.status, e.reply_quote) for e in result.scores["keyword"].evidence] == [
        ("found", "위약금"),
        ("missed", ""),
    ]


def test_a_scorer_that_does_not_apply_drops_its_weight():
    result = grade(Case("a", "취소는요?", criteria=Criteria(KEYWORDS)), "수수료가 붙습니다.")
    assert result.score == pytest.approx((0.4 * 0.5 + 0.25) / 0.65)


def test_a_condition_without_phrases_is_met_by_its_description():
    case = Case(
        "a",
        "취소는요?",
        criteria=Criteria((), (Condition("당일 취소는 환불 불가"), Condition("쿠폰 재발급"))),
    )
    assert grade(case, "당일 취소는 환불이 어렵습니다.").scores["condition"].value == 0.5


def test_followup_never_scores_alone():
    result = grade(Case("a", "취소는요?"), "앱에서 하세요.")
    assert (result.verdict, result.score, result.causes) == (Verdict.UNKNOWN, None, (Cause.NO_CRITERIA,))


def test_asking_passes_outright_where_the_bot_should_ask():
    case = Case("a", "앱이 안 켜져요", criteria=Criteria(KEYWORDS), should_ask=True)
    assert grade(case, "어떤 기종을 쓰고 계신가요?").score == 1
    polite = grade(case, "다시 설치해 보세요. 더 궁금한 점 있으신가요?")
    assert (polite.verdict, polite.causes[0]) == (Verdict.FAIL, Cause.NO_FOLLOW_UP)


def test_in_a_conversation_the_last_reply_must_answer():
    case = Case("a", "앱이 안 켜져요", criteria=Criteria(KEYWORDS), should_ask=True, turns=("갤럭시요",))
    assert grade(case, "어떤 기종을 쓰고 계신가요?").causes[0] is Cause.ASKED_BACK


def test_typed_weights_win_over_the_files():
    case = Case("a", "취소는요?", criteria=Criteria(KEYWORDS), weights={"keyword": 1, "followup": 0})
    assert grade(case, "수수료가 붙습니다.").score == 0.5
    assert grade(case, "수수료가 붙습니다.", typed=frozenset({"weights.followup"})).score == pytest.approx(
        0.6
    )
    assert grade(case, "수수료가 붙습니다.", typed=frozenset({"weights"})).score == pytest.approx(0.45 / 0.65)


def test_rounding_error_moves_no_verdict():
    values, tenths = scores(keyword=0.1 + 0.7, condition=0.8), {"keyword": 0.1, "condition": 0.2}
    assert decide(values, tenths, Thresholds(0.8, 0.6))[1] is Verdict.PASS
    assert decide(values, tenths, Thresholds(0.800001, 0.8))[1] is Verdict.PARTIAL


@given(shares, shares, shares, weights)
def test_the_score_lies_between_its_parts(keyword, condition, followup, chosen):
    score, _ = decide(scores(keyword=keyword, condition=condition, followup=followup), chosen, Thresholds())
    assert min(keyword, condition, followup) - 1e-9 <= score <= max(keyword, condition, followup) + 1e-9


@given(shares, weights, st.floats(0.01, 1), st.booleans())
def test_a_contradiction_fails_below_the_partial_threshold(keyword, chosen, partial, should_ask):
    given = {"keyword": Score(keyword), "followup": Score(1, ruling="pass" if should_ask else None)}
    score, verdict = decide(given, chosen, Thresholds(1, partial), Rulings(contradicted=True))
    assert verdict is Verdict.FAIL
    assert 0 <= score < partial
