"""What each language's analyser says about one written word."""

from typing import Final, NamedTuple


class Role:
    """Bit flags. Plain integers, since every word is tested for them and `IntFlag` is ten times slower."""

    GRAMMAR: Final = 1  # is, or ends in, a function word: running text has these, a list of keywords does not
    VERB: Final = 2
    DENIES_NEXT: Final = 4
    DENIES_PREVIOUS: Final = 8
    DENIES_ITSELF: Final = 16
    LOCAL: Final = 32  # the denial describes a thing ("without a card"), so its phrase stays affirmative
    OPENS_CONDITION: Final = 64
    CLOSES_CONDITION: Final = 128
    TURNS: Final = 256  # "but": a new clause starts at this word
    JOINS: Final = 512  # "and": a new clause may start at this word
    ENDS_CLAUSE: Final = 1024
    ENDS_PHRASE: Final = 2048
    INHERENT: Final = 8192  # the denial is part of its meaning: "free" is a denied "fee"
    TOPIC: Final = 4096  # marked as what the clause is about

    DENIES: Final = DENIES_NEXT | DENIES_PREVIOUS | DENIES_ITSELF


class Word(NamedTuple):
    """What an analyser found in one written word."""

    stems: tuple[str, ...]  # of its content; none for a function word
    roles: int = 0
    base: str = ""  # the stem, even of a function word, to find two-word expressions by
