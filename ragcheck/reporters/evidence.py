"""What a result's evidence shows: the words that differ, the items that are missing, the claims invented."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from functools import cached_property

from ragcheck.core.knowledge import Document
from ragcheck.core.model import Cause, Claim, Evidence, Result
from ragcheck.core.outcome import Run
from ragcheck.reporters.marking import NOWHERE, Excerpt, Mark, Stretch, Text, overlap
from ragcheck.reporters.occurrences import occurrences_meant
from ragcheck.reporters.wording import Wording

GAPS = (Cause.CONDITION_UNMET, Cause.MISSING_KEYWORD)
_WRONG = ("contradicted", "forbidden")
# Under any other main cause the bot gave no answer, and all of the expected one is missing.
_ANSWERED = (*GAPS, Cause.CONTRADICTION, Cause.FORBIDDEN_CLAIM, Cause.UNSUPPORTED_CLAIM)

Titles = Mapping[str, str]  # the question of each entry's id
Line = tuple[str, Excerpt]  # with its label


@dataclass(frozen=True)
class Clash:
    """A contradiction, with the sentence of each side."""

    expected: Excerpt
    said: Excerpt
    source: str  # the entry or document that `expected` is from, if not the expected answer

    def lines(self, titles: Titles, t: Wording) -> list[Line]:
        if self.source in titles:
            name = t("evidence.entry", question=" ".join(titles[self.source].split()))
        else:
            name = self.source or t("evidence.faq")
        sides = (name, self.expected), (t("results.bot"), self.said)
        return [(label, excerpt) for label, excerpt in sides if excerpt.sentence]


class Shown:
    """One result's evidence, placed in its texts."""

    def __init__(self, result: Result) -> None:
        self._result = result
        self._expected, self._reply = Text(result.case.expected), Text(result.reply.bot_text, result.parts)
        self._evidence = evidence_of(result)

    @cached_property
    def clashes(self) -> list[Clash]:
        clashes = {
            (item.expected_quote, item.reply_quote, item.reply_sentence): Clash(
                _excerpt(item.expected_sentence, item.expected_quote, item.status, skips[0]),
                _excerpt(item.reply_sentence, item.reply_quote, item.status, skips[1]),
                self._other_source(item),
            )
            for item, skips in self._skips.items()
            if item.expected_quote or item.reply_quote
        }
        return list(clashes.values())

    def missed(self, evidence: Iterable[Evidence]) -> list[Evidence]:
        """What the reply got wrong is not told again as left out."""
        return [item for item in with_status(evidence, "missed") if not self._touches(item, *_WRONG)]

    def as_listed(self, evidence: Iterable[Evidence]) -> list[Evidence]:
        """A term that the reply holds only as its wrong words, as when two are swapped, is not found."""
        wrong = {self._spans[item][1] for item in self._skips if item.reply_sentence} - {NOWHERE}
        return [
            replace(item, status="contradicted")
            if item.status == "found" and self._spans[item][1] in wrong
            else item
            for item in evidence
        ]

    def lines(self, titles: Titles, t: Wording, most: int = 3) -> list[Line]:
        """The faults that count, at most `most` of each kind, for outputs that do not show both texts."""
        causes = self._result.causes
        if causes and causes[0] not in _ANSWERED:
            causes = tuple(cause for cause in causes if cause not in GAPS)
        lines = (line for cause in causes for line in self._lines(cause, titles, t, most))
        return list(dict.fromkeys(lines))

    def main_lines(self, titles: Titles, t: Wording) -> list[Line]:
        """The first fault in its sentence, unless the finding has quoted all of that."""
        lines = [line for cause in self._result.causes[:1] for line in self._lines(cause, titles, t, 1)]
        return lines if any(excerpt.sentence not in excerpt.words for _, excerpt in lines) else []

    def _lines(self, cause: Cause | str, titles: Titles, t: Wording, most: int) -> list[Line]:
        match cause:
            case Cause.CONTRADICTION:
                return [line for clash in self.clashes[:most] for line in clash.lines(titles, t)]
            case Cause.FORBIDDEN_CLAIM:
                excerpts = [
                    _excerpt(item.reply_sentence, item.reply_quote or item.label, item.status)
                    for item in self._with_status("forbidden")
                ]
            case Cause.UNSUPPORTED_CLAIM:
                excerpts = inventions(self._result)
            case _:
                excerpts = self._gaps() if cause in GAPS else []
        return [(t(f"evidence.{excerpt.status}"), excerpt) for excerpt in excerpts[:most]]

    def expected(self) -> list[tuple[str, list[Stretch]]]:
        return self._expected.drawn(Mark(self._spans[item][0], item.status) for item in self._marked)

    def reply(self) -> list[tuple[str, list[Stretch]]]:
        marks = [Mark(self._spans[item][1], item.status) for item in self._marked if item.status != "missed"]
        return self._reply.drawn((*marks, *self._invented))

    @cached_property
    def _spans(self) -> dict[Evidence, tuple[range, range]]:
        """Each item's place in the expected answer, and in the reply."""
        wrong = {
            item: (
                self._in_expected(item, expected),
                self._reply.find(item.reply_quote, item.reply_sentence, said),
            )
            for item, (expected, said) in self._skips.items()
        }
        taken = {said for _, said in wrong.values()}
        return {
            item: wrong.get(item) or (self._in_expected(item), self._in_reply(item, taken))
            for item in self._evidence
        }

    @cached_property
    def _skips(self) -> dict[Evidence, tuple[int, int]]:
        return {item: occurrences_meant(item) for item in self._with_status("contradicted")}

    @cached_property
    def _invented(self) -> list[Mark]:
        marks = []
        for claim in self._result.unsupported:
            sentence, words = self._reply.find(claim.quote), self._reply.find(claim.words, claim.quote)
            stand_out = overlap(sentence, words) and words != sentence
            marks.append(Mark(sentence, claim.status, words if stand_out else NOWHERE))
        return marks

    @cached_property
    def _marked(self) -> list[Evidence]:
        """Credit is often given to a whole sentence. If that holds a fault, only the fault is marked."""
        return [
            item
            for item in self._evidence
            if item.status in _WRONG
            or not (self._touches(item, *_WRONG) or (item.status == "found" and self._holds_a_fault(item)))
        ]

    def _holds_a_fault(self, found: Evidence) -> bool:
        expected, said = self._spans[found]
        lacking = (self._spans[item][0] for item in self._with_status("missed"))
        placed = {item.reply_quote for item in self._skips} - {""}
        return any(overlap(expected, span) for span in lacking) or any(
            overlap(said, self._reply.find(claim.words or claim.quote, claim.quote))
            for claim in self._result.claims
            if claim.status == "contradicted" and claim.words not in placed
        )

    def _touches(self, item: Evidence, *statuses: str) -> bool:
        others = (self._spans[other] for other in self._with_status(*statuses))
        return any(any(map(overlap, self._spans[item], spans)) for spans in others)

    def _in_expected(self, item: Evidence, skip: int = 0) -> range:
        """Nowhere for a quote of another text, even if the expected answer has the same words."""
        if self._other_source(item) or (
            item.expected_sentence and not self._expected.find(item.expected_sentence)
        ):
            return NOWHERE
        return self._expected.find(item.expected_quote, item.expected_sentence, skip)

    def _in_reply(self, item: Evidence, wrong: set[range]) -> range:
        """The same figure may be wrong in one place and right in another."""
        places = self._reply.find_all(item.reply_quote, item.reply_sentence)
        first = next(places, NOWHERE)
        return next((span for span in places if span not in wrong), first) if first in wrong else first

    def _other_source(self, item: Evidence) -> str:
        return "" if item.source in (self._result.case.id, self._result.case.entry_id) else item.source

    def _with_status(self, *statuses: str) -> list[Evidence]:
        return with_status(self._evidence, *statuses)

    def _gaps(self) -> list[Excerpt]:
        """One for each sentence, however many of its items are missing."""
        result = self._result
        causes = set(GAPS).intersection(result.causes)
        sentences: dict[str, list[str]] = {}
        for score in result.scores.values():
            for item in self.missed(score.evidence) if causes.intersection(score.causes) else ():
                words = item.expected_quote or item.label
                sentences.setdefault(item.expected_sentence or words, []).append(words)
        return [Excerpt(sentence, tuple(words), "missed") for sentence, words in sentences.items()]


