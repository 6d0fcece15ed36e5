"""test-rag-report.html: a run, for the person who mends the bot."""

import shlex
from base64 import b64encode
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from ragcheck.analysis.overrules import decision_row
from ragcheck.analysis.priorities import demand_scale, what_to_mend
from ragcheck.analysis.questions import badness, by_question
from ragcheck.core.components import Reporter
from ragcheck.core.context import Context
from ragcheck.core.folders import REPORT, shown
from ragcheck.core.model import Result
from ragcheck.core.outcome import Run
from ragcheck.reporters import charts
from ragcheck.reporters.evidence import entry_titles
from ragcheck.reporters.headline import by_risk, is_settled, with_unsupported
from ragcheck.reporters.masking import is_masked
from ragcheck.reporters.pages import write_page

_SCREENSHOT_BYTES = 8_000_000  # in all, so that a run of errors still gives a file that can be mailed
_PNG = b"\x89PNG\r\n\x1a\n"


@dataclass(frozen=True)
class Row:
    """One result as the page draws it."""

    anchor: str
    result: Result
    flags: tuple[str, ...]
    screenshot: str  # a data URL


@dataclass(frozen=True)
class HtmlReporter(Reporter):
    """Writes the report, as one HTML file that works offline."""

    context: Context

    def write(self, run: Run, folder: Path) -> Path:
        rows = list(_rows(run))
        return write_page(
            folder / REPORT,
            "report.html",
            self.context.settings.report.language,
            [run],
            scripts=("results.js", "decisions.js", "start.js"),
            run=run,
            rows=rows,
            anchors={(row.result.case.id, row.result.repeat): row.anchor for row in rows},
            questions={asked.case.id: asked for asked in by_question(run.results)},
            flagged=_by_flag(rows),
            doubtful=by_risk(run.results),
            unsupported=with_unsupported(run.results),
            titles=entry_titles(run),
            mends=what_to_mend(run.results),
            topics=charts.topic_bars(run.results),
            causes=charts.cause_counts(run.results),
            latency=charts.latency(run.results),
            masked=is_masked(run),
            rescore=f"python -m ragcheck mode=rescore {shlex.quote(f'run={shown(run.folder)}')}",
            data=list(_script_data(rows)),
        )


def _rows(run: Run) -> Iterator[Row]:
    flaky = set(run.summary.flaky)
    failing = set(run.comparison.newly_failing if run.comparison else ())
    passing = set(run.comparison.newly_passing if run.comparison else ())
    room = _SCREENSHOT_BYTES
    for number, result in enumerate(run.results, 1):
        flags = {
            "doubtful": result.doubtful,
            "unsupported": bool(result.unsupported),
            "handed_off": run.left_with_staff(result),
            "flaky": result.case.id in flaky,
            "newly_failing": result.case.id in failing,
            "newly_passing": result.case.id in passing,
            "settled": is_settled(result),
            "overruled": result.overruled is not None,
        }
        picture = _screenshot(run.folder, result.reply.screenshot, room) if result.reply.screenshot else b""
        room -= len(picture)
        url = f"data:image/png;base64,{b64encode(picture).decode()}" if picture else ""
        yield Row(f"r{number}", result, tuple(flag for flag, holds in flags.items() if holds), url)


def _by_flag(rows: Sequence[Row]) -> dict[str, list[Row]]:
    flagged: dict[str, list[Row]] = {}
    for row in rows:
        for flag in row.flags:
            flagged.setdefault(flag, []).append(row)
    return flagged


def _screenshot(folder: Path, name: str, room: int) -> bytes:
    """Only a PNG inside the run's folder is embedded, whatever path a stored reply names."""
    try:
        path = (folder / name).resolve()
        wanted = path.is_relative_to(folder.resolve()) and path.stat().st_size <= room
        picture = path.read_bytes() if wanted else b""
    except (OSError, ValueError):
        return b""
    return picture if picture.startswith(_PNG) else b""


def _script_data(rows: Sequence[Row]) -> Iterator[dict[str, Any]]:
    """What the page's script searches, sorts and saves. Text read back from markup would not be exact."""
    demand = demand_scale(row.result.case.frequency for row in rows)
    for row in rows:
        result = row.result
        yield {
            "verdict": result.verdict,
            "cause": result.causes[0] if result.causes else "",
            "stage": result.stage,
            "flags": row.flags,
            "worst": round(sum(badness(result)) + badness(result)[0], 4),
            "asked": round(-demand(result.case.frequency), 4),
            "riskiest": -round(1 + result.risk, 4) if result.doubtful else 0,
            "slowest": -(result.reply.total_seconds or 0),
            "line": decision_row(result),
            "decidable": not result.reply.error,
            "decision": result.overruled and {"verdict": result.verdict, "note": result.overruled.note},
        }
