"""Which implementations of attention a program asks for. One exact computation serves them all."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from enum import IntEnum
from typing import Any

from paddle_adapter.core import invalid, wrong_type


class SDPBackend(IntEnum):
    """An implementation of scaled dot-product attention."""

    ERROR = -1
    MATH = 0
    FLASH_ATTENTION = 1
    EFFICIENT_ATTENTION = 2


_enabled: ContextVar[tuple[SDPBackend, ...]] = ContextVar("sdpa_enabled", default=(SDPBackend.MATH,))
_priority: ContextVar[tuple[SDPBackend, ...]] = ContextVar(
    "sdpa_priority", default=(SDPBackend.FLASH_ATTENTION, SDPBackend.EFFICIENT_ATTENTION, SDPBackend.MATH)
)


def _cur_sdpa_kernel_backends(with_priority: bool = False) -> list[SDPBackend]:
    ranked = [backend for backend in _priority.get() if backend in _enabled.get()]
    return ranked if with_priority else sorted(ranked)


@contextmanager
def sdpa_kernel(backends: list[SDPBackend] | SDPBackend, set_priority: bool = False) -> Iterator[dict[str, Any]]:
    """Enable only `backends` inside the block, and with `set_priority` prefer them in that order."""
    chosen = tuple(backends) if isinstance(backends, list | tuple) else (backends,)
    if not all(isinstance(backend, SDPBackend) for backend in chosen):
        raise wrong_type(f"sdpa_kernel takes an SDPBackend or a list of them, not {backends!r}")
    if not chosen:
        raise invalid("sdpa_kernel needs one backend or more")
    order = dict.fromkeys((*chosen, *_priority.get())) if set_priority else _priority.get()
    enabled, priority = _enabled.set(chosen), _priority.set(tuple(order))
    try:
        yield {}
    finally:
        _enabled.reset(enabled)
        _priority.reset(priority)
