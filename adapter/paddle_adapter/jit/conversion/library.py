"""Python's own functions, and a few of NumPy's, on the values of a program."""

from __future__ import annotations

import math
from collections.abc import Callable
from functools import partial, reduce
from typing import Any

import numpy as np

import paddle_adapter.tensor as ops
from paddle_adapter.core import DataType, Tensor, unsupported
from paddle_adapter.core.dtypes import default_dtype
from paddle_adapter.graph.programs.value import AnyTensor, Value
from paddle_adapter.jit.conversion.flow import truth
from paddle_adapter.jit.conversion.lists import is_grown
from paddle_adapter.jit.conversion.statements import (
    Indexed,
    as_bool,
    checked,
    comprehension,
    for_,
    indexed,
    is_traced,
    not_,
)


def _range(*bounds: Any) -> Indexed:
    given: list[Any] = [scalar(x, DataType.INT64) if is_traced(x) else x for x in bounds]
    if len(given) == 1:
        given.insert(0, 0)
    if len(given) == 2:
        start, stop = given
        return Indexed(ops.clip(stop - start, min=0), lambda count: start + count)
    start, stop, step = given
    return Indexed(ops.clip(-((start - stop) // step), min=0), lambda count: start + count * step)


def scalar(x: Tensor, dtype: DataType | None = None) -> Tensor:
    x = ops.reshape(x, []) if x.ndim else x
    return x if dtype in (None, x.dtype) else ops.cast(x, dtype)


def _zip(*parts: Any, strict: bool = False) -> Indexed:
    if not all(isinstance(part, Indexed | AnyTensor) for part in parts):
        raise unsupported("zip cannot pair a sequence whose length is a tensor with a Python one")
    each = [part if isinstance(part, Indexed) else Indexed(len(part), part.__getitem__) for part in parts]
    for part in each[1:] if strict else ():
        assert checked(part.length == each[0].length, lambda: "zip got sequences of unequal lengths")
    return Indexed(
        _extreme(ops.minimum, *[part.length for part in each]), lambda count: tuple([part.at(count) for part in each])
    )


def _extreme(function: Callable[..., Tensor], *values: Any) -> Tensor:
    dtype = next(x.dtype for x in values if isinstance(x, AnyTensor))
    dtype = default_dtype() if dtype.kind != "f" and any(isinstance(x, float) for x in values) else dtype
    return reduce(
        function, [ops.cast(x, dtype) if isinstance(x, AnyTensor) else ops.full([], x, dtype) for x in values]
    )


def _rounded(function: Callable[[Tensor], Tensor]) -> Callable[[Tensor], Tensor]:
    return lambda x: scalar(function(x) if x.dtype.kind == "f" else x, DataType.INT64)


def _round(x: Tensor, digits: int | None = None) -> Tensor:
    if digits is None:
        return _rounded(ops.round)(x)
    return ops.round(x, digits) if x.dtype.kind == "f" else x


def _sum(items: Indexed, start: Any = 0) -> Any:
    def add(item: Any) -> None:
        nonlocal start
        start = start + item

    for_(items, add, lambda: False, ())
    return start


def any_(items: Any, test: Callable[[Any], Any] = as_bool) -> Any:
    found = False

    def look(item: Any) -> None:
        nonlocal found
        found = test(item)

    for_(items, look, lambda: found, ())
    return found


def _isinstance(value: object, kinds: Any) -> bool:
    """A value of the program stands for a Tensor, or if it is a size for an int."""
    if kinds is list and is_grown(value):  # as in Paddle; Cascade R-CNN asks this before it splits by such a list
        return False
    meant = type(value) if not isinstance(value, Value) else int if vars(value).get("is_size") else Tensor
    return isinstance(value, kinds) or (isinstance(value, Value) and issubclass(meant, kinds))


_ON_TENSORS: dict[Any, Any] = {
    bool: truth,
    divmod: lambda x, y: (x // y, x % y),
    float: lambda x: scalar(x, None if x.dtype.kind == "f" else default_dtype()),
    int: lambda x: scalar(x, DataType.INT64),
    max: lambda *values: _extreme(ops.maximum, *values) if len(values) > 1 else ops.max(values[0]),
    min: lambda *values: _extreme(ops.minimum, *values) if len(values) > 1 else ops.min(values[0]),
    range: _range,
    round: _round,
    math.ceil: _rounded(ops.ceil),
    math.floor: _rounded(ops.floor),
    math.exp: ops.exp,
    math.log: lambda x, base=math.e: ops.log(x) / math.log(base),
    math.log2: ops.log2,
    math.pow: lambda x, y: (x * 1.0) ** y,
    math.sqrt: ops.sqrt,
    np.ceil: lambda x: ops.ceil(x * 1.0),
    np.floor: lambda x: ops.floor(x * 1.0),
    np.log: ops.log,
    np.prod: lambda *values: math.prod(values) if len(values) > 1 else ops.prod(values[0]),
    np.sqrt: ops.sqrt,
}
_ON_SEQUENCES: dict[Any, Any] = {
    enumerate: lambda items, start=0: Indexed(items.length, lambda count: (start + count, items.at(count))),
    len: lambda items: items.length,
    list: partial(comprehension, list),
    reversed: lambda items: Indexed(items.length, lambda count: items.at(items.length - 1 - count)),
    sum: _sum,
    tuple: lambda items: (*comprehension(list, items),),
    zip: _zip,
}
_ALWAYS: dict[Any, Any] = {all: lambda items: not_(any_(items, not_)), any: any_, isinstance: _isinstance}


def _builtin(function: Any, /, *args: Any, **kwargs: Any) -> Any:
    if function in _ON_SEQUENCES:
        sequences = list(map(indexed, args))
        if any(isinstance(x, Indexed) for x in sequences):
            return _ON_SEQUENCES[function](*sequences, **kwargs)
    elif not kwargs:
        given = (
            args[0]
            if function in (max, min, np.prod) and len(args) == 1 and isinstance(args[0], list | tuple)
            else args
        )
        if any(is_traced(x) and (isinstance(x, Value) or x.persistable) for x in given):
            return _ON_TENSORS[function](*given)
    return function(*args, **kwargs)


STAND_INS = {id(function): partial(_builtin, function) for function in (*_ON_TENSORS, *_ON_SEQUENCES)}
"""By the identity of the function, since not every callable has a hash."""
STAND_INS |= {id(function): stand_in for function, stand_in in _ALWAYS.items()}
