"""Draws the HTML pages. Each is one file that loads nothing and can run only its own script."""

import os
from base64 import b64encode
from collections.abc import Callable, Sequence
from functools import cache, partial
from hashlib import sha256
from pathlib import Path
from urllib.parse import quote

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup

from ragcheck.analysis.compare import direction
from ragcheck.core.folders import REPORT, shown
from ragcheck.core.model import Stage, Verdict
from ragcheck.core.outcome import Run
from ragcheck.core.parallel import map_in_parallel
from ragcheck.files.writing import write_text
from ragcheck.reporters import evidence, explaining, folds, headline, stages, wording

_HERE = Path(__file__).parent


def write_page(
    path: Path,
    template: str,
    language: str,
    runs: Sequence[Run],
    scripts: Sequence[str] = (),
    **values: object,
) -> Path:
    script = "\n".join(_asset(name) for name in scripts)
    page = templates(wording.wording_for(language, runs).language).get_template(template)
    text = page.render(
        values,
        style=Markup(_asset("page.css") + _asset("charts.css") + _asset("results.css")),
        script=Markup(script),
        script_hash=b64encode(sha256(script.encode()).digest()).decode(),
        content_language=wording.content_language(runs),
        report_link=partial(_report_link, path.parent),
    )
    return write_text(path, text)


@cache
def templates(language: str) -> Environment:
    t = wording.Wording(language)
    environment = Environment(
        loader=FileSystemLoader(_HERE / "templates"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.policies["json.dumps_kwargs"] = {"ensure_ascii": False, "separators": (",", ":")}
    environment.filters.update(
        points=wording.points,
        whole_points=wording.whole_points,
        signed_points=wording.signed_points,
        figure=wording.figure,
        moment=wording.moment,
        shown=shown,
        drawn_by=_drawn_by,
        direction=direction,
        findings=partial(explaining.findings, t=t),
        advice=partial(explaining.advice, t=t),
        cause_name=partial(explaining.cause_name, t=t),
        score_notes=partial(explaining.score_notes, t=t),
        doubt=partial(explaining.doubt, t=t),
        doubt_in_context=partial(explaining.doubt_in_context, t=t),
        settlement=partial(explaining.settlement, t=t),
        grader_note=explaining.grader_note,
        notices=partial(headline.notices, t=t),
        right_and_scored=headline.right_and_scored,
        right_count=partial(headline.right_count, t=t),
        pass_percent=headline.pass_percent,
        pass_rate=partial(headline.pass_rate, t=t),
        paired_pass_rates=partial(headline.paired_pass_rates, t=t),
        rates_apart=partial(headline.rates_apart, t=t),
        settled_count=partial(headline.settled_count, t=t),
        coverage=partial(headline.coverage, t=t),
        interval_text=partial(headline.interval_text, t=t),
        graded_by=partial(headline.graded_by, t=t),
        is_lowered=headline.is_lowered,
        claim_effect=partial(headline.claim_effect, t=t),
        claim_hints=partial(headline.claim_hints, t=t),
        stage_finding=partial(stages.stage_finding, t=t),
        stage_lines=partial(stages.stage_lines, t=t),
        untraced=partial(stages.untraced, t=t),
        folds=folds.folds,
        room_for=folds.room_for,
        evidence=evidence.Shown,
        inventions=evidence.inventions,
        entry_titles=evidence.entry_titles,
    )
    environment.globals.update(t=t, verdicts=list(Verdict), stages=list(Stage))
    return environment


def _drawn_by(items: Sequence[object], macro: Callable[..., str], *arguments: object) -> list[str]:
    return map_in_parallel(lambda item: macro(item, *arguments), items)


def _report_link(page_folder: Path, run: Run) -> str:
    report = run.folder / REPORT
    if not report.is_file():
        return ""
    try:
        return quote(Path(os.path.relpath(report, page_folder)).as_posix())
    except ValueError:  # on another Windows drive
        return report.resolve().as_uri()


@cache
def _asset(name: str) -> str:
    return (_HERE / "assets" / name).read_text("utf-8")
