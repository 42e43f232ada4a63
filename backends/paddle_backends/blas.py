"""Keeping the threads of NumPy's and SciPy's BLAS out of trouble.

OpenBLAS's threads spin while they wait for each other. That is quickest on free cores, and ten times as slow as one
thread on busy ones. And a fork ends them, so that a call which was using them never returns. Their count belongs to
the process, so the host program gets it back after each call.
"""

import os
import sys
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext, suppress
from functools import cache, wraps
from typing import Any, NamedTuple, ParamSpec, TypeVar

from paddle_backends.cores import PROC, allowed_cores, asked_threads, free_threads, own_limit, read_text, thread_count
from paddle_backends.locks import fork_safe_lock
from paddle_backends.thresholds import THREADED_FACTORS

P = ParamSpec("P")
R = TypeVar("R")

_SETTLING_SECONDS = 5
_SPIN_SETTING, _SHORT_SPIN = "OPENBLAS_THREAD_TIMEOUT", "20"  # the logarithm of a count of cycles: under a millisecond
_RESTART = ("openblas_read_env", "blas_thread_shutdown_", "blas_thread_init")


class _OpenBlas(NamedTuple):
    get_num_threads: Callable[[], int]
    set_num_threads: Callable[[int], object]


def _is_alone() -> bool:
    """Whether every other thread is an idle helper of ours, so that none is in a call of BLAS."""
    places = [(frame.f_globals.get("__name__"), frame.f_code.co_name) for frame in sys._current_frames().values()]
    return places.count(("paddle_backends.numpy.threads", "_serve")) == len(places) - 1


def _shorten_spin(library: Any) -> None:
    """After each call, its idle threads hold their cores for a tenth of a second, and ours gain nothing meanwhile.

    They read the setting only as they start, so they are restarted, by the functions that serve at every fork.
    """
    can_restart = sys.platform == "linux" and all([hasattr(library, name) for name in _RESTART])
    if can_restart and _SPIN_SETTING not in os.environ and _is_alone():
        os.putenv(_SPIN_SETTING, _SHORT_SPIN)
        for name in _RESTART:
            library[name]()
        os.unsetenv(_SPIN_SETTING)


@cache
def _opened(path: str) -> _OpenBlas:
    """Its own functions, since threadpoolctl ignores every thread but the first that sets a count."""
    import ctypes

    library = ctypes.PyDLL(path)
    _shorten_spin(library)
    spellings = [f"{prefix}openblas_{{}}{suffix}" for prefix in ("", "scipy_") for suffix in ("", "64_", "_64")]
    spelling = next(one for one in spellings if hasattr(library, one.format("get_num_threads")))
    return _OpenBlas(*[library[spelling.format(name)] for name in _OpenBlas._fields])


@cache
def _libraries(has_scipy: bool) -> list[_OpenBlas]:
    """Those with threads of their own. They are looked for again once SciPy has loaded its copy."""
    if sys.platform == "emscripten":  # it has no threads
        return []
    from threadpoolctl import ThreadpoolController

    found = ThreadpoolController().select(internal_api="openblas").info()
    return [_opened(library["filepath"]) for library in found if library["threading_layer"] == "pthreads"]


class _Limit:
    """A context with at most `threads` BLAS threads. Limits may overlap; the last to end lifts them all."""

    _lock = fork_safe_lock()
    _users = 0
    _before: list[tuple[_OpenBlas, int]] = []

    def __init__(self, threads: int) -> None:
        self.threads = threads

    def __enter__(self) -> None:
        if sys.is_finalizing():  # a daemon may have ended with the lock
            return
        libraries = _libraries("scipy.linalg" in sys.modules)
        with self._lock:
            _Limit._users += 1
            for library in libraries:
                if (count := library.get_num_threads()) > self.threads:
                    self._before.append((library, count))
                    library.set_num_threads(self.threads)

    def __exit__(self, *error: object) -> None:
        if sys.is_finalizing():
            return
        with self._lock:
            _Limit._users -= 1
            while self._before and not self._users:
                library, count = self._before.pop()
                library.set_num_threads(count)


one_blas_thread = _Limit(1)
_NO_LIMIT = nullcontext()


@cache
def _limits() -> tuple[bool, int]:
    """Whether the user fixed the count, which BLAS then obeys too; and how many threads BLAS starts otherwise."""
    return bool(asked_threads()), len(allowed_cores())


def may_use_blas_threads() -> bool:
    """Only the main thread may: it cannot fork meanwhile."""
    return threading.current_thread() is threading.main_thread()


def free_blas_threads() -> AbstractContextManager[None]:
    """For a call that our own threads do not share."""
    if not may_use_blas_threads():
        return one_blas_thread
    is_fixed, started = _limits()
    threads = int(min(own_limit.threads, started)) if is_fixed else free_threads(thread_count())
    return _NO_LIMIT if threads >= started else _Limit(threads)


def factorizing(function: Callable[P, R]) -> Callable[P, R]:
    """Run a function that calls LAPACK on its first one or two arguments under `free_blas_threads`."""

    @wraps(function)
    def call(*args: Any, **kwargs: Any) -> R:
        if args[0].size < THREADED_FACTORS and (len(args) == 1 or getattr(args[1], "size", 0) < THREADED_FACTORS):
            return function(*args, **kwargs)
        with free_blas_threads():
            return function(*args, **kwargs)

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
