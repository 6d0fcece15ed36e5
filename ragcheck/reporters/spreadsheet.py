"""results.csv: a row for each result, made to be opened in Excel."""

from dataclasses import dataclass
from pathlib import Path

from ragcheck.core.components import Reporter
from ragcheck.core.context import Context
from ragcheck.core.model import Result
from ragcheck.core.outcome import Run
from ragcheck.files.cells import write_csv
from ragcheck.reporters.evidence import Shown, Titles, entry_titles, evidence_of, inventions
from ragcheck.reporters.explaining import advice, doubt, findings
from ragcheck.reporters.headline import claim_effect, claim_hints, is_settled
from ragcheck.reporters.stages import stage_lines
from ragcheck.reporters.wording import Wording, wording_for

_COLUMNS = (
    *("id", "repeat", "topic", "frequency", "question", "turns", "expected", "answer", "verdict", "score"),
    *("sure", "causes", "finding", "advice", "missed", "handed_off", "grader_verdict", "seconds", "error"),
)
# After the scorers' columns, so that a sheet which reads columns by position keeps working.
_LAST_COLUMNS = (
    *("evidence", "unsupported", "unsupported_effect", "doubt", "risk", "settled_by"),
    *("stage", "stage_evidence"),
)
_MOST_OF_A_KIND = 20


@dataclass(frozen=True)
class CsvReporter(Reporter):
    """Writes results.csv."""

    context: Context

    def write(self, run: Run, folder: Path) -> Path:
        t = wording_for(self.context.settings.report.language, [run])
        scorers = list(dict.fromkeys(name for result in run.results for name in result.scores))
        rows: list[list[object]] = [[*_COLUMNS, *(f"score_{name}" for name in scorers), *_LAST_COLUMNS]]
        titles = entry_titles(run)
        for result in run.results:
            values = _values(result, titles, t)
            scores = (result.scores[name].value if name in result.scores else None for name in scorers)
            rows.append([*map(values.get, _COLUMNS), *scores, *map(values.get, _LAST_COLUMNS)])
        return write_csv(folder / "results.csv", rows)


def _values(result: Result, titles: Titles, t: Wording) -> dict[str, object]:
    case, reply = result.case, result.reply
    shown = Shown(result)
    lines = shown.lines(titles, t, _MOST_OF_A_KIND)
    return {
        "id": case.id,
        "repeat": result.repeat + 1,
        "topic": case.topic,
        "frequency": case.frequency,
        "question": case.question,
        "turns": "\n".join(case.turns),
        "expected": case.expected,
        "answer": reply.text,
        "verdict": result.verdict,
        "score": result.score,
        "sure": result.sure,
        "causes": " ".join(result.causes),
        "finding": "\n".join(findings(result, t)),
        "advice": advice(result, t),
        "missed": ", ".join(item.label for item in shown.missed(evidence_of(result))),
        "handed_off": result.handed_off,
        "grader_verdict": (result.overruled or result).verdict,
        "seconds": reply.total_seconds,
        "error": t.text(reply.detail),
        "evidence": "\n".join(f"{label}: {excerpt}" for label, excerpt in lines),
        "unsupported": "\n".join(map(str, inventions(result))),
        "unsupported_effect": (
            f"{claim_effect(result, t)}. {claim_hints([result], t)}" if result.unsupported else ""
        ),
        "doubt": doubt(result, t),
        "risk": result.risk if result.doubtful and result.risk else None,
        "settled_by": result.settled_by if is_settled(result) else "",
        "stage": result.stage,
        "stage_evidence": "\n".join(f"{label}: {excerpt}" for label, excerpt in stage_lines(result, t)),
    }
