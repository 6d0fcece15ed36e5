"""The `http` target's options. `conf/target/http.yaml` says what each means, and holds its default."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Annotated, Any

from pydantic import BeforeValidator, NonNegativeFloat, NonNegativeInt

from ragcheck.targets.reply_path import PathOption


def _group(stream: object) -> object:
    if not isinstance(stream, Mapping):
        raise ValueError(
            "holds the options delta, event, done and cumulative. A stream is known by its "
            "content type; to ask for one, add what the API wants to target.body."
        )
    return stream


@dataclass(frozen=True)
class StreamOptions:
    """How to read server-sent events and JSON Lines."""

    delta: PathOption
    event: str | None
    done: str | None
    cumulative: bool


@dataclass(frozen=True)
class HttpOptions:
    """What to send, and where the response holds the reply."""

    url: str | None
    path: str | None
    method: str
    headers: Any
    body: Any
    form: Any
    model: str | None
    system: str | None
    reply: PathOption
    session: PathOption
    stream: Annotated[StreamOptions, BeforeValidator(_group)]
    retries: NonNegativeInt
    max_wait: NonNegativeFloat
