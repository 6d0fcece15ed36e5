"""A plugin's channel: its own code on top of the runner."""

import asyncio
import json
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import ragcheck
from benchmarks.widgets.asking import LOOPBACK_ONLY
from ragcheck import Cause, Context, InputError, Settings, StopRun
from ragcheck.core.messages import worded
from tests.browser.desk_plugin import Desk
from tests.browser.support import ANSWER, QUESTION, QUICK, ask, serving, texts
from tests.browser.test_inspect import ragcheck as command
from tests.browser.test_sites import diagnose

PLUGIN = Path(__file__).with_name("desk_plugin.py")
TYPED = [f"plugins=[{PLUGIN}]", "target.browser.loopback_only=true"]
TYPED += [f"target.wait.{name}={seconds}" for name, seconds in QUICK.items()]
HUMAN, SILENT_HUMAN, WAIT_FOR_HUMAN = "Can a human fix it?", "A human, now", "Is a human there?"
REPLIES = {HUMAN: "That is a hard one.", SILENT_HUMAN: [], WAIT_FOR_HUMAN: "One moment, please."}


@pytest.fixture
def server():
    with serving(REPLIES) as running:
        yield running


def desk(server, flags="", channel=Desk, wait=None, **options):
    context = Context(Settings(url=f"{server.url}desk?wire=socket&{flags}"))
    return channel(context, wait=QUICK | (wait or {}), **LOOPBACK_ONLY, **options)


def test_playwright_loads_only_when_a_channel_is_built():
    code = "import sys, ragcheck; ragcheck.Channel, ragcheck.Context(); print('playwright' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "False"


def test_its_code_opens_each_chat_and_only_at_its_turn(server, tmp_path):
    async def ask_two_of_five(target):
        await target.open(5)
        try:
            return [await target.ask(ragcheck.Chat(QUESTION, folder=tmp_path)) for _ in range(2)]
        finally:
            await target.close()

    replies = asyncio.run(ask_two_of_five(desk(server, desk="billing")))
    assert [(reply.text, reply.handed_off) for reply in replies] == [(ANSWER, False)] * 2
    assert server.events == [{"opened": "billing"}] * 2


@pytest.mark.parametrize(
    ("question", "flags", "text"),
    [
        (HUMAN, "", "That is a hard one."),
        (HUMAN, "staff-after=2&closes", "That is a hard one."),
        (SILENT_HUMAN, "spinner", ""),
        (WAIT_FOR_HUMAN, "", "One moment, please."),
    ],
)
def test_a_handoff_is_no_error_and_keeps_the_text(server, tmp_path, question, flags, text):
    late = 4 if "staff-after" in flags else 0
    (reply,) = ask(desk(server, flags, wait={"pause": 1, "late": late}), [question], tmp_path)
    assert (reply.error, reply.text, reply.handed_off) == (None, text, True)


def test_text_after_a_handoff_is_added(tmp_path):
    with serving({HUMAN: {"bubbles": ["That is a hard one.", ANSWER], "gap": 2}}) as server:
        (reply,) = ask(desk(server, wait={"late": 3}), [HUMAN], tmp_path)
    assert (reply.text, reply.handed_off) == (f"That is a hard one.\n{ANSWER}", True)


def test_no_turn_is_sent_to_staff(server, tmp_path):
    (reply,) = ask(desk(server), [QUESTION], tmp_path, turns=(HUMAN, "When do you open?"))
    assert (reply.earlier, reply.text, reply.handed_off) == ((ANSWER,), "That is a hard one.", True)
    assert server.questions == [QUESTION, HUMAN]


def test_an_exception_costs_one_chat_and_names_the_step(server, tmp_path):
    class Flaky(Desk):
        failures = 1

        async def open_chat(self, page):
            if self.failures:
                self.failures -= 1
                raise KeyError("hunter22 at http://shop.test/?token=abcdef")
            await super().open_chat(page)

    target = desk(server, channel=Flaky, headers={"Authorization": "Bearer hunter22"}, trace=True)
    lost, next_one = ask(target, [QUESTION] * 2, tmp_path, concurrency=1)
    assert (lost.error, texts([next_one])) == (Cause.TARGET_ERROR, [ANSWER])
    assert lost.detail.startswith(
        "Step 'open the chat' failed: the channel's plugin raised KeyError: '*** at"
    )
    assert "abcdef" not in lost.detail
    assert worded(lost.detail, "ko").startswith("'채팅 열기' 단계에서")
    assert "hunter22" not in worded(lost.detail, "ko")
    assert all((tmp_path / name).is_file() for name in (lost.screenshot, lost.trace))


