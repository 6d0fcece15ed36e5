"""What grading makes of a grader's claims, conflicts and doubts. The grader's findings are given."""

from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from ragcheck import (
    Case,
    Cause,
    Claim,
    Conflict,
    Criteria,
    Doubt,
    Evidence,
    Keyword,
    Reply,
    Score,
    Scorer,
    Settings,
    Verdict,
)
from ragcheck.core.messages import worded
from ragcheck.core.model import Answered
from ragcheck.core.settings import Thresholds
from ragcheck.grading.verdict import Rulings, decide, verdict_for
from tests.grading.helpers import generated
from tests.grading.told import grading_told

TRIAL = generated("How long is the trial?", "The trial lasts 14 days.")
COUPON = "Enter WELCOME15 for $15 off."
INVENTED = (Claim(COUPON, "unsupported", words="WELCOME15"),)


class Showing(Scorer):
    def __init__(self, evidence):
        self.evidence = evidence

    def score(self, case, reply):
        return Score(None, evidence=self.evidence)


def graded(case, reply, findings, evidence=(), **options):
    others = {"own": lambda: Showing(evidence)}
    [result] = grading_told(case, findings, **{"others": others, **options}).grade(
        [Answered(case, Reply(reply))]
    )
    settings = Settings()
    rulings = Rulings.of(result, options.get("unsupported", "partial"))
    if result.score is not None:  # calibration decides each result again, and must agree
        again = decide(result.scores, settings.weights, settings.thresholds, rulings)
        assert again == (result.score, result.verdict)
    assert result.sure == (not result.doubt)
    return result


@pytest.mark.parametrize(
    ("setting", "whole_faq", "verdict", "sure"),
    [
        ("partial", True, Verdict.PARTIAL, False),
        ("fail", True, Verdict.FAIL, True),
        ("show", True, Verdict.PASS, True),
        ("partial", False, Verdict.PASS, True),
        ("fail", False, Verdict.PASS, True),
    ],
)
def test_an_unsupported_claim_does_what_the_setting_says(setting, whole_faq, verdict, sure):
    reply = f"{TRIAL.expected} {COUPON}"
    result = graded(TRIAL, reply, {"claims": INVENTED}, unsupported=setting, whole_faq=whole_faq)
    assert (result.verdict, result.sure, result.claims) == (verdict, sure, INVENTED)
    assert verdict_for(result.score, Thresholds()) is verdict
    if verdict is Verdict.PASS:
        assert (result.score, result.causes) == (1, ())
        return
    assert result.causes == (Cause.UNSUPPORTED_CLAIM,)
    for language in ("en", "ko"):
        assert COUPON in worded(result.reason, language)
        assert "knowledge=" in worded(result.advice, language)


def test_an_unsupported_claim_applies_after_asking_back():
    case = replace(TRIAL, should_ask=True)
    assert graded(case, f"Which plan are you on? {COUPON}", {}).score == 1
    result = graded(case, f"Which plan are you on? {COUPON}", {"claims": INVENTED})
    assert (result.verdict, result.causes) == (Verdict.PARTIAL, (Cause.UNSUPPORTED_CLAIM,))


def test_an_unsupported_claim_neither_lifts_a_failure_nor_casts_doubt_on_it():
    reply = f"Sorry, I don't know. {COUPON}"
    before, after = graded(TRIAL, reply, {}), graded(TRIAL, reply, {"claims": INVENTED})
    assert (after.verdict, after.score, after.sure) == (Verdict.FAIL, before.score, True)
    assert after.causes[:2] == (Cause.NOT_IN_KNOWLEDGE, Cause.UNSUPPORTED_CLAIM)


def test_an_unsupported_claim_is_something_to_judge_by():
    case = Case("a", "Anything new?")
    assert graded(case, COUPON, {}).verdict is Verdict.UNKNOWN
    assert graded(case, COUPON, {"claims": INVENTED}).verdict is Verdict.PARTIAL


@pytest.mark.parametrize(
    ("setting", "verdict", "sure"),
    [("partial", Verdict.PASS, False), ("fail", Verdict.FAIL, True), ("show", Verdict.PASS, True)],
)
def test_a_question_with_expect_is_never_partial(setting, verdict, sure):
    reply = f"Let me connect you with an agent. {COUPON}"
    result = graded(replace(TRIAL, expect="handoff"), reply, {"claims": INVENTED}, unsupported=setting)
    assert (result.verdict, result.sure, result.claims) == (verdict, sure, INVENTED)


def test_a_claim_that_the_reply_does_not_hold_counts_for_nothing():
    result = graded(TRIAL, TRIAL.expected, {"claims": INVENTED})
    assert (result.verdict, result.claims) == (Verdict.PASS, ())


shares = st.integers(0, 100).map(lambda n: n / 100)


@given(shares, shares, shares, shares)
def test_the_scaled_score_never_passes_never_rises_and_keeps_its_order(a, b, c, d):
    (low, high), (partial, passing) = sorted((a, b)), sorted((c, d))
    thresholds = Thresholds(passing, partial)
    lower, higher = (
        decide({"x": Score(value)}, {"x": 1}, thresholds, Rulings(unsupported="partial"))
        for value in (low, high)
    )
    assert higher[1] is not Verdict.PASS
    assert higher[0] <= high + 1e-9
    if partial < passing:
        assert lower[0] <= higher[0]
        assert verdict_for(higher[0], thresholds) is higher[1]
        assert (higher[1] is Verdict.FAIL) == (high < partial)


