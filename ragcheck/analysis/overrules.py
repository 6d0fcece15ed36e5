"""A person's decisions on verdicts: the JSON Lines file that the report saves, and its effect on results."""

import json
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from ragcheck.analysis.personal import CHECK_KEY, check_digits, mask
from ragcheck.core.characters import writable
from ragcheck.core.errors import InputError
from ragcheck.core.messages import message
from ragcheck.core.model import Cause, Overruling, Result, Verdict
from ragcheck.core.settings import Thresholds
from ragcheck.files.schemas import validate

FORMAT_VERSION = 1
_LARGEST_FILE = 200_000_000
_SAVE_AGAIN = "Save the decisions from the report again."

# The question, its further turns, the expected answer, the reply, and for masked text its check digits.
Subject = tuple[str, ...]


@dataclass(frozen=True)
class Overrule:
    """A person's verdict on one exact reply."""

    subject: Subject
    verdict: Verdict
    note: str = ""
    file: str = ""
    line: int = 0


def decision_row(result: Result) -> dict[str, Any]:
    """A line of the file, but for `verdict` and `note`. It is also a row of a replies file."""
    case = result.case
    row = {
        "format_version": FORMAT_VERSION,
        "id": case.id if result.repeat == 0 else f"{case.id}#{result.repeat + 1}",
        "question": case.question,
        "reference": case.expected,
        "answer": result.reply.text,
        "grader_verdict": (result.overruled or result).verdict,
    }
    optional = {
        "topic": case.topic,
        "turns": case.turns,
        "references": case.references,
        CHECK_KEY: case.extra.get(CHECK_KEY),
    }
    return row | {key: value for key, value in optional.items() if value}


def read_overrules(path: Path) -> list[Overrule]:
    try:
        if path.stat().st_size > _LARGEST_FILE:
            raise InputError(
                f"{path} is over {_LARGEST_FILE // 10**6} MB, too large for a file of decisions."
            )
        lines = path.read_text("utf-8-sig").split("\n")
    except OSError as error:
        raise InputError(
            f"{path} cannot be read: {error.strerror}. Set overrules= to the file that the report saved."
        ) from error
    except UnicodeDecodeError as error:
        raise InputError(f"{path} is not UTF-8 text. {_SAVE_AGAIN}") from error
    return [_overrule(line, path, n) for n, line in enumerate(lines, 1) if line.strip()]


def apply_overrules(
    results: Sequence[Result], overrules: Sequence[Overrule], thresholds: Thresholds | None = None
) -> tuple[list[Result], list[str]]:
    """The results, and a note for each decision that matched none. Of two on one reply, the later wins."""
    latest = {overrule.subject: order for order, overrule in enumerate(overrules)}
    any_masked = any(subject[-1] for subject in latest)
    used: set[Subject] = set()
    decided = []
    for result in results:
        subjects = [subject for subject in _subjects(result, any_masked) if subject in latest]
        used.update(subjects)
        if subjects:
            overrule = overrules[max(latest[subject] for subject in subjects)]
            decided.append(overruled_to(result, overrule.verdict, overrule.note, thresholds or Thresholds()))
        else:
            decided.append(result)
    notes: list[str] = [
        message("run.unused_decision", file=o.file, line=str(o.line), question=o.subject[0][:60])
        for o in overrules
        if o.subject not in used
    ]
    return decided, notes


def _overrule(line: str, path: Path, number: int) -> Overrule:
    place = f"{path}, line {number}"
    try:
        row = json.loads(line)
    except (ValueError, RecursionError) as error:
        raise InputError(f"{place} is not JSON. {_SAVE_AGAIN}") from error
    version = row.get("format_version") if isinstance(row, dict) else None
    if isinstance(version, int) and version > FORMAT_VERSION:
        raise InputError(f"{place} has format_version {version}, from a newer ragcheck. Upgrade to read it.")
    validate(row, "overrule", place, _SAVE_AGAIN)
    texts = row["question"], *row.get("turns", ()), row["reference"], row["answer"]
    subject = (*map(writable, texts), row.get(CHECK_KEY, ""))
    return Overrule(subject, Verdict(row["verdict"]), row.get("note", ""), str(path), number)


def _subjects(result: Result, masked_too: bool) -> list[Subject]:
    if result.reply.error:  # half a reply is not the reply that was judged
        return []
    texts = result.case.question, *result.case.turns, result.case.expected, result.reply.text
    subjects = [(*map(writable, texts), "")]
    if masked_too:
        subjects.append((*(writable(mask(text)) for text in texts), check_digits(result)))
    return subjects


def overruled_to(result: Result, verdict: Verdict, note: str, thresholds: Thresholds) -> Result:
    grader = result.overruled or result
    overruling = Overruling(grader.verdict, grader.score, note)
    decided = replace(result, sure=True, doubt="", risk=0.0, overruled=overruling)
    if verdict is result.verdict:
        return decided
    before, after = (message(f"verdict.{side}") for side in (grader.verdict, verdict))
    reason = message("reason.overruled", before=before, after=after)
    if verdict is Verdict.PASS:
        decided = replace(decided, stage=None, stage_evidence=None)
        return replace(decided, verdict=Verdict.PASS, score=1.0, causes=(), reason=reason, advice="")
    score = (thresholds.partial + thresholds.passing) / 2 if verdict is Verdict.PARTIAL else 0.0
    causes = result.causes if result.score is not None and result.causes else (Cause.LOW_SCORE,)
    return replace(decided, verdict=verdict, score=score, causes=causes, reason=reason)
