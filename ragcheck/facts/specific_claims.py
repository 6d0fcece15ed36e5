"""Which of an answer's values, codes and paths claim something. A step's number or an example does not."""

import re
from bisect import bisect_right
from collections import defaultdict
from functools import cached_property

from ragcheck.facts.derivation import Cue
from ragcheck.text import lexicon
from ragcheck.text.codes import find_codes
from ragcheck.text.enumerations import list_lengths, numbers_an_item
from ragcheck.text.layout import Sentence, split_sentences
from ragcheck.text.menu_paths import Step, menu_paths
from ragcheck.text.normal import Span, fold, languages_in, squeeze
from ragcheck.text.values import VAGUE, Value, find_values

# What the customer is not told: a block of code, an image's address, the styles and entities of HTML.
_UNSAID = re.compile(
    r"(?ms)^ *```.*?(?:^ *```|\Z)|!\[[^\]\n]{0,200}\]\([^)\n]{0,2000}\)|<img [^<>]{0,2000}>"
    r"|&#x?\w{1,6};|\b(?:style|class|width|height|colspan|rowspan)=\"[^\"<>]{0,500}\""
)
_NOT_AN_ADDRESS = re.compile(r"[\w-]+\.[A-Z]\w*")  # "ASP.NET", or a lost space: "Thanks.Me too"
_NETWORK = re.compile(r"(?<![\d.])[2-6]G(?![A-Za-z])")  # not grams
_CONTACTS = ("link", "email", "phone")
_COUNTED = (*VAGUE, "times", "people")
_PLACEHOLDER = re.compile(
    r"(?:^|@)(?:(?:your|my)-?\w*(?:site|domain|store|company|name|brand)|domain)\."
    r"|^(?:(?:name|user\w*|you\w*|me|e?mail|id|abc|test|(?:john|jane|hong|ivan)[\w.]*)@)?example\.\w+$"
    r"|^\d*0{7}$"
)
_IDIOM = re.compile(r"(?<![\d:])1 ?[:대] ?1(?!\d)|24 ?/ ?7|50 ?[/:] ?50|\d\ufe0f?\u20e3|(?<![\d-])0+(?:-0+)+")
_BEFORE_ROW_NUMBER = re.compile(r"(?:^|\n)[^\w\n]{0,8}\Z")
_AFTER_ROW_NUMBER = re.compile(r"\.?\*{0,2} ?[|\n]")
_PARAGRAPH_END = re.compile(r"\S *\n *\n")
_BEFORE_IN_A_NAME = re.compile(r"[a-z_][-.]?\Z")
_IN_A_NAME = re.compile(
    r"(?<=[가-힣]{2})\d+(?![\d,.]?\d| ?[가-힣])"
    r"|(?!\d\d+k\b)[\d.]+(?:-?[a-z]{1,2}\b|-[а-я]{1,2}\b|_|\([a-z]\))"
)
_COUNTED_THING = re.compile(r"[-* ]{0,4}(?:more |or more )?([a-zа-я]{1,4}|[가-힣])")
_LONGEST_LIST = 12
_MOST_BESIDE = 12
_SHORT_SENTENCE = 40  # characters; a shorter one is read with the one before it


def counted(folded: str, value: Value) -> str:
    """How the word after a bare number begins. Korean counters are all alike: "2개" may be "두 병"."""
    if value.dimension == "count":
        return value.dimension
    thing = _COUNTED_THING.match(folded, value.end)
    return thing[1] if thing else ""


