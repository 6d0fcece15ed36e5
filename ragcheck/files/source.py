"""A file or folder to read, parsed at most once however many adapters look at it."""

import io
import re
import zipfile
import zlib
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path, PurePosixPath
from typing import Any, Literal

from ragcheck.core.errors import InputError, suggestion
from ragcheck.files.delimited import parse_delimited
from ragcheck.files.documents import parse_json, parse_yaml
from ragcheck.files.encoding import decode
from ragcheck.files.limits import MAX_BYTES, MAX_FILES, check_size, past_limit
from ragcheck.files.table import Table

Kind = Literal["folder", "workbook", "json", "yaml", "html", "csv", "text", "binary"]

_KIND_OF_SUFFIX: dict[str, Kind] = {
    **dict.fromkeys((".json", ".jsonl", ".ndjson", ".jsonld"), "json"),
    **dict.fromkeys((".yaml", ".yml"), "yaml"),
    **dict.fromkeys((".html", ".htm", ".xhtml"), "html"),
    **dict.fromkeys((".csv", ".tsv", ".tab", ".psv"), "csv"),
}
MARKDOWN_SUFFIXES = (".md", ".markdown", ".mdx", ".qna")
KNOWN_SUFFIXES = (*_KIND_OF_SUFFIX, *MARKDOWN_SUFFIXES, ".txt", ".xlsx", ".xlsm", ".xlsb", ".xls", ".ods")
_JSON_START = re.compile(r'\s*(\{\s*["}]|\[\s*([\[{"]|\]\s*\Z))')
_HTML_START = re.compile(r"\s*<(!doctype html|\?xml[^>]*>\s*<(!doctype )?html|html|head|body|meta)\b", re.I)
_HTML_FRAGMENT = re.compile(r"\s*<(!--|(div|section|table|dl|ul|h\d|p|script|style|main|details)\b)", re.I)
_YAML_START = re.compile(r"(\s*(#.*|---)\n)*+\s*(- [\w-]+: .*\n  +[\w-]+:|[\w-]+: *\n *(- |  [\w-]+:))")
_OLE, _ZIP = b"\xd0\xcf\x11\xe0", b"PK\x03\x04"
_ZIP_ERRORS = (zipfile.BadZipFile, zlib.error, RuntimeError, EOFError, OSError, ValueError)


