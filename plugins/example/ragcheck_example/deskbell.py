"""Deskbell, a made-up messenger that has no launcher: a site opens it by script."""

from typing import Any, ClassVar

from playwright.async_api import Page

from ragcheck import Channel, Context


class Deskbell(Channel):
    """Opens the chat by the messenger's script, and notices its hand-off."""

    selectors: ClassVar = {"input": "#bell input", "message": "#bell .bot"}

    def __init__(self, context: Context, desk: str = "support", **options: Any) -> None:
        super().__init__(context, **options)
        self.desk = desk

    async def open_chat(self, page: Page) -> None:
        await page.evaluate("desk => Deskbell.open(desk)", self.desk)

    async def is_handed_off(self, page: Page) -> bool:
        return await page.locator("#staff").is_visible()
