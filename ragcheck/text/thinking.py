"""Finds the blocks in which a model thinks aloud before it answers."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from ragcheck.text import lexicon
from ragcheck.text.normal import Span

_NAME = (
    r"(?:\w{1,8}:)?"
    r"(?:think(?:ing)?|thoughts?|reasoning|reflection|scratchpad|analysis|(?:tool|function)_calls?)"
)
_TAG = re.compile(
    rf"(?:<|&lt;|◁)(?P<slash>/)?{_NAME}(?: [^<>\n]{{0,200}})?(?:>|&gt;|▷)|\[(?P<bracket_slash>/)?think\]"
    r"|<\|(?:begin|(?P<end>end))_of_thought\|>"
    r"|(?:<\|start\|>assistant)?<\|channel\|>(?:analysis|(?P<final>final))<\|message\|>"
    r"|(?P<details><details(?:\s[^<>]{0,500})?>\s{0,20}(?:<summary[^<>]{0,200}>.{0,200}?</summary>)?)"
    r"|(?P<fence>```(?:think(?:ing)?|thoughts?|reasoning) {0,9}\n)"
)
_ENDS = {"details": "</details>", "fence": "```"}
# A tag that is talked about: in quotes, or a word among words.
_BEFORE_MENTION = re.compile(r"(?:[`'\"“«(]|[^\W\d] )$")
_AFTER_MENTION = re.compile(r"[`'\"”»).,]| [^\W\d]|(?:[을를이가은는와과]|로) ")
# Thinking with no tags, at the start of a reply: an agent's steps, or a quoted block.
_UNTAGGED = re.compile(
    r"\W*(?:thought|reasoning)\**:\**(?P<steps>.*?)\n\W{0,8}(?:final )?answer\**:\**"
    r"|[\s>*_]*(?:thinking|reasoning)(?:\.\.\.|…)[ *_]*\n(?P<quoted>\n?(?:>[^\n]*\n)+)",
    re.DOTALL,
)
_WORD = re.compile(r"\w")


class Thinking(NamedTuple):
    """Where a thinking block stands."""

    whole: Span  # with its tags
    thought: Span
    is_open: bool = False


def thinking_blocks(folded: str) -> Iterator[Thinking]:
    """In order. A closing tag with no opening one ends a block that began with the reply."""
    position = 0
    if untagged := _UNTAGGED.match(folded):
        yield Thinking(untagged.span(), untagged.span(untagged.lastgroup or 0))
        position = untagged.end()
    is_first = not untagged
    while tag := _TAG.search(folded, position):
        position = tag.end()
        if _is_mention(tag) or (tag["details"] and not _is_about_thought(tag[0])):
            continue
        if _closes(tag):
            start = 0 if is_first and _WORD.search(folded, tag.end()) else tag.start()
            block = Thinking((start, tag.end()), (start, tag.start()))
        else:
            block = _block(tag)
        yield block
        position, is_first = block.whole[1], False


def _closes(tag: re.Match[str]) -> bool:
    return tag.lastgroup in ("slash", "bracket_slash", "end", "final")


def _is_mention(tag: re.Match[str]) -> bool:
    before = _BEFORE_MENTION.search(tag.string, max(0, tag.start() - 2), tag.start())
    return bool(before and _AFTER_MENTION.match(tag.string, tag.end()))


def _is_about_thought(opening: str) -> bool:
    return bool(lexicon.pattern("thought_title", lexicon.LANGUAGES).search(opening))


def _block(opening: re.Match[str]) -> Thinking:
    folded, start, inside = opening.string, opening.start(), opening.end()
    if ending := _ENDS.get(opening.lastgroup or ""):
        if (end := folded.find(ending, inside)) >= 0:
            return Thinking((start, end + len(ending)), (inside, end))
    else:
        nested: list[str] = []  # such as a reflection inside the thinking
        for tag in _TAG.finditer(folded, inside):
            if _closes(tag) and not (nested and nested.pop() == tag[0].replace("/", "")):
                return Thinking((start, tag.end()), (inside, tag.start()))
            if not _closes(tag) and tag[0] != opening[0]:
                nested.append(tag[0])
    return Thinking((start, len(folded)), (inside, len(folded)), is_open=True)
