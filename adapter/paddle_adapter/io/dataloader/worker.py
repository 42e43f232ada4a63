"""The loader's side of its worker processes. Each has a socket of its own, so its death ends a read."""

from __future__ import annotations

import multiprocessing
import socket
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from multiprocessing.util import Finalize, register_after_fork
from typing import Any

import numpy as np

from paddle_adapter.core.selection import get_backend
from paddle_adapter.io.dataloader import messages
from paddle_adapter.io.dataloader.fetcher import Fetcher
from paddle_adapter.io.dataloader.serving import ERROR, FINISHING_SECONDS, UNWINDING_SECONDS, WorkerInfo, serve
from paddle_adapter.io.dataloader.serving import get_worker_info as get_worker_info
from paddle_backends.blas import ready_to_fork

_POLL_SECONDS = 0.5


def can_fork() -> bool:
    """Workers are forked, as in Paddle, so that scripts need no `__main__` guard. macOS's libraries crash in a fork."""
    return sys.platform not in ("darwin", "win32", "emscripten")


class Worker:
    """The handle on one process, which answers tasks in order."""

    def __init__(self, fetcher: Fetcher, info: WorkerInfo, init: Callable[[int], object] | None) -> None:
        context: Any = multiprocessing.get_context("fork" if can_fork() else "spawn")
        self.id = info.id
        self.channel, workers_end = socket.socketpair()
        register_after_fork(self.channel, socket.socket.close)  # or a child would hide the loader's death
        arguments = workers_end, fetcher, info, init, get_backend()
        self.process = context.Process(target=serve, args=arguments, daemon=True)
        with workers_end:
            self.process.start()

    def _watchdog(self, timeout: float) -> Callable[[], None]:
        """What to check while the channel is silent."""
        began = time.monotonic()
        self.channel.settimeout(min(_POLL_SECONDS, timeout or _POLL_SECONDS))

        def check() -> None:
            if not self.process.is_alive():  # a child of its own may hold its socket open
                raise self._death()
            if timeout and time.monotonic() - began >= timeout:
                self.process.terminate()  # it has had its time
                raise RuntimeError(f"DataLoader worker {self.id} gave no batch within the timeout of {timeout} s")

        return check

    def ask(self, task: Any, timeout: float) -> None:
        try:
            messages.send(self.channel, messages.pack(task), self._watchdog(timeout))
        except ConnectionError:
            raise self._death() from None

    def answer(self, timeout: float) -> tuple[str, Any]:
        """The oldest task's result. A worker's exception is raised here, with its traceback as a note."""
        try:
            parts = messages.receive(self.channel, self._watchdog(timeout))
        except ConnectionError:
            raise self._death() from None
        kind, value = messages.unpack(parts)
        if kind == ERROR:
            error, trace = value
            error.add_note(f"Raised in DataLoader worker {self.id}:\n{trace}")
            raise error
        return kind, value

    def _death(self) -> RuntimeError:
        self.process.join(1)
        return RuntimeError(f"DataLoader worker {self.id} died, with exit code {self.process.exitcode}")


class Crew:
    """A loader's workers. They stop on `stop()`, when the crew is dropped, or at exit."""

    def __init__(self, fetcher: Fetcher, count: int, init: Callable[[int], object] | None) -> None:
        if sys.is_finalizing():  # a child could start no thread
            raise RuntimeError("A DataLoader cannot start workers this late in Python's shutdown; pass num_workers=0")
        self.workers: list[Worker] = []
        # With a priority, it runs before `multiprocessing` terminates its daemons. It does nothing in a forked child.
        self.stop = Finalize(self, _stop, (self.workers,), exitpriority=0)
        seed = int(np.random.randint(2**62, dtype=np.int64))
        try:
            with ready_to_fork():
                for rank in range(count):
                    self.workers.append(Worker(fetcher, WorkerInfo(rank, count, fetcher.dataset, seed + rank), init))
        except BaseException:
            self.stop()
            raise


def _stop(workers: list[Worker]) -> None:
    """Ask all to stop, by hanging up. Each ends itself in time, unless it is stuck where Python cannot run."""
    deadline = time.monotonic() + FINISHING_SECONDS + UNWINDING_SECONDS + _POLL_SECONDS
    for worker in workers:
        with worker.channel, suppress(OSError):
            worker.channel.shutdown(socket.SHUT_RDWR)  # `close` alone does nothing while a forked process has a copy
    try:
        for worker in workers:
            worker.process.join(max(0, deadline - time.monotonic()))
    finally:  # also on a second Ctrl-C
        for worker in workers:
            worker.process.kill()
        for worker in workers:
            worker.process.join(UNWINDING_SECONDS)
            if not worker.process.is_alive():  # one that waits for a dead disk outlives even a kill
                worker.process.close()
