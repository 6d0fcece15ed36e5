"""Checks the judge's answer against the texts, and keeps the findings whose quotes are there."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any

from ragcheck import Assessment, Claim, Conflict, Document, Evidence, message, sentences_in
from ragcheck_geval.settling.prompt import ACTS, Material
from ragcheck_geval.settling.quotes import located

Finding = Mapping[str, Any]

_NUMBER = re.compile(r"\d+(?:[.,]\d+)*")
_SHORTEST_PROOF = 3  # characters: a shorter quote is in any text
_SPECIFIC = re.compile(r"\d|://|www\.|@")
# A link, an address, a phone number or a code, which no rewording turns into another.
_LITERAL = re.compile(r"\S*(?:://|www\.|@)\S+|\+?\d{2,4}(?:-\d{3,4}){1,3}|[A-Z]{3,}-?\d[A-Z\d]*")


@dataclass(frozen=True)
class FactFinding:
    """Whether the question needs a fact, and how far the reply states it."""

    fact: str
    needed: bool
    status: str  # "stated", "partly" or "missing"
    reply_quote: str = ""
    lacking: str = ""


@dataclass
class Findings:
    """What the judge found, in the texts' own words."""

    claims: list[Claim] = field(default_factory=list)
    conflicts: list[Conflict] = field(default_factory=list)
    forbidden: list[Evidence] = field(default_factory=list)
    acts: set[str] = field(default_factory=set)
    facts: dict[str, FactFinding] = field(default_factory=dict)
    slips: list[str] = field(default_factory=list)  # why findings were discarded, and what has none


class _Slip(Exception):
    """A finding cannot be used. Its argument says why."""


def checked_findings(answer: Finding, material: Material, before: Assessment) -> Findings:
    """`before` is the grader's assessment, whose faults only a quote can clear."""
    return _Checker(material, before).check(answer)


