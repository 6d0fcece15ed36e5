"""A chat that opens in a window of its own."""

from urllib.parse import quote

import psutil
import yaml

from ragcheck import Cause
from ragcheck.cli.main import main
from tests.browser.support import ANSWER, QUESTION, ask, build, decoys_touched, serving
from tests.browser.tabs import ask_each
from tests.browser.test_inspect import QUICK
from tests.browser.test_lifetime import browser_processes
from tests.browser.test_sites import diagnose


def width_of(picture):
    return int.from_bytes(picture.read_bytes()[16:20])


def test_the_window_gets_the_question_the_headers_and_the_user_agent(server):
    options = {"headers": {"Authorization": "Bearer hunter22"}, "user_agent": "Visitor/1.0"}
    paths = ["windows?by=script", "windows?by=link"]
    assert ask_each(server, paths, options) == dict.fromkeys(paths, ANSWER)
    assert (server.questions, decoys_touched(server)) == ([QUESTION] * 2, [])
    sent = {(it.path, it.headers.get("Authorization")) for it in server.requests}
    assert {pair for pair in sent if pair[0] in ("/minimal", "/pixel")} == {
        ("/minimal", "Bearer hunter22"),
        ("/pixel", None),
    }
    assert {request.headers["User-Agent"] for request in server.requests} == {"Visitor/1.0"}
    assert browser_processes(psutil.Process()) == []


def test_a_window_that_its_opener_writes_is_read_and_one_that_opens_unasked_only_if_there_is_no_other():
    paths = ["windows?by=written&advert", "windows?to=minimal"]
    with serving({QUESTION: {"bubbles": ["Let us see.", ANSWER], "gap": 1}}) as server:
        assert ask_each(server, paths, late=2) == dict.fromkeys(paths, f"Let us see.\n{ANSWER}")
    assert server.questions == [QUESTION] * 2


def test_a_chat_that_closes_or_reloads_after_its_answer_keeps_it(server):
    closing = "windows?by=script&to=" + quote("plain?wire=socket&hint=message&then=close&after=")
    reloading = "plain?wire=socket&hint=message&then=reload&after="
    paths = [closing + "2.5", reloading + "2.5", closing + "4"]  # before the reply seems whole, and after
    assert ask_each(server, paths, quiet=3, late=60) == dict.fromkeys(paths, ANSWER)


def test_loopback_only_holds_in_the_window_and_the_screenshot_shows_it(server, tmp_path, impatient):
    # Without loopback_only, the browser would take this name to the test's own server.
    elsewhere = server.url.replace("127.0.0.1", "alias.test") + "minimal"
    browser = {"loopback_only": True, "args": ["--host-resolver-rules=MAP alias.test 127.0.0.1"]}
    target = build(f"{server.url}windows?by=script&to={elsewhere}", browser=browser)
    (reply,) = ask(target, [QUESTION], tmp_path)
    assert (reply.error, server.questions) == (Cause.TARGET_ERROR, [])
    assert width_of(tmp_path / reply.screenshot) == 420


def test_inspect_and_doctor_follow_the_launcher(server, tmp_path, capsys):
    url = server.url + "windows?by=script"
    status = main(["mode=inspect", f"url={url}", f"question={QUESTION}", f"out={tmp_path}/seen", *QUICK])
    assert (status, ANSWER in capsys.readouterr().out) == (0, True)
    assert width_of(tmp_path / "seen/inspect.png") == 420
    selectors = yaml.safe_load((tmp_path / "seen/local.yaml").read_bytes())["selectors"]
    assert (selectors["launcher"], selectors["input"]) == ("text=Chat", "#q")
    assert [check.ok for check in diagnose(build(url, selectors=selectors))] == [True] * 3
