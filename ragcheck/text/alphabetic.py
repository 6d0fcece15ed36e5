"""English and Russian words: a stemmer, and the roles that the word lists give."""

import threading
from collections.abc import Callable
from functools import cache, lru_cache
from typing import Any

import Stemmer

from ragcheck.text import lexicon
from ragcheck.text.morphology import Role, Word

_LISTED_ROLES = {
    "conditions": Role.OPENS_CONDITION,
    "turns": Role.TURNS,
    "joins": Role.JOINS,
    "verbs": Role.VERB,
    "negators": Role.DENIES_NEXT,
    "local_negators": Role.DENIES_NEXT | Role.LOCAL,
}
_lock = threading.Lock()  # a stemmer serves one thread at a time
_stemmer = cache(Stemmer.Stemmer)


def snowball_stem(word: str, algorithm: str) -> str:
    with _lock:
        return str(_stemmer(algorithm).stemWord(word))


class Alphabetic:
    """`lemma` gives the form under which the lists hold a word, and whether it is a finite verb."""

    def __init__(self, language: str, algorithm: str, lemma: Callable[[str], tuple[str, bool]]) -> None:
        self._algorithm = algorithm
        self._lemma = lemma
        self._stop = frozenset(lexicon.word_list(language, "stop"))
        self._roles: dict[str, int] = {}
        for name, role in _LISTED_ROLES.items():
            for word in lexicon.word_list(language, name):
                self._roles[word] = self._roles.get(word, 0) | role
        denials = lexicon.table(language, "denials")
        self._denials = {self.stem(word): self.stem(denied) for word, denied in denials.items()}
        self._costs = set(map(self.stem, lexicon.word_list(language, "cost")))
        listed = [*self._stop, *self._roles, *lexicon.word_list(language, "need")]
        for name in ("synonyms", "contrasts"):
            listed += " ".join(lexicon.lines(language, name)).split()
        self.pairs = {
            (self.stem(first), self.stem(second)): self._listed(word, self.stem(word))
            for word in listed
            for first, joined, second in [word.partition("_")]
            if joined
        }

    def stem(self, word: str) -> str:
        if "_" in word:
            return "_".join(map(self.stem, word.split("_")))
        return snowball_stem(self._lemma(word)[0], self._algorithm)

    def read(self, word: str) -> Word:
        stem = self.stem(word)
        if stem in self._denials:
            denied = self._denials[stem]
            reach = Role.LOCAL if denied in self._costs else Role.DENIES_NEXT | Role.VERB
            return Word((denied,), Role.DENIES_ITSELF | Role.INHERENT | reach, stem)
        if word.endswith("n't"):
            return Word((), Role.DENIES_NEXT | Role.GRAMMAR | Role.VERB, stem)
        lemma, is_verb = self._lemma(word)
        found = self._listed(word if word in self._stop or word in self._roles else lemma, stem)
        return found._replace(roles=found.roles | Role.VERB) if is_verb else found

    def _listed(self, word: str, stem: str) -> Word:
        roles = self._roles.get(word, 0)
        if word in self._stop or roles & ~Role.VERB:
            return Word((), roles | Role.GRAMMAR, stem)
        return Word((stem,), roles, stem)


@cache
def english() -> Alphabetic:
    irregular = lexicon.table("en", "irregular")
    return Alphabetic("en", "english", lambda word: (irregular.get(word, word), False))


@cache
def russian() -> Alphabetic:
    import pymorphy3

    analyser: Any = pymorphy3.MorphAnalyzer()

    @lru_cache(maxsize=1024)
    def lemma(word: str) -> tuple[str, bool]:
        parse = analyser.parse(word)[0]
        return parse.normal_form.replace("ё", "е"), parse.tag.POS == "VERB"

    return Alphabetic("ru", "russian", lemma)
