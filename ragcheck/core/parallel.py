"""Spreads long, pure work over the machine's cores, and keeps the garbage collector from slowing it."""

import gc
import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from contextlib import contextmanager, suppress
from typing import Any, TypeVar

_Item = TypeVar("_Item")
_Result = TypeVar("_Result")
_BATCH = 250
_LEAST_ITEMS = 2_000
_ALLOCATIONS_BETWEEN = 20_000
_MOST_WORKERS = 4  # each needs its own caches, about 100 MB
_inherited_work: Callable[[int], Any]  # set in a worker


def map_in_parallel(work: Callable[[_Item], _Result], items: Sequence[_Item]) -> list[_Result]:
    """The same as `list(map(work, items))`, which it falls back to."""
    workers = _workers() if len(items) >= _LEAST_ITEMS else 1
    done = [work(item) for item in items[:_BATCH]]  # loads the dictionaries, which the workers then share
    if workers > 1:
        gc.freeze()  # else a worker's collector copies all of this process's memory
        try:
            with suppress(OSError, BrokenProcessPool):
                return done + _in_workers(work, items[_BATCH:], workers)
        finally:
            gc.unfreeze()
    return done + [work(item) for item in items[_BATCH:]]


@contextmanager
def sparing_collections() -> Iterator[None]:
    """Reading a text makes hundreds of objects, and by default that has all results rescanned often."""
    first, *older = gc.get_threshold()
    gc.set_threshold(max(first, _ALLOCATIONS_BETWEEN) if first else 0, *older)
    try:
        yield
    finally:
        gc.set_threshold(first, *older)


def _workers() -> int:
    """Only forked workers are used: spawned ones would run a caller's unguarded script again."""
    if sys.platform != "linux" or threading.active_count() > 1 or multiprocessing.current_process().daemon:
        return 1
    return min(len(os.sched_getaffinity(0)), _MOST_WORKERS)


def _in_workers(work: Callable[[_Item], _Result], items: Sequence[_Item], workers: int) -> list[_Result]:
    """The workers inherit `work` and `items` by the fork, so only the results are pickled."""
    fork = multiprocessing.get_context("fork")
    pool = ProcessPoolExecutor(workers, fork, _serve_parent, (lambda index: work(items[index]),))
    try:
        return list(pool.map(_work_on, range(len(items)), chunksize=_BATCH))
    finally:
        pool.shutdown(cancel_futures=True)


def _work_on(index: int) -> Any:
    return _inherited_work(index)


def _serve_parent(work: Callable[[int], Any]) -> None:
    """Leave Ctrl-C to the parent, and end when it does, even if it is killed."""
    global _inherited_work
    _inherited_work = work

    def end_with_parent() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=end_with_parent, daemon=True).start()
