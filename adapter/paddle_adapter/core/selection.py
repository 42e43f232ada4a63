"""Which backend and place new tensors go to."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

from paddle_backends import Backend, load_backend

_chosen: ContextVar[Backend | None] = ContextVar("backend", default=None)
_process_default: Backend | None = None


def current_backend() -> Backend:
    return _chosen.get() or _process_default or _from_environment()


def _from_environment() -> Backend:
    global _process_default
    _process_default = load_backend(os.environ.get("PADDLE_BACKEND") or "numpy")
    return _process_default


def get_backend() -> str:
    """The name of the backend that new tensors go to."""
    return current_backend().name


def set_backend(name: str) -> None:
    """Send the whole process's new tensors to the named backend."""
    global _process_default
    _process_default = load_backend(name)


def move_default_to(place: str) -> None:
    """Keep the current backend, on another of its places."""
    global _process_default
    if chosen := _chosen.get():
        _chosen.set(chosen.on(place))
    else:
        _process_default = current_backend().on(place)


@contextmanager
def use_backend(name: str | Backend) -> Iterator[None]:
    """Send this thread's or task's new tensors to the named backend."""
    token = _chosen.set(name if isinstance(name, Backend) else load_backend(name))
    try:
        yield
    finally:
        _chosen.reset(token)
