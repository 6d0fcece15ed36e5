"""`test-rag-results.json`, written and read back."""

from dataclasses import replace
from pathlib import Path
from typing import Any

from ragcheck.cases.file import case_from_json, case_to_json
from ragcheck.core.folders import RESULTS
from ragcheck.core.model import Evidence, Reply, Result, Score, as_cause
from ragcheck.core.outcome import Comparison, GateCheck, Run, RunInfo, Summary
from ragcheck.core.parallel import sparing_collections
from ragcheck.files.schemas import validate
from ragcheck.files.writing import write_records
from ragcheck.store.records import from_record, keyed, to_record
from ragcheck.store.stored import FORMAT_VERSION, RESTORE, read_stored, reading, require_file
from ragcheck.store.upgrade import upgrade_results

_HEADING = ("id", "topic", "question", "expected")
_QUOTES = ("expected_quote", "reply_quote", "expected_sentence", "reply_sentence", "source")
_NESTED = ("case", "reply", "scores", "evidence", "overruled", "parts", "claims", "stage_evidence")


def write_results(run: Run) -> Path:
    heading = {
        "format_version": FORMAT_VERSION,
        "run": to_record(vars(run.info)),
        "summary": vars(run.summary),
        "comparison": to_record(vars(run.comparison)) if run.comparison else None,
        "gates": [to_record(vars(gate)) for gate in run.gates],
    }
    return write_records(run.folder / RESULTS, heading, results=list(map(_result_to_json, run.results)))


@sparing_collections()
def read_results(folder: Path) -> Run:
    """Takes a run's folder, or the results file itself."""
    path = folder if folder.is_file() else require_file(folder, RESULTS)
    data = read_stored(path)
    validate(data, "results", str(path), RESTORE)
    with reading(path):
        upgrade_results(data)
        return Run(
            info=from_record(RunInfo, data["run"]),
            summary=from_record(Summary, data["summary"]),
            results=tuple(
                _result_from_json(raw, f"{path}, results[{index}]")
                for index, raw in enumerate(data["results"])
            ),
            folder=path.parent,
            comparison=from_record(Comparison, data["comparison"]) if data["comparison"] else None,
            gates=tuple(from_record(GateCheck, gate) for gate in data["gates"]),
        )


def _result_to_json(result: Result) -> dict[str, Any]:
    capture = to_record(vars(result.reply))
    return {
        **{key: getattr(result.case, key) for key in _HEADING},
        "answer": capture.pop("text"),
        **to_record({key: value for key, value in vars(result).items() if key not in _NESTED}),
        "weights": dict(result.weights),
        "scores": {
            name: {**to_record(vars(score)), "evidence": _evidence(score), "details": dict(score.details)}
            for name, score in result.scores.items()
        },
        "evidence": _evidence(result),
        "claims": [vars(claim) for claim in result.claims],
        "parts": vars(result.parts),
        "stage_evidence": vars(result.stage_evidence) if result.stage_evidence else None,
        "overruled": vars(result.overruled) if result.overruled else None,
        "capture": capture,
        "criteria": {key: value for key, value in case_to_json(result.case).items() if key not in _HEADING},
    }


def _evidence(holder: Result | Score) -> list[dict[str, Any]]:
    return [to_record(vars(item)) for item in holder.evidence]


def _result_from_json(raw: dict[str, Any], place: str) -> Result:
    case = case_from_json({**raw["criteria"], **{key: raw[key] for key in _HEADING}}, place)
    scores = {name: _with_findings(Score, score) for name, score in raw["scores"].items()}
    reply = from_record(Reply, {**raw["capture"], "text": raw["answer"]})
    result: Result = _with_findings(Result, {**raw, "case": case, "reply": reply, "scores": scores})
    return result


def _with_findings(kind: type[Result | Score], raw: dict[str, Any]) -> Any:
    # Not checked, since a plugin's evidence was stored as it came.
    evidence = [
        Evidence(item["status"], keyed(item, "label"), **{key: item.get(key, "") for key in _QUOTES})
        for item in raw["evidence"]
    ]
    loaded = from_record(kind, {**raw, "evidence": evidence})
    return replace(loaded, causes=tuple(map(as_cause, loaded.causes)))
