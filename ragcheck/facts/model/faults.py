"""Decides whether each line of a reply is supported, contradicted or unsupported, and by which words."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import dropwhile

import numpy as np

from ragcheck.core.assessment import CONTRADICTS, Conflict
from ragcheck.core.model import Case, Claim
from ragcheck.facts.differences import differing_words
from ragcheck.facts.model.lines import Line
from ragcheck.facts.model.shape import OfToken
from ragcheck.facts.model.suspects import Suspect
from ragcheck.facts.model.weighing import MODELS, line_signals
from ragcheck.facts.model.windows import Framer
from ragcheck.facts.specifics import Specific
from ragcheck.text.normal import Span, fold, overlap
from ragcheck.text.values import find_values

WRONG = 0.5  # from this chance on, a line that is not a contradiction is an unsupported claim
_SUPPORTED = 0.3  # the share of a line that its source holds
_DOUBTFUL = 0.25  # a line under this much suspicion is not called supported
_SHORTEST_CLAIM = 6  # tokens
_LOCATED = 0.3  # a conflict of the rules that is likely enough to say where the fault lies
_PLAIN, _PLAIN_IF_NOWHERE = 0.85, 0.7  # the second is for a value that no text holds
_NEARLY_AS_SUSPECT = 1.5  # log odds
_ONE_PHRASE = 20  # characters between two values
_EXACT_KINDS = ("contact", "link", "code")  # these cannot follow from anything
_REST_OF_WORD = re.compile(r"\w*(?:[.,:]\d\w*)*")


@dataclass(frozen=True, slots=True)
class Judged:
    """One line of a reply."""

    text: str
    wrong: float  # the chance that it is contradicted or invented
    contradicts: float
    claim: Claim | None = None  # None for a greeting, general advice and the like
    conflict: Conflict | None = None
    invention: Claim | None = None  # what is left of a conflict, if the reply is about something else


@dataclass(frozen=True, slots=True)
class _Source:
    line: Line
    document: str = ""  # if not the expected answer


def judged(suspect: Suspect, case: Case, reply: str, framer: Framer, has_whole_faq: bool) -> Judged:
    line = suspect.line
    signals = line_signals(suspect, has_whole_faq)
    contradicts = max(MODELS.probability("contradicts", signals), _plainly_wrong(suspect))
    is_claim = len(line.ids) >= _SHORTEST_CLAIM
    is_copied = is_claim and signals["copied"]
    wrong = max(contradicts, 0.0 if is_copied else MODELS.probability("wrong", signals))
    invented = [specific for specific in suspect.specifics if specific.found == "nowhere"]
    if any(specific.kind in _EXACT_KINDS for specific in invented):
        wrong = max(wrong, 0.9)
    sources = _sources(suspect, framer)
    if contradicts >= CONTRADICTS and sources:
        conflict = _conflict(suspect, sources, contradicts)
        name = conflict.source or case.id
        claim = Claim(line.text, "contradicted", name, conflict.expected_quote, conflict.reply_words)
        invention = _unsupported(suspect, invented, reply) if invented else None
        return Judged(line.text, wrong, contradicts, claim, conflict, invention)
    if wrong >= WRONG:
        return Judged(line.text, wrong, contradicts, _unsupported(suspect, invented, reply))
    if is_claim and wrong < _DOUBTFUL and not invented:
        return Judged(line.text, wrong, contradicts, _supported(line.text, sources, case))
    return Judged(line.text, wrong, contradicts)


def _supported(said: str, sources: dict[_Source, float], case: Case) -> Claim | None:
    for source in sorted(sources, key=sources.__getitem__, reverse=True):
        if sources[source] >= _SUPPORTED and not _has_other_values(source.line.text, said):
            return Claim(said, "supported", source.document or case.id, source.line.text)
    return None


def _has_other_values(source: str, said: str) -> bool:
    """Such a line states the same of something else, however alike its words are."""
    own, given = (find_values(fold(text)) for text in (source, said))
    return bool(own and given) and not any(a.equals(b) for a in own for b in given)


def _plainly_wrong(suspect: Suspect) -> float:
    """The rules' chance of a wrong value, where they need no model. It hardly sees a sign or a point."""
    conflict = suspect.by_rules
    least = _PLAIN_IF_NOWHERE if suspect.signals["nowhere"] else _PLAIN
    return (
        conflict.probability if conflict and conflict.kind == "value" and conflict.probability >= least else 0
    )


