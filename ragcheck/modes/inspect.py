"""`mode=inspect`: sends one question, shows what was found, and writes a target config to keep."""

import re
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import yaml

from ragcheck.cases.sources import load_questions
from ragcheck.core.components import Chat
from ragcheck.core.context import Context
from ragcheck.core.errors import ExitStatus, InputError
from ragcheck.core.folders import shown
from ragcheck.core.secrets import without_secrets
from ragcheck.core.urls import host, is_loopback
from ragcheck.files.writing import write_text
from ragcheck.runs.asking import run_async
from ragcheck.runs.job import build_target
from ragcheck.targets.browser.inspection import inspect_chat
from ragcheck.targets.browser.target import BrowserTarget

_QUESTION = "What are your opening hours?"
_HEADING = "# Written by mode=inspect. Keep it in conf/target/, and run with target={name}.\n"


def inspect(context: Context) -> int:
    settings, terminal = context.settings, context.terminal
    target = build_target(context, (), None)
    if not isinstance(target, BrowserTarget):
        raise InputError(
            "mode=inspect looks at a chat widget. Give url=, with target=web or target=channelio."
        )
    target.require_url()
    question = _question(context)
    folder = context.output_folder()
    terminal.say(f"Sending one question: {question}")
    found = run_async(
        inspect_chat(target, Chat(question, timeout=settings.timeout, folder=folder, name="inspect"))
    )
    reply = found.reply
    if reply.text:
        terminal.say(f"Reply, after {reply.total_seconds} s ({reply.ended_by}):\n{reply.text}")
    if reply.screenshot:
        terminal.say(f"Screenshot: {shown(folder / reply.screenshot)}")
    if reply.error:
        terminal.error(f"{reply.error}: {reply.detail}")
        return ExitStatus.INCOMPLETE
    if found.selectors:
        terminal.table(["Part", "Selector"], found.selectors.items())
    file = _write_config(context, target.url, found.selectors, folder)
    terminal.say(f"Target config: {shown(file)}\nCopy it into conf/target/, and run with target={file.stem}.")
    return ExitStatus.OK


def _question(context: Context) -> str:
    settings = context.settings
    if given := str(settings.config.get("question") or "").strip():
        return given
    if settings.company or settings.faq or settings.questions:
        questions = load_questions(context)
        if questions.cases and not questions.sample:
            return questions.cases[0].question
    return _QUESTION


def _write_config(context: Context, url: str, selectors: Mapping[str, str], folder: Path) -> Path:
    """The options that worked, as they were written: a secret stays the name of its variable."""
    settings = context.settings
    written = settings.composed.config
    options: dict[str, Any] = dict(written.get("target") or {"name": settings.target.name})
    options["url"] = written.get("url") or options.get("url") or url
    options["selectors"] = {**(options.get("selectors") or {}), **selectors}
    options["fallback"] = True
    name = "local" if is_loopback(url) else re.sub(r"\W+", "_", host(url).removeprefix("www."))
    text = yaml.safe_dump(without_secrets(options), allow_unicode=True, sort_keys=False)
    return write_text(folder / f"{name}.yaml", _HEADING.format(name=name) + text)
