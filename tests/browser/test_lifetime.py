"""Crashes cost only the open chats, and no browser outlives its run."""

import asyncio
import contextlib
import json
import os
import signal
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor

import psutil
import pytest

import ragcheck
from ragcheck import Cause, Chat
from ragcheck.core.folders import CHATS
from ragcheck.store.chatlog import ChatLog
from tests.browser.support import ANSWER, QUESTION, ask, build, serving, texts

ENDLESS = {"Are you there?": {"bubbles": ["Yes I am"], "stall": 300}}


def browser_processes(root, kind=None):
    """Those of `root`'s browser: with `--type=KIND`, or all."""
    found = []
    for process in root.children(recursive=True):
        with contextlib.suppress(psutil.Error):
            command = " ".join(process.cmdline())
            if "--headless" in command and (kind is None or f"--type={kind}" in command):
                found.append(process)
    return found


@pytest.mark.parametrize("kind", ["renderer", None])
def test_a_crash_costs_only_the_open_chat(tmp_path, kind):
    async def run(server):
        target = build(server.url + "minimal", concurrency=1)
        await target.open(2)
        try:
            doomed = asyncio.create_task(target.ask(Chat("Are you there?", folder=tmp_path)))
            while not (server.questions and len(server.events) == 2):  # the next page has loaded too
                await asyncio.sleep(0.05)
            for process in browser_processes(psutil.Process(), kind):
                with contextlib.suppress(psutil.Error):
                    process.kill()
            return await doomed, await target.ask(Chat(QUESTION, folder=tmp_path))
        finally:
            await target.close()

    with serving(ENDLESS) as server:
        lost, next_one = asyncio.run(asyncio.wait_for(run(server), 120))
    assert lost.error is Cause.TARGET_ERROR
    assert "crashed" in lost.detail
    assert texts([next_one]) == [ANSWER]
    assert server.questions == ["Are you there?", QUESTION]


def test_no_more_pages_load_than_there_are_chats(server, tmp_path):
    replies = ask(build(server.url + "minimal", concurrency=2), [QUESTION] * 5, tmp_path, concurrency=2)
    assert texts(replies) == [ANSWER] * 5
    assert (len(server.events), len(server.questions)) == (5, 5)
    assert browser_processes(psutil.Process()) == []


@pytest.mark.parametrize(("how", "status"), [(signal.SIGINT, 130), (signal.SIGKILL, -signal.SIGKILL)])
def test_an_interrupted_or_killed_run_leaves_no_browser(tmp_path, how, status):
    (tmp_path / "q.json").write_text(json.dumps([{"question": "Are you there?", "expected": "Yes I am"}]))
    with serving(ENDLESS) as server:
        command = [sys.executable, "-m", "ragcheck", f"url={server.url}minimal", "questions=q.json"]
        command += ["target.browser.loopback_only=true", "target.wait.greeting=0"]
        with subprocess.Popen(command, cwd=tmp_path, stderr=subprocess.PIPE, start_new_session=True) as run:
            while not server.questions and run.poll() is None:
                time.sleep(0.1)
            browser = browser_processes(psutil.Process(run.pid))
            # Ctrl-C reaches the whole group, Playwright's driver included.
            (os.killpg if how == signal.SIGINT else os.kill)(run.pid, how)
            _, errors = run.communicate(timeout=60)
    assert browser
    assert run.returncode == status
    assert b"Traceback" not in errors
    _, alive = psutil.wait_procs(browser, timeout=10)
    assert [process for process in alive if process.status() != psutil.STATUS_ZOMBIE] == []


def test_a_run_stopped_between_two_bubbles_asks_again_on_resume(tmp_path):
    (tmp_path / "q.json").write_text(json.dumps([{"question": QUESTION, "expected": ANSWER}]))

    def stop_between(how):
        log = tmp_path / how.name / CHATS
        first = [f"url={server.url}minimal?wire=socket", "questions=q.json", f"out={how.name}"]
        first += ["target.browser.loopback_only=true", "target.wait.greeting=0"]
        first += ["target.wait.quiet=0.3", "target.wait.late=2"]
        with subprocess.Popen(
            [sys.executable, "-m", "ragcheck", *first], cwd=tmp_path, start_new_session=True
        ) as run:
            while run.poll() is None and not (log.exists() and b"by post" in log.read_bytes()):
                time.sleep(0.05)
            (os.killpg if how == signal.SIGINT else os.kill)(run.pid, how)
        return [logged.reply.error for logged in ChatLog(log.parent).replies.values()]

    with serving({QUESTION: {"bubbles": ["We ship by post.", ANSWER], "gap": 1.5}}) as server:
        with ThreadPoolExecutor() as threads:
            errors = list(threads.map(stop_between, [signal.SIGINT, signal.SIGKILL]))
        (result,) = ragcheck.run(resume=tmp_path / "SIGKILL").results
    assert errors == [[Cause.INCOMPLETE_REPLY]] * 2
    assert server.questions == [QUESTION] * 3
    assert (result.reply.text, result.verdict) == (f"We ship by post.\n{ANSWER}", "PASS")


@pytest.mark.parametrize("kind", ["renderer", None])
def test_a_crash_during_the_watch_lets_go_of_the_reply_and_fails_it(server, tmp_path, kind):
    async def run():
        target = build(server.url + "minimal?wire=socket", wait={"greeting": 0, "quiet": 0.2, "late": 60})
        await target.open(1)
        try:
            chat = Chat(QUESTION, folder=tmp_path, amend=replies.append, hold=lambda: released.set)
            replies.append(await target.ask(chat))
            assert not released.is_set()
            for process in browser_processes(psutil.Process(), kind):
                with contextlib.suppress(psutil.Error):
                    process.kill()
        finally:
            await target.close()

    replies, released = [], asyncio.Event()
    asyncio.run(run())
    assert (released.is_set(), replies[-1].text, replies[-1].error) == (True, ANSWER, Cause.TARGET_ERROR)
