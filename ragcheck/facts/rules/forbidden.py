"""Claims that the bot must not make. To deny one, or to ask about it, is not to make it."""

from ragcheck.core.model import Case, Evidence
from ragcheck.facts.rules.alignment import SAME_FIGURE, Alignment, Placement
from ragcheck.facts.rules.reference import Reference, read_question, read_statement, share_out
from ragcheck.text.codes import find_codes
from ragcheck.text.meaning import axis_of
from ragcheck.text.normal import nfc, squeeze
from ragcheck.text.passage import Clause, Passage, read_passage
from ragcheck.text.phrases import find_phrase
from ragcheck.text.tokens import FREE, Token

_SAME_CLAIM = 0.8  # of the claim's words, in one sentence


def forbidden_claims(case: Case, reply: str) -> list[Evidence]:
    if not case.forbidden:
        return []
    passage = read_passage(reply)
    quotes = ((claim, _where_made(nfc(claim), passage)) for claim in case.forbidden)
    return [Evidence("forbidden", claim, reply_quote=quote) for claim, quote in quotes if quote]


def _where_made(claim: str, reply: Passage) -> str:
    if any(squeeze(claim[start:end]) not in squeeze(reply.text) for start, end in find_codes(claim)):
        return ""  # a code has no other wording
    question = read_question("")
    statement = read_statement(claim, question)
    if not statement.tokens:
        return find_phrase(claim, reply.text)
    share_out([statement])
    alignment = Alignment(Reference(question, statement.passage, [statement]), reply)
    placement = alignment.placements[0]
    for index in sorted(placement.affinity):
        clause = reply.clauses[index]
        if alignment.asserts(index) and _makes(placement, index, alignment):
            is_whole = find_phrase(claim, reply.quote(clause)) or placement.affinity[index] >= _SAME_CLAIM
            return (
                reply.quote(clause) if is_whole else reply.text[clause.sentence.start : clause.sentence.end]
            )
    # Word for word, though the analyser cut it up differently, or it runs over several sentences.
    literal = find_phrase(claim, reply.text)
    start = reply.text.find(literal)
    around = [
        i for i, c in enumerate(reply.clauses) if literal and c.start < start + len(literal) and start < c.end
    ]
    is_affirmed = all(alignment.asserts(i) and not _has_denial(reply.clauses[i]) for i in around)
    return literal if around and (is_affirmed or _has_denial(statement.clause)) else ""


def _makes(placement: Placement, index: int, alignment: Alignment) -> bool:
    statement, clauses = placement.statement, alignment.reply.clauses
    span = len(statement.passage.clauses)
    near = [
        i
        for i in range(index, min(len(clauses), index + span))
        if clauses[i].sentence is clauses[index].sentence
    ]
    total = found = 0.0
    said: list[tuple[Token, Token]] = []
    for token, match in zip(statement.tokens, placement.matches, strict=True):
        places = [
            place for place, likeness in match.places if likeness >= SAME_FIGURE and place.clause in near
        ]
        if token.value and not places:
            return False
        weight = token.weight * (0.3 if axis_of(token.stem) else 1)
        total += weight
        if places:
            found += weight
            said.append((token, places[0]))
    if found < _SAME_CLAIM * total:
        return False
    if any(token.stem == FREE for token, _ in said):
        return not any(place.phrase.negative for _, place in said)
    is_denied = any(place.denied or place.phrase.negative for _, place in said) or (
        clauses[index].negative and all(place.phrase.conditional for _, place in said)
    )
    return is_denied == _has_denial(statement.clause)


def _has_denial(clause: Clause) -> bool:
    return clause.negative or any(token.denied and axis_of(token.stem) != "cost" for token in clause.tokens)
