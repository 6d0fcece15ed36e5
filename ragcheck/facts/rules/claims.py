"""Says of each sentence of a reply whether a text supports it, contradicts it, or nothing supports it."""

from collections.abc import Iterable, Sequence
from itertools import groupby

from ragcheck.core.assessment import CONTRADICTS, Conflict
from ragcheck.core.model import Case, Claim
from ragcheck.facts.rules.alignment import Alignment
from ragcheck.facts.rules.unsupported import unsupported_claims
from ragcheck.facts.specifics import Specific
from ragcheck.text.tokens import Token

_SUPPORTED = 0.6  # of a sentence's words
_LEAST_MASS = 1.0  # a sentence with less says too little to be a claim
_DOUBTFUL = 0.25  # a sentence under this much suspicion is not called supported


def claims_of(
    case: Case,
    alignment: Alignment,
    conflicts: Sequence[Conflict],
    inventions: Iterable[Sequence[Token]],
    specifics: Iterable[Specific],
) -> tuple[Claim, ...]:
    """In the reply's order. A sentence that the rules cannot place, such as general advice, has none."""
    reply = alignment.reply
    unsupported = {claim.quote: claim for claim in unsupported_claims(reply.text, specifics)}
    for words in inventions:
        sentence = alignment.clause_of(words[0]).sentence
        quote = reply.text[sentence.start : sentence.end]
        claim = Claim(quote, "unsupported", words=reply.text[words[0].start : words[-1].end])
        unsupported.setdefault(quote, claim)
    doubtful = sorted((c for c in conflicts if c.probability >= _DOUBTFUL), key=lambda c: -c.probability)
    claims: dict[str, Claim] = {}
    for _, numbers in groupby(range(len(reply.clauses)), lambda number: id(reply.clauses[number].sentence)):
        clauses = list(numbers)
        sentence = reply.clauses[clauses[0]].sentence
        quote = reply.text[sentence.start : sentence.end]
        conflict = next((c for c in doubtful if c.reply_quote in quote), None)
        if conflict and conflict.probability >= CONTRADICTS:
            claims[quote] = Claim(
                quote, "contradicted", case.id, conflict.expected_quote, conflict.reply_words
            )
        elif quote in unsupported:
            claims[quote] = unsupported[quote]
        elif not conflict and (supported := _supported(case, alignment, clauses, quote)):
            claims[quote] = supported
    return tuple((claims | {q: claim for q, claim in unsupported.items() if q not in claims}).values())


def _supported(case: Case, alignment: Alignment, clauses: Sequence[int], quote: str) -> Claim | None:
    stating = [number for number in clauses if alignment.states(number)]
    tokens = [token for number in stating for token in alignment.reply.clauses[number].tokens]
    mass = sum(token.weight for token in tokens)
    if mass < _LEAST_MASS or any(token.value and alignment.is_unaccounted(token) for token in tokens):
        return None
    own = sum(token.weight for token in tokens if not alignment.is_foreign(token)) / mass
    nearest = max(stating, key=lambda number: alignment.claimed.get(number, 0.0))
    if own >= _SUPPORTED and nearest in alignment.nearest:
        source = alignment.nearest[nearest].statement.text
        return Claim(quote, "supported", case.id, source) if source in case.expected else None
    backed = max(stating, key=alignment.backing)
    support = alignment.support_of(backed)
    if support and sum(t.weight for t in tokens if t.stem in support.stems) >= _SUPPORTED * mass:
        return Claim(quote, "supported", support.document.name, support.quote)
    return None
