"""What every output says of stages: their counts, and the source that shows a result's own."""

from ragcheck.core.model import Cause, Result, Stage, Verdict
from ragcheck.core.outcome import Summary
from ragcheck.reporters.evidence import Line
from ragcheck.reporters.marking import Excerpt
from ragcheck.reporters.wording import Wording

_CLAIMS = (Cause.UNSUPPORTED_CLAIM, Cause.FORBIDDEN_CLAIM)


def stage_counts(summary: Summary, t: Wording) -> str:
    """Empty where no failure has a stage."""
    if not any(summary.stages.values()):
        return ""
    counts = [t("stages.count", stage=t(f"stage.{s}"), n=summary.stages.get(s, 0)) for s in Stage]
    return " ".join(filter(None, (t("stages.counts", counts=counts), untraced(summary, t))))


def untraced(summary: Summary, t: Wording) -> str:
    failures = sum(summary.counts.get(verdict, 0) for verdict in (Verdict.PARTIAL, Verdict.FAIL))
    rest = failures - sum(summary.stages.values())
    return t("stages.untraced", n=rest) if rest else ""


def stage_finding(result: Result, t: Wording) -> str:
    """Such as "Search: No source that the bot retrieved holds the fact."; empty without a stage."""
    if result.stage is None:
        return ""
    kind, evidence = result.stage.value, result.stage_evidence
    if result.stage is Stage.GENERATION and evidence:
        if evidence.source is None:
            kind = "conduct"
        elif result.causes and result.causes[0] in _CLAIMS:
            kind = "made_up"
    return f"{t(f'stage.{result.stage}')}: {t(f'stage_finding.{kind}')}"


def stage_lines(result: Result, t: Wording) -> list[Line]:
    """The source's own words or, where none holds the fact, what was looked for."""
    evidence = result.stage_evidence
    if evidence and evidence.source is not None:
        return [(t("stages.source", n=evidence.source + 1), Excerpt(evidence.quote, (), "source"))]
    if evidence and evidence.fact and result.stage is Stage.RETRIEVAL:
        return [(t("stages.fact"), Excerpt(evidence.fact, (), "source"))]
    return []
