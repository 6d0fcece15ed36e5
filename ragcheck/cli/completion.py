"""Tab completion: Hydra's own, also for `python -m ragcheck` and after words that only ragcheck can read."""

import os
import re
import sys
from pathlib import Path

from ragcheck.cli.arguments import Arguments, parse_arguments
from ragcheck.config.showing import completions, hydra_output
from ragcheck.core.errors import InputError, RagcheckError
from ragcheck.core.terminal import Terminal

_COMMAND = re.compile(r"\s*\S+\s*(-m\s+ragcheck\b)?")


def completion_text(arguments: Arguments) -> str:
    request = " ".join(override.shown() for override in arguments.overrides)
    if not re.fullmatch(r"(install|uninstall|query)=(bash|zsh|fish)", request):
        raise InputError(
            '-sc takes install=bash, zsh or fish, or uninstall=: eval "$(ragcheck -sc install=bash)"'
        )
    if request.startswith("query"):
        return _answer(request, os.environ.get("COMP_LINE", "ragcheck "))
    script = hydra_output(arguments.loader(Terminal()).composer(), ["-sc", request])
    if request.endswith("fish"):
        return script
    as_module = Path(sys.argv[0]).name == "__main__.py"
    if request.startswith("uninstall"):
        return f"{script}complete -r ragcheck{' python python3' if as_module else ''}\n"
    # Hydra's script knows `python app.py`, but not `python -m`.
    return script + (Path(__file__).with_name("completion.bash").read_text("utf-8") if as_module else "")


class _Silent(Terminal):
    def warn(self, text: str) -> None:
        """It would land in the middle of the line that is being typed."""


def _answer(request: str, line: str) -> str:
    earlier, _, word = _COMMAND.sub(" ", line, count=1).rpartition(" ")
    if word.startswith("-"):
        return ""
    try:
        arguments = parse_arguments([part.strip("'\"") for part in earlier.split()])
        composition = arguments.loader(_Silent()).compose(arguments.overrides)
    except RagcheckError:  # a line that is half typed may not be valid yet
        composition = Arguments().loader(_Silent()).compose([])
    os.environ["COMP_LINE"] = f"ragcheck {word}"
    return completions(composition, [request])
