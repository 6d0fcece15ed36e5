"""What is known of a stem: how telling it is, what means the same, and what excludes it."""

import gzip
from collections import defaultdict
from functools import cache, lru_cache

from ragcheck.text import lexicon
from ragcheck.text.words import listed_stem, script_of

SYNONYM = 0.85
AXES = ("cost", "need", "can")
_LIGHT = 0.35


class _Meanings:
    def __init__(self, language: str) -> None:
        def listed(name: str) -> set[str]:
            return set(map(listed_stem, lexicon.word_list(language, name)))

        self.light = listed("light")
        self.beside_cost = listed("beside_cost")
        self.axis = {stem: axis for axis in AXES for stem in listed(axis)}
        self.spellings: dict[str, list[str]] = {}
        self.synonyms: defaultdict[str, set[str]] = defaultdict(set)
        self.contrasts: defaultdict[str, set[str]] = defaultdict(set)
        for line in lexicon.lines(language, "synonyms"):
            words = line.split()
            for stem in (group := set(map(listed_stem, words))):
                self.synonyms[stem] |= group
            for word in words[:3]:  # later words mean this only in some settings
                self.spellings.setdefault(listed_stem(word), words[:4])
        for axis in ("cost", "need"):
            for stem in (group := listed(axis)):
                self.synonyms[stem] |= group
        for line in lexicon.lines(language, "contrasts"):
            sides = [set(map(listed_stem, side.split())) for side in line.split("|")]
            for side in sides:
                for stem in side:
                    self.synonyms[stem] |= side
                    self.contrasts[stem] |= set().union(*sides) - side
        with gzip.open(lexicon.DATA / f"words_{language}.tsv.gz", "rt", encoding="utf-8") as table:
            self.rows = dict(row.split("\t", 1) for row in table if not row.startswith("#"))


@cache
def _meanings(language: str) -> _Meanings:
    return _Meanings(language)


def _of(stem: str) -> _Meanings:
    return _meanings(script_of(stem) or "en")


@lru_cache(maxsize=100_000)
def weight_of(stem: str) -> float:
    """From near 0 for a word that is everywhere, to 1 for a rare one."""
    meanings = _of(stem)
    row = meanings.rows.get(stem)
    weight = min(1.0, max(0.3, (7.2 - float(row[:3])) / 3)) if row else 1.0
    if len(stem) == 1 or "_" in stem:
        weight = min(weight, 0.6)
    return weight * _LIGHT if stem in meanings.light else weight


def is_common(stem: str) -> bool:
    """Whether it is an ordinary word of its language."""
    return stem in _of(stem).rows


@lru_cache(maxsize=100_000)
def axis_of(stem: str) -> str:
    return _of(stem).axis.get(stem, "")


def may_precede_cost(stem: str) -> bool:
    return stem in _of(stem).beside_cost


@lru_cache(maxsize=20_000)
def contrasts_of(stem: str) -> frozenset[str]:
    return frozenset(_of(stem).contrasts.get(stem, ()))


@lru_cache(maxsize=20_000)
def related(stem: str) -> dict[str, float]:
    """The stems that may stand for this one, itself included, each with how well, up to 1."""
    meanings = _of(stem)
    pairs = (pair.rpartition(":") for pair in meanings.rows.get(stem, "")[4:].split())
    found = {other: min(0.75, (int(cosine) - 30) / 60) for other, _, cosine in pairs}
    found.update(dict.fromkeys(meanings.synonyms.get(stem, ()), SYNONYM))
    for opposite in contrasts_of(stem):
        found.pop(opposite, None)
    found[stem] = 1.0
    return found


def synonyms_of(stem: str) -> list[str]:
    """Listed words of the same meaning, as they are written."""
    return [word.replace("_", " ") for word in _of(stem).spellings.get(stem, ())]


@lru_cache(maxsize=20_000)
def pieces_of(stem: str) -> tuple[str, ...]:
    """What a stem shares with its compounds and derivatives."""
    if script_of(stem) != "ko":
        return (stem[:5],) if len(stem) >= 5 and stem[0] != "#" else ()
    root = stem.removesuffix("다")
    return tuple(root[index : index + 2] for index in range(len(root) - 1))
