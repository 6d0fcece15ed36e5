"""results.csv: a row for each result, made to be opened in Excel."""

from dataclasses import dataclass
from pathlib import Path

from ragcheck.core.components import Reporter
from ragcheck.core.context import Context
from ragcheck.core.model import Result
from ragcheck.core.outcome import Run
from ragcheck.files.cells import write_csv
from ragcheck.reporters.explaining import advice, findings
from ragcheck.reporters.marking import evidence_of
from ragcheck.reporters.wording import Wording, wording_for

_COLUMNS = (
    *("id", "repeat", "topic", "frequency", "question", "turns", "expected", "answer", "verdict", "score"),
    *("sure", "causes", "finding", "advice", "missed", "handed_off", "grader_verdict", "seconds", "error"),
)


@dataclass(frozen=True)
class CsvReporter(Reporter):
    """Writes results.csv."""

    context: Context

    def write(self, run: Run, folder: Path) -> Path:
        t = wording_for(self.context.settings.report.language, [run])
        scorers = list(dict.fromkeys(name for result in run.results for name in result.scores))
        rows: list[list[object]] = [[*_COLUMNS, *(f"score_{name}" for name in scorers)]]
        for result in run.results:
            values = _values(result, t)
            scores = (result.scores[name].value if name in result.scores else None for name in scorers)
            rows.append([*(values[column] for column in _COLUMNS), *scores])
        return write_csv(folder / "results.csv", rows)


def _values(result: Result, t: Wording) -> dict[str, object]:
    case, reply = result.case, result.reply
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
        "missed": ", ".join(e.label for e in evidence_of(result) if e.status == "missed"),
        "handed_off": result.handed_off,
        "grader_verdict": (result.overruled or result).verdict,
        "seconds": reply.total_seconds,
        "error": t.text(reply.detail),
    }
