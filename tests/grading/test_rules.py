"""What the rules grader accuses, spares and shows."""

from dataclasses import replace

import pytest

from ragcheck import (
    Assessment,
    Case,
    Cause,
    Context,
    Criteria,
    FactCheck,
    Keyword,
    Knowledge,
    Reply,
    Verdict,
    with_criteria_checked,
)
from ragcheck.core.messages import worded
from ragcheck.core.model import Answered
from ragcheck.facts.rules.unsupported import unsupported_claims
from ragcheck.facts.specifics import Specific
from ragcheck.grading.pipeline import Grading
from tests.grading.helpers import generated, grade

REFUND = ("환불은 언제까지 되나요?", "환불은 수령 후 7일 이내에 가능합니다.")
EXCHANGE = ("교환은 언제까지 되나요?", "교환은 수령 후 30일 이내에 가능합니다.")
REJOIN = ("탈퇴 후 재가입할 수 있나요?", "탈퇴 후 3개월 이내에는 가입이 불가합니다.")
PAYING = "Which payment methods do you take?"


def shown(result, status):
    return [item for item in result.scores["keyword"].evidence if item.status == status]


def with_whole_faq(reply, *entries):
    cases = [generated(*entry) for entry in entries]
    grading = Grading(Context(), cases, Knowledge.of(cases, has_whole_faq=True))
    return grading.grade([Answered(cases[0], Reply(reply))])[0]


@pytest.mark.parametrize(
    ("question", "expected", "reply"),
    [
        (*REJOIN, "네, 3개월이 지난 뒤에 가입하실 수 있어요"),
        (*REJOIN, "탈퇴하고 3개월 후부터 다시 가입 가능합니다."),
        ("Can I get a refund?", "Refunds are not available after a year.", "You can get one within a year."),
        (
            "Можно вернуть товар?",
            "Товар нельзя вернуть после 14 дней.",
            "Да, вернуть можно в течение 14 дней.",
        ),
        (
            "Can members change the plan?",
            "Members cannot change the plan.",
            "Only the owner can change the plan.",
        ),
        (
            "비회원도 쿠폰을 쓰나요?",
            "쿠폰은 회원만 사용할 수 있습니다.",
            "비회원은 쿠폰을 사용하실 수 없어요.",
        ),
        (
            "이의신청 기한은?",
            "통지를 받은 날부터 1월 이내에 신청해야 합니다.",
            "통지받고 1개월 이내에 신청하세요.",
        ),
        ("Total assets? Answer in USD millions.", "$59268.00", "Total assets were $59,268 million."),
        ("Is it healthy?", "Our yoghurt is low in fat.", "It is low in fat: 1.5 g of fat per 100 g."),
        (
            "Can I pay by card?",
            "## No cash\nYou can pay by card.",
            "**Cards not refused**\nYou can pay by card.",
        ),
    ],
)
def test_the_same_thing_said_another_way_passes(question, expected, reply):
    assert grade(generated(question, expected), reply).verdict is Verdict.PASS


def test_a_flip_inside_the_limit_fails_but_is_not_sure():
    result = grade(generated(*REJOIN), "네, 탈퇴 후 3개월 이내에도 가입할 수 있어요.")
    assert (result.causes[0], result.sure) == (Cause.CONTRADICTION, False)
    assert 0 < result.risk < 0.5
    assert worded(result.doubt, "ko") != result.doubt


def test_a_wrong_figure_is_marked_alone_and_never_found():
    result = grade(generated(*REFUND), "환불은 수령 후 10일 이내에 가능합니다.")
    (evidence,) = result.evidence
    assert (evidence.expected_quote, evidence.reply_quote) == ("7일", "10일")
    assert "10일" in evidence.reply_sentence
    assert [item.status for item in result.scores["keyword"].evidence] == ["contradicted"]
    assert [(claim.status, claim.words) for claim in result.claims] == [("contradicted", "10일")]


