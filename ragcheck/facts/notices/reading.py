"""What is measured of a reply to tell whether it is a notice, or breaks off with one."""

import re
from collections.abc import Sequence, Set
from dataclasses import dataclass
from functools import cached_property

from ragcheck.facts.logistic import Signals
from ragcheck.facts.notices.terms import terms_of
from ragcheck.facts.rules.learned import saturating
from ragcheck.facts.rules.reply_kind import Act, acts_of
from ragcheck.text.layout import sentences_in, split_sentences
from ragcheck.text.lexicon import pattern
from ragcheck.text.meaning import contrasts_of, related, weight_of
from ragcheck.text.normal import fold, languages_in
from ragcheck.text.words import stems

_OPENING = 500  # characters: a notice shows what it is within these
_LONGEST_ENDING = 200
_ENDINGS = 4
_WHOLE_STATEMENT, _MOSTLY = 4, 0.6  # stems, and their share
_BY_CHANCE = 0.15  # a share of stems
_EARLIER = 1000  # characters that an ending is compared with
_ASIDE = re.compile(
    r"[\[({⚠❌❗]|(?:…|\.\.\.) ?(?=\w)|\b[A-Z][A-Za-z]*(?:Error|Exception)\b|\bE(?:rror|RROR):"
)
# Where a stream may have added its error in mid-sentence. Korean has no capitals, so there it is any word
# but the last, or the one after a topic: "X는 중단되었습니다" says that X has stopped, and not the bot.
_RUN_ON = re.compile(
    r"(?:(?<=[a-zа-я\d,])|(?<=[a-zа-я\d,] ))(?=[A-ZА-Я][a-zа-я])"
    r"|(?<=[가-힣\d,] )(?<![은는] )(?=[가-힣]+\W+\w)"
)
_RUN_ONS = 10
_FINISHED = re.compile(r"(?:(?<!\.)[.!?。]|[다요죠][~.]*)\W*$")


@dataclass(frozen=True)
class Ending:
    """The last words of a reply, from a place where a failure's text could have been joined on."""

    place: int
    terms: Signals
    signals: Signals
    is_on_subject: bool  # a whole statement in the FAQ's own words, which no failure's text is


