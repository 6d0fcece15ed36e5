"""Telling when a reply is whole."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from ragcheck import Cause
from ragcheck.targets.browser.ending import Ending, Signs
from ragcheck.targets.browser.options import Waits
from ragcheck.targets.browser.words import is_greeting, promises_more
from tests.browser.support import ANSWER, QUESTION, ask, build, serving, texts

WAITS = Waits(startup=30, greeting=3.5, quiet=2, pause=12, late=5)
STALLING = {"환불": {"bubbles": ["환불은 7일 이내 가능합니다"], "delay": 0.8, "stall": 2}}


@pytest.mark.parametrize("flags", ["", "wire=socket&typing", "wire=socket&progress", "wire=late-poll"])
def test_a_stall_is_waited_out_while_the_page_gives_a_sign(tmp_path, flags):
    with serving(STALLING) as server:
        (reply,) = ask(build(f"{server.url}widget?{flags}"), STALLING, tmp_path)
    assert texts([reply]) == ["환불은 7일 이내 가능합니다"]
    assert reply.ended_by in ("response ended", "quiet for 0.7 s")
    assert 0.8 <= reply.first_text_seconds <= reply.total_seconds
    assert reply.total_seconds >= 2.8


def test_text_that_the_page_holds_back_with_a_timer_is_picked_up(tmp_path):
    with serving({QUESTION: ["Good question.", ANSWER]}) as server:
        (reply,) = ask(build(server.url + "minimal?holds-back", wait={"late": 4}), [QUESTION], tmp_path)
    assert reply.text == f"Good question.\n{ANSWER}"


def test_an_acknowledgement_alone_is_no_whole_reply(tmp_path):
    with serving({QUESTION: "네, 확인해 볼게요. 잠시만 기다려 주세요."}) as server:
        (reply,) = ask(build(server.url + "minimal", wait={"pause": 1}), [QUESTION], tmp_path, timeout=3)
    assert reply.error is Cause.INCOMPLETE_REPLY
    assert "only an acknowledgement" in reply.detail


def test_text_that_comes_late_with_no_sign_amends_the_reply(tmp_path):
    with serving({QUESTION: {"bubbles": ["Good question.", ANSWER], "gap": 3}}) as server:
        (reply,) = ask(build(server.url + "widget?wire=socket", wait={"late": 4}), [QUESTION], tmp_path)
    assert reply.text == f"Good question.\n{ANSWER}"
    assert reply.ended_by.startswith("late text")


@pytest.mark.parametrize(
    ("question", "cause", "text"),
    [(QUESTION, Cause.INCOMPLETE_REPLY, ANSWER), ("silence", Cause.NO_REPLY, "")],
)
def test_a_bot_that_never_stops_typing_is_an_error(server, tmp_path, question, cause, text):
    (reply,) = ask(build(server.url + "widget?endless&wire=socket"), [question], tmp_path, timeout=3)
    assert (reply.error, reply.text) == (cause, text)
    assert "typing indicator" in reply.detail


def test_a_reply_cut_off_by_the_timeout_is_incomplete(tmp_path):
    with serving({QUESTION: {"bubbles": [ANSWER], "stall": 60}}) as server:
        (reply,) = ask(build(server.url + "widget"), [QUESTION], tmp_path, timeout=3)
    assert (reply.error, reply.text) == (Cause.INCOMPLETE_REPLY, "Shipping takes 3")


@pytest.mark.parametrize(
    ("fault", "cause"), [("refuse", Cause.TARGET_ERROR), ("cut", Cause.INCOMPLETE_REPLY)]
)
def test_what_a_widget_shows_after_a_failed_request_is_no_reply(server, tmp_path, fault, cause):
    (reply,) = ask(build(f"{server.url}widget?fault={fault}"), [QUESTION], tmp_path)
    assert reply.error is cause
    assert "request to its bot failed" in reply.detail


@given(st.lists(st.tuples(st.floats(0, 20), st.sampled_from(["", "a", "a b"]), st.booleans())))
def test_no_reply_ends_while_empty_busy_or_fresh(looks):
    ending, now = Ending(WAITS, 0.0), 0.0
    for seconds, text, busy in looks:
        now += seconds
        ending.see(Signs(text, "typing" * busy), now)
        if ending.reason(now):
            assert text
            assert not busy
            assert now - ending.changed_at >= WAITS.quiet


@pytest.mark.parametrize(
    ("text", "greets"),
    [
        ("Hi there 👋 I'm Fin, how can I help you today?", True),
        ("안녕하세요, 모아 고객센터입니다.\n무엇을 도와드릴까요?", True),
        ("Здравствуйте! Я виртуальный помощник. Чем могу помочь?", True),
        ("안녕하세요 고객님! 무엇을 도와드릴까요?", True),
        ("배송비는 3,000원~ 무엇을 도와드릴까요?", False),
        ("무료!무엇을 도와드릴까요?", False),
        ("Hello! Shipping takes 3 days.", False),
        ("안녕하세요. 배송비는 3,000원입니다.", False),
        ("I'm sorry.", False),
        ("👍", False),
    ],
)
def test_a_greeting_says_nothing_else(text, greets):
    assert is_greeting(text) is greets


@pytest.mark.parametrize(
    ("line", "promises"),
    [
        ("확인해 볼게요. 잠시만 기다려 주세요.", True),
        ("Let me check that for you.", True),
        ("Сейчас уточню.", True),
        ("주문번호를 알려주시면 확인해 드리겠습니다.", False),
        ("Send me your order number and I will look it up.", False),
        ("Delivery takes a minute or two to book.", False),
    ],
)
def test_an_acknowledgement_promises_more(line, promises):
    assert promises_more(line) is promises
