"""The conditions that a run must meet to exit with 0."""

from collections.abc import Collection, Iterable

from ragcheck.analysis.summary import mean_of_scores
from ragcheck.core.errors import InputError, suggestion
from ragcheck.core.messages import message
from ragcheck.core.model import Case, Verdict
from ragcheck.core.outcome import Comparison, GateCheck, Run, Summary
from ragcheck.core.settings import Gates, Settings

_ROUNDING = 1e-9


def require_checkable(settings: Settings, cases: Iterable[Case]) -> None:
    """Refuse, before any chat, a gate that could never be checked."""
    gates = settings.gate
    if settings.baseline is None and (gates.max_regressions is not None or gates.no_decline):
        raise InputError("A gate on regressions needs a run to compare with. Add baseline=outputs/RUN.")
    topics = {case.topic for case in cases}
    for topic in gates.topics:
        if topic not in topics:
            raise InputError(
                f"'gate.topics.{topic}': no selected question has that topic.{suggestion(topic, topics)}"
            )


def check_gates(run: Run, gates: Gates, typed: Collection[str] = ()) -> tuple[GateCheck, ...]:
    checks = []
    if gates.min_score is not None:
        checks.append(_at_least("gate.min_score", run.summary.score, gates.min_score))
    if gates.min_pass_rate is not None:
        checks.append(_at_least("gate.min_pass_rate", run.summary.pass_rate, gates.min_pass_rate))
    if gates.max_unsupported is not None:
        checks.append(_few_unsupported(run, gates.max_unsupported))
    for topic, lowest in gates.topics.items():
        score = mean_of_scores(result for result in run.results if result.case.topic == topic)
        checks.append(_at_least(f"gate.topics.{topic}", score, lowest))
    if gates.max_regressions is not None:
        checks.append(
            GateCheck("gate.max_regressions", *_few_regressions(run.comparison, gates.max_regressions))
        )
    if gates.no_decline:
        checks.append(GateCheck("gate.no_decline", *_no_decline(run.comparison)))
    is_asked_for = "gate.min_scored" in typed or gates.min_scored != Gates.min_scored
    # It guards the other gates, so unasked it is listed only where some question has no score.
    is_at_stake = bool(checks) and run.summary.scored < run.summary.selected
    if gates.min_scored is not None and (is_asked_for or is_at_stake):
        checks.append(_enough_scored(run.summary, gates.min_scored))
    return tuple(checks)


def _few_unsupported(run: Run, most: int) -> GateCheck:
    """A reply that a person passed does not count."""
    count = sum(bool(r.unsupported) and not (r.overruled and r.verdict is Verdict.PASS) for r in run.results)
    return GateCheck("gate.max_unsupported", count <= most, message("gate.unsupported", n=count, most=most))


def _enough_scored(summary: Summary, lowest: float) -> GateCheck:
    detail = message("gate.scored", scored=summary.scored, selected=summary.selected, lowest=f"{lowest:g}")
    return GateCheck("gate.min_scored", summary.scored >= (lowest - _ROUNDING) * summary.selected, detail)


def _at_least(name: str, score: float | None, lowest: float) -> GateCheck:
    if score is None:
        return GateCheck(name, False, message("gate.unscored", lowest=f"{lowest:g}"))
    detail = message("gate.at_least", score=f"{score:.3f}", lowest=f"{lowest:g}")
    return GateCheck(name, score >= lowest - _ROUNDING, detail)


def _few_regressions(comparison: Comparison | None, most: int) -> tuple[bool, str]:
    if comparison is None or not comparison.paired:
        return False, message("gate.unpaired")
    count = len(comparison.newly_failing)
    return count <= most, message("gate.regressions", count=count, most=most)


def _no_decline(comparison: Comparison | None) -> tuple[bool, str]:
    if comparison is None or comparison.difference is None:
        return False, message("gate.unpaired")
    difference = f"{comparison.difference:+.3f}"
    if comparison.interval is None:
        return comparison.difference >= -_ROUNDING, message("gate.no_interval", difference=difference)
    low, high = comparison.interval
    detail = message("gate.difference", difference=difference, low=f"{low:+.3f}", high=f"{high:+.3f}")
    return high >= -_ROUNDING, detail
