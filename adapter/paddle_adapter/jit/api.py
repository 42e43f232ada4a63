"""Functions that Paddle would convert to programs."""

from __future__ import annotations

import inspect
import textwrap
from collections.abc import Callable, Sequence
from functools import partial, update_wrapper
from types import ModuleType
from typing import Any

import numpy as np

from paddle_adapter.core import wrong_type
from paddle_adapter.core.nests import leaves, mapped
from paddle_adapter.nn import Layer
from paddle_adapter.tensor import to_tensor

_is_enabled = True
_PLAIN = (list, tuple, dict, np.ndarray)


def _from_numpy(argument: Any) -> Any:
    if not leaves(argument, np.ndarray):  # so that the function can change the caller's own list or dict
        return argument
    return mapped(lambda leaf: to_tensor(leaf) if isinstance(leaf, np.ndarray) else leaf, argument)


class StaticFunction:
    """Calls its function eagerly. With `full_graph`, as in Paddle, NumPy arguments arrive as tensors."""

    def __init__(self, function: Callable[..., Any], input_spec: Sequence[Any] | None, full_graph: bool) -> None:
        update_wrapper(self, function, updated=())
        self.dygraph_function, self.input_spec, self._full_graph = function, input_spec, full_graph

    def __call__(self, /, *args: Any, **kwargs: Any) -> Any:
        if self._full_graph and _is_enabled:
            for argument in (*args, *kwargs.values()) if kwargs else args:
                if type(argument) in _PLAIN:
                    args = tuple(map(_from_numpy, args))
                    kwargs = {key: _from_numpy(value) for key, value in kwargs.items()}
                    break
        return self.dygraph_function(*args, **kwargs)

    def __get__(self, instance: object, owner: type | None = None) -> StaticFunction:
        if instance is None or not inspect.isfunction(self.dygraph_function):
            return self
        bound = object.__new__(StaticFunction)
        method = self.dygraph_function.__get__(instance, owner)
        vars(bound).update(vars(self), dygraph_function=method, __wrapped__=method)
        return bound

    @property
    def code(self) -> str:
        """The source that runs: the function's own."""
        return textwrap.dedent(inspect.getsource(self.dygraph_function))

    def rollback(self) -> Callable[..., Any]:
        """The original function. If it is a Layer's method, the Layer goes back to it."""
        if isinstance(layer := getattr(self.dygraph_function, "__self__", None), Layer):
            setattr(layer, self.dygraph_function.__name__, self.dygraph_function)
        return self.dygraph_function


def to_static(
    function: Any = None,
    input_spec: Sequence[Any] | None = None,
    build_strategy: Any = None,
    backend: str | None = "CINN",
    **kwargs: Any,
) -> Any:
    """The function, or the Layer with its `forward`, as a StaticFunction. Most settings tune Paddle's compiler."""
    if not isinstance(input_spec, list | tuple | None):
        raise wrong_type(f"input_spec must be a list or tuple, not {type(input_spec).__name__}")
    if function is None:
        return partial(to_static, input_spec=input_spec, **kwargs)
    if isinstance(function, Layer):
        function.forward = to_static(function.forward, input_spec, **kwargs)  # type: ignore[method-assign]
        return function
    if not callable(function):
        raise wrong_type(f"to_static takes a function or a Layer, not {type(function).__name__}")
    original = function.dygraph_function if isinstance(function, StaticFunction) else function
    return StaticFunction(original, input_spec, bool(kwargs.get("full_graph")))


def enable_to_static(enable_to_static_bool: bool) -> None:
    """With False, a StaticFunction passes even NumPy arrays on as they are."""
    global _is_enabled
    _is_enabled = bool(enable_to_static_bool)


def ignore_module(modules: list[ModuleType]) -> None:
    """Keep the functions of these modules as they are written, which all functions here are."""
    if not isinstance(modules, list | tuple):
        raise wrong_type(f"ignore_module takes a list of modules, not {type(modules).__name__}")


def _check_level(level: object) -> None:
    if not isinstance(level, int | None):
        raise wrong_type(f"The level must be an integer, not {type(level).__name__}")


def set_code_level(level: int = 100, also_to_stdout: bool = False) -> None:
    """Choose which converted code Paddle logs. There is none here."""
    _check_level(level)


def set_verbosity(level: int = 0, also_to_stdout: bool = False) -> None:
    """Choose how much Paddle's converter logs. There is none here."""
    _check_level(level)
