"""A run with its personal data blanked out, for reports that will be shared."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import fields, is_dataclass, replace
from enum import Enum
from functools import cache
from typing import Any

from ragcheck.analysis.personal import CHECK_KEY, blank, check_digits, mask, personal_data
from ragcheck.core.messages import rewritten
from ragcheck.core.model import Claim, Evidence, Parts, Result
from ragcheck.core.outcome import Run
from ragcheck.reporters.evidence import evidence_of
from ragcheck.reporters.marking import Text
from ragcheck.text.normal import nfc

# Written by ragcheck, and full of digits that are nobody's.
_OWN_FIELDS = frozenset(
    {"started_at", "asked_at", "version", "rescored_from", "baseline", "status", "ruling", "grader"}
)
# Our own ids and a help centre's article numbers, which later runs are matched by.
_PLAIN_ID = re.compile(r"q-[0-9a-f]{10}\b|[A-Za-z_-]*[1-9]\d*$")
_SHORTEST_PIECE = 4


def masked(run: Run) -> Run:
    """Screenshots and traces are dropped, since they show the text as it was."""
    if is_masked(run):
        return run
    ids = dict.fromkeys(name for r in run.results for name in (r.case.id, r.case.entry_id))
    # Numbered, since two ids may look alike once they are masked.
    new_ids = {
        name: name if _PLAIN_ID.match(name) or mask(name) == name else f"{mask(name)}-{n}"
        for n, name in enumerate(ids, 1)
    }

    @cache
    def hide(text: str) -> str:
        return new_ids.get(text) or mask(text)

    heading: Run = _each_text(replace(run, results=()), hide)
    return replace(heading, results=tuple(_masked_result(result, hide) for result in run.results))


def masked_alike(runs: Sequence[Run], wanted: bool) -> list[Run]:
    """All are masked if one is, so that their questions still pair and a page that shows them stays safe."""
    return [masked(run) for run in runs] if wanted or any(map(is_masked, runs)) else list(runs)


def is_masked(run: Run) -> bool:
    return any(CHECK_KEY in result.case.extra for result in run.results)


def _masked_result(result: Result, hide: Callable[[str], str]) -> Result:
    case, reply = result.case, result.reply
    pieces = _quoted_pieces(result)

    def hide_pieces_too(text: str) -> str:
        return pieces.sub(lambda match: blank(match[0]), hide(text)) if pieces else hide(text)

    hidden: Result = _each_text(result, hide_pieces_too)
    extra = {**hidden.case.extra, CHECK_KEY: check_digits(result)}
    hidden = replace(
        hidden,
        case=replace(_each_text(case, hide), criteria=hidden.case.criteria, extra=extra),
        reply=replace(_each_text(reply, hide), screenshot="", trace=""),
    )
    has_changed = (hidden.reply.text, hidden.case.expected) != (reply.text, case.expected)
    hidden = _requoted(result, hidden) if pieces or has_changed else hidden
    return _with_source_requoted(result, hidden)


def _with_source_requoted(result: Result, hidden: Result) -> Result:
    """The stage's quote stays a part of its source, and may hold only half of a number too."""
    evidence, sources = result.stage_evidence, result.parts.sources
    if not (evidence and hidden.stage_evidence) or evidence.source not in range(len(sources)):
        return hidden
    assert evidence.source is not None
    start = sources[evidence.source].find(evidence.quote)
    quote = hidden.parts.sources[evidence.source][start : start + len(evidence.quote)]
    return (
        replace(hidden, stage_evidence=replace(hidden.stage_evidence, quote=quote)) if start >= 0 else hidden
    )


