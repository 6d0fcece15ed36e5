"""summary.md: a run in a few lines, for a CI job's summary or a pull request."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from ragcheck.analysis.compare import direction
from ragcheck.analysis.priorities import what_to_mend
from ragcheck.core.components import Reporter
from ragcheck.core.context import Context
from ragcheck.core.model import Result, Verdict
from ragcheck.core.outcome import Comparison, Run
from ragcheck.files.writing import write_text
from ragcheck.reporters import headline
from ragcheck.reporters.evidence import Shown, Titles, entry_titles, inventions
from ragcheck.reporters.explaining import advice, doubt_in_context, findings
from ragcheck.reporters.marking import Excerpt
from ragcheck.reporters.stages import stage_counts, stage_finding, stage_lines
from ragcheck.reporters.wording import Wording, points, signed_points, wording_for

_MOST_ROWS = 20
_MOST_CLAIMS = 3  # of one reply
_LONGEST_TEXT = 400
# GitHub links these even when escaped, and a mention notifies someone. A word joiner breaks them unseen.
_LINKED = re.compile(r"(?<=@)(?=\w)|(?<=#)(?=\d)|(?<=:)(?=//)|(?<=www)(?=\.)", re.IGNORECASE)


@dataclass(frozen=True)
class MarkdownReporter(Reporter):
    """Writes summary.md."""

    context: Context

    def write(self, run: Run, folder: Path) -> Path:
        t = wording_for(self.context.settings.report.language, [run])
        return write_text(folder / "summary.md", "\n\n".join(_blocks(run, t)) + "\n")


def _blocks(run: Run, t: Wording) -> Iterator[str]:
    summary = run.summary
    yield f"## {t('page.report')}: {_text(run.info.name or 'ragcheck')}"
    yield from (f"> {_text(notice)}" for notice in headline.notices(run, t))
    score = f"**{t('summary.score')} {points(summary.score)} / 100**"
    interval = _text(headline.interval_text(summary.interval, t))
    grading = headline.graded_by(summary, t), headline.settled_count(run, t)
    sentences = headline.coverage(run, t), *map(_text, filter(None, grading))
    yield f"**{headline.pass_rate(summary, t)}** · {score} ({interval}). {' '.join(sentences)}"
    yield _table([t(f"verdict.{v}") for v in Verdict], [[str(summary.counts.get(v, 0)) for v in Verdict]])
    if stages := stage_counts(summary, t):
        yield _text(stages)
    to_read = {
        "doubtful": sum(result.doubtful for result in run.results),
        "handed_off": sum(map(run.left_with_staff, run.results)),
        "flaky": len(summary.flaky),
    }
    if any(to_read.values()):
        yield "\n".join(f"- {t(f'attention.{flag}')}: {n}" for flag, n in to_read.items() if n)
    if run.gates:
        yield f"### {t('gates.title')}"
        yield _list(
            [
                f"{t('gates.met' if g.met else 'gates.missed')}: {g.name}. {t.text(g.detail)}"
                for g in run.gates
            ],
            t,
        )
    if run.comparison:
        yield from _comparison(run, run.comparison, t)
    if mends := what_to_mend(run.results):
        titles = entry_titles(run)
        worst = [mend.worst for mend in mends]
        yield from _section("mend.title", worst, "column.finding", lambda r: _faults(r, titles, t), t)
    if results := headline.with_unsupported(run.results):
        yield from _section("unsupported.title", results, "column.claim", lambda r: _claims(r, t), t)
        yield _text(headline.claim_hints(results, t))
    if results := headline.by_risk(run.results):
        yield from _section("attention.doubtful", results, "column.doubt", lambda r: _doubt(r, t), t)
    if errors := [result for result in run.results if result.verdict is Verdict.ERROR]:
        yield f"### {t('attention.errors')}"
        yield _list([f"{r.case.question}: {t.text(r.reply.detail or r.reason)}" for r in errors], t)


def _section(
    title: str, results: Sequence[Result], column: str, cell: Callable[[Result], str], t: Wording
) -> Iterator[str]:
    yield f"### {t(title)}"
    yield _table(
        [t("column.verdict"), t("column.question"), t(column)],
        ([t(f"verdict.{r.verdict}"), _text(r.case.question), cell(r)] for r in results[:_MOST_ROWS]),
    )
    if len(results) > _MOST_ROWS:
        yield t("page.more_in_report", n=len(results) - _MOST_ROWS)


def _faults(result: Result, titles: Titles, t: Wording) -> str:
    lines = [f"{_text(label)}: {_marked(one)}" for label, one in Shown(result).main_lines(titles, t)]
    if result.stage:
        lines.append(_text(stage_finding(result, t)))
        lines += (f"{_text(label)}: {_marked(one)}" for label, one in stage_lines(result, t))
        lines.append(_text(advice(result, t)))
    return "<br>".join((*map(_text, findings(result, t)[:1]), *lines))


def _claims(result: Result, t: Wording) -> str:
    sentences = list(map(_marked, inventions(result)))
    if len(sentences) > _MOST_CLAIMS:
        sentences[_MOST_CLAIMS:] = [t("page.more_in_report", n=len(sentences) - _MOST_CLAIMS)]
    return "<br>".join((*sentences, f"*{headline.claim_effect(result, t)}*"))


def _doubt(result: Result, t: Wording) -> str:
    return "<br>".join(map(_text, doubt_in_context(result, t)))


def _marked(excerpt: Excerpt) -> str:
    """Bold needs the brackets: without them, it does not end between a sign and a Korean particle."""
    return "".join(
        f"⟦**{_escaped(text.strip())}**⟧" if status else _escaped(text) for text, status in excerpt.stretches
    )


def _comparison(run: Run, comparison: Comparison, t: Wording) -> Iterator[str]:
    yield f"### {t('compare.title')}"
    if rates := headline.paired_pass_rates(comparison, t):
        yield f"**{rates}**"
    if comparison.paired:
        low, high = map(signed_points, comparison.interval or (None, None))
        interval = f" ({t('compare.interval', low=low, high=high)})" if comparison.interval else ""
        scores = f"{points(comparison.baseline_score)} → {points(comparison.score)}"
        yield (
            f"**{t(f'compare.{direction(comparison)}')}** {scores}, {signed_points(comparison.difference)}"
            f"{interval}. {t('compare.paired', n=comparison.paired)}"
        )
    yield from (f"> {_text(t.text(warning))}" for warning in comparison.warnings)
    questions = {result.case.id: result.case.question for result in run.results}
    changes = {"newly_failing": comparison.newly_failing, "newly_passing": comparison.newly_passing}
    for flag, ids in changes.items():
        if ids:
            yield f"**{t(f'flag.{flag}')}: {len(ids)}**"
            yield _list([questions.get(name, name) for name in ids], t)


def _list(items: Sequence[str], t: Wording) -> str:
    rest = [t("page.more_in_report", n=len(items) - _MOST_ROWS)] if len(items) > _MOST_ROWS else []
    return "\n".join(f"- {_text(item)}" for item in (*items[:_MOST_ROWS], *rest))


def _table(headers: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    """The cells are Markdown."""
    lines = [headers, ["---"] * len(headers), *rows]
    return "\n".join(f"| {' | '.join(line)} |" for line in lines)


def _text(text: str) -> str:
    """One line that shows as it is written."""
    line = " ".join(text.split())
    return _escaped(line if len(line) <= _LONGEST_TEXT else f"{line[:_LONGEST_TEXT]}…")


def _escaped(line: str) -> str:
    line = re.sub(r"[\\`*_\[\]<>|~&$#]|^[-+]", r"\\\g<0>", _LINKED.sub("\u2060", line))
    return re.sub(r"^(\d+)([.)])", r"\1\\\2", line)
