"""`mode=check`: reports what is wrong with an FAQ, with no bot."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from ragcheck.cases.sources import locate
from ragcheck.core.context import Context
from ragcheck.core.errors import ExitStatus, InputError
from ragcheck.core.options import checked
from ragcheck.core.terminal import Terminal
from ragcheck.core.wording import counted, listed, shortened
from ragcheck.faq.check.faults import Fault, FaultKind, find_faults
from ragcheck.faq.reading import read_faq
from ragcheck.files.writing import write_json

REPORT = "faq-check.json"
_MOST_SHOWN = 20
_HEADINGS = {
    FaultKind.CONFLICT: "Same question, answers disagree: correct one, or a bot will quote either",
    FaultKind.EMPTY_ANSWER: "Empty answers: write them; until then they are not asked",
    FaultKind.ONLY_IMAGE: "Answers that are only an image: put them in words; until then they are not asked",
    FaultKind.ONLY_LINK: "Answers that are only a link: a bot has nothing to say but the link",
    FaultKind.DUPLICATE: "Duplicates: keep one, so that the next edit cannot miss a copy",
    FaultKind.UNCLEAR_TITLE: "Titles that make no sense without their category: name the subject",
}


def check(context: Context) -> int:
    settings, terminal = context.settings, context.terminal
    strict = checked(settings.config.get("strict", False), bool, "strict")
    path = locate(replace(settings, questions=None)).faq if settings.faq or settings.company else None
    if path is None:
        raise InputError("mode=check reads an FAQ. Name it with faq=FILE, or with a company that has one.")
    faq = read_faq(path, context)
    for note in faq.notes:
        terminal.say(note)
    faults = find_faults(faq.entries)
    by_kind = {kind: [fault for fault in faults if fault.kind is kind] for kind in FaultKind}
    for kind, found in by_kind.items():
        _show(terminal, _HEADINGS[kind], found)
    report = {
        "format_version": 1,
        "faq": str(path),
        "entries": len(faq.entries),
        "notes": faq.notes,
        "counts": {kind: len(found) for kind, found in by_kind.items()},
        "faults": [_as_json(fault) for fault in faults],
    }
    written = write_json(context.output_folder() / REPORT, report)
    terminal.say(
        f"\n{counted(len(faults), 'fault')} in {counted(len(faq.entries), 'entry')}. Report: {written}"
    )
    return ExitStatus.GATE_MISSED if strict and faults else ExitStatus.OK


def _show(terminal: Terminal, heading: str, faults: Sequence[Fault]) -> None:
    if not faults:
        return
    terminal.say(f"\n{heading} ({len(faults):,})", "bold")
    rows = (
        (
            listed([entry.place for entry in fault.entries], 4),
            "\n".join(list(dict.fromkeys(shortened(entry.question) for entry in fault.entries))[:2]),
            shortened(fault.detail, 120),
        )
        for fault in faults[:_MOST_SHOWN]
    )
    terminal.table(("Where", "Question", "Found"), rows)
    if len(faults) > _MOST_SHOWN:
        terminal.say(f"The report lists {len(faults) - _MOST_SHOWN:,} more.")


def _as_json(fault: Fault) -> dict[str, Any]:
    keys = ("place", "id", "topic", "question", "answer")
    entries = [{key: getattr(entry, key) for key in keys} for entry in fault.entries]
    return {"kind": fault.kind, "detail": fault.detail, "entries": entries}
