"""The documents that a bot retrieved, line by line, and how much of a text each line holds."""

import html
import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import groupby

from ragcheck.facts.rules.alignment import CLOSE
from ragcheck.text.layout import Sentence, split_sentences
from ragcheck.text.meaning import related
from ragcheck.text.normal import fold, languages_in
from ragcheck.text.passage import read_passage
from ragcheck.text.tokens import FREE, Token
from ragcheck.text.values import VAGUE, find_values
from ragcheck.text.words import script_of, stems

_LONGEST_READ = 200_000  # characters of one source
_ADDRESS = re.compile(
    r"(?:https?://|www\.)\S+|(?<!\S)\S{1,300}\.(?:pdf|docx?|hwpx?|xlsx?|pptx?|csv|txt|md|html?|jsonl?)\b"
)
_STATEMENT_END = re.compile(
    r"(?:[^\W\d_]{2}[.!。]|[\d%)][.!]|[니한된있없이는]다|[어아해세에예돼려가와져]요)\W*$"
)
_TAG = re.compile(
    r"(?i)</?(?:(?P<block>p|div|br|h[1-6]|li|[uod]l|d[td]|tr|table|section|article|blockquote)"
    r"|a|b|i|u|em|strong|span|font|mark|code|img|t[dh]|thead|tbody)(?:\s[^<>]{0,500})?/?>"
)
_BLANK_LINE = re.compile(r"[^\n]*\n\s*\n")
_OF_A_PLACE = ("date", "link", "year", *VAGUE)  # a title may name a year, a version or a page
_LONGEST_SECTION = 60  # lines
_LONGEST_TITLE = 16  # words
_LONGEST_NAME = 6  # words, of a title with an amount in it, or of one in the middle of a source
_SHORTEST_STATEMENT = 3
_MOST_REMEMBERED = 32  # texts that one line was searched for


@dataclass(frozen=True, slots=True, eq=False)
class Line:
    """A sentence, list item, table row or heading of a source."""

    written: str  # as it stands in the source
    text: str  # without HTML
    folded: str
    stems: frozenset[str]
    _held: dict["Sought", frozenset[int]] = field(default_factory=dict)

    @staticmethod
    def of(written: str) -> "Line":
        text = html.unescape(_TAG.sub(lambda tag: " " * tag[0].lower().startswith("</t"), written))
        return Line(written, text, fold(text), frozenset(stems(text)))

    def held(self, sought: "Sought") -> frozenset[int]:
        """The positions of the tokens that it holds."""
        if sought not in self._held:
            if len(self._held) > _MOST_REMEMBERED:
                self._held.clear()
            self._held[sought] = frozenset(n for n, token in enumerate(sought.tokens) if self.holds(token))
        return self._held[sought]

    def holds(self, token: Token) -> bool:
        if token.stem == FREE:  # it is said in words, which only a whole reading finds
            return any(own.stem == FREE for own in Sought.of(self.text).tokens)
        if token.value:
            return any(map(token.value.equals, _values(self.folded)))
        if script_of(token.stem) == "ko" and len(token.stem) > 1 and token.stem in self.folded:
            return True  # inside a compound
        return not self.stems.isdisjoint(_synonyms(token.stem))


@dataclass(frozen=True, slots=True, eq=False)
class Sought:
    """The words of a text, each once."""

    tokens: Sequence[Token]
    weight: float  # of them all: a rare word has about 1

    @staticmethod
    @lru_cache(maxsize=4096)
    def of(text: str, *, with_values: bool = True) -> "Sought":
        every = read_passage(text, skip_markup=True).tokens
        tokens = list({token.stem: token for token in every if with_values or not token.value}.values())
        return Sought(tokens, sum(token.weight for token in tokens))

    @property
    def figures(self) -> list[Token]:
        """The amounts, periods and times that have a unit."""
        values = (token for token in self.tokens if token.stem != FREE)
        return [token for token in values if token.value and token.value.dimension not in ("link", *VAGUE)]

    def share_in(self, lines: Sequence[Line]) -> float:
        """From 0 to 1."""
        held = sorted({position for line in lines for position in line.held(self)})
        return sum(self.tokens[position].weight for position in held) / self.weight if self.weight else 0.0


