"""PyTorch's call shapes, which Paddle accepts beside its own."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from paddle_adapter.core.dispatch import also_called_as


def or_axis_second(other: Callable[..., Any]) -> Callable[[Callable[..., Any]], Callable[..., Any]]:
    """Send a call to `other` if its second argument is an integer, or it has the keyword `dim`."""
    return also_called_as(other, lambda args, kwargs: (len(args) > 1 and type(args[1]) is int) or "dim" in kwargs)


def spread_sizes(first: Any, second: Any, more: tuple[Any, ...]) -> Any:
    """The sizes of `f(x, 2, 3, 4)`, or else those of `f(x, sizes, name)`."""
    return first if second is None or isinstance(second, str) else (first, second, *more)
