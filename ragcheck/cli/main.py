"""The entry point: the only place where an error becomes a message and an exit status."""

import os
import signal
import sys
from collections.abc import Sequence
from importlib.metadata import version
from pathlib import Path

from ragcheck.cli.arguments import Arguments, parse_arguments, source_override
from ragcheck.cli.completion import completion_text
from ragcheck.config.loading import Loader
from ragcheck.config.overrides import Override, expand_sweep, typed_path
from ragcheck.config.showing import config_text, hydra_output, info_text
from ragcheck.core.context import Context
from ragcheck.core.errors import ExitStatus, InputError, RagcheckError, describe
from ragcheck.core.parallel import sparing_collections
from ragcheck.core.registry import GROUPS
from ragcheck.core.terminal import Terminal
from ragcheck.modes import run_mode


def main(argv: Sequence[str] | None = None) -> int:
    terminal = Terminal()
    if argv is None:
        # A CI system or `timeout` stops us this way; treat it as Ctrl-C, so that the browser closes.
        signal.signal(signal.SIGINT, signal.default_int_handler)  # a shell's `&` has it ignored
        signal.signal(signal.SIGTERM, lambda *_: signal.raise_signal(signal.SIGINT))
    try:
        with sparing_collections():  # a tenth of the start-up otherwise
            return int(_dispatch(parse_arguments(sys.argv[1:] if argv is None else argv), terminal))
    except KeyboardInterrupt:
        terminal.say("Interrupted.")
        return ExitStatus.INTERRUPTED
    except Exception as error:
        if os.environ.get("RAGCHECK_DEBUG"):
            raise
        if isinstance(error, RagcheckError):
            terminal.error(str(error))
            return error.exit_status
        terminal.error(f"{describe(error)}\nStored replies are safe. RAGCHECK_DEBUG=1 shows the traceback.")
        return ExitStatus.BAD_INPUT


def _dispatch(arguments: Arguments, terminal: Terminal) -> int:
    loader, overrides = arguments.loader(terminal), arguments.overrides
    if (text := _printout(arguments, loader)) is not None:
        terminal.say(text.rstrip())
        return ExitStatus.OK
    if loader.sweep:
        from ragcheck.modes.sweep import resume_sweep, start_sweep  # brings in all that a run needs

        resume = typed_path(overrides, "resume")
        return resume_sweep(resume, overrides, loader) if resume else start_sweep(overrides, loader)
    context = loader.load(overrides)
    while terminal.interactive and (answer := _ask_for_missing(context)):
        overrides = [*overrides, answer]
        context = loader.load(overrides)
    return run_mode(context)


def _printout(arguments: Arguments, loader: Loader) -> str | None:
    """What a flag asks to see, in place of a run."""
    flags, overrides = arguments.flags, arguments.overrides
    if "--version" in flags:
        return f"ragcheck {version('ragcheck')}"
    if "--help" in flags:
        options = loader.composer(overrides).options
        choices = [
            f"  {group + '=':<13}{' '.join(options(group.lstrip('+')))}" for group in (*GROUPS, "+experiment")
        ]
        return Path(__file__).with_name("help.txt").read_text("utf-8").format(choices="\n".join(choices))
    if "--hydra-help" in flags:
        return hydra_output(loader.composer(), ["--hydra-help"])
    if "--shell-completion" in flags:
        return completion_text(arguments)
    if not flags.keys() & {"--cfg", "--resolve", "--package", "--info"}:
        return None
    if loader.sweep and len(expand_sweep(overrides, loader.composer(overrides).options)) > 1:
        raise InputError("The settings of only one job can be shown. Give each key one value.")
    composition = loader.compose(overrides)
    loader.context(composition.composed)  # a bad setting is an error here too
    if "--info" in flags:
        return info_text(composition, flags["--info"] or "all")
    part = flags.get("--cfg")
    return config_text(
        composition, part or "job", flags.get("--package", ""), resolve="--resolve" in flags or not part
    )


def _ask_for_missing(context: Context) -> Override | None:
    """With no answer, the mode itself says what is missing."""
    settings, terminal = context.settings, context.terminal
    if settings.resume or settings.replies:
        return None
    if settings.mode in ("run", "generate", "check") and not (
        settings.company or settings.questions or settings.faq
    ):
        answer = terminal.ask("Company, or the path of a question file (kamoa is a sample):")
        return source_override(answer) if answer else None
    has_url = settings.url or settings.target.options.get("url")
    if settings.mode in ("run", "inspect") and not has_url and _needs_url(context):
        answer = terminal.ask("The bot's URL, such as example.channel.io:")
        return Override("url", answer) if answer else None
    return None


def _needs_url(context: Context) -> bool:
    name = context.settings.target.name
    return name == "auto" or getattr(context.registry.load("target", name), "needs_url", False)
