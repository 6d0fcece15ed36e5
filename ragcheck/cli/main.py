"""The entry point: the only place where an error becomes a message and an exit status."""

import os
import signal
import sys
from collections.abc import Sequence
from importlib.metadata import version
from pathlib import Path

import yaml

from ragcheck.cli.arguments import Arguments, parse_arguments, source_override
from ragcheck.config.loading import Loader, typed_path
from ragcheck.config.overrides import Override
from ragcheck.core.context import Context
from ragcheck.core.errors import ExitStatus, RagcheckError, describe
from ragcheck.core.folders import SWEEP_MANIFEST
from ragcheck.core.secrets import without_secrets
from ragcheck.core.terminal import Terminal
from ragcheck.modes import run_mode

_GROUPS = ("mode", "target", "adapter", "scorers", "weights", "judge", "aggregate", "reporters")


def main(argv: Sequence[str] | None = None) -> int:
    terminal = Terminal()
    if argv is None:
        # A CI system or `timeout` stops us this way; treat it as Ctrl-C, so that the browser closes.
        signal.signal(signal.SIGINT, signal.default_int_handler)  # a shell's `&` has it ignored
        signal.signal(signal.SIGTERM, lambda *_: signal.raise_signal(signal.SIGINT))
    try:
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
    loader, overrides = Loader(terminal, arguments.config_folders), arguments.overrides
    if "version" in arguments.switches:
        terminal.say(f"ragcheck {version('ragcheck')}")
        return ExitStatus.OK
    if "help" in arguments.switches:
        choices = "\n".join(
            f"  {group + '=':<12}{' '.join(loader.composer().options(group))}" for group in _GROUPS
        )
        terminal.say((Path(__file__).parent / "help.txt").read_text("utf-8").format(choices=choices).rstrip())
        return ExitStatus.OK
    if "config" in arguments.switches:
        config = without_secrets(loader.load(overrides).settings.composed.config)
        terminal.say(yaml.safe_dump(config, allow_unicode=True, sort_keys=False).rstrip())
        return ExitStatus.OK
    resume = typed_path(overrides, "resume")
    if resume and (resume / SWEEP_MANIFEST).is_file():
        from ragcheck.modes.sweep import resume_sweep

        return resume_sweep(resume, overrides, loader)
    if "sweep" in arguments.switches and not resume:
        from ragcheck.modes.sweep import start_sweep

        return start_sweep(overrides, loader)
    context = loader.load(overrides)
    while terminal.interactive and (answer := _ask_for_missing(context)):
        overrides = [*overrides, answer]
        context = loader.load(overrides)
    return run_mode(context)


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
    needs_url = settings.target.name in ("auto", "channelio", "web")
    if (
        settings.mode in ("run", "inspect")
        and needs_url
        and not (settings.url or settings.target.options.get("url"))
    ):
        answer = terminal.ask("The bot's URL, such as example.channel.io:")
        return Override("url", answer) if answer else None
    return None
