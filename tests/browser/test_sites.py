"""What real sites need: a login, headers, a locale, a proxy, steps and traces."""

import asyncio
import json
import socket
import zipfile

import pytest

from ragcheck import Cause, InputError
from tests.browser.support import ANSWER, QUESTION, ask, build, texts


def test_a_chat_starts_with_the_saved_login_and_the_locale(server, tmp_path):
    cookie = {"name": "session", "value": "s1", "domain": "127.0.0.1", "path": "/"}
    origin = {"origin": server.url.rstrip("/"), "localStorage": [{"name": "login", "value": "mina"}]}
    (login := tmp_path / "login.json").write_text(json.dumps({"cookies": [cookie], "origins": [origin]}))
    target = build(server.url + "minimal", storage_state=str(login), locale="ko-KR")
    assert texts(ask(target, [QUESTION], tmp_path)) == [ANSWER]
    assert server.events == [{"language": "ko-KR", "cookie": "session=s1", "stored": "mina"}]


def test_headers_go_to_the_site_and_to_nobody_else(server, tmp_path):
    target = build(server.url + "minimal?third-party", headers={"Authorization": "Bearer hunter22"})
    assert texts(ask(target, [QUESTION], tmp_path)) == [ANSWER]
    sent = {request.path: request.headers.get("Authorization") for request in server.requests}
    assert (sent["/minimal"], sent["/pixel"]) == ("Bearer hunter22", None)


def test_requests_go_through_the_proxy(server, tmp_path):
    # The server answers for any host, as a proxy would. Without one, the name does not resolve.
    target = build("http://shop.test/minimal", proxy={"server": server.url})
    assert texts(ask(target, [QUESTION], tmp_path)) == [ANSWER]
    assert {request.host for request in server.requests} == {"shop.test"}


def test_steps_run_before_the_question(server, tmp_path):
    steps = [
        {"goto": "/minimal"},
        {"wait": "#q"},
        {"fill": "#q", "value": "When do you open?"},
        {"click": "text=Send"},
        {"wait": "text=09:00"},
    ]
    assert texts(ask(build(server.url + "widget?no-chat", steps=steps), [QUESTION], tmp_path)) == [ANSWER]
    assert server.questions == ["When do you open?", QUESTION]


def test_a_failed_step_is_named_without_its_secret(server, tmp_path):
    steps = [{"fill": "#q", "value": "hunter22"}, {"click": "text=Welcome hunter22"}]
    target = build(server.url + "minimal?token=abcdef", steps=steps, wait={"startup": 2}, trace="errors")
    (reply,) = ask(target, [QUESTION], tmp_path)
    assert reply.error is Cause.TARGET_ERROR
    assert "Step 'click: text=Welcome ***' failed" in reply.detail
    assert any(name.endswith(".trace") for name in zipfile.ZipFile(tmp_path / reply.trace).namelist())


def test_an_unreachable_address_says_what_to_check(server, tmp_path):
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        (reply,) = ask(build(f"http://127.0.0.1:{deaf.getsockname()[1]}/?token=abcdef"), [QUESTION], tmp_path)
    assert reply.error is Cause.TARGET_ERROR
    assert "Step 'load the page' failed" in reply.detail
    assert "ERR_CONNECTION_REFUSED" in reply.detail
    assert "abcdef" not in reply.detail


def test_an_error_page_is_named_by_its_status(server, tmp_path):
    (reply,) = ask(build(server.url + "gone", wait={"startup": 2}), [QUESTION], tmp_path)
    assert "HTTP 404" in reply.detail
    assert (tmp_path / reply.screenshot).exists()


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"selectors": {"inptu": "#q"}}, "Did you mean 'input'"),
        ({"selectors": {"input": {"css": "#q"}}}, "'target.selectors.input' must be text"),
        ({"wait": {"quiet": -1}}, "'target.wait.quiet' must be 0 or more"),
        ({"wait": {"quiet": "long"}}, "must be a number"),
        ({"steps": [{"clik": "#a"}]}, "Did you mean 'click'"),
        ({"steps": [{"click": None}]}, "quote a leading #"),
        ({"steps": [{"fill": "#a"}]}, "needs a 'value'"),
        ({"steps": "click"}, "must be a list"),
        ({"form": ["name"]}, "'target.form' must be a group of settings"),
        ({"storage_state": "nowhere.json"}, "--save-storage"),
        ({"storage_state": __file__}, "not a saved login"),
        ({"proxy": {"server": "http://me:secret@127.0.0.1:1"}}, "target.proxy.password"),
        ({"trace": "sometimes"}, "'never', 'errors' or 'always'"),
    ],
)
def test_bad_options_are_refused_before_any_chat(options, message):
    with pytest.raises(InputError, match=message):
        build("http://127.0.0.1/", **options)


def test_a_malformed_selector_is_refused(server, tmp_path):
    with pytest.raises(InputError, match=r"'div\[' .* neither CSS nor"):
        ask(build(server.url, selectors={"send": ["a, b > c", "div["]}), [QUESTION], tmp_path)


def diagnose(target):
    async def checks():
        try:
            return await target.diagnose()
        finally:
            await target.close()

    return asyncio.run(checks())


def test_the_doctor_finds_the_chat_and_asks_nothing(server):
    assert [check.ok for check in diagnose(build(server.url + "widget"))] == [True] * 3
    assert [check.ok for check in diagnose(build(None))] == [True]
    assert server.questions == []


def test_a_missing_browser_comes_with_the_install_command(server, tmp_path, monkeypatch):
    monkeypatch.setenv("RAGCHECK_BROWSER", str(tmp_path / "chromium"))
    with pytest.raises(InputError, match=r"RAGCHECK_BROWSER names .* playwright install"):
        ask(build(server.url), [QUESTION], tmp_path)
    monkeypatch.delenv("RAGCHECK_BROWSER")
    monkeypatch.setenv("PLAYWRIGHT_BROWSERS_PATH", str(tmp_path))
    monkeypatch.setattr("shutil.which", lambda name: None)
    (check,) = diagnose(build(server.url))
    assert not check.ok
    assert "No browser was found. Install one with: python -m playwright install" in check.detail
