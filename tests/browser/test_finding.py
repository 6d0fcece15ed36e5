"""Which boxes count as a chat's input and which links as its launcher, and what happens where none does."""

import asyncio
import json
import re
import shlex

from ragcheck import Cause, Channel, Context, Settings
from ragcheck import run as run_here
from ragcheck.cli.main import main
from ragcheck.targets.browser.advice import settings_to_try
from ragcheck.targets.browser.launch import Chromium
from ragcheck.targets.browser.options import read_options
from ragcheck.targets.browser.profile import Profile
from ragcheck.targets.browser.survey import take_survey
from ragcheck.targets.browser.tab import call
from tests.browser.support import ANSWER, LOOPBACK_ONLY, QUESTION, ask
from tests.browser.support import QUICK as WAITS
from tests.browser.tabs import ask_each
from tests.browser.test_inspect import QUICK

BOXED = 'style="height: 300px; border: 1px solid"'
SCROLLS = 'style="height: 300px; overflow: auto"'
ARTICLE = f"<article>{'We sell tea from all over the world. ' * 20}</article>"
SEARCH = '<header><input placeholder="Search"></header>'

CHATS = [
    '<div></div><input placeholder="message">',
    "<div></div><input>",
    '<ul></ul><form><input placeholder="메시지"></form>',
    '<div></div><div><textarea placeholder="Сообщение"></textarea></div>',
    '<div></div><input placeholder="Type here">',
    '<div></div><input placeholder="Ask a question"><button>Ask</button>',
    '<div></div><input placeholder="message"><button>Send</button>',
    '<table></table><input placeholder="Your message...">',
    '<div id="log"></div><input>',
    '<a href="/in">Log in</a><article></article><input placeholder="message">',
    '<div></div><form action="javascript:void(0)"><input placeholder="message"></form>',
    '<div></div><form action="/send" onsubmit="return false"><input placeholder="message"></form>',
    '<input placeholder="message"><div></div>',
    '<div></div><div contenteditable aria-label="message" style="height: 30px"></div>',
    '<h1>Docs search bot</h1><div></div><input placeholder="message"><button>Clear</button>',
    '<div><p>Acme sells tea.</p></div><input placeholder="message">',
    '<div></div><input placeholder="message" style="position: fixed; bottom: 0">',
    f"<div {SCROLLS}></div><input>",
    f"{ARTICLE}<div {BOXED}></div><input>",
    f"{ARTICLE}<div><p>bot: 안녕하세요</p></div><input>",
    f'{SEARCH}<h1>Acme</h1>{ARTICLE}<ol></ol><input placeholder="message">',
    f'<section><h2>Reviews</h2>{ARTICLE}</section><div {SCROLLS}></div><input placeholder="message">',
]
OTHER_BOXES = [
    "<input>",
    '<input placeholder="message">',
    "<input><ul></ul>",
    '<div><img alt="Acme" width="200" height="80"></div><input>',
    '<div id="error"></div><input>',
    '<div></div><input inputmode="numeric">',
    "<h1>Track your parcel</h1><div></div><input>",
    '<div>장바구니</div><input placeholder="배송 메시지">',
    '<h3>Leave a reply</h3><div></div><textarea placeholder="Message"></textarea>',
    '<input placeholder="Ask a question"><div></div>',
    '<div></div><input name="q">',
    '<div></div><input type="search">',
    '<div></div><input placeholder="Enter a city">',
    '<div></div><input><button aria-label="Search"></button>',
    "<div></div><input><button>Go</button>",
    '<div></div><form action="/results"><input></form>',
    "<header><div></div><input></header>",
    "<h1>Поиск</h1><div></div><input>",
    "<h1>Sign in</h1><div></div><input>",
    '<div></div><div><input></div><div><input type="password"></div>',
    "<h2>Our newsletter</h2><div></div><input>",
    "<div></div><p>Your e-mail</p><input>",
    '<div></div><div class="subscribe"><input></div>',
    "<h1>To-do</h1><ul></ul><input>",
    '<h2>댓글</h2><ul><li>좋아요</li></ul><input placeholder="메시지">',
    '<div class="comments"></div><input placeholder="message">',
    '<ul><li>Nice tea</li></ul><input placeholder="message"><button>Post</button>',
    f'<h2>Guestbook</h2><div {SCROLLS}></div><input placeholder="Your message"><button>Send</button>',
    '<h1>Contact us</h1><div></div><input placeholder="message">',
    '<title>Обратная связь</title><div></div><textarea placeholder="Сообщение"></textarea>',
    '<h1>1:1 문의</h1><div></div><input placeholder="메시지"><button>보내기</button>',
    '<div></div><textarea placeholder="Your message"></textarea><button>Send</button>',
    '<div><input placeholder="Name"></div><div></div><div><input placeholder="message"></div>',
    f"{ARTICLE}<div></div><input>",
    f'{ARTICLE}<div></div><input placeholder="Ask a question">',
]
CORNER = 'style="position: fixed; right: 20px; bottom: 20px; height: 48px"'
LAUNCHERS = [
    '<a href="/talk" target="_blank">Chat with us</a>',
    '<a href="/talk" target="help">Открыть чат</a>',
    '<a href="/talk" onclick="open(this.href); return false">챗봇</a>',
    f'<a href="http://vendor.test/acme" target="_blank" {CORNER}>💬</a>',
]
OTHER_LINKS = [
    '<a href="/talk">Chat with us</a>',
    '<a href="/faq" target="_blank">Help</a>',
    '<a href="http://other.test/" target="_blank">Chat with another bot</a>',
    f'<a href="http://pf.kakao.test/acme" target="_blank" {CORNER}>채팅</a>',
    f'<a href="mailto:a@b.test" target="_blank" {CORNER}>Chat</a>',
]


