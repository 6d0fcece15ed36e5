"""The options that all built-in adapters share. conf/adapter/auto.yaml has their meanings and defaults."""

from dataclasses import dataclass


@dataclass(frozen=True)
class ReadOptions:
    """The settings of the `adapter` group. None is a setting that was not given."""

    question: str | None = None
    answer: str | None = None
    reference: str | None = None
    topic: str | None = None
    id: str | None = None
    sheet: str | None = None
    header: int | None = None
    encoding: str | None = None
    separator: str | None = None
    language: str | None = None
    drafts: bool | None = None
