"""Writes that run in the background, one after another. The program does not end before they do."""

from __future__ import annotations

import logging
import os
import threading
from collections.abc import Callable
from functools import partial

from paddle_backends.shutdown import after_exit_handlers


class _Queue:
    def __init__(self) -> None:
        self.lock = threading.RLock()  # a signal handler may save in the middle of a save
        self.latest_done = threading.Event()
        self.latest_done.set()
        self.errors: list[Exception] = []


_queue = _Queue()
if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=lambda: _Queue.__init__(_queue))  # the parent does its own writes


def _run(write: Callable[[], None], earlier_done: threading.Event, done: threading.Event) -> None:
    try:
        earlier_done.wait()
        write()
    except Exception as error:
        logging.getLogger("paddle").error("async_save failed: %s", error)  # the program may never ask
        _queue.errors.append(error)
    finally:
        done.set()


def _started(work: Callable[[], None]) -> bool:
    """False while Python shuts down, since it may then start no thread, or wait for none."""
    if not threading.main_thread().is_alive():
        return False
    try:
        threading.Thread(target=work, name="paddle-save", daemon=False).start()
    except RuntimeError:
        return False
    return True


def submit(write: Callable[[], None]) -> None:
    with _queue.lock:
        work = partial(_run, write, _queue.latest_done, done := threading.Event())
        if not _started(work):
            work()
        _queue.latest_done = done


def wait() -> None:
    """Return once every write so far has ended."""
    _queue.latest_done.wait()


after_exit_handlers(wait)  # Python waits for no thread if `threading` itself is first imported at exit


def raise_first_error() -> None:
    errors, _queue.errors = _queue.errors, []
    if errors:
        raise errors[0]
