"""Works out what a run knows to be true: the FAQ, as far as it can be had, and the files of `knowledge`."""

import hashlib
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Self

from ragcheck.cases.sources import QuestionSet, read_drafts
from ragcheck.core.context import Context
from ragcheck.core.errors import InputError
from ragcheck.core.knowledge import Document, Knowledge
from ragcheck.core.messages import message
from ragcheck.core.model import Case

_AS_LETTERS = str.maketrans("0123456789", "ghijklmnop")  # masking would take digits for a phone number


@dataclass(frozen=True)
class Known:
    """A run's `Knowledge` in its two parts, since rescoring may replace either."""

    entries: tuple[Document, ...] = ()
    has_whole_faq: bool = False
    documents: tuple[Document, ...] = ()

    def with_answers_of(self, cases: Iterable[Case]) -> Self:
        """An expected answer is true, also where a person wrote or edited it."""
        return self.with_entries(Knowledge.of(cases).documents)

    def with_entries(self, entries: Iterable[Document]) -> Self:
        texts = {entry.text for entry in self.entries}
        return replace(self, entries=(*self.entries, *(e for e in entries if e.text not in texts)))

    @cached_property
    def knowledge(self) -> Knowledge:
        return Knowledge((*self.entries, *self.documents), self.has_whole_faq)

    @cached_property
    def digest(self) -> str:
        """The same for the same texts, whatever their names and order."""
        digest = hashlib.sha256(bytes([self.has_whole_faq]))
        for text in sorted({document.text for document in self.knowledge.documents}):
            digest.update(text.encode("utf-8", "replace") + b"\0")
        return digest.hexdigest()[:16].translate(_AS_LETTERS)


def faq_behind(questions: QuestionSet, context: Context) -> Known:
    """The questions' answers, and the FAQ as it is now: a question file may lack entries, or lag behind."""
    known, origin = Known().with_answers_of(questions.cases), questions.origin
    if questions.faq:
        with suppress(InputError):  # the questions' notes say why it cannot be read
            drafts, _ = read_drafts(questions.faq, context)
            known = known.with_answers_of(draft.case for draft in drafts)
            return replace(known, has_whole_faq=bool(origin or context.settings.faq))
    if origin and not origin.is_covered_by(questions.cases):
        context.terminal.warn(message("knowledge.faq_in_part", faq=origin.faq, file=questions.own_file))
        return known
    return replace(known, has_whole_faq=origin is not None)
