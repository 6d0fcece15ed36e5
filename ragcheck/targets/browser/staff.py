"""Tells what a person wrote after joining a chat from what its bot said."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cache, lru_cache

from ragcheck.facts.rules.reply_kind import is_handoff
from ragcheck.targets.browser.shown import Line
from ragcheck.targets.browser.words import is_greeting, patterns

_NAME = r"([^\s.!?,]+(?:[.,]? [^\s.!?,]+){0,4}?\.?)"
_LONGEST_NOTICE = 100
_AROUND_NOTICE = re.compile(r"^\W+|(?:\W+(?:오[전후] )?\d\d?:\d\d(?: ?[ap]m)?)?\W*$", re.IGNORECASE)
# "Once an agent has joined" and "no agent is connected" say that nobody has.
_NOT_A_NAME = re.compile(
    r"\b(if|when|once|until|after|before|no|not|nobody|will|can|be|если|когда|пока|не)\b|[면때] ",
    re.IGNORECASE,
)


@cache
def _words(name: str) -> re.Pattern[str]:
    source = patterns()["staff"][name]
    return re.compile(re.sub(r"\((?!\?)(?<!\\\()", "(?:", source).replace("NAME", _NAME), re.IGNORECASE)


def _has(text: str, *lists: str) -> bool:
    return any(_words(name).search(text) for name in lists)


def who_joined(line: Line) -> str:
    """The name in a line that only says that someone has joined; else ""."""
    if len(line.text) > _LONGEST_NOTICE or not (line.is_system or _has(line.text, "chat", "person", "agent")):
        return ""
    found = _words("joined").fullmatch(_AROUND_NOTICE.sub("", line.text))
    name = (found[found.lastindex or 0]) if found else ""
    is_someone = _has(line.text, "person", "agent") or "님" in name or not re.search("[가-힣]", name)
    return name if is_someone and not _NOT_A_NAME.search(name) else ""


def with_staff(lines: Sequence[Line], usual: str, *, marks_bot: bool) -> Iterator[Line]:
    """`lines`, with a person's as `staff` and the notice of their coming as `joined`.

    `usual` is what the chat showed before the question. `marks_bot`: its greeting was marked as a bot's.
    """
    bot: Line | None = None  # its first message of this reply
    person: Line | None = None
    has_joined = was_offered = False
    for index, line in enumerate(lines):
        if line.kind in ("reasoning", "sources") or line.alert:
            yield line
        elif name := who_joined(line):
            is_person = _is_person(name, usual, bot, lines[index + 1 :]) and not _has(name, "bot", "visitor")
            has_joined = is_person or (has_joined and not _has(name, "bot"))
            yield replace(line, kind="joined" if is_person else "note")
        elif not line.is_told:
            was_offered = was_offered or _hands_off(line.text)
            yield line
        elif person and bot and _is_other(person, bot) and _is_same(line, bot):
            has_joined = False
            yield line
        elif (
            has_joined
            or (
                person
                and not _has(line.name, "bot")
                and (line.bubble == person.bubble or line.roles == person.roles)
            )
            or _is_marked(line, bot, marks_bot=marks_bot)
            or (was_offered and bot and _is_other(line, bot) and not _has(line.name, "bot"))
        ):
            person = line
            yield replace(line, kind="staff")
        else:
            was_offered = was_offered or _hands_off(line.text)
            bot = bot or (None if line.is_system or is_greeting(line.text) else line)
            yield line


def _is_person(name: str, usual: str, bot: Line | None, following: Sequence[Line]) -> bool:
    """A bot with a human name joins too, but before it says anything, and under the name that it had."""
    if bot:
        return not bot.name or name.removesuffix("님").strip() not in bot.name
    if _is_named_in(name, usual):
        return False
    next_message = next((line for line in following if line.is_told), None)
    if next_message and _has(next_message.name, "bot"):
        return False
    return _has(name, "person") or bool(next_message and next_message.is_new_name)


def _is_named_in(name: str, text: str) -> bool:
    own = _words("person").sub("", name.removesuffix("님")).strip()
    return bool(own and re.search(rf"(?<!\w){re.escape(own)}(?![a-zа-я])", text, re.IGNORECASE))


def _is_marked(line: Line, bot: Line | None, *, marks_bot: bool) -> bool:
    """Many widgets call their bot an agent or an operator, so a mark counts only where the bot's differs."""
    if _has(line.name, "bot"):
        return False
    if not bot:
        return (marks_bot and "person" in line.roles) or (line.is_new_name and _has(line.name, "person"))
    is_renamed = bool(bot.name) and line.name != bot.name
    return (
        "person" in line.roles - bot.roles
        or ("agent" in line.roles - bot.roles and "bot" in bot.roles - line.roles)
        or (is_renamed and _has(line.name, "person"))
    )


def _is_other(line: Line, bot: Line) -> bool:
    if line.name and bot.name:
        return line.name != bot.name
    if line.avatar and bot.avatar:
        return line.avatar != bot.avatar
    return _has(line.name, "person", "agent") or bool(line.roles - bot.roles - {"bot"})


def _is_same(line: Line, bot: Line) -> bool:
    if line.name or line.avatar:
        return not _is_other(line, bot)
    return "bot" in line.roles and line.roles == bot.roles


@lru_cache(maxsize=256)
def _hands_off(text: str) -> bool:
    return is_handoff(text)