@dataclass(frozen=True)
class Reading:
    """`reply` is an answer part in NFC, and `expected` all that the right answer is known to say."""

    question: str
    expected: str
    reply: str

    @cached_property
    def terms(self) -> Signals:
        return terms_of(self.reply[:_OPENING], self._asked)

    @cached_property
    def subject_terms(self) -> Signals:
        """A question on errors or hours has answers that sound like notices."""
        return terms_of(f"{self.question[:_OPENING]} {self.expected[:150]}", frozenset())

    @cached_property
    def signals(self) -> Signals:
        opening = self.reply[:_OPENING]
        said, folded = set(stems(opening)), fold(opening)
        sentences = split_sentences(opening, folded)
        acts = acts_of(folded, sentences)
        first = next(
            (folded[s.start : s.end] for s, act in zip(sentences, acts, strict=True) if act is Act.STATES), ""
        )
        question, expected = set(stems(self.question)), set(stems(self.expected))
        return {
            "of_question": _share(said, question),
            "of_expected": _share(said, expected),
            "question_met": _share(question, said),
            "expected_met": _share(expected, said),
            "shared_with_question": saturating(_shared(said, question), 1.5),
            "shared_with_expected": saturating(_shared(said, expected), 1.5),
            "length": saturating(len(said), 12),
            "supposes": float(_supposes(first)),
            "declines": float(Act.DECLINES in acts),
            "hands_off": float(Act.HANDS_OFF in acts),
            "asks": float(Act.ASKS in acts),
        }

    @cached_property
    def endings(self) -> Sequence[Ending]:
        if self._ends_in_code:
            return []
        start = max(0, len(self.reply) - _LONGEST_ENDING)
        end = self.reply[start:]
        places = {sentence.start for sentence in split_sentences(end, fold(end))}
        places |= {found.end() if found[0][0] in "…." else found.start() for found in _ASIDE.finditer(end)}
        usable = [start + place for place in sorted(places) if place and any(map(str.isalpha, end[place:]))]
        return [self.ending_at(place) for place in usable[-_ENDINGS:]]

    @cached_property
    def run_ons(self) -> Sequence[Ending]:
        """Endings that begin inside a sentence, and are in none of the FAQ's words."""
        if self._ends_in_code:
            return []
        start = max(0, len(self.reply) - _LONGEST_ENDING // 2)
        places = [found.start() for found in _RUN_ON.finditer(self.reply, start)]
        return [
            self.ending_at(place)
            for place in places[-_RUN_ONS:]
            if not (self.is_finished_at(place) or self._is_consequence_at(place))
            and not self._goes_on_with_subject(stems(self.reply[place:]))
        ]

    def is_finished_at(self, place: int) -> bool:
        return bool(_FINISHED.search(self.reply[max(0, place - 40) : place]))

    def may_go_on_at(self, place: int) -> bool:
        """Whether the text from here may be the bot's own next sentence, or its next words."""
        is_run_on = any(ending.place == place for ending in self.run_ons)
        return self.is_finished_at(place) or (is_run_on and self._is_spaced_at(place))

    def ending_at(self, place: int) -> Ending:
        before, text = self.reply[max(0, place - 40) : place], self.reply[place:]
        said, earlier = set(stems(text)), set(stems(self.reply[max(0, place - _EARLIER) : place]))
        signals = {
            "ending_asked": _share(said, self._asked),
            "goes_on": _share(said, earlier),  # a failure's text has nothing to do with what it cuts off
            "supposes": float(_supposes(text)),
            "after_unfinished": float(not self.is_finished_at(place)),
            "own_line": float(before.rstrip(" ").endswith("\n")),
            "in_list": float(bool(re.search(r"(?:\n *(?:[-*•]|\d+[.)])|:\s*) *$", before))),
        }
        is_on_subject = len(said) >= _WHOLE_STATEMENT and signals["ending_asked"] >= _MOSTLY
        return Ending(place, terms_of(text, self._asked), signals, is_on_subject)

    @property
    def _ends_in_code(self) -> bool:
        """An error inside a block of code is being quoted."""
        return self.reply.rstrip().endswith("```")

    def _goes_on_with_subject(self, said: Sequence[str]) -> bool:
        return not self._asked.isdisjoint(said[:1]) or _share(set(said), self._asked) >= _BY_CHANCE

    def _is_consequence_at(self, place: int) -> bool:
        """In "if the file is larger, you get Upload Failed", the failure is what the answer describes."""
        if not self._is_spaced_at(place):
            return False
        before = self.reply[max(0, place - _LONGEST_ENDING) : place]
        return any(map(_supposes, sentences_in(before)[-1:])) or _supposes(self.reply[place:])

    def _is_spaced_at(self, place: int) -> bool:
        return self.reply[place - 1] == " "

    @cached_property
    def _asked(self) -> Set[str]:
        asked = {*stems(self.question), *stems(self.expected)}
        return asked.union(*map(contrasts_of, asked))


def _supposes(text: str) -> bool:
    """Whether it opens by speaking of a case, as in "If you see an error"."""
    folded = fold(next(iter(sentences_in(text)), ""))
    return bool(pattern("supposing", languages_in(folded)).search(folded))


def _shared(words: Set[str], others: Set[str]) -> float:
    def likeness(stem: str) -> float:
        if not others.isdisjoint(contrasts_of(stem)):  # "closed" answers "open"
            return 1.0
        return max((value for other, value in related(stem).items() if other in others), default=0.0)

    return sum(weight_of(stem) * likeness(stem) ** 2 for stem in sorted(words))


def _share(words: Set[str], others: Set[str]) -> float:
    total = sum(map(weight_of, sorted(words)))
    return _shared(words, others) / total if total else 0.0
