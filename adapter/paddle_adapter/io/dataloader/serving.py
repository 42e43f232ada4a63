"""What runs inside a worker process."""

from __future__ import annotations

import os
import pickle
import random
import signal
import socket
import sys
import threading
import time
import traceback
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from queue import SimpleQueue
from typing import Any

import numpy as np

from paddle_adapter.core.generator import reseed
from paddle_adapter.core.selection import use_backend
from paddle_adapter.io.dataloader import messages
from paddle_adapter.io.dataloader.fetcher import Fetcher
from paddle_backends import Backend

ERROR = "error"
FINISHING_SECONDS = 5.0
"""How long a worker that was asked to stop has for its sample, before that is interrupted."""
UNWINDING_SECONDS = 1.0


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


def _failure(error: BaseException) -> list[Any]:
    try:
        portable = pickle.loads(pickle.dumps(error))
    except Exception:
        portable = RuntimeError(f"{type(error).__name__}: {error}")
    return messages.pack((ERROR, (portable, traceback.format_exc())))


def _take_tasks(channel: socket.socket, tasks: SimpleQueue[Any], fetcher: Fetcher) -> None:
    """Until the loader hangs up, or dies. Then see that this process ends, since nobody else may be left to."""
    with suppress(OSError):
        while True:
            tasks.put(messages.receive(channel))
    fetcher.is_stopped = True
    tasks.put(None)
    time.sleep(FINISHING_SECONDS)
    os.kill(os.getpid(), signal.SIGTERM)
    time.sleep(UNWINDING_SECONDS)
    os._exit(1)


def _send_answers(channel: socket.socket, answers: SimpleQueue[Any]) -> None:
    """In a thread, so that the next batch is made while this one waits to be read."""
    with suppress(OSError):
        while True:
            messages.send(channel, answers.get())


def _flush_output() -> None:
    for stream in (sys.stdout, sys.stderr):
        with suppress(AttributeError, OSError, ValueError):  # there is none, or it is closed
            stream.flush()


def serve(
    channel: socket.socket, fetcher: Fetcher, info: WorkerInfo, init: Callable[[int], object] | None, backend: str
) -> None:
    """Answer the loader's tasks in order."""
    global _info
    _info = info
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the loader handles Ctrl-C, and stops us
    signal.signal(signal.SIGTERM, lambda number, _: sys.exit(128 + number))  # so that the sample's files are closed
    np.random.seed(info.seed % 2**32)
    random.seed(info.seed)
    reseed(info.seed)
    tasks: SimpleQueue[Any] = SimpleQueue()
    answers: SimpleQueue[Any] = SimpleQueue()
    channel.settimeout(None)  # whatever `socket.setdefaulttimeout` says
    threading.Thread(target=_take_tasks, args=(channel, tasks, fetcher), daemon=True).start()
    threading.Thread(target=_send_answers, args=(channel, answers), daemon=True).start()
    with use_backend(backend):
        for library in Backend.__subclasses__():
            library.use_one_thread()
        while (task := tasks.get()) is not None and not fetcher.is_stopped:
            try:
                if init is not None:
                    init(info.id)
                    init = None
                # Copied now: a dataset may write its next sample into the same array.
                answer = [bytes(part) for part in messages.pack(fetcher.fetch(messages.unpack(task)))]
            except Exception as error:
                answer = _failure(error)
            _flush_output()
            answers.put(answer)
    fetcher.close()
