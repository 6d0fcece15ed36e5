"""What a run is to ask, stored with its config before the first chat."""

from collections.abc import Iterable
from dataclasses import asdict, dataclass, field, replace
from functools import cached_property, reduce
from pathlib import Path
from typing import Any

import yaml

from ragcheck.cases.file import case_from_json, case_to_json
from ragcheck.cases.known import Known
from ragcheck.cases.origin import with_if_needed
from ragcheck.core.criteria import Criteria
from ragcheck.core.folders import CONFIG, MANIFEST
from ragcheck.core.knowledge import Document
from ragcheck.core.model import Case
from ragcheck.core.nested import flattened, merged
from ragcheck.core.outcome import RunInfo
from ragcheck.core.secrets import without_secrets
from ragcheck.core.settings import READING_KEYS, Composed
from ragcheck.files.writing import write_records, write_text
from ragcheck.store.earlier import earlier_questions
from ragcheck.store.records import from_record, to_record
from ragcheck.store.stored import FORMAT_VERSION, check_version, read_stored, reading, require_file


@dataclass(frozen=True)
class Manifest:
    """The questions of a run, what it knows to be true, and its place in a sweep."""

    info: RunInfo
    cases: tuple[Case, ...]  # those selected
    others: tuple[Case, ...] = ()  # the rest of the question file
    copy_to: str = ""  # the folder of the user's own question file
    bot: str = ""  # in a sweep: the same for the jobs that share replies
    siblings: tuple[str, ...] = ()  # the names of those jobs' folders
    known: Known = field(default_factory=Known)  # what claims are checked against
    unedited: frozenset[str] = frozenset()  # ids whose criteria are as the first release generated them

    def as_graded(self, case: Case) -> Case:
        """Results show criteria as they were written, but generated facts are needed only as new ones are."""
        return with_if_needed(case) if self.unedited and case.criteria in self._unedited_criteria else case

    def unedited_among(self, cases: Iterable[Case]) -> frozenset[str]:
        return frozenset(case.id for case in cases if self.as_graded(case) is not case)

    @cached_property
    def _unedited_criteria(self) -> set[Criteria]:
        return {case.criteria for case in self.cases if case.id in self.unedited}


def keep_reading_settings(folder: Path, composed: Composed) -> None:
    """Without them, the next resume would buy the same unreadable replies again."""
    stored = read_composed(folder)
    before, config = dict(flattened(stored.config)), stored.config
    for key, value in flattened(without_secrets(composed.config)):
        if key.startswith(READING_KEYS) and (value or None) != (before.get(key) or None):
            config = merged(
                config, reduce(lambda inner, name: {name: inner}, reversed(key.split(".")), value)
            )
    if config != stored.config:
        _write_config(folder, replace(stored, config=config))


def _write_config(folder: Path, composed: Composed) -> None:
    config = {
        "format_version": FORMAT_VERSION,
        "config": without_secrets(composed.config),
        "choices": dict(composed.choices),
        "typed": sorted(composed.typed),
    }
    write_text(folder / CONFIG, yaml.safe_dump(config, allow_unicode=True, sort_keys=False))


def write_manifest(folder: Path, manifest: Manifest, composed: Composed) -> None:
    _write_config(folder, composed)
    places = {_answer_of(case): index for index, case in enumerate(manifest.cases + manifest.others)}
    write_records(
        folder / MANIFEST,
        {
            "format_version": FORMAT_VERSION,
            "info": to_record(vars(manifest.info)),
            "copy_to": manifest.copy_to,
            "bot": manifest.bot,
            "siblings": manifest.siblings,
            "has_whole_faq": manifest.known.has_whole_faq,
            "unedited": sorted(manifest.unedited),
        },
        cases=[case_to_json(case) for case in manifest.cases],
        others=[case_to_json(case) for case in manifest.others],
        # Most entries are a question's expected answer, and are stored as that question's number.
        faq=[places[entry] if entry in places else asdict(entry) for entry in manifest.known.entries],
        knowledge=[asdict(document) for document in manifest.known.documents],
    )


def read_manifest(folder: Path) -> Manifest:
    path = require_file(folder, MANIFEST)
    data = read_stored(path)
    with reading(path):
        cases, others = (
            tuple(case_from_json(raw, f"{path}, {key}[{index}]") for index, raw in enumerate(data[key]))
            for key in ("cases", "others")
        )
        info = from_record(RunInfo, data["info"])
        if "faq" in data:
            known, unedited = _known(data, cases + others), frozenset(data["unedited"])
        else:
            known, unedited = earlier_questions(read_composed(folder).config, info, cases + others)
        sweep = data["bot"], tuple(data["siblings"])
        return Manifest(info, cases, others, data["copy_to"], *sweep, known, unedited)


def _known(data: dict[str, Any], cases: tuple[Case, ...]) -> Known:
    numbered = dict(enumerate(cases))
    entries = (
        _answer_of(numbered[raw]) if isinstance(raw, int) else from_record(Document, raw)
        for raw in data["faq"]
    )
    documents = (from_record(Document, raw) for raw in data["knowledge"])
    return Known(tuple(entries), bool(data["has_whole_faq"]), tuple(documents))


def _answer_of(case: Case) -> Document:
    return Document(case.id, case.expected, case.question)


def read_composed(folder: Path) -> Composed:
    require_file(folder, MANIFEST)
    path = folder / CONFIG
    with reading(path):
        try:
            data = yaml.safe_load(path.read_bytes())
        except yaml.YAMLError as error:
            raise ValueError(error) from error
        check_version(data, path)
        return Composed(dict(data["config"]), dict(data["choices"]), frozenset(data["typed"]))
