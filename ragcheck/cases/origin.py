"""What a question file remembers of its FAQ, to tell the FAQ's changes from people's edits."""

import hashlib
import json
import os
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Annotated, Any, NamedTuple

from pydantic import BeforeValidator, Field, TypeAdapter, ValidationError

from ragcheck.cases.building import fingerprint
from ragcheck.cases.criteria import write_criteria
from ragcheck.core.model import Case
from ragcheck.faq.titles import question_key
from ragcheck.files.names import squeeze
from ragcheck.files.source import KNOWN_SUFFIXES, Source

ORIGIN_KEY = "generated_from"


class Marks(NamedTuple):
    """Fingerprints of a question's parts."""

    question: str
    expected: str
    criteria: str
    topic: str
    paraphrases: str

    @classmethod
    def of(cls, case: Case) -> "Marks":
        return cls(
            fingerprint(question_key(case.question)),
            fingerprint(case.expected, *case.references),
            fingerprint(json.dumps(write_criteria(case.criteria), ensure_ascii=False)),
            fingerprint(case.topic),
            fingerprint(*case.paraphrases),
        )


_WrittenMarks = Annotated[Marks, BeforeValidator(lambda text: str(text).split())]


@dataclass(frozen=True)
class Origin:
    """The FAQ that a question file was generated from, as it was then."""

    faq: Path
    digest: str
    marks: Annotated[
        Mapping[str, _WrittenMarks], Field(alias="questions")
    ]  # of each question as generated, by id

    @classmethod
    def of(cls, faq: Path, generated: Sequence[Case]) -> "Origin":
        return cls(faq, content_digest(faq), {case.id: Marks.of(case) for case in generated})

    @classmethod
    def read(cls, extra: Mapping[str, Any], file: Path) -> "Origin | None":
        """None if the file has no usable record, as when a person wrote it."""
        try:
            origin = TypeAdapter(cls).validate_python(extra.get(ORIGIN_KEY))
        except ValidationError:
            return None
        return replace(origin, faq=Path(os.path.normpath(file.parent / origin.faq)))

    def has_stale_criteria(self, case: Case) -> bool:
        """Whether a person changed the expected answer, and left criteria that quote the old one."""
        marks = self.marks.get(case.id)
        if marks is None or fingerprint(case.expected, *case.references) == marks.expected:
            return False
        facts = [k.fact for k in case.criteria.keywords] + [c.fact for c in case.criteria.conditions]
        quoted = all(squeeze(fact) in squeeze(case.expected) for fact in facts)
        return not quoted and Marks.of(case).criteria == marks.criteria

    def has_generated_criteria(self, case: Case) -> bool:
        """Whether nobody edited them. A paraphrase or a recorded reply goes by its question's marks."""
        marks = self.marks.get(case.id) or self.marks.get(case.cluster)
        return marks is not None and Marks.of(case).criteria == marks.criteria

    def is_covered_by(self, cases: Sequence[Case]) -> bool:
        """Whether every entry of the FAQ is still among these questions, by its id or its answer."""
        ids = {name for case in cases for name in (case.id, case.cluster)}
        lacking = {marks.expected for name, marks in self.marks.items() if name not in ids}
        return not lacking or lacking <= {fingerprint(case.expected, *case.references) for case in cases}

    def as_extra(self, file: Path) -> dict[str, Any]:
        faq = self.faq.absolute()
        with suppress(ValueError):  # on another drive
            faq = Path(os.path.relpath(faq, file.parent))
        questions = {name: " ".join(marks) for name, marks in self.marks.items()}
        return {ORIGIN_KEY: {"faq": faq.as_posix(), "digest": self.digest, "questions": questions}}


def lacks_if_needed(case: Case) -> bool:
    """The first release generated facts, and marked none of them."""
    criteria = case.criteria.every
    return any(item.fact for item in criteria) and not any(item.if_needed for item in criteria)


def with_if_needed(case: Case) -> Case:
    """`case`, with its facts marked as generated ones are now."""
    keywords = tuple(replace(item, if_needed=bool(item.fact)) for item in case.criteria.keywords)
    conditions = tuple(replace(item, if_needed=bool(item.fact)) for item in case.criteria.conditions)
    return replace(case, criteria=replace(case.criteria, keywords=keywords, conditions=conditions))


def content_digest(path: Path) -> str:
    source, digest = Source(path), hashlib.sha256()
    for file in [m for m in source.members if m.path.suffix.lower() in KNOWN_SUFFIXES] or [source]:
        digest.update(file.content)
    return digest.hexdigest()[:16]
