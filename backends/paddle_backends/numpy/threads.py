"""Spreading work over threads. NumPy releases the GIL inside its loops.

The helpers sleep while they wait, and the caller does whatever they do not get to. So the work ends without them too:
on busy cores, after a fork, and while Python shuts down.
"""

import math
import os
from collections import deque
from collections.abc import Callable, Sequence
from contextvars import ContextVar
from functools import partial
from queue import SimpleQueue
from threading import Lock, Thread
from typing import Any, TypeVar

from paddle_backends.blocks import blocks
from paddle_backends.cores import free_threads, thread_count
from paddle_backends.quiet import quiet
from paddle_backends.shutdown import start_daemon

T = TypeVar("T")

in_parallel: ContextVar[bool] = ContextVar("in_parallel", default=False)


class _Pool:
    def __init__(self) -> None:
        self.jobs: SimpleQueue[Callable[[], None]] = SimpleQueue()
        self.helpers: list[Thread] = []

    def _serve(self) -> None:
        while True:
            self.jobs.get()()

    def grow(self, count: int) -> int:
        """Start helpers until there are `count`, and tell how many of those there are."""
        while len(self.helpers) < count and (helper := start_daemon(self._serve, "paddle-adapter")):
            self.helpers.append(helper)
        return min(count, len(self.helpers))


_pool = _Pool()
if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=partial(_Pool.__init__, _pool))  # threads do not survive a fork


def even_blocks(shape: Sequence[int], limit: int) -> list[tuple[Any, ...]]:
    """`blocks` of at most about `limit` elements, as many for each thread."""
    size, threads = math.prod(shape), thread_count()
    share = size // (threads * max(1, -(-size // (threads * max(limit, 1)))))
    return blocks(shape, share + share // 16 + 1)  # with room for whole rows


def for_each(function: Callable[[T], object], items: Sequence[T], alone: bool = False) -> None:
    """Call `function` on every item, on all free threads unless `alone`, with NumPy's warnings off."""
    remaining = deque(items)  # without the GIL, an iterator may hand one item to two threads
    errors: list[BaseException] = []
    is_nested = in_parallel.get()
    is_shared = is_nested or len(items) > 1  # a single item may still share out its own work

    def drain() -> None:
        in_parallel.set(is_shared)
        while remaining:
            try:
                item = remaining.popleft()
            except IndexError:  # another thread took the last
                return
            function(item)

    def help_out(turn: Lock) -> None:
        if turn.acquire(blocking=False):
            try:
                quiet().run(drain)
            except BaseException as error:
                errors.append(error)
            turn.release()

    threads = 1 if alone or is_nested else min(thread_count(), len(items))
    turns = [Lock() for _ in range(_pool.grow(free_threads(threads) - 1))] if threads > 1 else []
    for turn in turns:
        _pool.jobs.put(partial(help_out, turn))
    try:
        quiet().run(drain)
    finally:
        for turn in turns:
            turn.acquire()  # waits for a helper at work, and turns away one that has not begun
    if errors:
        raise errors.pop()
