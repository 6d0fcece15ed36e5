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

    def as_extra(self, file: Path) -> dict[str, Any]:
        faq = self.faq.absolute()
        with suppress(ValueError):  # on another drive
            faq = Path(os.path.relpath(faq, file.parent))
        questions = {name: " ".join(marks) for name, marks in self.marks.items()}
        return {ORIGIN_KEY: {"faq": faq.as_posix(), "digest": self.digest, "questions": questions}}


def content_digest(path: Path) -> str:
    source, digest = Source(path), hashlib.sha256()
    for file in [m for m in source.members if m.path.suffix.lower() in KNOWN_SUFFIXES] or [source]:
        digest.update(file.content)
    return digest.hexdigest()[:16]