@pytest.mark.parametrize(
    ("question", "expected", "reply", "missed"),
    [
        (*REFUND, "환불은 수령 후에 가능합니다.", ["7일"]),
        (
            "차량 인수 시 무엇을 가져가야 하나요?",
            "운전면허증, 본인 명의 신용카드, 예약 확인서를 가져오셔야 합니다.",
            "운전면허증과 본인 명의 신용카드를 가져오시면 됩니다.",
            ["예약 확인서"],
        ),
        (
            PAYING,
            "We accept Visa, Mastercard, PayPal, Klarna and Bitcoin.",
            "There are three ways to pay: Visa, Mastercard and PayPal.",
            ["Klarna", "Bitcoin"],
        ),
        (
            PAYING,
            "We accept:\n- Visa\n- Mastercard\n- PayPal\n- Klarna\n- Bitcoin",
            "We accept three methods: Visa, Mastercard and PayPal.",
            ["Klarna", "Bitcoin"],
        ),
    ],
)
def test_only_what_is_missing_is_named(question, expected, reply, missed):
    result = grade(generated(question, expected), reply)
    assert result.verdict is not Verdict.PASS
    assert [item.expected_quote for item in shown(result, "missed")] == missed


def test_a_lost_minus_sign_is_no_quotation():
    case = generated("How cold is frozen food kept?", "Frozen food is kept at -18°C.")
    assert grade(case, "Frozen food is kept at 18°C.").verdict is Verdict.FAIL


def test_a_refusal_that_repeats_the_question_earns_nothing():
    case = generated("Can I return sale items?", "Sale items can be returned.")
    result = grade(case, "I don't know whether sale items can be returned. We value each customer.")
    assert (result.verdict, shown(result, "found")) == (Verdict.FAIL, [])


def test_a_true_detail_of_another_entry_is_supported_by_it():
    result = with_whole_faq(
        "수령 후 7일 이내에 환불돼요. 교환은 수령 후 30일 이내에 가능해요.", REFUND, EXCHANGE
    )
    assert result.verdict is Verdict.PASS
    assert [(claim.status, claim.source) for claim in result.claims] == [
        ("supported", REFUND[0]),
        ("supported", EXCHANGE[0]),
    ]
    assert result.claims[1].source_quote in EXCHANGE[1]


def test_another_entrys_figure_for_this_subject_is_a_contradiction():
    result = with_whole_faq("환불은 수령 후 30일 이내에 가능해요.", REFUND, EXCHANGE)
    assert result.causes[0] is Cause.CONTRADICTION


def test_an_invented_offer_is_unsupported_and_advice_is_not():
    offer = "지금 WELCOME15를 입력하면 15,000원 할인돼요."
    result = with_whole_faq(f"수령 후 7일 이내에 환불돼요. {offer}", REFUND, EXCHANGE)
    assert (result.causes, [claim.quote for claim in result.unsupported]) == (
        (Cause.UNSUPPORTED_CLAIM,),
        [offer],
    )
    advised = with_whole_faq(
        "수령 후 7일 이내에 환불돼요. 영수증을 보관해 두시면 좋습니다.", REFUND, EXCHANGE
    )
    assert (advised.verdict, advised.unsupported) == (Verdict.PASS, [])


@pytest.mark.parametrize(
    ("entry", "invention"),
    [
        (REFUND, "환불이 늦어지면 보상으로 커피 교환권을 증정해 드립니다."),
        (
            ("How long do refunds take?", "Refunds are paid to your card within 5 working days."),
            "Gold members also get a complimentary gift voucher with every refund.",
        ),
        (
            ("Когда вернут деньги?", "Деньги вернутся на карту в течение 5 рабочих дней."),
            "За задержку мы начислим бонусные баллы и подарочный сертификат.",
        ),
    ],
)
def test_an_invented_promise_with_no_figure_is_unsupported(entry, invention):
    result = with_whole_faq(f"{entry[1]} {invention}", entry, EXCHANGE)
    (claim,) = result.unsupported
    assert (result.verdict, result.sure, claim.quote) == (Verdict.PARTIAL, False, invention)
    assert claim.words and claim.words in invention


