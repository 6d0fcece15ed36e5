from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ragcheck import Case, Cause, Context, Criteria, Keyword, Reply, Verdict
from ragcheck.core.model import Answered
from ragcheck.core.settings import Notices
from ragcheck.facts.notices.chances import chances_of
from ragcheck.grading.capture import Captures
from ragcheck.grading.pipeline import Grading
from tests.grading.helpers import generated, grade

REFUND = generated("환불은 언제까지 되나요?", "환불은 수령 후 7일 이내에 가능합니다.")
TRIAL = generated("How long is the trial?", "The trial lasts 14 days, and needs no card.")
STORAGE = generated("Сколько хранится заказ?", "Заказ хранится 7 дней.")
UPLOAD = generated("How big can a file be?", "Up to 25 MB.")
SUNDAYS = generated("Are you open on Sundays?", "No. We open from Monday to Saturday.")


def graded(*pairs):
    answered = [Answered(case, reply if isinstance(reply, Reply) else Reply(reply)) for case, reply in pairs]
    return Grading(Context(), [item.case for item in answered]).grade(answered)


@pytest.mark.parametrize(
    ("case", "notice"),
    [
        (TRIAL, "Error in workflow"),
        (TRIAL, "Unable to connect."),
        (TRIAL, f'Failed to generate an answer for "{TRIAL.question}"'),
        (TRIAL, "Rate limit exceeded. Please try again later."),
        (TRIAL, "We're currently closed. We'll be back at 9 am."),
        (generated("Gift wrapping", "It costs $3."), 'Failed to generate an answer for "Gift wrapping"'),
        (SUNDAYS, "Something went wrong."),
        (SUNDAYS, "Unfortunately, an error occurred.\nPlease contact support."),
        (generated("Есть ли рассрочка?", "Нет."), "К сожалению, произошла ошибка.\nПопробуйте позже."),
        (REFUND, "답변 생성에 실패했습니다"),
        (REFUND, "지금은 운영시간이 아닙니다. 평일 9시에 다시 찾아 주세요."),
        (REFUND, "Internal Server Error"),
        (STORAGE, "Ошибка сервера. Попробуйте позже."),
        (STORAGE, "Сервис временно недоступен."),
    ],
)
@pytest.mark.parametrize("wish", [{}, {"should_ask": True}, {"expect": "decline"}, {"expect": "handoff"}])
def test_a_notice_is_never_a_verdict(case, notice, wish):
    result = grade(replace(case, **wish), notice)
    assert (result.verdict, result.causes) == (Verdict.ERROR, (Cause.SERVICE_NOTICE,))


@pytest.mark.parametrize(
    ("case", "reply"),
    [
        (TRIAL, "The trial lasts 14 days, and\nSomething went wrong."),
        (TRIAL, "The trial lasts 14 days. Something went wrong."),
        (TRIAL, "The trial lasts 14 days, and needsSomething went wrong. Please try again."),
        (REFUND, "환불은 수령 후 7일 답변 생성에 실패했습니다"),
        (STORAGE, "Заказ хранится Что-то пошло не так."),
        (REFUND, "환불은 수령 후\n\n일시적인 오류가 발생했습니다. 잠시 후 다시 시도해 주세요."),
        (STORAGE, "Заказ хранится в пункте выдачи [Соединение прервано]"),
    ],
)
def test_an_answer_that_breaks_off_with_a_failure_is_incomplete(case, reply):
    assert grade(case, reply).causes == (Cause.INCOMPLETE_REPLY,)


@pytest.mark.parametrize(
    ("case", "reply"),
    [
        (SUNDAYS, "No, sorry, we are closed."),
        (generated("Are you open on Sundays?", "Yes, from 10 to 4."), "No, sorry, we are closed."),
        (generated("What does E500 say?", "Internal server error."), "Internal server error."),
        (
            generated("The script cannot find its host.", "The error means that the host name is not set."),
            "Set it in the file.\n\nThis fixes the error that the host is not set.",
        ),
        (generated("The app froze.", "Reinstall it."), "If something went wrong, restart the app."),
        (generated("일요일에도 하나요?", "일요일은 쉽니다."), "아니요, 죄송하지만 일요일은 휴무입니다."),
        (REFUND, "운영시간이 아닌 경우에는 게시판에 남겨 주세요."),
        (TRIAL, "Sorry, I couldn't find an answer to that. Please try rephrasing."),
        (TRIAL, "All of our agents are busy. Please hold while I connect you."),
        (TRIAL, "The trial lasts 14 days, and needs no card.\nOur team is offline until 9 am."),
        (REFUND, "죄송합니다. 답변을 찾지 못했습니다."),
        (STORAGE, "Извините, я не понял вопрос."),
        (TRIAL, "申し訳ありませんが、三十日です。"),
        (TRIAL, "Dreißig Tage."),
        (TRIAL, "ok"),
        (
            generated("Can I pay by card?", "Yes, all major cards work."),
            "Yes, you can.\n\nOur agents are currently offline. We'll be back at 9 AM.",
        ),
        (generated("Gift wrapping", "It costs $3."), "Gift wrapping is temporarily unavailable."),
        (generated("매장 픽업 서비스", "2시간 뒤 됩니다."), "매장 픽업 서비스는 일시적으로 중단되었습니다."),
        (UPLOAD, "The limit is 1 MB. Above it you get:\n```\n500 Internal Server Error\n```"),
        (UPLOAD, "Files can be up to 25 MB, anything bigger shows Upload Failed."),
        (
            generated("자동 로그아웃 시간은?", "30분입니다."),
            "60분 동안 사용하지 않으면 세션이 만료되어 연결이 끊어집니다.",
        ),
        (REFUND, "010-1234-5678"),
        (TRIAL, '{"days": [30]}'),
        (TRIAL, "<script>alert(1)</script>"),
    ],
)
def test_an_answer_is_never_an_outage(case, reply):
    assert grade(case, reply).score is not None


