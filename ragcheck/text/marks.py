"""Finds what stands inside a reply's sentences and is not said: citation marks and notation."""

import re
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from ragcheck.text import lexicon
from ragcheck.text.normal import Span

FILE_NAME = r"\.(?:pdf|docx?|md|txt|xlsx?|csv|pptx?|hwpx?|jsonl?)\b"
_TARGET = r"\([^()\s]{1,2000}(?: \"[^\"\n]{0,200}\")?\)"
_NUMBERS = r"[1-9]\d?(?: ?[,;–-] ?[1-9]\d?){0,9}"
_SUPERSCRIPTS = "[⁰¹²³⁴-⁹]"
_VENDORS_MARKS = (
    r"【[^【】\n]{0,80}†[^【】\n]{0,200}】|\ue200[^\ue200\ue201]{0,300}\ue201|##\d{1,3}\$\$|\[cite_start\]"
    r"|\bcite(?:turn\d{1,3}[a-z]{1,10}\d{1,3}){1,9}|<cit(?:e|ation)\b[^<>\n]{0,200}/>|\^\d{1,2}\^"
    r"|:?contentreference\[oaicite:\d{1,3}\]\{index=\d{1,3}\}"
)
_ENDS_PHRASE = re.compile(r"[ *_]{0,4}(?:$|[\n.,;:!?)|\\\[—–]|[^\w\s]{1,3} *(?:\n|$))")
_NEXT_WORD = re.compile(r" ([a-zа-я']{1,20})")
_LINE_OPENING = re.compile(r"(?:^|[\n|])[ *>#•-]{0,8}\Z")
_NAMING = ("named", "reference", "paged", "wiki", "site", "file")  # the groups of a mark that name a source

_ESCAPE = re.compile(r"\\\\|(\\)(?=[!-/:-@\[\]-`{-~]|\n)")
_MATH = re.compile(
    r"\\\((?P<inline>(?:[^\\\n]|\\[^()\n]){1,300})\\\)|\\\[(?P<display>(?:[^\\]|\\[^\[\]]){1,600})\\\]"
    r"|\$\$(?P<dollars>[^$]{1,600})\$\$"
    r"|(?<!\\)\$(?=[^$\n]{0,80}\\[a-z%])(?P<dollar>[^$\s][^$\n]{0,80})(?<![\s\\])\$(?!\d)"
)
_MATH_WRAPPER = re.compile(
    r"(\\(?:text(?:bf|it)?|math(?:bf|rm)|boxed)\{)[^{}]{0,200}(\})|(\{),(\})|(\\[,;!])"
)
_MATH_COMMAND = re.compile(r"\\[a-z]{2}|[=^]")
_PROSE = re.compile(r"[가-힣а-я]|[a-z]{3}")
# Tildes that trail a word ("감사합니다~~") or join a range strike nothing.
_STRUCK = re.compile(
    r"(?:(?<![\w~!?.^])|(?<=[가-힣])(?=~~[\d$₩]))~~(?![\s~^!])(?:[^~\n]|~(?!~)){1,500}(?<!\s)~~"
    r"|<(del|s|strike)>[^<\n]{1,500}</\1>"
)
_WRAPPER_TAG = re.compile(
    r"</?(?:answer|final_answer|response|details|summary|cite|sub|small)(?: [^<>\n]{0,200})?>"
    r"|<\|(?:end|return|im_end|\w{3,5}_of_solution)\|>"
)
# The two joiners have work to do in emoji and in other scripts.
_INVISIBLE = re.compile(
    "[\u200b\u200e\u200f\u2060\ufeff\u00ad]+|(?<![^ -~가-힣а-яА-Я])[\u200c\u200d]+",
)


class Cited(NamedTuple):
    """A span to cut from the answer, and the sources that it names."""

    whole: Span
    sources: tuple[Span, ...] = ()


@cache
def reference_pattern() -> str:
    """Documents that are named by number or by file, and nothing else: "FAQ 12번 참고", "see a.pdf, p. 4"."""
    counted, see, page = (
        lexicon.pattern_source(name, lexicon.LANGUAGES) for name in ("counted_source", "see", "page")
    )
    document = rf"(?:{counted})[ #№_-]{{0,3}}\d{{1,6}}번?|[^\s()\[\]/:]{{1,80}}{FILE_NAME}"
    one = rf"(?:{document})(?:,? \(?(?:{page}|score [\d.]{{1,6}})\)?)?"
    return rf"(?:(?:{see}):? )?{one}(?:[,;] ?(?:{one}|#?\d{{1,6}})){{0,9}}(?: (?:{see}))?"


