"""The summary of a run at the terminal."""

import shlex
from collections.abc import Sequence
from pathlib import Path

from ragcheck.analysis.compare import direction
from ragcheck.core.folders import shown
from ragcheck.core.messages import message
from ragcheck.core.model import Result, Verdict
from ragcheck.core.outcome import Comparison, Run
from ragcheck.core.terminal import Terminal
from ragcheck.core.wording import shortened

DEMO = "Demo: a made-up company, answered by the local demo bot."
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
    if (comparison := run.comparison) and comparison.difference is not None:
        change = f"{comparison.difference:+.2f}{interval_text(comparison.interval, '+.2f')}"
        terminal.say(f"\nAgainst baseline: {change}, {comparison.paired} questions.", "bold")
    print_changes_and_gates(run, terminal)
    terminal.say()
    for file in files:
        terminal.say(f"Wrote {shown(file)}")
    if run.info.stopped:
        terminal.warn(f"The run was cut short. {run.info.stopped}")
    if (run.info.stopped or run.summary.counts[Verdict.ERROR]) and not run.info.rescored_from:
        terminal.say(f"To finish it, asking only what has no whole reply: {resume_command(run.folder)}")


def print_changes_and_gates(run: Run, terminal: Terminal, most: int = _MOST_DOUBTS) -> None:
    if comparison := run.comparison:
        _print_list("Newly failing", _questions(run, comparison.newly_failing), terminal, most)
        _print_list("Newly passing", _questions(run, comparison.newly_passing), terminal, most)
        for warning in comparison.warnings:
            terminal.warn(warning)
    for gate in run.gates:
        outcome, style = ("met", "") if gate.met else ("MISSED", "red")
        terminal.say(f"{gate.name} {outcome}: {gate.detail}", style)


def _print_results(results: Sequence[Result], style: str, terminal: Terminal) -> None:
    for result in results[:_MOST_LISTED]:
        terminal.say(f"{result.verdict:<8}{shortened(result.case.question, 100)}", style)
        # An ERROR's reason ends in the fix, so it is given room.
        reason = shortened(
            result.reason or result.reply.detail, 600 if result.verdict is Verdict.ERROR else 200
        )
        terminal.say(f"{'':8}{', '.join(result.causes)}: {reason}")
    if len(results) > _MOST_LISTED:
        terminal.say(f"… and {len(results) - _MOST_LISTED} more {results[0].verdict}, in the report.", style)
    if results:
        terminal.say()


def _print_headline(run: Run, terminal: Terminal) -> None:
    summary = run.summary
    if run.info.demo:
        terminal.say(DEMO, "cyan")
    terminal.say(
        f"Score {score_text(summary.score)}{interval_text(summary.interval)}. "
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
    doubtful = [result for result in run.results if result.doubtful]
    _print_list(
        "Doubtful verdicts, for a person to read",
        [f"{r.verdict} {r.case.question}" for r in doubtful],
        terminal,
    )
    _print_list("Flaky, with different verdicts over repeats", _questions(run, run.summary.flaky), terminal)
    handed_off = [result.case.question for result in run.results if run.left_with_staff(result)]
    _print_list("Handed to staff, so these chats may need closing", handed_off, terminal)


def _print_list(title: str, lines: Sequence[str], terminal: Terminal, most: int = _MOST_DOUBTS) -> None:
    if lines:
        terminal.say(f"\n{title}: {len(lines)}")
    for line in lines[:most]:
        terminal.say(f"  {shortened(line, 100)}")
    if len(lines) > most:
        terminal.say("  … the rest are in the report.")


def _questions(run: Run, ids: Sequence[str]) -> list[str]:
    questions = {result.case.id: result.case.question for result in run.results}
    return [questions.get(case_id, case_id) for case_id in ids]


def _figure(value: object) -> str:
    return f"{value:.4g}" if isinstance(value, float) and abs(value) < 1000 else str(value)


def interval_text(interval: tuple[float, float] | None, form: str = ".2f") -> str:
    """With a leading space, to follow its figure."""
    return f" (95%: {interval[0]:{form}} to {interval[1]:{form}})" if interval else ""


def describe_change(comparison: Comparison) -> str:
    if comparison.difference is None:
        return "no question in common"
    trend = message(f"trend.{direction(comparison)}")
    return f"{comparison.difference:+.2f}{interval_text(comparison.interval, '+.2f')}, {trend}"
