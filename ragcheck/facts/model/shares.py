"""How much of the whole expected answer a reply holds, needed or not. It ranks replies of one verdict."""

from statistics import fmean

from ragcheck.facts.model.findings import Findings
from ragcheck.text.passage import read_passage


def share_held(findings: Findings) -> float:
    """By the model and by shared words alike, since each errs where the other does not."""
    stated = [fact.sight.stated for fact in findings.facts if fact.sight]
    case = findings.case
    return fmean([fmean(stated or [0.0]), word_overlap(case.question, case.expected, findings.reply)])


def word_overlap(question: str, expected: str, reply: str) -> float:
    """The weighted share of the expected stems, less the question's, that the reply has."""
    asked, said = ({token.stem for token in read_passage(text).tokens} for text in (question, reply))
    wanted = {t.stem: t.weight for t in read_passage(expected).tokens if t.stem not in asked}
    return sum(weight for stem, weight in wanted.items() if stem in said) / (sum(wanted.values()) or 1)
