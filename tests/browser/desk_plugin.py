"""A channel for pages/desk.html, with no YAML."""

from typing import ClassVar

import ragcheck


class Desk(ragcheck.Channel):
    selectors: ClassVar = {"input": "#box", "message": ".bot"}

    def __init__(self, context, desk: str = "support", **options):
        super().__init__(context, **options)
        self.desk = desk

    async def open_chat(self, page):
        await page.evaluate("name => openDesk(name)", self.desk)

    async def is_handed_off(self, page):
        return await page.locator("#queue").is_visible()


@ragcheck.hookimpl
def ragcheck_register_targets(register):
    register("desk", Desk)


@ragcheck.hookimpl
def ragcheck_choose_target(settings):
    return "desk" if "/desk" in (settings.url or "") else None
