"""Replies that come in steps, change, fail or stand upside down."""

import pytest

from ragcheck import Cause
from tests.browser.drawn import FACT, NO, OTHER, b, notice
from tests.browser.support import ask, build, serving, texts

THOUGHT, SOURCE = b(FACT, 'class="reasoning"'), b(FACT, 'class="source-card"')
DROPS_ECHO = """<img src="none" onerror="sleep(1).then(() => [0, 1].map(() => log.firstChild.remove()))">"""
SCRIPT = {
    "thinks, then answers": {"bubbles": [THOUGHT, b(NO)], "gap": 3.5},
    "cites, then answers": {"bubbles": [SOURCE, b(NO)], "gap": 3.5},
    "only thinks": THOUGHT,
    "only cites": SOURCE,
    "is removed": b(FACT, 'data-goes="1.5"'),
    "is replaced": b(FACT, f'data-goes="1.5" data-leaves="<p>{NO}</p>"'),
    "loses a bubble": b(FACT, 'data-goes="1.5"') + b(NO),
    "scrolls away": b(FACT, 'data-goes="1.5"') + b(OTHER) + DROPS_ECHO,
    "is closed": b(FACT) + """<img src="none" onerror="sleep(1.5).then(() => chat.remove())">""",
    "is joined": {"bubbles": [b(NO), notice("Mina joined the chat") + b(FACT)], "gap": 1.5},
    "fails while typing": '<div class="typing">•••</div><p data-toast data-goes=1.5 class=error>Oops.</p>',
}


@pytest.fixture(scope="module")
def replies(tmp_path_factory):
    with serving(SCRIPT) as server:
        target = build(server.url + "rows?wire=poll", concurrency=5, wait={"late": 2.5, "pause": 1.5})
        asked = ask(target, SCRIPT, tmp_path_factory.mktemp("run"), timeout=6, concurrency=5)
    assert sorted(server.questions) == sorted(SCRIPT)
    return dict(zip(SCRIPT, asked, strict=True))


def test_an_answer_is_waited_for_after_reasoning_or_sources(replies):
    thinks, cites = replies["thinks, then answers"], replies["cites, then answers"]
    assert (thinks.text, thinks.told, thinks.reasoning, thinks.error) == (f"{FACT}\n{NO}", NO, FACT, None)
    assert (cites.told, cites.sources, cites.error) == (NO, (FACT,), None)


def test_reasoning_alone_is_incomplete_and_sources_alone_say_nothing(replies):
    thinks, cites = replies["only thinks"], replies["only cites"]
    assert (thinks.error, thinks.reasoning) == (Cause.INCOMPLETE_REPLY, FACT)
    assert "reasoning, but no answer" in thinks.detail
    assert (cites.error, cites.told, cites.sources) == (None, "", (FACT,))


def test_the_reply_is_what_stays(replies):
    assert texts(replies[name] for name in ("is replaced", "loses a bubble", "is closed")) == [NO, NO, FACT]
    removed = replies["is removed"]
    assert (removed.error, removed.text) == (Cause.NO_REPLY, "")
    assert "was removed" in removed.detail


def test_a_list_that_drops_its_oldest_messages_takes_nothing_back(replies):
    assert texts([replies["scrolls away"]]) == [f"{FACT}\n{OTHER}"]


def test_a_person_who_joins_late_is_a_handoff(replies):
    reply = replies["is joined"]
    assert (reply.told, reply.staff, reply.handed_off) == (NO, FACT, True)


def test_an_error_ends_the_chat_and_outlasts_its_toast(replies):
    reply = replies["fails while typing"]
    assert (reply.text, reply.alert, reply.error) == ("Oops.", "Oops.", None)


def test_a_reply_above_a_late_question_is_kept_and_the_widgets_remark_is_not(tmp_path):
    script = {
        "How long do refunds take?": b(FACT),
        "When do refunds come?": {"bubbles": [b(FACT), b("Anything else?")], "gap": 2.5},
        "What does shipping cost?": {"bubbles": [b("We keep chats on file."), b(OTHER)], "gap": 5},
    }
    with serving(script) as server:
        target = build(server.url + "rows?wire=poll&echo-after=1.5", concurrency=3, wait={"late": 3})
        replies = ask(target, script, tmp_path, timeout=15, concurrency=3)
    assert texts(replies) == [FACT, f"{FACT}\nAnything else?", OTHER]


@pytest.mark.parametrize("flags", ["top=dom", "top=css&no-greeting"])
def test_the_newest_message_may_be_at_the_top(tmp_path, flags):
    script = {"first": THOUGHT + b(NO), "second": [b(f"<p>{FACT}</p><p>{OTHER}</p>"), b(NO)]}
    with serving(script) as server:
        (reply,) = ask(build(f"{server.url}rows?wire=poll&{flags}"), ["first"], tmp_path, turns=("second",))
    assert (reply.earlier, texts([reply])) == ((NO,), [f"{FACT}\n{OTHER}\n{NO}"])
