"""Keeping clear of the threads of NumPy's and SciPy's BLAS.

OpenBLAS's threads spin while they wait for each other, which on busy cores takes ten times as long as the work. A fork
ends them, and a call that was using them then never returns. So products run on one BLAS thread in each of ours. The
count belongs to the process, and the host program gets it back after each call.
"""

import os
import sys
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import cache, wraps
from typing import Any, ParamSpec, TypeVar

from paddle_backends.cores import PROC, asked_threads, free_threads, read_text, thread_count
from paddle_backends.thresholds import THREADED_FACTORS

P = ParamSpec("P")
R = TypeVar("R")

_SETTLING_SECONDS = 5


@cache
def _libraries(has_scipy: bool) -> list[Any]:
    """Looked for again once SciPy has loaded a BLAS of its own."""
    from threadpoolctl import ThreadpoolController

    return ThreadpoolController().select(user_api="blas").lib_controllers


class _Limit:
    """A context with at most `threads` BLAS threads. Threads may be in it together; the last to leave lifts it."""

    def __init__(self) -> None:
        self.lock = threading.RLock()
        self.users = 0
        self.before: dict[Any, int] = {}

    def impose(self, threads: int = 1) -> None:
        if sys.is_finalizing():  # a daemon may have ended with the lock
            return
        libraries = _libraries("scipy.linalg" in sys.modules)
        with self.lock:
            self.users += 1
            for library in libraries:
                if (count := library.get_num_threads()) > threads:
                    self.before.setdefault(library, count)
                    library.set_num_threads(threads)

    def lift(self, *error: object) -> None:
        if sys.is_finalizing():
            return
        with self.lock:
            self.users -= 1
            while self.before and not self.users:
                library, count = self.before.popitem()  # latest first, since two entries may be one library
                library.set_num_threads(count)

    __enter__, __exit__ = impose, lift


one_blas_thread = _Limit()
if hasattr(os, "register_at_fork"):
    _lock = one_blas_thread.lock
    os.register_at_fork(before=_lock.acquire, after_in_parent=_lock.release, after_in_child=_lock.release)


def factorizing(function: Callable[P, R]) -> Callable[P, R]:
    """For LAPACK on arrays. Our threads cannot share that work, so it has BLAS's while the cores are free."""

    @wraps(function)
    def call(*args: Any, **kwargs: Any) -> R:
        if args[0].size < THREADED_FACTORS and (len(args) == 1 or getattr(args[1], "size", 0) < THREADED_FACTORS):
            return function(*args, **kwargs)
        one_blas_thread.impose(asked_threads() or free_threads(thread_count()))  # what was asked for keeps its bits
        try:
            return function(*args, **kwargs)
        finally:
            one_blas_thread.lift()

    return call


def _running_threads() -> set[int]:
    running = set()
    for task in os.listdir(f"{PROC}/self/task") if sys.platform == "linux" else ():
        with suppress(OSError):  # it has ended
            if read_text(PROC, "self/task", task, "stat").rpartition(")")[2].startswith(" R"):
                running.add(int(task))
    return running - {threading.get_native_id()}


@contextmanager
def ready_to_fork() -> Iterator[None]:
    """A block in which no thread, ours or the host's, is using BLAS's threads. Children keep one BLAS thread.

    A call that began earlier shows as a running thread of Python's beside a running one of a library's.
    """
    with one_blas_thread:
        deadline = time.monotonic() + _SETTLING_SECONDS
        running = _running_threads()
        foreign = running - (ours := {thread.native_id for thread in threading.enumerate()})
        while foreign and running & ours and time.monotonic() < deadline:
            time.sleep(0.005)
            running = _running_threads()
            foreign &= running
        yield
