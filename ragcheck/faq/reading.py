"""Reads an FAQ with the adapter that is named, or with the one that fits its content best."""

import inspect
from collections.abc import Mapping
from pathlib import Path

from ragcheck.core.context import Context
from ragcheck.core.errors import InputError
from ragcheck.core.messages import message
from ragcheck.core.model import Faq
from ragcheck.core.options import factory_arguments
from ragcheck.core.settings import Options
from ragcheck.core.wording import noted
from ragcheck.faq.adapter import Adapter
from ragcheck.faq.cleaning import clean_faq
from ragcheck.faq.options import ReadOptions
from ragcheck.files.source import Source


def read_faq(path: Path, context: Context) -> Faq:
    """The first note names the format; the others say which columns were taken and what was left out."""
    name: str | None = context.settings.adapter.name
    options = {key: value for key, value in context.settings.adapter.options.items() if value is not None}
    source = open_source(path, options)
    if name and name != "auto":
        adapter = context.create("adapter", name, options)
    else:
        read_options(options)  # refuses a misspelt option, which `build_adapters` would pass over
        adapters = build_adapters(context, options)
        name = best_adapter(source, adapters, context)
        if name is None:
            raise InputError(
                f"{path} is in no format that ragcheck reads. Copy its questions and answers into a workbook "
                "or a text file, or save it as HTML."
            )
        adapter = adapters[name]
    with context.registry.blaming("adapter", name):
        faq = clean_faq(adapter.read(source), path)
    if not faq.entries:
        advice = "An FAQ needs a question and an answer column, or questions as headings or after 'Q:'."
        left_out = [text for text in faq.notes if "Left out" in text]
        raise InputError(" ".join([f"{path} holds no FAQ entries.", *(left_out or [advice])]))
    key = "read.encoded_file" if source.unusual_encoding else "read.file"
    count = message("count.entry", n=len(faq.entries))
    first = message(key, count=count, path=path, format=name, encoding=source.encoding_used)
    return Faq(faq.entries, (first, *faq.notes))


def encoding_notes(encodings: Mapping[str, str]) -> list[str]:
    """Which of a folder's files were not read as UTF-8, given the `unusual_encoding` of each by its name."""
    notes = []
    for encoding in sorted(set(encodings.values()) - {""}):
        names = [name for name, used in encodings.items() if used == encoding]
        notes += noted("read.encoded_files", names, "count.file", encoding=encoding)
    return notes


def read_options(options: Options) -> ReadOptions:
    given = {key: value for key, value in options.items() if value is not None}
    return ReadOptions(**factory_arguments(ReadOptions, given, "adapter"))


def open_source(path: Path, options: Options) -> Source:
    if str(path).startswith(("http:/", "https:/")):
        raise InputError(f"{path} is an address. Save the page from a browser, and name that file.")
    encoding, separator = (str(options[k]) if options.get(k) else None for k in ("encoding", "separator"))
    source = Source(path, encoding, separator)
    if source.kind not in ("folder", "workbook", "binary") and not source.text.strip():
        raise InputError(f"{path} is empty.")
    return source


def build_adapters(context: Context, options: Options) -> dict[str, Adapter]:
    """Each adapter that needs no further option, with those of `options` that it takes."""
    adapters = {}
    for name in context.registry.names("adapter"):
        parameters = inspect.signature(context.registry.load("adapter", name)).parameters
        open_ended = [key for key, p in parameters.items() if p.kind in (p.VAR_KEYWORD, p.VAR_POSITIONAL)]
        required = {key for key, p in parameters.items() if p.default is p.empty} - {"context", *open_ended}
        if required <= options.keys():
            taken = {key: value for key, value in options.items() if open_ended or key in parameters}
            adapters[name] = context.create("adapter", name, taken)
    return adapters


def best_adapter(source: Source, adapters: dict[str, Adapter], context: Context) -> str | None:
    fits, failures = {}, []
    for name, adapter in adapters.items():
        try:
            with context.registry.blaming("adapter", name):
                fits[name] = float(adapter.detect(source))
        except InputError as error:  # the file is broken, unless another adapter knows better
            failures.append(error)
    best = max(fits, key=fits.__getitem__, default=None)
    if failures and (best is None or context.registry.find("adapter", best).plugin == "ragcheck"):
        raise failures[0]
    return best if best and fits[best] > 0 else None
