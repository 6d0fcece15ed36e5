"""Where config and samples are. The packaged ones lie inside the package in a wheel, beside it in a clone."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import yaml

_PACKAGE = Path(__file__).resolve().parents[1]
_ROOT = _PACKAGE if (_PACKAGE / "conf").is_dir() else _PACKAGE.parent

PACKAGED_CONF = _ROOT / "conf"
USER_FOLDERS = (Path("conf"),)
MAIN = "ragcheck"  # the name of the main config file


def find_config(folders: Sequence[Path], name: str) -> Path | None:
    return next((file for folder in folders if (file := folder / f"{name}.yaml").is_file()), None)


def packaged_config(name: str) -> Any:
    """A packaged file such as "target/web", as plain YAML: its defaults list is not followed."""
    return yaml.load(
        (PACKAGED_CONF / f"{name}.yaml").read_bytes(), getattr(yaml, "CSafeLoader", yaml.SafeLoader)
    )


def sample_folder(company: str) -> Path | None:
    """The folder of a made-up sample company."""
    return next((folder for folder in (_ROOT / "data" / "samples").iterdir() if folder.name == company), None)


def known_companies() -> list[str]:
    """The user's own companies, in `data/` of the current folder."""
    return [
        folder.name for folder in Path("data").glob("[!.]*") if folder.is_dir() and folder.name != "samples"
    ]
