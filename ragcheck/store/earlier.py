"""Works out what the first release's runs did not store about their questions."""

from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from ragcheck.cases.file import read_question_file
from ragcheck.cases.known import Known
from ragcheck.cases.origin import Origin, lacks_if_needed
from ragcheck.cases.sources import locate
from ragcheck.core.errors import InputError
from ragcheck.core.model import Case
from ragcheck.core.outcome import RunInfo
from ragcheck.core.settings import Options, Settings


def earlier_questions(config: Options, info: RunInfo, cases: Sequence[Case]) -> tuple[Known, frozenset[str]]:
    """The questions' answers in place of the FAQ, and the ids of those whose criteria nobody edited."""
    file, faq, replies, company = (config.get(key) for key in ("questions", "faq", "replies", "company"))
    is_generated = not file and bool(faq or info.sample or (replies and not company))
    origin, is_found = (None, False) if is_generated else _origin(file, company)
    if faq or info.sample:
        is_whole = True
    elif origin:
        is_whole = bool(file) or not replies or origin.is_covered_by(cases)  # else the company is a label
    else:
        is_whole = not (is_found or file or replies)  # a company's file is generated, as a rule
    unedited = [
        case.id
        for case in filter(lacks_if_needed, cases)
        if is_generated or (origin and origin.has_generated_criteria(case))
    ]
    return Known(has_whole_faq=is_whole).with_answers_of(cases), frozenset(unedited)


def _origin(file: object, company: object) -> tuple[Origin | None, bool]:
    """The question file's record of its FAQ, and whether that file is still there."""
    with suppress(InputError):
        path = Path(str(file)) if file else locate(Settings(company=str(company or ""))).file
        if path and path.is_file():
            return Origin.read(read_question_file(path).extra, path), True
    return None, False
