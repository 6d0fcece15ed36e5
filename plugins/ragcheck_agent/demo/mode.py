"""`mode=demo_bot`: serves the demo bot until it is interrupted."""

import json
from pathlib import Path
from typing import Any

from ragcheck import Context, ExitStatus, InputError, sample_folder
from ragcheck_agent.demo.bot import DemoBot, Pace
from ragcheck_agent.demo.server import DemoServer
from ragcheck_agent.knowledge import read_documents


def demo_bot(context: Context) -> int:
    config = context.settings.config
    documents = read_documents(_documents_path(context), context)
    bot = DemoBot(documents, context.settings.company or "", config["chat_log"])
    pace = Pace(*(_number(config[key]) for key in ("greeting_delay", "reply_delay", "word_delay")))
    with DemoServer(bot, pace, _number(config["port"])) as server:
        try:
            context.terminal.say(f"The demo bot is at {server.url} with {len(documents)} documents.")
            context.terminal.say(f"Embedded in a site: {server.url}site")
            context.terminal.say(f"Its count of chats: {server.url}stats")
            context.terminal.say("Press Ctrl-C to stop it.")
            server.serve_forever()
        except KeyboardInterrupt:
            context.terminal.say(f"Stopped. Chats: {bot.stats()['chats']}.")
    return ExitStatus.OK


def _number(value: Any) -> Any:
    """One from the environment comes as text. Any other value is left for its own check."""
    try:
        return json.loads(value)
    except (TypeError, ValueError):
        return value


def _documents_path(context: Context) -> Path:
    settings = context.settings
    if chosen := settings.config["documents"] or settings.faq:
        return Path(str(chosen)).expanduser()
    if sample := sample_folder(settings.company or ""):
        return sample / "documents"
    raise InputError(
        "Say what the demo bot knows: company=kamoa or company=kmong for a sample, "
        "or documents= with a folder or an FAQ file."
    )
