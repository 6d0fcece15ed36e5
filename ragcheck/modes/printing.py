"""The summary of a run at the terminal."""

import shlex
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from rich.cells import cell_len

from ragcheck.analysis.compare import direction
from ragcheck.core.folders import shown
from ragcheck.core.messages import message
from ragcheck.core.model import Result, Verdict
from ragcheck.core.outcome import Comparison, Run, Summary
from ragcheck.core.terminal import Terminal
from ragcheck.core.wording import shortened
from ragcheck.reporters import headline
from ragcheck.reporters.evidence import Line, Shown, entry_titles, inventions
from ragcheck.reporters.explaining import advice, brief_reason, doubt_in_context
from ragcheck.reporters.marking import one_line
from ragcheck.reporters.stages import stage_counts, stage_lines
from ragcheck.reporters.wording import Wording, log_wording

DEMO = message("printed.demo")
_ENGLISH = Wording("en")
_MOST_LISTED = 50
_MOST_DOUBTS = 10
_MOST_CLAIMS = 3  # of one reply
_WIDEST_LABEL = 12  # a longer one, such as another entry's question, does not push the other lines aside
_STYLES = {Verdict.FAIL: "red", Verdict.ERROR: "magenta", Verdict.PARTIAL: "yellow"}
_MARKS = {
    "contradicted": "bold red",
    "forbidden": "bold red",
    "missed": "bold yellow",
    "unsupported": "bold magenta",
}


def resume_command(folder: Path) -> str:
    return f"python -m ragcheck {shlex.quote(f'resume={shown(folder)}')}"


def score_text(score: float | None, t: Wording = _ENGLISH) -> str:
    return t("printed.no_score") if score is None else f"{score:.2f}"


def right_text(summary: Summary) -> str:
    """For a table's column: "16 of 28"."""
    right, scored = headline.right_and_scored(summary)
    return _ENGLISH("summary.right_of", right=right, n=scored)


def interval_text(interval: tuple[float, float] | None, form: str = ".2f", t: Wording = _ENGLISH) -> str:
    """With a leading space, to follow its figure."""
    if not interval:
        return ""
    return t("printed.interval", low=format(interval[0], form), high=format(interval[1], form))


def describe_change(comparison: Comparison) -> str:
    if comparison.difference is None:
        return "no question in common"
    trend = message(f"trend.{direction(comparison)}")
    return f"{comparison.difference:+.2f}{interval_text(comparison.interval, '+.2f')}, {trend}"


def describe_pass_rates(baseline: Run, run: Run) -> str:
    before, now = (headline.pass_rate(side.summary, _ENGLISH) for side in (baseline, run))
    return f"{before} -> {now}. {headline.rates_apart(baseline, run, _ENGLISH)}".rstrip()


def print_run(run: Run, files: Sequence[Path], terminal: Terminal, language: str = "auto") -> None:
    t = log_wording(language)
    printer = _Printer(run, terminal, t)
    terminal.say()
    for verdict, style in _STYLES.items():
        printer.results([result for result in run.results if result.verdict is verdict], style)
    printer.headline()
    printer.unsupported()
    printer.attention()
    if (comparison := run.comparison) and comparison.difference is not None:
        change = f"{comparison.difference:+.2f}{interval_text(comparison.interval, '+.2f', t)}"
        rates = headline.paired_pass_rates(comparison, t)
        score = t("printed.baseline", change=change, n=str(comparison.paired))
        terminal.say("\n".join(("", *filter(None, (rates, score)))), "bold")
    printer.changes_and_gates(_MOST_DOUBTS)
    terminal.say()
    for file in files:
        terminal.say(t("printed.wrote", path=shown(file)))
    if run.info.stopped:
        terminal.warn(t("printed.stopped", why=run.info.stopped))
    if (run.info.stopped or run.summary.counts[Verdict.ERROR]) and not run.info.rescored_from:
        terminal.say(t("printed.resume", command=resume_command(run.folder)))


def print_changes_and_gates(run: Run, terminal: Terminal, most: int = _MOST_DOUBTS) -> None:
    _Printer(run, terminal, _ENGLISH).changes_and_gates(most)


