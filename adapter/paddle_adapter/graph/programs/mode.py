"""Switching between running ops and recording them."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

from paddle_adapter.core import PlaceLike, backend_at
from paddle_adapter.core.dispatch import is_recording, set_recorder
from paddle_adapter.core.selection import move_default_to


def _record(op: Callable[..., Any], args: tuple[Any, ...], kwargs: dict[str, Any]) -> Any:
    from paddle_adapter.graph.programs.recording import record

    return record(op, args, kwargs)


def enable_static() -> None:
    """From now on, record this thread's ops into the default main program.

    They then give tensors without values, which a `static.Executor` computes. `disable_static` goes back. Exporting a
    model does not need it: see `jit.save`.

    >>> paddle.enable_static()
    >>> paddle.in_dynamic_mode()
    False
    >>> paddle.disable_static()
    """
    set_recorder(_record)


def disable_static(place: PlaceLike | None = None) -> None:
    """From now on, run ops at once, with new tensors on `place` if it is given."""
    if place is not None:
        move_default_to(backend_at(place).place)
    set_recorder(None)


@contextmanager
def static_mode() -> Iterator[None]:
    """Record this thread's ops inside the block."""
    was_static = is_recording()
    enable_static()
    try:
        yield
    finally:
        if not was_static:
            disable_static()


def in_dynamic_mode() -> bool:
    """Whether an op called here runs at once.

    It is True from the start, and False between `enable_static` and `disable_static`.

    >>> paddle.in_dynamic_mode()
    True
    """
    return not is_recording()


def require_static_mode(name: str) -> None:
    if not is_recording():
        raise AssertionError(f"{name} builds a program, so it needs static mode: call paddle.enable_static() first")
