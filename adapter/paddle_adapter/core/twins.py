"""Deriving `add_` from `add`."""

from __future__ import annotations

import math
from collections.abc import Callable
from functools import wraps
from typing import Any, TypeVar, cast

from paddle_adapter.core.arguments import differ
from paddle_adapter.core.basic import copy
from paddle_adapter.core.dispatch import op
from paddle_adapter.core.errors import invalid, wrong_type
from paddle_adapter.core.inplace import needs_history, replace, write
from paddle_adapter.core.memory import mark_written, prepare_write
from paddle_adapter.core.tape import grad_enabled, grad_mode
from paddle_adapter.core.tensor import Expendable, Tensor, is_shared, wrap
from paddle_adapter.core.views import rearrange

F = TypeVar("F", bound=Callable[..., Any])

_SETTINGS = frozenset([bool, int, float, type(None)])
_WORTH_SAVING = 1 << 12
"""From this many elements on, a second array costs more than arranging to do without."""


def inplace(function: F, *, target: int = 0, reshapes: bool = False, one_step: bool = False, name: str = "") -> F:
    """The twin of an op that writes its result into the argument at position `target`.

    With `reshapes`, that tensor takes the result's shape and memory instead. `one_step` promises that the op is
    elementwise, and that for real numbers it checks its arguments and then reads the first only once. The result then
    needs no memory of its own.
    """
    name = name or f"{function.__name__}_"

    @wraps(function)
    def twin(*args: Any, **kwargs: Any) -> Tensor:
        if len(args) <= target:
            parameters = function.__wrapped__.__code__.co_varnames[len(args) : target + 1]  # type: ignore[attr-defined]
            if not kwargs.keys() >= set(parameters):
                raise wrong_type(f"{name} is missing the tensor to write to")
            args = (*args, *[kwargs.pop(parameter) for parameter in parameters])
        x, arguments, tracked = args[target], (*args, *kwargs.values()) if kwargs else args, False
        if not isinstance(x, Tensor):
            raise wrong_type(f"{name} needs a Tensor to write to, not {type(x).__name__}")
        if reshapes:
            needs_history(x)  # refuses a trainable leaf
            return rearrange(x, lambda given: function(given, *args[1:], **kwargs))
        shape = x._array.shape
        prepare_write(x)
        for value in arguments:
            if isinstance(value, Tensor) and (not value.stop_gradient or value._origin) and grad_enabled():
                tracked = needs_history(x, *arguments[:target], *arguments[target + 1 :])
                result = _with_grad_mode(function, x, tracked, args, kwargs)
                break
        else:
            if one_step and (math.prod(shape) >= _WORTH_SAVING) is True and _is_expendable(x, arguments[1:]):
                args = (_expendable(x), *args[1:])
            result = function(*args, **kwargs) if kwargs else function(*args)
        given = result._array.shape
        if differ(given, shape):
            raise invalid(f"{name} cannot write a result of shape {list(given)} into {list(shape)}")
        if result.dtype is not x.dtype:
            return replace(x, result)
        if tracked or not (result._array is x._array or _can_take_over(x, result, arguments)):
            return write(x, result)
        x._array = result._array
        mark_written(x)
        return x

    twin.__doc__ = f"`{function.__name__}`, in place."
    made = op(aliases=vars(function).get("aliases", {}), name=name, mutates=True)(twin)
    vars(made)["target"] = target
    return cast(F, made)


def _with_grad_mode(function: Callable[..., Tensor], x: Tensor, tracked: bool, args: Any, kwargs: Any) -> Tensor:
    if tracked:  # the gradient may need the values that are about to be overwritten
        old = copy(x)
        args = [old if arg is x else arg for arg in args]
        kwargs = {key: old if arg is x else arg for key, arg in kwargs.items()}
    mode = grad_mode.set(tracked)
    try:
        return function(*args, **kwargs)
    finally:
        grad_mode.reset(mode)


def _is_expendable(x: Tensor, settings: tuple[Any, ...]) -> bool:
    is_dense = not is_shared(x) or x._backend.is_contiguous(x._array)
    return is_dense and x.dtype.kind != "c" and _SETTINGS.issuperset(map(type, settings))


def _expendable(x: Tensor) -> Tensor:
    twin = wrap(x._backend, x._array)
    twin.__class__ = Expendable
    return twin


def _can_take_over(x: Tensor, result: Tensor, arguments: tuple[Any, ...]) -> bool:
    """Whether nothing else sees the memory of either, so that `x` may take that of `result` in place of a copy."""
    for value in arguments:
        if value is result:
            return False
    b = x._backend
    is_unseen = result._storage is None and not is_shared(x)
    return is_unseen and result._backend is b and b.holds_data and b.is_contiguous(result._array)
