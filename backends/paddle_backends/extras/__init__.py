"""Array functions that the standard lacks. Each has a portable default, which a backend may replace."""

from collections.abc import Callable
from functools import wraps
from typing import Any, Concatenate, ParamSpec, TypeVar

import numpy as np

from paddle_backends.protocol import Array, Backend

P = ParamSpec("P")
R = TypeVar("R")


def extra(default: Callable[Concatenate[Backend, P], R]) -> Callable[Concatenate[Backend, P], R]:
    """Make `default(backend, ...)` defer to the backend's own function of that name, if it has one."""
    name = default.__name__

    @wraps(default)
    def call(b: Backend, /, *args: P.args, **kwargs: P.kwargs) -> R:
        own = b.extras.get(name)
        if own is not None and (result := own(*args, **kwargs)) is not NotImplemented:
            return result
        return default(b, *args, **kwargs)

    return call


def on_host(b: Backend, function: Callable[..., Any], *arrays: Array, **attrs: Any) -> Any:
    """Apply a NumPy or SciPy function to a backend's arrays. It gives an array or a tuple of them."""
    result = function(*map(b.to_host, arrays), **attrs)
    if isinstance(result, tuple):
        return tuple(b.from_host(np.asarray(part)) for part in result)
    return b.from_host(np.asarray(result))
