"""Generates a question's criteria from its expected answer, with no language model.

Each of the few facts that answer the question becomes one keyword. Each branch is a condition too.
"""

from collections.abc import Sequence
from itertools import chain

from ragcheck.core.criteria import Condition, Criteria, Keyword
from ragcheck.facts.rules.importance import branches_of, weigh
from ragcheck.facts.rules.reference import read_reference
from ragcheck.facts.rules.statement import Statement
from ragcheck.facts.rules.terms import from_word, terms_of, tidied
from ragcheck.text.normal import fold, nfc
from ragcheck.text.variants import variants_of

_MOST_CHECK_PHRASES = 4


def generate_criteria(question: str, expected: str, hints: Sequence[str] = ()) -> Criteria:
    """`hints` are the FAQ's own keywords: a fact that holds one is kept, and named by it."""
    reference = read_reference(question, expected)
    language = reference.passage.languages[0]
    asked = reference.question.passage.folded
    hints = [hint for hint in (fold(nfc(hint)).strip() for hint in hints) if hint and hint not in asked]
    weigh(reference, hints)
    facts = [statement for statement in reference.statements if statement.weight]
    keywords: dict[str, Keyword] = {}
    for fact in facts:
        terms = chain(_hinted(fact, hints), terms_of(fact))
        term = next((term for term in terms if term not in keywords), fact.text)
        keywords[term] = Keyword(term, variants_of(term, language), fact.text, fact.weight, if_needed=True)
    if not keywords and (whole := nfc(expected).strip()):  # such as "★★★"
        return Criteria((Keyword(whole),))
    return Criteria(
        tuple(keywords.values()), tuple(_condition(fact, language) for fact in branches_of(facts))
    )


def _condition(branch: Statement, language: str) -> Condition:
    assert branch.condition
    description = tidied(from_word(branch, *branch.condition))
    is_stump = " " not in description and not branch.clause.labelled  # such as "최소" or "after"
    if is_stump or sum(map(str.isalnum, description)) < 2 or description.isdigit():
        description = tidied(branch.text) or branch.text
    outcome = next(terms_of(branch, outcome_only=True), branch.text)
    phrases = (outcome, *variants_of(outcome, language))
    return Condition(description, phrases[:_MOST_CHECK_PHRASES], branch.text, branch.weight, if_needed=True)


def _hinted(fact: Statement, hints: Sequence[str]) -> list[str]:
    if not hints or any(token.value for token in fact.tokens):
        return []
    folded = fold(fact.text)
    return [fact.text[start : start + len(hint)] for hint in hints if (start := folded.find(hint)) >= 0]
