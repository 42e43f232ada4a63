"""What rewritten code calls. On Python's own values, each function does what the syntax that it replaces does."""

from __future__ import annotations

import math
import operator
import sys
from collections.abc import Callable, Collection
from dataclasses import dataclass
from functools import partial, reduce
from types import BuiltinFunctionType
from typing import Any

import paddle_adapter.tensor as ops
from paddle_adapter.core import DataType, Tensor, is_known, unsupported
from paddle_adapter.core.dispatch import is_recording
from paddle_adapter.core.dtypes import default_dtype
from paddle_adapter.graph.programs.value import AnyTensor, Value, traced_shape
from paddle_adapter.jit.conversion.flow import branch, loop, truth
from paddle_adapter.jit.conversion.functions import converted
from paddle_adapter.jit.conversion.lists import Items, as_array, is_grown
from paddle_adapter.static.nn.control_flow import add_check

_MOST_UNROLLED = 256


def _is_traced(value: object) -> bool:
    return isinstance(value, AnyTensor) and is_recording()


def _condition(value: Any) -> Any:
    return Items(value).length() > 0 if is_grown(value) else value


def choose(condition: Any, first: Callable[[], Any], second: Callable[[], Any], dead: Collection[str] = ()) -> Any:
    if _is_traced(condition := _condition(condition)):
        return branch(condition, first, second, dead)
    return first() if condition else second()


if_ = choose


def not_(x: Any) -> Any:
    return ~truth(x) if _is_traced(x := _condition(x)) else not x


def _as_bool(x: Any) -> Any:
    return truth(x) if _is_traced(x := _condition(x)) else bool(x)


def and_(x: Any, rest: Callable[[], Any]) -> Any:
    if _is_traced(x := _condition(x)):
        return branch(x, lambda: _as_bool(rest()), lambda: False)
    return x and rest()


def or_(x: Any, rest: Callable[[], Any]) -> Any:
    if not _is_traced(x := _condition(x)):
        return x or rest()
    return branch(x, lambda: True, lambda: _as_bool(rest())) if x.dtype is DataType.BOOL else branch(x, lambda: x, rest)


def _are_sizes(x: Any, y: Any) -> bool:
    return all(isinstance(one, list | tuple) for one in (x, y)) and any(isinstance(one, Value) for one in (*x, *y))


def equal(x: Any, y: Any) -> Any:
    if not _are_sizes(x, y):
        return x == y
    tests = [len(x) == len(y), *[_as_bool(one == other) for one, other in zip(x, y)]]
    traced = list(filter(_is_traced, tests))
    return all(test is not False for test in tests) and reduce(operator.and_, traced or [True])


def not_equal(x: Any, y: Any) -> Any:
    return not_(equal(x, y)) if _are_sizes(x, y) else x != y


def checked(condition: Any, message: Callable[[], object]) -> Any:
    """The test of an `assert`. On a tensor it becomes a node."""
    if not _is_traced(condition := _condition(condition)):
        return condition
    add_check(truth(condition), str(message()))
    return True


def raised(error: Any) -> Any:
    """In a branch on a tensor, this error becomes a check that the other branch is taken."""
    error = error() if isinstance(error, type) else error
    vars(error)["_was_raised_by_user"] = True
    return error


def while_(test: Callable[[], Any], turn: Callable[[], Any], stopped: Callable[[], Any], dead: Collection[str]) -> None:
    def goes_on() -> Any:
        return and_(not_(stopped()), test)

    while not _is_traced(condition := _condition(goes_on())):
        if not condition:
            return
        turn()
    loop(goes_on, turn, dead)


@dataclass
class _Indexed:
    """Items whose number is a tensor."""

    length: Any
    at: Callable[[Any], Any]

    def __iter__(self) -> Any:
        raise unsupported("A range or a sequence whose length is a tensor serves only a `for` statement")


def _indexed(items: Any) -> Any:
    if is_grown(items):
        return _Indexed((grown := Items(items)).length(), grown.__getitem__)
    if isinstance(items, Value) and not is_known(*items._shape[:1]):
        return _Indexed(traced_shape(items)[0], items.__getitem__)
    return items


def for_(items: Any, turn: Callable[[Any], Any], stopped: Callable[[], Any], dead: Collection[str]) -> None:
    if isinstance(items := _indexed(items), _Indexed):
        return _counted_loop(items, 0, turn, stopped, dead)
    may_loop = True
    for count, item in enumerate(items, 1):
        choose(not_(stopped()), partial(turn, item), lambda: None, dead)
        if stopped() is True:
            break
        if isinstance(items, range) and _is_traced(stopped()) and may_loop:
            try:
                rest = _Indexed(len(items), lambda at: items.start + at * items.step)
                return _counted_loop(rest, count, turn, stopped, dead)
            except TypeError:  # the turns need their number in Python, as for a list of Layers
                if len(items) > _MOST_UNROLLED:
                    raise
                may_loop = False
    return None


def _counted_loop(
    items: _Indexed, done: int, turn: Callable[[Any], Any], stopped: Callable[[], Any], dead: Collection[str]
) -> None:
    _jit_count = ops.full([], done, DataType.INT64)

    def goes_on() -> Any:
        has_more = _jit_count < items.length
        return has_more if stopped() is False else has_more & not_(stopped())

    def next_turn() -> None:
        nonlocal _jit_count  # a name that no variable in `dead` has
        turn(items.at(_jit_count))
        _jit_count = _jit_count + 1

    loop(goes_on, next_turn, dead)