class Answer:
    """A reply's answer, with the values, codes and menu paths in it."""

    def __init__(self, text: str, scale: float = 1.0) -> None:
        self.text = text
        self._folded = folded = _UNSAID.sub(lambda block: " " * len(block[0]), fold(text))
        self._languages = languages_in(folded)
        self._sentences = split_sentences(text, folded) or [Sentence(0, len(text), 0)]
        self._starts = [sentence.start for sentence in self._sentences]
        values = find_values(folded, scale)
        self._taken = bytearray(len(text))
        for unsaid in _UNSAID.finditer(text):
            self._take(unsaid.span())
        contacts = [v for v in values if v.dimension in _CONTACTS and self._take((v.start, v.end))]
        contacts = [v for v in contacts if not _NOT_AN_ADDRESS.fullmatch(text, v.start, v.end)]
        self.codes = [span for span in find_codes(text) if self._take(span)]
        self.paths = [steps for steps in menu_paths(text) if not self._taken[steps[-1].span[0]]]
        for idiom in (*_IDIOM.finditer(folded), *_NETWORK.finditer(text)):
            self._take(idiom.span())
        figures = [value for value in values if not self._taken[value.start] and value.dimension != "code"]
        self.values = [*contacts, *figures]
        self._by_sentence: defaultdict[int, list[Value]] = defaultdict(list)
        for value in figures:
            self._by_sentence[self._index(value.start)].append(value)

    def _take(self, span: Span) -> bool:
        """Whether the span was still free."""
        start, end = span
        if any(self._taken[start:end]):
            return False
        self._taken[start:end] = b"\x01" * (end - start)
        return True

    def _has(self, name: str, start: int, end: int) -> bool:
        return bool(lexicon.pattern(name, self._languages).search(self._folded, max(0, start), end))

    def _follows(self, name: str, position: int) -> bool:
        return bool(lexicon.pattern(name, self._languages).match(self._folded, position))

    def _index(self, position: int) -> int:
        return max(0, bisect_right(self._starts, position) - 1)

    def may_be_claim(self, value: Value) -> bool:
        """Not the number of a step, nor a word such as "한 번"."""
        if value.is_idle:
            return False
        if value.dimension not in VAGUE:
            return True
        start, end = value.start, value.end
        opens_row = _BEFORE_ROW_NUMBER.search(self._folded, max(0, start - 9), start)
        sentence = self._sentences[self._index(start)]
        return not (
            numbers_an_item(self._folded, (start, end))
            or (opens_row and end - start <= 2 and _AFTER_ROW_NUMBER.match(self._folded, end))
            or not sentence.start <= start < sentence.end
            or self._follows("step", start)
        )

    def is_claim(self, value: Value, displaces: bool) -> bool:
        """Whether it matters that nothing supports the value.

        "Two" or "a month" is often only a way of speaking, unless it `displaces` an expected figure.
        """
        if self.is_example(value.start) or self._follows("after_example", value.end):
            return False
        if value.dimension in _CONTACTS:
            return not _PLACEHOLDER.search(str(value.amount))
        if self.is_asked(value.start):
            return False
        if isinstance(value.amount, str):  # a date
            return bool(value.bound) or not self._is_supposed(value)
        written = self.written(value)
        has_digits = any(map(str.isdigit, written))
        if value.dimension in _COUNTED:
            is_small = value.amount <= (1 if has_digits else _LONGEST_LIST)
            return (displaces or not is_small) and not self._is_in_a_name(value)
        if not value.amount or self._follows("weekly", value.start):
            return False
        is_loose = lexicon.pattern("loose_value", self._languages).fullmatch(written)
        is_period = self._has("before_period", value.start - 10, value.start) or self._follows(
            "after_period", value.end
        )
        return not is_loose or displaces or (has_digits and bool(value.bound or is_period))

    def _is_in_a_name(self, value: Value) -> bool:
        before = _BEFORE_IN_A_NAME.search(self._folded, max(0, value.start - 2), value.start)
        return bool(before or _IN_A_NAME.match(self._folded, value.start))

    def is_example(self, position: int) -> bool:
        sentence = self._sentences[self._index(position)]
        above = sentence.heading
        is_under = above and not _PARAGRAPH_END.search(self._folded, above.end, sentence.start)
        heading = self._folded[above.start : above.end] if above and is_under else ""
        example = lexicon.pattern("example", self._languages)
        return bool(
            example.search(self._folded[sentence.start : position])
            or (sentence.form != "prose" and example.search(heading))
            or lexicon.pattern("example_title", self._languages).search(heading)
        )

    def is_asked(self, position: int) -> bool:
        """In a question to the customer. An offer may be worded as one, and still claims something."""
        sentence = self._sentences[self._index(position)]
        text = self._folded[sentence.start : sentence.end]
        return text.endswith("?") and not lexicon.pattern("offer", self._languages).search(text)

    def counts_a_list(self, value: Value) -> bool:
        return self._follows("list_count", value.start) or value.figure in self._list_lengths

    @cached_property
    def _list_lengths(self) -> set[int]:
        return list_lengths(self.text)

    def cues(self, value: Value) -> Cue:
        """The reasons that the words around a figure give for its being worked out."""
        sentence = self._sentences[self._index(value.start)]
        found = {
            Cue.RECKONED: self._has("reckoning", sentence.start, sentence.end),
            Cue.DOUBLED: self._has("doubling", sentence.start, sentence.end),
            Cue.YEARLY: self._has("yearly", sentence.start, sentence.end),
            Cue.ROUGH: self._has("roughly", value.start - 16, value.end + 6),
            Cue.ORDINAL: self._follows("ordinal", value.end),
            Cue.SUPPOSED: self._is_supposed(value),
        }
        return Cue(sum(cue.value for cue, is_there in found.items() if is_there))

    def _is_supposed(self, value: Value) -> bool:
        start = max(self._sentences[self._index(value.start)].start, value.start - 50)
        return self._has("before_supposed", start, value.start) or self._follows("after_supposed", value.end)

    def beside(self, value: Value) -> list[Value]:
        """The other values of its sentence, but for the other end of its range."""
        others = self._by_sentence[self._index(value.start)][:_MOST_BESIDE]
        return [other for other in others if other.key != value.key and other is not value.other_end]

    def written(self, value: Value) -> str:
        return self._folded[value.start : value.end]

    def counted(self, value: Value) -> str:
        return counted(self._folded, value)

    def context_of(self, value: Value) -> str:
        """The folded words that tell what a value is about."""
        index = self._index(value.start)
        sentence = self._sentences[index]
        own = f"{self._folded[sentence.start : value.start]} {self._folded[value.end : sentence.end]}"
        around = [sentence.heading] if sentence.heading and sentence.form != "prose" else []
        if index and len(own) < _SHORT_SENTENCE:
            around.append(self._sentences[index - 1])
        return "\n".join([own, *(self._folded[other.start : other.end] for other in around)])

    def name_of(self, step: Step) -> str:
        """As it is compared: without spacing and case, and without a word such as "menu"."""
        name = self._folded[slice(*step.span)]
        name = squeeze(lexicon.pattern("menu_word", self._languages).sub("", name) or name)
        # A Russian name is declined along with the sentence.
        return (
            name[:-2]
            if len(name) > 5 and "а" <= name[-1] <= "я" and " " not in self.text[slice(*step.span)]
            else name
        )
