"""junit.xml: a test case for each result, and for each gate."""

from collections.abc import Iterator
from pathlib import Path
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from ragcheck.core.components import Reporter
from ragcheck.core.model import Result, Verdict
from ragcheck.core.outcome import Run
from ragcheck.files.writing import write_text
from ragcheck.reporters.explaining import notices
from ragcheck.reporters.wording import Wording

_OUTCOMES = {
    Verdict.FAIL: "failure",
    Verdict.PARTIAL: "failure",
    Verdict.ERROR: "error",
    Verdict.UNKNOWN: "skipped",
}
_TOTALS = {"tests": "testcase", "failures": "failure", "errors": "error", "skipped": "skipped"}


class JunitReporter(Reporter):
    """Writes junit.xml."""

    def write(self, run: Run, folder: Path) -> Path:
        root = Element("testsuites", name="ragcheck")
        suite = SubElement(root, "testsuite", name=run.info.name or "ragcheck")
        if run.info.started_at:
            suite.set("timestamp", run.info.started_at[:19])  # the JUnit schema allows no time zone
        properties = SubElement(suite, "properties")
        for name, value in _properties(run):
            SubElement(properties, "property", name=name, value=value)
        suite.extend(_test_case(result, run) for result in run.results)
        if checks := list(_checks(run)):
            SubElement(root, "testsuite", name="ragcheck gates").extend(checks)
        for element in (root, *root):
            for total, tag in _TOTALS.items():
                element.set(total, str(len(element.findall(f".//{tag}"))))
            element.set("time", f"{sum(float(c.get('time', 0)) for c in element.iter('testcase')):.3f}")
        indent(root)
        text = f'<?xml version="1.0" encoding="utf-8"?>\n{tostring(root, encoding="unicode")}\n'
        return write_text(folder / "junit.xml", text)


def _properties(run: Run) -> Iterator[tuple[str, str]]:
    summary = run.summary
    if summary.score is not None:
        yield "score", f"{summary.score:.4f}"
    yield from ((name, str(getattr(summary, name))) for name in ("in_file", "asked", "scored"))
    yield from (("notice", notice) for notice in notices(run, Wording("en")))


def _test_case(result: Result, run: Run) -> Element:
    case = result.case
    repeat = f" #{result.repeat + 1}" if run.info.repeats > 1 else ""
    element = Element(
        "testcase",
        classname=".".join(filter(None, (run.info.name or "ragcheck", case.topic))),
        name=f"{' '.join(case.question.split())} [{case.id}{repeat}]",
        time=f"{result.reply.total_seconds or 0:.3f}",
    )
    if tag := _OUTCOMES.get(result.verdict):
        why = result.reason or result.reply.detail or ", ".join(result.causes)
        outcome = SubElement(element, tag, message=f"{result.verdict}: {why}")
        if tag != "skipped":
            outcome.set("type", str(result.causes[0] if result.causes else result.verdict))
        lines = {
            "Question": "\n".join((case.question, *case.turns)),
            "Expected": case.expected,
            "Reply": result.reply.text,
            "Score": "" if result.score is None else f"{result.score:.3f}",
            "Step": result.reply.detail,
            "To mend": result.advice,
        }
        outcome.text = "\n".join(f"{name}: {text}" for name, text in lines.items() if text)
    return element


def _checks(run: Run) -> Iterator[Element]:
    for gate in run.gates:
        element = Element("testcase", classname="gates", name=gate.name)
        if not gate.met:
            SubElement(element, "failure", message=gate.detail, type="gate")
        yield element
    if run.info.stopped:  # else a run that stopped after three good replies would look green
        element = Element("testcase", classname="gates", name="every selected question was asked")
        SubElement(element, "error", message=run.info.stopped, type="stopped")
        yield element