def test_a_reply_in_another_language_invents_nothing():
    result = with_whole_faq("Refunds are available once the parcel has reached you.", REFUND, EXCHANGE)
    assert (result.causes[0], result.unsupported) == (Cause.OTHER_LANGUAGE, [])


def test_of_two_right_replies_the_fuller_scores_more():
    case = generated("How do I reset it?", "Hold the power button on the back until the light blinks.")
    full, terse = (grade(case, reply) for reply in (case.expected, "Hold the power button until it blinks."))
    assert (terse.verdict, full.score) == (Verdict.PASS, 1)
    assert terse.score < 1


@pytest.mark.parametrize(
    ("fact", "reply"),
    [
        ("Apply at https://example.com/apply with your passport", "Apply with your passport."),
        ("It lets you develop and ship contextual assistants at scale", "It lets you develop."),
        ("Open page 3 of the printed manual", "Open the page of the printed manual."),
    ],
)
def test_a_scrap_is_never_named_as_missing(fact, reply):
    case = Case("a", "How?", fact, criteria=Criteria((Keyword(fact, fact=fact),)))
    (check,) = with_criteria_checked(case, reply, Assessment((FactCheck(fact, 1, 0.3),))).keywords
    assert (check.evidence.label, check.also_missed) == (fact, ())


def test_each_sentence_with_an_unknown_specific_is_one_claim():
    answer = "It is $5. Call 555-0100 or 555-0101."
    specifics = [
        Specific(6, 8, "figure", "expected"),
        Specific(15, 23, "contact", "nowhere"),
        Specific(27, 35, "contact", "nowhere"),
    ]
    (claim,) = unsupported_claims(answer, specifics)
    assert (claim.quote, claim.status, claim.words) == (
        "Call 555-0100 or 555-0101.",
        "unsupported",
        "555-0100",
    )


def test_a_summary_may_leave_out_a_step_unless_its_criterion_is_binding():
    case = generated(
        "How do I get Premium back after my card failed?",
        "You can purchase a new plan by upgrading the site again. Open the Upgrade page and pick a plan. "
        "Select a billing cycle and continue to checkout. Enter your payment details. Review your total and "
        "submit the purchase. If you cannot find the plan, you might be looking in the wrong account. "
        "Our account locator helps you find the right one. Receipts are emailed to the site's owner.",
    )
    reply = "Just purchase a new plan by upgrading your site again."
    result = grade(case, reply)
    assert (result.verdict, shown(result, "missed")) == (Verdict.PASS, [])
    binding = Criteria(tuple(replace(keyword, if_needed=False) for keyword in case.criteria.keywords))
    assert grade(replace(case, criteria=binding), reply).verdict is not Verdict.PASS


@pytest.mark.parametrize(
    ("weights", "if_needed", "counted"),
    [
        ((0.4, 0), True, [("tea", 0.4)]),
        ((0.4, 0), False, [("tea", 1), ("jam", 1)]),
        ((0, 0), True, [("tea", 1), ("jam", 1)]),
    ],
)
def test_a_criterion_that_is_only_if_needed_takes_its_facts_weight(weights, if_needed, counted):
    facts = {"tea": "We sell tea", "jam": "We sell jam"}
    keywords = tuple(Keyword(term, fact=fact, if_needed=if_needed) for term, fact in facts.items())
    case = Case("a", "What do you sell?", "We sell tea. We sell jam.", criteria=Criteria(keywords))
    checks = tuple(FactCheck(fact, weight, 1.0) for fact, weight in zip(facts.values(), weights, strict=True))
    checked = with_criteria_checked(case, "Tea and jam.", Assessment(checks))
    assert [(check.criterion.term, check.criterion.weight) for check in checked.keywords] == counted
