"""One chat, watched closely: what was found, and selectors for it."""

from dataclasses import dataclass, field, replace

from ragcheck.core.components import Chat
from ragcheck.core.model import Reply
from ragcheck.targets.browser.conversation import Conversation
from ragcheck.targets.browser.tab import FAILURES, call
from ragcheck.targets.browser.target import BrowserTarget


@dataclass(frozen=True)
class Inspection:
    reply: Reply  # with a screenshot, if the page lived
    selectors: dict[str, str] = field(
        default_factory=dict
    )  # only for what config did not name, or named wrongly


async def inspect_chat(target: BrowserTarget, chat: Chat) -> Inspection:
    try:
        await target.open(0)
        conversation = await target.new_conversation()
        try:
            return await _inspect(conversation, chat)
        except FAILURES as error:
            return Inspection(await target.failed(conversation, chat, error))
        finally:
            await target.keep_trace(conversation, chat, failed=True)
    finally:
        await target.close()


async def _inspect(conversation: Conversation, chat: Chat) -> Inspection:
    await conversation.prepare()
    found = dict(conversation.opening.found)
    found["input"] = await call(conversation.frame, "inputSelector")  # a widget may replace it later
    reply = await conversation.exchange(chat.question, chat.timeout, to_the_end=True)
    found |= await call(conversation.frame, "replySelectors", conversation.knowledge.sends_by_button)
    await call(conversation.frame, "mark")
    screenshot = f"{chat.name}.png"
    taken = await conversation.tab.screenshot(chat.folder / screenshot)
    selectors = {part: selector for part, selector in found.items() if selector}
    return Inspection(replace(reply, screenshot=screenshot if taken else ""), selectors)