@dataclass(frozen=True)
class Source:
    """What an adapter reads: `path`, `content` (bytes), or `text` (decoded, with plain line ends)."""

    path: Path
    encoding: str | None = None
    separator: str | None = None
    packed: bytes | None = field(default=None, repr=False)  # the content, for a member of an archive

    @cached_property
    def content(self) -> bytes:
        if self.packed is not None:
            return self.packed
        if self.path.is_dir():
            return b""
        try:
            check_size(self.path, self.path.stat().st_size)
            with self.path.open("rb") as file:
                content = file.read() if self.path.is_file() else file.read(MAX_BYTES + 1)
        except FileNotFoundError:
            names = [path.name for path in self.path.parent.glob("*")]
            raise InputError(f"{self.path} does not exist.{suggestion(self.path.name, names)}") from None
        except OSError as error:
            raise InputError(f"{self.path} cannot be read: {error.strerror}.") from error
        check_size(self.path, len(content))
        return content

    @property
    def text(self) -> str:
        """Empty for a folder, a workbook or another file that is not text."""
        return self._decoded[0]

    @property
    def encoding_used(self) -> str:
        return self._decoded[1]

    @property
    def unusual_encoding(self) -> str:
        """The encoding taken, where the user should be told: that is, unless it is UTF-8."""
        return "" if self.encoding_used == "utf-8" else self.encoding_used

    @cached_property
    def kind(self) -> Kind:
        """By content where that is telling, since files are often misnamed; else by suffix."""
        if self._container:
            return self._container
        suffix, head = self.path.suffix.lower(), self.text[:4000]
        named = _KIND_OF_SUFFIX.get(suffix)
        if _JSON_START.match(head) and named != "yaml":
            return "json"
        if _HTML_START.match(head):
            return "html"
        if named or suffix in MARKDOWN_SUFFIXES:
            return named or "text"
        return "html" if _HTML_FRAGMENT.match(head) else "yaml" if _YAML_START.match(head) else "text"

    @cached_property
    def document(self) -> Any:
        """The value of a JSON, JSON Lines or YAML file; None for other kinds."""
        if self.kind == "json":
            return parse_json(self.text, self.path)
        return parse_yaml(self.text, self.path) if self.kind == "yaml" else None

    @cached_property
    def tables(self) -> list[Table]:
        """The sheets of a workbook, or the one table of delimited text."""
        if self.kind == "workbook":
            from ragcheck.files.workbook import read_workbook  # slow to import

            return read_workbook(self.content, self.path)
        return [parse_delimited(self.text, self.path, self.separator)]

    @cached_property
    def members(self) -> "list[Source]":
        """The files in a folder or a zip archive, at any depth, but for hidden ones."""
        if self.kind != "folder":
            return []
        if not self.path.is_dir():
            return self._unpack()
        paths = []
        for path in self.path.rglob("*"):
            if path.is_file() and not _is_hidden(path.relative_to(self.path).parts):
                paths.append(path)
            self._check_count(len(paths))
        check_size(self.path, sum(p.stat().st_size for p in paths if p.suffix.lower() in KNOWN_SUFFIXES))
        return [Source(path, self.encoding, self.separator) for path in sorted(paths)]

    @cached_property
    def _decoded(self) -> tuple[str, str]:
        if self._container:
            return "", ""
        text, encoding = decode(self.content, self.path, self.encoding)
        # A file copied from a chat stands in a code fence. Its lines keep their numbers.
        if text.startswith("```") and text.count("```") == 2 and text.rstrip().endswith("\n```"):
            text = text[text.index("\n") : text.rindex("```")]
        return text, encoding

    @cached_property
    def _container(self) -> Kind | None:
        if self.packed is None and self.path.is_dir():
            return "folder"
        if self.content.startswith(_OLE):
            return "binary" if self.path.suffix.lower() in (".doc", ".hwp", ".ppt") else "workbook"
        if not self.content.startswith(_ZIP):
            return "binary" if self.content.startswith((b"%PDF", b"\x89PNG", b"\xff\xd8\xff")) else None
        names = set(self._archive.namelist())
        if any(name.startswith("xl/") for name in names) or "content.xml" in names:
            return "workbook"
        return "binary" if names & {"[Content_Types].xml", "mimetype"} or self.packed else "folder"

    @cached_property
    def _archive(self) -> zipfile.ZipFile:
        try:
            return zipfile.ZipFile(io.BytesIO(self.content))
        except _ZIP_ERRORS as error:
            raise InputError(f"{self.path} is damaged or cut short. Save or download it again.") from error

    def _unpack(self) -> "list[Source]":
        files = {
            PurePosixPath(info.filename.lstrip("/")): info
            for info in self._archive.infolist()
            if not info.is_dir() and not _is_hidden(PurePosixPath(info.filename).parts)
        }
        self._check_count(len(files))
        check_size(f"{self.path}, unpacked,", sum(info.file_size for info in files.values()))
        members = []
        try:
            for name, info in sorted(files.items()):
                with self._archive.open(info) as file:
                    content = file.read(info.file_size)  # no more than the size that was checked
                members.append(Source(self.path / name, self.encoding, self.separator, content))
        except _ZIP_ERRORS as error:
            raise InputError(f"{self.path} cannot be unpacked: {error}. Unpack it yourself.") from error
        return members

    def _check_count(self, files: int) -> None:
        if files > MAX_FILES:
            raise past_limit(self.path, f"it holds more than {MAX_FILES:,} files", "Name a smaller folder.")


def _is_hidden(parts: tuple[str, ...]) -> bool:
    return any(part.startswith((".", "~$", "__MACOSX")) for part in parts)
