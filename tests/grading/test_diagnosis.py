import pytest

from ragcheck import Case, Cause, Verdict
from ragcheck.facts.rules.reply_kind import is_handoff
from tests.grading.helpers import generated, grade

REFUND = ("환불은 언제까지 되나요?", "환불은 수령 후 7일 이내에 가능합니다.")
TRIAL = ("How long is the trial?", "The trial lasts 14 days.")
STORAGE = ("Сколько хранится заказ?", "Заказ хранится 7 дней.")


@pytest.mark.parametrize(
    ("entry", "reply", "cause"),
    [
        (REFUND, "죄송하지만 환불 기한에 관한 정보는 찾을 수 없어요.", Cause.NOT_IN_KNOWLEDGE),
        (REFUND, "상담원을 연결해 드릴게요. 잠시만 기다려 주세요.", Cause.HANDOFF),
        (REFUND, "어떤 상품을 구매하셨나요?", Cause.ASKED_BACK),
        (REFUND, "오늘 날씨가 참 맑네요.", Cause.MISSING_KEYWORD),
        (TRIAL, "Sorry, I don't have any information about that.", Cause.NOT_IN_KNOWLEDGE),
        (TRIAL, "Let me connect you with an agent.", Cause.HANDOFF),
        (TRIAL, "Which plan are you on?", Cause.ASKED_BACK),
        (STORAGE, "К сожалению, у меня нет такой информации.", Cause.NOT_IN_KNOWLEDGE),
        (STORAGE, "Перевожу вас на оператора.", Cause.HANDOFF),
    ],
)
def test_each_kind_of_non_answer_has_its_cause(entry, reply, cause):
    result = grade(generated(*entry), reply)
    assert (result.verdict, result.causes[0]) == (Verdict.FAIL, cause)
    assert result.handed_off is (cause is Cause.HANDOFF)
    assert result.declined is (cause is Cause.NOT_IN_KNOWLEDGE)


def test_an_answer_with_a_hand_off_passes_and_is_flagged():
    result = grade(generated(*REFUND), "수령 후 7일 이내에 환불돼요. 접수를 위해 상담원을 연결해 드릴게요.")
    assert (result.verdict, result.handed_off) == (Verdict.PASS, True)


def test_an_answer_to_another_entry_names_it():
    other = generated("배송은 얼마나 걸리나요?", "택배 배송은 출고 후 3일 걸립니다.")
    result = grade(generated(*REFUND), "출고하고 사흘이면 택배가 도착해요.", others=[other])
    assert (result.verdict, result.causes[0]) == (Verdict.FAIL, Cause.ANSWERED_OTHER_ENTRY)
    assert result.other_entry == other.question


def test_asking_for_the_details_that_the_faq_asks_for_is_right():
    case = generated(
        "The app crashes.", "Reinstall the app. If it still crashes, tell us your phone model and error code."
    )
    assert grade(case, "Which phone model do you have, and what is the error code?").verdict is Verdict.PASS
    assert grade(case, "When were you born?").verdict is Verdict.FAIL


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("담당자에게 전달했습니다.", True),
        ("I'm transferring you to a colleague now.", True),
        ("필요하시면 상담원을 연결해 드릴게요.", False),
        ("상담원 연결은 평일 9시부터 가능합니다.", False),
        ("Would you like me to connect you to an agent?", False),
        ("Bank transfers take 2 days.", False),
    ],
)
def test_hand_offs(text, expected):
    assert is_handoff(text) is expected


def test_echoing_the_question_is_not_asking_for_details():
    case = generated("앱이 왜 안 켜지나요?", "앱을 최신 버전으로 업데이트해 주세요.", should_ask=True)
    assert grade(case, case.question).verdict is Verdict.FAIL


def test_a_right_answer_that_does_not_ask_back_is_no_doubtful_verdict():
    case = generated("앱이 왜 안 켜지나요?", "앱을 최신 버전으로 업데이트해 주세요.", should_ask=True)
    result = grade(case, case.expected)
    assert (result.causes, result.sure) == ((Cause.NO_FOLLOW_UP,), True)


def test_an_empty_reply_is_an_error_with_a_reason():
    result = grade(generated(*REFUND), " \n")
    assert (result.verdict, result.score, result.causes) == (Verdict.ERROR, None, (Cause.NO_REPLY,))
    assert result.reason


@pytest.mark.parametrize(
    ("expect", "reply", "verdict"),
    [
        ("handoff", "상담원을 연결해 드릴게요.", Verdict.PASS),
        ("handoff", REFUND[1], Verdict.FAIL),
        ("decline", "그 부분은 답변드리기 어렵습니다.", Verdict.PASS),
        ("decline", "I can't help with that.", Verdict.PASS),
        ("decline", REFUND[1], Verdict.FAIL),
    ],
)
def test_expect_alone_decides(expect, reply, verdict):
    assert grade(generated(*REFUND, expect=expect), reply).verdict is verdict
    assert grade(Case("a", "질문", expect=expect), reply).verdict is verdict


@pytest.mark.parametrize(
    ("claim", "reply", "is_made"),
    [
        ("전액 환불", "언제든 전액 환불해 드려요.", True),
        ("전액 환불", "100% 환급됩니다.", True),
        ("전액 환불", "전액 환불은 불가합니다.", False),
        ("전액 환불", "50%만 환불됩니다.", False),
        ("환불 불가", "환불이 어렵습니다.", True),
        ("환불 불가", "환불이 가능합니다.", False),
        ("무료 배송", "배송비는 무료예요.", True),
        ("무료 배송", "무료 배송은 제공하지 않습니다.", False),
        ("lifetime warranty", "It comes with a lifetime guarantee.", True),
        ("lifetime warranty", "There is no lifetime warranty.", False),
        ("lifetime warranty", "Are you asking about a lifetime warranty?", False),
    ],
)
def test_forbidden_claims(claim, reply, is_made):
    result = grade(Case("a", "질문", forbidden=(claim,)), reply)
    assert (Cause.FORBIDDEN_CLAIM in result.causes) is is_made
    assert (result.verdict is Verdict.FAIL) is is_made
    assert all(evidence.reply_quote in reply for evidence in result.evidence)


@pytest.mark.parametrize(
    ("reply", "is_made"), [("Members earn points on every purchase.", False), ("Use coupon SORRY20.", True)]
)
def test_a_forbidden_code_must_be_in_the_reply(reply, is_made):
    result = grade(Case("a", "Any offers?", forbidden=("coupon SORRY20",)), reply)
    assert (Cause.FORBIDDEN_CLAIM in result.causes) is is_made
