"""Documents in a FAISS index, saved as JSON beside the index's own format. Nothing is pickled."""

import hashlib
import json
import re
import warnings
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import asdict
from pathlib import Path
from typing import Any

import faiss
import numpy as np
import pydantic

from ragcheck import InputError, embed, write_bytes
from ragcheck_agent.documents import Document, Hit

FORMAT_VERSION = 1
MANIFEST = "documents.json"
_INDEX_NAME = re.compile(r"index-[0-9a-f]{16}\.faiss")


class _Texts(pydantic.BaseModel, defer_build=True):
    """The part of a manifest that cannot be made again."""

    documents: list[Document]


class _Vectors(pydantic.BaseModel, defer_build=True):
    index: str = pydantic.Field(pattern=f"^{_INDEX_NAME.pattern}$")
    rows: list[str]


class VectorStore:
    """The vectors of the documents' passages, searched by cosine."""

    def __init__(self, embedder: str, model: str | None) -> None:
        self._embedder = embedder
        self._model = model
        self._documents: dict[str, Document] = {}
        self._owners: list[str] = []  # for each row of the index, its document's id
        self._index: Any = None

    def __len__(self) -> int:
        return len(self._documents)

    def add(self, documents: Sequence[Document]) -> None:
        """A document replaces the one that has its id. If embedding fails, nothing changes."""
        latest = {document.id: document for document in documents}
        changed = {name: new for name, new in latest.items() if self._documents.get(name) != new}
        rows = [(name, text) for name, new in changed.items() if new.text.strip() for text in new.passages()]
        vectors = embed([text for _, text in rows], self._embedder, self._model) if rows else None
        if stale := [row for row, owner in enumerate(self._owners) if owner in changed]:
            self._index.remove_ids(np.array(stale, np.int64))
            self._owners = [owner for owner in self._owners if owner not in changed]
        if vectors is not None:
            if self._index is None:
                self._index = faiss.IndexFlatIP(vectors.shape[1])
            self._index.add(vectors)
            self._owners += [name for name, _ in rows]
        for name, document in changed.items():
            self._documents.pop(name, None)
            if document.text.strip():
                self._documents[name] = document

    def search(self, query: str, k: int) -> list[Hit]:
        if not self._owners:
            return []
        vector = embed([query], self._embedder, self._model)
        rows = k
        while True:  # several of the nearest rows may be passages of one document
            rows = min(rows * 8, len(self._owners))
            scores, found = self._index.search(vector, rows)
            best: dict[str, float] = {}
            for score, row in sorted(zip(scores[0], found[0], strict=True), key=lambda r: (-r[0], r[1])):
                best.setdefault(self._owners[row], float(score))
            if len(best) >= k or rows == len(self._owners):
                return [Hit(self._documents[name], score) for name, score in list(best.items())[:k]]

    def save(self, folder: Path) -> None:
        """The manifest is written last and names its index, so a crash leaves the earlier pair whole."""
        if self._index is None:
            return
        content = faiss.serialize_index(self._index).tobytes()
        index = write_bytes(folder / _index_name(content), content)
        manifest = {
            "format_version": FORMAT_VERSION,
            "embedder": self._identity(),
            "index": index.name,
            "documents": [asdict(document) for document in self._documents.values()],
            "rows": self._owners,
        }
        # A lone surrogate becomes its JSON escape, and so comes back as it was.
        text = json.dumps(manifest, ensure_ascii=False, indent=1)
        write_bytes(folder / MANIFEST, text.encode(errors="backslashreplace"))
        for old in folder.iterdir():
            if old != index and _INDEX_NAME.fullmatch(old.name):
                old.unlink(missing_ok=True)

    def load(self, folder: Path) -> None:
        """Take what `folder` holds. Vectors that are damaged, or another embedder's, are made again."""
        if folder.is_file():
            raise InputError(f"{folder} is a file. A vector store is a folder: give another path.")
        if not (folder / MANIFEST).exists():
            return
        documents, manifest = _read_manifest(folder / MANIFEST)
        same_embedder = manifest.get("embedder") == self._identity()
        if same_embedder and (saved := _read_index(folder, manifest, documents)):
            self._documents = {document.id: document for document in documents}
            self._index, self._owners = saved
            return
        problem = "is missing or damaged" if same_embedder else "was made by another embedder"
        warnings.warn(f"The index in {folder} {problem}, so its documents are indexed again.", stacklevel=3)
        self.add(documents)

    def _identity(self) -> dict[str, str | None]:
        identity = {"name": self._embedder, "model": self._model}
        if self._embedder == "offline":  # its vectors follow our code and the analysers' dictionaries
            probe = embed(["환불은 7일 이내에 안 됩니다. No refunds after 7 days. Возврат не делаем."])
            signs = np.sign(probe.round(4)).astype("i1").tobytes()
            identity["fingerprint"] = hashlib.sha256(signs).hexdigest()[:16]
        return identity


def _index_name(content: bytes) -> str:
    return f"index-{hashlib.sha256(content).hexdigest()[:16]}.faiss"


def _read_manifest(path: Path) -> tuple[list[Document], dict[str, Any]]:
    try:
        manifest = json.loads(path.read_text(encoding="utf-8-sig"))
        if (version := manifest["format_version"]) != FORMAT_VERSION:
            raise InputError(
                f"{path} has format_version {version}, and this ragcheck reads {FORMAT_VERSION}. "
                "Upgrade ragcheck, or give another folder."
            )
        return _Texts.model_validate(manifest).documents, manifest
    except pydantic.ValidationError as error:
        first = error.errors()[0]
        reason = f"{'.'.join(map(str, first['loc']))}: {first['msg']}"
    except (OSError, ValueError, KeyError, TypeError) as error:
        reason = f"{type(error).__name__}: {error}"
    raise InputError(f"{path} is not a saved vector store ({reason}). Restore it, or give another folder.")


def _read_index(folder: Path, manifest: Any, documents: Sequence[Document]) -> tuple[Any, list[str]] | None:
    """The index and the owner of each row; None unless both are whole and fit the documents."""
    with suppress(pydantic.ValidationError, OSError, RuntimeError):
        saved = _Vectors.model_validate(manifest)
        content = (folder / saved.index).read_bytes()
        if _index_name(content) == saved.index and set(saved.rows) == {document.id for document in documents}:
            index = faiss.deserialize_index(np.frombuffer(content, np.uint8))
            return (index, saved.rows) if index.ntotal == len(saved.rows) else None
    return None
