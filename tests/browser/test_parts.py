"""Telling a reply's answer from its reasoning, sources, staff and alerts, by the page's structure."""

import asyncio

import pytest
from hypothesis import given
from hypothesis import strategies as st

from ragcheck.targets.browser.launch import Chromium
from ragcheck.targets.browser.options import read_options
from ragcheck.targets.browser.reading import Reader
from ragcheck.targets.browser.tab import call, page_script
from tests.browser.drawn import DRAWN, FACT, HANDING, NO
from tests.browser.support import LOOPBACK_ONLY, QUESTION, serving


async def read(page, box, drawn):
    frame, selectors = page.main_frame, read_options({"selectors": dict(drawn.selectors)}, {}).selectors
    await page.evaluate("restart", drawn.greeting)
    await call(frame, "attach", {"element": box, "selectors": vars(selectors)})
    await call(frame, "beginTurn", QUESTION)
    await page.evaluate("([question, reply]) => exchange(question, reply)", [QUESTION, drawn.markup])
    reader = Reader(lambda bubble: False, finds_staff=not selectors.staff)
    reader.read(await call(frame, "watchTurn", 0))  # the first look may open something
    reading = reader.read(view := await call(frame, "watchTurn", 0))
    return reading.reply, view["busy"], await page.evaluate("window.sent")


@pytest.fixture(scope="module")
def readings():
    async def read_all(url):
        chromium = Chromium(read_options(LOOPBACK_ONLY, {}).browser, headless=True)
        try:
            page = await (await chromium.running()).new_page()
            await page.add_init_script(page_script())
            await page.goto(f"{url}rows")
            box = await call(page.main_frame, "find", ["input"])
            return {name: await read(page, box, drawn) for name, drawn in DRAWN.items()}
        finally:
            await chromium.close()

    with serving() as server:
        return asyncio.run(read_all(server.url))


@pytest.mark.parametrize("name", DRAWN)
def test_each_part_is_told_by_how_it_is_drawn(readings, name):
    (reply, busy, sent), drawn = readings[name], DRAWN[name]
    parts = ("reasoning", "sources", "staff", "alert", "handed_off")
    assert reply.bot_text == drawn.told
    assert {part: getattr(reply, part) for part in parts} == {part: getattr(drawn, part) for part in parts}
    assert not busy
    assert not sent


LINES = st.fixed_dictionaries(
    {
        "text": st.sampled_from([NO, FACT, HANDING, "Mina joined the chat", "(", "님이 입장했습니다"]),
        "kind": st.sampled_from(["said", "reasoning", "sources", "card", "fold", "inset", "note"]),
        "name": st.sampled_from(["", "Bot", "Mina", "상담원 ("]),
        "roles": st.lists(st.sampled_from(["bot", "person", "agent"])),
    }
)


@given(st.lists(st.lists(LINES, min_size=1, max_size=3), max_size=4))
def test_what_was_told_is_some_lines_of_the_text_in_order(bubbles):
    usual = {"text": "", "marksBot": False}
    view = {"bubbles": bubbles, "reasoning": "", "sources": [], "thinks": False, "toasts": []}
    view |= {"usual": usual, "pressed": False, "echoed": True}
    reply = Reader(lambda bubble: False, finds_staff=True).read(view).reply
    for part in (reply.bot_text, reply.staff):
        remaining = iter(reply.text.splitlines())
        assert all(line in remaining for line in part.splitlines())
    assert reply.told != reply.text
    assert reply.handed_off or not reply.staff
