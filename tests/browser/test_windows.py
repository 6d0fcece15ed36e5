"""A chat that opens in a window of its own."""

import psutil
import pytest
import yaml

from ragcheck import Cause
from tests.browser.support import ANSWER, QUESTION, ask, build, decoys_touched, serving, texts
from tests.browser.test_inspect import QUICK, ragcheck
from tests.browser.test_lifetime import browser_processes
from tests.browser.test_sites import diagnose


def width_of(picture):
    return int.from_bytes(picture.read_bytes()[16:20])


@pytest.mark.parametrize("by", ["script", "link"])
def test_the_window_gets_the_question_the_headers_and_the_user_agent(server, tmp_path, by):
    options = {"headers": {"Authorization": "Bearer hunter22"}, "user_agent": "Visitor/1.0"}
    target = build(f"{server.url}windows?by={by}", **options)
    assert texts(ask(target, [QUESTION], tmp_path)) == [ANSWER]
    assert (server.questions, decoys_touched(server)) == ([QUESTION], [])
    sent = {request.path: request.headers.get("Authorization") for request in server.requests}
    assert (sent["/minimal"], sent["/pixel"]) == ("Bearer hunter22", None)
    assert {request.headers["User-Agent"] for request in server.requests} == {"Visitor/1.0"}
    assert browser_processes(psutil.Process()) == []


def test_a_window_that_its_opener_writes_is_read_and_one_that_opens_unasked_is_not(tmp_path):
    with serving({QUESTION: {"bubbles": ["Let us see.", ANSWER], "gap": 1.5}}) as server:
        target = build(server.url + "windows?by=written&advert", wait={"late": 3})
        assert texts(ask(target, [QUESTION], tmp_path)) == [f"Let us see.\n{ANSWER}"]
    assert server.questions == [QUESTION]


def test_loopback_only_holds_in_the_window_and_the_screenshot_shows_it(server, tmp_path):
    # Without loopback_only, the browser would take this name to the test's own server.
    elsewhere = server.url.replace("127.0.0.1", "alias.test") + "minimal"
    browser = {"loopback_only": True, "args": ["--host-resolver-rules=MAP alias.test 127.0.0.1"]}
    target = build(f"{server.url}windows?by=script&to={elsewhere}", wait={"startup": 3}, browser=browser)
    (reply,) = ask(target, [QUESTION], tmp_path)
    assert (reply.error, server.questions) == (Cause.TARGET_ERROR, [])
    assert width_of(tmp_path / reply.screenshot) == 420


def test_inspect_and_doctor_follow_the_launcher(server, tmp_path):
    url = server.url + "windows?by=script"
    done = ragcheck(tmp_path, "mode=inspect", f"url={url}", f"question={QUESTION}", "out=seen", *QUICK)
    assert (done.returncode, ANSWER in done.stdout) == (0, True), done.stderr
    assert width_of(tmp_path / "seen/inspect.png") == 420
    selectors = yaml.safe_load((tmp_path / "seen/local.yaml").read_bytes())["selectors"]
    assert (selectors["launcher"], selectors["input"]) == ("text=Chat", "#q")
    assert [check.ok for check in diagnose(build(url, selectors=selectors))] == [True] * 3
