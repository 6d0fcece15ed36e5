"""`test-rag-results.json`, written and read back."""

from dataclasses import asdict
from pathlib import Path
from typing import Any

from ragcheck.cases.file import case_from_json, case_to_json
from ragcheck.core.folders import RESULTS
from ragcheck.core.model import Cause, Evidence, Overruling, Result, Score, Verdict
from ragcheck.core.outcome import Comparison, GateCheck, Run, RunInfo, Summary
from ragcheck.files.schemas import validate
from ragcheck.files.writing import write_records
from ragcheck.store.chatlog import reply_from_json
from ragcheck.store.stored import FORMAT_VERSION, RESTORE, read_stored, reading, require_file

_HEADING = ("id", "topic", "question", "expected")
_PLAIN = (
    "score",
    "verdict",
    "sure",
    "causes",
    "reason",
    "advice",
    "repeat",
    "handed_off",
    "declined",
    "other_entry",
)


def write_results(run: Run) -> Path:
    return write_records(
        run.folder / RESULTS,
        {
            "format_version": FORMAT_VERSION,
            "run": asdict(run.info),
            "summary": asdict(run.summary),
            "comparison": asdict(run.comparison) if run.comparison else None,
            "gates": [asdict(gate) for gate in run.gates],
        },
        results=[_result_to_json(result) for result in run.results],
    )


def read_results(folder: Path) -> Run:
    """Takes a run's folder, or the results file itself."""
    path = folder if folder.is_file() else require_file(folder, RESULTS)
    data = read_stored(path)
    validate(data, "results", str(path), RESTORE)
    with reading(path):
        counts = {verdict: data["summary"]["counts"][verdict] for verdict in Verdict}
        return Run(
            info=info_from_json(data["run"]),
            summary=Summary(**{**_with_tuples(data["summary"]), "counts": counts}),
            results=tuple(
                _result_from_json(raw, f"{path}, results[{index}]")
                for index, raw in enumerate(data["results"])
            ),
            folder=path.parent,
            comparison=Comparison(**_with_tuples(data["comparison"])) if data["comparison"] else None,
            gates=tuple(GateCheck(**gate) for gate in data["gates"]),
        )


def info_from_json(raw: dict[str, Any]) -> RunInfo:
    return RunInfo(**_with_tuples(raw))


def _with_tuples(raw: dict[str, Any]) -> dict[str, Any]:
    return {key: tuple(value) if isinstance(value, list) else value for key, value in raw.items()}


def _result_to_json(result: Result) -> dict[str, Any]:
    capture = dict(vars(result.reply))
    return {
        **{key: getattr(result.case, key) for key in _HEADING},
        "answer": capture.pop("text"),
        **{key: getattr(result, key) for key in _PLAIN},
        "scores": {
            name: {
                **vars(score),
                "evidence": [vars(item) for item in score.evidence],
                "details": dict(score.details),
            }
            for name, score in result.scores.items()
        },
        "evidence": [vars(item) for item in result.evidence],
        "overruled": vars(result.overruled) if result.overruled else None,
        "capture": capture,
        "criteria": {key: value for key, value in case_to_json(result.case).items() if key not in _HEADING},
    }


def _result_from_json(raw: dict[str, Any], place: str) -> Result:
    overruled = raw["overruled"]
    return Result(
        **{
            **{key: raw[key] for key in _PLAIN},
            **_findings(raw),
            "verdict": Verdict(raw["verdict"]),
        },
        case=case_from_json({**raw["criteria"], **{key: raw[key] for key in _HEADING}}, place),
        reply=reply_from_json({**raw["capture"], "text": raw["answer"]}),
        scores={name: Score(**{**score, **_findings(score)}) for name, score in raw["scores"].items()},
        overruled=Overruling(**{**overruled, "verdict": Verdict(overruled["verdict"])})
        if overruled
        else None,
    )


def _findings(raw: dict[str, Any]) -> dict[str, Any]:
    return {
        "causes": tuple(map(Cause, raw["causes"])),
        "evidence": tuple(Evidence(**item) for item in raw["evidence"]),
    }
