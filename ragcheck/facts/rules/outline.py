"""Tells titles and the labels of links from statements."""

import re

from ragcheck.text.morphology import Role
from ragcheck.text.passage import Clause, Passage

_HEADING_MARK = re.compile(r"[■◆▶●◎▷#] ?\W{0,2}$")
_TITLE_END = re.compile(
    r"(?:[하보가]기|방법|안내|조건|사항|기준|절차|순서|종류|경로|참고|중요|주의|예시|유의|\?|:)\W*$"
    r"|^\W*(?:notes?|tips?|important|examples?|важно|внимание|примечание|пример)\W*$"
)
_LINK_LABEL = re.compile(
    r"(?:바로 ?가기|러 ?가기|알아보기|(?:자세히|상세|더) ?보기)\W*$"
    r"|^\W*(?:learn more|read more|click here|show me how|see also|подробнее)\b"
)
_LONGEST_TITLE = 8  # content words


def is_title(passage: Passage, clause: Clause) -> bool:
    """A heading, a table's header or a link's label: it names a subject and states nothing."""
    sentence = clause.sentence
    if sentence.form in ("heading", "columns"):
        return True
    text = passage.folded[sentence.start : sentence.end]
    if len(clause.tokens) > _LONGEST_TITLE or clause.labelled or clause.end < sentence.end - 3:
        return False
    if _LINK_LABEL.search(text):
        return True
    if clause.start > sentence.start + 3 or clause.negative or any(token.value for token in clause.tokens):
        return False
    if _TITLE_END.search(text):
        return sentence is not passage.sentences[-1] and not text.endswith("요?")
    is_marked = _HEADING_MARK.search(passage.text, max(0, clause.start - 4), clause.start) is not None
    has_grammar = any(phrase.roles & (Role.VERB | Role.GRAMMAR) for phrase in clause.phrases)
    return is_marked and not has_grammar and ">" not in text
