"""Names the FAQ entry that a stray reply belongs to."""

from collections import Counter

from ragcheck.core.knowledge import Document
from ragcheck.core.model import Case
from ragcheck.facts.rules.measurement import Measurement

_STRAY_BELOW = 0.45  # with more of its own facts' words than this, a reply is at home
_AT_HOME_TOO = 0.65  # with this much, another entry's very answer may answer this one too
_ENOUGH = 0.4  # of the reply's words
_CLEAR_LEAD = 0.2  # over the entry that was asked


def entry_answered(case: Case, measurement: Measurement) -> str:
    """The question of the other entry whose answer the reply gives, or ""."""
    alignment, overall = measurement.alignment, measurement.signals["overall"]
    quoted = alignment.sources.entry_answering(alignment.reply.text)
    if quoted and quoted.title != case.question and overall < _AT_HOME_TOO:
        return quoted.title
    if overall >= _STRAY_BELOW:
        return ""
    stated = [token for token in alignment.reply.tokens if alignment.states(token.clause)]
    votes: Counter[str] = Counter()
    entries: dict[str, tuple[Document, frozenset[str]]] = {}
    for token in stated:
        support = alignment.support_of(token.clause)
        if support and support.document.title not in ("", case.question):
            votes[support.document.title] += token.stem in support.stems
            entries[support.document.title] = support.document, support.whole
    if not votes:
        return ""
    entry, words = entries[votes.most_common(1)[0][0]]
    mass = sum(token.weight for token in stated)
    theirs = sum(token.weight for token in stated if token.stem in words) / mass
    ours = sum(token.weight for token in stated if not alignment.is_foreign(token)) / mass
    return entry.title if theirs >= max(_ENOUGH, ours + _CLEAR_LEAD) else ""