@dataclass(slots=True, eq=False)
class Section:
    """The lines of a source from one title, heading or question to the next."""

    titles: list[Line]
    lines: list[Line]

    def around(self, line: Line, reach: int = 1) -> list[Line]:
        index = self.lines.index(line)
        return self.lines[max(0, index - reach) : index + reach + 1]


@lru_cache(maxsize=256)  # a bot retrieves the same documents again and again
def sections_of(source: str) -> list[Section]:
    text = _without_tags(source)
    sentences = split_sentences(text, fold(text))
    sections = [Section([], [])]
    for _, on_one_line in groupby(sentences, lambda sentence: sentence.line):
        row = list(on_one_line)
        lines = [Line.of(source[sentence.start : sentence.end]) for sentence in row]
        section = sections[-1]
        if row[-1] is not sentences[-1] and _is_title(text, row):
            if section.lines:
                # A document's own title still names the subject of what stands under a lower heading.
                sections.append(Section(sections[0].titles[:1] if row[0].form == "heading" else [], []))
            sections[-1].titles += lines
        else:
            if len(section.lines) >= _LONGEST_SECTION:
                sections.append(Section(list(section.titles), []))
            sections[-1].lines += lines
    return [section for section in sections if section.lines]


def _without_tags(source: str) -> str:
    """All else keeps its place, so that a line can be quoted from the source."""
    return _TAG.sub(lambda tag: ("\n" * bool(tag["block"])).rjust(len(tag[0])), source[:_LONGEST_READ])


def _is_title(text: str, row: Sequence[Sentence]) -> bool:
    """A Markdown heading, or a question or bare name on a line of its own above a paragraph."""
    start, end = text.rfind("\n", 0, row[0].start) + 1, row[-1].end
    line = fold(text[start:end])
    if row[0].form == "heading" and line.lstrip().startswith("#"):
        return not _states(line)
    opens_paragraph = not start or not text[text.rfind("\n", 0, start - 1) + 1 : start].strip()
    if row[0].form != "prose" or line.rstrip("* ").endswith(":"):
        return False
    if _is_question(line):
        return opens_paragraph or not _BLANK_LINE.match(text, end)
    leads_on = len(line.split()) <= _LONGEST_NAME and not _BLANK_LINE.match(text, end)
    return opens_paragraph and (leads_on or not start) and not carries_text(line)


def carries_text(source: str) -> bool:
    """Whether it is more than a title, a file's name or a link."""
    text = _ADDRESS.sub(" ", _without_tags(source))
    folded = fold(text)
    sentences = [folded[line.start : line.end].strip() for line in split_sentences(text, folded)]
    told = [sentence for sentence in sentences if not _is_question(sentence)]
    return sum(len(sentence.split()) for sentence in told) > _LONGEST_TITLE or any(map(_states, told))


def _states(sentence: str) -> bool:
    """It ends as a statement does, or gives an amount, like "Delivery: $3" and unlike "30-day returns"."""
    words = len(sentence.split())
    if _STATEMENT_END.search(sentence):
        return words >= _SHORTEST_STATEMENT or (words > 1 and languages_in(sentence)[0] != "en")
    amounts = [value for value in _values(sentence) if value.dimension not in _OF_A_PLACE]
    is_told = words > _LONGEST_NAME or len(amounts) > 1 or ":" in sentence or "|" in sentence
    return words > 1 and any(
        is_told or (value.start > 1 and (value.bound or len(sentence[value.end :].split()) < 2))
        for value in amounts
    )


def _is_question(folded: str) -> bool:
    return folded.rstrip(" *\"'”»)]").endswith(("?", "나요", "까요", "인가요"))


_values = lru_cache(maxsize=4096)(find_values)


@lru_cache(maxsize=4096)
def _synonyms(stem: str) -> frozenset[str]:
    return frozenset((stem, *(other for other, likeness in related(stem).items() if likeness >= CLOSE)))
