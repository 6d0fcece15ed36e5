"""Lets the grader work on the replies that have come, while other chats are still open."""

from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress

from ragcheck.core.components import Grader
from ragcheck.core.model import Answered
from ragcheck.grading.pipeline import Grading


@contextmanager
def preparing(grading: Grading) -> Iterator[Callable[[Answered], None]]:
    """Yields the function that takes a reply, and never waits. On leaving, the thread has ended."""
    if getattr(type(grading.chosen.grader), "prepare", Grader.prepare) is Grader.prepare:
        yield lambda answered: None
        return
    thread = ThreadPoolExecutor(1, "ragcheck-grader")

    def take(answered: Answered) -> None:
        with suppress(RuntimeError):  # no thread can be started, or late text came after the end
            thread.submit(grading.prepare, answered)

    try:
        yield take
    finally:
        thread.shutdown(cancel_futures=True)  # grading does the rest, and in batches
