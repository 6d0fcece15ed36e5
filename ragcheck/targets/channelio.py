"""Channel.io's messenger, written as a plugin would be. Its selectors are in `conf/target/channelio.yaml`."""

from typing import Any
from urllib.parse import urlsplit

from ragcheck.core.context import Context
from ragcheck.core.hookspecs import hookimpl
from ragcheck.core.settings import Settings
from ragcheck.targets.browser.channel import Channel


class ChannelIo(Channel):
    """The hosted page, or a site that embeds the messenger in the iframe that `frame` selects."""

    def __init__(
        self, context: Context, handoff_notice: str | None = None, frame: str | None = None, **options: Any
    ) -> None:
        super().__init__(context, **options)
        self._handoff_notice = handoff_notice
        self._frame = frame

    async def is_handed_off(self, page: Any) -> bool:
        if not self._handoff_notice:
            return False
        is_embedded = self._frame and await page.locator(self._frame).count()
        messenger = page.frame_locator(self._frame) if is_embedded else page
        return bool(await messenger.locator(self._handoff_notice).last.is_visible())


@hookimpl
def ragcheck_choose_target(settings: Settings) -> str | None:
    host = urlsplit(settings.url or "").hostname or ""
    return "channelio" if host.rstrip(".").endswith(".channel.io") else None
