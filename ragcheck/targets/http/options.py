"""The `http` target's options. `conf/target/http.yaml` says what each means, and holds its default."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Annotated, Any, Literal

from pydantic import BeforeValidator, NonNegativeFloat, NonNegativeInt

from ragcheck.core.nested import one_or_many
from ragcheck.targets.reply_path import PathOption
from ragcheck.targets.side_parts import SidePaths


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
    event: Annotated[tuple[str, ...], BeforeValidator(lambda names: one_or_many(names or None))]
    done: str | None
    cumulative: bool | Literal["auto"]


@dataclass(frozen=True)
class HttpOptions:
    """What to send, and where the response holds the reply."""

    url: str | None
    path: str | None
    routes: tuple[tuple[re.Pattern[str], str], ...]
    method: str
    headers: Any
    query: Any
    body: Any
    form: Any
    model: str | None
    needs_model: bool
    system: str | None
    reply: PathOption
    sources: PathOption
    reasoning: PathOption
    error: PathOption
    session: PathOption
    greeting: PathOption
    stream: Annotated[StreamOptions, BeforeValidator(_group)]
    retries: NonNegativeInt
    max_wait: NonNegativeFloat

    @property
    def sides(self) -> SidePaths:
        return SidePaths(self.sources, self.reasoning)
