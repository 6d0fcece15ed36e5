"""The `demo` target: starts the demo bot, and asks it through the Channel.io driver."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from ragcheck import Chat, Check, Context, Reply, Target
from ragcheck_agent.demo.bot import DemoBot, Pace
from ragcheck_agent.demo.server import DemoServer
from ragcheck_agent.knowledge import documents_for


class DemoTarget(Target):
    """Options that are not named here go to the `channelio` target."""

    url = "http://127.0.0.1/"
    built_from_faq = True

    def __init__(
        self,
        context: Context,
        documents: str | None = None,
        embedded: bool = False,
        port: int = 0,
        chat_log: str | None = None,
        greeting_delay: float = Pace.greeting_delay,
        reply_delay: float = Pace.reply_delay,
        word_delay: float = Pace.word_delay,
        **driver_options: Any,
    ) -> None:
        self._context = context
        self._documents = documents
        self._page = "site" if embedded else ""
        self._port = port
        self._chat_log = chat_log
        self._pace = Pace(greeting_delay, reply_delay, word_delay)
        self._driver_options = driver_options
        self._driver: Any = Target()
        self.server: DemoServer | None = None

    async def open(self, chats: int) -> None:
        self._start()
        await self._driver.open(chats)

    async def ask(self, chat: Chat) -> Reply:
        reply: Reply = await self._driver.ask(chat)
        if reply.error or not self.server:
            return reply
        # Like Channel.io, the page does not show what the bot retrieved.
        retrieved = self.server.bot.sources((chat.question, *chat.turns))
        return replace(reply, sources=(*retrieved, *reply.sources))

    async def inspect(self, chat: Chat) -> Any:
        return await self._driver.inspect(chat)

    async def close(self) -> None:
        try:
            await self._driver.close()
        finally:
            if self.server:
                self.server.stop()

    async def diagnose(self) -> Sequence[Check]:
        self._start()
        return [Check("The demo bot starts", ok=True), *await self._driver.diagnose()]

    def _start(self) -> None:
        settings = self._context.settings
        bot = DemoBot(documents_for(self._context, self._documents), settings.company or "", self._chat_log)
        self.server = DemoServer(bot, self._pace, self._port)
        self.server.start()
        at_demo = replace(self._context, settings=replace(settings, url=self.server.url + self._page))
        self._driver = at_demo.build("target", "channelio", self._driver_options)
