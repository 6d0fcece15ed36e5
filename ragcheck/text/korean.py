"""Korean words, by MeCab. Each is analysed alone, so it reads the same everywhere and can be cached."""

import re
import threading
from functools import cache
from typing import Any

from ragcheck.text import lexicon
from ragcheck.text.morphology import Role, Word

CAN, NEED, COST = "가능", "필요", "비용"
_HOST = "사과"  # stands in for the number or Latin word that a run of particles is attached to
_NOUNS = {"NNG", "NNP", "XR", "NR", "UNKNOWN"}
_NEGATIVE_VERBS = {"없", "않", "아니", "못하", "말", "안되"}
_NEGATIVE_PREFIXES = {"미", "비", "불", "무"}
_LOOSE_SUFFIXES = set("님들시후전중내별당적용상간분째씩쯤등때외만요")  # not part of the noun before them
_PARTICLES = set("이가은는을를의에과와로")
_LIKE_PARTICLES = {"가지고", "갖고", "데리고", "들고", "말고", "두고", "타고"}  # "with", "instead of"
_CONDITION_NOUNS = {"경우", "때", "시"}
_CONDITION_ENDINGS = ("면", "거든", "더라도")
_CLAUSE_ENDINGS = ("고", "며", "지만", "으나", "는데", "은데", "ᆫ데", "되", "고요", "구요", "데요")
_PHRASE_ENDINGS = ("니", "므로", "니까", "어서", "아서", "어도", "아도", "라도", "거나", "면서")
_LAST_WORD = re.compile(r"(?<![가-힣])[가-힣]{1,40}$")
_lock = threading.Lock()  # a tagger serves one thread at a time


@cache
def _tagger() -> Any:
    import mecab_ko

    return mecab_ko.Tagger()


@cache
def _lists() -> tuple[frozenset[str], frozenset[str], dict[str, str], frozenset[str]]:
    listed = " ".join(lexicon.lines("ko", "synonyms") + lexicon.lines("ko", "contrasts")).split()
    denials = lexicon.table("ko", "denials")
    nouns = (
        word
        for word in (*listed, *denials, *lexicon.word_list("ko", "cost"), *lexicon.word_list("ko", "light"))
        if word[-1] != "다"
    )
    return (
        frozenset(lexicon.word_list("ko", "stop")),
        frozenset(lexicon.word_list("ko", "adverbs")),
        denials,
        frozenset(noun for noun in nouns if len(noun) > 1),
    )


def analysed(text: str) -> list[str]:
    """MeCab's rows: a morpheme, a tab, and its features."""
    with _lock:
        return str(_tagger().parse(text)).splitlines()[:-1]


def morphemes(word: str) -> list[tuple[str, str]]:
    """Each morpheme with its tag, contractions undone."""
    found: list[tuple[str, str]] = []
    for row in analysed(word):
        surface, _, features = row.partition("\t")
        tag = features[: features.find(",")]
        if "+" in tag:
            parts = (part.split("/") for part in features.rpartition(",")[2].split("+"))
            found += ((part[0], part[1]) for part in parts if len(part) > 1)
        else:
            found.append((surface, tag))
    return found


def without_particles(text: str) -> str:
    """ "주문내역" for "주문내역에서", and "무료" for "무료입니다". A verb stays as it is."""
    word = _LAST_WORD.search(text)
    return text[: word.start()] + _noun_of(word[0]) if word else text


def _noun_of(word: str) -> str:
    if len(word) > 3 and word.endswith(
        ("에서", "으로", "까지", "부터")
    ):  # the analyser reads "쿠폰함" as a verb
        return word[:-2]
    parts = _parts(word, False)
    first = next((index for index, (_, tag) in enumerate(parts) if tag[0] == "J" or tag == "VCP"), len(parts))
    head = "".join(form for form, _ in parts[:first])
    is_noun = first and parts[first - 1][1].startswith(("N", "X", "U", "ETN")) and word.startswith(head)
    return head if is_noun else word


