"""Fits an expected answer and a reply of any length into what the entailment model can read at once."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from ragcheck.core.assessment import Assessment, FactCheck
from ragcheck.core.model import Case
from ragcheck.facts.model.clauses import Span, clause_spans
from ragcheck.facts.model.entailment import Pair
from ragcheck.text.embedding import embed

# In bytes, about four to a token in all three languages. Together they stay near the model's 512 tokens.
_QUESTION_BYTES = 300
_REFERENCE_BYTES = 900
_REPLY_BYTES = 900
_MOST_WINDOWS = 4
_MOST_CLAUSES = 200  # of a reply, beside those that the rules point to


@dataclass(frozen=True)
class Texts:
    """One reply and what it is read against."""

    question: str
    reference: str  # the expected answer, then any fact that it does not hold word for word
    reply: str
    facts: tuple[FactCheck, ...]
    reply_spans: tuple[Span, ...]

    @classmethod
    def of(cls, case: Case, reply: str, assessment: Assessment) -> "Texts":
        added = [check.fact for check in assessment.facts if check.fact not in case.expected]
        reference = "\n".join(filter(None, [case.expected, *added]))
        spans = clause_spans(reply)
        quotes = [check.reply_quote for check in assessment.facts] + [
            c.reply_quote for c in assessment.conflicts
        ]
        quoted = [_locate(quote, reply) for quote in quotes if quote and quote in reply]
        later = [span for span in spans[_MOST_CLAUSES:] if any(overlap(span, quote) for quote in quoted)]
        question = case.turns[-1] if case.turns else case.question
        return cls(
            _cut(question, _QUESTION_BYTES),
            reference,
            reply,
            assessment.facts,
            (*spans[:_MOST_CLAUSES], *later),
        )

    @property
    def clauses(self) -> list[str]:
        return [self.reply[start:end] for start, end in self.reply_spans]

    def span_of(self, check: FactCheck) -> Span:
        return _locate(check.fact, self.reference)


@dataclass(frozen=True)
class Window:
    """As much of an expected answer and a reply as the model reads at once."""

    pair: Pair
    reference_spans: Sequence[Span]  # where the pair's clauses stand in the whole texts
    reply_spans: Sequence[Span]


def windows_of(texts: Texts) -> list[Window]:
    """Usually one. A long expected answer is read in parts, each with the reply's nearest clauses."""
    parts = []
    for spans in _parts(texts.reference):
        facts = [check for check in texts.facts if any(overlap(texts.span_of(check), s) for s in spans)]
        if facts:
            parts.append((spans, facts))
    parts.sort(key=lambda part: -sum(check.weight for check in part[1]))
    windows = []
    for spans, facts in parts[:_MOST_WINDOWS]:
        reply_spans = _nearest_clauses(texts, facts)
        premise, premise_spans = _excerpt(texts.reference, spans, f"{texts.question} ", _REFERENCE_BYTES)
        hypothesis, hypothesis_spans = _excerpt(texts.reply, reply_spans, "", _REPLY_BYTES)
        windows.append(Window(Pair(premise, hypothesis, premise_spans, hypothesis_spans), spans, reply_spans))
    return windows


def overlap(first: Span, second: Span) -> int:
    return max(0, min(first[1], second[1]) - max(first[0], second[0]))


def _parts(text: str) -> Iterator[list[Span]]:
    part: list[Span] = []
    for span in clause_spans(text):
        if part and _size(text[part[0][0] : span[1]]) > _REFERENCE_BYTES:
            yield part
            part = []
        part.append(span)
    if part:
        yield part


def _nearest_clauses(texts: Texts, facts: Sequence[FactCheck]) -> list[Span]:
    """Each fact's nearest clause, then each one's second nearest, and so on while there is room."""
    if _size(texts.reply) <= _REPLY_BYTES:
        return list(texts.reply_spans)
    clauses = texts.clauses
    cosines = embed([check.fact for check in facts]) @ embed(clauses).T
    quoted = np.array(
        [[bool(c.reply_quote) and c.reply_quote in clause for clause in clauses] for c in facts]
    )
    chosen: dict[str, Span] = {}
    room = _REPLY_BYTES
    for index in np.argsort(-(cosines + quoted), axis=1, kind="stable").T.ravel():
        clause = clauses[index]
        if clause not in chosen and (not chosen or _size(clause) < room):
            chosen[clause] = texts.reply_spans[index]
            room -= _size(clause) + 1
    return sorted(chosen.values())


def _excerpt(text: str, spans: Sequence[Span], opening: str, limit: int) -> tuple[str, tuple[Span, ...]]:
    """`opening`, then the whole text if it fits and else only `spans`; and where the spans now stand."""
    if _size(text) <= limit:
        return opening + text, tuple((start + len(opening), end + len(opening)) for start, end in spans)
    moved = []
    for start, end in spans:
        moved.append((len(opening), len(opening) + end - start))
        opening += f"{text[start:end]} "
    return opening.rstrip(), tuple(moved)


def _locate(quote: str, text: str) -> Span:
    start = text.index(quote)
    return start, start + len(quote)


def _size(text: str) -> int:
    return len(text.encode(errors="replace"))


def _cut(text: str, limit: int) -> str:
    return text.encode(errors="replace")[:limit].decode(errors="ignore")
