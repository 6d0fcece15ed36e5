"""Reads the user's config files, for ragcheck and for Hydra."""

import re
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import yaml
from hydra.core.object_type import ObjectType
from hydra.plugins.config_source import ConfigResult, ConfigSource
from omegaconf import DictConfig, OmegaConf
from omegaconf.errors import OmegaConfBaseException

from ragcheck.core.errors import InputError
from ragcheck.core.paths import find_config
from ragcheck.core.registry import GROUPS
from ragcheck.core.settings import DEFAULTS

_SECTIONS = {"hydra", *GROUPS, *(key for key in DEFAULTS if isinstance(DEFAULTS[key], dict))} - {"mode"}
_PACKAGE_LINE = re.compile(r"(?:\s*#.*\n)*?\s*#\s*@package +(\S+)")


class UserFolder(ConfigSource):
    """Hydra's own reader names no faulty file, and misses `# @package` after a comment or byte-order mark."""

    @staticmethod
    def scheme() -> str:
        return "ragcheck"

    def available(self) -> bool:
        return self.is_group("")

    def is_group(self, config_path: str) -> bool:
        return Path(self.path, config_path).is_dir()

    def is_config(self, config_path: str) -> bool:
        return self._file(config_path).is_file()

    def list(self, config_path: str, results_filter: ObjectType | None) -> list[str]:
        folder = Path(self.path, config_path)
        groups = [] if results_filter is ObjectType.CONFIG else [path.name for path in folder.glob("*/")]
        files = [] if results_filter is ObjectType.GROUP else [path.stem for path in folder.glob("*.yaml")]
        return sorted({*groups, *files})

    def load_config(self, config_path: str) -> ConfigResult:
        config, package = _read(self._file(config_path), config_path)
        return ConfigResult(self.provider, self.full_path(), config, {"package": package})

    def _file(self, config_path: str) -> Path:
        return Path(self.path, f"{config_path.removesuffix('.yaml')}.yaml")


def read_config(folders: Sequence[Path], name: str) -> Any:
    """As plain values, with its interpolations still in it. Empty if there is no such file."""
    path = find_config(folders, name)
    return OmegaConf.to_container(_read(path, name)[0]) if path else {}


def _read(path: Path, name: str) -> tuple[DictConfig, str | None]:
    """The config, and the package that it names."""
    try:
        text = path.read_text("utf-8-sig")
        is_mapping = isinstance(yaml.safe_load(text) or {}, dict)  # OmegaConf reads a bare word as a key
        config = OmegaConf.create(text) if is_mapping else None
    except UnicodeDecodeError as error:
        raise InputError(f"{path} is not UTF-8. Save it again as UTF-8.") from error
    except (OSError, yaml.YAMLError, OmegaConfBaseException) as error:
        raise InputError(f"{path} cannot be read as YAML: {error}") from error
    if not isinstance(config, DictConfig):
        raise InputError(f"{path} must hold `key: value` lines.")
    package = line[1] if (line := _PACKAGE_LINE.match(text)) else None
    if name.startswith(("company/", "experiment/")) and not package:
        raise InputError(f"{path}, line 1: the file must begin with the line `# @package _global_`.")
    if package == "_global_" or "/" not in name:
        _require_sections(OmegaConf.to_container(config), path)
    return config, package


def _require_sections(values: Any, path: Path) -> None:
    """Hydra's error for a list or a word in place of a section names neither the file nor the key."""
    for key, value in values.items():
        if key not in _SECTIONS or isinstance(value, dict) or "${" in str(value):
            continue
        if key in GROUPS and value is not None:
            raise InputError(f"In {path}, choose '{key}' in the defaults list: `- override /{key}: NAME`.")
        if value is not None or key == "hydra":
            raise InputError(f"In {path}, '{key}' must have indented `key: value` lines under it.")
