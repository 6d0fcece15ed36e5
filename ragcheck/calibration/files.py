"""What calibration writes: its figures, the disagreements, and the fitted settings as config."""

import textwrap
from dataclasses import asdict
from pathlib import Path
from typing import Any

import yaml

from ragcheck.analysis.personal import mask
from ragcheck.calibration.search import Tuning
from ragcheck.calibration.study import Disagreement, Study
from ragcheck.files.cells import write_csv
from ragcheck.files.writing import write_json, write_text

FORMAT_VERSION = 1
CONFIG = Path("conf/weights/calibrated.yaml")

_COLUMNS = (
    *("id", "human_verdict", "grader_verdict", "fitted_verdict", "grader_score", "sure"),
    *("question", "reference", "answer", "causes", "reason"),
)


def write_study(study: Study, folder: Path, masked: bool) -> list[Path]:
    rows = [disagreement_row(item, masked) for item in study.disagreements]
    files = [
        write_json(folder / "calibration.json", {**_figures(study), "disagreements": rows}),
        write_csv(folder / "disagreements.csv", [_COLUMNS, *(row.values() for row in rows)]),
    ]
    if study.fit is None:
        (folder / CONFIG).unlink(missing_ok=True)  # an earlier fit would pass for this one's
        return files
    comment = textwrap.fill(
        f"Fitted to {study.replies:,} replies. {study.advice}", initial_indent="# ", subsequent_indent="# "
    )
    settings = yaml.safe_dump(as_config(study.fit.tuning), sort_keys=False, allow_unicode=True)
    return [*files, write_text(folder / CONFIG, f"# @package _global_\n{comment}\n{settings}")]


def as_config(tuning: Tuning) -> dict[str, dict[str, float]]:
    thresholds = {"pass": tuning.thresholds.passing, "partial": tuning.thresholds.partial}
    return {"weights": dict(tuning.weights), "thresholds": thresholds}


def disagreement_row(item: Disagreement, masked: bool) -> dict[str, Any]:
    result = item.result
    texts = (
        result.case.question,
        result.case.expected,
        result.reply.text,
        " ".join(result.causes),
        result.reason,
    )
    verdicts = item.label, result.verdict, item.tuned
    cells = (result.case.id, *verdicts, result.score, result.sure, *(map(mask, texts) if masked else texts))
    return dict(zip(_COLUMNS, cells, strict=True))


def _figures(study: Study) -> dict[str, Any]:
    fit = study.fit
    return {
        "format_version": FORMAT_VERSION,
        "outcome": study.outcome,
        "advice": study.advice,
        "replies": study.replies,
        "questions": study.questions,
        "ungraded": [result.case.id for result in study.ungraded],
        "present": {
            **as_config(study.present),
            **asdict(study.agreement),
            "interval": study.interval,
            "sure": study.sure,
            "sure_and_agreed": study.sure_and_agreed,
        },
        "fitted": fit
        and {**as_config(fit.tuning), **{k: v for k, v in asdict(fit).items() if k != "tuning"}},
    }
