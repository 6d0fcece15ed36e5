"""The summary of a run at the terminal."""

import shlex
from collections.abc import Sequence
from pathlib import Path

from ragcheck.core.folders import shown
from ragcheck.core.model import Result, Verdict
from ragcheck.core.outcome import Run
from ragcheck.core.terminal import Terminal

_MOST_LISTED = 50
_MOST_DOUBTS = 10
_STYLES = {Verdict.FAIL: "red", Verdict.ERROR: "magenta", Verdict.PARTIAL: "yellow"}


def resume_command(folder: Path) -> str:
    return f"python -m ragcheck {shlex.quote(f'resume={shown(folder)}')}"


def score_text(score: float | None) -> str:
    return "none" if score is None else f"{score:.2f}"


def print_run(run: Run, files: Sequence[Path], terminal: Terminal) -> None:
    terminal.say()
    for verdict, style in _STYLES.items():
        _print_results([result for result in run.results if result.verdict is verdict], style, terminal)
    _print_headline(run, terminal)
    _print_attention(run, terminal)
    _print_comparison(run, terminal)
    for gate in run.gates:
        terminal.say(
            f"{gate.name} {'met' if gate.met else 'MISSED'}: {gate.detail}", "" if gate.met else "red"
        )
    terminal.say()
    for file in files:
        terminal.say(f"Wrote {shown(file)}")
    if run.info.stopped:
        terminal.warn(f"The run was cut short. {run.info.stopped}")
    if (run.info.stopped or run.summary.counts[Verdict.ERROR]) and not run.info.rescored_from:
        terminal.say(f"To finish it, asking only what has no whole reply: {resume_command(run.folder)}")


def _print_results(results: Sequence[Result], style: str, terminal: Terminal) -> None:
    for result in results[:_MOST_LISTED]:
        terminal.say(f"{result.verdict:<8}{_line(result.case.question, 100)}", style)
        # An ERROR's reason ends in the fix, so it is given room.
        reason = _line(result.reason or result.reply.detail, 600 if result.verdict is Verdict.ERROR else 200)
        terminal.say(f"{'':8}{', '.join(result.causes)}: {reason}")
    if len(results) > _MOST_LISTED:
        terminal.say(f"… and {len(results) - _MOST_LISTED} more {results[0].verdict}, in the report.", style)
    if results:
        terminal.say()


def _print_headline(run: Run, terminal: Terminal) -> None:
    summary = run.summary
    if run.info.demo:
        terminal.say("Demo: a made-up company, answered by the local demo bot.", "cyan")
    interval = " (95%: {:.2f} to {:.2f})".format(*summary.interval) if summary.interval else ""
    terminal.say(
        f"Score {score_text(summary.score)}{interval}. "
        f"{summary.asked} of {summary.in_file} questions asked, {summary.scored} of {summary.asked} scored.",
        "bold",
    )
    terminal.say("  ".join(f"{verdict} {count}" for verdict, count in summary.counts.items()))
    if run.info.subset:
        terminal.say(
            f"Only what {run.info.subset} was asked, so this is not the bot's overall score.", "yellow"
        )
    for name, figures in (*summary.aggregates.items(), *summary.usage.items()):
        terminal.say(f"{name}: " + ", ".join(f"{key} {_figure(value)}" for key, value in figures.items()))


def _print_attention(run: Run, terminal: Terminal) -> None:
    doubtful = [result for result in run.results if not result.sure and result.score is not None]
    _print_list(
        "Doubtful verdicts, for a person to read",
        [f"{r.verdict} {r.case.question}" for r in doubtful],
        terminal,
    )
    _print_list("Flaky, with different verdicts over repeats", _questions(run, run.summary.flaky), terminal)
    if run.info.target != "recorded":
        handed_off = [result.case.question for result in run.results if result.handed_off]
        _print_list("Handed to staff, so these chats may need closing", handed_off, terminal)


def _print_comparison(run: Run, terminal: Terminal) -> None:
    comparison = run.comparison
    if comparison is None:
        return
    if comparison.difference is not None:
        interval = " (95%: {:+.2f} to {:+.2f})".format(*comparison.interval) if comparison.interval else ""
        terminal.say(
            f"\nAgainst baseline: {comparison.difference:+.2f}{interval}, {comparison.paired} questions.",
            "bold",
        )
    _print_list("Newly failing", _questions(run, comparison.newly_failing), terminal)
    _print_list("Newly passing", _questions(run, comparison.newly_passing), terminal)
    for warning in comparison.warnings:
        terminal.warn(warning)


def _print_list(title: str, lines: Sequence[str], terminal: Terminal) -> None:
    if lines:
        terminal.say(f"\n{title}: {len(lines)}")
    for line in lines[:_MOST_DOUBTS]:
        terminal.say(f"  {_line(line, 100)}")
    if len(lines) > _MOST_DOUBTS:
        terminal.say("  … the rest are in the report.")


def _questions(run: Run, ids: Sequence[str]) -> list[str]:
    questions = {result.case.id: result.case.question for result in run.results}
    return [questions.get(case_id, case_id) for case_id in ids]


def _figure(value: object) -> str:
    return f"{value:.4g}" if isinstance(value, float) and abs(value) < 1000 else str(value)


def _line(text: str, width: int) -> str:
    line = " ".join(text.split())
    return line if len(line) <= width else f"{line[: width - 1]}…"
