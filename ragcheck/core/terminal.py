"""Talks to the person at the terminal. Text is printed as text: never as markup or control codes."""

import re
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager

from rich import box
from rich.console import Console
from rich.progress import BarColumn, MofNCompleteColumn, Progress, TextColumn, TimeElapsedColumn
from rich.table import Table
from rich.text import Text

_UNPRINTABLE = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff]")


class Terminal:
    """With `quiet`, only warnings and errors are printed, and nothing is asked."""

    def __init__(self, *, quiet: bool = False) -> None:
        self._out = Console(quiet=quiet, soft_wrap=True)
        self._err = Console(stderr=True, soft_wrap=True)
        self._quiet = quiet
        if not self._out.is_terminal:
            self._out.width = 160

    @property
    def interactive(self) -> bool:
        return not self._quiet and all(stream and stream.isatty() for stream in (sys.stdin, sys.stdout))

    def say(self, text: str = "", style: str = "") -> None:
        self._out.print(_plain(text, self._out, style))

    def say_in_styles(self, pieces: Iterable[tuple[str, str]]) -> None:
        """One line, from pieces of text that each have a style."""
        self._out.print(Text.assemble(*(_plain(text, self._out, style) for text, style in pieces)))

    def warn(self, text: str) -> None:
        self._err.print(_plain(f"Warning: {text}", self._err, "yellow"))

    def error(self, text: str) -> None:
        self._err.print(_plain(f"Error: {text}", self._err, "red"))

    def table(self, headers: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
        table = Table(box=box.SIMPLE_HEAD, pad_edge=False, show_edge=False)
        for header in headers:
            table.add_column(_plain(header, self._out), overflow="fold")
        for row in rows:
            table.add_row(*(_plain(str(cell), self._out) for cell in row))
        self._out.print(table, soft_wrap=False)

    def ask(self, prompt: str) -> str:
        try:
            return self._out.input(_plain(f"{prompt} ", self._out)).strip()
        except EOFError:
            return ""

    @contextmanager
    def progress(self, label: str, total: int) -> Iterator[Callable[[], None]]:
        """Yields the function to call after each step. A log gets a line for each tenth instead of a bar."""
        columns = TextColumn(label, markup=False), BarColumn(), MofNCompleteColumn(), TimeElapsedColumn()
        drawn = self._out.is_terminal and not self._quiet
        with Progress(*columns, console=self._out, disable=not drawn) as bar:
            task = bar.add_task(label, total=total)

            def advance() -> None:
                bar.advance(task)
                done = int(bar.tasks[0].completed)
                if not drawn and done * 10 // total > (done - 1) * 10 // total:
                    self.say(f"{label} {done}/{total}")

            yield advance


def _plain(text: str, console: Console, style: str = "") -> Text:
    printable = _UNPRINTABLE.sub("?", text)
    return Text(printable.encode(console.encoding, "replace").decode(console.encoding), style=style)