def _unsupported(suspect: Suspect, invented: Sequence[Specific], reply: str) -> Claim:
    line = suspect.line
    if invented:
        words = reply[slice(*_invented_span(suspect.specifics))]
    else:
        words = _words(line, _suspect_span(suspect))
    return Claim(line.text, "unsupported", words=words if words in line.text else "")


def _invented_span(specifics: Sequence[Specific]) -> Span:
    """The first invented value, with those that follow closely. What is true between two is not marked."""
    first, *rest = dropwhile(lambda specific: specific.found != "nowhere", specifics)
    end = first.end
    for specific in rest:
        if specific.found != "nowhere" or specific.start - end > _ONE_PHRASE:
            break
        end = max(end, specific.end)
    return first.start, end


def _sources(suspect: Suspect, framer: Framer) -> dict[_Source, float]:
    """The lines that were read beside this one, each with the share of it that they hold."""
    window = suspect.reading.window
    sources = [_Source(line) for line in window.expected]
    excerpts = (*window.excerpts, *window.found_for(suspect.line))
    sources += [_Source(excerpt.line, excerpt.document.name) for excerpt in excerpts]
    shares = framer.shares(suspect.line.grams, [source.line for source in sources])
    return dict(zip(sources, shares.tolist(), strict=True))


def _conflict(suspect: Suspect, sources: dict[_Source, float], chance: float) -> Conflict:
    said, by_rules = suspect.line.text, suspect.by_rules
    span = _suspect_span(suspect)
    is_located = (
        by_rules and by_rules.probability >= _LOCATED and _stands_at(by_rules.reply_words, said, span)
    )
    if by_rules and (is_located or _plainly_wrong(suspect)):
        clause = by_rules.reply_quote if by_rules.reply_quote in said else said
        return replace(by_rules, probability=chance, reply_quote=clause, signals={})
    source = max(sources, key=lambda source: sources[source] + _disputed(suspect, source))
    right, given = differing_words(source.line.text, said)
    if given == said or not _stands_at(given, said, span):
        right, given = "", _words(suspect.line, span)
    kind = "value" if any(map(str.isdigit, given)) and any(map(str.isdigit, right)) else "meaning"
    return Conflict(kind, chance, source.line.text, said, {}, right, given, source.document)


def _disputed(suspect: Suspect, source: _Source) -> float:
    """How far the model takes this line of the expected answer to be contradicted, from 0 to 1."""
    tokens = suspect.reading.expected.get(source.line)
    return 0.0 if tokens is None else float(1 / (1 + np.exp(-tokens[:, OfToken.DISPUTED].max())))


def _suspect_span(suspect: Suspect) -> Span:
    """The whole words around the most suspect token, as far as their tokens are nearly as suspect."""
    line = suspect.line
    odds = suspect.tokens[:, [OfToken.CONTRADICTS, OfToken.INVENTED]].max(axis=1)
    first = last = int(odds.argmax())
    is_suspect = odds >= min(odds[first] - _NEARLY_AS_SUSPECT, 0)
    while is_suspect[max(0, first - 2) : first].any():
        first -= 1
    while is_suspect[last + 1 : last + 3].any():
        last += 1
    start, end = line.spans[first][0] - line.start, line.spans[last][1] - line.start
    while 0 < start < len(line.text) and line.text[start - 1 : start + 1].isalnum():
        start -= 1
    rest = _REST_OF_WORD.match(line.text, end) if line.text[end - 1 : end].isalnum() else None
    return start, rest.end() if rest else end


def _words(line: Line, span: Span) -> str:
    return line.text[slice(*span)].strip(" *.,")


def _stands_at(words: str, text: str, span: Span) -> bool:
    return bool(words) and any(overlap(found.span(), span) for found in re.finditer(re.escape(words), text))
