"""Which of an answer's values, codes and paths claim something. A step's number or an example does not."""

import re
from bisect import bisect_right
from collections import defaultdict
from functools import cached_property

from ragcheck.text import lexicon
from ragcheck.text.codes import find_codes
from ragcheck.text.enumerations import list_lengths
from ragcheck.text.layout import Sentence, split_sentences
from ragcheck.text.menu_paths import Step, menu_paths
from ragcheck.text.normal import Span, fold, languages_in, squeeze
from ragcheck.text.values import VAGUE, Value, find_values

_PROGRAM = re.compile(r"(?ms)^ *```.*?(?:^ *```|\Z)")
_CONTACTS = ("link", "email", "phone")
_COUNTED = (*VAGUE, "times", "people")
_PLACEHOLDER = re.compile(
    r"(?:^|@)(?:example|(?:your|my)-?(?:\w*(?:site|domain|store|company|name|brand))|domain)\."
    r"|^\d*(?:0{7}|12345678)$"
)
_IDIOM = re.compile(r"(?<![\d:])1 ?[:대] ?1(?!\d)|24 ?/ ?7|50 ?[/:] ?50|\d\ufe0f?\u20e3|(?<![\d-])0+(?:-0+)+")
_BEFORE_STEP = re.compile(r"(?:^|[\n|])[^\w\n]{0,8}\Z")
_AFTER_STEP = re.compile(r"[.)\]] |\.?\*{0,2} ?[|\n]|\.\d?[.*]")
_IN_A_NAME = re.compile(
    r"[a-z_][-.]?\d|[가-힣]{2}\d+(?![\d,.]?\d| ?[가-힣])|\d(?:-?[a-z]{1,2}\b|-[а-я]{1,2}\b|_)"
)
_LONGEST_LIST = 12
_MOST_BESIDE = 12
_SHORT_SENTENCE = 40  # characters; a shorter one is read with the one before it


class Answer:
    """A reply's answer, with the values, codes and menu paths in it."""

    def __init__(self, text: str, scale: float = 1.0) -> None:
        self.text = text
        self._folded = folded = _PROGRAM.sub(lambda block: " " * len(block[0]), fold(text))
        self._languages = languages_in(folded)
        self._sentences = split_sentences(text, folded) or [Sentence(0, len(text), 0)]
        self._starts = [sentence.start for sentence in self._sentences]
        values = find_values(folded, scale)
        self._taken = bytearray(len(text))
        for program in _PROGRAM.finditer(text):
            self._take(program.span())
        contacts = [v for v in values if v.dimension in _CONTACTS and self._take((v.start, v.end))]
        self.codes = [span for span in find_codes(text) if self._take(span)]
        self.paths = [steps for steps in menu_paths(text) if not self._taken[steps[-1].span[0]]]
        for idiom in _IDIOM.finditer(folded):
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
        opens_line = _BEFORE_STEP.search(self._folded, max(0, start - 9), start)
        is_step = (opens_line and _AFTER_STEP.match(self._folded, end)) or self._has(
            "before_step", start - 10, start
        )
        is_item = (
            start < self._sentences[self._index(start)].start
            or start >= self._sentences[self._index(start)].end
        )
        return not (is_step or is_item or self._follows("step", start))

    def is_claim(self, value: Value) -> bool:
        """Whether it matters that nothing supports the value."""
        if isinstance(value.amount, str):
            is_blank = _PLACEHOLDER.search(value.amount)
            return not is_blank and not self.is_example(value.start)
        written = self._folded[value.start : value.end]
        has_digits = any(map(str.isdigit, written))
        if value.dimension in _COUNTED:
            is_small = value.amount <= (1 if has_digits else _LONGEST_LIST)
            if is_small or _IN_A_NAME.search(self._folded, max(0, value.start - 2), value.end + 3):
                return False
        elif not value.amount or self._follows("weekly", value.start):
            return False
        elif lexicon.pattern("loose_value", self._languages).fullmatch(written):  # "a month", "24시간"
            return has_digits and bool(value.bound) and not self.is_example(value.start)
        return not self.is_example(value.start) and not self._follows("after_example", value.end)

    def is_example(self, position: int) -> bool:
        sentence = self._sentences[self._index(position)]
        heading = sentence.heading
        if heading and sentence.form != "prose" and self._has("example", heading.start, heading.end):
            return True
        is_asked = self._folded[sentence.start : sentence.end].endswith("?")
        return is_asked or self._has("example", sentence.start, position)

    def counts_a_list(self, value: Value) -> bool:
        return self._follows("list_count", value.start) or value.figure in self._list_lengths

    @cached_property
    def _list_lengths(self) -> set[int]:
        return list_lengths(self.text)

    def is_ordinal(self, value: Value) -> bool:
        return self._follows("ordinal", value.end)

    def is_supposed(self, value: Value) -> bool:
        start = max(self._sentences[self._index(value.start)].start, value.start - 50)
        return self._has("before_supposed", start, value.start) or self._follows("after_supposed", value.end)

    def beside(self, value: Value) -> list[Value]:
        """The other values of its sentence."""
        return [
            other
            for other in self._by_sentence[self._index(value.start)][:_MOST_BESIDE]
            if other is not value
        ]

    def figures_beside(self, value: Value) -> list[str]:
        """As they are written, if they have a unit."""
        others = (
            other for other in self.beside(value) if other.dimension not in VAGUE and other.key != value.key
        )
        return [self._folded[other.start : other.end] for other in others]

    def is_reckoned(self, value: Value) -> bool:
        sentence = self._sentences[self._index(value.start)]
        return self._has("reckoning", sentence.start, sentence.end)

    def is_rough(self, value: Value) -> bool:
        return self._has("roughly", value.start - 16, value.end + 6)

    def context_of(self, value: Value) -> str:
        """The words that tell what a value is about."""
        index = self._index(value.start)
        sentence = self._sentences[index]
        own = f"{self.text[sentence.start : value.start]} {self.text[value.end : sentence.end]}"
        around = [sentence.heading] if sentence.heading and sentence.form != "prose" else []
        if index and len(own) < _SHORT_SENTENCE:
            around.append(self._sentences[index - 1])
        return "\n".join([own, *(self.text[other.start : other.end] for other in around)])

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
