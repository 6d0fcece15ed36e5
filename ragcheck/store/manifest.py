"""What a run is to ask, stored with its config before the first chat."""

from dataclasses import dataclass
from pathlib import Path

import yaml

from ragcheck.cases.file import case_from_json, case_to_json
from ragcheck.core.folders import CONFIG, MANIFEST
from ragcheck.core.model import Case
from ragcheck.core.outcome import RunInfo
from ragcheck.core.secrets import without_secrets
from ragcheck.core.settings import Composed
from ragcheck.files.writing import write_records, write_text
from ragcheck.store.records import from_record, to_record
from ragcheck.store.stored import FORMAT_VERSION, check_version, read_stored, reading, require_file


@dataclass(frozen=True)
class Manifest:
    """The questions of a run, and its place in a sweep."""

    info: RunInfo
    cases: tuple[Case, ...]  # those selected
    others: tuple[Case, ...] = ()  # the rest of the question file
    copy_to: str = ""  # the folder of the user's own question file
    bot: str = ""  # in a sweep: the same for the jobs that share replies
    siblings: tuple[str, ...] = ()  # the names of those jobs' folders


def write_manifest(folder: Path, manifest: Manifest, composed: Composed) -> None:
    config = {
        "format_version": FORMAT_VERSION,
        "config": without_secrets(composed.config),
        "choices": dict(composed.choices),
        "typed": sorted(composed.typed),
    }
    write_text(folder / CONFIG, yaml.safe_dump(config, allow_unicode=True, sort_keys=False))
    write_records(
        folder / MANIFEST,
        {
            "format_version": FORMAT_VERSION,
            "info": to_record(vars(manifest.info)),
            "copy_to": manifest.copy_to,
            "bot": manifest.bot,
            "siblings": manifest.siblings,
        },
        cases=[case_to_json(case) for case in manifest.cases],
        others=[case_to_json(case) for case in manifest.others],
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
        return Manifest(info, cases, others, data["copy_to"], data["bot"], tuple(data["siblings"]))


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
