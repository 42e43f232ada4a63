"""The arguments that the ops which make tensors share."""

from __future__ import annotations

from collections.abc import Callable
from functools import wraps
from typing import Any, TypeVar

from paddle_adapter.core import Backend, PlaceLike, Tensor, backend_at, current_backend

T = TypeVar("T")


def destination(device: PlaceLike | None, pin_memory: bool = False, b: Backend | None = None) -> Backend:
    """Where a new tensor goes: `device` of `b`, which is by default the current backend."""
    if device is None and not pin_memory:
        return b or current_backend()
    b = backend_at(device, b)
    if not pin_memory:
        return b
    try:
        return backend_at("gpu_pinned", b)
    except ValueError as error:
        raise RuntimeError(f"Pinning memory is not supported without a GPU. {error}") from None


def leaf(x: Tensor, requires_grad: bool) -> Tensor:
    x.stop_gradient = not requires_grad
    return x


def spread_sizes(function: Callable[..., T]) -> Callable[..., T]:
    """Let the shape, which comes first, be written `zeros(2, 3)` too."""

    @wraps(function)
    def call(*args: Any, **kwargs: Any) -> T:
        if len(args) > 1 and not isinstance(args[0], (list, tuple)) and hasattr(type(args[1]), "__index__"):
            return function(args, **kwargs)
        return function(*args, **kwargs) if kwargs else function(*args)

    return call
