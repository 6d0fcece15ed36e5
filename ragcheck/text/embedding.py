"""Turns texts into unit vectors, whose dot product is their cosine similarity."""

import os
from collections.abc import Callable, Iterator, Sequence
from functools import cache, partial
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ragcheck.core.characters import writable
from ragcheck.core.errors import InputError, StopRun, missing_extra, suggestion
from ragcheck.core.messages import message
from ragcheck.core.secrets import hide_secrets
from ragcheck.text.hashed_terms import hashed_vectors

Vectors = NDArray[np.float32]

EMBEDDERS = ("offline", "local", "openai")
LOCAL_MODEL = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
OPENAI_MODEL = "text-embedding-3-small"

# A token is at least one byte, so these keep within OpenAI's 8,192 tokens an input and 300,000 a request.
_OPENAI_PIECE_BYTES = 8_000
_OPENAI_BATCH_BYTES = 250_000
_OPENAI_BATCH_PIECES = 512
_OPENAI_TIMEOUT = 60.0
_BYTES_PER_LOCAL_TOKEN = 4


def embed(texts: Sequence[str], embedder: str = "offline", model: str | None = None) -> Vectors:
    """One unit row for each text. `model` replaces the default of the `local` or `openai` embedder."""
    if isinstance(texts, str):
        raise InputError("embed takes a list of texts: write embed([text]).")
    if embedder not in EMBEDDERS:
        raise InputError(
            f"There is no embedder '{embedder}'.{suggestion(embedder, EMBEDDERS)} "
            f"Choose from: {', '.join(EMBEDDERS)}."
        )
    if embedder == "offline":
        if model:
            raise InputError(f"The offline embedder has no model '{model}'. Choose local or openai with it.")
        return _unit(hashed_vectors(texts))
    if embedder == "local":
        encoder = _local_model(model or LOCAL_MODEL)
        piece_bytes = (encoder.max_seq_length or 512) * _BYTES_PER_LOCAL_TOKEN
        return _pooled(texts, piece_bytes, partial(encoder.encode, show_progress_bar=False))
    with _openai_client() as client:
        return _pooled(texts, _OPENAI_PIECE_BYTES, partial(_ask_openai, client, model or OPENAI_MODEL))


def _pooled(texts: Sequence[str], piece_bytes: int, encode: Callable[[list[str]], Any]) -> Vectors:
    """A text longer than the model reads gets the mean of its pieces, so that its end counts too."""
    if not len(texts):
        return np.zeros((0, 0), np.float32)
    # OpenAI refuses an empty input.
    split = [list(_pieces(writable(text).strip() or "-", piece_bytes)) for text in texts]
    distinct = list(dict.fromkeys(piece for pieces in split for piece in pieces))
    vectors = dict(zip(distinct, _unit(np.asarray(encode(distinct), np.float32)), strict=True))
    return _unit(np.stack([sum(vectors[piece] * len(piece) for piece in pieces) for pieces in split]))


def _pieces(text: str, limit: int) -> Iterator[str]:
    start = 0
    while start < len(text):
        piece = text[start : start + limit].encode()[:limit].decode(errors="ignore")
        if start + len(piece) < len(text) and (space := piece.rfind(" ")) > len(piece) // 2:
            piece = piece[:space]
        start += len(piece)
        if piece.strip():
            yield piece


def _unit(vectors: Vectors) -> Vectors:
    lengths = np.linalg.norm(vectors, axis=1, keepdims=True)
    if not np.all(np.isfinite(lengths) & (lengths > 0)):
        raise InputError(message("embedder.bad_vector"))
    vectors /= lengths
    return vectors


@cache
def _local_model(name: str) -> Any:
    try:
        from sentence_transformers import SentenceTransformer
    except ImportError as error:
        raise missing_extra("The local embedder", "semantic") from error
    try:
        return SentenceTransformer(name)
    except (OSError, ValueError) as error:
        raise InputError(
            f"The embedding model '{name}' cannot be loaded. Check its name and your connection, "
            f"or give a folder that holds it.\n{error}"
        ) from error


def _openai_client() -> Any:
    if not (key := os.environ.get("OPENAI_API_KEY", "").strip()):
        raise InputError("The openai embedder needs OPENAI_API_KEY in the environment.")
    try:
        from openai import OpenAI
    except ImportError as error:
        raise missing_extra("The openai embedder", "openai") from error
    return OpenAI(api_key=key, timeout=_OPENAI_TIMEOUT)


def _ask_openai(client: Any, model: str, pieces: list[str]) -> list[list[float]]:
    import openai

    vectors: list[list[float]] = []
    for batch in _batches(pieces):
        try:
            response = client.embeddings.create(model=model, input=batch)
        except (openai.OpenAIError, ValueError) as error:
            # Not chained, since a server may quote the key.
            failure = hide_secrets(message("embedder.failed", model=model, error=error), [client.api_key])
            mendable = getattr(error, "status_code", None) in (400, 401, 403, 404)
            raise (InputError if mendable else StopRun)(failure) from None
        if len(rows := getattr(response, "data", None) or ()) != len(batch):
            raise StopRun(message("embedder.miscounted", model=model, vectors=len(rows), texts=len(batch)))
        vectors += [row.embedding for row in sorted(rows, key=lambda row: row.index or 0)]
    return vectors


def _batches(pieces: list[str]) -> Iterator[list[str]]:
    batch: list[str] = []
    size = 0
    for piece in pieces:
        length = len(piece.encode())
        if len(batch) == _OPENAI_BATCH_PIECES or size + length > _OPENAI_BATCH_BYTES:
            yield batch
            batch, size = [], 0
        batch.append(piece)
        size += length
    yield batch