@dataclass(frozen=True)
class _Printer:
    run: Run
    terminal: Terminal
    t: Wording

    def results(self, results: Sequence[Result], style: str) -> None:
        say, t, titles = self.terminal.say, self.t, entry_titles(self.run)
        for result in results[:_MOST_LISTED]:
            say(f"{result.verdict:<8}{shortened(result.case.question, 100)}", style)
            # An ERROR's reason ends in the fix, so it is given room.
            room = 600 if result.verdict is Verdict.ERROR else 200
            reason = shortened(brief_reason(result, t), room)
            say(f"{'':8}{', '.join(result.causes)}: {reason}")
            lines = Shown(result).lines(titles, t)
            lines = [line for line in (*lines, *stage_lines(result, t)) if not _repeats(line, reason)]
            self._evidence(lines, indent=8)
            if result.stage:
                say(f"{'':8}{t(f'stage.{result.stage}')}: {advice(result, t)}", "dim")
        if len(results) > _MOST_LISTED:
            say(t("printed.more_results", n=len(results) - _MOST_LISTED, verdict=results[0].verdict), style)
        if results:
            say()

    def headline(self) -> None:
        say, t, info, summary = self.terminal.say, self.t, self.run.info, self.run.summary
        if info.grader_notice:
            say(t.text(info.grader_notice), "yellow")
        if info.demo:
            say(t.text(DEMO), "cyan")
        interval = interval_text(summary.interval, t=t)
        score = t("printed.score", score=score_text(summary.score, t), interval=interval)
        # As text, since a number would get thousands separators, which scripts do not expect.
        counts = {name: str(getattr(summary, name)) for name in ("asked", "in_file", "scored")}
        say(f"{headline.pass_rate(summary, t)}. {score} {t('printed.coverage', **counts)}", "bold")
        say("  ".join(f"{verdict} {count}" for verdict, count in summary.counts.items()))
        if stages := stage_counts(summary, t):
            say(stages)
        for line in filter(None, (headline.graded_by(summary, t), headline.settled_count(self.run, t))):
            say(line, "dim")
        if info.subset:
            say(t("printed.subset", subset=info.subset), "yellow")
        for name, figures in (*summary.aggregates.items(), *summary.usage.items()):
            say(f"{name}: " + ", ".join(f"{key} {_figure(value)}" for key, value in figures.items()))

    def unsupported(self) -> None:
        say, t, results = self.terminal.say, self.t, headline.with_unsupported(self.run.results)
        if not results:
            return
        say(f"\n{t('unsupported.title')}: {len(results)}")
        for result in results[:_MOST_DOUBTS]:
            question, effect = shortened(result.case.question, 100), headline.claim_effect(result, t)
            say(f"  {result.verdict} {question} ({effect})")
            sentences = inventions(result)
            self._evidence([("", sentence) for sentence in sentences[:_MOST_CLAIMS]], indent=4)
            if len(sentences) > _MOST_CLAIMS:
                say(f"    {t('page.more_in_report', n=len(sentences) - _MOST_CLAIMS)}")
        if len(results) > _MOST_DOUBTS:
            say(f"  {t('printed.rest')}")
        say(f"  {headline.claim_hints(results, t)}")

    def attention(self) -> None:
        run, t = self.run, self.t
        doubtful = headline.by_risk(run.results)
        self._list(
            "printed.doubtful",
            [(f"{r.verdict} {r.case.question}", *doubt_in_context(r, t)) for r in doubtful],
        )
        self._list("printed.flaky", self._questions(run.summary.flaky))
        self._list("printed.handed_off", [(r.case.question,) for r in run.results if run.left_with_staff(r)])

    def changes_and_gates(self, most: int) -> None:
        if comparison := self.run.comparison:
            self._list("flag.newly_failing", self._questions(comparison.newly_failing), most)
            self._list("flag.newly_passing", self._questions(comparison.newly_passing), most)
            for warning in comparison.warnings:
                self.terminal.warn(self.t.text(warning))
        for gate in self.run.gates:
            key, style = ("printed.met", "") if gate.met else ("printed.missed", "red")
            self.terminal.say(self.t(key, gate=gate.name, detail=gate.detail), style)

    def _evidence(self, lines: Sequence[Line], indent: int) -> None:
        labels = [f"{shortened(label)}: " if label else "" for label, _ in lines]
        width = max((size for size in map(cell_len, labels) if size <= _WIDEST_LABEL + 2), default=0)
        for label, (_, excerpt) in zip(labels, lines, strict=True):
            lead = " " * indent + label + " " * (width - cell_len(label))
            marked = ((text, _MARKS.get(status, "")) for text, status in excerpt.bracketed)
            self.terminal.say_in_styles([(lead, "dim"), *marked])

    def _list(self, title: str, items: Sequence[tuple[str, ...]], most: int = _MOST_DOUBTS) -> None:
        """An item is a line, and any notes to print under it."""
        say = self.terminal.say
        if items:
            say(f"\n{self.t(title)}: {len(items)}")
        for line, *notes in items[:most]:
            say(f"  {shortened(line, 100)}")
            for note in notes:
                say(f"    {shortened(note, 200)}", "dim")
        if len(items) > most:
            say(f"  {self.t('printed.rest')}")

    def _questions(self, ids: Sequence[str]) -> list[tuple[str]]:
        questions = {result.case.id: result.case.question for result in self.run.results}
        return [(questions.get(case_id, case_id),) for case_id in ids]


def _repeats(line: Line, reason: str) -> bool:
    """The two sides of a contradiction stay together, even so."""
    _, excerpt = line
    return excerpt.status != "contradicted" and f"“{one_line(excerpt.sentence)}”" in reason


def _figure(value: object) -> str:
    return f"{value:.4g}" if isinstance(value, float) and abs(value) < 1000 else str(value)