class _Checker:
    def __init__(self, material: Material, before: Assessment) -> None:
        case = material.case
        self._material, self._before = material, before
        self._right = list(material.right_answers)
        self._company = [*self._right, *material.others]
        # An entry's question is part of what it says: "Is it free?" "Yes."
        self._company += [Document(text.name, text.title) for text in material.others]
        self._customer = [Document("", text) for text in (case.question, *case.turns)]
        self._found = Findings()

    def check(self, answer: Finding) -> Findings:
        material, found = self._material, self._found
        self._each(answer["statements"], material.statements, self._statement)
        self._each(answer["facts"], material.facts, self._fact)
        for finding in () if material.case.expect else answer.get("other_facts", ()):
            self._attempt(self._other_fact, finding["fact"], finding)
        self._require_proof_of_cleared_faults()
        self._require_proof_of_changed_figures()
        needs_nothing = found.facts and not any(fact.needed for fact in found.facts.values())
        if needs_nothing and not material.case.wants_question_back:
            found.slips.append(message("settling.nothing_needed"))
        return found

    def _each(
        self, findings: list[Finding], texts: tuple[str, ...], take: Callable[[str, Finding], None]
    ) -> None:
        numbered = dict(enumerate(texts, 1))
        for finding in findings:
            if finding["number"] in numbered:
                self._attempt(take, numbered[finding["number"]], finding)
            else:
                self._found.slips.append(message("settling.no_such_number", number=finding["number"]))
        answered = {finding["number"] for finding in findings}
        skipped = (text for number, text in numbered.items() if number not in answered)
        self._found.slips += [message("settling.skipped", text=text[:80]) for text in skipped]

    def _attempt(self, take: Callable[[str, Finding], None], text: str, finding: Finding) -> None:
        try:
            take(text, finding)
        except _Slip as slip:
            self._found.slips.append(slip.args[0])

    def _statement(self, statement: str, finding: Finding) -> None:
        status, quote = finding["status"], finding.get("source_quote", "")
        if status == "contradicted":
            self._contradiction(statement, finding)
        elif status == "unsupported":
            words = _quoted(finding.get("reply_words", ""), statement)
            self._found.claims.append(Claim(statement, "unsupported", words=words))
        elif status == "forbidden":
            claim, _ = _source_of(quote, [Document("", claim) for claim in self._material.case.forbidden])
            self._found.forbidden.append(Evidence("forbidden", claim.text, reply_quote=statement))
        elif status == "supported":
            source, quote = _source_of(quote, [*self._company, *self._customer])
            self._found.claims.append(Claim(statement, "supported", source.name, quote))
        elif status in ACTS:
            self._found.acts.add(status)

    def _contradiction(self, statement: str, finding: Finding) -> None:
        source, quote = _source_of(finding.get("source_quote", ""), self._company)
        sentence = next((sentence for sentence in sentences_in(source.text) if quote in sentence), quote)
        theirs, ours = (
            _quoted(words, text) if (words := finding.get(name, "").strip()) else ""
            for name, text in (("source_words", sentence), ("reply_words", statement))
        )
        kind = "value" if all(re.search(r"\d", words) for words in (theirs, ours)) else "meaning"
        elsewhere = "" if source in self._right else source.name
        self._found.conflicts.append(Conflict(kind, 1.0, sentence, statement, {}, theirs, ours, elsewhere))
        self._found.claims.append(Claim(statement, "contradicted", source.name, sentence, ours))

    def _fact(self, fact: str, finding: Finding) -> None:
        status, needed = finding["status"], finding.get("needed", True)
        quote = "" if status == "missing" else _quoted(finding.get("reply_quote", ""), self._material.answer)
        lacking = _quoted(finding.get("lacking", ""), fact) if status == "partly" else ""
        found = FactFinding(fact, needed, status, quote, lacking)
        earlier = self._found.facts.setdefault(fact, found)
        if (earlier.needed, earlier.status) != (needed, status):
            raise _Slip(message("settling.two_minds", text=fact[:80]))

    def _other_fact(self, fact: str, finding: Finding) -> None:
        _, quote = _source_of(fact, self._right)
        self._fact(quote, {**finding, "needed": True})

    def _require_proof_of_cleared_faults(self) -> None:
        """A wrong or invented figure, link or code is not cleared by calling its sentence small talk."""
        before, found = self._before, self._found
        suspected = [(conflict.reply_quote, conflict.reply_words) for conflict in before.contradictions]
        suspected += [(claim.quote, claim.words) for claim in before.claims if claim.status == "unsupported"]
        for quote, words in suspected:
            about = self._claims_about(quote)
            if any(claim.status != "supported" for claim in about):
                continue
            texts = [source.text for source in (*self._company, *self._customer)]
            is_absent = _LITERAL.fullmatch(words) and not any(_has_literal(text, words) for text in texts)
            if is_absent or (not about and _SPECIFIC.search(words or quote)):
                found.slips.append(message("settling.unproven", text=(words or quote)[:80]))

    def _require_proof_of_changed_figures(self) -> None:
        """A quote that says "5 days" does not support "10 days", unless there are figures to reckon with."""
        asked = {number for source in self._customer for number in _numbers(source.text)}
        for conflict in self._before.contradictions:
            ours, theirs = conflict.reply_words, conflict.expected_words
            about = self._claims_about(conflict.reply_quote)
            if not about or any(claim.status != "supported" for claim in about):
                continue
            quoted = {number for claim in about for number in _numbers(claim.source_quote)}
            given = asked | _numbers(conflict.reply_quote)
            is_changed = _unit(ours) == _unit(theirs) and _numbers(ours) - quoted
            if is_changed and quoted == _numbers(theirs) and given == _numbers(ours):
                self._found.slips.append(message("settling.unproven", text=ours[:80]))

    def _claims_about(self, quote: str) -> list[Claim]:
        return [claim for claim in self._found.claims if claim.quote in quote or quote in claim.quote]


def _numbers(text: str) -> set[str]:
    return {number.replace(",", "") for number in _NUMBER.findall(text)}


def _unit(figure: str) -> list[str]:
    return _NUMBER.sub(" ", figure).casefold().split()


def _has_literal(text: str, literal: str) -> bool:
    """In any spelling of a phone number, and with or without a link's scheme."""

    def bare(written: str) -> str:
        return re.sub(r"https?://|www\.|[\W_]", "", written.casefold())

    return bare(literal) in bare(text)


def _quoted(quote: str, text: str) -> str:
    if found := located(quote, text):
        return found
    raise _not_there(quote)


def _source_of(quote: str, sources: list[Document]) -> tuple[Document, str]:
    for source in sources:
        found = located(quote, source.text)
        if found and len(found) >= min(_SHORTEST_PROOF, len(source.text.strip(" .!"))):
            return source, found
    raise _not_there(quote)


def _not_there(quote: str) -> _Slip:
    return _Slip(
        message("settling.not_there", text=quote[:80]) if quote.strip() else message("settling.no_quote")
    )