def _requoted(result: Result, hidden: Result) -> Result:
    """Cuts each quote anew from the masked text, since a quote may hold only half of a phone number."""
    reply = Text(result.reply.bot_text, result.parts)
    blanked = mask(reply.text)
    answer = mask(reply.answer_of(blanked))
    said = [(reply, blanked), (Text(reply.answer), answer), (Text(reply.text), blanked)]
    expected = [_with_mask(whole) for whole in (result.case.expected, *result.case.references)]

    def evidence(item: Evidence, otherwise: Evidence) -> Evidence:
        sources = [*([] if item.source else expected), _with_mask(item.expected_sentence)]
        return replace(
            otherwise,
            expected_quote=_cut(
                item.expected_quote, item.expected_sentence, sources, otherwise.expected_quote
            ),
            expected_sentence=_cut(item.expected_sentence, "", sources, otherwise.expected_sentence),
            reply_quote=_cut(item.reply_quote, item.reply_sentence, said, otherwise.reply_quote),
            reply_sentence=_cut(item.reply_sentence, "", said, otherwise.reply_sentence),
        )

    def claim(item: Claim, otherwise: Claim) -> Claim:
        return replace(
            otherwise,
            quote=_cut(item.quote, "", said, otherwise.quote),
            words=_cut(item.words, item.quote, said, otherwise.words),
            source_quote=_cut(item.source_quote, "", expected, otherwise.source_quote),
        )

    parts: Parts = _each_text(result.parts, mask)
    return replace(
        hidden,
        parts=replace(parts, answer=answer) if reply.answer == result.parts.answer else parts,
        claims=tuple(map(claim, result.claims, hidden.claims)),
        evidence=tuple(map(evidence, result.evidence, hidden.evidence)),
        scores={
            name: replace(score, evidence=tuple(map(evidence, result.scores[name].evidence, score.evidence)))
            for name, score in hidden.scores.items()
        },
    )


def _with_mask(text: str) -> tuple[Text, str]:
    return Text(text), mask(nfc(text))


def _cut(quote: str, sentence: str, texts: Sequence[tuple[Text, str]], otherwise: str) -> str:
    """The same place in the masked form of the first text that holds the quote."""
    for text, blanked in texts:
        span = text.find(quote, sentence)
        if span and len(span) == len(nfc(quote)) and (not sentence or text.find(sentence)):
            return blanked[span.start : span.stop]
    return otherwise


def _quoted_pieces(result: Result) -> re.Pattern[str] | None:
    """Parts of a number or address that a keyword or a reason may quote, and that no pattern knows alone."""
    case = result.case
    texts = (
        *(case.question, case.expected, *case.references, result.reply.text, result.parts.answer),
        *(item.expected_sentence for item in evidence_of(result)),
        *(claim.source_quote for claim in result.claims),
    )
    pieces = {piece for text in texts for found in personal_data(text) for piece in _pieces(found)}
    if not pieces:
        return None
    longest_first = "|".join(map(re.escape, sorted(pieces, key=len, reverse=True)))
    return re.compile(rf"(?<![A-Za-z0-9])(?:{longest_first})(?![A-Za-z0-9])", re.IGNORECASE)


def _pieces(found: str) -> Iterator[str]:
    parts = re.findall(r"[^\W_]+", found.partition("@")[0])
    return (piece for piece in (*parts, "".join(parts)) if len(piece) >= _SHORTEST_PIECE)


def _each_text(value: Any, change: Callable[[str], str]) -> Any:
    """Walks every field, so that one added to the model later is masked too."""
    if isinstance(value, str):
        return value if isinstance(value, Enum) else rewritten(value, change)
    if value is None or isinstance(value, int | float):
        return value  # most are, and the checks below are slow
    if isinstance(value, tuple | list):
        return type(value)(_each_text(item, change) for item in value)
    if isinstance(value, Mapping):
        return {key: _each_text(item, change) for key, item in value.items()}
    if is_dataclass(value) and not isinstance(value, type):
        names = (field.name for field in fields(value) if field.name not in _OWN_FIELDS)
        return replace(value, **{name: _each_text(getattr(value, name), change) for name in names})
    return value