@cache
def _mark() -> re.Pattern[str]:
    title = lexicon.pattern_source("source_title", lexicon.LANGUAGES)
    counted = lexicon.pattern_source("counted_source", lexicon.LANGUAGES)
    numbered = (
        rf"(?:{counted})[ :#№_-]{{0,3}}\d{{1,6}}(?:[,;] ?(?:{counted})?[ :#№_-]{{0,3}}\d{{1,6}}){{0,9}}"
    )
    see, page = (lexicon.pattern_source(name, lexicon.LANGUAGES) for name in ("see", "page"))
    body = r"(?:[^()\[\]\n]|\[[^\[\]\n]{0,200}\]|\([^()\n]{0,500}\)){1,300}"
    return re.compile(
        rf"{_VENDORS_MARKS}|\[\^[\w-]{{1,20}}\^?\](?:{_TARGET})?|<sup>\[?{_NUMBERS}\]?(?:{_TARGET})?</sup>(?<!m<sup>.</sup>)"
        rf"|[\[(【] ?(?:{title}) ?: ?(?P<named>{body})[\])】]"
        rf"|(?:\[\[{_NUMBERS}\]\]|\[(?:{_NUMBERS}|{numbered}|{title})\])(?P<target>{_TARGET})"
        rf"|\[\[{_NUMBERS}\]\]|【{_NUMBERS}】|[\[【]{numbered}[\]】]|\((?=faq|doc ?\d|source){numbered}\)"
        rf"|\((?=[^()\n]{{0,99}}(?:{see}|{page})|(?:{counted}) ?\d{{1,2}}\))"
        rf"(?P<reference>{reference_pattern()})\)"
        rf"|\[(?P<paged>[^\[\]\n]{{1,80}}, (?:{page}))\](?!\()|\[\[(?P<wiki>[^\[\]\n]{{1,80}}{FILE_NAME})\]\]"
        rf"|(?<=[.!?] )\((?P<site>\[[\w.-]{{3,80}}\]{_TARGET})\)"
        rf"|\[(?P<file>[^\[\]\n]{{1,80}}{FILE_NAME}(?:#page=\d{{1,4}})?)\](?= ?[.\[\n]|$)"
        rf"|(?:(?<=[가-힣.,!?%*])|(?<=[a-zа-я]{{3}})|(?<=[a-zа-я.] ))"
        rf"⁽?{_SUPERSCRIPTS}{{1,2}}(?:[,˒]{_SUPERSCRIPTS}{{1,2}}){{0,5}}⁾?"
        rf"|(?P<bare>\\?\[{_NUMBERS}\\?\])"
    )


def citation_marks(folded: str) -> Iterator[Cited]:
    """Each with the spaces before it, unless they still part two words."""
    last_end = -1
    for mark in _mark().finditer(folded):
        start, end = mark.span()
        if mark["bare"] and start != last_end and _is_content(folded, start, end):
            continue
        if mark["file"] and _is_pointed_at(folded, start):
            continue
        while start > 0 and folded[start - 1] == " " and not folded[end : end + 1].isalnum():
            start -= 1
        last_end = end
        if mark["target"]:
            yield Cited((start, end), ((mark.start("target") + 1, end - 1),))
        else:
            yield Cited((start, end), (mark.span(mark.lastgroup),) if mark.lastgroup in _NAMING else ())


def _is_pointed_at(folded: str, start: int) -> bool:
    """As in "press [1]" and "the limit is [3]"."""
    return bool(
        lexicon.pattern("before_content", lexicon.LANGUAGES).search(folded, max(0, start - 16), start)
    )


def _is_content(folded: str, start: int, end: int) -> bool:
    """A number in brackets may be a step, a key to press or an amount."""
    if _LINE_OPENING.search(folded, max(0, start - 9), start):
        return True
    if _is_pointed_at(folded, start) or lexicon.pattern("after_content", lexicon.LANGUAGES).match(
        folded, end
    ):
        return True
    if folded[start - 1] != " " or _ENDS_PHRASE.match(folded, end) or folded[start - 2] in ".,!?":
        return False
    word = _NEXT_WORD.match(folded, end)
    return word[1] not in _function_words() if word else folded[end].isalnum()


@cache
def _function_words() -> frozenset[str]:
    return frozenset(word for language in ("en", "ru") for word in lexicon.word_list(language, "stop"))


def notation(text: str, folded: str) -> Iterator[Span]:
    """Escapes, the delimiters of formulas, struck text and invisible characters. The spans may overlap."""
    yield from (found.span() for found in _INVISIBLE.finditer(text))
    yield from (found.span() for found in _WRAPPER_TAG.finditer(folded))
    yield from (found.span(1) for found in _ESCAPE.finditer(folded) if found[1])
    for struck in _STRUCK.finditer(folded):
        start, end = struck.span()
        yield start, end + (folded[start - 1 : start] in " \n" and folded[end : end + 1] == " ")
    for math in _MATH.finditer(folded):
        start, end = math.span(math.lastgroup or 0)
        if _MATH_COMMAND.search(folded, start, end) or not _PROSE.search(folded, start, end):
            yield from ((math.start(), start), (end, math.end()))
            for wrapper in _MATH_WRAPPER.finditer(folded, start, end):
                yield from (wrapper.span(group) for group in range(1, 6) if wrapper[group])
