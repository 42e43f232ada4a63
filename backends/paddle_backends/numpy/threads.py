"""Spreading work over threads. NumPy releases the GIL inside its loops."""

import os
from collections.abc import Callable, Sequence
from contextvars import ContextVar
from functools import cache
from typing import Any, TypeVar

from paddle_backends.quiet import quiet

T = TypeVar("T")

_in_parallel: ContextVar[bool] = ContextVar("in_parallel", default=False)


@cache
def thread_count() -> int:
    """`OMP_NUM_THREADS`, or else the cores that this process may use."""
    asked = os.environ.get("OMP_NUM_THREADS", "").partition(",")[0].strip()
    if asked.isdigit() and int(asked):
        return int(asked)
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


@cache
def _pool() -> Any:
    from concurrent.futures import ThreadPoolExecutor

    return ThreadPoolExecutor(thread_count() - 1, "paddle-adapter")


if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_pool.cache_clear)  # threads do not survive a fork


def for_each(function: Callable[[T], object], items: Sequence[T], alone: bool = False) -> None:
    """Call `function` on every item, on all threads unless `alone`, with NumPy's warnings off."""
    remaining = iter(items)

    def drain() -> None:
        _in_parallel.set(True)
        for item in remaining:
            function(item)

    helpers = 0 if alone or _in_parallel.get() else min(thread_count(), len(items)) - 1
    pending = [_pool().submit(quiet().run, drain) for _ in range(helpers)]
    try:
        quiet().run(drain)
    finally:
        for future in pending:
            if not future.cancel():
                future.result()