def test_a_look_that_hangs_fails_before_the_question(server, tmp_path):
    class Stuck(Desk):
        async def is_handed_off(self, page):
            await page.wait_for_selector("#never")

    (reply,) = ask(desk(server, channel=Stuck, wait={"startup": 3}), [QUESTION], tmp_path)
    assert "Step 'look for a hand-off' failed: the channel's plugin did not finish within 3 s" in reply.detail
    assert server.questions == []


@pytest.mark.filterwarnings("ignore:coroutine .* was never awaited")
def test_a_handoff_before_the_question_fails_and_sends_nothing(server, tmp_path):
    class ForgetsToAwait(Desk):
        async def is_handed_off(self, page):
            return page.locator("#queue").is_visible()

    (reply,) = ask(desk(server, channel=ForgetsToAwait), [QUESTION], tmp_path)
    assert (reply.error, reply.handed_off, server.questions) == (Cause.TARGET_ERROR, False, [])
    assert "handed to staff before the question" in reply.detail


def test_its_code_can_stop_the_run(server, tmp_path):
    class OverQuota(Desk):
        async def open_chat(self, page):
            raise StopRun("The quota is used up.")

    with pytest.raises(StopRun):
        ask(desk(server, channel=OverQuota), [QUESTION], tmp_path)


def test_an_error_page_is_not_blamed_on_its_code(server, tmp_path):
    (reply,) = ask(Desk(Context(Settings(url=f"{server.url}gone")), **LOOPBACK_ONLY), [QUESTION], tmp_path)
    assert "HTTP 404" in reply.detail


def test_the_doctor_opens_the_chat_and_asks_nothing(server):
    assert [check.ok for check in diagnose(desk(server))] == [True] * 3
    assert server.questions == []


def test_config_wins_over_its_selectors_and_is_checked(server, tmp_path):
    target = desk(server, selectors={"input": "#gone", "message": None}, wait={"startup": 2})
    assert "nothing matched target.selectors.input" in ask(target, [QUESTION], tmp_path)[0].detail
    with pytest.raises(InputError, match="Did you mean 'preload'"):
        desk(server, prelaod=False)


def test_a_handoff_counts_in_a_run(server, tmp_path):
    questions = [
        {"question": QUESTION, "expected": ANSWER},
        {"question": HUMAN, "expected": ANSWER},
        {"question": SILENT_HUMAN, "expect": "handoff"},
        {"question": "When do you open?", "expected": "09:00"},
    ]
    (tmp_path / "q.json").write_text(json.dumps(questions))
    limits = {"concurrency": 1, "max_handoffs": 2}

    run = ragcheck.run(
        *TYPED, url=f"{server.url}desk", questions=tmp_path / "q.json", out=tmp_path / "run", **limits
    )

    assert [result.verdict for result in run.results] == ["PASS", "FAIL", "PASS"]
    assert Cause.HANDOFF in run.results[1].causes
    assert "max_handoffs" in run.info.stopped
    assert [result.reply.handed_off for result in ragcheck.load_run(run.folder).results] == [
        False,
        True,
        True,
    ]


def test_the_config_that_inspect_writes_runs_again(server, tmp_path):
    asked = (f"url={server.url}desk", f"question={QUESTION}", "target.desk=billing")
    done = command(tmp_path, "mode=inspect", *asked, "out=seen", *TYPED)
    assert ANSWER in done.stdout, done.stderr

    shutil.copytree(tmp_path / "seen", tmp_path / "conf/target")
    (tmp_path / "q.json").write_text(json.dumps([{"question": QUESTION, "expected": ANSWER}]))
    again = ("target=local", "target.trace=errors", f"plugins=[{PLUGIN}]")
    done = command(tmp_path, *again, "questions=q.json", "gate.min_score=1")
    assert done.returncode == 0, done.stderr
    assert server.events == [{"opened": "billing"}] * 2
