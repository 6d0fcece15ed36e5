"""Finds the file that an import names, and translates it."""

import json
import os
import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from functools import cached_property
from pathlib import Path

from ragcheck_qp.folder import is_test
from ragcheck_qp.tools import syntax as s
from ragcheck_qp.tools.python_syntax import translate_python
from ragcheck_qp.tools.script_syntax import translate_script

SCRIPT_SUFFIXES = (".ts", ".tsx", ".mts", ".cts", ".js", ".jsx", ".mjs", ".cjs")
MAX_FILE_BYTES = 10_000_000
# A bot often keeps its servers in a folder named mcp, which must not hide the SDK.
_SDK_MODULES = ("mcp.server", "mcp.types", "mcp.shared", "mcp.client", "fastmcp")


class Sources:
    """A folder's files other than tests, and notes on those that cannot be traced."""

    def __init__(self, root: Path, files: Sequence[Path]) -> None:
        self.root = root
        self.files = [file for file in files if not is_test(file, root)]
        self.notes: list[str] = []

    def note(self, path: Path, text: str) -> None:
        self.notes.append(f"{path.relative_to(self.root).as_posix()} {text}")

    def read(self, path: Path) -> bytes:
        try:
            if path.stat().st_size <= MAX_FILE_BYTES:
                return path.read_bytes()
            self.note(path, f"is over {MAX_FILE_BYTES:,} bytes, and was not read.")
        except OSError as error:
            self.note(path, f"cannot be read: {error.strerror}.")
        return b""

    def translate(self, path: Path, source: bytes) -> s.Block:
        try:
            if path.suffix == ".py":
                return translate_python(source)
            module, whole = translate_script(source, path.suffix)
        except (SyntaxError, ValueError, RecursionError, MemoryError) as error:
            self.note(path, f"cannot be parsed, so its tools are not counted: {error}.")
            return s.Block([])
        if not whole:
            self.note(path, "could be parsed only in part.")
        return module

    def data(self, path: Path) -> object:
        try:
            return json.loads(self.read(path))
        except (ValueError, RecursionError):
            return None

    def mentions(self, name: str) -> int:
        """How often the word stands in the source and in the files that declare entry points."""
        return self._words[name]

    @cached_property
    def _words(self) -> Counter[str]:
        words: Counter[str] = Counter()
        for file in self.files:
            if file.suffix in (".py", ".toml", ".cfg", *SCRIPT_SUFFIXES):
                words.update(re.findall(r"[\w$]+", self.read(file).decode("utf-8", "replace")))
        return words

    @cached_property
    def _packages(self) -> dict[str, Path]:
        """The folders of a monorepo's packages, which import each other by name."""
        manifests = {file.parent: self.data(file) for file in self.files if file.name == "package.json"}
        return {str(data.get("name")): folder for folder, data in manifests.items() if isinstance(data, dict)}

    def find_python(self, name: str, importer: Path) -> Path | None:
        """A file, or the folder of a package that has no `__init__.py`."""
        dots = len(name) - len(name.lstrip("."))
        if name == "mcp" or any(f"{name}.".startswith(f"{sdk}.") for sdk in _SDK_MODULES):
            return None
        if dots:
            bases = list(importer.parents[dots - 1 : dots])
        else:
            folders = [*self._folders_above(importer), self.root.parent]
            bases = sorted(folders, key=lambda folder: (folder / "__init__.py").exists())
            bases += [folder / "src" for folder in folders]
        stems = [base.joinpath(*name[dots:].split(".")) for base in bases]
        files = (file for stem in stems for file in (stem / "__init__.py", Path(f"{stem}.py")))
        found = self._first([file for file in files if file != importer or dots])
        return found or next((stem for stem in stems if self._holds_python(stem)), None)

    def find_script(self, specifier: str, importer: Path) -> Path | None:
        if specifier.startswith("."):
            stems = [importer.parent / specifier]
        elif specifier.startswith(("@/", "~/", "#", "src/")):  # the usual aliases of a project's own root
            tail = specifier.lstrip("@~#/")
            stems = [
                base / tail for folder in self._folders_above(importer) for base in (folder / "src", folder)
            ]
        else:
            name = "/".join(specifier.split("/")[: 2 if specifier.startswith("@") else 1])
            if name not in self._packages:
                return None
            tail = specifier.removeprefix(name).lstrip("/")
            stems = [self._packages[name] / folder / tail for folder in ("src", "", "dist", "build", "lib")]
        for stem in (Path(os.path.normpath(stem)) for stem in stems):
            bare = stem.with_suffix("") if stem.suffix in SCRIPT_SUFFIXES else stem
            exact = [stem] if stem.suffix in (*SCRIPT_SUFFIXES, ".json") else []
            guesses = [
                Path(f"{base}{suffix}") for base in (bare, stem / "index") for suffix in SCRIPT_SUFFIXES
            ]
            # A server may be named like a package that it imports.
            if found := self._first([file for file in (*exact, *guesses) if file != importer]):
                return found
        return None

    def _folders_above(self, file: Path) -> Iterator[Path]:
        return (folder for folder in file.parents if folder.is_relative_to(self.root))

    def _first(self, files: list[Path]) -> Path | None:
        return next((file for file in files if _exists(file, Path.is_file) and self._is_inside(file)), None)

    def _holds_python(self, folder: Path) -> bool:
        return _exists(folder, Path.is_dir) and self._is_inside(folder) and any(folder.glob("**/*.py"))

    def _is_inside(self, path: Path) -> bool:
        try:
            return path.is_relative_to(self.root) and path.resolve(strict=True).is_relative_to(self.root)
        except (OSError, ValueError, RuntimeError):
            return False


def _exists(path: Path, test: Callable[[Path], bool]) -> bool:
    try:
        return test(path)
    except OSError:  # such as a name that is too long
        return False
