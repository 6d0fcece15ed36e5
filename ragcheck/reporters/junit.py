"""junit.xml: a test case for each result, and for each gate."""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from ragcheck.core.components import Reporter
from ragcheck.core.context import Context
from ragcheck.core.model import Result, Verdict
from ragcheck.core.outcome import Run
from ragcheck.files.writing import write_text
from ragcheck.reporters.evidence import Shown, Titles, entry_titles, inventions
from ragcheck.reporters.explaining import brief_reason, doubt, settlement
from ragcheck.reporters.headline import claim_effect, is_lowered, notices, pass_rate, right_and_scored
from ragcheck.reporters.stages import stage_finding, stage_lines
from ragcheck.reporters.wording import Wording, log_wording

_OUTCOMES = {
    Verdict.FAIL: "failure",
    Verdict.PARTIAL: "failure",
    Verdict.ERROR: "error",
    Verdict.UNKNOWN: "skipped",
}
_TOTALS = {"tests": "testcase", "failures": "failure", "errors": "error", "skipped": "skipped"}


@dataclass(frozen=True)
class JunitReporter(Reporter):
    """Writes junit.xml."""

    context: Context

    def write(self, run: Run, folder: Path) -> Path:
        t, titles = log_wording(self.context.settings.report.language), entry_titles(run)
        root = Element("testsuites", name="ragcheck")
        suite = SubElement(root, "testsuite", name=run.info.name or "ragcheck")
        if run.info.started_at:
            suite.set("timestamp", run.info.started_at[:19])  # the JUnit schema allows no time zone
        properties = SubElement(suite, "properties")
        for name, value in _properties(run, t):
            SubElement(properties, "property", name=name, value=value)
        suite.extend(_test_case(result, run, titles, t) for result in run.results)
        if checks := list(_checks(run, t)):
            SubElement(root, "testsuite", name="ragcheck gates").extend(checks)
        for element in (root, *root):
            for total, tag in _TOTALS.items():
                element.set(total, str(len(element.findall(f".//{tag}"))))
            element.set("time", f"{sum(float(c.get('time', 0)) for c in element.iter('testcase')):.3f}")
        indent(root)
        text = f'<?xml version="1.0" encoding="utf-8"?>\n{tostring(root, encoding="unicode")}\n'
        return write_text(folder / "junit.xml", text)


def _properties(run: Run, t: Wording) -> Iterator[tuple[str, str]]:
    summary = run.summary
    yield "headline", pass_rate(summary, t)
    right, scored = right_and_scored(summary)
    if scored:
        yield "pass_rate", f"{right / scored:.4f}"
    if summary.score is not None:
        yield "score", f"{summary.score:.4f}"
    yield from ((name, str(getattr(summary, name))) for name in ("in_file", "asked", "scored"))
    yield "unsupported", str(sum(bool(result.unsupported) for result in run.results))
    if any(summary.stages.values()):
        yield from ((f"stage_{stage}", str(count)) for stage, count in summary.stages.items())
    if summary.grader:
        yield "grader", " ".join(summary.grader.get(key, "") for key in ("name", "version"))
    yield from (("notice", notice) for notice in notices(run, t))


def _test_case(result: Result, run: Run, titles: Titles, t: Wording) -> Element:
    case = result.case
    repeat = f" #{result.repeat + 1}" if run.info.repeats > 1 else ""
    element = Element(
        "testcase",
        classname=".".join(filter(None, (run.info.name or "ragcheck", case.topic))),
        name=f"{' '.join(case.question.split())} [{case.id}{repeat}]",
        time=f"{result.reply.total_seconds or 0:.3f}",
    )
    if tag := _OUTCOMES.get(result.verdict):
        why = brief_reason(result, t) or ", ".join(result.causes)
        outcome = SubElement(element, tag, message=f"{result.verdict}: {why}")
        if tag != "skipped":
            outcome.set("type", str(result.causes[0] if result.causes else result.verdict))
        lines = (
            (t("column.question"), "\n".join((case.question, *case.turns))),
            (t("junit.expected"), case.expected),
            (t("junit.reply"), result.reply.text),
            *Shown(result).lines(titles, t),
            (t("column.score"), "" if result.score is None else f"{result.score:.3f}"),
            (t("junit.step"), t.text(result.reply.detail)),
            (t("stages.column"), stage_finding(result, t)),
            *stage_lines(result, t),
            (t("results.advice"), t.text(result.advice)),
        )
        outcome.text = "\n".join(f"{name}: {text}" for name, text in lines if text)
    if remarks := list(_remarks(result, t)):
        SubElement(element, "system-out").text = "\n".join(remarks)
    return element


def _remarks(result: Result, t: Wording) -> Iterator[str]:
    """What a person should see even where the test case passes."""
    if not is_lowered(result):
        for sentence in inventions(result):
            yield f"{t('evidence.unsupported')}: {sentence} ({claim_effect(result, t)})"
    if why := doubt(result, t):
        yield f"{t('flag.doubtful')}: {why}"
    if settled := settlement(result, t):
        yield settled


def _checks(run: Run, t: Wording) -> Iterator[Element]:
    for gate in run.gates:
        element = Element("testcase", classname="gates", name=gate.name)
        if not gate.met:
            SubElement(element, "failure", message=t.text(gate.detail), type="gate")
        yield element
    if run.info.stopped:  # else a run that stopped after three good replies would look green
        element = Element("testcase", classname="gates", name="every selected question was asked")
        SubElement(element, "error", message=t.text(run.info.stopped), type="stopped")
        yield element