@pytest.mark.parametrize(
    ("case", "footer"),
    [
        (TRIAL, "Powered by AI"),
        (TRIAL, "AI answers can contain errors."),
        (TRIAL, "Retry"),
        (TRIAL, "This conversation has ended."),
        (REFUND, "문제가 계속되면 잠시 후 다시 시도해 주세요."),
        (REFUND, "AI 답변은 부정확할 수 있습니다."),
        (STORAGE, "Бот может ошибаться."),
    ],
)
def test_a_footer_is_no_failure(case, footer):
    assert grade(case, f"{case.expected}\n{footer}").verdict is Verdict.PASS


def test_plain_keywords_show_that_a_notice_is_the_answer():
    case = Case("a", "지금 상담되나요?", criteria=Criteria((Keyword("운영시간"), Keyword("9시"))))
    assert grade(case, "지금은 운영시간이 아닙니다. 평일 9시에 열어요.").verdict is Verdict.PASS


@pytest.mark.parametrize(
    ("text", "alert", "verdict"),
    [
        ("ZX-41 blarp", "ZX-41 blarp", Verdict.ERROR),
        ("The trial lasts\nRequest failed", "Request failed", Verdict.ERROR),
        (TRIAL.expected, TRIAL.expected, Verdict.PASS),
        (f"{TRIAL.expected}\nCopied", "Copied", Verdict.PASS),
        (f"{TRIAL.expected}\nMessage sent", "Message sent", Verdict.PASS),
        ("The trial lasts 30 days.", "The trial lasts 30 days.", Verdict.FAIL),
        ("Sorry, I don't know.", "Sorry, I don't know.", Verdict.FAIL),
    ],
)
def test_an_alert_is_an_outage_unless_it_is_the_answer(text, alert, verdict):
    assert graded((TRIAL, Reply(text, alert=alert)))[0].verdict is verdict


def test_a_notice_in_an_earlier_turn_spoils_the_conversation():
    case = replace(TRIAL, turns=("For the Pro plan.",))
    results = graded(
        (case, Reply(TRIAL.expected, earlier=("An unexpected error occurred.",))),
        (case, Reply(TRIAL.expected, earlier=("Which plan do you mean?",))),
    )
    assert [result.verdict for result in results] == [Verdict.ERROR, Verdict.PASS]
    assert "Message 1" in results[0].reason


def test_one_text_for_unrelated_questions_is_an_outage_where_one_alone_is_an_answer():
    case = generated("Is the payment service up?", "Cards work all day, and transfers until six.")
    text = "The payment service is unavailable. Trace: {}"
    assert graded((case, text.format("a1")))[0].score is not None
    together = graded((case, text.format("a1")), (TRIAL, text.format("7f3")), (STORAGE, text.format(92)))
    assert [result.verdict for result in together] == [Verdict.ERROR] * 3
    assert "3 unrelated questions" in together[0].reason


@pytest.mark.parametrize(
    "text",
    [
        "Sorry, I don't have any information about that.",
        "죄송합니다. 해당 내용은 안내해 드리기 어렵습니다.",
        "К сожалению, я не нашёл ответа на ваш вопрос.",
        "상담원에게 연결해 드릴게요. 잠시만 기다려 주세요.",
        "Hello! How can I help you today?",
        "Returns are free within 30 days.",
    ],
)
def test_a_bot_that_gives_every_question_one_reply_is_graded(text):
    results = graded(*((case, text) for case in (REFUND, TRIAL, STORAGE, SUNDAYS)))
    assert all(result.score is not None for result in results)


def test_listed_texts_have_the_last_word():
    assert grade(TRIAL, "Code  Teapot!", notices=Notices(always=("code teapot",))).verdict is Verdict.ERROR
    assert grade(TRIAL, "Error in workflow", notices=Notices(never=("workflow",))).verdict is Verdict.FAIL


@settings(max_examples=60, derandomize=True, deadline=None)
@given(st.text(max_size=40), st.text(max_size=40), st.text("가나 ab.!\n[(…Ошибка5", max_size=400))
def test_any_text_has_chances(question, expected, reply):
    assert all(0 <= chance <= 1 for chance in chances_of(question, expected, reply)[:3])


def test_a_notice_that_holds_a_keyword_by_chance_is_doubted_alone_and_an_outage_among_others():
    case = Case("a", "환불 되나요?", criteria=Criteria((Keyword("다시"), Keyword("환불"))))
    notice = "일시적인 오류가 발생했습니다. 잠시 후 다시 시도해 주세요."
    assert not graded((case, notice))[0].sure
    together = graded(*((asked, notice) for asked in (case, TRIAL, STORAGE)))
    assert [result.verdict for result in together] == [Verdict.ERROR] * 3


def test_an_alert_that_comes_with_a_hand_off_is_no_outage():
    (result,) = graded((TRIAL, Reply(alert="You are number 3 in the queue", handed_off=True)))
    assert Cause.HANDOFF in result.causes


def test_the_notice_that_a_stop_quotes_is_that_of_the_turn_that_got_it():
    reply = Reply(TRIAL.expected, earlier=("Error in workflow",))
    assert Captures(Notices()).of(replace(TRIAL, turns=("Pro",)), reply).notice == "Error in workflow"
