"""Guards on chats with a real bot, which cost money and can reach staff."""

from ragcheck.core.context import Context
from ragcheck.core.errors import StopRun
from ragcheck.core.wording import counted

CONFIRM_ABOVE = 20


def announce_cost(context: Context, chats: int) -> None:
    settings, terminal = context.settings, context.terminal
    if settings.max_chats is not None:
        chats = min(chats, settings.max_chats)
    if not chats:
        return
    terminal.say(
        f"This opens {counted(chats, 'chat')} with a real bot. The likely cost is "
        f"${chats * settings.chat_cost:,.2f}, at ${settings.chat_cost:.2f} each (chat_cost).",
        "bold",
    )
    must_confirm = chats > CONFIRM_ABOVE and settings.confirm and terminal.interactive
    if must_confirm and terminal.ask("Go on? [y/N]").casefold() not in ("y", "yes", "네", "예", "да"):
        raise StopRun("Nothing was asked. For fewer chats, set count= or select.sample=.")
