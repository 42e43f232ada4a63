"""Array functions that the standard lacks. Each has a portable default, which a backend may replace."""

import inspect
from collections.abc import Callable
from functools import cache, wraps
from typing import Any, Concatenate, ParamSpec, TypeVar

import numpy as np

from paddle_backends.protocol import Array, Backend

P = ParamSpec("P")
R = TypeVar("R")

_homes: dict[str, str] = {}


def extra(default: Callable[Concatenate[Backend, P], R]) -> Callable[Concatenate[Backend, P], R]:
    """Make `default(backend, ...)` defer to the backend's own function of that name, if it has one."""
    name = default.__name__
    if _homes.setdefault(name, default.__module__) != default.__module__:
        raise ValueError(f"{_homes[name]} already has an extra named {name}")

    count, signature = default.__code__.co_argcount - 1, cache(lambda: inspect.signature(default))

    @wraps(default)
    def call(b: Backend, /, *args: Any, **kwargs: Any) -> Any:
        if len(args) < count:  # a route gets every argument that can come by position that way
            if kwargs:
                (bound := signature().bind(b, *args, **kwargs)).apply_defaults()
                args, kwargs = bound.args[1:], bound.kwargs
            else:
                args += (default.__defaults__ or ())[len(args) - count :]
        route = b.routes.get(name)
        if route is not None and (result := route(*args, **kwargs) if kwargs else route(*args)) is not NotImplemented:
            return result
        return default(b, *args, **kwargs)

    vars(call)["default"] = default
    return call


def on_host(b: Backend, function: Callable[..., Any], *arrays: Array, **attrs: Any) -> Any:
    """Apply a NumPy or SciPy function to a backend's arrays. It gives an array or a tuple of them."""
    result = function(*map(b.to_host, arrays), **attrs)
    if isinstance(result, tuple):
        return tuple(b.from_host(np.asarray(part)) for part in result)
    return b.from_host(np.asarray(result))
