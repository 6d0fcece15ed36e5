"""The shipped Channel.io selectors, against a stand-in."""

import ast
import inspect

import pytest

import ragcheck
from ragcheck import Cause
from ragcheck.targets import channelio
from tests.browser.support import ask, build, serving, texts

QUESTION = "환불 규정이 어떻게 되나요?"
BUBBLES = ["확인해 볼게요. 잠시만 기다려 주세요.", "환불 규정입니다.\n\n- 7일 이내\n- 미개봉"]
ANSWER = "확인해 볼게요. 잠시만 기다려 주세요.\n환불 규정입니다.\n- 7일 이내\n- 미개봉"


@pytest.fixture
def channel():
    with serving({QUESTION: {"bubbles": BUBBLES, "delay": 1.2, "gap": 1.5}}) as server:
        yield server


def target(server, flags, **options):
    return build(f"{server.url}channel?wire=socket&{flags}", "channelio", **options)


@pytest.mark.parametrize("flags", ["greet=1", "embedded", "alike&no-greeting", "progress"])
def test_the_acknowledgement_and_the_answer_are_the_reply(channel, tmp_path, capsys, flags):
    assert texts(ask(target(channel, flags), [QUESTION] * 2, tmp_path)) == [ANSWER] * 2
    assert channel.questions == [QUESTION] * 2
    assert capsys.readouterr().err == ""


def test_the_echo_is_no_reply_even_if_it_looks_like_the_bots(channel, tmp_path):
    (reply,) = ask(target(channel, "alike&silent&greet=1"), ["silence"], tmp_path, timeout=2.5)
    assert (reply.error, reply.text) == (Cause.NO_REPLY, "")


def test_buttons_and_a_form_come_from_config(channel, tmp_path):
    options = {"buttons": ["질문하기"], "form": {"이름": "테스트", "휴대폰": "010-0000-0000"}}
    assert texts(ask(target(channel, "workflow&embedded", **options), [QUESTION], tmp_path)) == [ANSWER]
    assert channel.events == [{"form": ["테스트", "010-0000-0000"]}]


@pytest.mark.parametrize(
    ("flags", "handed_off"), [("staff", True), ("staff&embedded", True), ("embedded", False)]
)
def test_a_notice_named_in_config_is_a_handoff(channel, tmp_path, flags, handed_off):
    (reply,) = ask(target(channel, flags, handoff_notice=".waiting", wait={"pause": 3}), [QUESTION], tmp_path)
    assert (reply.text, reply.error, reply.handed_off) == (ANSWER, None, handed_off)


def test_what_another_sender_writes_after_a_handoff_is_staffs(tmp_path):
    bubbles = ["상담원을 연결해 드릴게요.", "환불은 7일 이내 가능합니다."]
    with serving({QUESTION: bubbles}) as server:
        (reply,) = ask(target(server, "person=김민지"), [QUESTION], tmp_path)
    assert ([reply.told, reply.staff], reply.handed_off) == (bubbles, True)


def test_it_uses_only_exported_names():
    for node in ast.walk(ast.parse(inspect.getsource(channelio))):
        assert not isinstance(node, ast.Import)
        if isinstance(node, ast.ImportFrom) and node.module.startswith("ragcheck"):
            for name in (alias.name for alias in node.names):
                assert name in ragcheck.__all__
                assert getattr(channelio, name) is getattr(ragcheck, name)
        if isinstance(node, ast.Attribute) and node.attr.startswith("_"):
            assert node.attr in ("__init__", "_handoff_notice", "_frame")


def test_a_missing_button_is_named(channel, tmp_path):
    (reply,) = ask(target(channel, "", buttons=["질문하기"], wait={"startup": 2}), [QUESTION], tmp_path)
    assert "no button '질문하기'" in reply.detail
    assert channel.questions == []


def test_changed_selectors_fall_back_on_discovery_with_a_warning(channel, tmp_path, capsys):
    assert texts(ask(target(channel, "changed&embedded", wait={"pause": 3}), [QUESTION], tmp_path)) == [
        ANSWER
    ]
    warnings = capsys.readouterr().err
    assert [warnings.count(f"selectors.{part} ") for part in ("launcher", "input", "message")] == [1, 1, 1]
