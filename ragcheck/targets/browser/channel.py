"""What a messenger's plugin builds on. It is also the `web` target, which knows no messenger."""

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any, ClassVar

from ragcheck.core.components import Chat, Check, Target
from ragcheck.core.context import Context
from ragcheck.core.model import Reply

if TYPE_CHECKING:
    from playwright.async_api import Page


class Channel(Target):
    """A chat in a browser. A subclass adds what discovery cannot do alone, and inherits every option.

    For options of its own, it names them in its constructor and passes `context` and the others on.
    One instance serves several chats at once, so it must keep nothing of a chat in `self`.
    """

    needs_url = True
    selectors: ClassVar[Mapping[str, str | Sequence[str]]] = {}  # for the parts that config leaves null

    def __init__(self, context: Context, **options: Any) -> None:
        from ragcheck.targets.browser.runner import Runner  # Playwright loads only when it is needed

        # Without code that opens it, a chat is safe to open ahead of its turn.
        open_chat = None if type(self).open_chat is Channel.open_chat else self.open_chat
        self._runner = Runner(context, options, self.selectors, open_chat, self.is_handed_off)
        self.url = self._runner.url

    async def open_chat(self, page: "Page") -> None:
        """Get from the loaded page towards the chat. Selectors and discovery go on from where this ends."""

    async def is_handed_off(self, page: "Page") -> bool:
        """Whether the page now shows that staff have the chat. It is asked often, and must not wait."""
        return False

    async def open(self, chats: int) -> None:
        await self._runner.open(chats)

    async def ask(self, chat: Chat) -> Reply:
        return await self._runner.ask(chat)

    async def close(self) -> None:
        await self._runner.close()

    async def diagnose(self) -> Sequence[Check]:
        return await self._runner.diagnose()

    async def inspect(self, chat: Chat) -> tuple[Reply, dict[str, str]]:
        """For `mode=inspect`, in place of `ask`: the reply, and selectors for what was discovered."""
        return await self._runner.inspect(chat)
