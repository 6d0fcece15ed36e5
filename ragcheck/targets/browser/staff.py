"""Tells what a person wrote after joining a chat from what its bot said."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cache

from ragcheck.facts.rules.reply_kind import Act
from ragcheck.targets.browser.shown import Line
from ragcheck.targets.browser.words import acts_in, is_greeting, patterns

_NAME = r"([^\s.!?,]+(?:[.,]? [^\s.!?,]+){0,5}?\.?)"
_GROUP = re.compile(r"(?<!\\)\((?!\?)")
_LONGEST_NOTICE = 120
_AROUND_NOTICE = re.compile(
    r"^\W*(?:\d\d?:\d\d\W+)?|(?:\W+(?:오[전후] )?\d\d?:\d\d(?: ?[ap]m)?)?\W*$", re.IGNORECASE
)


@cache
def _words(name: str) -> re.Pattern[str]:
    """Its only groups are the names."""
    return re.compile(_GROUP.sub("(?:", patterns()["staff"][name]).replace("NAME", _NAME), re.IGNORECASE)


def _has(text: str, *lists: str) -> bool:
    return any(_words(name).search(text) for name in lists)


def _has_given_up(earlier: Sequence[str]) -> bool:
    """Whether the bot has handed the chat over, or has declined and told nothing."""
    acts = acts_in("\n".join(earlier))
    return Act.HANDS_OFF in acts or (Act.DECLINES in acts and Act.STATES not in acts)


def _who_joined(line: Line, bot: Line | None, *, is_expected: bool) -> str:
    """The name in a line that says that someone has joined; else "". In a message, that may be the answer."""
    is_notice = line.is_system or _has(line.text, "chat") or (bot and _has(line.text, "person", "agent"))
    if len(line.text) > _LONGEST_NOTICE or not (is_notice or is_expected):
        return ""
    for text in (line.text, re.split(r"[.!] ", line.text)[0]):
        if found := _words("joined").fullmatch(_AROUND_NOTICE.sub("", text)):
            name = found[found.lastindex or 0]
            is_thing = re.search("[가-힣]", name) and "님" not in name and not _has(text, "person", "chat")
            return "" if is_thing or _has(name, "nobody") else name
    return ""


def with_staff(lines: Sequence[Line], usual: str, *, marks_bot: bool) -> Iterator[Line]:
    """`lines`, with a person's as `staff` and the notice of their coming as `joined`.

    `usual` is what the chat showed before the question. `marks_bot`: its greeting was marked as a bot's.
    """
    bot: Line | None = None  # its first message of this reply
    person: Line | None = None
    has_joined = False
    earlier: list[str] = []
    for index, line in enumerate(lines):
        # Only then can words alone show a person.
        is_expected = bool(bot) and lines[index - 1].bubble != line.bubble and _has_given_up(earlier)
        if line.kind in ("reasoning", "sources") or line.alert == "error":
            yield line
        elif name := _who_joined(line, bot, is_expected=is_expected):
            is_person = _is_person(name, usual, bot, lines[index + 1 :]) and not _has(name, "bot", "visitor")
            has_joined = is_person or (has_joined and not _has(name, "bot"))
            person = person if has_joined else None
            yield replace(line, kind="joined" if is_person else "note")
        elif line.is_told and (
            _goes_on(line, person, bot)
            if person
            else has_joined
            or _is_marked(line, bot, marks_bot=marks_bot)
            or _took_over(line, bot, earlier)
            or (is_expected and _is_signed(line.text, "\n".join((usual, *earlier))))
        ):
            person = person or line
            yield replace(line, kind="staff")
        else:
            if line.kind in ("said", "note"):
                earlier.append(line.text)
            is_message = line.is_told and not line.is_system and not is_greeting(line.text)
            bot = bot or (line if is_message else None)
            yield line


def _goes_on(line: Line, person: Line, bot: Line | None) -> bool:
    """Once a person has written, the bot is back only where the page shows it."""
    return not (bot and _is_other(person, bot) and _is_same(line, bot))


def _took_over(line: Line, bot: Line | None, earlier: Sequence[str]) -> bool:
    """Whether another sender writes after the bot has handed the chat over, or has only declined."""
    if not bot or bot.bubble == line.bubble or not _is_other(line, bot) or _has(line.name, "bot", "nobody"):
        return False
    acts = acts_in("\n".join(earlier))
    is_named_alike = bool(line.name and bot.name) and line.name_font == bot.name_font  # or it is a heading
    return Act.HANDS_OFF in acts or (Act.DECLINES in acts and is_named_alike)


def _is_signed(text: str, seen: str) -> bool:
    """Whether a message starts as a person's does, under a name that has not been `seen`."""
    found = _words("signed").match(text)
    if not found or _has(found[0], "bot") or not _has(found[0], "person", "agent"):
        return False
    name = found[found.lastindex or 0]
    return not (found[0] in seen or _is_named_in(name, seen) or _has(name, "nobody"))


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
    if _has(line.name, "bot") or (bot and bot.bubble == line.bubble):
        return False
    is_titled = _has(line.name, "person") and not _has(line.name, "nobody")
    if not bot:
        return (marks_bot and "person" in line.roles) or (line.is_new_name and is_titled)
    return (
        "person" in line.roles - bot.roles
        or ("agent" in line.roles - bot.roles and "bot" in bot.roles - line.roles)
        or (is_titled and bool(bot.name) and line.name != bot.name)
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
