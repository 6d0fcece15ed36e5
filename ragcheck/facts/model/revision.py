"""Turns the findings on a reply into its assessment."""

from collections.abc import Sequence
from dataclasses import replace

from ragcheck.core.assessment import Assessment, Conflict, FactCheck
from ragcheck.core.criteria import Keyword
from ragcheck.core.model import Case
from ragcheck.facts.model.faults import WRONG, Judged, judged
from ragcheck.facts.model.findings import Findings
from ragcheck.facts.model.needs import OMITS, Needs, needs_of
from ragcheck.facts.model.windows import Framer
from ragcheck.facts.rules.criteria import with_criteria_checked


def revised(case: Case, findings: Findings, framer: Framer, has_whole_faq: bool) -> Assessment:
    by_rules = findings.by_rules
    lines = [judged(s, findings.case, findings.reply, framer, has_whole_faq) for s in findings.suspects]
    reckons = _turns_on_arithmetic(findings, lines)
    if _is_for_the_rules(findings):
        needs = Needs(by_rules.facts, 1 - by_rules.coverage)
    else:
        is_astray = by_rules.other_entry or by_rules.kind.evades
        needs = needs_of(findings, [line.conflict for line in lines if line.conflict and not is_astray])
    is_enough = bool(findings.facts) and needs.omission < OMITS
    kind = replace(by_rules.kind, answers=by_rules.kind.answers or is_enough)
    other_entry = "" if is_enough else by_rules.other_entry
    if other_entry or kind.evades:  # it says nothing of this entry, so it contradicts none of it
        lines = [
            replace(line, claim=line.invention, conflict=None) if line.conflict else line
            for line in lines
            if line.invention or not line.conflict
        ]
    worst = max(lines, key=lambda line: line.wrong if has_whole_faq else line.contradicts, default=None)
    assessment = replace(
        by_rules,
        facts=needs.checks or by_rules.facts,
        conflicts=_conflicts(lines, worst),
        claims=tuple(line.claim for line in lines if line.claim),
        kind=kind,
        other_entry=other_entry,
        likeliest_gap=needs.likeliest_gap,
        signals={
            **by_rules.signals,
            "model_omission": needs.omission if findings.facts else 0.0,
            "model_fault": (worst.wrong if has_whole_faq else worst.contradicts) if worst else 0.0,
            "model_reckons": float(reckons),
        },
    )
    graded = _with_facts_added(findings.case, needs.checks)
    checked = with_criteria_checked(case, findings.reply, replace(assessment, graded_as=graded))
    return replace(checked, graded_as=by_rules.graded_as)


def _turns_on_arithmetic(findings: Findings, lines: Sequence[Judged]) -> bool:
    """The model cannot check a worked-out figure. It takes it for wrong, or misses the FAQ's own."""
    reckon = [
        any(s.found == "derived" and s.kind != "path" for s in suspect.specifics)
        for suspect in findings.suspects
    ]
    of_wrong = [reckons for reckons, line in zip(reckon, lines, strict=True) if line.wrong >= WRONG]
    return all(of_wrong) if of_wrong else any(reckon)


def _is_for_the_rules(findings: Findings) -> bool:
    """Its facts need no reading: it is the answer word for word, a bare list of words, or a request."""
    by_rules = findings.by_rules
    is_copy = by_rules.signals.get("quotation") and all(check.credit == 1 for check in by_rules.facts)
    return bool(is_copy or by_rules.bare_list or by_rules.signals.get("as_request"))


def _conflicts(lines: Sequence[Judged], worst: Judged | None) -> tuple[Conflict, ...]:
    """The contradictions; else the likeliest suspicion, which a doubt can quote."""
    if conflicts := tuple(line.conflict for line in lines if line.conflict):
        return conflicts
    return (Conflict("meaning", min(worst.contradicts, 0.49), "", worst.text),) if worst else ()


def _with_facts_added(case: Case, checks: Sequence[FactCheck]) -> Case:
    """The question may need a part of its answer that the generated criteria passed over."""
    known = {criterion.fact for criterion in case.criteria.every}
    if not any(criterion.if_needed for criterion in case.criteria.every):
        return case
    added = [
        Keyword(check.fact, fact=check.fact, if_needed=True) for check in checks if check.fact not in known
    ]
    return replace(case, criteria=replace(case.criteria, keywords=(*case.criteria.keywords, *added)))
