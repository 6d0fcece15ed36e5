"""Finds the things that a sentence lists, as in "신분증, 도장과 통장 사본을 가져오세요"."""

import re
from collections.abc import Iterator
from itertools import groupby

from ragcheck.text import lexicon
from ragcheck.text.korean import without_particles
from ragcheck.text.layout import Sentence, split_sentences
from ragcheck.text.morphology import Role
from ragcheck.text.normal import Span, fold
from ragcheck.text.words import WORD, is_attached, read_word

_CONJUNCTION = r"(?:및|또는|혹은|그리고|and|or|&|\+|и|или|а также)"
_JOINT = re.compile(
    rf"(?:,(?!\d{{3}})|[、;]) ?(?:{_CONJUNCTION} )?| {_CONJUNCTION} "
    r"| ?(?:[·ㆍ∘]|(?<!\d)/(?!/)) ?|(?P<particle>[와과]|이?나) "
)
_ASIDE = re.compile(r"(?<=\S) ?\([^()]{0,80}\)")
_PIECE = re.compile(r"[^\s*\[\]«»“”\"]+")
_WORD = re.compile(WORD)
_KOREAN_END = re.compile(r"[가-힣]+$")
_AND_SO_ON = re.compile(r"(?:등|중|etc)(?:[이은을의과도]|에서?|으로|입니다)?\.?")
_BEFORE_NUMBER = re.compile(r"(?:^|\n)[^\w\n]{0,16}\Z")
_AFTER_NUMBER = re.compile(r"[.)\]](?:[ *\n]|[^\W\d])|\.\d[.*]")
_STOPS = ".:!?()|—–-"
_ARTICLES = ("a", "an", "the", "your", "its", "their")
_LONGEST_ITEM = 6  # words


def listed_items(folded: str, start: int, end: int) -> Iterator[list[Span]]:
    """Each list of two items or more in a sentence. A list in brackets is one of its own."""
    sentence = folded[start:end]
    for aside in _ASIDE.finditer(sentence):
        yield from listed_items(
            folded, start + aside.start() + aside[0].index("(") + 1, start + aside.end() - 1
        )
    sentence = _ASIDE.sub(lambda aside: "\x02" * len(aside[0]), sentence)
    edges = [0, *(edge for joint in _joints(sentence) for edge in joint), len(sentence)]
    pieces = [
        [word.span() for word in _PIECE.finditer(sentence, *span)]
        for span in zip(edges[::2], edges[1::2], strict=True)
    ]
    for items in _lists(sentence, pieces):
        if len(items) == 2 and sentence[items[0][-1][1] : items[1][0][0]].lstrip("*").startswith((",", ";")):
            continue  # one comma parts two clauses more often than two things
        spans = [(item[0][0], item[0][0] + len(_bare(sentence[item[0][0] : item[-1][1]]))) for item in items]
        yield [(start + first, start + last) for first, last in spans]


def list_lengths(text: str) -> set[int]:
    """How many items each list of a text has, in a sentence or line by line."""
    folded = fold(text)
    sentences = split_sentences(text, folded)
    lengths = {len(items) for line in sentences for items in listed_items(folded, line.start, line.end)}

    def is_listed(sentence: Sentence) -> bool:
        is_bare = sentence.form == "prose" and folded[sentence.end - 1] not in ".:!?다요"
        return is_bare or sentence.form in ("item", "row")

    for is_list, run in groupby(sentences, is_listed):
        if is_list:
            lengths.add(len({sentence.line for sentence in run}))
    return lengths


def numbers_an_item(folded: str, number: Span) -> bool:
    """As "2" does in "Step 2", in "document 2", and in a line "2. Open the app"."""
    start, end = number
    if lexicon.pattern("before_step", lexicon.LANGUAGES).search(folded, max(0, start - 12), start):
        return True
    opens_line = _BEFORE_NUMBER.search(folded, max(0, start - 17), start)
    return bool(end - start <= 2 and opens_line and _AFTER_NUMBER.match(folded, end))


def _joints(sentence: str) -> Iterator[Span]:
    for joint in _JOINT.finditer(sentence):
        word = _KOREAN_END.search(sentence, max(0, joint.start() - 20), joint.end() - 1)
        if not joint["particle"] or (word and len(word[0]) == len(joint["particle"])):
            yield joint.span()
        elif word and without_particles(word[0]) == word[0].removesuffix(joint["particle"]):
            yield joint.span()  # "결과" and "하나" only end like it


def _lists(sentence: str, pieces: list[list[Span]]) -> Iterator[list[list[Span]]]:
    """The pieces at a list's two ends hold the rest of the sentence too."""
    first = 0
    for index, words in enumerate(pieces[1:], 1):
        if index < len(pieces) - 1 and _is_item(sentence, words):
            continue
        middle = [_without_article(sentence, item) for item in pieces[first + 1 : index]]
        longest = max([2, *map(len, middle)])
        opening, closing = _last_thing(sentence, pieces[first])[-longest:], _first_thing(sentence, words)
        if len(items := [item for item in (opening, *middle, closing[: longest + 1]) if item]) > 1:
            yield items
        first = index


def _roles(sentence: str, word: Span) -> int:
    """Those of its last letters, where a Korean particle stands."""
    runs = list(_WORD.finditer(sentence, *word))
    return read_word(runs[-1][0], is_attached(sentence, runs[-1].start())).roles if runs else 0


def _is_item(sentence: str, words: list[Span]) -> bool:
    if not 0 < len(words) <= _LONGEST_ITEM or any(sentence[end - 1] in ":." for _, end in words):
        return False
    ending = Role.VERB | Role.TOPIC | Role.ENDS_CLAUSE | Role.ENDS_PHRASE | Role.CLOSES_CONDITION
    return not any(_roles(sentence, word) & ending for word in words)


def _without_article(sentence: str, words: list[Span]) -> list[Span]:
    return words[1:] if len(words) > 1 and sentence[slice(*words[0])] in _ARTICLES else words


def _last_thing(sentence: str, words: list[Span]) -> list[Span]:
    for index in reversed(range(len(words))):
        if sentence[words[index][1] - 1] in _STOPS or _roles(sentence, words[index]) & (
            Role.GRAMMAR | Role.VERB
        ):
            return words[index + 1 :]
    return words


def _first_thing(sentence: str, words: list[Span]) -> list[Span]:
    words = _without_article(sentence, words)
    for index, word in enumerate(words):
        written, roles = sentence[slice(*word)], _roles(sentence, word)
        if roles & Role.VERB or written[0] in _STOPS or _AND_SO_ON.fullmatch(written):
            return words[:index]
        if roles & Role.GRAMMAR and written != "of":
            return words[: index + (_bare(written) != written.rstrip(_STOPS))]
        if written[-1] in _STOPS:
            return words[: index + 1]
    return words


def _bare(item: str) -> str:
    return without_particles(item.partition("\x02")[0].rstrip(_STOPS) or item)
