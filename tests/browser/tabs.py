"""Several unrelated pages in one browser, since starting one is most of a short test."""

import asyncio

from ragcheck.targets.browser.conversation import Conversation
from ragcheck.targets.browser.knowledge import Knowledge
from ragcheck.targets.browser.launch import Chromium
from ragcheck.targets.browser.options import read_options
from ragcheck.targets.browser.profile import Profile
from ragcheck.targets.browser.steps import ChannelCode
from ragcheck.targets.browser.tab import FAILURES
from tests.browser.support import LOOPBACK_ONLY, QUESTION, QUICK


def ask_each(server, paths, given=None, **wait):
    """By path, the final text of a run's first chat there, or None if that chat failed."""
    options = read_options(LOOPBACK_ONLY | {"wait": QUICK | wait} | (given or {}), {})

    async def never(_):
        return False

    async def slowly(route):
        await asyncio.sleep(3.5)
        await route.fulfill(body="showChat()", content_type="text/javascript")

    async def ask(browser, url):
        tab = await Profile(url, options).new_tab(browser)
        await tab.page.route("**/slow.js", slowly)
        knowledge = Knowledge(options.wait.greeting, print, lambda: None)
        conversation = Conversation(tab, url, options, ChannelCode(None, never), knowledge)
        try:
            await conversation.prepare()
            return (await conversation.exchange(QUESTION, 30, to_the_end=True)).text
        except FAILURES:
            return None
        finally:
            await tab.close()

    async def run():
        chromium = Chromium(options.browser, headless=True)
        try:
            browser = await chromium.running()
            return await asyncio.gather(*(ask(browser, server.url + path) for path in paths))
        finally:
            await chromium.close()

    return dict(zip(paths, asyncio.run(run()), strict=True))