def evidence_of(result: Result) -> list[Evidence]:
    scorers = (evidence for score in result.scores.values() for evidence in score.evidence)
    return list(dict.fromkeys((*result.evidence, *scorers)))


def with_status(evidence: Iterable[Evidence], *statuses: str) -> list[Evidence]:
    return [item for item in evidence if item.status in statuses]


def cited_entries(results: Iterable[Result], entries: Iterable[Document]) -> tuple[tuple[str, str], ...]:
    """For `RunInfo.cited`: an entry that was not asked has no result to name it by."""
    cited = {item.source for result in results for item in result.evidence}
    return tuple(
        {entry.name: entry.title for entry in entries if entry.name in cited and entry.title}.items()
    )


def entry_titles(run: Run) -> Titles:
    return dict(run.info.cited) | {result.case.id: result.case.question for result in run.results}


def inventions(result: Result) -> list[Excerpt]:
    """Each sentence that makes an unsupported claim, once, with its specific words."""
    sentences: dict[str, list[Claim]] = {}
    for claim in result.unsupported:
        sentences.setdefault(claim.quote, []).append(claim)
    return [
        Excerpt(quote, tuple(claim.words for claim in claims if claim.words) or (quote,), "unsupported")
        for quote, claims in sentences.items()
    ]


def _excerpt(sentence: str, words: str, status: str, skip: int = 0) -> Excerpt:
    return Excerpt(sentence or words, (words,), status, skip)
