"""`mode=inspect`: sends one question, shows what was found, and writes a target config to keep."""

import re
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import yaml

from ragcheck.cases.sources import load_questions
from ragcheck.core.components import Chat, Target
from ragcheck.core.context import Context
from ragcheck.core.errors import ExitStatus, InputError
from ragcheck.core.folders import shown
from ragcheck.core.model import Reply
from ragcheck.core.secrets import without_secrets
from ragcheck.core.urls import host, is_loopback
from ragcheck.files.writing import write_text
from ragcheck.runs.asking import run_async
from ragcheck.runs.job import build_target
from ragcheck.targets.browser.channel import Channel

_QUESTION = "What are your opening hours?"
_HEADING = "# Written by mode=inspect. Keep it in conf/target/, and run with target={name}.\n"


def inspect(context: Context) -> int:
    settings, terminal = context.settings, context.terminal
    target, question = _target_and_question(context)
    with context.registry.blaming("target", settings.target.name):
        folder, reply, selectors = run_async(_ask(context, target, question))
    if reply.text:
        terminal.say(f"Reply, after {reply.total_seconds} s ({reply.ended_by}):\n{reply.text}")
    if reply.handed_off:
        terminal.warn("The chat was handed to staff. Someone should close it.")
    if reply.screenshot:
        terminal.say(f"Screenshot: {shown(folder / reply.screenshot)}")
    if reply.error:
        terminal.error(f"{reply.error}: {reply.detail}")
        return ExitStatus.INCOMPLETE
    if selectors:
        terminal.table(["Part", "Selector"], selectors.items())
    file = _write_config(context, target, selectors, folder)
    terminal.say(f"Target config: {shown(file)}\nCopy it into conf/target/, and run with target={file.stem}.")
    return ExitStatus.OK


def _target_and_question(context: Context) -> tuple[Any, str]:
    settings = context.settings
    target = build_target(context, (), None)
    if not hasattr(target, "inspect"):  # a `Channel` has it, and a target that wraps one can pass it on
        raise InputError(
            "mode=inspect looks at a chat widget. Give url=, with target=web or another channel."
        )
    question = str(settings.config.get("question") or "").strip()
    if (settings.company or settings.faq or settings.questions) and (target.built_from_faq or not question):
        questions = load_questions(context)
        if target.built_from_faq:
            target = build_target(context, questions.cases, settings.company if questions.sample else None)
        if questions.cases and (target.built_from_faq or not questions.sample):
            question = question or questions.cases[0].question
    return target, question or _QUESTION


async def _ask(context: Context, target: Any, question: str) -> tuple[Path, Reply, dict[str, str]]:
    try:
        await target.open(1)
        folder = context.output_folder()
        context.terminal.say(f"Sending one question: {question}")
        chat = Chat(question, timeout=context.settings.timeout, folder=folder, name="inspect")
        reply, selectors = await target.inspect(chat)
        return folder, reply, selectors
    finally:
        await target.close()


def _write_config(context: Context, target: Target, selectors: Mapping[str, str], folder: Path) -> Path:
    """The options that worked, as they were written: a secret stays the name of its variable."""
    settings, url = context.settings, target.url
    written = settings.composed.config
    options: dict[str, Any] = dict(written.get("target") or {"name": settings.target.name})
    options["url"] = written.get("url") or options.get("url") or url
    options["selectors"] = {**(options.get("selectors") or {}), **selectors}
    options["fallback"] = True
    if isinstance(target, Channel):  # so that any option can be typed, also if the channel has no YAML
        options = {"defaults": ["web", "_self_"], **options}
    name = "local" if is_loopback(url) else re.sub(r"\W+", "_", host(url).removeprefix("www."))
    text = yaml.safe_dump(without_secrets(options), allow_unicode=True, sort_keys=False)
    return write_text(folder / f"{name}.yaml", _HEADING.format(name=name) + text)
