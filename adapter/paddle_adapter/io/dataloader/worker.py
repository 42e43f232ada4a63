"""Worker processes. Each has a socket of its own, so its death ends a read instead of hanging it."""

from __future__ import annotations

import multiprocessing
import pickle
import random
import signal
import socket
import sys
import time
import traceback
import weakref
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from typing import Any

import numpy as np

from paddle_adapter.core.generator import reseed
from paddle_adapter.core.selection import get_backend, use_backend
from paddle_adapter.io.dataloader.fetcher import Fetcher
from paddle_backends import Backend

_ERROR = "error"
_POLL_SECONDS = 0.5


@dataclass(frozen=True)
class WorkerInfo:
    id: int
    num_workers: int
    dataset: Any
    seed: int


_info: WorkerInfo | None = None


def get_worker_info() -> WorkerInfo | None:
    """In a loader's worker, which one it is; None elsewhere."""
    return _info


def _pack(message: Any) -> list[Any]:
    """The parts to send. Arrays travel beside the pickle, which spares them two copies."""
    buffers: list[pickle.PickleBuffer] = []
    parts = [memoryview(pickle.dumps(message, 5, buffer_callback=buffers.append))]
    parts += [buffer.raw() for buffer in buffers]
    return [np.array([len(parts), *[part.nbytes for part in parts]], np.int64), *parts]


def _send(channel: socket.socket, parts: list[Any]) -> None:
    for part in parts:
        channel.sendall(part)


def _receive(channel: socket.socket, while_waiting: Callable[[], None]) -> Any:
    def read(size: int) -> np.ndarray:
        buffer = np.empty(size, np.uint8)
        rest = buffer.data
        while rest:
            try:
                count = channel.recv_into(rest)
            except TimeoutError:
                while_waiting()
                continue
            if not count:
                raise EOFError
            rest = rest[count:]
        return buffer

    sizes = read(8 * int(read(8).view(np.int64)[0])).view(np.int64)
    body, *buffers = map(read, sizes.tolist())
    return pickle.loads(body.data, buffers=buffers)


def _failure(error: BaseException) -> list[Any]:
    try:
        portable = pickle.loads(pickle.dumps(error))
    except Exception:
        portable = RuntimeError(f"{type(error).__name__}: {error}")
    return _pack((_ERROR, (portable, traceback.format_exc())))


def _serve(
    channel: socket.socket,
    loaders_end: socket.socket,
    fetcher: Fetcher,
    info: WorkerInfo,
    init: Callable[[int], object] | None,
    backend: str,
) -> None:
    global _info
    _info = info
    loaders_end.close()  # or the loader's death would go unseen
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the loader handles Ctrl-C, and stops us
    np.random.seed(info.seed % 2**32)
    random.seed(info.seed)
    reseed(info.seed)
    sender = ThreadPoolExecutor(1)  # the next batch is made while this one waits to be read
    with use_backend(backend):
        for library in Backend.__subclasses__():
            library.use_one_thread()
        while True:
            try:
                task = _receive(channel, lambda: None)
            except (EOFError, ConnectionError):
                return channel.shutdown(socket.SHUT_RDWR)
            try:
                if init is not None:
                    init(info.id)
                    init = None
                # Copied now: a dataset may write its next sample into the same array.
                parts = [bytes(part) for part in _pack(fetcher.fetch(task))]
            except Exception as error:
                parts = _failure(error)
            sender.submit(_send, channel, parts)


class Worker:
    """The loader's handle on one process, which answers tasks in order."""

    def __init__(self, fetcher: Fetcher, info: WorkerInfo, init: Callable[[int], object] | None) -> None:
        # Forked on Linux, as in Paddle, so that scripts need no `__main__` guard.
        context: Any = multiprocessing.get_context("fork" if sys.platform == "linux" else None)
        self.id = info.id
        self.channel, workers_end = socket.socketpair()
        arguments = workers_end, self.channel, fetcher, info, init, get_backend()
        self.process = context.Process(target=_serve, args=arguments, daemon=True)
        with workers_end:
            self.process.start()
        self.stop = weakref.finalize(self, _stop, self.process, self.channel, multiprocessing.current_process())

    def ask(self, task: Any) -> None:
        self.channel.settimeout(None)
        try:
            _send(self.channel, _pack(task))
        except ConnectionError:
            raise self._death() from None

    def answer(self, timeout: float) -> tuple[str, Any]:
        """The oldest task's result. A worker's exception is raised here, with its traceback as a note."""
        began = time.monotonic()

        def check() -> None:
            if not self.process.is_alive():
                raise self._death()
            if timeout and time.monotonic() - began >= timeout:
                raise RuntimeError(f"DataLoader worker {self.id} gave no batch within the timeout of {timeout} s")

        self.channel.settimeout(min(_POLL_SECONDS, timeout or _POLL_SECONDS))
        try:
            kind, value = _receive(self.channel, check)
        except (EOFError, ConnectionError):
            raise self._death() from None
        if kind == _ERROR:
            error, trace = value
            error.add_note(f"Raised in DataLoader worker {self.id}:\n{trace}")
            raise error
        return kind, value

    def _death(self) -> RuntimeError:
        self.process.join(1)
        return RuntimeError(f"DataLoader worker {self.id} died, with exit code {self.process.exitcode}")


def _stop(process: Any, channel: socket.socket, owner: object) -> None:
    if multiprocessing.current_process() is owner:  # a forked sibling inherits this handle too
        process.kill()
        process.join()
    channel.close()