def _range(*bounds: Any) -> _Indexed:
    given: list[Any] = [_scalar(x, DataType.INT64) if _is_traced(x) else x for x in bounds]
    if len(given) == 1:
        given.insert(0, 0)
    if len(given) == 2:
        start, stop = given
        return _Indexed(ops.clip(stop - start, min=0), lambda count: start + count)
    start, stop, step = given
    return _Indexed(ops.clip(-((start - stop) // step), min=0), lambda count: start + count * step)


def _scalar(x: Tensor, dtype: DataType | None = None) -> Tensor:
    x = ops.reshape(x, []) if x.ndim else x
    return x if dtype in (None, x.dtype) else ops.cast(x, dtype)


def _zip(*parts: Any, strict: bool = False) -> _Indexed:
    if not all(isinstance(part, _Indexed | AnyTensor) for part in parts):
        raise unsupported("zip cannot pair a sequence whose length is a tensor with a Python one")
    each = [part if isinstance(part, _Indexed) else _Indexed(len(part), part.__getitem__) for part in parts]
    for part in each[1:] if strict else ():
        assert checked(part.length == each[0].length, lambda: "zip got sequences of unequal lengths")
    return _Indexed(
        _extreme(ops.minimum, *[part.length for part in each]), lambda count: tuple([part.at(count) for part in each])
    )


def _extreme(function: Callable[..., Tensor], *values: Any) -> Tensor:
    dtype = next(x.dtype for x in values if isinstance(x, AnyTensor))
    dtype = default_dtype() if dtype.kind != "f" and any(isinstance(x, float) for x in values) else dtype
    return reduce(
        function, [ops.cast(x, dtype) if isinstance(x, AnyTensor) else ops.full([], x, dtype) for x in values]
    )


def _rounded(function: Callable[[Tensor], Tensor]) -> Callable[[Tensor], Tensor]:
    return lambda x: _scalar(function(x) if x.dtype.kind == "f" else x, DataType.INT64)


_ON_TENSORS: dict[Any, Any] = {
    bool: truth,
    float: lambda x: _scalar(x, None if x.dtype.kind == "f" else default_dtype()),
    int: lambda x: _scalar(x, DataType.INT64),
    max: lambda *values: _extreme(ops.maximum, *values) if len(values) > 1 else ops.max(values[0]),
    min: lambda *values: _extreme(ops.minimum, *values) if len(values) > 1 else ops.min(values[0]),
    range: _range,
    math.ceil: _rounded(ops.ceil),
    math.floor: _rounded(ops.floor),
    math.exp: ops.exp,
    math.log: lambda x, base=math.e: ops.log(x) / math.log(base),
    math.sqrt: ops.sqrt,
}
_ON_SEQUENCES: dict[Any, Any] = {
    enumerate: lambda items, start=0: _Indexed(items.length, lambda count: (start + count, items.at(count))),
    len: lambda items: items.length,
    reversed: lambda items: _Indexed(items.length, lambda count: items.at(items.length - 1 - count)),
    zip: _zip,
}


def _isinstance(value: object, kinds: Any) -> bool:
    """A value of the program stands for a Tensor, or if it is a size for an int."""
    if kinds is list and is_grown(value):  # as in Paddle; Cascade R-CNN asks this before it splits by such a list
        return False
    meant = type(value) if not isinstance(value, Value) else int if vars(value).get("is_size") else Tensor
    return isinstance(value, kinds) or (isinstance(value, Value) and issubclass(meant, kinds))


def _builtin(function: Any, /, *args: Any, **kwargs: Any) -> Any:
    if function in _ON_SEQUENCES:
        sequences = list(map(_indexed, args))
        if any(isinstance(x, _Indexed) for x in sequences):
            return _ON_SEQUENCES[function](*sequences, **kwargs)
    elif not kwargs:
        given = args[0] if function in (max, min) and len(args) == 1 and isinstance(args[0], list | tuple) else args
        if any(_is_traced(x) and (isinstance(x, Value) or x.persistable) for x in given):
            return _ON_TENSORS[function](*given)
    return function(*args, **kwargs)


def _with_arrays(function: Callable[..., Any], /, *args: Any, **kwargs: Any) -> Any:
    def unwrapped(value: Any) -> Any:
        return as_array(value) if is_grown(value) else value

    return function(*map(unwrapped, args), **{key: unwrapped(value) for key, value in kwargs.items()})


def callee(function: Any) -> Any:
    """What to call in place of `function`."""
    if function is isinstance:
        return _isinstance
    if isinstance(function, BuiltinFunctionType | type):
        if is_grown(getattr(function, "__self__", None)) and function.__name__ not in ("append", "copy", "extend"):
            raise unsupported(f"A list whose length depends on a tensor has no {function.__name__}")
        return partial(_builtin, function) if function in _ON_TENSORS or function in _ON_SEQUENCES else function
    if hasattr(function, "mutates"):  # one of our ops
        return partial(_with_arrays, function)
    return converted(function, sys.modules[__name__])


def indexable(x: Any) -> Any:
    return Items(x) if is_grown(x) else x


def reader(x: Any, name: str) -> Any:
    """The method of that name. One that reads a tensor's values gives them as a value of the program."""
    if not _is_traced(x) or not (isinstance(x, Value) or (x.persistable and name != "size")):
        return callee(getattr(x, name))
    if name == "size":
        return lambda dim=None: traced_shape(x) if dim is None else traced_shape(x)[dim]
    if name == "item":
        return lambda *at: _scalar((x[at] if len(at) > 1 else ops.flatten(x)[at[0]]) if at else x).detach()
    return lambda: list(x.detach()) if name == "tolist" and x.ndim else x.detach()
