"""What rewritten code calls. On Python's own values, each function does what the syntax that it replaces does."""

from __future__ import annotations

import operator
import sys
from collections.abc import Callable
from functools import partial, reduce
from types import BuiltinFunctionType
from typing import Any

import paddle_adapter.tensor as ops
from paddle_adapter.autograd.py_layer import PyLayer
from paddle_adapter.core import unsupported
from paddle_adapter.core.dispatch import is_recording
from paddle_adapter.graph.programs.value import Value, traced_shape
from paddle_adapter.jit.conversion.functions import converted
from paddle_adapter.jit.conversion.library import STAND_INS, any_, scalar
from paddle_adapter.jit.conversion.lists import Items, is_grown
from paddle_adapter.jit.conversion.py_layers import applied
from paddle_adapter.jit.conversion.statements import (
    and_,
    as_bool,
    checked,
    choose,
    comprehension,
    for_,
    if_,
    is_traced,
    not_,
    or_,
    raised,
    while_,
)

__all__ = ["and_", "checked", "choose", "comprehension", "for_", "if_", "not_", "or_", "raised", "while_"]


def _are_sizes(x: Any, y: Any) -> bool:
    return all(isinstance(one, list | tuple) for one in (x, y)) and any(isinstance(one, Value) for one in (*x, *y))


def equal(x: Any, y: Any) -> Any:
    if not _are_sizes(x, y):
        return x == y
    tests = [len(x) == len(y), *[as_bool(one == other) for one, other in zip(x, y)]]
    traced = list(filter(is_traced, tests))
    return all(test is not False for test in tests) and reduce(operator.and_, traced or [True])


def not_equal(x: Any, y: Any) -> Any:
    return not_(equal(x, y)) if _are_sizes(x, y) else x != y


def _is_sought_by_value(x: Any, items: Any) -> bool:
    """A set, dict or range finds a tensor by its identity, but a size by its value."""
    return isinstance(x, Value) and isinstance(items, set | dict | range) and set(map(type, items)) == {int}


def is_in(x: Any, items: Any) -> Any:
    if isinstance(items, list | tuple):
        compares = isinstance(x, Value) or Value in map(type, items)
    else:
        compares = _is_sought_by_value(x, items)
    return any_(items, lambda item: item is x or as_bool(equal(x, item))) if compares else x in items


def not_in(x: Any, items: Any) -> Any:
    return not_(is_in(x, items))


def _get(items: dict[Any, Any], key: Any, default: Any = None, /) -> Any:
    if not _is_sought_by_value(key, items):
        return dict.get(items, key, default)
    for one, value in items.items():
        default = choose(key == one, lambda: value, lambda: default)  # noqa: B023
    return default


def times(x: Any, y: Any) -> Any:
    """A list times a size is a longer list, where a Value would multiply its numbers."""
    for items, count in ((x, y), (y, x)):
        if isinstance(items, list | tuple) and isinstance(count, Value) and count.dtype.kind == "i" and not count.ndim:
            return comprehension(lambda _: items, callee(range)(count))  # noqa: B023
    return x * y


def unpacked(items: Any) -> Any:
    if is_grown(items):
        raise unsupported("A list whose length depends on a tensor cannot be unpacked; index it instead")
    return items


def _with_arrays(function: Callable[..., Any], /, *args: Any, **kwargs: Any) -> Any:
    def unwrapped(value: Any) -> Any:
        return Items(value).array if is_grown(value) else value

    if function in (ops.add_n, ops.to_tensor) and args and is_grown(args[0]):
        stacked = ops.stack(unwrapped(args[0]))
        return stacked.sum(0, stacked.dtype) if function is ops.add_n else function(stacked, *args[1:], **kwargs)
    return function(*map(unwrapped, args), **{key: unwrapped(value) for key, value in kwargs.items()})


def callee(function: Any) -> Any:
    """What to call in place of `function`."""
    if id(function) in STAND_INS:
        return STAND_INS[id(function)]
    if isinstance(function, BuiltinFunctionType | type):
        items: Any = getattr(function, "__self__", None)
        if isinstance(items, dict) and function.__name__ == "get":
            return partial(_get, items)
        if not is_grown(items) or function.__name__ in ("append", "clear", "copy", "extend"):
            return function
        if function.__name__ != "pop":
            raise unsupported(f"A list whose length depends on a tensor has no {function.__name__}")
        return lambda index=-1: Items(items).pop(index)
    if getattr(function, "__func__", None) is vars(PyLayer)["apply"].__func__ and is_recording():
        return partial(applied, function.__self__, callee(function.__self__.forward))
    if hasattr(function, "mutates"):  # one of our ops
        return partial(_with_arrays, function)
    return converted(function, sys.modules[__name__])


class _Sliceable(Items):
    def __getitem__(self, index: Any) -> Any:
        read = super().__getitem__
        if not isinstance(index, slice):
            return read(index)
        return comprehension(partial(map, read), ops.arange(self.length())[index])


def indexable(x: Any) -> Any:
    return _Sliceable(x) if is_grown(x) else x


def reader(x: Any, name: str) -> Any:
    """The method of that name. One that reads a tensor's values gives them as a value of the program."""
    if not is_traced(x) or not (isinstance(x, Value) or (x.persistable and name != "size")):
        return callee(getattr(x, name))
    if name == "size":
        return lambda dim=None: traced_shape(x) if dim is None else traced_shape(x)[dim]
    if name == "item":
        return lambda *at: scalar((x[at] if len(at) > 1 else ops.flatten(x)[at[0]]) if at else x).detach()
    return lambda: list(x.detach()) if name == "tolist" and x.ndim else x.detach()