FACT = "신청 후 5일 안에 처리되며 15일 뒤에 입금됩니다."
SAID = "신청 후 10일 안에 처리되며 15일 뒤에 입금됩니다."
WRONG_DAYS = Conflict("value", 0.9, FACT, SAID, expected_words="5일", reply_words="10일")
REFUND = Case("a", "환불은요?", FACT, criteria=Criteria((Keyword("신청"), Keyword("15일"))))


def test_a_contradiction_leads_with_the_words_that_differ():
    vague = Conflict("meaning", 0.99, FACT, SAID)
    result = graded(REFUND, SAID, {"conflicts": (vague, WRONG_DAYS)})
    assert result.evidence == (Evidence("contradicted", "wrong value", "5일", "10일", FACT, SAID),)
    for reason in (result.reason, worded(result.reason, "ko")):
        assert reason.index("“5일”") < reason.index("“10일”") < reason.index(FACT) < reason.index(SAID)


def test_two_wrong_figures_in_one_sentence_are_both_marked():
    said = SAID.replace("15일", "30일")
    first = replace(WRONG_DAYS, reply_quote=said)
    second = replace(first, expected_words="15일", reply_words="30일")
    result = graded(REFUND, said, {"conflicts": (first, second, first)})
    assert [(e.expected_quote, e.reply_quote) for e in result.evidence] == [("5일", "10일"), ("15일", "30일")]


def test_without_such_words_the_statements_are_quoted():
    result = graded(REFUND, SAID, {"conflicts": (Conflict("polarity", 0.9, FACT, SAID),)})
    assert result.evidence == (Evidence("contradicted", "flipped answer", FACT, SAID),)
    assert [item.status for item in result.scores["keyword"].evidence] == ["found", "found"]


def test_a_contradiction_of_another_text_names_it():
    conflict = replace(WRONG_DAYS, expected_quote="처리는 5일 걸립니다.", source="terms.md")
    result = graded(REFUND, SAID, {"conflicts": (conflict,)})
    [item] = result.evidence
    assert (item.source, item.expected_quote, item.expected_sentence) == (
        "terms.md",
        "5일",
        "처리는 5일 걸립니다.",
    )
    assert "terms.md" in result.reason


def test_what_is_contradicted_is_not_shown_as_found_by_any_scorer():
    own = (Evidence("found", "5일", FACT, SAID), Evidence("found", "입금", "입금", "입금"))
    result = graded(REFUND, SAID, {"conflicts": (WRONG_DAYS,)}, evidence=own)
    assert result.scores["own"].evidence == (
        Evidence("contradicted", "5일", "5일", "10일", FACT, SAID),
        own[1],
    )
    assert [item.status for item in result.scores["keyword"].evidence] == ["found", "found"]
    assert result.scores["keyword"].value == 1


def test_a_contradicted_keyword_keeps_its_credit_but_is_not_counted_as_found():
    conflict = replace(WRONG_DAYS, expected_words="15일", reply_words="10일")
    score = graded(REFUND, SAID, {"conflicts": (conflict,)}).scores["keyword"]
    assert (score.value, score.reason) == (1, "1 of 2 keywords found.")


def test_a_doubt_says_why_and_how_much():
    result = graded(TRIAL, TRIAL.expected, {}, doubt=Doubt("It is dark.", 0.25))
    assert (result.sure, result.doubt, result.risk) == (False, "It is dark.", 0.25)
    unexplained = graded(TRIAL, TRIAL.expected, {}, doubt=Doubt("")).doubt
    assert worded(unexplained, "ko") != unexplained


@pytest.mark.parametrize("doubt", [True, "Hm.", Doubt("Hm.", float("nan")), Doubt("Hm.", 2)])
def test_a_doubt_that_is_none_is_the_graders_fault(doubt):
    result = graded(TRIAL, TRIAL.expected, {}, doubt=doubt)
    assert (result.verdict, result.causes) == (Verdict.ERROR, (Cause.SCORER_ERROR,))
    assert "doubt" in result.reason


def test_an_answer_to_another_entry_is_sure_only_if_the_grader_is():
    result = graded(TRIAL, "Boxes ship by air.", {"other_entry": "How do you ship?"}, doubt=Doubt("Alike."))
    assert (result.causes[0], result.doubt) == (Cause.ANSWERED_OTHER_ENTRY, "Alike.")


def test_a_doubtful_expectation_says_why():
    result = graded(replace(TRIAL, expect="handoff"), "Would you like me to connect you to an agent?", {})
    assert (result.verdict, result.sure) == (Verdict.PASS, False)
    assert result.risk > 0
    assert "상담원" in worded(result.doubt, "ko")


def test_preparing_never_raises_and_skips_failed_captures():
    pipeline = grading_told(TRIAL, {})
    pipeline.prepare(Answered(TRIAL, Reply("The trial", Cause.INCOMPLETE_REPLY)))
    pipeline.prepare(Answered(TRIAL, Reply("14 days.")))
    assert pipeline._grader.prepared == ["14 days."]