def in_pages(server, markups, look):
    """What `look` makes of each markup, in one tab."""

    async def run():
        options = read_options(LOOPBACK_ONLY, {})
        chromium = Chromium(options.browser, headless=True)
        try:
            tab = await Profile(server.url, options).new_tab(await chromium.running())
            await tab.page.goto(server.url + "plain")
            seen = {}
            for markup in markups:
                await tab.page.set_content(f"<!doctype html><body>{markup}")
                seen[markup] = await look(tab)
            return seen
        finally:
            await chromium.close()

    return asyncio.run(run())


async def surveyed(tab):
    return await take_survey(tab, vars(read_options({}, {}).selectors), ["input", "launcher"])


def test_plain_chats_and_their_links_are_told_from_what_looks_like_them(server):
    seen = in_pages(server, [*CHATS, *OTHER_BOXES, *LAUNCHERS, *OTHER_LINKS], surveyed)
    assert [markup for markup in CHATS if len(seen[markup].inputs) != 1] == []
    assert [markup for markup in OTHER_BOXES if seen[markup].inputs or not seen[markup].fields] == []
    assert [markup for markup in LAUNCHERS if not seen[markup].openers] == []
    assert [markup for markup in OTHER_LINKS if seen[markup].openers] == []


def test_every_box_has_a_selector_that_finds_it(server):
    async def misses(tab):
        boxes = [box.element for box in (await surveyed(tab)).fields]
        selectors = [await box.call("sureSelector") for box in boxes]
        found = [await call(tab.page.main_frame, "find", [selector]) for selector in selectors]
        return found != [box.number for box in boxes]

    shadow = "<input><p></p><script>document.querySelector('p').attachShadow({mode: 'closed'}).innerHTML ="
    markups = [*OTHER_BOXES, "<p><input></p><p><input><input></p>", f"{shadow} '<input><input>'</script>"]
    assert [markup for markup, missed in in_pages(server, markups, misses).items() if missed] == []


def test_a_plain_chat_is_asked_even_if_it_comes_late(server, impatient):
    """Each of the late ones takes longer than a page at rest is given."""
    ways = ("on-move", "late=3.5&hint=메시지", "slow-script", "ticks=14", "fades-in")
    paths = [f"plain?{way}" for way in ways]
    assert ask_each(server, paths) == dict.fromkeys(paths, ANSWER)


def test_without_a_chat_the_run_stops_and_prints_a_setting_that_works(server, tmp_path, impatient, capsys):
    questions = [{"question": text, "expected": ANSWER} for text in ("A", "B", QUESTION)]
    (tmp_path / "q.json").write_text(json.dumps(questions))
    run = [f"url={server.url}plain?hint=Order number, please", f"questions={tmp_path}/q.json", *QUICK]

    status = main([*run, "concurrency=1", "target.wait.startup=20", f"out={tmp_path}/run"])

    said = capsys.readouterr()
    assert (status, server.questions) == (3, [])
    assert sum(request.path == "/plain" for request in server.requests) == 1
    assert "within 20 s" not in said.err
    assert "resume=" in said.out
    first, *_ = json.loads((tmp_path / "run/test-rag-results.json").read_bytes())["results"]
    assert first["verdict"] == "ERROR"
    assert list((tmp_path / "run/captures").glob("*.png"))

    (pasted,) = shlex.split(re.search(r"'target\.selectors\.input=.*?'", said.err)[0])
    *_, result = run_here(pasted, "target.wait.quiet=0.3", resume=tmp_path / "run", max_chats=1).results
    assert (result.reply.text, server.questions) == (ANSWER, [QUESTION])


def test_a_launcher_is_suggested_first_where_no_box_could_be_the_chats(server):
    async def advice(tab):
        return await settings_to_try(tab, await surveyed(tab), set())

    page = f'{SEARCH}<button>Buy</button><button id="ava">Meet Ava</button><a href="/">Home</a>'
    said = in_pages(server, [page], advice)[page]
    assert re.findall(r"target\.selectors\.[^']+", said) == [
        "target.selectors.launcher=#ava",
        'target.selectors.input=input[placeholder="Search"]',
    ]


def test_one_page_without_its_chat_does_not_stop_a_run_that_has_had_one(server, tmp_path):
    class Flaky(Channel):
        chats = 0

        async def open_chat(self, page):
            self.chats += 1
            if self.chats == 2:
                await page.set_content("Try again")

    context = Context(Settings(url=server.url + "minimal"))
    target = Flaky(
        context, wait=WAITS | {"startup": 3, "greeting": 0, "quiet": 0.2, "late": 0}, **LOOPBACK_ONLY
    )
    replies = ask(target, [QUESTION] * 3, tmp_path, concurrency=1)
    assert [reply.error for reply in replies] == [None, Cause.TARGET_ERROR, None]
