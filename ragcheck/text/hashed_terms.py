"""The offline embedder: a text's content words, numbers and letter groups, hashed into a fixed vector.

It sees shared words in any inflection or spacing, but no synonyms.
"""

import hashlib
import math
import re
import unicodedata
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cache, lru_cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from ragcheck.text.alphabetic import snowball_stem
from ragcheck.text.korean import analysed

DIMENSIONS = 1024

# Each term is spread over several places, so that no single collision makes two words look alike.
_PLACES = 4
_WEIGHTS = {
    "word": 1.0,
    "verb": 0.7,
    "number": 1.3,
    "negation": 1.0,
    "asking": 0.3,
    "letters": 0.3,
    "whole": 1.0,
}
_TOKEN = re.compile(
    r"(?P<number>\d+(?:[.,:]\d+)*)|(?P<korean>[가-힣]{1,64})"
    r"|(?P<unspaced>[\u0e00-\u0e7f\u3040-\u30ff\u3400-\u9fff]+)"
    r"|(?P<word>[^\W\d_가-힣\u0e00-\u0e7f\u3040-\u30ff\u3400-\u9fff]{1,64}(?:['’][a-z]{1,2}\b)?)"
)
_THOUSANDS_MARK = re.compile(r"(?<=\d)[, ](?=\d{3}(?!\d))")
_KOREAN_KINDS = {
    **dict.fromkeys(("NNG", "NNP", "NNBC", "NR", "XR", "UNKNOWN"), "word"),
    **dict.fromkeys(("VV", "VA", "VX", "VCN", "MAG"), "verb"),
}
_KOREAN_WORDS_AT_ONCE = 200

Term = tuple[str, str]  # its kind, and its text


def hashed_vectors(texts: Sequence[str]) -> NDArray[np.float32]:
    vectors = np.zeros((len(texts), DIMENSIONS), np.float32)
    for row, text in enumerate(texts):
        folded = unicodedata.normalize("NFKC", text).casefold().replace("ё", "е")
        counts = Counter(_terms(folded)) or Counter([("whole", folded.strip())])
        places: list[int] = []
        values: list[float] = []
        for (kind, term), count in counts.items():
            weight = _WEIGHTS[kind] * (1 + math.log(count))
            for place, sign in _places(kind, term):
                places.append(place)
                values.append(sign * weight)
        vectors[row] = np.bincount(places, values, DIMENSIONS)
    return vectors


@lru_cache(maxsize=20_000)
def _places(kind: str, term: str) -> tuple[tuple[int, int], ...]:
    digest = hashlib.blake2b(f"{kind}:{term}".encode(errors="replace"), digest_size=2 * _PLACES).digest()
    band = DIMENSIONS // _PLACES
    return tuple(
        (index * band + digest[2 * index] % band, 1 if digest[2 * index + 1] & 1 else -1)
        for index in range(_PLACES)
    )


def _terms(text: str) -> Iterator[Term]:
    korean = []
    for match in _TOKEN.finditer(_THOUSANDS_MARK.sub("", text)):
        token = match.group()
        if match.lastgroup == "korean":
            korean.append(token)
        elif match.lastgroup == "number":
            yield "number", token
        elif match.lastgroup == "unspaced":
            yield from (("word", pair) for pair in _groups(token, 2) or [token])
        else:
            yield from _word_terms(token.replace("’", "'"))
    for start in range(0, len(korean), _KOREAN_WORDS_AT_ONCE):
        yield from _korean_terms(" ".join(korean[start : start + _KOREAN_WORDS_AT_ONCE]))


def _word_terms(word: str) -> Iterator[Term]:
    if word in _words("negations") or word.endswith("n't"):
        yield "negation", ""
    elif (word := word.partition("'")[0]) in _words("asking"):
        yield "asking", word
    elif word not in _words("common"):
        stem = snowball_stem(word, "russian" if "а" <= word[0] <= "я" else "english")
        yield "word", stem
        yield from (("letters", group) for group in _groups(f"<{stem}", 4))


def _korean_terms(text: str) -> Iterator[Term]:
    for line in analysed(text):
        form, _, description = line.partition("\t")
        fields = description.split(",")
        tag = fields[0].partition("+")[0]
        if fields[4] == "Inflect":
            form = fields[7].partition("/")[0]
        if form in _words("asking"):
            yield "asking", form
        if tag not in _KOREAN_KINDS or form in _words("common") or form in _words("asking"):
            continue
        if form in _words("negations"):
            yield "negation", ""
            continue
        parts = [part.partition("/")[0] for part in fields[7].split("+")] if fields[4] == "Compound" else []
        yield from ((_KOREAN_KINDS[tag], part) for part in parts or [form] if len(part) > 1 or not parts)
        # The analyser may split one word in two ways; its syllables still match.
        yield from (("letters", group) for group in _groups(form, 2))


def _groups(text: str, size: int) -> list[str]:
    return [text[start : start + size] for start in range(len(text) - size + 1)]


@cache
def _words(name: str) -> frozenset[str]:
    lines = Path(__file__).with_name("hashed_terms.txt").read_text(encoding="utf-8").splitlines()
    return frozenset(word for line in lines if line.startswith(f"{name}:") for word in line.split()[1:])
