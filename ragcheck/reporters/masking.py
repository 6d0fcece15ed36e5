"""A run with its personal data blanked out, for reports that will be shared."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import fields, is_dataclass, replace
from enum import Enum
from functools import cache
from typing import Any

from ragcheck.analysis.personal import CHECK_KEY, blank, check_digits, mask, personal_data
from ragcheck.core.messages import rewritten
from ragcheck.core.model import Evidence, Result
from ragcheck.core.outcome import Run

# Written by ragcheck, and full of digits that are nobody's.
_OWN_FIELDS = frozenset(
    {"started_at", "asked_at", "version", "rescored_from", "baseline", "status", "ruling"}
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

    def requote(evidence: Evidence) -> Evidence:
        return replace(
            evidence,
            expected_quote=_same_place(evidence.expected_quote, case.expected, hide),
            reply_quote=_same_place(evidence.reply_quote, reply.text, hide),
        )

    requoted = replace(
        result,
        evidence=tuple(map(requote, result.evidence)),
        scores={n: replace(s, evidence=tuple(map(requote, s.evidence))) for n, s in result.scores.items()},
    )
    hidden: Result = _each_text(requoted, hide_pieces_too)
    extra = {**hidden.case.extra, CHECK_KEY: check_digits(result)}
    return replace(
        hidden,
        case=replace(_each_text(case, hide), criteria=hidden.case.criteria, extra=extra),
        reply=replace(_each_text(reply, hide), screenshot="", trace=""),
    )


def _same_place(quote: str, text: str, hide: Callable[[str], str]) -> str:
    start = text.find(quote)
    return quote if start < 0 else hide(text)[start : start + len(quote)]


def _quoted_pieces(result: Result) -> re.Pattern[str] | None:
    """Parts of a number or address that a keyword or a reason may quote, and that no pattern knows alone."""
    texts = result.case.question, result.case.expected, result.reply.text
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
