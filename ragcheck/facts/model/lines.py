"""Cuts a text into lines for the model: sentences, list items and table rows, as its tokens."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

from tokenizers import Tokenizer

from ragcheck.facts.retrieval import Grams, grams_of
from ragcheck.text.layout import Sentence, split_sentences
from ragcheck.text.normal import Span, fold, language_of, overlap, squeeze
from ragcheck.text.values import Value, find_values

UNKNOWN_TOKEN = 3  # the ids below it frame the input, so no text may spell them
LONGEST_LINE = 96  # tokens
# Emphasis, pictures and the paths of links cost many tokens. Links are compared exactly, elsewhere.
_UNREAD = re.compile(
    r"[*`\ufe0f\u200b-\u200d\ud800-\udfff\U0001f000-\U0001faff☀-➿]+|__+"
    r"|(?<=\])\(https?://[^)\s]{0,2000}\)|https?://(?:www\.)?|(?<=\.[a-z]{2})/[!-'*-~]{12,}|(?<=\.[a-z]{3})/[!-'*-~]{12,}"
)
_RESPELT = ("clock", "duration", "money")
_KIND_OF_DAY = re.compile("business|working|calendar|영업|рабоч|календарн|банковск", re.IGNORECASE)
# Alone in a cell, or after a label, such a picture is the answer. Elsewhere it is a bullet.
_TICK = re.compile(
    r"[|:] {0,9}(?P<mark>(?P<yes>[✅✔✓☑⭕])|[❌✖✗✘❎🚫])(?=\ufe0f? {0,9}(?:\||$))", re.MULTILINE
)
_NO_AND_YES = {"ko": ("불가", "가능"), "ru": ("нет", "да")}

_Token = tuple[int, Span]
_Spellings = dict[int, tuple[int, str]]  # by a value's start: its end, and how it is read


@dataclass(frozen=True, eq=False)
class Line:
    """A sentence, or a piece of a very long one."""

    text: str
    start: int  # in the whole text, like `spans`
    ids: tuple[int, ...]
    spans: tuple[Span, ...]  # of each token; empty for a full stop that was added
    read: str  # its sentence as the model reads it
    read_spans: tuple[Span, ...]  # of each token, in `read`
    grams: Grams
    heading: "Line | None" = None

    @property
    def end(self) -> int:
        return self.start + len(self.text)

    def overlaps(self, span: Span) -> bool:
        return overlap((self.start, self.end), span)


class LineCutter:
    """Holds the model's tokenizer."""

    def __init__(self, tokenizer_file: Path) -> None:
        self._tokenizer = Tokenizer.from_file(str(tokenizer_file))
        self._tokenizer.no_truncation()
        self._full_stop, self._colon = (self._tokenizer.token_to_id(mark) or 0 for mark in ".:")
        self.lines_of = lru_cache(maxsize=512)(self._lines_of)

    def _lines_of(self, text: str, spelt_like: str = "") -> tuple[Line, ...]:
        """A value that `spelt_like` holds too is read as it spells it, since the model is weak at values."""
        spellings = _ticks(text) | (_spellings(text, spelt_like) if spelt_like else {})
        lines: list[Line] = []
        by_sentence: dict[int, Line] = {}
        for sentence in split_sentences(text, fold(text)):
            heading = by_sentence.get(sentence.heading.start) if sentence.heading else None
            letters = list(_letters(text, sentence, spellings))
            read = "".join(letter for letter, _ in letters)
            runs = list(_runs(self._tokens(read, sentence)))
            for tokens in runs:
                ids, read_spans = zip(*tokens, strict=True)
                spans = tuple(_in_text(span, letters) for span in read_spans)
                grams = grams_of(text[spans[0][0] : spans[-1][1]])
                # What is not read, such as a link's path, still belongs to its line.
                start = sentence.start if tokens is runs[0] else min(spans[0][0], lines[-1].end)
                quote = text[start : sentence.end if tokens is runs[-1] else spans[-1][1]]
                lines.append(Line(quote, start, ids, spans, read, read_spans, grams, heading))
                by_sentence.setdefault(sentence.start, lines[-1])
        return tuple(lines)

    def _tokens(self, read: str, sentence: Sentence) -> list[_Token]:
        encoded = self._tokenizer.encode(read, add_special_tokens=False)
        tokens = [
            (max(token, UNKNOWN_TOKEN), span)
            for token, span in zip(encoded.ids, encoded.offsets, strict=True)
        ]
        if tokens and read.rstrip()[-1:] not in ".!?:|":  # the tokenizer drops line breaks
            end = tokens[-1][1][1]
            tokens.append((self._colon if sentence.form == "heading" else self._full_stop, (end, end)))
        return tokens


def _in_text(span: Span, letters: list[tuple[str, Span]]) -> Span:
    start, end = span
    last = letters[end - 1][1][1]
    return (letters[start][1][0] if start < end else last), last


def _letters(text: str, sentence: Sentence, spellings: _Spellings) -> Iterator[tuple[str, Span]]:
    """Each letter that the model reads, with what it stands for in the text."""
    unread = _UNREAD.finditer(text, sentence.start, sentence.end)
    skipped = {place for match in unread for place in range(*match.span())}
    skipped -= {place for place in skipped if place in spellings}
    for place in range(sentence.start, sentence.end):
        end, spelling = spellings.get(place, (place + 1, text[place]))
        if place not in skipped:
            yield from ((letter, (place, min(end, sentence.end))) for letter in spelling)
            skipped.update(range(place, end))


def _runs(tokens: list[_Token]) -> Iterator[list[_Token]]:
    count = -(-len(tokens) // LONGEST_LINE)
    return (tokens[len(tokens) * run // count : len(tokens) * (run + 1) // count] for run in range(count))


def _ticks(text: str) -> _Spellings:
    words = _NO_AND_YES.get(language_of(text), ("no", "yes"))
    return {tick.start("mark"): (tick.end("mark"), words[bool(tick["yes"])]) for tick in _TICK.finditer(text)}


def _spellings(text: str, model: str) -> _Spellings:
    """Such as "16시" for "오후 4시", and "7일" for "일주일"."""
    usual: dict[str, str] = {}
    for value in find_values(fold(model)):
        spelling = model[value.start : value.end]
        if _is_plain(value, spelling):
            usual.setdefault(value.key, spelling)
    spellings = {}
    for value in find_values(fold(text)):
        written, spelling = text[value.start : value.end], usual.get(value.key, "")
        is_inflected = squeeze(spelling)[:4] == squeeze(written)[:4]
        if spelling and written not in model and not is_inflected and _is_plain(value, written):
            spellings[value.start] = value.end, spelling
    return spellings


def _is_plain(value: Value, written: str) -> bool:
    """Its spelling says no more and no less than its amount: not "5 business days", nor a bare "7시"."""
    has_unit = not written[-1].isdigit()
    is_open = value.dimension == "clock" and value.other is not None
    return value.dimension in _RESPELT and has_unit and not is_open and not _KIND_OF_DAY.search(written)
