"""Array functions that the standard lacks. Each has a portable default, which a backend may replace."""

from collections.abc import Callable
from functools import wraps
from typing import Any, Concatenate, ParamSpec, TypeVar

import numpy as np

from paddle_backends.protocol import Array, Backend
from paddle_backends.specialise import Parameters, Template, specialised

P = ParamSpec("P")
R = TypeVar("R")

_homes: dict[str, str] = {}


def extra(default: Callable[Concatenate[Backend, P], R]) -> Callable[Concatenate[Backend, P], R]:
    """Make `default(backend, ...)` defer to the backend's own function of that name, if it has one."""
    name = default.__name__
    if _homes.setdefault(name, default.__module__) != default.__module__:
        raise ValueError(f"{_homes[name]} already has an extra named {name}")

    def template() -> Template:
        parameters = Parameters(default)
        b, *inputs = parameters.inputs
        passed = ", ".join([*inputs, parameters.passed_keywords])
        source = f"""\
def call({parameters.declared}):
    _own = {b}.extras.get(_name)
    if _own is not None and (_result := _own({passed})) is not NotImplemented:
        return _result
    return _default({b}, {passed})
"""
        return Template(source, parameters, {"_default": default})

    call = wraps(default)(specialised(name, template))
    vars(call)["default"] = default
    return call


def on_host(b: Backend, function: Callable[..., Any], *arrays: Array, **attrs: Any) -> Any:
    """Apply a NumPy or SciPy function to a backend's arrays. It gives an array or a tuple of them."""
    result = function(*map(b.to_host, arrays), **attrs)
    if isinstance(result, tuple):
        return tuple(b.from_host(np.asarray(part)) for part in result)
    return b.from_host(np.asarray(result))
