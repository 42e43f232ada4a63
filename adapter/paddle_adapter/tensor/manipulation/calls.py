"""PyTorch's call shapes, which Paddle accepts beside its own."""

from __future__ import annotations

from collections.abc import Callable
from functools import wraps
from typing import Any


def or_axis_second(other: Callable[..., Any]) -> Callable[[Callable[..., Any]], Callable[..., Any]]:
    """Send a call to `other` if its second argument is an integer, or it has the keyword `dim`."""

    def decorate(function: Callable[..., Any]) -> Callable[..., Any]:
        @wraps(function)
        def call(*args: Any, **kwargs: Any) -> Any:
            is_other = (len(args) > 1 and type(args[1]) is int) or "dim" in kwargs
            return (other if is_other else function)(*args, **kwargs)

        return call

    return decorate


def spread_sizes(first: Any, second: Any, more: tuple[Any, ...]) -> Any:
    """The sizes of `f(x, 2, 3, 4)`, or else those of `f(x, sizes, name)`."""
    return first if second is None or isinstance(second, str) else (first, second, *more)