def read(word: str, attached: bool = False) -> Word:
    """`attached`: the word follows a number or a Latin word with no space, so it may be only particles."""
    if word in ("안", "못") and not attached:
        return Word((), Role.DENIES_NEXT | Role.DENIES_PREVIOUS | Role.GRAMMAR, word)
    if word in ("수", "수가", "수는", "수도") and not attached:
        return Word((CAN,), Role.GRAMMAR, word)
    stop, adverbs, denials, _ = _lists()
    parts = [(word, "NNG")] if word in denials and word[-1] != "다" else _parts(word, attached)
    stems, roles = _content(parts, adverbs)
    roles |= 0 if word in _LIKE_PARTICLES else _ending_roles(parts)
    if stems and f"{stems[-1]}되" in denials and any(form == "되" for form, _ in parts):
        stems[-1] += "되"  # 제한 is a limit, but 제한되다 is "cannot"
    if any(found in denials for found in stems):
        stems = [denials.get(found, found) for found in stems]
        if roles & Role.DENIES_PREVIOUS:  # "어렵지않다": the two denials cancel
            roles &= ~Role.DENIES
        else:
            roles |= (
                Role.DENIES_ITSELF | Role.INHERENT | (Role.LOCAL if COST in stems else Role.DENIES_PREVIOUS)
            )
            stems.sort(key=COST.__eq__)
    if roles & Role.DENIES and parts and (parts[-1][1] == "ETM" or parts[-1][0] == "없이"):
        roles |= Role.LOCAL
    return Word(tuple(found for found in stems if found not in stop), roles, word)


def _parts(word: str, attached: bool) -> list[tuple[str, str]]:
    if word[-1] in _PARTICLES and word[:-1] in _lists()[3] and not attached:
        return [(word[:-1], "NNG"), (word[-1], "JX")]
    if attached:
        parts = morphemes(_HOST + word)
        if parts[0][0] == _HOST:
            return parts[1:]
    parts = morphemes(f"{word}.")[:-1] if word.endswith(("요", "니다")) else morphemes(word)
    # A listed noun outranks the analyser, which cuts some in two and reads others as verbs.
    nouns = _lists()[3]
    noun = next((word[:end] for end in range(min(len(word), 7), 1, -1) if word[:end] in nouns), "")
    if not noun or not parts or (len(parts[0][0]) >= len(noun) and parts[0][1] in _NOUNS):
        return parts
    rest = _parts(word[len(noun) :], True) if word != noun else []
    return parts if len(parts[0][0]) > len(noun) else [(noun, "NNG"), *rest]


def _content(parts: list[tuple[str, str]], adverbs: frozenset[str]) -> tuple[list[str], int]:
    stems: list[str] = []
    roles = 0
    after_noun = False
    for index, (form, tag) in enumerate(parts):
        is_noun = tag in _NOUNS
        if form in _NEGATIVE_PREFIXES and index == 0 and len(parts) > 1 and parts[1][1] in _NOUNS:
            roles |= Role.DENIES_ITSELF | Role.LOCAL
            is_noun = False
        elif (form in _NEGATIVE_VERBS and tag[0] == "V") or form == "없이":
            roles |= Role.DENIES_PREVIOUS | Role.DENIES_ITSELF | Role.VERB
        elif form in ("안", "못") and tag == "MAG":
            roles |= Role.DENIES_PREVIOUS | Role.DENIES_ITSELF
        elif after_noun and form in _PARTICLES and index == len(parts) - 1:  # read as a noun by mistake
            roles |= Role.GRAMMAR
        elif (
            after_noun and len(form) == 1 and (is_noun or tag == "XSN") and form not in _LOOSE_SUFFIXES
        ) or (is_noun and after_noun and len(stems[-1]) == 1):
            stems[-1] += form
        elif is_noun or form in adverbs:
            stems.append(form)
        elif tag in ("VV", "VA"):
            stems.append(f"{form}다")
            roles |= Role.VERB
        elif tag == "VX":
            roles |= Role.VERB
        elif tag == "EC" and form.endswith("야"):
            stems.append(NEED)
        elif tag == "NNB" and form == "수":
            stems.append(CAN)
        if tag[0] in "JE":
            roles |= Role.GRAMMAR
        after_noun = is_noun and bool(stems)
    return stems, roles


def _ending_roles(parts: list[tuple[str, str]]) -> int:
    if not parts:
        return 0
    form, tag = parts[-1]
    head = next((form for form, tag in reversed(parts) if tag[0] != "J"), "")
    if head in _CONDITION_NOUNS or (tag[0] == "E" and form.endswith(_CONDITION_ENDINGS)):
        return Role.CLOSES_CONDITION
    if (
        tag == "EC"
        and (form == "나" or form.endswith(_CLAUSE_ENDINGS))
        and not form.endswith(("다고", "려고", "라고"))
    ):
        return Role.ENDS_CLAUSE
    if tag == "EC" and form.endswith(_PHRASE_ENDINGS):
        return Role.ENDS_PHRASE
    return Role.TOPIC if tag == "JX" and form in ("은", "는", "ᆫ") else 0
